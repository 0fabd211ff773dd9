//! Arguments and exit codes, one file a command.

mod arguments;
mod check;
mod completions;
mod conclude;
mod coverage;
mod devices;
mod doctor;
mod gates;
mod generate;
mod init;
mod list;
mod merge;
mod operators;
mod output;
mod pack;
mod report;
mod run;
mod schema;
mod select;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

use crate::build::failure::BaselineFailed;
use crate::log;
use crate::usage::UsageError;

/// Syntax trees are walked by recursion, and generated code nests deeply.
const STACK_BYTES: usize = 64 << 20;

const AFTER_HELP: &str = "\
Examples:
  hazmut list my-app                 see what would be mutated
  hazmut run my-app                  test the mutants; then open my-app/hazmut-out/report.html
  hazmut run --fail-under 70         fail a CI job on a low score

Exit codes:
  0 done, 1 error, 2 usage, 3 a gate failed, 4 the unmutated project does not build or has no passing test";

#[derive(Parser)]
#[command(version, about, after_help = AFTER_HELP)]
struct Cli {
    /// Print the debug log, which commands that build also write to OUT/logs/debug.log
    #[arg(long, short, global = true, display_order = 1000)]
    verbose: bool,

    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(init::InitArgs),
    List(list::ListArgs),
    Generate(generate::GenerateArgs),
    Run(run::RunArgs),
    /// Check the JDK, the build and the devices, and say how to mend what fails
    Doctor(doctor::DoctorArgs),
    Coverage(coverage::CoverageArgs),
    Select(select::SelectArgs),
    Report(report::ReportArgs),
    Merge(merge::MergeArgs),
    /// Describe the mutation operators, or one of them with its examples
    Operators(operators::OperatorsArgs),
    /// Check hazmut.yaml, packs and rule files, the last against their own examples
    Check(check::CheckArgs),
    /// Print the JSON Schema of a kind of YAML file, for editors
    Schema(schema::SchemaArgs),
    /// Write the pack of a library
    #[command(subcommand)]
    Pack(pack::PackCommand),
    Completions(completions::CompletionsArgs),
}

impl Command {
    fn execute(self) -> Result<Exit> {
        match self {
            Self::Init(args) => init::execute(args),
            Self::List(args) => list::execute(args),
            Self::Generate(args) => generate::execute(args),
            Self::Run(args) => run::execute(args),
            Self::Doctor(args) => doctor::execute(args),
            Self::Coverage(args) => coverage::execute(args),
            Self::Select(args) => select::execute(args),
            Self::Report(args) => report::execute(args),
            Self::Merge(args) => merge::execute(args),
            Self::Completions(args) => completions::execute(args),
            Self::Operators(args) => operators::execute(args),
            Self::Check(args) => check::execute(args),
            Self::Schema(args) => schema::execute(args),
            Self::Pack(command) => pack::execute(command),
        }
    }
}

/// The exit codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    Error = 1,
    Usage = 2,
    GateFailed = 3,
    /// The unmutated project does not build, or has no passing test.
    BaselineFailed = 4,
}

pub fn main() -> ExitCode {
    let Cli { verbose, command } = Cli::parse();
    log::start(verbose);
    let exit = with_deep_stacks(|| command.execute()).unwrap_or_else(|error| {
        output::error(&error);
        tracing::debug!("error: {error:#}");
        if let Some(path) = log::path().filter(|_| !error.is::<UsageError>()) {
            output::note(format_args!("Debug log: {}", output::shown(&path).display()));
        }
        if error.is::<UsageError>() {
            Exit::Usage
        } else if error.is::<BaselineFailed>() {
            Exit::BaselineFailed
        } else {
            Exit::Error
        }
    });
    ExitCode::from(exit as u8)
}

fn with_deep_stacks(work: impl FnOnce() -> Result<Exit> + Send + 'static) -> Result<Exit> {
    rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build_global()?;
    let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
    // A panic has printed its own message.
    thread.spawn(work)?.join().unwrap_or(Ok(Exit::Error))
}
