//! What one process on the device is to run, and what its output says of that.
//! The other side is runtime/hazmut/device.

use std::collections::BTreeMap;

use super::instrumentation::Bundle;
use crate::backend::executor::{Goal, TestRun, Trial};
use crate::backend::transcript::Transcript;
use crate::build::events::{Event, Observation, Scope};
use crate::build::names::{NAME_NOISE, Name, test_id};
use crate::build::outcome::Outcome;
use crate::build::wire;
use crate::emit::Numbering;
use crate::results::TestId;

pub const STARTED: i32 = 1;
const PASSED: i32 = 0;
/// An error, which only old runners tell from a failure, and a failure.
pub const FAILED: [i32; 2] = [-1, -2];
/// Ignored, and an assumption that did not hold.
const SKIPPED: [i32; 2] = [-3, -4];
const LONGEST_MESSAGE: usize = 4000;

/// Some tests of one suite, once or more.
pub struct Plan<'a> {
    units: Vec<Unit<'a>>,
    goal: Goal,
}

/// Tests of one class.
struct Unit<'a> {
    pass: usize,
    tests: &'a [&'a TestId],
}

impl<'a> Plan<'a> {
    /// Each trial is one pass. All have the goal of the first.
    pub fn new(passes: &[&Trial<'a>]) -> Self {
        let mut units = Vec::new();
        for (pass, trial) in passes.iter().enumerate() {
            units.extend(trial.roots().into_iter().map(|tests| Unit { pass, tests }));
        }
        Self { units, goal: passes[0].goal }
    }

    pub fn text(&self) -> String {
        let mut text = wire::encode([self.goal.keyword(), NAME_NOISE]);
        for (index, unit) in self.units.iter().enumerate() {
            let next = self.units.get(index + 1);
            let ends_pass = next.is_none_or(|next| next.pass != unit.pass).to_string();
            let names = unit.tests.iter().map(|test| test.method.as_str());
            text +=
                &wire::encode([ends_pass.as_str(), &unit.tests[0].class].into_iter().chain(names));
        }
        text
    }
}

/// What the process said of itself before its first test.
pub struct Start {
    pub switch: Option<i64>,
    pub shares_counts: bool,
    pub process: String,
}

/// The statuses of one process, as they arrive.
pub struct Reading<'a> {
    plan: &'a Plan<'a>,
    pub start: Option<Start>,
    pub echo: Option<i64>,
    numbering: Numbering,
    /// The latest failure since a test last started: the cause, if the process now ends.
    pub stray_failure: Option<String>,
    /// One for each pass that has begun.
    transcripts: Vec<Transcript<'a>>,
    units_begun: usize,
    /// The name that the runner reported, and the hits so far.
    running: Option<(String, Observation)>,
}

impl<'a> Reading<'a> {
    pub fn of(plan: &'a Plan<'a>, numbering: Numbering) -> Self {
        Self {
            plan,
            numbering,
            start: None,
            echo: None,
            stray_failure: None,
            transcripts: Vec::new(),
            units_begun: 0,
            running: None,
        }
    }

    /// Returns whether the run has moved on to another class or test.
    pub fn read(&mut self, code: i32, values: &Bundle) -> bool {
        if let Some(message) = values.get("hazmut") {
            return self.read_own(message);
        }
        let stack = values
            .get("stack")
            .or(values.get("Error"))
            .map_or("the test failed", |stack| stack.trim());
        let stack: String = stack.chars().take(LONGEST_MESSAGE).collect();
        if FAILED.contains(&code) {
            self.stray_failure = Some(stack.clone());
        }
        // Tests send statuses too, and a stack trace may quote one. Neither names the running test.
        let Some(reported) = values.get("test") else {
            return false;
        };
        let unit = self.plan.units.get(self.units_begun.wrapping_sub(1));
        let class = unit.map(|unit| unit.tests[0].class.clone()).unwrap_or_default();
        let name = Name { class, method: test_id("", "", reported).method };
        if code == STARTED {
            self.stray_failure = None;
            self.running = Some((reported.clone(), Observation::default()));
            self.note(Event::Started(name));
            return true;
        }
        let is_end = code == PASSED || FAILED.contains(&code) || SKIPPED.contains(&code);
        let Some((_, seen)) = self.running.take_if(|(name, _)| is_end && *name == *reported) else {
            return false;
        };
        self.note(Event::Seen(if is_class(reported) { Scope::Root } else { Scope::Test }, seen));
        self.note(match (is_class(reported), FAILED.contains(&code)) {
            (true, true) => Event::RootFailed(stack),
            (true, false) => Event::RootSkipped,
            (false, true) => Event::Ended(name, Outcome::Failed(stack)),
            (false, false) if code == PASSED => Event::Ended(name, Outcome::Passed),
            (false, false) => Event::Ended(name, Outcome::Skipped),
        });
        true
    }

    /// The tests to blame if the process ends or hangs now.
    pub fn running(&self) -> Vec<TestId> {
        self.transcripts.last().map(Transcript::running).unwrap_or_default()
    }

    /// The tests of each pass that began.
    pub fn into_passes(self) -> Vec<BTreeMap<TestId, TestRun>> {
        self.transcripts.into_iter().map(Transcript::into_tests).collect()
    }

    fn read_own(&mut self, message: &str) -> bool {
        let (kind, rest) = message.split_once(' ').unwrap_or_default();
        match (kind, &rest.splitn(3, ' ').collect::<Vec<_>>()[..]) {
            ("start", [switch, shares_counts, process]) => {
                self.start = Some(Start {
                    switch: switch.parse().ok(),
                    shares_counts: *shares_counts == "true",
                    process: (*process).to_owned(),
                });
            }
            ("unit", [is_indivisible]) => {
                self.begin_unit(*is_indivisible == "true");
                return true;
            }
            ("hits", _) => {
                match (Observation::of_hits(wire::hits(rest, self.numbering)), &mut self.running) {
                    (more, Some((_, seen))) => seen.add(&more),
                    (seen, None) => self.note(Event::Seen(Scope::Root, seen)),
                }
            }
            ("echo", [number]) => self.echo = number.parse().ok(),
            _ => {}
        }
        false
    }

    fn begin_unit(&mut self, is_indivisible: bool) {
        let units = &self.plan.units;
        self.units_begun += 1;
        let Some(unit) = units.get(self.units_begun - 1) else { return };
        if unit.pass == self.transcripts.len() {
            let of_pass = units.iter().filter(|other| other.pass == unit.pass);
            let tests: Vec<_> = of_pass.flat_map(|other| other.tests).copied().collect();
            self.transcripts.push(Transcript::new(&tests, None));
        }
        // A device says how a class can be run before it runs, and never that it has ended.
        let root = || Event::Root(unit.tests[0].class.clone());
        for event in [root(), Event::RootEnded { is_indivisible }, root()] {
            self.note(event);
        }
    }

    fn note(&mut self, event: Event) {
        if let Some(transcript) = self.transcripts.last_mut() {
            transcript.note(event);
        }
    }
}

/// The names under which the runner reports a whole class.
pub fn is_class(reported_name: &str) -> bool {
    ["null", "initializationError"].contains(&reported_name)
}
