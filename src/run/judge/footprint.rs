//! What tests did while a mutant was on. Its verdict holds until some of that changes.

use std::collections::BTreeSet;

use crate::backend::executor::{Execution, Goal, Trial};
use crate::coverage::state::Key;
use crate::emit::{BlockId, Counter};
use crate::run::baseline::suite::Test;

/// What one verdict rests on, beyond what the baseline shows.
#[derive(Default)]
pub struct Footprint {
    /// Those that were entered. `None` if some trial has left no record, as after a crash.
    pub blocks: Option<BTreeSet<BlockId>>,
    /// The shared state that a test read only because of the mutant.
    pub reads: BTreeSet<Key>,
    /// What a test left otherwise than it does with no mutant.
    pub changes: BTreeSet<Key>,
}

/// Follows the trials of one executor.
pub struct Tracer<'a> {
    /// The blocks that some test enters with no mutant.
    usual: &'a BTreeSet<BlockId>,
    /// What only mutants have reached in this executor's processes.
    unusual: BTreeSet<BlockId>,
    /// Of the mutant in hand.
    footprint: Footprint,
}

impl<'a> Tracer<'a> {
    pub fn new(usual: &'a BTreeSet<BlockId>) -> Self {
        Self { usual, unusual: BTreeSet::new(), footprint: Footprint::default() }
    }

    pub fn begin(&mut self) {
        self.footprint = Footprint { blocks: Some(BTreeSet::new()), ..Footprint::default() };
    }

    pub fn take(&mut self) -> Footprint {
        std::mem::take(&mut self.footprint)
    }

    /// `execution` is absent if the executor failed.
    pub fn saw(&mut self, tests: &[&Test], trial: &Trial, execution: Option<&Execution>) {
        for test in tests {
            if let Some(run) = execution.and_then(|execution| execution.tests.get(&test.id)) {
                let access = &run.seen.access;
                self.footprint.reads.extend(access.reads.difference(&test.access.reads).cloned());
                self.footprint.changes.extend(access.differences(&test.access).cloned());
            }
        }
        let Some((execution, hits)) =
            execution.and_then(|execution| Some((execution, execution.footprint.as_ref()?)))
        else {
            self.footprint.blocks = None;
            return;
        };
        let mut reached: BTreeSet<_> = hits.keys().filter_map(Counter::block).collect();
        // Off the usual paths, a test may use a class that was initialised under an earlier mutant.
        if !reached.is_subset(self.usual) {
            self.unusual.extend(reached.difference(self.usual));
            reached.extend(&self.unusual);
        }
        if let Some(blocks) = &mut self.footprint.blocks {
            // A kill stands on the last trial that showed it.
            if trial.goal == Goal::FirstFailure && execution.has_failure() {
                blocks.clear();
            }
            blocks.extend(reached);
        }
    }

    /// The executor's processes have ended.
    pub fn saw_reset(&mut self) {
        self.unusual.clear();
    }
}
