//! What the tests entered while each mutant was on.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use crate::run::executor::{Execution, Goal, Outcome, Trial};
use crate::run::watch::Watcher;

pub struct Traces {
    /// The numbers that some test reaches with no mutant.
    usual: HashSet<u32>,
    /// `None` once any trial of the mutant has left no record, as after a crash.
    by_mutant: Mutex<HashMap<u32, Option<BTreeSet<u32>>>>,
}

pub struct Tracer<'a> {
    traces: &'a Traces,
    /// What only mutants have reached in this executor's processes.
    unusual: BTreeSet<u32>,
}

impl Traces {
    pub fn new(usual: HashSet<u32>) -> Self {
        Self { usual, by_mutant: Mutex::default() }
    }

    /// For one executor.
    pub fn tracer(&self) -> Tracer<'_> {
        Tracer { traces: self, unusual: BTreeSet::new() }
    }

    pub fn take(&self, mutant: u32) -> Option<BTreeSet<u32>> {
        self.by_mutant.lock().unwrap_or_else(PoisonError::into_inner).remove(&mutant)?
    }
}

impl Watcher for Tracer<'_> {
    fn saw(&mut self, trial: &Trial, execution: Option<&Execution>, _: Duration) {
        let Some(mutant) = trial.mutant else { return };
        let hits = execution.and_then(|it| it.footprint.as_ref());
        let mut reached: Option<BTreeSet<_>> = hits.map(|it| it.keys().copied().collect());
        // Off the usual paths, a test may use what was initialised under an earlier mutant.
        if let Some(reached) = &mut reached {
            let unusual: Vec<_> =
                reached.iter().filter(|it| !self.traces.usual.contains(it)).copied().collect();
            if !unusual.is_empty() {
                self.unusual.extend(unusual);
                reached.extend(&self.unusual);
            }
        }
        let mut all = self.traces.by_mutant.lock().unwrap_or_else(PoisonError::into_inner);
        let known = all.entry(mutant).or_insert(Some(BTreeSet::new()));
        // A kill stands on the trial that confirmed it, which is the last and runs the fewest tests.
        let runs = execution.iter().flat_map(|it| it.tests.values());
        let mut outcomes = runs.map(|run| &run.outcome);
        if trial.goal == Goal::FirstFailure && outcomes.any(|it| matches!(it, Outcome::Failed(_))) {
            known.iter_mut().for_each(BTreeSet::clear);
        }
        *known = known.take().zip(reached).map(|(a, b)| &a | &b);
    }

    fn saw_reset(&mut self) {
        self.unusual.clear();
    }
}
