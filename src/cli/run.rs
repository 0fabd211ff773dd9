//! `hazmut run`: tests the mutants and scores each operator.

use std::num::NonZeroUsize;
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::{Args, ValueEnum};

use super::arguments::{BuildArgs, FilterArgs, ProjectArgs};
use super::conclude::conclude;
use super::devices::DeviceArgs;
use super::gates::{self, GateArgs};
use super::{Exit, output};
use crate::backend::Target;
use crate::out::Out;
use crate::report::{self, Format};
use crate::results::{Results, Shard};
use crate::run::options::Options;
use crate::run::{self, CHOSEN_FILE};
use crate::usage::UsageError;

/// Test the mutants, and write the reports
#[derive(Args, Debug)]
#[command(after_help = "\
Examples:
  hazmut run my-app
  hazmut run --api bluetooth --variant freeDebug
  hazmut run --module :app --task integrationTest -- --offline
  hazmut run --since origin/main --fail-under 80
  hazmut run --device --shard 1/3")]
pub struct RunArgs {
    #[command(flatten)]
    project: ProjectArgs,

    #[command(flatten)]
    filter: FilterArgs,

    /// How mutants are built and tested
    #[arg(long, value_enum, default_value_t)]
    strategy: Strategy,

    /// How many mutants to test at a time [default: what the cores and the work warrant]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// Test only these mutants and show each in full; the stored report stays as it is
    #[arg(
        long = "mutant",
        value_name = "ID,..",
        value_delimiter = ',',
        conflicts_with_all = ["shard", "fail_under", "no_new_survivors"]
    )]
    mutants: Vec<String>,

    /// Test only share K of N, for `hazmut merge` to join
    #[arg(long, value_name = "K/N", conflicts_with_all = ["fail_under", "no_new_survivors"])]
    shard: Option<Shard>,

    /// Test and report only the mutants in methods and fields that changed since a git revision
    #[arg(long, value_name = "REV", conflicts_with = "mutants")]
    since: Option<String>,

    /// Run every covering test, to name all that kill each mutant
    #[arg(long)]
    kill_matrix: bool,

    /// Test again even those mutants that an earlier run has judged
    #[arg(long)]
    fresh: bool,

    #[command(flatten)]
    build: BuildArgs,

    #[command(flatten)]
    gates: GateArgs,

    #[command(flatten)]
    devices: DeviceArgs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
enum Strategy {
    /// One build with every mutant behind a switch, and only the covering tests for each
    #[default]
    Switch,
    /// Builds of its own for each mutant, and every test through the build tool: slow, and the reference
    Rebuild,
}

pub fn execute(args: RunArgs) -> Result<Exit> {
    let started = Instant::now();
    let gates = args.gates.load()?;
    let project = args.build.apply_to(args.project.discover()?);
    // Slips in the arguments show before anything is built.
    let search = args.filter.search(&project)?;
    let operators = search.applied.iter().map(report::operator).collect();
    gates::check(&gates, &Results { operators, ..Results::default() })?;
    let is_remote = args.devices.is_given() || project.config.test_command.is_some();
    ensure!(
        !is_remote || args.strategy == Strategy::Switch,
        UsageError("--strategy rebuild runs JVM tests only, not --device or test_command".into())
    );
    let options = Options {
        jvm: if args.strategy == Strategy::Switch { Target::Workers } else { Target::BuildTool },
        remote: args.devices.remote(&project)?,
        jobs: args.jobs,
        names_all_killers: args.kill_matrix,
        is_fresh: args.fresh,
        ids: args.mutants,
        shard: args.shard,
        since: args.since,
    };
    let out = args.project.claim_out_to_build(&project)?;
    let (mut results, was_interrupted) = run::run(project, search, &out, &options)?;
    results.notes.splice(..0, args.filter.notes());
    results.duration_ms = started.elapsed().as_millis() as u64;

    let is_whole = options.ids.is_empty();
    let exit = if is_whole {
        conclude(&results, &out, &gates)?
    } else {
        show_chosen(results, &options.ids, &out)?
    };
    if was_interrupted {
        let command = if is_whole && !args.fresh {
            "The same command"
        } else {
            "A run without --fresh or --mutant"
        };
        output::note(format_args!("Interrupted. {command} goes on from here."));
        return Ok(Exit::Error);
    }
    Ok(exit)
}

fn show_chosen(mut results: Results, ids: &[String], out: &Out) -> Result<Exit> {
    results.mutants.retain(|mutant| ids.iter().any(|id| *id == mutant.id));
    out.write(CHOSEN_FILE, &report::render(&results, Format::Json)?)?;
    let shown: Vec<_> =
        results.mutants.iter().map(|mutant| report::terminal::mutant(&results, mutant)).collect();
    output::print(shown.join("\n"))?;
    Ok(Exit::Done)
}
