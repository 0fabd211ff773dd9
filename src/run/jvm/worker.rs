//! One long-lived test JVM. The other side is runtime/hazmut/worker/Worker.java.

use std::io::Write;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use tempfile::TempDir;

use super::recipe::Recipe;
use super::transcript::Transcript;
use crate::out::Out;
use crate::results::TestId;
use crate::run::build::NAME_NOISE;
use crate::run::executor::{Ending, Execution, Goal, State, Trial};
use crate::run::process::{Log, Next, Process, last_lines};
use crate::run::wire;

const LONGEST_START: Duration = Duration::from_secs(120);

pub struct Worker {
    process: Process,
    /// Its `java.io.tmpdir`. A JVM that is killed cleans nothing up, so this goes after the process.
    _scratch: TempDir,
    has_run: bool,
    /// It has ended, or holds something that would harm the next trial.
    pub is_spent: bool,
}

enum Message {
    Record(Vec<String>),
    Ended(String),
    TimedOut,
}

impl Worker {
    pub fn start(recipe: &Recipe, out: &Out) -> Result<Self> {
        let scratch = out.scratch()?;
        let mut worker = Self {
            process: Process::start(recipe.command(scratch.path())?, Stdio::piped())?,
            _scratch: scratch,
            has_run: false,
            is_spent: false,
        };
        let mut setup = recipe.setup();
        setup += &wire::encode(["noise", NAME_NOISE]);
        setup += &wire::encode(["ping", ""]);
        // If it has ended, its last words say more than a broken pipe does.
        let _ = worker.send(&setup);
        match worker.receive(LONGEST_START)? {
            Message::Record(record) if record == ["ready"] => Ok(worker),
            Message::Record(record) => bail!("the test JVM did not start: {}", record.join(" ")),
            Message::Ended(log) => bail!("the test JVM did not start: {log}"),
            Message::TimedOut => bail!("the test JVM did not start in time"),
        }
    }

    /// All of the trial's tests must be of this worker's suite.
    pub fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        let (lead, rest) = trial.tests.split_at(trial.has_lead.into());
        let classes = rest.chunk_by(|a, b| a.class() == b.class());
        let classes: Vec<_> = lead.chunks(1).chain(classes).collect();
        let state = match trial.state {
            State::Reloaded => State::Reloaded,
            _ if self.has_run => State::Warm,
            _ => State::NewProcess,
        };
        (self.has_run, self.is_spent) = (true, true);
        self.send(&commands(trial, &classes))?;

        let mut transcript = Transcript::new(classes);
        let (mut echoed, mut footprint) = (false, None);
        let ending = loop {
            let record = match self.receive(trial.patience)? {
                Message::Record(record) => record,
                Message::TimedOut => {
                    let during = transcript.running();
                    break Ending::TimedOut { during };
                }
                Message::Ended(log) if !transcript.has_begun() => {
                    bail!("the test JVM ended before any test began: {log}")
                }
                Message::Ended(log) => {
                    let during = transcript.running();
                    break Ending::Crashed { during, log };
                }
            };
            match record.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                ["done", echo, is_spent] => {
                    echoed = trial.mutant.is_some() && echo.parse().ok() == trial.mutant;
                    self.is_spent = is_spent == "true";
                    break Ending::Finished;
                }
                ["footprint", hits] => wire::add_hits(hits, footprint.get_or_insert_default()),
                // The mutant has filled the heap or the stack, and the worker fell over it.
                ["fault", error] if error.contains("OutOfMemoryError") => {
                    let (during, log) = (transcript.running(), error.to_owned());
                    break Ending::Crashed { during, log };
                }
                ["fault", error] => bail!("the worker failed: {error}"),
                ref record => transcript.note(record),
            }
        };
        Ok(Execution { tests: transcript.into_tests(), ending, echoed, footprint, state })
    }

    fn send(&mut self, records: &str) -> Result<()> {
        let stdin = self.process.stdin().context("the test JVM has no input")?;
        stdin.write_all(records.as_bytes()).context("the test JVM has ended")
    }

    /// Other output does not count as a sign of life.
    fn receive(&mut self, patience: Duration) -> Result<Message> {
        let deadline = Instant::now() + patience;
        let mut log = Log::default();
        loop {
            match self.process.next(Some(deadline))? {
                Next::Line(line) => match wire::decode(&line) {
                    Some(record) => return Ok(Message::Record(record)),
                    // The JVM repeats the options that it takes from its environment.
                    None if line.contains("Picked up ") => {}
                    None => log.push(&line),
                },
                Next::Ended { status, .. } => {
                    let log = last_lines(&log.into_text(), 20);
                    return Ok(Message::Ended(format!("{status}\n{log}").trim().into()));
                }
                Next::TimedOut => return Ok(Message::TimedOut),
            }
        }
    }
}

fn commands(trial: &Trial, classes: &[&[&TestId]]) -> String {
    let mut commands = String::new();
    for tests in classes {
        let methods = tests.iter().map(|test| test.method());
        commands += &wire::encode(["class", tests[0].class()].into_iter().chain(methods));
    }
    let mutant = trial.mutant.map_or(-1, i64::from).to_string();
    let goal = match trial.goal {
        Goal::FirstFailure => "stop",
        Goal::AllOutcomes => "all",
        Goal::Coverage => "record",
    };
    let reload = (trial.state == State::Reloaded).then_some("reload");
    commands + &wire::encode(["run", &mutant, goal].into_iter().chain(reload))
}
