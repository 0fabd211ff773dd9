//! `hazmut coverage`: the blocks that each test enters.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::Write;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde_json::json;

use super::arguments::{BuildArgs, ProjectArgs};
use super::devices::DeviceArgs;
use super::{Exit, output};
use crate::coverage::store::Coverage;
use crate::out::Out;
use crate::project::Project;
use crate::project::snapshot::Snapshot;
use crate::run::build::query::{self, Lookup};
use crate::run::harness::{Checkout, Harness};
use crate::run::process;

/// Record the blocks that each test enters, for `hazmut select`
#[derive(Args, Debug)]
#[command(after_help = "\
Writes OUT/coverage.json, or with --device OUT/device-coverage.json. If that is current, nothing is built.

Examples:
  hazmut coverage my-app
  hazmut coverage --format json      the lines that each test runs")]
pub struct CoverageArgs {
    #[command(flatten)]
    project: ProjectArgs,

    #[command(flatten)]
    harness: HarnessArgs,

    /// What to print: the blocks of each file, or the lines of each test
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    Text,
    Json,
}

#[derive(Args, Debug)]
pub struct HarnessArgs {
    /// Collect coverage even if the stored one is current
    #[arg(long)]
    fresh: bool,

    #[command(flatten)]
    pub build: BuildArgs,

    #[command(flatten)]
    devices: DeviceArgs,
}

impl HarnessArgs {
    /// The project as its build describes it. `store` is the OUT of another version, or its own.
    pub fn with_model(&self, project: Project, out: &Out, store: &Out) -> Result<Project> {
        let lookup = if self.fresh { Lookup::Nowhere } else { Lookup::AlsoIn(store) };
        query::with_model(project, out, lookup)
    }

    /// The one place that decides where the tests of `coverage` and `select` run.
    pub fn harness(&self, project: &Project) -> Result<Harness> {
        let devices = self.devices.options(project)?;
        Ok(Harness {
            // A test command tells too little of what each test enters.
            devices: devices.filter(|_| self.devices.is_given()),
        })
    }

    /// Current coverage, from `store` or else collected now.
    pub fn coverage(&self, harness: &Harness, checkout: Checkout, store: &Out) -> Result<Coverage> {
        let coverage = match harness.stored(checkout, store).filter(|_| !self.fresh) {
            Some(current) => current,
            None => {
                if !self.fresh && store.path().join(harness.coverage_file()).exists() {
                    output::note("The stored coverage is out of date, and is collected again");
                }
                harness.collect(checkout, store)?
            }
        };
        coverage.notes.iter().for_each(output::note);
        coverage.warnings(checkout.version).for_each(output::warning);
        Ok(coverage)
    }
}

pub fn execute(args: CoverageArgs) -> Result<Exit> {
    let project = args.harness.build.apply_to(args.project.discover()?);
    let out = &args.project.claim_out(&project)?;
    process::catch_interrupts()?;
    let harness = &args.harness.harness(&project)?;
    let project = &args.harness.with_model(project, out, out)?;
    let version = &Snapshot::read(project, out.path());
    let checkout = Checkout { project, version, out };
    let coverage = args.harness.coverage(harness, checkout, out)?;
    output::print(match args.format {
        Format::Text => by_file(&coverage, version)?,
        Format::Json => by_test(&coverage)?,
    })?;
    let path = out.path().join(harness.coverage_file());
    output::note(format_args!("Coverage: {}", output::shown(&path).display()));
    Ok(Exit::Done)
}

fn by_file(coverage: &Coverage, version: &Snapshot) -> Result<String> {
    let entered: HashSet<_> =
        coverage.tests.iter().flat_map(|test| &test.blocks).flatten().collect();
    let mut text = format!("{:>7}  {:>6}  file\n", "entered", "blocks");
    let (mut all_entered, mut all) = (0, 0);
    for (path, blocks) in &coverage.files {
        if !blocks.is_empty() && version.sources.get(path).is_some_and(|it| !it.is_test()) {
            let count = blocks.iter().filter(|it| entered.contains(&it.number)).count();
            writeln!(text, "{count:>7}  {:>6}  {path}", blocks.len())?;
            (all_entered, all) = (all_entered + count, all + blocks.len());
        }
    }
    let tests = coverage.tests.len();
    writeln!(text, "{all_entered:>7}  {all:>6}  in all, by {tests} tests")?;
    Ok(text)
}

fn by_test(coverage: &Coverage) -> Result<String> {
    let blocks: HashMap<_, _> = coverage
        .files
        .iter()
        .flat_map(|(path, blocks)| blocks.iter().map(move |it| (it.number, (path, it))))
        .collect();
    let mut tests = Vec::new();
    for test in &coverage.tests {
        let lines = test.blocks.as_ref().map(|entered| {
            let mut lines = BTreeMap::<_, BTreeSet<u32>>::new();
            for (path, block) in entered.iter().filter_map(|it| blocks.get(it)) {
                lines.entry(path).or_default().extend(&block.lines);
            }
            lines
        });
        tests.push(json!({ "test": test.id.name, "suite": test.id.module, "lines": lines }));
    }
    Ok(serde_json::to_string(&json!({ "tests": tests }))? + "\n")
}
