//! `hazmut list`: the mutants of a project, with no build.

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::arguments::{FilterArgs, ProjectArgs};
use super::{Exit, output};
use crate::report::{self, terminal};
use crate::results::{MutantRecord, SkippedRecord, Status};
use crate::source::RelativePath;

/// List the mutants of a project; needs no JDK and no build
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  hazmut list my-app
  hazmut list --operator DDM,SDMC --diff
  hazmut list --api location --format json")]
#[command(mut_arg("out", |out| out.hide(true)))]
pub struct ListArgs {
    #[command(flatten)]
    project: ProjectArgs,

    #[command(flatten)]
    filter: FilterArgs,

    /// What to print
    #[arg(long, value_enum, default_value = "text", ignore_case = true)]
    format: Format,

    /// Show the lines that each mutant changes, in the text format
    #[arg(long)]
    diff: bool,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Serialize)]
struct Listing<'a> {
    mutants: Vec<Listed<'a>>,
    skipped: Vec<SkippedRecord>,
}

#[derive(Serialize)]
struct Listed<'a> {
    id: &'a str,
    operator: &'a str,
    api: &'a str,
    file: &'a RelativePath,
    line: u32,
    column: u32,
    end_line: u32,
    end_column: u32,
    original: &'a str,
    replacement: &'a str,
    description: &'a str,
    diff: &'a str,
}

pub fn execute(args: ListArgs) -> Result<Exit> {
    let analysis = args.filter.analyse(args.project.discover()?)?;
    let results = report::listing(&analysis, args.diff || matches!(args.format, Format::Json));
    let (ignored, mutants): (Vec<_>, Vec<_>) =
        results.mutants.iter().partition(|mutant| mutant.verdict.status == Status::Ignored);
    let mut skipped = results.skipped.clone();
    skipped.extend(ignored.into_iter().map(as_skipped));
    skipped.sort();
    for wrapper in &analysis.wrappers {
        output::note(format_args!("Note: {wrapper}"));
    }
    match args.format {
        Format::Json => {
            let mutants = mutants.into_iter().map(listed).collect();
            output::print(serde_json::to_string_pretty(&Listing { mutants, skipped })? + "\n")?;
        }
        Format::Text => {
            output::print(terminal::listing(&mutants, args.diff))?;
            output::note(terminal::inventory(&mutants, &skipped));
        }
    }
    Ok(Exit::Done)
}

fn as_skipped(mutant: &MutantRecord) -> SkippedRecord {
    let reason = mutant.verdict.reason.as_deref().unwrap_or_default();
    SkippedRecord {
        file: mutant.file.clone(),
        line: mutant.start.line,
        reason: format!("{} is ignored: {reason}", mutant.id),
    }
}

fn listed(mutant: &MutantRecord) -> Listed<'_> {
    Listed {
        id: &mutant.id,
        operator: &mutant.operator,
        api: &mutant.api,
        file: &mutant.file,
        line: mutant.start.line,
        column: mutant.start.column,
        end_line: mutant.end.line,
        end_column: mutant.end.column,
        original: &mutant.original,
        replacement: &mutant.replacement,
        description: &mutant.description,
        diff: &mutant.diff,
    }
}
