//! `hazmut select`: the tests that a change can affect.

use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum, ValueHint};
use serde_json::json;
use walkdir::WalkDir;

use super::arguments::ProjectArgs;
use super::coverage::HarnessArgs;
use super::{Exit, generate, output};
use crate::change::diff;
use crate::change::impact::{Change, Impact, RUNS_ONCE};
use crate::out::Out;
use crate::project::snapshot::Snapshot;
use crate::project::{Project, git, libraries};
use crate::results::TestId;
use crate::run::executor::{Outcome, first_line};
use crate::run::harness::Checkout;
use crate::run::process;
use crate::run::workspace::Overlay;
use crate::select::arguments;
use crate::select::selection::Selection;
use crate::source::RelativePath;

/// Below OUT, where the version that is not DIR is built. DIR's own build stays incremental.
const OTHER_BUILD: &str = "other";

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
    harness: HarnessArgs,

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
    let project = args.harness.build.apply_to(args.project.discover()?);
    let out = &args.project.claim_out(&project)?;
    process::catch_interrupts()?;
    let other = args.other.discover(&project, out)?;
    let mutant = args.other.mutant.as_deref();
    let tree = mutant.map(|mutant| mutant_tree(mutant, out)).transpose()?;

    let project = &args.described(project, out, out)?;
    let version = &Snapshot::read(project, out.path());
    let here = Checkout { project, version, out };
    let Some(other) = other else {
        let overlay = mutant_files(&tree.context("no version to compare with")?, here)?;
        let mutated = Checkout { version: &version.clone().with(overlay.clone()), ..here };
        return args.compare(here, mutated, &overlay, out);
    };
    let other_out = &Out::claim(&out.path().join(OTHER_BUILD))?;
    let other = &args.described(other, other_out, out)?;
    let there =
        Checkout { project: other, version: &Snapshot::read(other, out.path()), out: other_out };
    match args.other.since {
        Some(_) => args.compare(there, here, &Overlay::new(), out),
        None => args.compare(here, there, &Overlay::new(), out),
    }
}

impl OtherVersion {
    /// It is built with the settings of `own`. A mutant is no project of its own.
    fn discover(&self, own: &Project, out: &Out) -> Result<Option<Project>> {
        let mut other = match (&self.since, &self.new) {
            (Some(revision), _) => Project {
                location: own.location.clone(),
                ..Project::discover(&git::check_out(&own.root, revision, out)?)?
            },
            (_, Some(root)) => Project::discover(root)?,
            _ => return Ok(None),
        };
        other.settings.clone_from(&own.settings);
        Ok(Some(other))
    }

    /// Whether the versions differ in something that the build reads, at `path` from their roots.
    fn differs_above(&self, path: &Path, old: &Project, new: &Project) -> bool {
        match &self.since {
            Some(revision) => git::has_changed(&new.root, revision, path),
            None => {
                let [before, after] = [old, new].map(|project| project.root.join(path));
                before != after && libraries::hash(&before) != libraries::hash(&after)
            }
        }
    }
}

/// The tree that `hazmut generate` wrote for a mutant, which is given by its folder or its id.
fn mutant_tree(mutant: &Path, out: &Out) -> Result<PathBuf> {
    let by_id = out.path().join(generate::FOLDER).join(mutant);
    let folders = [mutant, mutant.parent().unwrap_or(mutant), &by_id];
    let mut trees = folders.into_iter().map(|it| it.join(generate::TREE));
    let tree = trees.find(|it| it.is_dir() && (mutant.exists() || it.starts_with(&by_id)));
    tree.with_context(|| format!("{} is no mutant that `hazmut generate` wrote", mutant.display()))
}

/// The sources in a mutant's tree that differ from the project's.
fn mutant_files(tree: &Path, of: Checkout) -> Result<Overlay> {
    let mut overlay = Overlay::new();
    for entry in WalkDir::new(tree) {
        let entry = entry?;
        let path = RelativePath::new(entry.path().strip_prefix(tree)?);
        if let Some(source) = of.version.sources.get(&path) {
            let bytes = fs::read(entry.path())
                .with_context(|| format!("cannot read {}", entry.path().display()))?;
            overlay.extend((bytes != source.file.bytes).then_some((path, bytes)));
        }
    }
    let (tree, root) = (tree.display(), of.project.root.display());
    ensure!(!overlay.is_empty(), "{tree} changes no source of {root}");
    Ok(overlay)
}

impl SelectArgs {
    fn needs_build(&self) -> bool {
        self.run || !matches!(self.format, Format::Changes)
    }

    fn described(&self, project: Project, out: &Out, store: &Out) -> Result<Project> {
        if !self.needs_build() {
            return Ok(project);
        }
        self.harness.with_model(project, out, store)
    }

    /// `overlay` holds the files of the new version that are not in its folder.
    fn compare(&self, old: Checkout, new: Checkout, overlay: &Overlay, out: &Out) -> Result<Exit> {
        let mut impact = diff::between(old.version, new.version);
        if !self.needs_build() {
            return output::print(changes(&impact)).map(|()| Exit::Done);
        }
        // A revision has no local.properties to find adb by.
        let own = if self.other.since.is_some() { new } else { old };
        let harness = &self.harness.harness(own.project)?;
        let coverage = self.harness.coverage(harness, old, out)?;
        for path in &coverage.read_above {
            if self.other.differs_above(path, old.project, new.project) {
                impact.add_change_above(path, old.version);
            }
        }
        let selection = &Selection::of(&impact, old.version, new.version, &coverage);
        output::print(match self.format {
            Format::Changes => changes(&impact),
            Format::Text => text(selection)?,
            Format::Json => json(selection, &impact)?,
            Format::Gradle => arguments::gradle(selection) + "\n",
            Format::Maven => {
                let filter = arguments::maven(selection, new.project.model.as_ref());
                if filter.is_none() {
                    output::warning(
                        "Maven's command line cannot filter several Surefire executions, so every \
                         test will run; --run can",
                    );
                }
                filter.unwrap_or_default() + "\n"
            }
            Format::Am => arguments::instrument(selection) + "\n",
        })?;
        if !self.run {
            return Ok(Exit::Done);
        }
        if selection.selected.is_empty() {
            output::note("No test is selected, so none runs.");
            return Ok(Exit::Done);
        }
        let outcomes = harness.run(new, overlay, selection, &coverage)?;
        Ok(report(selection, &outcomes))
    }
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
        let tests: Vec<_> =
            selection.selected.iter().filter(|it| it.1.contains(&index)).map(|it| it.0).collect();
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
        let own = reasons.entry(&test.name).or_default();
        own.extend(places.iter().map(|&it| &selection.reasons[it]));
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
