//! `hazmut report`: stored results in any format, with no new run.

use anyhow::Result;
use clap::Args;

use super::arguments::ProjectArgs;
use super::gates::{self, GateArgs};
use super::{Exit, output};
use crate::report::{self, Format};
use crate::results::{RESULTS_FILE, Results};

/// Print the results of the last run, in any format
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  hazmut report --format markdown > comment.md
  hazmut report --format sarif > hazmut.sarif
  hazmut report --fail-under 70,DDM=90")]
pub struct ReportArgs {
    #[command(flatten)]
    project: ProjectArgs,

    /// What to print
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,

    #[command(flatten)]
    gates: GateArgs,
}

pub fn execute(args: ReportArgs) -> Result<Exit> {
    let gates = args.gates.load()?;
    let ProjectArgs { dir, out } = &args.project;
    // The results themselves may stand in for the project, as when they come from a CI job.
    let is_results = out.is_none()
        && (dir.is_file() || dir.join(RESULTS_FILE).is_file() && !args.project.out_path().exists());
    let results = Results::load(&if is_results { dir.clone() } else { args.project.out_path() })?;
    let mut report = report::render(&results, args.format)?;
    if !report.ends_with(b"\n") {
        report.push(b'\n');
    }
    output::print(report)?;
    if results.is_partial() && args.format != Format::Text {
        output::warning("these results are partial: some mutants were not tested");
    }
    gates::enforce(&gates, &results)
}
