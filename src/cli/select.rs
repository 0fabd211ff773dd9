//! `hazmut select`: the tests that a change can affect.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum, ValueHint};
use serde_json::json;

use super::arguments::ProjectArgs;
use super::coverage::CollectionArgs;
use super::{Exit, output};
use crate::build::outcome::{Outcome, first_line};
use crate::change::impact::{Change, Impact, RUNS_ONCE};
use crate::results::TestId;
use crate::select::selection::Selection;
use crate::select::versions::{Other, Versions};
use crate::select::{arguments, execution};

/// Select the tests that a change can affect
#[derive(Args, Debug)]
#[command(after_help = "\
Collects the old version's coverage first, unless OUT holds it. With --run, the exit code is 3 if a test fails or does not run.

Examples:
  hazmut select --since main --run
  hazmut select my-app --new my-app-next --format json
  hazmut select --since HEAD --format gradle | xargs ./gradlew")]
pub struct SelectArgs {
    #[command(flatten)]
    project: ProjectArgs,

    #[command(flatten)]
    other: OtherVersion,

    #[command(flatten)]
    collection: CollectionArgs,

    /// How to print the selection
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,

    /// Run the selected tests on the new version
    #[arg(long)]
    run: bool,
}

#[derive(Args, Debug)]
#[group(required = true, multiple = false)]
struct OtherVersion {
    /// A second checkout, which is the new version
    #[arg(long, value_name = "DIR2", value_hint = ValueHint::DirPath)]
    new: Option<PathBuf>,

    /// A mutant that `hazmut generate` wrote, by its folder or its id; it is the new version
    #[arg(long, value_name = "OUT/mutants/ID", value_hint = ValueHint::DirPath)]
    mutant: Option<PathBuf>,

    /// A git revision, which is the old version; DIR as it stands is the new
    #[arg(long, value_name = "REV")]
    since: Option<String>,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    /// Each change, with the tests that it selects
    Text,
    Json,
    /// Tasks and filters for `gradlew`
    Gradle,
    /// Options for `mvn test`
    Maven,
    /// Options for `am instrument`
    #[value(alias = "instrument")]
    Am,
    /// The changes alone, which takes no coverage and no build
    Changes,
}

pub fn execute(args: SelectArgs) -> Result<Exit> {
    let project = args.collection.build.apply_to(args.project.discover()?);
    let out = args.project.claim_out_to_build(&project)?;
    let OtherVersion { new, mutant, since } = args.other;
    let other = new
        .map(Other::Folder)
        .or(mutant.map(Other::Mutant))
        .or(since.map(Other::Revision))
        .context("no version to compare with")?;
    let needs_build = args.run || !matches!(args.format, Format::Changes);
    let target = needs_build.then(|| args.collection.target(&project)).transpose()?;
    let versions = Versions::open(project, other, &out, needs_build, args.collection.fresh)?;
    let Some(target) = target else {
        return output::print(changes(&versions.impact(None))).map(|()| Exit::Done);
    };
    let Versions { old, new, .. } = &versions;
    let coverage = args.collection.coverage(old, &target, &out)?;
    let impact = versions.impact(Some(&coverage));
    let selection = &Selection::of(&impact, &old.snapshot, &new.snapshot, &coverage);
    output::print(match args.format {
        Format::Changes => changes(&impact),
        Format::Text => text(selection)?,
        Format::Json => json(selection, &impact)?,
        Format::Gradle => arguments::gradle(selection, new.project.build) + "\n",
        Format::Maven => {
            let filter = arguments::maven(selection, new.project.model.as_ref());
            if filter.is_none() {
                output::warning(
                    "Maven's command line cannot filter several Surefire executions, so every test \
                     will run; --run can",
                );
            }
            filter.unwrap_or_default() + "\n"
        }
        Format::Am => arguments::instrument(selection) + "\n",
    })?;
    if !args.run {
        return Ok(Exit::Done);
    }
    if selection.selected.is_empty() {
        output::note("No test is selected, so none runs.");
        return Ok(Exit::Done);
    }
    Ok(report(selection, &execution::run(&versions, &target, selection, &coverage)?))
}

fn changes(impact: &Impact) -> String {
    let line = |change: &Change| {
        if change.initialises() {
            format!("{change}; {RUNS_ONCE}\n")
        } else {
            format!("{change}\n")
        }
    };
    impact.changes.iter().map(line).collect()
}

fn text(selection: &Selection) -> Result<String> {
    let mut text = String::new();
    for (index, reason) in selection.reasons.iter().enumerate() {
        let tests: Vec<_> = selection
            .selected
            .iter()
            .filter(|(_, reasons)| reasons.contains(&index))
            .map(|(test, _)| test)
            .collect();
        writeln!(text, "{reason}")?;
        if tests.is_empty() {
            writeln!(text, "    (selects no further test)")?;
        }
        for test in tests {
            writeln!(text, "    {test}")?;
        }
    }
    if selection.reasons.is_empty() {
        writeln!(text, "Nothing has changed that a test could notice.")?;
    }
    let (count, total) = (selection.selected.len(), selection.total());
    Ok(text + &format!("Selected {count} of {total} tests\n"))
}

fn json(selection: &Selection, impact: &Impact) -> Result<String> {
    let mut reasons = BTreeMap::<_, Vec<_>>::new();
    for (test, places) in &selection.selected {
        let own = reasons.entry(test.to_string()).or_default();
        own.extend(places.iter().map(|&place| &selection.reasons[place]));
    }
    let value = json!({
        "selected": Vec::from_iter(reasons.keys()),
        "total": selection.total(),
        "reasons": reasons,
        "changes": selection.reasons,
        "files_compared": impact.compared.len(),
    });
    Ok(serde_json::to_string_pretty(&value)? + "\n")
}

fn report(selection: &Selection, outcomes: &BTreeMap<TestId, Outcome>) -> Exit {
    let (mut passed, mut failed) = (0, 0);
    for (test, outcome) in outcomes {
        match outcome {
            Outcome::Failed(message) => {
                failed += 1;
                output::note(format_args!("FAILED {test}: {}", first_line(message)));
            }
            other => passed += usize::from(*other == Outcome::Passed),
        }
    }
    let missing = selection.not_run(outcomes.keys());
    for test in &missing {
        output::note(format_args!("FAILED {test}: it was selected, but the build did not run it"));
    }
    failed += missing.len();
    output::note(format_args!("{passed} passed, {failed} failed"));
    if failed > 0 { Exit::GateFailed } else { Exit::Done }
}
