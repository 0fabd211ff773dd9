//! `hazmut merge`: the shards of a run, joined and reported as one.

use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueHint};

use super::Exit;
use super::conclude::conclude;
use super::gates::GateArgs;
use crate::out::{self, Out};
use crate::results::{self, Results};

/// Join the results of `run --shard` into those of the whole run
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  hazmut merge shard-1 shard-2 shard-3 --fail-under 70
  hazmut merge shards/*/results.json --out merged")]
pub struct MergeArgs {
    /// The output folder or the results.json of every shard
    #[arg(required = true, value_name = "SHARD", value_hint = ValueHint::AnyPath)]
    shards: Vec<PathBuf>,

    /// The folder that hazmut writes to
    #[arg(long, default_value = out::DEFAULT_NAME, value_hint = ValueHint::DirPath)]
    out: PathBuf,

    #[command(flatten)]
    gates: GateArgs,
}

pub fn execute(args: MergeArgs) -> Result<Exit> {
    let gates = args.gates.load()?;
    let load = |path: &PathBuf| Ok((path.display().to_string(), Results::load(path)?));
    let shards = args.shards.iter().map(load).collect::<Result<Vec<_>>>()?;
    let whole = results::merge(&shards)?;
    conclude(&whole, &Out::claim(&args.out)?, &gates)
}
