//! The tests with no mutant on: which can be trusted, what each reaches, and what runs only once.

pub mod suite;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;

use self::suite::{Standing, SuiteBaseline, Test};
use crate::backend::contract::{Backend, Capabilities, Suite};
use crate::backend::executor::is_fatal;
use crate::build::failure::BaselineFailed;
use crate::build::switched::SwitchedBuild;

use crate::coverage::state::Place;
use crate::coverage::store::{Coverage, CoveredTest};
use crate::coverage::surroundings::Surroundings;
use crate::emit::{BlockId, Counter};
use crate::mutate::MutantIndex;
use crate::progress::Progress;

use crate::results::{SetAside, TestId};

/// All that is known of the tests before any mutant is tried. It does not change once it is taken.
#[derive(Default)]
pub struct Baseline {
    /// All tests that the build would run, trusted or not.
    pub suites: Vec<Suite>,
    /// Those that mutants may meet, in the build's order.
    pub tests: Vec<Test>,
    pub set_aside: Vec<SetAside>,
    /// The code that one test reaches and others may rely on.
    pub run_once: BTreeSet<Counter>,
    /// The blocks that some test enters.
    pub usual_blocks: BTreeSet<BlockId>,
    /// What a new process costs beyond the tests themselves.
    pub warm_up: Duration,
    /// The blocks of each of those tests, with the libraries that they rest on, and notes for the report.
    pub coverage: Coverage,
}

impl Baseline {
    /// Runs the suites of a `switched` build, whose probes are those of `coverage`, which has no test
    /// yet. Fails with [`BaselineFailed`] unless some test passes.
    pub fn take(
        backend: &mut dyn Backend,
        switched: &SwitchedBuild,

        mut coverage: Coverage,
        progress: &Progress,
    ) -> Result<Self> {
        let capabilities = backend.capabilities();
        progress.phase(if capabilities.has_switch {
            "Finding what each test reaches"
        } else {
            "Running the tests again"
        });
        let (suites, mut all) = (backend.suites()?, SuiteBaseline::default());

        for suite in &suites {
            let take = |backend: &mut dyn Backend, capabilities| {
                SuiteBaseline::take(&mut *backend.executors(1)[0], suite, capabilities)
            };
            let found = match take(backend, capabilities) {
                Err(error) if capabilities.has_fallback && !is_fatal(&error) => {
                    coverage.notes.push(format!(
                        "The tests of {} ran through the build tool, which is slow and gives no \
                         coverage per test. They could not run in hazmut's workers: {error:#}",
                        suite.name
                    ));
                    backend.fall_back(&suite.name);
                    coverage.unobserved_suites.insert(suite.name.clone());
                    take(backend, Capabilities { has_fallback: false, ..capabilities })?
                }
                other => other?,
            };
            all.tests.extend(found.tests);
            all.set_aside.extend(found.set_aside);
            all.run_once.extend(found.run_once);
            all.classes.add(found.classes);
            all.warm_up = all.warm_up.max(found.warm_up);
        }
        let SuiteBaseline { tests, set_aside, run_once, warm_up, classes } = all;
        let is_observed = capabilities.keeps_process && coverage.unobserved_suites.is_empty();
        coverage.classes = is_observed.then_some(classes);
        let trusted: Vec<_> =
            tests.iter().filter(|test| test.is_trusted()).map(|test| test.id.clone()).collect();
        match set_aside.first() {
            Some(example) if trusted.is_empty() => {
                return Err(BaselineFailed::NoTestPasses(example.clone()).into());
            }
            None if trusted.is_empty() && !switched.may_run_no_test => {
                return Err(BaselineFailed::NoTests.into());
            }
            _ => backend.trust(trusted),
        }
        let blocks = |counters: &BTreeSet<Counter>| {
            Vec::from_iter(counters.iter().filter_map(Counter::block))
        };
        for test in &tests {
            let is_steady = test.standing != Standing::SetAside { is_flaky: true };
            coverage.state.add(coverage.tests.len(), &test.access);
            coverage.tests.push(CoveredTest {
                id: test.id.clone(),
                blocks: is_steady.then(|| blocks(&test.reaches)),
                has_passed: test.is_trusted(),
                is_indivisible: test.is_indivisible,
            });
        }
        coverage.run_once.extend(blocks(&run_once));
        coverage.libraries = switched.libraries.clone();
        let read = tests.iter().flat_map(|test| test.access.reads.difference(&test.access.writes));
        let by_build = || switched.report.read_by_build();
        coverage.has_unseen_inputs = by_build().any(|key| key.place() == Place::ChildProcesses);
        let files =
            by_build().filter(|key| matches!(key.place(), Place::File(_) | Place::Folder(_)));
        let keys = read.chain(files);
        coverage.surroundings = Surroundings::of(keys, &switched.launches(), &switched.out);
        let usual_blocks = tests.iter().flat_map(|test| blocks(&test.reaches)).collect();
        Ok(Self { suites, tests, set_aside, run_once, usual_blocks, warm_up, coverage })
    }

    pub fn trusted(&self) -> impl Iterator<Item = &Test> {
        self.tests.iter().filter(|test| test.is_trusted())
    }

    pub fn runs_once(&self, mutant: MutantIndex) -> bool {
        self.run_once.contains(&Counter::Mutant(mutant))
    }

    /// For each mutant, the tests that reach it, trusted or not, with the rest of any root that must run whole.
    pub fn covering(&self) -> BTreeMap<MutantIndex, Vec<&Test>> {
        let mut covering = BTreeMap::<_, Vec<_>>::new();
        for unit in self.tests.chunk_by(Test::must_run_with) {
            let reached: BTreeSet<_> = unit
                .iter()
                .flat_map(|test| test.reaches.iter().map_while(Counter::mutant))
                .collect();
            for mutant in reached {
                covering.entry(mutant).or_default().extend(unit);
            }
        }
        covering
    }

    /// Every test of the suites to which some of `tests` belong.
    pub fn suites_of(&self, tests: &[&Test]) -> Vec<&Test> {
        let suites: BTreeSet<_> = tests.iter().map(|test| &test.id.suite).collect();
        self.tests.iter().filter(|test| suites.contains(&test.id.suite)).collect()
    }
}

/// Those of the tests that a mutant meets which a report names as covering it. There are none unless
/// a trusted one reaches it.
pub fn covered_by(mutant: MutantIndex, covering: &[&Test]) -> Vec<TestId> {
    let trusted = || covering.iter().filter(|test| test.is_trusted());
    let is_covered = trusted().any(|test| test.reaches.contains(&Counter::Mutant(mutant)));
    let mut tests: Vec<_> = trusted().filter(|_| is_covered).map(|test| test.id.clone()).collect();
    tests.sort();
    tests
}
