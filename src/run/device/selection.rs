//! `coverage` and `select --run` for instrumented tests.

use std::collections::{BTreeMap, HashSet};

use anyhow::{Result, bail};

use super::lab::plain_trial;
use super::survey::culprits;
use super::{DeviceOptions, Remote};
use crate::change::declared_tests;
use crate::coverage::probes::Probes;
use crate::coverage::store::{Coverage, CoveredTest};
use crate::project::snapshot::{Snapshot, SourceRole};
use crate::results::TestId;
use crate::run::build::Build;
use crate::run::executor::{Ending, Outcome};
use crate::run::progress::Progress;
use crate::run::workspace::Overlay;
use crate::select::selection::Selection;

pub fn coverage(
    build: &mut Build,
    version: &Snapshot,
    devices: &DeviceOptions,
) -> Result<Coverage> {
    let progress = Progress::start();
    let mut probes = Probes::place(version, SourceRole::DeviceTest, 0);
    let (remote, _) = Remote::switched(build, devices, &[], &mut probes, &progress)?;
    let baseline = remote.baseline()?;
    let mut coverage = baseline.coverage(version, SourceRole::DeviceTest, probes);

    // Any change may mend a test that fails or whose assumption does not hold.
    let passing: HashSet<_> = baseline.tests.iter().map(|test| &test.id).collect();
    let declared = declared_tests::tests(version, SourceRole::DeviceTest);
    let is_on = |test: &TestId| {
        baseline.set_aside.iter().any(|it| it.test == *test)
            || declared.iter().any(|it| it.stands_for(test))
    };
    let others =
        remote.bench.list()?.into_iter().filter(|test| !passing.contains(test) && is_on(test));
    coverage.tests.extend(others.map(|id| CoveredTest {
        id,
        blocks: None,
        has_passed: false,
        is_indivisible: false,
    }));
    Ok(coverage)
}

/// Runs each test of the new version that `selection` does not leave out.
pub fn run(
    mut build: Build,
    overlay: &Overlay,
    selection: &Selection,
    devices: &DeviceOptions,
) -> Result<BTreeMap<TestId, Outcome>> {
    let progress = Progress::start();
    progress.phase("Building the new version and its tests");
    let mut remote = Remote::new(&mut build, devices, &[], 0, &progress)?;
    if let Some(log) = remote.rebuild(&mut build, overlay)? {
        return Err(build.failed("the new version does not build", &log));
    }
    remote.prove()?;
    progress.phase("Running the selected tests");
    let listed = remote.bench.list()?;
    let left_out: HashSet<_> = selection.left_out.iter().collect();
    let mut tests: Vec<_> = listed.iter().filter(|it| !left_out.contains(it)).collect();
    let mut outcomes = BTreeMap::new();
    // A test that ends its process does not keep the rest from running.
    while !tests.is_empty() {
        let execution = remote.bench.executors(1)[0].execute(&plain_trial(&tests))?;
        let culprits = culprits(&execution);
        let cause = match execution.ending {
            Ending::Finished => None,
            Ending::TimedOut { .. } => Some("the test hung".to_owned()),
            Ending::Crashed { log, .. } => Some(log),
        };
        outcomes.extend(execution.tests.into_iter().map(|it| (it.0, it.1.outcome)));
        let Some(cause) = cause else { break };
        if culprits.is_empty() {
            bail!("the app did not get to its first test:\n{cause}");
        }
        outcomes.extend(culprits.into_iter().map(|it| (it, Outcome::Failed(cause.clone()))));
        tests.retain(|test| !outcomes.contains_key(test));
    }
    Ok(outcomes)
}
