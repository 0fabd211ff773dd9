//! Turns the events of a worker or a device into what each test did.

use std::collections::{BTreeMap, HashMap};
use std::mem::take;
use std::time::Instant;

use smol_str::SmolStr;

use super::executor::TestRun;
use crate::build::events::{Event, Observation, Scope};
use crate::build::names::{Name, Namer};
use crate::build::outcome::Outcome;
use crate::results::TestId;

/// Tests by their root, in the order of the build's own run.
pub type ByRoot<'a> = HashMap<&'a str, Vec<&'a TestId>>;

pub fn by_root<'a>(tests: impl IntoIterator<Item = &'a TestId>) -> ByRoot<'a> {
    let mut roots = ByRoot::new();
    tests.into_iter().for_each(|test| roots.entry(test.root()).or_default().push(test));
    roots
}

/// The outcomes of one trial so far.
pub struct Transcript<'a> {
    asked: ByRoot<'a>,
    /// All tests of the suite, if the events name them as the build's own run did.
    known: Option<&'a ByRoot<'a>>,
    /// The one that is running, or that ran last.
    root: Option<SmolStr>,
    is_in_root: bool,
    roots: HashMap<SmolStr, Root>,
    /// What holds for every test.
    suite: Root,
    running: Option<Name>,
    /// What the next test to end is credited with.
    pending: Observation,
    /// The tests in the order in which they ended.
    ended: Vec<&'a TestId>,
    since: Instant,
    tests: BTreeMap<TestId, TestRun>,
}

/// What holds for every test of one root.
#[derive(Default)]
struct Root {
    seen: Observation,
    failure: Option<String>,
    was_skipped: bool,
    is_indivisible: bool,
    namer: Namer,
}

impl<'a> Transcript<'a> {
    pub fn new(asked: &[&'a TestId], known: Option<&'a ByRoot<'a>>) -> Self {
        Self {
            asked: by_root(asked.iter().copied()),
            known,
            root: None,
            is_in_root: false,
            roots: HashMap::new(),
            suite: Root::default(),
            running: None,
            pending: Observation::default(),
            ended: Vec::new(),
            since: Instant::now(),
            tests: BTreeMap::new(),
        }
    }

    pub fn note(&mut self, event: Event) {
        match event {
            Event::Root(name) => {
                self.roots.entry(name.clone()).or_default();
                (self.root, self.is_in_root) = (Some(name), true);
            }
            Event::RootEnded { is_indivisible } => {
                self.root_in_hand().is_indivisible |= is_indivisible;
                self.is_in_root = false;
                self.credit_changes(self.ended.last().copied());
            }
            Event::RootFailed(trace) if self.is_in_root => {
                self.root_in_hand().failure = Some(trace)
            }
            Event::RootFailed(trace) => self.suite.failure = Some(trace),
            Event::RootSkipped => self.root_in_hand().was_skipped = true,
            Event::Started(name) => self.running = Some(name),
            Event::Ended(name, outcome) => self.finish(&name, outcome),
            Event::Seen(Scope::Test, seen) => self.pending.add(&seen),
            Event::Seen(Scope::Root, mut seen) => {
                // A set-up runs with any of the tests, so one of them can stand for it.
                self.pending.access.changes.append(&mut seen.access.changes);
                self.root_in_hand().seen.add(&seen);
            }
            Event::Seen(Scope::Suite, seen) => self.suite.seen.add(&seen),
        }
    }

    fn root_in_hand(&mut self) -> &mut Root {
        self.root.as_ref().and_then(|name| self.roots.get_mut(name)).unwrap_or(&mut self.suite)
    }

    pub fn has_begun(&self) -> bool {
        self.root.is_some()
    }

    /// Whether a root has begun, so that its tests which are missing do not exist in this run.
    pub fn has_entered(&self, test: &TestId) -> bool {
        self.roots.contains_key(test.root())
    }

    /// A root that has had more tests than it has in the build.
    pub fn root_with_strangers(&self) -> Option<&str> {
        let known = |name: &str| self.known.and_then(|known| known.get(name)).map_or(0, Vec::len);
        let found = self.roots.iter().find(|(name, root)| root.namer.count > known(name));
        found.map(|(name, _)| name.as_str())
    }

    fn asked_in_root(&self) -> &[&'a TestId] {
        self.root.as_ref().and_then(|root| self.asked.get(root.as_str())).map_or(&[], Vec::as_slice)
    }

    fn asked_as(&self, name: &Name) -> Option<&'a TestId> {
        let is_it = |test: &&&TestId| test.class == name.class && test.method == name.method;
        self.asked_in_root().iter().find(is_it).copied()
    }

    fn finish(&mut self, name: &Name, outcome: Outcome) {
        self.running = None;
        let test = match (self.known, self.root.clone()) {
            (Some(known), Some(root)) => {
                let known = known.get(root.as_str()).map_or(&[][..], Vec::as_slice);
                self.root_in_hand().namer.find(name, known)
            }
            _ => self.asked_as(name),
        };
        let (seen, took) = (take(&mut self.pending), self.since.elapsed());
        self.since = Instant::now();
        match (test, outcome) {
            (Some(test), outcome) => {
                let run = self.tests.entry(test.clone()).or_default();
                run.outcome = outcome.max(take(&mut run.outcome));
                run.duration += took;
                run.seen.add(&seen);
                self.ended.push(test);
            }
            // A runner that cannot filter has run a test unasked.
            (None, _) if self.known.is_none() => {}
            (None, outcome) => {
                let root = self.root_in_hand();
                root.seen.add(&seen);
                root.failure = outcome.failure().map(str::to_owned).or(root.failure.take());
            }
        }
    }

    fn credit_changes(&mut self, test: Option<&TestId>) {
        if let Some(run) = test.and_then(|test| self.tests.get_mut(test)) {
            run.seen.access.changes.append(&mut self.pending.access.changes);
        }
    }

    /// The test that has begun and not ended, or else all of the root that has.
    pub fn running(&self) -> Vec<TestId> {
        match self.running.as_ref().and_then(|name| self.asked_as(name)) {
            Some(test) => vec![test.clone()],
            None => self.asked_in_root().iter().map(|&test| test.clone()).collect(),
        }
    }

    pub fn into_tests(mut self) -> BTreeMap<TestId, TestRun> {
        self.credit_changes(self.ended.last().copied());
        self.suite.seen.access.set_up = take(&mut self.suite.seen.access.changes);
        for &test in self.asked.values().flatten() {
            let mut around = self.roots.get(test.root()).into_iter().chain([&self.suite]);
            if around.any(|root| root.was_skipped || root.failure.is_some()) {
                self.tests.entry(test.clone()).or_default();
            }
        }
        for (test, run) in &mut self.tests {
            for root in self.roots.get(test.root()).into_iter().chain([&self.suite]) {
                if let (Some(trace), None) = (&root.failure, run.outcome.failure()) {
                    run.outcome = Outcome::Failed(trace.clone());
                }
                run.seen.add(&root.seen);
                run.is_indivisible |= root.is_indivisible;
            }
        }
        self.tests
    }
}
