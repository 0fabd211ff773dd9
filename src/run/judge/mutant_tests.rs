//! One mutant and the tests that may detect it.

use std::collections::HashSet;

use crate::coverage::shared_state::{SharedState, StateScope};
use crate::emit::{Counter, Hits};
use crate::mutate::MutantIndex;
use crate::run::baseline::suite::Test;

/// What the judge needs to know of a mutant.
pub struct MutantTests<'a> {
    pub index: MutantIndex,
    /// The likeliest killers first.
    pub covering: Vec<&'a Test>,
    /// Every test of the suites that reach it, in the order of the baseline.
    pub suites: Vec<&'a Test>,
    pub is_trap: bool,
    pub runs_once: bool,
    /// The code that runs once [leaves no mark](crate::coverage::shared_state::only_builds_a_value) elsewhere.
    pub only_builds_a_value: bool,
    pub shared_state: &'a SharedState,
}

impl<'a> MutantTests<'a> {
    /// The covering tests and those of their suites that use what they write, in the suites' order,
    /// with how far those writes go. `reached` is what they reach with the mutant on. `None` if they
    /// write no shared state.
    pub(super) fn sharing(&self, reached: &Hits) -> Option<(Vec<&'a Test>, StateScope)> {
        let covering: HashSet<_> = self.covering.iter().map(|test| &test.id).collect();
        let changes = self
            .shared_state
            .changed_by(covering.iter().copied(), reached.keys().filter_map(Counter::block))?;
        let shares = |test: &&Test| covering.contains(&test.id) || changes.are_seen_by(&test.id);
        let sharing =
            self.suites.chunk_by(|a, b| a.must_run_with(b)).filter(|unit| unit.iter().any(shares));
        Some((sharing.flatten().copied().collect(), changes.scope()))
    }

    /// How far the writes of the whole suites go.
    pub(super) fn scope(&self, reached: &Hits) -> StateScope {
        let tests = self.suites.iter().map(|test| &test.id);
        let changes =
            self.shared_state.changed_by(tests, reached.keys().filter_map(Counter::block));
        changes.map_or(StateScope::Project, |changes| changes.scope())
    }
}
