//! What one process on the device is to run, and what its output says of that.
//! The other side is runtime/hazmut/device.

use std::collections::BTreeMap;

use super::instrumentation::Bundle;
use crate::results::TestId;
use crate::run::build::{NAME_NOISE, test_id};
use crate::run::executor::{Goal, TestRun};
use crate::run::jvm::transcript::Transcript;
use crate::run::wire;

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
    /// With `has_lead`, the first test runs ahead of the rest of its class.
    pub fn new(passes: &[&'a [&'a TestId]], has_lead: bool, goal: Goal) -> Self {
        let mut units = Vec::new();
        for (pass, tests) in passes.iter().enumerate() {
            let (lead, rest) = tests.split_at(usize::from(has_lead).min(tests.len()));
            let classes = rest.chunk_by(|a, b| a.class() == b.class());
            let classes = lead.chunks(1).chain(classes);
            units.extend(classes.map(|tests| Unit { pass, tests }));
        }
        Self { units, goal }
    }

    pub fn text(&self) -> String {
        let mut text = wire::encode([&format!("{:?}", self.goal), NAME_NOISE]);
        for (index, unit) in self.units.iter().enumerate() {
            let next = self.units.get(index + 1);
            let ends_pass = next.is_none_or(|it| it.pass != unit.pass).to_string();
            let names = unit.tests.iter().map(|test| test.method());
            text += &wire::encode([&ends_pass, unit.tests[0].class()].into_iter().chain(names));
        }
        text
    }
}

/// What the process said of itself before its first test.
pub struct Start {
    pub mutant: Option<u32>,
    pub shares_counts: bool,
    pub process: String,
}

/// The statuses of one process, as they arrive.
pub struct Reading<'a> {
    plan: &'a Plan<'a>,
    pub start: Option<Start>,
    pub echo: Option<u32>,
    /// The latest failure since a test last started: the cause, if the process now ends.
    pub stray_failure: Option<String>,
    /// One for each pass that has begun.
    transcripts: Vec<Transcript<'a>>,
    units_begun: usize,
    /// The name that the runner reported, and the hits so far.
    running: Option<(String, String)>,
}

impl<'a> Reading<'a> {
    pub fn of(plan: &'a Plan<'a>) -> Self {
        Self {
            plan,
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
        let stack =
            values.get("stack").or(values.get("Error")).map_or("the test failed", |it| it.trim());
        let stack: String = stack.chars().take(LONGEST_MESSAGE).collect();
        if FAILED.contains(&code) {
            self.stray_failure = Some(stack.clone());
        }
        // Tests send statuses too, and a stack trace may quote one. Neither names the running test.
        let Some(reported) = values.get("test") else {
            return false;
        };
        let id = test_id("", "", reported);
        let (name, is_class) = (id.method(), is_class(reported));
        if code == STARTED {
            self.stray_failure = None;
            self.running = Some((reported.clone(), String::new()));
            // A runner that cannot filter runs other tests too, and their crash is the class's.
            let unit = self.plan.units.get(self.units_begun.wrapping_sub(1));
            if unit.is_some_and(|unit| unit.tests.iter().any(|it| it.method() == name)) {
                self.note(&["start", name]);
            }
            return true;
        }
        let is_end = code == PASSED || FAILED.contains(&code) || SKIPPED.contains(&code);
        let Some((_, hits)) = self.running.take_if(|it| is_end && it.0 == *reported) else {
            return false;
        };
        match (is_class, FAILED.contains(&code)) {
            (true, true) => self.note(&["class-fail", &stack]),
            (true, false) => self.note(&["class-skip"]),
            (false, true) => self.note(&["fail", name, &hits, &stack]),
            (false, false) if code == PASSED => self.note(&["pass", name, &hits]),
            (false, false) => self.note(&["skip", name, &hits]),
        }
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
            ("start", [mutant, shares_counts, process]) => {
                self.start = Some(Start {
                    mutant: mutant.parse().ok(),
                    shares_counts: *shares_counts == "true",
                    process: (*process).to_owned(),
                });
            }
            ("unit", [is_indivisible]) => {
                self.begin_unit();
                self.note(&["traits", "false", is_indivisible]);
                return true;
            }
            ("hits", _) => match &mut self.running {
                Some((_, hits)) => hits.extend([rest, " "]),
                None => self.note(&["class-hits", rest]),
            },
            ("echo", [number]) => self.echo = number.parse().ok(),
            _ => {}
        }
        false
    }

    fn begin_unit(&mut self) {
        let units = &self.plan.units;
        let pass = units.get(self.units_begun).map(|unit| unit.pass);
        if pass == Some(self.transcripts.len()) {
            let classes = units
                .iter()
                .filter(|unit| Some(unit.pass) == pass)
                .map(|unit| unit.tests)
                .collect();
            self.transcripts.push(Transcript::new(classes));
        }
        self.units_begun += 1;
        self.note(&["class", ""]);
    }

    fn note(&mut self, record: &[&str]) {
        if let Some(transcript) = self.transcripts.last_mut() {
            transcript.note(record);
        }
    }
}

/// The names under which the runner reports a whole class.
pub fn is_class(reported_name: &str) -> bool {
    ["null", "initializationError"].contains(&reported_name)
}
