//! Results to stdout and everything else to stderr, with no panic when either is closed.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use console::style;

/// Prints `text` as it is. A reader that has seen enough, such as `head`, is no error, and does not
/// change the exit code.
pub fn print(text: impl AsRef<[u8]>) -> Result<()> {
    let mut stdout = io::stdout().lock();
    let written = stdout.write_all(text.as_ref());
    match written.and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output"),
    }
}

pub fn note(line: impl Display) {
    // There is nowhere left to report that stderr is closed.
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn warning(message: impl Display) {
    let label = style("warning:").for_stderr().yellow().bold();
    note(format_args!("{label} {message}"));
}

pub fn error(error: &anyhow::Error) {
    let label = style("error:").for_stderr().red().bold();
    note(format_args!("{label} {error:#}"));
}

/// An absolute path as short as the working folder allows.
pub fn shown(path: &Path) -> &Path {
    let here = dunce::canonicalize(".").ok();
    let below = here.and_then(|here| path.strip_prefix(here).ok());
    below.filter(|rest| *rest != Path::new("")).unwrap_or(path)
}
