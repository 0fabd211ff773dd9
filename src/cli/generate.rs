//! `hazmut generate`: each mutant on disk, as a patch and as a tree.

use anyhow::Result;
use clap::Args;

use super::arguments::{FilterArgs, ProjectArgs};
use super::{Exit, output};
use crate::generate;
use crate::report::{self, terminal};

/// Write each mutant as a patch and a tree; needs no JDK and no build
#[derive(Args, Debug)]
#[command(after_help = "\
Writes OUT/mutants/ID/mutant.patch and OUT/mutants/ID/tree/, in place of any earlier mutants.

Examples:
  hazmut generate my-app
  hazmut generate --operator NDID --full --out ../mutants")]
pub struct GenerateArgs {
    #[command(flatten)]
    project: ProjectArgs,

    #[command(flatten)]
    filter: FilterArgs,

    /// Make each tree a whole project that builds by itself, not just the changed file
    #[arg(long)]
    full: bool,
}

pub fn execute(args: GenerateArgs) -> Result<Exit> {
    let analysis = args.filter.analyse(args.project.discover()?)?;
    let out = args.project.claim_out(&analysis.project)?;
    let folder = generate::write_all(&analysis, &out, args.full)?;
    let results = report::pending(&analysis);
    let written: Vec<_> = results.mutants[..analysis.mutants.len()].iter().collect();
    output::note(terminal::inventory(&written, &results.skipped));
    output::print(format!("{}\n", output::shown(&folder).display()))?;
    Ok(Exit::Done)
}
