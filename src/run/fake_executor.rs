//! An executor for unit tests, which plays one step for each trial and notes what it was asked.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use parking_lot::RwLock;

use super::baseline::suite::{Standing, Test};
use crate::backend::executor::{BackendLost, Execution, Executor, Isolation, TestRun, Trial};
use crate::build::diagnostics::DoesNotCompile;
use crate::build::outcome::{Ending, Outcome};
use crate::coverage::classes::LoadedClasses;
use crate::coverage::state::Access;
use crate::emit::Hits;
use crate::process::Interrupted;
use crate::results::TestId;

/// A test of the suite `:test` that reaches nothing and takes no time.
pub fn test_named(name: &str) -> Test {
    Test {
        id: TestId::parse(":test", name),
        reaches: BTreeSet::new(),
        duration: Duration::ZERO,
        timeout: Duration::ZERO,
        standing: Standing::Trusted,
        access: Access::default(),
        unsteady: Vec::new(),
        is_indivisible: false,
    }
}

/// What becomes of a trial's last test. The others pass.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    Pass,
    Fail,
    Skip,
    Hang,
    Crash,
    /// Finishes without running the test.
    Omit,
    /// Passes, and does not report that the mutant was on.
    Silent,
    /// The executor itself fails.
    Break,
    Interrupt,
    /// The back end has nothing left to test on.
    Lose,
    /// A compiler rejects the mutant.
    Reject,
}

/// Plays its `steps` in order.
#[derive(Default)]
pub struct FakeExecutor {
    pub steps: VecDeque<Step>,
    /// A step stands for every test of its trial.
    pub fails_all: bool,
    /// It never hears that the mutant was on.
    pub is_deaf: bool,
    pub is_always_fresh: bool,
    /// Any trial that is not in a new process is stale.
    pub is_stale: bool,
    /// What each test does to shared state, by its method.
    pub accesses: BTreeMap<String, Access>,
    pub footprint: Option<Hits>,
    /// A trial is noted as `alone` while someone holds this for writing.
    pub exclusive_lock: Arc<RwLock<()>>,
    /// `reset`, `restore`, and trials such as `on Warm ab`. One that is warm and out of order is `quick`.
    pub log: Vec<String>,
    pub seconds: Vec<u64>,
    pub first_tests_alone: Vec<bool>,
}

impl FakeExecutor {
    pub fn of(steps: &[Step]) -> Self {
        Self { steps: steps.iter().copied().collect(), ..Self::default() }
    }
}

impl Executor for FakeExecutor {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        let switch = trial.mutant.map_or("off", |_| "on");
        let methods = String::from_iter(trial.tests.iter().map(|test| test.method.as_str()));
        let alone = self.exclusive_lock.try_read().map_or(" alone", |_| "");
        let is_quick = trial.isolation == Isolation::Warm && !trial.is_in_order;
        let how = if is_quick { "quick".to_owned() } else { format!("{:?}", trial.isolation) };
        let entry = format!("{switch} {how} {methods}{alone}");
        self.log.push(entry);
        self.seconds.push(trial.time_limit().as_secs());
        self.first_tests_alone.push(trial.first_test_alone);

        let step =
            self.steps.pop_front().unwrap_or_else(|| panic!("no step is left: {:?}", self.log));
        let during = Vec::from_iter(trial.tests.last().copied().cloned());
        let log = "gone".to_owned();
        let (outcome, ending) = match step {
            Step::Pass | Step::Silent => (Some(Outcome::Passed), Ending::Finished),
            Step::Fail => (Some(Outcome::Failed("wrong".into())), Ending::Finished),
            Step::Skip => (Some(Outcome::Skipped), Ending::Finished),
            Step::Hang => (None, Ending::TimedOut { during }),
            Step::Crash => (None, Ending::Crashed { during, log }),
            Step::Omit => (None, Ending::Finished),
            Step::Break => return Err(anyhow!("lost")),
            Step::Lose => return Err(BackendLost.into()),
            Step::Reject => return Err(DoesNotCompile { reason: "bad".into(), log }.into()),
            Step::Interrupt => return Err(Interrupted.into()),
        };
        let run = |&test: &&TestId| {
            let outcome = if self.fails_all || trial.tests.last() == Some(&test) {
                outcome.clone()?
            } else {
                Outcome::Passed
            };
            let mut run = TestRun { outcome, ..TestRun::default() };
            run.seen.access = self.accesses.get(test.method.as_str()).cloned().unwrap_or_default();
            Some((test.clone(), run))
        };
        Ok(Execution {
            tests: trial.tests.iter().filter_map(run).collect(),
            ending,
            mutant_activated: trial.mutant.is_some()
                && !self.is_deaf
                && !matches!(step, Step::Silent),
            footprint: self.footprint.clone(),
            isolation: if self.is_always_fresh { Isolation::NewProcess } else { trial.isolation },
            is_stale: self.is_stale && trial.isolation != Isolation::NewProcess,
            classes: LoadedClasses::default(),
        })
    }

    fn reset(&mut self) {
        self.log.push("reset".into());
    }

    fn restore_files(&mut self) -> Result<()> {
        self.log.push("restore".into());
        Ok(())
    }
}
