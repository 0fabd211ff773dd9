//! `hazmut completions`: a script that completes hazmut's arguments in a shell.

use anyhow::Result;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Cli, Exit, output};

/// Print a completion script for a shell
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  source <(hazmut completions bash)
  hazmut completions fish > ~/.config/fish/completions/hazmut.fish")]
pub struct CompletionsArgs {
    shell: Shell,
}

pub fn execute(args: CompletionsArgs) -> Result<Exit> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "hazmut", &mut script);
    output::print(script)?;
    Ok(Exit::Done)
}
