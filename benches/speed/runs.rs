//! `hazmut run`: the first, a second with nothing changed, and `--strategy rebuild`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use hazmut::results::{RESULTS_FILE, Results, Status};
use hazmut::run::effort::{EFFORT_FILE, Effort};

use crate::measure::{Bench, Cost, median, row};

/// Medians, and what the last run left.
pub struct Run {
    pub whole_seconds: f64,
    /// Over the mutants that had tests run. Traps and mutants with no coverage cost nothing.
    pub milliseconds_per_mutant: f64,
    pub tested: usize,
    pub results: Results,
    pub out: PathBuf,
    second_seconds: f64,
    phase_seconds: f64,
    warm_seconds: f64,
}

/// A run from nothing, but for a Gradle daemon.
pub fn first(bench: &Bench, project: &Path, out: &Path) -> Result<Cost> {
    if out.exists() {
        fs::remove_dir_all(out)?;
    }
    let arguments = format!("run --jobs {}", bench.jobs);
    Ok(bench.hazmut(project, out, &arguments)?.0)
}

impl Run {
    pub fn measure(bench: &Bench, project: &Path) -> Result<Self> {
        let out = bench.folder("out");
        // This one fetches dependencies and warms the daemon.
        first(bench, project, &out)?;
        let runs = bench.repeat(|| {
            let whole = first(bench, project, &out)?;
            let effort: Effort = serde_json::from_slice(&fs::read(out.join(EFFORT_FILE))?)?;
            let (second, log) = bench.hazmut(project, &out, "run")?;
            ensure!(!log.contains("Building"), "the second run built:\n{log}");
            Ok((whole, effort, second))
        })?;
        let tested = runs[0].1.mutants;
        Ok(Self {
            whole_seconds: median(&runs, |run| run.0.seconds),
            milliseconds_per_mutant: median(&runs, |run| run.1.seconds) * 1e3 / tested as f64,
            tested,
            second_seconds: median(&runs, |run| run.2.seconds),
            phase_seconds: median(&runs, |run| run.1.seconds - run.1.hung_seconds),
            warm_seconds: median(&runs, |run| run.1.warm_seconds),
            results: Results::load(&out.join(RESULTS_FILE))?,
            out,
        })
    }

    pub fn print(&self) {
        let measure = "the mutant phase, against the warm time of the tests that it ran";
        row(measure, "s", self.phase_seconds, self.warm_seconds, "1.5 or less");
        let measure = "a second run, against the first";
        row(measure, "s", self.second_seconds, self.whole_seconds, "0.05 or less");
    }
}

/// Rebuilds one shard, and scales the time of its mutants to all.
pub fn against_rebuild(bench: &Bench, project: &Path, run: &Run, sample: usize) -> Result<()> {
    let count = run.results.mutants.len();
    let out = bench.folder("rebuild");
    let shard = format!("run --strategy rebuild --shard 1/{}", count.div_ceil(sample));
    let (cost, _) = bench.hazmut(project, &out, &shard)?;
    let mut rebuilt = Results::load(&out.join(RESULTS_FILE))?.mutants;
    rebuilt.retain(|mutant| !matches!(mutant.verdict.status, Status::Pending | Status::Ignored));
    ensure!(!rebuilt.is_empty(), "the sample is empty; raise --sample");
    let each = median(&rebuilt, |mutant| mutant.verdict.duration_ms as f64 / 1e3);
    let scaled = cost.seconds + each * (count - rebuilt.len()) as f64;
    let measure =
        format!("a whole run of {count} mutants, against `rebuild` scaled from {}", rebuilt.len());
    row(&measure, "s", run.whole_seconds, scaled, "0.033 or less");
    Ok(())
}
