//! `hazmut run`: tests the mutants and scores each operator.

use std::collections::{BTreeSet, HashSet};
use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Args;

use super::arguments::{BuildArgs, FilterArgs, ProjectArgs};
use super::conclude::conclude;
use super::devices::DeviceArgs;
use super::gates::{self, GateArgs};
use super::{Exit, UsageError, output};
use crate::analysis::Analysis;
use crate::change::changed_code::ChangedCode;
use crate::out::Out;
use crate::project::snapshot::Snapshot;
use crate::project::{BadSetting, BuildSettings, CONFIG_FILE, Project, SourceKind, git};
use crate::report::{self, Format};
use crate::results::{Results, Shard};
use crate::run::build::query::{self, Lookup};
use crate::run::{self, Options, Strategy, process};

/// Where `--mutant` writes, since it must leave the report of the whole run alone.
const CHOSEN_FILE: &str = "chosen.json";

/// Test the mutants, and write the reports
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  hazmut run my-app
  hazmut run --api bluetooth --variant freeDebug
  hazmut run --module :app --task integrationTest -- --offline
  hazmut run --since origin/main --fail-under 80
  hazmut run --device --shard 1/3")]
pub struct RunArgs {
    #[command(flatten)]
    project: ProjectArgs,

    #[command(flatten)]
    filter: FilterArgs,

    /// How mutants are built and tested
    #[arg(long, value_enum, default_value_t)]
    strategy: Strategy,

    /// How many mutants to test at a time [default: what the cores and the work warrant]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Test only these mutants and show each in full; the stored report stays as it is
    #[arg(
        long = "mutant",
        value_name = "ID,..",
        value_delimiter = ',',
        conflicts_with_all = ["shard", "fail_under", "no_new_survivors"]
    )]
    mutants: Vec<String>,

    /// Test only share K of N, for `hazmut merge` to join
    #[arg(long, value_name = "K/N", conflicts_with_all = ["fail_under", "no_new_survivors"])]
    shard: Option<Shard>,

    /// Test and report only the mutants in methods and fields that changed since a git revision
    #[arg(long, value_name = "REV", conflicts_with = "mutants")]
    since: Option<String>,

    /// Run every covering test, to name all that kill each mutant
    #[arg(long)]
    kill_matrix: bool,

    /// Test again even those mutants that an earlier run has judged
    #[arg(long)]
    fresh: bool,

    #[command(flatten)]
    build: BuildArgs,

    #[command(flatten)]
    gates: GateArgs,

    #[command(flatten)]
    devices: DeviceArgs,
}

pub fn execute(args: RunArgs) -> Result<Exit> {
    let started = Instant::now();
    let gates = args.gates.load()?;
    let project = args.build.apply_to(args.project.discover()?);
    // Slips in the arguments show before anything is built.
    let search = args.filter.search(&project)?;
    let operators = search.applied.iter().map(report::operator).collect();
    gates::check(&gates, &Results { operators, ..Results::default() })?;
    let options = args.options(&project)?;
    let out = args.project.claim_out(&project)?;
    process::catch_interrupts()?;
    let lookup = if args.fresh { Lookup::Nowhere } else { Lookup::Own };
    let project = query::with_model(project, &out, lookup).or_else(|error| {
        // A build that fails leaves no older score to be taken for its own. A slip costs none.
        if args.mutants.is_empty() && !error.is::<BadSetting>() {
            report::remove(&out)?;
        }
        Err(error)
    })?;
    // A mistyped path would otherwise pass every gate.
    ensure!(
        project.sources().any(|it| it.kind == SourceKind::Main),
        "{} has no Java or Kotlin app source, or {CONFIG_FILE} leaves all of it out",
        args.project.dir.display()
    );
    let mut analysis = search.analyse(project);
    let modules = mutated_modules(&analysis.project, options.devices.is_some());
    if let Some(modules) = &modules {
        analysis.keep_modules(modules);
    }
    let mut results = report::pending(&analysis);
    let mut wanted = args.wanted(&analysis, &results)?;
    let since = args.since.as_ref();
    let changed = since.map(|it| changed_since(it, &analysis, &out)).transpose()?;
    if let Some(changed) = &changed {
        wanted.retain(|&it| changed.contains(analysis.mutants[it as usize].id.as_str()));
    }
    if args.mutants.is_empty() {
        report::remove(&out)?;
    } else {
        out.remove(CHOSEN_FILE)?;
    }
    let on_devices = args.devices.is_given();
    let BuildSettings { variant, tasks, .. } = &analysis.project.settings;
    let setup = (variant, &modules, tasks, args.strategy, on_devices, since);
    results.setup = format!("{setup:?}");
    results.notes.extend(args.filter.notes());
    if let Some(modules) = modules {
        let modules = Vec::from_iter(modules).join(", ");
        results.notes.push(format!("Only the mutants and tests of {modules} are here."));
    }
    results.shard = args.shard;
    results.has_kill_matrix = args.kill_matrix;

    let mut was_interrupted = false;
    if !wanted.is_empty() {
        let (project, mutants) = (&analysis.project, &analysis.mutants);
        let finished = run::run(project, mutants, &wanted, &out, &options)?;
        for (number, verdict) in finished.verdicts {
            results.mutants[number as usize].verdict = verdict;
        }
        results.tests = finished.suite.tests;
        results.set_aside = finished.suite.set_aside;
        results.notes.extend(finished.suite.notes);
        was_interrupted = finished.was_interrupted;
    }
    if let Some((changed, revision)) = changed.zip(since) {
        results.mutants.retain(|it| changed.contains(it.id.as_str()));
        let has_mutants = |file: &_| results.mutants.iter().any(|it| it.file == *file);
        results.sources.retain(|file, _| has_mutants(file));
        let note = format!("Only the mutants in code that changed since {revision} are here.");
        results.notes.push(note);
    }
    results.duration_ms = started.elapsed().as_millis() as u64;

    let exit = if args.mutants.is_empty() {
        conclude(&results, &out, &gates)?
    } else {
        show_chosen(results, &args.mutants, &out)?
    };
    if was_interrupted {
        output::note(if options.is_fresh {
            "Interrupted. A run without --fresh or --mutant goes on from here."
        } else {
            "Interrupted. The same command goes on from here."
        });
        return Ok(Exit::Error);
    }
    Ok(exit)
}

impl RunArgs {
    /// Places in the list of mutants.
    fn wanted(&self, analysis: &Analysis, results: &Results) -> Result<Vec<u32>, UsageError> {
        let is_known = |id: &&String| results.mutants.iter().any(|mutant| mutant.id == **id);
        if let Some(id) = self.mutants.iter().find(|id| !is_known(id)) {
            return Err(UsageError(format!(
                "there is no mutant {id}; `hazmut list` with the same options shows the ids"
            )));
        }
        let is_wanted = |&number: &u32| {
            let id = &results.mutants[number as usize].id;
            (self.mutants.is_empty() || self.mutants.iter().any(|chosen| chosen == id))
                && self.shard.is_none_or(|shard| shard.holds(id))
        };
        Ok((0..analysis.mutants.len() as u32).filter(is_wanted).collect())
    }

    fn options(&self, project: &Project) -> Result<Options> {
        let is_remote = self.devices.is_given() || project.config.test_command.is_some();
        ensure!(
            !is_remote || self.strategy == Strategy::Switch,
            UsageError(
                "--strategy rebuild runs JVM tests only, not --device or test_command".into()
            )
        );
        Ok(Options {
            strategy: self.strategy,
            jobs: self.jobs,
            names_all_killers: self.kill_matrix,
            is_fresh: self.fresh || !self.mutants.is_empty(),
            devices: self.devices.options(project)?,
        })
    }
}

/// `None` for all. An app's instrumented tests are often the only ones of its libraries, so with
/// those the named modules' dependencies are mutated too.
fn mutated_modules(project: &Project, on_devices: bool) -> Option<BTreeSet<String>> {
    let (model, named) = (project.model.as_ref()?, &project.settings.modules);
    let modules = named.iter().filter_map(|name| model.module(name));
    let names = modules.map(|module| module.name.as_str());
    if named.is_empty() {
        None
    } else if on_devices {
        Some(model.with_dependencies(names))
    } else {
        Some(names.map(str::to_owned).collect())
    }
}

/// The ids of the mutants, ignored ones too, in members that differ from the revision's.
fn changed_since<'a>(
    revision: &str,
    analysis: &'a Analysis,
    out: &Out,
) -> Result<HashSet<&'a str>> {
    let mut old = Project::discover(&git::check_out(&analysis.project.root, revision, out)?)?;
    // Files are compared by their place, so today's model serves for both.
    if let Some(model) = &analysis.project.model {
        old = old.with_model(model.clone());
    }
    let [old, new] = [&old, &analysis.project].map(|it| Snapshot::read(it, out.path()));
    let changed = ChangedCode::between(&old, &new);
    let ignored = analysis.ignored.iter().map(|(mutant, _)| mutant);
    let mutants =
        analysis.mutants.iter().chain(ignored).filter(|it| changed.holds(it.code(), it.span.start));
    Ok(mutants.map(|it| it.id.as_str()).collect())
}

fn show_chosen(mut results: Results, ids: &[String], out: &Out) -> Result<Exit> {
    results.mutants.retain(|it| ids.iter().any(|id| *id == it.id));
    out.write(CHOSEN_FILE, &report::render(&results, Format::Json)?)?;
    let shown: Vec<_> =
        results.mutants.iter().map(|it| report::terminal::mutant(&results, it)).collect();
    output::print(shown.join("\n"))?;
    Ok(Exit::Done)
}
