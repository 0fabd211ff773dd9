//! What test runners report: the names of tests, how each ended, and how a whole run did.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::results::TestId;

/// The parts of a test's name that vary between tools or runs: an object's identity hash, and
/// JUnit 5's parameter types and invocation numbers. Each match is replaced by its first group.
/// Java reads this pattern too.
pub const NAME_NOISE: &str = r"@[0-9a-f]{4,8}\b|(\S)[({][\w.$\[\], ]*[)}](?:\[\d+\])*$";

/// A test's id, which is the same whichever runner reports it.
pub fn test_id(suite: &str, class: &str, reported_name: &str) -> TestId {
    static NOISE: LazyLock<Regex> = LazyLock::new(|| Regex::new(NAME_NOISE).expect("is valid"));
    TestId {
        suite: suite.into(),
        class: class.into(),
        method: NOISE.replace_all(reported_name, "$1").into(),
    }
}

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

/// The outcomes in the reports of one run, with each name once.
#[derive(Clone, Default)]
pub struct Outcomes {
    order: Vec<TestId>,
    by_test: BTreeMap<TestId, Outcome>,
}

impl Outcomes {
    pub fn add(&mut self, test: TestId, outcome: Outcome) {
        if !self.by_test.contains_key(&test) {
            self.order.push(test.clone());
        }
        let known = self.by_test.entry(test).or_default();
        *known = outcome.max(std::mem::take(known));
    }

    pub fn get(&self, test: &TestId) -> Option<&Outcome> {
        self.by_test.get(test)
    }

    /// In the order in which the tests ran.
    pub fn iter(&self) -> impl Iterator<Item = (&TestId, &Outcome)> {
        self.order.iter().map(|test| (test, &self.by_test[test]))
    }

    /// The outcome of each of `tests` that has one. A class that fails or is skipped in its set-up is
    /// reported under a name that the `reference` run does not have, and that stands for its tests.
    pub fn of<'t>(&self, tests: &[&'t TestId], reference: &Self) -> Vec<(&'t TestId, Outcome)> {
        let is_of_class = |(name, outcome): &(&TestId, &Outcome)| {
            **outcome != Outcome::Passed && reference.get(name).is_none()
        };
        let of_classes: Vec<_> = self.iter().filter(is_of_class).collect();
        let outcome = |&test: &&'t TestId| {
            let of_class = of_classes.iter().filter(|(name, _)| name.shares_class(test));
            Some((test, of_class.map(|(_, outcome)| *outcome).chain(self.get(test)).max()?.clone()))
        };
        tests.iter().filter_map(outcome).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_has_one_name_under_every_tool() {
        for (reported, name) in [
            ("scans()", "scans"),
            ("scans(String, int[])[12]", "scans"),
            ("scans{String}[1]", "scans"),
            ("scans()[1][2]", "scans"),
            ("scans[23]", "scans[23]"),
            ("scans[Device@1b6d3586]", "scans[Device]"),
            ("stops (at last)", "stops (at last)"),
            ("stops (at last)()", "stops (at last)"),
        ] {
            assert_eq!(test_id(":test", "a.B", reported).method, name);
        }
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
