//! What test runners report: how each test ended, and how a whole run did.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use regex::Regex;

use super::names::{Name, Namer};
use crate::results::TestId;

/// How a test ended. Ordered so that, of several outcomes under one name, the greatest stands for all.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// Ignored, or an assumption did not hold.
    #[default]
    Skipped,
    Passed,
    Failed(String),
}

/// How a run of some tests ended.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Ending {
    #[default]
    Finished,
    /// `during` is empty if nobody knows which tests were running.
    TimedOut {
        during: Vec<TestId>,
    },
    Crashed {
        during: Vec<TestId>,
        log: String,
    },
}

/// The line of a message that a one-line reason quotes, without the parts that vary between runs.
pub fn first_line(message: &str) -> String {
    static NOISE: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(
            r"@[0-9a-f]{6,8}\b|, hashCode: \d+|\$MockitoMock\$\w+|\$\$Lambda[$/][\w/]+|\(#\d+\)",
        )
        .expect("is valid")
    });
    let mut lines = message.lines().map(str::trim).filter(|line| !line.is_empty());
    let first = lines.next().unwrap_or_default();
    // Mockito and others begin their message on the line after the exception's name.
    let line = match lines.next() {
        Some(second) if first.ends_with(':') => format!("{first} {second}"),
        _ => first.to_owned(),
    };
    NOISE.replace_all(&line, "").chars().take(300).collect()
}

impl Outcome {
    pub fn failure(&self) -> Option<&str> {
        match self {
            Self::Failed(message) => Some(message),
            _ => None,
        }
    }
}

pub type Passes = BTreeMap<TestId, usize>;

/// The outcomes in the reports of one run, with each name once.
#[derive(Clone, Default)]
pub struct Outcomes {
    order: Vec<TestId>,
    by_test: BTreeMap<TestId, Outcome>,
    /// How often each name passed. Tests may share a name, and the build may try one again.
    passes: Passes,
}

impl Outcomes {
    pub fn add(&mut self, test: TestId, outcome: Outcome) {
        if !self.by_test.contains_key(&test) {
            self.order.push(test.clone());
        }
        if outcome == Outcome::Passed {
            *self.passes.entry(test.clone()).or_default() += 1;
        }
        let known = self.by_test.entry(test).or_default();
        *known = outcome.max(std::mem::take(known));
    }

    pub fn passes(&self) -> &Passes {
        &self.passes
    }

    /// The tests that failed, but then passed as often as they do in `reference`, with all their cases.
    pub fn passed_on_retry(&self, reference: &Passes) -> Vec<TestId> {
        let failed = self.by_test.iter().filter(|(_, outcome)| outcome.failure().is_some());
        let (mut passed, failing): (Vec<_>, Vec<_>) = failed
            .map(|(test, _)| test.clone())
            .partition(|test| self.passes.get(test) >= reference.get(test).or(Some(&1)));
        passed.retain(|test| failing.iter().all(|other| other.declaration() != test.declaration()));
        passed
    }

    /// With every case of some tests as passed.
    pub fn with_passed(&self, tests: &[&TestId]) -> Self {
        let mut all = self.clone();
        for (test, outcome) in &mut all.by_test {
            if tests.iter().any(|other| test.declaration() == other.declaration()) {
                *outcome = Outcome::Passed;
            }
        }
        all
    }

    pub fn is_empty(&self) -> bool {
        self.order.is_empty()
    }

    pub fn get(&self, test: &TestId) -> Option<&Outcome> {
        self.by_test.get(test)
    }

    /// In the order in which the tests ran.
    pub fn iter(&self) -> impl Iterator<Item = (&TestId, &Outcome)> {
        self.order.iter().map(|test| (test, &self.by_test[test]))
    }

    /// The outcome of each of `tests` that has one. A name that the `reference` run lacks may be a new
    /// one for a case. Or its class failed or was skipped in its set-up, and it stands for all of that.
    pub fn of<'t>(&self, tests: &[&'t TestId], reference: &Self) -> Vec<(&'t TestId, Outcome)> {
        let mut known = HashMap::<_, Vec<_>>::new();
        for (test, _) in reference.iter() {
            known.entry((&test.suite, test.root())).or_default().push(test);
        }
        let (mut namers, mut found) = (HashMap::<_, Namer>::new(), Self::default());
        for (test, outcome) in self.iter() {
            let root = (&test.suite, test.root());
            let known = known.get(&root).map_or(&[][..], Vec::as_slice);
            let name = Name { class: test.class.clone(), method: test.method.clone() };
            let same = namers.entry(root).or_default().find(&name, known);
            match same.filter(|same| same.declared_method() == test.declared_method()) {
                Some(same) => found.add(same.clone(), outcome.clone()),
                None if *outcome == Outcome::Passed => {}
                None => known.iter().for_each(|&all| found.add(all.clone(), outcome.clone())),
            }
        }
        tests.iter().filter_map(|&test| Some((test, found.get(test)?.clone()))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_namesake_that_passes_is_not_taken_for_a_retry() {
        let test = TestId::parse("one", "a.B#scans");
        let run = |outcomes: &[Outcome]| {
            let mut all = Outcomes::default();
            outcomes.iter().for_each(|outcome| all.add(test.clone(), outcome.clone()));
            all
        };
        let (fails, passes) = (|| Outcome::Failed("no".into()), || Outcome::Passed);
        let reference = run(&[passes(), passes()]);
        assert_eq!(run(&[fails(), passes()]).passed_on_retry(reference.passes()), []);
        let retried = run(&[fails(), passes(), passes()]).passed_on_retry(reference.passes());
        assert_eq!(retried, std::slice::from_ref(&test));
    }

    #[test]
    fn a_reason_is_the_same_in_every_run() {
        for (message, reason) in [
            ("\nWanted:\n  scan();\n-> at A", "Wanted: scan();"),
            ("was:<a.Fix@1b6d3586>\n\tat A", "was:<a.Fix>"),
            ("was:<Mock for Fix, hashCode: 4711>", "was:<Mock for Fix>"),
            ("Fix(#12).stop() was not called", "Fix.stop() was not called"),
        ] {
            assert_eq!(first_line(message), reason);
        }
    }
}
