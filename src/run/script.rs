//! An executor for unit tests, which plays one step for each trial and notes what it was asked.

use std::collections::VecDeque;
use std::sync::{Arc, RwLock};

use anyhow::{Result, anyhow};

use super::executor::{Ending, Execution, Executor, Outcome, State, TestRun, Trial};
use super::process::Interrupted;
use crate::results::TestId;

/// What becomes of a trial's last test. The others pass.
#[derive(Clone, Copy, Debug)]
pub enum Step {
    Pass,
    Fail,
    Hang,
    Crash,
    /// Finishes without running the test.
    Omit,
    /// Passes, and does not report that the mutant was on.
    Silent,
    /// The executor itself fails.
    Break,
    Interrupt,
}

#[derive(Default)]
pub struct Script {
    pub steps: VecDeque<Step>,
    /// A step stands for every test of its trial.
    pub fails_all: bool,
    /// It never hears that the mutant was on.
    pub is_deaf: bool,
    pub is_always_fresh: bool,
    pub is_remote: bool,
    /// A trial is noted as `alone` while someone holds this for writing.
    pub floor: Arc<RwLock<()>>,
    /// `reset`, `tidy`, and trials such as `on Warm ab`.
    pub log: Vec<String>,
    pub seconds: Vec<u64>,
    pub leads: Vec<bool>,
}

impl Script {
    pub fn of(steps: &[Step]) -> Self {
        Self { steps: steps.iter().copied().collect(), ..Self::default() }
    }
}

impl Executor for Script {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        let switch = trial.mutant.map_or("off", |_| "on");
        let methods = String::from_iter(trial.tests.iter().map(|it| it.method()));
        let alone = self.floor.try_read().map_or(" alone", |_| "");
        let entry = format!("{switch} {:?} {methods}{alone}", trial.state);
        self.log.push(entry);
        self.seconds.push(trial.patience.as_secs());
        self.leads.push(trial.has_lead);

        let step =
            self.steps.pop_front().unwrap_or_else(|| panic!("no step is left: {:?}", self.log));
        let during = Vec::from_iter(trial.tests.last().copied().cloned());
        let log = "gone".to_owned();
        let (outcome, ending) = match step {
            Step::Pass | Step::Silent => (Some(Outcome::Passed), Ending::Finished),
            Step::Fail => (Some(Outcome::Failed("wrong".into())), Ending::Finished),
            Step::Hang => (None, Ending::TimedOut { during }),
            Step::Crash => (None, Ending::Crashed { during, log }),
            Step::Omit => (None, Ending::Finished),
            Step::Break => return Err(anyhow!("lost")),
            Step::Interrupt => return Err(Interrupted.into()),
        };
        let run = |&test: &&TestId| {
            let outcome = if self.fails_all || trial.tests.last() == Some(&test) {
                outcome.clone()?
            } else {
                Outcome::Passed
            };
            let run = TestRun { outcome, ..TestRun::default() };
            Some((test.clone(), run))
        };
        Ok(Execution {
            tests: trial.tests.iter().filter_map(run).collect(),
            ending,
            echoed: trial.mutant.is_some() && !self.is_deaf && !matches!(step, Step::Silent),
            footprint: None,
            state: if self.is_always_fresh { State::NewProcess } else { trial.state },
        })
    }

    fn reset(&mut self) {
        self.log.push("reset".into());
    }

    fn tidy(&mut self) -> Result<()> {
        self.log.push("tidy".into());
        Ok(())
    }

    fn is_remote(&self) -> bool {
        self.is_remote
    }
}
