//! Child processes that end with hazmut however it ends, and Ctrl-C.

use std::cell::Cell;
use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, PipeReader, Read};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tracing::debug;

/// A flood with no line breaks is cut into lines of this many bytes.
const LONGEST_LINE: u64 = 64 << 20;
const POLL: Duration = Duration::from_millis(100);

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

thread_local! {
    static IS_CLEANING_UP: Cell<bool> = const { Cell::new(false) };
}

/// The error after Ctrl-C.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

/// From now on, Ctrl-C makes every wait for a process fail with [`Interrupted`].
pub fn catch_interrupts() -> Result<()> {
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).context("cannot catch Ctrl-C")
}

pub fn check_interrupt() -> Result<(), Interrupted> {
    if INTERRUPTED.load(Ordering::Relaxed) && !IS_CLEANING_UP.get() {
        Err(Interrupted)
    } else {
        Ok(())
    }
}

/// For what must be undone even after Ctrl-C.
pub fn despite_interrupt<T>(clean_up: impl FnOnce() -> T) -> T {
    let before = IS_CLEANING_UP.replace(true);
    let result = clean_up();
    IS_CLEANING_UP.set(before);
    result
}

/// A running program. Dropping it ends the program and all that it started.
pub struct Process {
    child: Child,
    group: Group,
    lines: Receiver<String>,
}

/// What came of waiting for a child's next line.
pub enum Next {
    Line(String),
    Ended { success: bool, status: String },
    TimedOut,
}

impl Process {
    /// Its stdout and stderr arrive as one stream of lines.
    pub fn start(mut command: Command, stdin: Stdio) -> Result<Self> {
        crate::log::command(&command);
        let program = command.get_program().display().to_string();
        let cannot_start = || format!("cannot start {program}");
        let (output, writer) = io::pipe().with_context(cannot_start)?;
        command.stdin(stdin).stdout(writer.try_clone()?);
        command.stderr(writer);
        let group = Group::for_command(&mut command).with_context(cannot_start)?;
        Ok(Self {
            child: command.spawn().with_context(cannot_start)?,
            group,
            lines: read_lines(output),
        })
    }

    pub fn stdin(&mut self) -> Option<&mut ChildStdin> {
        self.child.stdin.as_mut()
    }

    pub fn next(&mut self, deadline: Option<Instant>) -> Result<Next> {
        loop {
            check_interrupt()?;
            if deadline.is_some_and(|deadline| Instant::now() > deadline) {
                return Ok(Next::TimedOut);
            }
            match self.lines.recv_timeout(POLL) {
                Ok(line) => return Ok(Next::Line(line)),
                Err(RecvTimeoutError::Disconnected) => std::thread::sleep(POLL / 50),
                Err(RecvTimeoutError::Timeout) => {}
            }
            // Something that it started may hold the stream open after its end.
            if let Some(status) = self.child.try_wait()? {
                return Ok(match self.lines.recv_timeout(POLL * 5) {
                    Ok(line) => Next::Line(line),
                    Err(_) => Next::Ended { success: status.success(), status: status.to_string() },
                });
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.group.end(&self.child);
        // It has ended already if either fails.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

fn read_lines(output: PipeReader) -> Receiver<String> {
    let (sender, lines) = mpsc::sync_channel(64);
    std::thread::spawn(move || {
        let mut output = BufReader::new(output);
        let mut line = Vec::new();
        while let Ok(1..) = (&mut output).take(LONGEST_LINE).read_until(b'\n', &mut line) {
            if sender.send(String::from_utf8_lossy(&line).into()).is_err() {
                break;
            }
            line.clear();
        }
    });
    lines
}

/// A process group, led by a shell that kills the group once its input ends. Only hazmut holds
/// the other end of that pipe, so the input also ends if hazmut is killed.
#[cfg(unix)]
struct Group(Child);

#[cfg(unix)]
impl Group {
    fn for_command(command: &mut Command) -> io::Result<Self> {
        use std::os::unix::process::CommandExt;
        let leader = Command::new("/bin/sh")
            .args(["-c", "read _; kill -s KILL 0"])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        command.process_group(leader.id() as i32);
        Ok(Self(leader))
    }

    fn end(&mut self, _: &Child) {
        // Waiting closes its input first.
        let _ = self.0.wait();
    }
}

#[cfg(not(unix))]
struct Group;

#[cfg(not(unix))]
impl Group {
    fn for_command(_: &mut Command) -> io::Result<Self> {
        Ok(Self)
    }

    fn end(&mut self, child: &Child) {
        let arguments = ["/T", "/F", "/PID", &child.id().to_string()];
        let _ = Command::new("taskkill").args(arguments).output();
    }
}

/// The start and the end of what a program printed, however much that was.
#[derive(Default)]
pub struct Log {
    head: String,
    tail: VecDeque<String>,
}

impl Log {
    const HEAD_BYTES: usize = 1 << 20;
    const TAIL_LINES: usize = 2000;
    const LINE_CHARACTERS: usize = 2000;

    pub fn push(&mut self, line: &str) {
        let line: String = line.trim_end().chars().take(Self::LINE_CHARACTERS).collect();
        if self.head.len() < Self::HEAD_BYTES {
            self.head.extend([&line, "\n"]);
        } else {
            self.tail.push_back(line + "\n");
            if self.tail.len() > Self::TAIL_LINES {
                self.tail.pop_front();
            }
        }
    }

    pub fn into_text(mut self) -> String {
        self.head.extend(self.tail);
        self.head
    }
}

pub fn last_lines(text: &str, count: usize) -> String {
    let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    lines[lines.len().saturating_sub(count)..].join("\n")
}

/// How a command that was run to its end went.
pub struct Finished {
    pub success: bool,
    pub timed_out: bool,
    pub log: String,
}

/// Runs a program to its end. `watch` sees each line, and may move the deadline.
pub fn run(
    command: Command,
    mut deadline: Option<Instant>,
    mut watch: impl FnMut(&str, &mut Option<Instant>),
) -> Result<Finished> {
    let mut process = Process::start(command, Stdio::null())?;
    let mut log = Log::default();
    let (success, timed_out) = loop {
        match process.next(deadline)? {
            Next::Line(line) => {
                watch(&line, &mut deadline);
                log.push(&line);
            }
            Next::Ended { success, status } => {
                debug!("it ended with {status}");
                break (success, false);
            }
            Next::TimedOut => break (false, true),
        }
    };
    Ok(Finished { success, timed_out, log: log.into_text() })
}

/// Runs a program that is sure to end.
pub fn run_plainly(command: Command) -> Result<Finished> {
    run(command, None, |_, _| {})
}

/// One word for a POSIX shell.
pub fn quote(word: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_.,:=#/".contains(letter);
    if !word.is_empty() && !word.starts_with('#') && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// Does some work on each item in a thread of its own, since it mostly waits for a process.
pub fn in_threads<I: Send, T: Send>(
    items: impl IntoIterator<Item = I>,
    work: impl Fn(I) -> Result<T> + Sync,
) -> Result<Vec<T>> {
    std::thread::scope(|scope| {
        let threads: Vec<_> = items.into_iter().map(|item| scope.spawn(|| work(item))).collect();
        threads
            .into_iter()
            .map(|thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    })
}
