//! What came of one start of the build tool.

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use super::observed::ObservedJvm;
use super::outcome::{Ending, Outcome, Outcomes};
use crate::coverage::state::Key;
use crate::results::TestId;
use crate::source::RelativePath;

/// Whether a build got as far as it was asked to. Tests that fail do not make it fail.
pub enum Built {
    Yes(Box<Report>),
    No {
        log: String,
        /// The steps that failed, if all of them may be mere checks.
        checks: Vec<String>,
    },
}

/// What a build that succeeded did and saw.
#[derive(Default)]
pub struct Report {
    pub outcomes: Outcomes,
    /// The same under the build tool's names, with each retry counted.
    pub tool_outcomes: Outcomes,
    pub ending: Ending,
    pub saw_marker: bool,
    pub jvms: Vec<ObservedJvm>,
    /// The jars and folders that it resolved, if it was asked for them and could tell.
    pub libraries: Option<Vec<PathBuf>>,
    /// What Gradle says that the build itself has read.
    pub(super) reads: Vec<Key>,
    /// The answers to a request to describe the build: one for it, and one for each that it includes.
    pub(super) models: Vec<Vec<u8>>,
    /// `None` if the build tool does not tell.
    pub(super) compiled: Option<HashSet<RelativePath>>,
    /// Where its compilers wrote, as far as the build tool tells.
    pub class_folders: Vec<ClassFolder>,
    /// Tests that were skipped, though no assumption of theirs failed.
    pub(super) dropped: Vec<TestId>,
    pub duration: Duration,
    pub log: String,
}

/// A folder of class files in the copy, with the sources that are compiled into it.
pub struct ClassFolder {
    pub path: PathBuf,
    pub sources: Vec<RelativePath>,
}

impl Built {
    pub fn log(&self) -> &str {
        match self {
            Self::Yes(report) => &report.log,
            Self::No { log, .. } => log,
        }
    }

    /// All that may say what the build or a test missed. It is empty if neither failed.
    pub(super) fn failure(&self) -> String {
        match self {
            Self::Yes(report) => {
                Vec::from_iter(report.outcomes.iter().filter_map(|(_, outcome)| outcome.failure()))
                    .join("\n")
            }
            Self::No { log, .. } => log.clone(),
        }
    }
}

impl Report {
    /// Takes the tests of each suite whose JVMs were observed under their framework's own names.
    /// If only the build tool saw some failure, as of a class that does not load, that is kept.
    pub(super) fn use_observed_names(&mut self) {
        let mut observed = Outcomes::default();
        for (test, outcome) in self.jvms.iter().flat_map(|jvm| &jvm.tests) {
            observed.add(test.clone(), outcome.clone());
        }
        let suites = |is_counted: fn(&Outcome) -> bool| -> HashSet<_> {
            let tests = observed.iter().filter(|(_, outcome)| is_counted(outcome));
            tests.map(|(test, _)| test.suite.clone()).collect()
        };
        let (seen, failing) = (suites(|_| true), suites(|outcome| outcome.failure().is_some()));
        for (test, outcome) in self.outcomes.iter() {
            if !seen.contains(&test.suite)
                || outcome.failure().is_some() && !failing.contains(&test.suite)
            {
                observed.add(test.clone(), outcome.clone());
            }
        }
        self.outcomes = observed;
        if let Some(jvm) = self.jvms.iter().find(|jvm| jvm.unfinished.is_some())
            && self.ending == Ending::Finished
        {
            let during = Vec::from_iter(jvm.unfinished.clone());
            self.ending = Ending::Crashed { during, log: "exit status: 0".to_owned() };
        }
    }

    /// How the run ended, given the tests that pass with no mutant. When a JVM exits with status 0,
    /// Gradle calls the running test skipped, leaves out the rest, and succeeds.
    pub fn ending_for(&self, trusted: &[&TestId]) -> Ending {
        let any_missing = trusted.iter().any(|test| self.outcomes.get(test).is_none());
        let was_cut_short = |test: &&TestId| {
            self.outcomes.get(test) == Some(&Outcome::Skipped)
                && (any_missing || self.dropped.contains(test))
        };
        match trusted.iter().copied().find(was_cut_short) {
            Some(test) if self.ending == Ending::Finished => {
                Ending::Crashed { during: vec![test.clone()], log: "exit status: 0".to_owned() }
            }
            _ => self.ending.clone(),
        }
    }

    /// What the build tool and its plugins have read, as against the tests.
    pub fn read_by_build(&self) -> impl Iterator<Item = &Key> {
        let own_jvms = self.jvms.iter().filter(|jvm| jvm.launch.is_none());
        own_jvms.flat_map(|jvm| &jvm.reads).chain(&self.reads)
    }

    pub fn left_uncompiled(&self, file: &RelativePath) -> bool {
        self.compiled.as_ref().is_some_and(|files| !files.contains(file))
    }
}
