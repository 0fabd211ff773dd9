//! One long-lived test JVM. The other side is runtime/hazmut/worker/Worker.java.

use std::io::Write;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::command::WorkerCommand;
use crate::backend::executor::{Execution, Isolation, Trial};
use crate::backend::transcript::{Event, Transcript};
use crate::build::outcome::{Ending, NAME_NOISE, Outcome};
use crate::build::wire;
use crate::emit::{Hits, Numbering};
use crate::out::Out;
use crate::process::{Log, Next, Process, last_lines};

const LONGEST_START: Duration = Duration::from_secs(120);

/// A JVM that runs the tests of one suite on request.
pub struct Worker {
    process: Process,
    /// Its `java.io.tmpdir`. A JVM that is killed cleans nothing up, so this goes after the process.
    _scratch: TempDir,
    numbering: Numbering,
    has_run: bool,
    /// It has ended, or holds something that would harm the next trial.
    pub is_spent: bool,
}

/// What is heard of a worker.
pub enum Message {
    Ready,
    Event(Event),
    Footprint(Hits),
    /// The trial is over. `echo` is the setting of the switch that the code under test reported.
    Done {
        echo: i64,
        is_spent: bool,
    },
    /// The worker itself failed, or sent a record that hazmut does not know.
    Fault(String),
    Exited(String),
    TimedOut,
}

impl Message {
    pub fn parse(record: &[String], numbering: Numbering) -> Self {
        let hits = |field| wire::hits(field, numbering);
        let ended = |method: &str, outcome, field| Event::Ended {
            method: method.into(),
            outcome,
            hits: hits(field),
        };
        Self::Event(match record.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["class", _] => Event::Class,
            ["class-info", sandboxed, indivisible] => Event::ClassInfo {
                is_sandboxed: sandboxed == "true",
                is_indivisible: indivisible == "true",
            },
            ["start", method] => Event::Started(method.into()),
            ["pass", method, field] => ended(method, Outcome::Passed, field),
            ["skip", method, field] => ended(method, Outcome::Skipped, field),
            ["fail", method, field, trace] => ended(method, Outcome::Failed(trace.into()), field),
            ["class-fail", trace] => Event::ClassFailed(trace.into()),
            ["class-skip"] => Event::ClassSkipped,
            ["class-hits" | "late-hits", field] => Event::ClassHits(hits(field)),
            ["ready"] => return Self::Ready,
            ["footprint", field] => return Self::Footprint(hits(field)),
            ["done", echo, spent] if let Ok(echo) = echo.parse() => {
                return Self::Done { echo, is_spent: spent == "true" };
            }
            ["fault", error] => return Self::Fault(error.into()),
            _ => return Self::Fault(format!("it sent the unknown record `{}`", record.join(" "))),
        })
    }
}

impl Worker {
    pub fn start(command: &WorkerCommand, numbering: Numbering, out: &Out) -> Result<Self> {
        let scratch = out.scratch()?;
        let process = Process::start(command.command(scratch.path())?, Stdio::piped())?;
        let mut worker =
            Self { process, _scratch: scratch, numbering, has_run: false, is_spent: false };
        // If it has ended, its last words say more than a broken pipe does.
        _ = worker.send(
            &(command.setup() + &wire::encode(["noise", NAME_NOISE]) + &wire::encode(["ping", ""])),
        );
        match worker.receive(LONGEST_START)? {
            Message::Ready => Ok(worker),
            Message::Fault(cause) | Message::Exited(cause) => {
                bail!("the test JVM did not start: {cause}")
            }
            _ => bail!("the test JVM did not start in time"),
        }
    }

    /// All of the trial's tests must be of this worker's suite.
    pub fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        let isolation = match trial.isolation {
            Isolation::Reloaded => Isolation::Reloaded,
            _ if self.has_run => Isolation::Warm,
            _ => Isolation::NewProcess,
        };
        (self.has_run, self.is_spent) = (true, true);
        let switch = self.numbering.of_switch(trial.mutant.into());
        self.send(&requests(trial, switch))?;

        let mut transcript = Transcript::new(trial.classes());
        let (mut mutant_activated, mut footprint) = (false, None);
        let ending = loop {
            match self.receive(trial.time_limit())? {
                Message::Ready => {}
                Message::Event(event) => transcript.note(event),
                Message::Footprint(hits) => footprint = Some(hits),
                Message::Done { echo, is_spent } => {
                    mutant_activated = trial.mutant.is_some() && echo == switch;
                    self.is_spent = is_spent;
                    break Ending::Finished;
                }
                Message::TimedOut => break Ending::TimedOut { during: transcript.running() },
                Message::Exited(log) if !transcript.has_begun() => {
                    bail!("the test JVM ended before any test began: {log}")
                }
                // A worker that is out of memory has fallen over the mutant, which filled the heap.
                Message::Fault(error) if !error.contains("OutOfMemoryError") => {
                    bail!("the worker failed: {error}")
                }
                Message::Exited(log) | Message::Fault(log) => {
                    break Ending::Crashed { during: transcript.running(), log };
                }
            }
        };
        Ok(Execution {
            tests: transcript.into_tests(),
            ending,
            mutant_activated,
            footprint,
            isolation,
        })
    }

    fn send(&mut self, records: &str) -> Result<()> {
        let stdin = self.process.stdin().context("the test JVM has no input")?;
        stdin.write_all(records.as_bytes()).context("the test JVM has ended")
    }

    /// Other output does not count as a sign of life.
    fn receive(&mut self, timeout: Duration) -> Result<Message> {
        let deadline = Instant::now() + timeout;
        let mut log = Log::default();
        loop {
            match self.process.next(Some(deadline))? {
                Next::Line(line) => match wire::decode(&line) {
                    Some(record) => return Ok(Message::parse(&record, self.numbering)),
                    // The JVM repeats the options that it takes from its environment.
                    None if line.contains("Picked up ") => {}
                    None => log.push(&line),
                },
                Next::Ended { status, .. } => {
                    let log = last_lines(&log.into_text(), 20);
                    return Ok(Message::Exited(format!("{status}\n{log}").trim().into()));
                }
                Next::TimedOut => return Ok(Message::TimedOut),
            }
        }
    }
}

/// The records that ask a worker for a trial.
fn requests(trial: &Trial, switch: i64) -> String {
    let mut records = String::new();
    for tests in trial.classes() {
        let methods = tests.iter().map(|test| test.method.as_str());
        records += &wire::encode(["class", &tests[0].class].into_iter().chain(methods));
    }
    let reload = (trial.isolation == Isolation::Reloaded).then_some("reload");
    records
        + &wire::encode(
            ["run", &switch.to_string(), trial.goal.keyword()].into_iter().chain(reload),
        )
}
