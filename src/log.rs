//! The debug log in OUT/logs, which `-v` also prints, and the log of each build beside it.
//!
//! The folder is private, since a build's output may hold secrets.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::Command;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, OnceLock};

use anyhow::Result;
use parking_lot::Mutex;
use regex::Regex;
use tracing::{Level, debug};

use crate::out::Out;

const FOLDER: &str = "logs";
const DEBUG_FILE: &str = "debug.log";

/// The folder of the logs and the debug log in it, once a command has opened them.
static OPENED: OnceLock<(PathBuf, File)> = OnceLock::new();
/// What was logged before that, as when devices are looked for.
static EARLY: Mutex<Vec<u8>> = Mutex::new(Vec::new());

struct Writer {
    is_verbose: bool,
}

impl Write for Writer {
    /// A log that cannot be written must not stop a run.
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        match OPENED.get() {
            Some((_, file)) => _ = (&*file).write_all(line),
            None => EARLY.lock().extend(line),
        }
        if self.is_verbose {
            _ = io::stderr().write_all(line);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Starts to collect `tracing`'s events. With `is_verbose` they also go to standard error.
pub fn start(is_verbose: bool) {
    let format =
        tracing_subscriber::fmt().with_max_level(Level::DEBUG).with_target(false).with_level(false);
    format.with_writer(move || Writer { is_verbose }).init();
    debug!("hazmut {} on {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS);
}

/// Writes the logs to OUT from now on, in place of those of the last command.
pub fn open(out: &Out) -> Result<()> {
    out.remove(FOLDER)?;
    let folder = out.private_folder(FOLDER)?;
    let mut file = File::create_new(folder.join(DEBUG_FILE))?;
    _ = file.write_all(&EARLY.lock());
    _ = OPENED.set((folder, file));
    Ok(())
}

/// The debug log's place, if this command has one.
pub fn path() -> Option<PathBuf> {
    OPENED.get().map(|(folder, _)| folder.join(DEBUG_FILE))
}

/// Keeps all that a build or a test command printed in a file of its own, such as `003-build.log`.
pub fn keep(kind: &str, output: &str) {
    static COUNT: AtomicUsize = AtomicUsize::new(1);
    if let Some((folder, _)) = OPENED.get() {
        let name = format!("{:03}-{kind}.log", COUNT.fetch_add(1, Ordering::Relaxed));
        debug!("its output is in {name}");
        _ = fs::write(folder.join(name), output);
    }
}

/// Notes that a program is started. The values of properties and of a test runner's arguments are
/// left out, so that the log can go into a bug report.
pub fn command(command: &Command) {
    static VALUE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?s)(-e \S+ )(?:'[^']*'|\\'|\S)+|(=).+").expect("is valid"));
    let words = [command.get_program()].into_iter().chain(command.get_args());
    let words: Vec<_> = words
        .map(|word| VALUE.replace_all(&word.to_string_lossy(), "$1$2..").into_owned())
        .collect();
    debug!("starting {}", words.join(" "));
}
