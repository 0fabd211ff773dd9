//! One mutant and the tests that may detect it.

use std::collections::HashSet;

use crate::coverage::shared_state::{SharedState, StateScope};
use crate::run::baseline::Test;
use crate::run::executor::Hits;

pub struct Case<'a> {
    pub number: u32,
    /// The likeliest killers first.
    pub covering: Vec<&'a Test>,
    /// Every test of the suites that reach it, in the order of the baseline.
    pub suites: Vec<&'a Test>,
    pub runs_once: bool,
    /// The code that runs once [leaves no mark](crate::coverage::shared_state::only_builds_a_value) elsewhere.
    pub only_builds_a_value: bool,
    pub statics: &'a SharedState,
}

/// The covering tests, and those of their suites that use what they change, in the suites' order.
pub struct Sharing<'a> {
    pub tests: Vec<&'a Test>,
    pub scope: StateScope,
}

impl<'a> Case<'a> {
    /// `reached` is what the covering tests reach with the mutant on. `None` if they change nothing.
    pub(super) fn sharing(&self, reached: &Hits) -> Option<Sharing<'a>> {
        let covering: HashSet<_> = self.covering.iter().map(|test| &test.id).collect();
        let changes = self.statics.changed_by(covering.iter().copied(), reached.keys())?;
        let shares = |test: &&Test| covering.contains(&test.id) || changes.are_seen_by(&test.id);
        let units = self.suites.chunk_by(|a, b| a.must_run_with(b));
        let sharing = units.filter(|unit| unit.iter().any(shares));
        Some(Sharing { tests: sharing.flatten().copied().collect(), scope: changes.scope() })
    }

    /// How far the changes of the whole suites go.
    pub(super) fn scope(&self, reached: &Hits) -> StateScope {
        let tests = self.suites.iter().map(|test| &test.id);
        self.statics.changed_by(tests, reached.keys()).map_or(StateScope::Project, |it| it.scope())
    }
}
