//! The contract of anything that runs some tests with a mutant on: a JVM, a build tool, a device.

use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::Result;
use regex::Regex;
use smol_str::SmolStr;

use crate::results::TestId;

/// How often each number in the switched build was reached.
pub type Hits = BTreeMap<u32, u32>;

pub trait Executor: Send {
    /// An error is the executor's own fault, and says nothing about the mutant.
    fn execute(&mut self, trial: &Trial) -> Result<Execution>;

    /// Ends its processes, and with them whatever state, files and ports they hold.
    fn reset(&mut self);

    /// Removes the files that earlier trials left. No other executor may be at work.
    fn tidy(&mut self) -> Result<()> {
        Ok(())
    }

    /// Its tests run on a machine of their own: they share nothing with those of other executors,
    /// but are exposed to more chance.
    fn is_remote(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Trial<'a> {
    pub mutant: Option<u32>,
    /// In the order to run them in. Within a class, its runner decides.
    pub tests: &'a [&'a TestId],
    /// The first test is so likely to fail that it should run ahead of the rest of its class.
    pub has_lead: bool,
    /// The least freshness that will do.
    pub state: State,
    pub goal: Goal,
    /// How long any one test may take.
    pub patience: Duration,
}

impl Trial<'_> {
    pub fn by_suite(
        &self,
        mut execute: impl FnMut(&SmolStr, &Trial) -> Result<Execution>,
    ) -> Result<Execution> {
        let shares_suite = |a: &TestId, b: &TestId| a.module == b.module;
        self.in_parts(shares_suite, |part| execute(&part.tests[0].module, part))
    }

    /// Executes each run of tests that belong together, for as long as the goal asks.
    pub fn in_parts(
        &self,
        belong_together: impl Fn(&TestId, &TestId) -> bool,
        mut execute: impl FnMut(&Trial) -> Result<Execution>,
    ) -> Result<Execution> {
        let mut all = Execution {
            tests: BTreeMap::new(),
            ending: Ending::Finished,
            echoed: false,
            footprint: Some(Hits::new()),
            state: State::NewProcess,
        };
        for tests in self.tests.chunk_by(|a, b| belong_together(a, b)) {
            let part = execute(&Trial {
                tests,
                has_lead: self.has_lead && all.tests.is_empty(),
                ..*self
            })?;
            let mut outcomes = part.tests.values().map(|run| &run.outcome);
            let has_failed = outcomes.any(|outcome| matches!(outcome, Outcome::Failed(_)));
            all.tests.extend(part.tests);
            all.ending = part.ending;
            all.echoed |= part.echoed;
            let footprints = all.footprint.take().zip(part.footprint);
            all.footprint = footprints.map(|(all, part)| all.into_iter().chain(part).collect());
            all.state = all.state.min(part.state);
            if all.ending != Ending::Finished || has_failed && self.goal == Goal::FirstFailure {
                break;
            }
        }
        Ok(all)
    }
}

/// What earlier trials may have left behind, from the cheapest to the cleanest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum State {
    Warm,
    /// The project's classes are loaded anew; libraries keep their state.
    Reloaded,
    NewProcess,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    FirstFailure,
    AllOutcomes,
    /// All outcomes, and each test's hits.
    Coverage,
}

#[derive(Clone, Debug)]
pub struct Execution {
    /// A test that did not run is absent.
    pub tests: BTreeMap<TestId, TestRun>,
    pub ending: Ending,
    /// The code under test reported that it took the mutant's way.
    pub echoed: bool,
    /// All that was reached while the mutant was on, if the executor can tell.
    pub footprint: Option<Hits>,
    /// The freshness that the tests really had.
    pub state: State,
}

impl Execution {
    pub fn outcome(&self, test: &TestId) -> Option<&Outcome> {
        self.tests.get(test).map(|run| &run.outcome)
    }

    pub fn passed(&self, test: &TestId) -> bool {
        self.outcome(test) == Some(&Outcome::Passed)
    }

    pub fn failure(&self, test: &TestId) -> Option<&str> {
        match self.outcome(test)? {
            Outcome::Failed(message) => Some(message),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct TestRun {
    pub outcome: Outcome,
    /// With the set-up that came before it.
    pub duration: Duration,
    pub hits: Hits,
    /// Its runner keeps the app's classes in a loader of its own, so it cannot be reloaded.
    pub is_sandboxed: bool,
    /// Its class must run whole.
    pub is_indivisible: bool,
}

/// Ordered so that, of several outcomes under one name, the greatest stands for all.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    /// Ignored, or an assumption did not hold.
    #[default]
    Skipped,
    Passed,
    Failed(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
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
    let mut lines = message.lines().map(str::trim).filter(|it| !it.is_empty());
    let first = lines.next().unwrap_or_default();
    // Mockito and others begin their message on the line after the exception's name.
    let line = match lines.next() {
        Some(second) if first.ends_with(':') => format!("{first} {second}"),
        _ => first.to_owned(),
    };
    NOISE.replace_all(&line, "").chars().take(300).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_reason_is_the_same_in_every_run() {
        for (message, reason) in [
            ("\nWanted:\n  scan();\n-> at A", "Wanted: scan();"),
            ("was:<a.Fix@1b6d3586>\n\tat A", "was:<a.Fix>"),
            ("was:<Mock for Fix, hashCode: 4711>", "was:<Mock for Fix>"),
            ("Fix(#12).stop() was not called", "Fix.stop() was not called"),
        ] {
            assert_eq!(super::first_line(message), reason);
        }
    }
}
