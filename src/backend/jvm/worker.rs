//! One long-lived test JVM. The other side is runtime/hazmut/worker/Worker.java.

use std::collections::BTreeSet;
use std::io::Write;
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use tempfile::TempDir;
use tracing::debug;

use super::command::WorkerCommand;
use crate::backend::executor::{Execution, Goal, Isolation, Trial};
use crate::backend::transcript::{ByRoot, Transcript};
use crate::build::events::{Decoder, Event, Observation};
use crate::build::outcome::{Ending, Outcome};
use crate::build::wire;
use crate::coverage::state::Key;
use crate::emit::Counter;
use crate::out::Out;
use crate::process::{Log, Next, Process, last_lines};

const LONGEST_START: Duration = Duration::from_secs(120);

/// A JVM that runs the tests of one suite on request.
pub struct Worker {
    process: Process,
    /// Its `java.io.tmpdir`. A JVM that is killed cleans nothing up, so this goes after the process.
    _scratch: TempDir,
    decoder: Decoder,
    has_run: bool,
    /// What its tests change with no mutant.
    changed: BTreeSet<Key>,
    /// It has ended, or holds something that would harm the next trial.
    pub is_spent: bool,
    /// A runner keeps the project's classes in a loader of its own, so they cannot be loaded anew.
    pub has_sandbox: bool,
}

/// What is heard of a worker.
pub enum Message {
    /// It waits for a trial, or for a test that does not hang yet.
    Ready,
    Event(Event),
    /// The trial is over. `echo` is the setting of the switch that the code under test reported.
    Done {
        echo: i64,
        is_spent: bool,
        has_sandbox: bool,
    },
    /// The worker itself failed, or sent a record that hazmut does not know.
    Fault(String),
    Exited(String),
    TimedOut,
}

impl Message {
    pub fn parse(record: &[String], decoder: &mut Decoder) -> Self {
        let fields: Vec<_> = record.iter().map(String::as_str).collect();
        match fields[..] {
            ["ready"] => Self::Ready,
            ["hung"] => Self::TimedOut,
            ["done", echo, spent, sandbox] if let Ok(echo) = echo.parse() => {
                Self::Done { echo, is_spent: spent == "true", has_sandbox: sandbox == "true" }
            }
            ["fault", error] => Self::Fault(error.into()),
            _ => decoder.read(&fields).map_or_else(
                || Self::Fault(format!("it sent the unknown record `{}`", record.join(" "))),
                Self::Event,
            ),
        }
    }
}

impl Worker {
    pub fn start(command: &WorkerCommand, decoder: Decoder, out: &Out) -> Result<Self> {
        let scratch = out.scratch()?;
        let mut worker = Self {
            process: Process::start(command.command(scratch.path())?, Stdio::piped())?,
            _scratch: scratch,
            decoder,
            has_run: false,
            changed: BTreeSet::new(),
            is_spent: false,
            has_sandbox: false,
        };
        // If it has ended, its last words say more than a broken pipe does.
        _ = worker.send(&(command.setup() + &wire::encode(["ping", ""])));
        match worker.receive(LONGEST_START)? {
            Message::Ready => Ok(worker),
            Message::Fault(cause) | Message::Exited(cause) => {
                bail!("the test JVM did not start: {cause}")
            }
            _ => bail!("the test JVM did not start in time"),
        }
    }

    /// All of the trial's tests must be of this worker's suite, whose tests are `known`.
    pub fn execute(&mut self, trial: &Trial, known: &ByRoot) -> Result<Execution> {
        let mut execution = self.execute_once(trial, known, false)?;
        for _ in 0..trial.retries {
            if execution.has_failure() && execution.ending == Ending::Finished {
                let was_spent = self.is_spent;
                execution = self.execute_once(trial, known, true)?;
                self.is_spent |= was_spent;
            }
        }
        Ok(execution)
    }

    fn execute_once(&mut self, trial: &Trial, known: &ByRoot, is_retry: bool) -> Result<Execution> {
        let isolation = match trial.isolation {
            _ if !self.has_run => Isolation::NewProcess,
            Isolation::Reloaded => Isolation::Reloaded,
            _ => Isolation::Warm,
        };
        (self.has_run, self.is_spent) = (true, true);
        let switch = self.decoder.numbering().of_switch(trial.mutant.into());
        self.send(&requests(trial, switch, known, is_retry))?;

        let (mut transcript, mut all) =
            (Transcript::new(trial.tests, Some(known)), Observation::default());
        let mut mutant_activated = false;
        let ending = loop {
            match self.receive(trial.time_limit())? {
                Message::Ready => {}

                Message::Event(event) => {
                    if let Event::Seen(_, seen) = &event {
                        all.add(seen);
                    }
                    transcript.note(event);
                }
                Message::Done { echo, is_spent, has_sandbox } => {
                    mutant_activated = trial.mutant.is_some() && echo == switch;
                    (self.is_spent, self.has_sandbox) = (is_spent, has_sandbox);
                    break Ending::Finished;
                }
                Message::TimedOut => break Ending::TimedOut { during: transcript.running() },
                Message::Exited(log) if !transcript.has_begun() && trial.mutant.is_none() => {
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
        if let Some(root) = transcript.root_with_strangers() {
            ensure!(trial.goal != Goal::Coverage, "{root} has more tests there than in the build");
        }
        let is_stale = self.take_stock(trial, &all) && isolation != Isolation::NewProcess;
        let is_finished = ending == Ending::Finished;

        let entered: Vec<_> =
            trial.tests.iter().filter(|test| transcript.has_entered(test)).collect();
        let mut tests = transcript.into_tests();
        for (_, run) in tests.iter_mut().filter(|(test, _)| trial.set_aside.contains(test)) {
            run.outcome = Outcome::Skipped;
        }
        // A mutant may leave a class with fewer cases, as it would in the build.
        if is_finished
            && mutant_activated
            && tests.values().all(|run| run.outcome.failure().is_none())
        {
            entered.into_iter().for_each(|&test| _ = tests.entry(test.clone()).or_default());
        }
        let footprint = is_finished.then_some(all.hits);
        let classes = std::mem::take(&mut self.decoder.classes);
        Ok(Execution { tests, ending, mutant_activated, footprint, isolation, is_stale, classes })
    }

    /// Notes what a trial has done to the process, and says whether it used what an earlier one did.
    fn take_stock(&mut self, trial: &Trial, seen: &Observation) -> bool {
        let access = &seen.access;

        let is_reloaded = trial.isolation == Isolation::Reloaded;
        let mut was_run_once = false;
        match trial.mutant {
            None => self.changed.extend(access.changes.keys().cloned()),
            Some(mutant) => {
                let was_initialised = seen.in_initialisers.contains(&Counter::Mutant(mutant));
                was_run_once = is_reloaded && !was_initialised;
                // A class that stays has been initialised under the mutant.
                self.is_spent |= !is_reloaded
                    && (was_initialised
                        || access.captures.iter().any(|key| {
                            access.changes.contains_key(key) && !self.changed.contains(key)
                        }));
            }
        }
        let stale = access
            .reads
            .iter()
            .chain(&access.writes)
            .find(|key| self.decoder.lasting.contains(key));
        stale.inspect(|key| debug!("`{}` cannot be put back", key.as_str())).is_some()
            || was_run_once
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
                    Some(record) => return Ok(Message::parse(&record, &mut self.decoder)),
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
fn requests(trial: &Trial, switch: i64, known: &ByRoot, is_retry: bool) -> String {
    let mut records = String::new();
    for tests in trial.roots() {
        let root = tests[0].root().as_str();
        let is_whole = known.get(root).is_some_and(|all| all.len() == tests.len());
        let may_fail = tests.iter().any(|test| trial.set_aside.contains(test));
        let stops = trial.goal == Goal::FirstFailure && !may_fail;
        let head = [
            "class",
            root,
            if is_whole { "whole" } else { "part" },
            if stops { "stop" } else { "all" },
        ];
        let names: Vec<_> = tests.iter().map(ToString::to_string).collect();
        records += &wire::encode(head.into_iter().chain(names.iter().map(String::as_str)));
    }
    let hang = trial.patience.map_or(0, |_| trial.time_limit().as_millis()).to_string();
    let reload = (trial.isolation == Isolation::Reloaded).then_some("reload");
    let options = reload
        .into_iter()
        .chain(trial.is_in_order.then_some("together"))
        .chain(is_retry.then_some("retry"));
    records
        + &wire::encode(
            ["run", &switch.to_string(), &hang, trial.goal.keyword()].into_iter().chain(options),
        )
}
