//! Turns the events of a worker or a device into each test's outcome.

use std::collections::BTreeMap;
use std::time::Instant;

use super::executor::TestRun;
use crate::build::outcome::Outcome;
use crate::emit::Hits;
use crate::results::TestId;

/// One step of a test run. A test is named by its method.
pub enum Event {
    /// The next of the classes that were asked for begins.
    Class,
    ClassInfo {
        is_sandboxed: bool,
        is_indivisible: bool,
    },
    Started(String),
    Ended {
        method: String,
        outcome: Outcome,
        hits: Hits,
    },
    /// The class failed outside any one test, as in its set-up.
    ClassFailed(String),
    ClassSkipped,
    /// What was reached between its tests, or after them.
    ClassHits(Hits),
}

/// The outcomes of one trial so far.
pub struct Transcript<'a> {
    to_come: std::vec::IntoIter<&'a [&'a TestId]>,
    /// The wanted tests of the class that is running.
    class: &'a [&'a TestId],
    /// What holds for every test of that class.
    common: TestRun,
    class_was_skipped: bool,
    test: Option<TestId>,
    since: Instant,
    tests: BTreeMap<TestId, TestRun>,
}

impl<'a> Transcript<'a> {
    pub fn new(classes: Vec<&'a [&'a TestId]>) -> Self {
        Self {
            to_come: classes.into_iter(),
            class: &[],
            common: TestRun::default(),
            class_was_skipped: false,
            test: None,
            since: Instant::now(),
            tests: BTreeMap::new(),
        }
    }

    pub fn note(&mut self, event: Event) {
        match event {
            Event::Class => {
                self.close_class();
                self.class = self.to_come.next().unwrap_or_default();
            }
            Event::ClassInfo { is_sandboxed, is_indivisible } => {
                self.common.is_sandboxed = is_sandboxed;
                self.common.is_indivisible = is_indivisible;
            }
            Event::Started(method) => self.test = self.id(&method),
            Event::Ended { method, outcome, hits } => self.finish(&method, outcome, &hits),
            Event::ClassFailed(trace) => self.common.outcome = Outcome::Failed(trace),
            Event::ClassSkipped => self.class_was_skipped = true,
            Event::ClassHits(hits) => add_hits(&mut self.common.hits, &hits),
        }
    }

    pub fn has_begun(&self) -> bool {
        !self.class.is_empty()
    }

    fn id(&self, method: &str) -> Option<TestId> {
        self.class.first().map(|&other| TestId { method: method.into(), ..other.clone() })
    }

    fn finish(&mut self, name: &str, outcome: Outcome, hits: &Hits) {
        self.test = None;
        if let Some(test) = self.id(name) {
            let run = self.tests.entry(test).or_default();
            run.outcome = outcome.max(std::mem::take(&mut run.outcome));
            run.duration += std::mem::replace(&mut self.since, Instant::now()).elapsed();
            add_hits(&mut run.hits, hits);
        }
    }

    fn close_class(&mut self) {
        let common = std::mem::take(&mut self.common);
        let class_failed = matches!(common.outcome, Outcome::Failed(_));
        let speaks_for_all = std::mem::take(&mut self.class_was_skipped) || class_failed;
        for &test in self.class {
            if speaks_for_all {
                self.tests.entry(test.clone()).or_default();
            }
            if let Some(run) = self.tests.get_mut(test) {
                if class_failed && !matches!(run.outcome, Outcome::Failed(_)) {
                    run.outcome = common.outcome.clone();
                }
                add_hits(&mut run.hits, &common.hits);
                run.is_sandboxed = common.is_sandboxed;
                run.is_indivisible = common.is_indivisible;
            }
        }
    }

    /// The test that has begun and not ended, or else all of the class that has.
    pub fn running(&self) -> Vec<TestId> {
        let class = || self.class.iter().map(|&test| test.clone()).collect();
        self.test.clone().map_or_else(class, |test| vec![test])
    }

    pub fn into_tests(mut self) -> BTreeMap<TestId, TestRun> {
        self.close_class();
        self.tests
    }
}

pub fn add_hits(hits: &mut Hits, more: &Hits) {
    for (&counter, &count) in more {
        let total = hits.entry(counter).or_default();
        *total = total.saturating_add(count);
    }
}
