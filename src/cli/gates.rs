//! The arguments that set gates, and the exit code that follows from them.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};
use console::style;

use super::{Exit, output};
use crate::report::gates::{Gates, KnownSurvivors, Threshold};
use crate::results::Results;
use crate::usage::UsageError;

/// The arguments that set gates.
#[derive(Args, Debug)]
#[command(next_help_heading = "Gates (exit code 3)")]
pub struct GateArgs {
    /// The lowest score that passes: 80 overall, DDM=80 for one operator, each=80 for every one
    #[arg(long, value_name = "[OPERATOR=]PERCENT", value_delimiter = ',')]
    pub fail_under: Vec<Threshold>,

    /// Fail on an undetected mutant that was not undetected in this earlier report.json
    #[arg(long, value_name = "REPORT", value_hint = ValueHint::AnyPath)]
    pub no_new_survivors: Option<PathBuf>,
}

impl GateArgs {
    /// Call this before the work, which may replace the earlier report.
    pub fn load(&self) -> Result<Gates> {
        let earlier = self.no_new_survivors.as_deref();
        Ok(Gates {
            thresholds: self.fail_under.clone(),
            known_survivors: earlier.map(KnownSurvivors::load).transpose()?,
        })
    }
}

/// Refuses thresholds that make no sense for results which have no verdicts yet.
pub fn check(gates: &Gates, results: &Results) -> Result<(), UsageError> {
    gates.check(results).map_err(|error| UsageError(error.to_string()))
}

pub fn enforce(gates: &Gates, results: &Results) -> Result<Exit> {
    check(gates, results)?;
    let failures = gates.failures(results)?;
    for failure in &failures {
        let label = style("gate failed:").for_stderr().red().bold();
        output::note(format_args!("{label} {failure}"));
    }
    if !gates.is_empty() && failures.is_empty() {
        output::note(match results.tally().score() {
            Some(_) => "All gates passed.",
            None => "The gates passed, as there is no mutant to test.",
        });
    }
    Ok(if failures.is_empty() { Exit::Done } else { Exit::GateFailed })
}
