//! Where the tests of `coverage` and `select --run` run.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::baseline::{self, Baseline};
use super::build::{Build, Built, Filter, Report, Request};
use super::device::{self, DeviceOptions};
use super::executor::{Ending, Execution, Executor, Goal, Outcome, State, Trial};
use super::jvm::JvmExecutor;
use super::process::Interrupted;
use super::progress::Progress;
use super::runtime::Runtime;
use super::switched::SwitchedBuild;
use super::workspace::Overlay;
use crate::change::declared_tests;
use crate::coverage::probes::Probes;
use crate::coverage::store::{Coverage, CoveredTest};
use crate::out::Out;
use crate::project::Project;
use crate::project::snapshot::{Snapshot, SourceRole};
use crate::results::TestId;
use crate::select::selection::Selection;

#[derive(Debug, Default)]
pub struct Harness {
    /// With these, the tests are the instrumented ones.
    pub devices: Option<DeviceOptions>,
}

/// A version of a project, and the folder in which it is built.
#[derive(Clone, Copy)]
pub struct Checkout<'a> {
    pub project: &'a Project,
    pub version: &'a Snapshot,
    pub out: &'a Out,
}

impl Harness {
    /// Each kind of test has its own, so that collecting one keeps the other.
    pub fn coverage_file(&self) -> &'static str {
        match self.devices {
            Some(_) => "device-coverage.json",
            None => "coverage.json",
        }
    }

    /// The coverage in `store`, unless anything has changed since it was collected.
    pub fn stored(&self, checkout: Checkout, store: &Out) -> Option<Coverage> {
        let settings = self.settings(checkout);
        Coverage::load(store, self.coverage_file(), &checkout.version.fingerprint(), &settings)
    }

    /// Builds with probes, runs the tests, and puts their coverage in `store`.
    pub fn collect(&self, checkout: Checkout, store: &Out) -> Result<Coverage> {
        let build = &mut self.build(checkout)?;
        let mut coverage = match &self.devices {
            Some(devices) => device::selection::coverage(build, checkout.version, devices)?,
            None => collect_on_jvm(build, checkout)?,
        };
        let above = build.workspace.read_above();
        coverage.libraries.add(&above);
        let location = &checkout.project.location;
        coverage.read_above = above.iter().map(|path| way_up(location, path)).collect();
        coverage.settings = self.settings(checkout);
        coverage.save(store, self.coverage_file())?;
        Ok(coverage)
    }

    /// Builds the checkout with `overlay` on it and no probes, and runs a selection that is not
    /// empty. A test that did not run is absent.
    pub fn run(
        &self,
        checkout: Checkout,
        overlay: &Overlay,
        selection: &Selection,
        coverage: &Coverage,
    ) -> Result<BTreeMap<TestId, Outcome>> {
        if let Some(devices) = &self.devices {
            return device::selection::run(self.build(checkout)?, overlay, selection, devices);
        }
        Progress::start().phase("Building the new version, and running the selected tests");
        let mut build = self.build(checkout)?;
        let wanted: Vec<_> = selection.selected.keys().cloned().collect();
        let request = Request {
            is_mutated: !overlay.is_empty(),
            filter: Filter { wanted: &wanted, excluded: &selection.left_out },
            ..Request::default()
        };
        match build.run(overlay, &request)? {
            Built::No { log, .. } => Err(build.failed("the new version does not build", &log)),
            Built::Yes(report) => match report.ending_for(&expected(&wanted, coverage, &report)) {
                Ending::Crashed { log, .. } => bail!("the test process ended: {log}"),
                Ending::TimedOut { .. } => bail!("the tests ran past the build's time limit"),
                Ending::Finished => {
                    // An old Surefire runs whole classes. What failed before is not this change's doing.
                    let mut outcomes = report.outcomes;
                    for test in coverage.tests.iter().filter(|test| !test.has_passed) {
                        if selection.left_out.contains(&test.id) {
                            outcomes.remove(&test.id);
                        }
                    }
                    Ok(outcomes)
                }
            },
        }
    }

    fn settings(&self, checkout: Checkout) -> String {
        let devices = self.devices.as_ref().map(|it| &it.fingerprint);
        super::settings(checkout.project, devices)
    }

    fn build<'a>(&self, checkout: Checkout<'a>) -> Result<Build<'a>> {
        let originals = checkout.version.originals();
        Build::new(checkout.project, checkout.out, originals, None)
    }
}

fn collect_on_jvm(build: &mut Build, checkout: Checkout) -> Result<Coverage> {
    let progress = Progress::start();
    progress.phase("Building with probes, and running the tests");
    let runtime = Runtime::prepare(checkout.out)?;
    let mut probes = Probes::place(checkout.version, SourceRole::UnitTest, 0);
    let built = SwitchedBuild::make(build, &runtime, &[], &mut probes, &progress)?;

    progress.phase("Finding what each test reaches");
    let (mut executor, baseline) = JvmExecutor::prepare(build, &runtime, &built.report)?;
    baseline::ensure_some_pass(baseline.tests.len(), &baseline.set_aside)?;
    let mut coverage = baseline.coverage(checkout.version, SourceRole::UnitTest, probes);
    coverage.notes.splice(..0, build.notes());
    let others = others(checkout.version, &built.report, &baseline);
    for tests in others.chunk_by(|a, b| a.module == b.module) {
        add_others(&mut coverage, &mut executor, &built.report, tests)?;
    }
    Ok(coverage)
}

/// The path from `folder` to `path`, which lies in one of the folders above it.
fn way_up(folder: &Path, path: &Path) -> PathBuf {
    let levels = folder.ancestors().take_while(|above| !path.starts_with(above));
    let up: PathBuf = levels.map(|_| "..").collect();
    up.join(path.file_name().unwrap_or_default())
}

/// Those of the `wanted` tests whose absence or skipping shows that a run was cut short. One that did
/// not pass before may be skipped by a condition, and a new one may run under other names.
fn expected(wanted: &[TestId], coverage: &Coverage, report: &Report) -> Vec<TestId> {
    let known: BTreeMap<_, _> = coverage.tests.iter().map(|it| (&it.id, it.has_passed)).collect();
    let is_expected = |test: &&TestId| match known.get(test) {
        Some(&has_passed) => has_passed,
        None => report.outcomes.contains_key(test),
    };
    wanted.iter().filter(is_expected).cloned().collect()
}

/// The tests that the baseline leaves out, less those that are switched off. A change may well
/// mend them.
fn others<'r>(version: &Snapshot, report: &'r Report, baseline: &Baseline) -> Vec<&'r TestId> {
    let passing: HashSet<_> = baseline.tests.iter().map(|test| &test.id).collect();
    let declared = declared_tests::tests(version, SourceRole::UnitTest);
    let is_on = |test: &TestId| {
        report.outcomes[test] != Outcome::Skipped || declared.iter().any(|it| it.stands_for(test))
    };
    report.order.iter().filter(|it| !passing.contains(it) && is_on(it)).collect()
}

/// What a failing test enters counts only if it fails here as it did under the build tool.
fn add_others(
    coverage: &mut Coverage,
    executor: &mut dyn Executor,
    report: &Report,
    tests: &[&TestId],
) -> Result<()> {
    let mut passes: Vec<Execution> = Vec::new();
    for state in [State::NewProcess, State::Warm] {
        let trial = Trial {
            mutant: None,
            tests,
            has_lead: false,
            state,
            goal: Goal::Coverage,
            patience: report.time_limit(),
        };
        match executor.execute(&trial) {
            Err(error) if error.is::<Interrupted>() => return Err(error),
            other => passes.extend(other),
        }
    }
    for &test in tests {
        let expected = std::mem::discriminant(&report.outcomes[test]);
        let runs: Vec<_> = passes
            .iter()
            .filter_map(|pass| pass.tests.get(test))
            .filter(|run| std::mem::discriminant(&run.outcome) == expected)
            .filter(|run| run.outcome != Outcome::Passed)
            .collect();
        let blocks = match runs[..] {
            [first, second] => {
                let once = first.hits.iter().filter(|it| second.hits.get(it.0) < Some(it.1));
                coverage.run_once.extend(once.map(|it| it.0));
                let mut hits = first.hits.clone();
                hits.extend(&second.hits);
                Some(hits.into_keys().collect())
            }
            _ => None,
        };
        coverage.tests.push(CoveredTest {
            id: test.clone(),
            blocks,
            has_passed: false,
            is_indivisible: runs.iter().any(|run| run.is_indivisible),
        });
    }
    Ok(())
}
