//! The blocks that tests entered while a mutant was on. Its verdict holds until one of those changes.

use std::collections::BTreeSet;

use crate::backend::executor::{Execution, Goal, Trial};
use crate::emit::{BlockId, Counter};

/// Follows the trials of one executor.
pub struct Tracer<'a> {
    /// The blocks that some test enters with no mutant.
    usual: &'a BTreeSet<BlockId>,
    /// What only mutants have reached in this executor's processes.
    unusual: BTreeSet<BlockId>,
    /// Of the mutant in hand. `None` once any of its trials has left no record, as after a crash.
    pub footprint: Option<BTreeSet<BlockId>>,
}

impl<'a> Tracer<'a> {
    pub fn new(usual: &'a BTreeSet<BlockId>) -> Self {
        Self { usual, unusual: BTreeSet::new(), footprint: None }
    }

    /// `execution` is absent if the executor failed.
    pub fn saw(&mut self, trial: &Trial, execution: Option<&Execution>) {
        let Some((execution, hits)) =
            execution.and_then(|execution| Some((execution, execution.footprint.as_ref()?)))
        else {
            self.footprint = None;
            return;
        };
        let mut reached: BTreeSet<_> = hits.keys().filter_map(Counter::block).collect();
        // Off the usual paths, a test may use what was initialised under an earlier mutant.
        if !reached.is_subset(self.usual) {
            self.unusual.extend(reached.difference(self.usual));
            reached.extend(&self.unusual);
        }
        if let Some(footprint) = &mut self.footprint {
            // A kill stands on the trial that confirmed it, which is the last and runs the fewest tests.
            if trial.goal == Goal::FirstFailure && execution.has_failure() {
                footprint.clear();
            }
            footprint.extend(reached);
        }
    }

    /// The executor's processes have ended.
    pub fn saw_reset(&mut self) {
        self.unusual.clear();
    }
}
