//! The tests with no mutant on: which can be trusted, what each reaches, and what runs only once.

pub mod suite;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::Result;

use self::suite::{SuiteBaseline, Test};
use crate::backend::contract::{Backend, Capabilities, Suite};
use crate::backend::executor::is_fatal;
use crate::build::failure::BaselineFailed;
use crate::build::switched::SwitchedBuild;
use crate::coverage::shared_state::SharedState;
use crate::coverage::store::{Coverage, CoveredTest};
use crate::emit::{BlockId, Counter};
use crate::mutate::MutantIndex;
use crate::progress::Progress;
use crate::project::snapshot::Snapshot;
use crate::results::SetAside;

/// All that is known of the tests before any mutant is tried. It does not change once it is taken.
#[derive(Default)]
pub struct Baseline {
    /// All tests that the build would run, trusted or not.
    pub suites: Vec<Suite>,
    /// The tests that can be trusted, in the order that they passed in.
    pub tests: Vec<Test>,
    pub set_aside: Vec<SetAside>,
    /// The code that one test reaches and others may rely on.
    pub run_once: BTreeSet<Counter>,
    /// The blocks that some trusted test enters.
    pub usual_blocks: BTreeSet<BlockId>,
    /// What a new process costs beyond the tests themselves.
    pub warm_up: Duration,
    /// The blocks of each trusted test, with the libraries that they rest on, and notes for the report.
    pub coverage: Coverage,
    /// Empty unless the back end traces blocks, from which it is found.
    pub shared_state: SharedState,
}

impl Baseline {
    /// Runs the suites of a `switched` build, whose probes are those of `coverage`, which has no test
    /// yet. Fails with [`BaselineFailed`] unless some test passes.
    pub fn take(
        backend: &mut dyn Backend,
        switched: &SwitchedBuild,
        snapshot: &Snapshot,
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
                    take(backend, Capabilities { has_fallback: false, ..capabilities })?
                }
                other => other?,
            };
            all.tests.extend(found.tests);
            all.set_aside.extend(found.set_aside);
            all.run_once.extend(found.run_once);
            all.warm_up = all.warm_up.max(found.warm_up);
        }
        let SuiteBaseline { tests, set_aside, run_once, warm_up } = all;
        match set_aside.first() {
            Some(example) if tests.is_empty() => {
                return Err(BaselineFailed::NoTestPasses(example.clone()).into());
            }
            None if tests.is_empty() && !switched.may_run_no_test => {
                return Err(BaselineFailed::NoTests.into());
            }
            _ => backend.trust(tests.iter().map(|test| test.id.clone()).collect()),
        }
        let blocks = |counters: &BTreeSet<Counter>| {
            Vec::from_iter(counters.iter().filter_map(Counter::block))
        };
        coverage.tests.extend(tests.iter().map(|test| CoveredTest {
            id: test.id.clone(),
            blocks: Some(blocks(&test.reaches)),
            has_passed: true,
            is_indivisible: test.is_indivisible,
        }));
        coverage.run_once.extend(blocks(&run_once));
        coverage.libraries = switched.libraries.clone();
        let usual_blocks = tests.iter().flat_map(|test| blocks(&test.reaches)).collect();
        let shared_state = if capabilities.traces_blocks {
            SharedState::find(snapshot, &coverage)
        } else {
            SharedState::default()
        };
        Ok(Self {
            suites,
            tests,
            set_aside,
            run_once,
            usual_blocks,
            warm_up,
            coverage,
            shared_state,
        })
    }

    pub fn runs_once(&self, mutant: MutantIndex) -> bool {
        self.run_once.contains(&Counter::Mutant(mutant))
    }

    /// For each mutant, the tests that reach it, with the rest of any class that must run whole.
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
