//! Some tests of a mutant, and how they are to run with it on and off.

use std::time::Duration;

use super::mutant_tests::MutantTests;
use crate::backend::executor::{Goal, Isolation, Trial};
use crate::results::TestId;
use crate::run::baseline::suite::Test;

/// What the trials have in common that make one try at a verdict.
#[derive(Clone, Copy)]
pub struct Attempt<'a> {
    pub mutant: &'a MutantTests<'a>,
    pub tests: &'a [&'a Test],
    /// See [`Trial::is_in_order`]. Otherwise the likeliest killer comes first.
    pub is_in_order: bool,
    pub isolation: Isolation,
    /// Set once it has timed out. If this much more time is not enough, it hangs.
    pub patience: Option<Duration>,
    /// No other judge's tests run meanwhile.
    pub is_alone: bool,
    /// See [`Trial::retries`].
    pub retries: u32,
}

impl<'a> Attempt<'a> {
    pub fn in_order(mutant: &'a MutantTests, tests: &'a [&'a Test], isolation: Isolation) -> Self {
        Self {
            mutant,
            tests,
            is_in_order: true,
            isolation,
            patience: None,
            is_alone: false,
            retries: 0,
        }
    }

    pub fn ids(self) -> Vec<&'a TestId> {
        self.tests.iter().map(|test| &test.id).collect()
    }

    pub fn set_aside(self) -> Vec<&'a TestId> {
        self.tests.iter().filter(|test| test.is_set_aside()).map(|test| &test.id).collect()
    }

    /// Some of its tests, each with the rest of its root if that must run whole.
    pub fn units_of(self, some: &[&TestId]) -> Vec<&'a Test> {
        let units = self.tests.chunk_by(|a, b| a.must_run_with(b));
        units
            .filter(|unit| unit.iter().any(|test| some.contains(&&test.id)))
            .flatten()
            .copied()
            .collect()
    }

    /// With the mutant off. `tests` are its [ids](Attempt::ids).
    pub fn trial<'t>(self, tests: &'t [&'t TestId], goal: Goal) -> Trial<'t> {
        let timeout = self.tests.iter().map(|test| test.timeout).max().unwrap_or_default();
        let can_lead = self.tests.first().is_some_and(|test| !test.is_indivisible);
        Trial {
            is_in_order: self.is_in_order,
            first_test_alone: !self.is_in_order
                && can_lead
                && tests.len() == self.mutant.covering.len(),
            isolation: self.isolation,
            patience: self.patience,
            retries: self.retries,
            ..Trial::unmutated(tests, goal, timeout)
        }
    }
}
