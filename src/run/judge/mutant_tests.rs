//! One mutant, the tests that may detect it, and those that have to run with them.

use std::collections::{BTreeSet, HashSet};

use crate::backend::executor::Execution;
use crate::coverage::state::{Access, Key};
use crate::emit::Counter;
use crate::mutate::MutantIndex;
use crate::results::TestId;
use crate::run::baseline::suite::Test;

/// What the judge needs to know of a mutant.
pub struct MutantTests<'a> {
    pub index: MutantIndex,
    /// Those that reach it, the likeliest killers first.
    pub covering: Vec<&'a Test>,
    /// Every test of the suites that reach it, in the build's order.
    pub suites: Vec<&'a Test>,
    pub is_trap: bool,
    pub runs_once: bool,
}

/// Some tests with all that it takes for them to do what they do in the build.
pub struct Dependencies<'a> {
    /// In the build's order.
    pub tests: Vec<&'a Test>,
    /// The mutant alters what some class was initialised with, which a warm process does not repeat.
    pub needs_new_process: bool,
}

impl<'a> MutantTests<'a> {
    /// Adds to some tests the earlier ones that leave what they read, and the later ones that read what
    /// the mutant has them leave otherwise than usual. `seen` is a run of them in order, with the mutant on.
    pub fn dependencies(&self, tests: &[&Test], seen: &Execution) -> Dependencies<'a> {
        let ids: HashSet<_> = tests.iter().map(|test| &test.id).collect();
        let mut all = Dependencies { tests: Vec::new(), needs_new_process: false };
        for suite in self.suites.chunk_by(|a, b| a.id.suite == b.id.suite) {
            let units: Vec<_> = suite.chunk_by(|a, b| a.must_run_with(b)).collect();
            let mut is_in: Vec<_> =
                units.iter().map(|unit| unit.iter().any(|test| ids.contains(&test.id))).collect();
            let unusual = self.add_readers(&units, &mut is_in, seen);
            // What a class was initialised with, any later test may use.
            if suite
                .iter()
                .any(|test| unusual.iter().any(|&key| test.access.captures.contains(key)))
            {
                is_in.fill(true);
                all.needs_new_process = true;
            }
            add_writers(&units, &mut is_in, &unusual, seen);
            if has_other_set_up(suite, seen) {
                is_in.fill(true);
            }
            all.tests.extend(
                units.into_iter().zip(is_in).filter(|(_, is_in)| *is_in).flat_map(|(unit, _)| unit),
            );
        }
        all
    }

    /// The same as far as the baseline tells, before any trial.
    pub fn with_dependencies(&self, tests: &[&Test]) -> Vec<&'a Test> {
        self.dependencies(tests, &Execution::default()).tests
    }

    /// Takes in the units that read what the mutant has an earlier one leave otherwise, and returns those keys.
    fn add_readers<'t>(
        &self,
        units: &[&[&'t Test]],
        is_in: &mut [bool],
        seen: &'t Execution,
    ) -> BTreeSet<&'t Key> {
        let (mut unusual, site) = (BTreeSet::new(), Counter::Mutant(self.index));
        for (unit, is_in) in units.iter().zip(is_in) {
            let reads_unusual = unit
                .iter()
                .flat_map(|test| accesses(test, seen))
                .any(|access| unusual.iter().any(|&key| access.reads.contains(key)));
            let reaches = |test: &&Test| {
                test.reaches.contains(&site)
                    || seen.tests.get(&test.id).is_some_and(|run| run.seen.hits.contains_key(&site))
            };
            *is_in |= reads_unusual;
            if !*is_in || !(reads_unusual || self.runs_once || unit.iter().any(reaches)) {
                continue;
            }
            for test in *unit {
                match seen.tests.get(&test.id) {
                    Some(run) => unusual.extend(run.seen.access.differences(&test.access)),
                    None if reads_unusual => unusual.extend(test.access.changes.keys()),
                    None => unusual.extend(&test.unsteady),
                }
            }
        }
        unusual
    }

    /// The tests up to the last of some, and the rest of its root if that must run whole. Where state
    /// is changed before any test runs, a later class may have done that, so all stay.
    pub fn up_to<'t>(tests: &'t [&'a Test], some: &[&TestId]) -> &'t [&'a Test] {
        if tests.iter().any(|test| !test.access.set_up.is_empty()) {
            return tests;
        }
        let last = tests.iter().rposition(|test| some.contains(&&test.id)).unwrap_or_default();
        let rest = tests[last + 1..].iter().take_while(|test| test.must_run_with(tests[last]));
        &tests[..last + 1 + rest.count()]
    }
}

/// What a test does with no mutant, and what it was `seen` to do with one.
fn accesses<'t>(test: &'t Test, seen: &'t Execution) -> impl Iterator<Item = &'t Access> {
    [&test.access].into_iter().chain(seen.tests.get(&test.id).map(|run| &run.seen.access))
}

/// Whether what ran outside any root has left something otherwise than usual that a test reads. That
/// depends on the classes which are there at all, since a framework may ask each for its parameters first.
fn has_other_set_up(suite: &[&Test], seen: &Execution) -> bool {
    let run = suite.iter().find_map(|test| {
        Some((&test.access.set_up, &seen.tests.get(&test.id)?.seen.access.set_up))
    });
    let Some((usual, now)) = run else { return false };
    let mut differing = usual.keys().chain(now.keys()).filter(|key| usual.get(key) != now.get(key));
    differing.any(|key| {
        // What is only missing matters to the tests that ran.
        let mut tests =
            suite.iter().filter(|test| now.contains_key(key) || seen.tests.contains_key(&test.id));
        tests.any(|test| accesses(test, seen).any(|access| access.reads.contains(key)))
    })
}

/// Takes in the units that leave what a later one reads. One that sets a key to its usual value
/// changes nothing in the baseline, but does where that key is `unusual`.
fn add_writers(units: &[&[&Test]], is_in: &mut [bool], unusual: &BTreeSet<&Key>, seen: &Execution) {
    let mut read = HashSet::new();
    for (unit, is_in) in units.iter().zip(is_in).rev() {
        *is_in |= unit.iter().any(|test| {
            let set = test.access.writes.iter().filter(|key| unusual.contains(key));
            test.access.changes.keys().chain(set).any(|key| read.contains(key))
        });
        for test in unit.iter().filter(|_| *is_in) {
            read.extend(accesses(test, seen).flat_map(|access| &access.reads));
        }
    }
}

/// Whether their order can matter: one of these tests reads what another changes. With `counts_own`,
/// a test that reads what it changes itself counts too, since other tests may then run that code.
pub fn share_state(tests: &[&Test], seen: &Execution, counts_own: bool) -> bool {
    let all =
        || tests.iter().flat_map(|&test| accesses(test, seen).map(move |access| (test, access)));
    all().any(|(writer, access)| {
        let is_other =
            |reader: &Test| counts_own || reader.id != writer.id && !reader.must_run_with(writer);
        let is_read =
            |key| all().any(|(reader, other)| is_other(reader) && other.reads.contains(key));
        access.changes.keys().any(is_read)
    })
}
