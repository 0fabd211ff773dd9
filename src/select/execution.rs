//! `select --run`: builds the new version with no probes, and runs the selected tests.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

use super::selection::Selection;
use super::versions::Versions;
use crate::backend::Target;
use crate::backend::contract::Backend;
use crate::backend::executor::{Goal, Trial};
use crate::build::outcome::{Ending, Outcome};
use crate::build::report::Built;
use crate::build::request::{Filter, Request};
use crate::build::runtime::Runtime;
use crate::coverage::probes::Probes;
use crate::coverage::store::Coverage;
use crate::progress::Progress;
use crate::project::inputs::Overlay;
use crate::project::snapshot::SourceRole;
use crate::results::TestId;

/// Runs a selection that is not empty. A test that did not run is absent.
pub fn run(
    versions: &Versions,
    target: &Target,
    selection: &Selection,
    coverage: &Coverage,
) -> Result<BTreeMap<TestId, Outcome>> {
    let (progress, mut build) = (Progress::start(), versions.new.build()?);
    if target.tests() == SourceRole::DeviceTest {
        let mut backend = target.open(build, &progress)?;
        backend.build(&[], &mut Probes::default(), &progress)?;
        progress.phase("Running the selected tests");
        return run_listed(&mut *backend, selection);
    }
    // JVM tests run in the build itself, as they would for the user.
    progress.phase("Building the new version, and running the selected tests");
    let wanted: Vec<_> = selection.selected.keys().collect();
    let filter = Filter { wanted: &wanted, excluded: &selection.left_out, is_exact: false };
    let runtime = Runtime::prepare(build.out)?;
    let request = Request { agent: Some(&runtime), filter, ..Request::default() };
    let report = match build.run(&Overlay::new(), &request)? {
        Built::Yes(report) => report,
        Built::No { log, .. } => return Err(build.failed("the new version does not build", &log)),
    };
    // A missing test shows that the run was cut short, unless it did not pass before and may be
    // skipped by a condition, or is new and may run under other names.
    let passed_before: BTreeMap<_, _> =
        coverage.tests.iter().map(|test| (&test.id, test.has_passed)).collect();
    let is_expected = |test: &&TestId| {
        let passed = passed_before.get(test).filter(|_| !selection.optional.contains(test));
        passed.copied().unwrap_or(report.outcomes.get(test).is_some())
    };
    match report.ending_for(&Vec::from_iter(wanted.iter().copied().filter(is_expected))) {
        Ending::Crashed { log, .. } => bail!("the test process ended: {log}"),
        Ending::TimedOut { .. } => bail!("the tests ran past the build's time limit"),
        Ending::Finished => {}
    }
    // Surefire may run whole classes. What failed before is not this change's doing.
    let counts = |test: &TestId| {
        passed_before.get(test) != Some(&false) || !selection.left_out.contains(test)
    };
    Ok(report
        .outcomes
        .iter()
        .filter(|(test, _)| counts(test))
        .map(|(test, outcome)| (test.clone(), outcome.clone()))
        .collect())
}

/// Runs each test that the back end lists and that `selection` does not leave out.
fn run_listed(
    backend: &mut dyn Backend,
    selection: &Selection,
) -> Result<BTreeMap<TestId, Outcome>> {
    let mut outcomes = BTreeMap::new();
    for suite in backend.suites()? {
        let mut tests: Vec<_> = suite
            .tests
            .iter()
            .map(|(test, _)| test)
            .filter(|test| !selection.left_out.contains(test))
            .collect();
        // A test that ends its process does not keep the rest from running.
        while !tests.is_empty() {
            let execution = backend.executors(1)[0].execute(&Trial::unmutated(
                &tests,
                Goal::AllOutcomes,
                suite.timeout,
            ))?;
            outcomes.extend(
                execution.tests.iter().map(|(test, run)| (test.clone(), run.outcome.clone())),
            );
            let cause = match &execution.ending {
                Ending::Finished => break,
                Ending::TimedOut { .. } => "the test hung",
                Ending::Crashed { log, .. } => log,
            };
            if execution.culprits().is_empty() {
                bail!("the app did not get to its first test:\n{cause}");
            }
            outcomes.extend(
                execution
                    .culprits()
                    .into_iter()
                    .map(|test| (test.clone(), Outcome::Failed(cause.to_owned()))),
            );
            tests.retain(|test| !outcomes.contains_key(test));
        }
    }
    Ok(outcomes)
}
