//! The trait that every back end implements, and the ways in which they may differ.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Result;
use smol_str::SmolStr;

use super::executor::{Execution, Executor, Trial};
use super::timeouts;
use crate::build::outcome::{Outcome, Outcomes};
use crate::build::switched::SwitchedBuild;
use crate::coverage::probes::Probes;
use crate::mutate::Mutant;
use crate::progress::Progress;
use crate::results::TestId;

/// A place where tests run. It reports what tests did, and decides nothing: which tests to trust is
/// the baseline's affair, and what an outcome means is the judge's.
pub trait Backend {
    fn capabilities(&self) -> Capabilities;

    /// Builds with `mutants` behind a switch and with `probes`, and makes that ready to be tested.
    /// It is called once, before any method below.
    fn build(
        &mut self,
        mutants: &[Mutant],
        probes: &mut Probes,
        progress: &Progress,
    ) -> Result<SwitchedBuild>;

    /// The tests that the user's own build would run.
    fn suites(&mut self) -> Result<Vec<Suite>>;

    /// Runs a suite in a slower and more faithful way from now on; see [`Capabilities::has_fallback`].
    fn fall_back(&mut self, _suite: &SmolStr) {}

    /// Learns which tests the baseline trusts, so that any further machine can be checked against them.
    fn trust(&mut self, _tests: Vec<TestId>) {}

    /// Executors that can work side by side: at least one, and `jobs` if that is up to the user.
    fn executors(&mut self, jobs: usize) -> Vec<Box<dyn Executor + Send + '_>>;

    /// Runs a trial in a build that has `mutant` written into its source, or with `None` in a plain
    /// build. This replaces the switched build, so it comes after all use of the executors.
    fn execute_in_own_build(&mut self, mutant: Option<&Mutant>, trial: &Trial)
    -> Result<Execution>;
}

/// What a back end can do. The pipeline asks these, and never which back end it has.
#[derive(Clone, Copy, Debug, Default)]
pub struct Capabilities {
    /// Mutants sit behind a switch that counts hits. Without it each needs its own build, and meets every test.
    pub has_switch: bool,
    /// It sees each test start and end, so a time-out is for one test, and tests can run twice in one process.
    pub sees_each_test: bool,
    /// A process stays from one trial to the next. It observes the state that tests share, and puts it back.
    pub keeps_process: bool,
    /// It reports the blocks that are entered while a mutant is on, which lets a verdict outlast an edit.
    pub traces_blocks: bool,
    /// It only imitates the build's own test run, so a test that does not pass in it is its own fault.
    pub has_fallback: bool,
    /// Each executor has a machine of its own: they share no files or ports, and timing is less even.
    pub is_remote: bool,
}

/// The tests of one Gradle task or Surefire execution, in the order in which they run.
pub struct Suite {
    pub name: SmolStr,
    /// Each with its outcome in the build's own run with no mutant, if there was one.
    pub tests: Vec<(TestId, Option<Outcome>)>,
    /// How long any part of it may take while nothing more is known.
    pub timeout: Duration,
}

impl Suite {
    /// The suites of a run with no mutant that took `duration`. Each root's tests come together,
    /// though parallel forks report them in turns: a class that runs in pieces checks less.
    pub fn all_in(outcomes: &Outcomes, duration: Duration) -> Vec<Self> {
        let mut suites = Vec::<Self>::new();
        for (test, outcome) in outcomes.iter() {
            let entry = (test.clone(), Some(outcome.clone()));
            match suites.iter_mut().find(|suite| suite.name == test.suite) {
                Some(suite) => suite.tests.push(entry),
                None => suites.push(Self {
                    name: test.suite.clone(),
                    tests: vec![entry],
                    timeout: timeouts::for_suite(duration),
                }),
            }
        }
        for suite in &mut suites {
            let mut starts = HashMap::new();
            for (place, (test, _)) in suite.tests.iter().enumerate() {
                starts.entry(test.root().clone()).or_insert(place);
            }
            suite.tests.sort_by_key(|(test, _)| starts[test.root()]);
        }
        suites
    }
}
