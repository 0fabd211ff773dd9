//! `hazmut coverage`, `hazmut select`, and the reuse of verdicts.

mod calculator;
mod changes;
mod generated;
mod observed;
mod reuse;
mod rules;
mod safety;
mod surefire;

use crate::run::{Project, one_build_at_a_time, stderr};

/// What a command that succeeds prints, on stdout and on stderr.
#[track_caller]
fn succeed(project: &Project, subcommand: &str, arguments: &[&str]) -> (String, String) {
    let _turn = one_build_at_a_time();
    let output = project.command(subcommand, "").args(arguments).output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    let printed = String::from_utf8_lossy(&output.stdout).into_owned();
    (printed, stderr(&output))
}
