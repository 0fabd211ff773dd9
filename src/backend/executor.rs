//! A trial, which is some tests run with one mutant on or with none, and what came of it.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use crate::coverage::classes::LoadedClasses;
use anyhow::Result;

use crate::build::events::Observation;
use crate::build::outcome::{Ending, Outcome};
use crate::emit::Hits;
use crate::mutate::MutantIndex;
use crate::process::Interrupted;
use crate::results::TestId;

/// Runs one trial at a time.
pub trait Executor {
    /// An error is the executor's own fault, and says nothing about the mutant.
    fn execute(&mut self, trial: &Trial) -> Result<Execution>;

    /// Runs a trial and then the tests in `again`, in the same process if it can. Neither leaves a file.
    fn execute_twice(&mut self, trial: &Trial, again: &[&TestId]) -> Result<[Execution; 2]> {
        let first = self.execute(trial)?;
        self.restore_files()?;
        let tests = if first.ending == Ending::Finished { again } else { &[] };
        let second = self.execute(&Trial { tests, isolation: Isolation::Warm, ..*trial })?;
        self.restore_files().map(|()| [first, second])
    }

    /// How often the build would try a failing test of a suite again, where this executor does not.
    fn retries(&self, _suite: &str) -> u32 {
        0
    }

    /// Ends its processes, and with them whatever state, files and ports they hold.
    fn reset(&mut self) {}

    /// Removes the files that earlier trials left. No other executor may be at work.
    fn restore_files(&mut self) -> Result<()> {
        Ok(())
    }
}

/// The error of a back end that has nothing left to test on.
#[derive(Debug, thiserror::Error)]
#[error(
    "no device is left to test on. The verdicts so far are stored, and the same command goes on from there"
)]
pub struct BackendLost;

/// Whether an error ends the whole run, where any other ends only its trial.
pub fn is_fatal(error: &anyhow::Error) -> bool {
    error.is::<Interrupted>() || error.is::<BackendLost>()
}

/// Some tests, and how to run them.
#[derive(Clone, Copy, Debug)]
pub struct Trial<'a> {
    pub mutant: Option<MutantIndex>,
    /// In the order to run them in. Within a class, its runner decides.
    pub tests: &'a [&'a TestId],
    /// Those of them that run only for what they leave. If one fails, it counts as skipped.
    pub set_aside: &'a [&'a TestId],
    /// They are in the build's order, and are to run as there: in one execution for each of its JVMs.
    pub is_in_order: bool,
    /// The first test is so likely to fail that it should run ahead of the rest of its class.
    pub first_test_alone: bool,
    /// The least that will do.
    pub isolation: Isolation,
    pub goal: Goal,
    /// How long any one test may take, or all of them where tests are not seen one by one.
    pub timeout: Duration,
    /// Set once a trial has timed out: how much longer a test may take before it counts as hanging.
    pub patience: Option<Duration>,
    /// While any test fails, all run again up to this many times, with the state that they left.
    pub retries: u32,
}

impl<'a> Trial<'a> {
    /// With no mutant, in a new process.
    pub fn unmutated(tests: &'a [&'a TestId], goal: Goal, timeout: Duration) -> Self {
        Self {
            mutant: None,
            tests,
            set_aside: &[],
            is_in_order: true,
            first_test_alone: false,
            isolation: Isolation::NewProcess,
            goal,
            timeout,
            patience: None,
            retries: 0,
        }
    }

    pub fn time_limit(&self) -> Duration {
        self.timeout + self.patience.unwrap_or_default()
    }

    /// Its tests as a runner is given them: a root at a time.
    pub fn roots(&self) -> Vec<&'a [&'a TestId]> {
        let (first, rest) = self.tests.split_at(self.first_test_alone.into());
        first.chunks(1).chain(rest.chunk_by(|a, b| a.shares_root(b))).collect()
    }

    pub fn by_suite(
        &self,
        mut execute: impl FnMut(&str, &Trial) -> Result<Execution>,
    ) -> Result<Execution> {
        self.in_parts(|a, b| a.suite == b.suite, |part| execute(&part.tests[0].suite, part))
    }

    /// Executes each run of tests that belong together, for as long as the goal asks.
    pub fn in_parts(
        &self,
        belong_together: impl Fn(&TestId, &TestId) -> bool,
        mut execute: impl FnMut(&Trial) -> Result<Execution>,
    ) -> Result<Execution> {
        let mut all = Execution { footprint: Some(Hits::new()), ..Execution::default() };
        for tests in self.tests.chunk_by(|a, b| belong_together(a, b)) {
            let first_test_alone = self.first_test_alone && all.tests.is_empty();
            let part = execute(&Trial { tests, first_test_alone, ..*self })?;
            let has_failure = part.has_failure();
            all.tests.extend(part.tests);
            all.ending = part.ending;
            all.mutant_activated |= part.mutant_activated;
            all.footprint = all
                .footprint
                .zip(part.footprint)
                .map(|(all, part)| all.into_iter().chain(part).collect());
            all.isolation = all.isolation.min(part.isolation);
            all.is_stale |= part.is_stale;
            all.classes.add(part.classes);
            if all.ending != Ending::Finished || has_failure && self.goal == Goal::FirstFailure {
                break;
            }
        }
        Ok(all)
    }
}

/// How well a trial is kept from what earlier ones left behind, from the cheapest to the cleanest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Isolation {
    /// In a process that has run others, with its state put back as far as it can be.
    Warm,
    /// The same, and the project's classes are loaded anew.
    Reloaded,
    #[default]
    NewProcess,
}

/// What a trial is to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    FirstFailure,
    AllOutcomes,
    /// All outcomes, and each test's hits.
    Coverage,
}

impl Goal {
    /// The word for it that a worker and a device read.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::FirstFailure => "stop",
            Self::AllOutcomes => "all",
            Self::Coverage => "record",
        }
    }
}

/// What came of a trial.
#[derive(Clone, Debug, Default)]
pub struct Execution {
    /// A test that did not run is absent.
    pub tests: BTreeMap<TestId, TestRun>,
    pub ending: Ending,
    /// The code under test reported that it took the mutant's way.
    pub mutant_activated: bool,
    /// All that was reached while the mutant was on, if the executor can tell.
    pub footprint: Option<Hits>,
    /// What the tests really had.
    pub isolation: Isolation,
    /// They used state that was not as a new process would have had it.
    pub is_stale: bool,
    /// With [`Goal::Coverage`], what a worker has seen of them since its last trial.
    pub classes: LoadedClasses,
}

impl Execution {
    /// Of a runner that is seen only as a whole: each test is credited with what `all` holds.
    pub fn of_whole(outcomes: Vec<(&TestId, Outcome)>, all: &TestRun, ending: Ending) -> Self {
        let tests = outcomes
            .into_iter()
            .map(|(test, outcome)| (test.clone(), TestRun { outcome, ..all.clone() }));
        Self { tests: tests.collect(), ending, ..Self::default() }
    }

    pub fn outcome(&self, test: &TestId) -> Option<&Outcome> {
        self.tests.get(test).map(|run| &run.outcome)
    }

    pub fn passed(&self, test: &TestId) -> bool {
        self.outcome(test) == Some(&Outcome::Passed)
    }

    pub fn failure(&self, test: &TestId) -> Option<&str> {
        self.outcome(test)?.failure()
    }

    pub fn has_failure(&self) -> bool {
        self.tests.values().any(|run| run.outcome.failure().is_some())
    }

    /// Whether the copy of the project may have to be restored.
    pub fn may_have_changed_files(&self) -> bool {
        self.ending != Ending::Finished
            || self.tests.values().any(|run| run.seen.access.changes_project_files())
    }

    /// The tests that ended the process. A runner reports an uncaught exception as a test's failure first.
    pub fn culprits(&self) -> Vec<&TestId> {
        let (Ending::Crashed { during, .. } | Ending::TimedOut { during }) = &self.ending else {
            return Vec::new();
        };
        let any_failed = during.iter().any(|test| self.failure(test).is_some());
        during.iter().filter(|test| !any_failed || self.failure(test).is_some()).collect()
    }
}

/// What one test did in a trial.
#[derive(Clone, Debug, Default)]
pub struct TestRun {
    pub outcome: Outcome,
    /// With the set-up that came before it.
    pub duration: Duration,
    pub seen: Observation,
    /// Its root must run whole.
    pub is_indivisible: bool,
}

/// For the debug log.
impl fmt::Display for Trial<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let switch = if self.mutant.is_some() { "on" } else { "off" };
        let first = self.tests.first().map(ToString::to_string).unwrap_or_default();
        write!(
            f,
            "trial with the mutant {switch}, {:?}, of {} tests from {first}",
            self.isolation,
            self.tests.len()
        )
    }
}

/// For the debug log. It names tests, and quotes nothing that they said.
impl fmt::Display for Execution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ran", self.tests.len())?;
        for test in self.tests.keys().filter(|test| self.failure(test).is_some()) {
            write!(f, ", {test} failed")?;
        }
        if self.is_stale {
            f.write_str(", in stale state")?;
        }
        f.write_str(match self.ending {
            Ending::Finished => "",
            Ending::TimedOut { .. } => ", timed out",
            Ending::Crashed { .. } => ", the process ended",
        })
    }
}
