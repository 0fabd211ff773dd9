//! From mutants to verdicts: build tools, test runners, scheduling and stored verdicts.

pub mod baseline;
pub mod build;
pub mod device;
pub mod effort;
pub mod executor;
pub mod harness;
pub mod journal;
mod judge;
pub mod jvm;
mod options;
pub mod process;
pub mod progress;
mod ranking;
mod rebuild;
mod reuse;
pub mod runtime;
pub mod schedule;
#[cfg(test)]
mod script;
mod secrets;
mod stage;
mod strategies;
pub mod switched;
mod watch;
pub mod wire;
pub mod workspace;

use std::collections::BTreeMap;

use anyhow::Result;

pub use self::build::BaselineFailed;
use self::device::DeviceOptions;
pub use self::journal::Suite;
use self::options::settings;
pub use self::options::{Options, Strategy};
use self::stage::{Run, run_stage};
use crate::mutate::Mutant;
use crate::out::Out;
use crate::project::Project;
use crate::results::Verdict;

const SPRUNG_TRAP: &str = "a passing test reaches the trap";

pub struct Finished {
    pub suite: Suite,
    /// By place in the list of mutants. An interrupted run lacks some.
    pub verdicts: BTreeMap<u32, Verdict>,
    pub was_interrupted: bool,
}

/// Judges the `wanted` ones of `mutants`. All are in the switched build, so that it is the same
/// build whichever are wanted.
pub fn run(
    project: &Project,
    mutants: &[Mutant],
    wanted: &[u32],
    out: &Out,
    options: &Options,
) -> Result<Finished> {
    let stage = |wanted: &[u32], devices: Option<&DeviceOptions>| {
        run_stage(project, mutants, wanted, out, options, devices)
    };
    match &options.devices {
        Some(devices) => device::stage::after_jvm(wanted, devices, stage),
        None => stage(wanted, None),
    }
}
