//! `hazmut coverage`: the blocks that each test enters.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fmt::Write;

use anyhow::Result;
use clap::{Args, ValueEnum};
use serde_json::json;

use super::arguments::{BuildArgs, ProjectArgs};
use super::devices::DeviceArgs;
use super::{Exit, output};
use crate::backend::Target;
use crate::coverage::store::Coverage;
use crate::out::Out;
use crate::project::Project;
use crate::project::snapshot::Snapshot;
use crate::select::coverage;
use crate::select::versions::Checkout;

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
    collection: CollectionArgs,

    /// What to print: the blocks of each file, or the lines of each test
    #[arg(long, value_enum, default_value_t = Format::Text)]
    format: Format,
}

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Format {
    Text,
    Json,
}

/// The arguments that say how coverage is collected.
#[derive(Args, Debug)]
pub struct CollectionArgs {
    /// Collect coverage even if the stored one is current
    #[arg(long)]
    pub fresh: bool,

    #[command(flatten)]
    pub build: BuildArgs,

    #[command(flatten)]
    devices: DeviceArgs,
}

impl CollectionArgs {
    /// Where the tests run. A test command tells too little of what each test enters.
    pub fn target(&self, project: &Project) -> Result<Target> {
        Ok(self.devices.claim(project)?.unwrap_or(Target::Workers))
    }

    /// Current coverage, whose notes and warnings are printed.
    pub fn coverage(&self, checkout: &Checkout, target: &Target, store: &Out) -> Result<Coverage> {
        let coverage = coverage::current(checkout, target, store, self.fresh)?;
        coverage.notes.iter().for_each(output::note);
        coverage.warnings(&checkout.snapshot).for_each(output::warning);
        Ok(coverage)
    }
}

pub fn execute(args: CoverageArgs) -> Result<Exit> {
    let project = args.collection.build.apply_to(args.project.discover()?);
    let out = args.project.claim_out_to_build(&project)?;
    let target = args.collection.target(&project)?;
    let cache = (!args.collection.fresh).then_some(&*out);
    let checkout = Checkout::open(project, out.clone(), Some(cache.as_slice()))?;
    let coverage = args.collection.coverage(&checkout, &target, &out)?;
    output::print(match args.format {
        Format::Text => by_file(&coverage, &checkout.snapshot)?,
        Format::Json => by_test(&coverage)?,
    })?;
    let path = out.path().join(coverage::file_name(&target));
    output::note(format_args!("Coverage: {}", output::shown(&path).display()));
    Ok(Exit::Done)
}

fn by_file(coverage: &Coverage, snapshot: &Snapshot) -> Result<String> {
    let entered: HashSet<_> =
        coverage.tests.iter().flat_map(|test| &test.blocks).flatten().collect();
    let mut text = format!("{:>7}  {:>6}  file\n", "entered", "blocks");
    let (mut all_entered, mut all) = (0, 0);
    for (path, blocks) in &coverage.files {
        if !blocks.is_empty() && snapshot.sources.get(path).is_some_and(|source| !source.is_test())
        {
            let count = blocks.iter().filter(|block| entered.contains(&block.id)).count();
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
        .flat_map(|(path, blocks)| blocks.iter().map(move |block| (block.id, (path, block))))
        .collect();
    let mut tests = Vec::new();
    for test in &coverage.tests {
        let lines = test.blocks.as_ref().map(|entered| {
            let mut lines = BTreeMap::<_, BTreeSet<u32>>::new();
            for (path, block) in entered.iter().filter_map(|id| blocks.get(id)) {
                lines.entry(path).or_default().extend(&block.lines);
            }
            lines
        });
        tests.push(json!({ "test": test.id.to_string(), "suite": test.id.suite, "lines": lines }));
    }
    Ok(serde_json::to_string(&json!({ "tests": tests }))? + "\n")
}
