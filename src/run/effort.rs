//! What the testing of mutants cost, beside what its tests cost in the baseline.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::baseline::Baseline;
use super::executor::{Ending, Execution, Trial};
use super::watch::Watcher;
use crate::results::TestId;

pub const EFFORT_FILE: &str = "effort.json";
const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Effort {
    format: u32,
    /// Those that had tests run.
    pub mutants: usize,
    /// Confirmations count too.
    pub tests_run: usize,
    pub seconds: f64,
    /// Of those, the ones spent on trials that timed out.
    pub hung_seconds: f64,
    /// What the tests that ran took in the baseline's warm pass.
    pub warm_seconds: f64,
}

pub struct Meter<'a> {
    warm: HashMap<&'a TestId, Duration>,
    started: Instant,
    effort: Mutex<Effort>,
}

impl<'a> Meter<'a> {
    pub fn start(baseline: &'a Baseline) -> Self {
        let tests = baseline.tests.iter();
        Self {
            warm: tests.map(|test| (&test.id, test.duration)).collect(),
            started: Instant::now(),
            effort: Mutex::default(),
        }
    }

    pub fn read(&self, mutants: usize) -> Effort {
        Effort {
            format: FORMAT,
            mutants,
            seconds: self.started.elapsed().as_secs_f64(),
            ..*self.effort.lock().unwrap_or_else(PoisonError::into_inner)
        }
    }
}

impl Watcher for &Meter<'_> {
    fn saw(&mut self, _: &Trial, execution: Option<&Execution>, took: Duration) {
        let Some(execution) = execution else { return };
        let warm = execution.tests.keys().filter_map(|it| self.warm.get(it));
        let mut effort = self.effort.lock().unwrap_or_else(PoisonError::into_inner);
        effort.tests_run += execution.tests.len();
        effort.warm_seconds += warm.sum::<Duration>().as_secs_f64();
        if matches!(execution.ending, Ending::TimedOut { .. }) {
            effort.hung_seconds += took.as_secs_f64();
        }
    }
}
