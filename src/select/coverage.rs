//! Collects the coverage of a version: the first two stages of a run, with probes and no mutant.

use std::collections::{BTreeSet, HashSet};
use std::mem::discriminant;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::versions::Checkout;
use crate::backend::Target;
use crate::backend::contract::Backend;
use crate::backend::executor::{Goal, Trial, is_fatal};
use crate::build::outcome::Outcome;
use crate::change::declared_tests;
use crate::coverage::probes::Probes;
use crate::coverage::store::{Coverage, CoveredTest};
use crate::emit::Counter;
use crate::out::Out;
use crate::progress::Progress;
use crate::project::snapshot::{Snapshot, SourceRole};
use crate::run::baseline::Baseline;
use crate::run::baseline::suite::run_once;

/// Each kind of test has its own file in OUT, so that collecting one keeps the other.
pub fn file_name(target: &Target) -> &'static str {
    if target.tests() == SourceRole::DeviceTest { "device-coverage.json" } else { "coverage.json" }
}

/// The coverage in `store` if nothing has changed since it was collected, and else a new one, which is put there.
pub fn current(
    checkout: &Checkout,
    target: &Target,
    store: &Out,
    is_fresh: bool,
) -> Result<Coverage> {
    let (name, settings, progress) =
        (file_name(target), checkout.project.cache_key(target.system()), Progress::start());
    if !is_fresh && store.path().join(name).exists() {
        match Coverage::load(store, name, &checkout.snapshot.fingerprint(), &settings) {
            Some(coverage) if coverage.still_holds() => return Ok(coverage),
            Some(coverage) if coverage.has_unseen_inputs => progress.say(
                "The coverage is collected again, since hazmut cannot see all that the build reads",
            ),
            _ => progress.say("The stored coverage is out of date, and is collected again"),
        }
    }
    let (build, snapshot) = (checkout.build()?, &checkout.snapshot);
    let notes = target.notes(&build);
    let mut backend = target.open(build, &progress)?;
    let mut probes = Probes::place(snapshot, target.tests());
    let switched = backend.build(&[], &mut probes, &progress)?;
    let mut empty = Coverage::new(snapshot, target.tests(), probes, settings);
    empty.notes = notes;
    empty.read_above =
        switched.read_above.iter().map(|path| way_up(&checkout.project.location, path)).collect();
    let baseline = Baseline::take(&mut *backend, &switched, empty, &progress)?;
    let coverage = with_untrusted_tests(baseline, &mut *backend, snapshot)?;
    store.write_json(name, &coverage).map(|()| coverage)
}

/// Adds the tests that the baseline leaves out, less those that are switched off: a change may well
/// mend them. What one enters counts only if it fails here twice as it did in the build's own run.
fn with_untrusted_tests(
    baseline: Baseline,
    backend: &mut dyn Backend,
    snapshot: &Snapshot,
) -> Result<Coverage> {
    let Baseline { suites, tests, set_aside, mut coverage, .. } = baseline;
    let included: HashSet<_> = tests.iter().map(|test| &test.id).collect();
    let declared = declared_tests::tests(snapshot, &coverage);
    for mut suite in suites {
        suite.tests.retain(|(id, _)| {
            !included.contains(id)
                && (set_aside.iter().any(|other| other.test == *id)
                    || declared
                        .iter()
                        .any(|(test, conditions)| test.stands_for(id) && !conditions.is_off))
        });
        let comparable: Vec<_> = suite
            .tests
            .iter()
            .filter(|(_, reference)| reference.is_some())
            .map(|(id, _)| id)
            .collect();
        let trial = Trial::unmutated(&comparable, Goal::Coverage, suite.timeout);
        let passes = match (!comparable.is_empty())
            .then(|| backend.executors(1)[0].execute_twice(&trial, &comparable))
        {
            Some(Err(error)) if is_fatal(&error) => return Err(error),
            other => other.and_then(Result::ok).unwrap_or_default(),
        };
        for (id, reference) in &suite.tests {
            let is_alike = |outcome: &Outcome| {
                *outcome != Outcome::Passed
                    && reference.as_ref().map(discriminant) == Some(discriminant(outcome))
            };
            let runs: Vec<_> = passes
                .iter()
                .filter_map(|pass| pass.tests.get(id))
                .filter(|run| is_alike(&run.outcome))
                .collect();
            let mut blocks = None;
            if let [first, second] = runs[..] {
                coverage
                    .run_once
                    .extend(run_once(first, Some(second)).filter_map(|counter| counter.block()));
                let entered: BTreeSet<_> = first
                    .seen
                    .hits
                    .keys()
                    .chain(second.seen.hits.keys())
                    .filter_map(Counter::block)
                    .collect();
                blocks = Some(Vec::from_iter(entered));
            }
            let is_indivisible = runs.iter().any(|run| run.is_indivisible);
            coverage.tests.push(CoveredTest {
                id: id.clone(),
                blocks,
                has_passed: false,
                is_indivisible,
            });
        }
    }
    Ok(coverage)
}

/// The path from `folder` to `path`, which lies in one of the folders above it.
fn way_up(folder: &Path, path: &Path) -> PathBuf {
    let up: PathBuf =
        folder.ancestors().take_while(|above| !path.starts_with(above)).map(|_| "..").collect();
    up.join(path.file_name().unwrap_or_default())
}
