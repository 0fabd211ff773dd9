//! A worker's live heap, early and late in a run of thousands of mutants.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use hazmut::run::effort::{EFFORT_FILE, Effort};

use crate::generated::Shape;
use crate::measure::{Bench, median, row};
use crate::runs;

/// With the usual size, this makes over 5,000 mutants.
const COPIES: usize = 12;

pub fn of_worker(bench: &Bench, shape: Shape) -> Result<()> {
    let (project, out) = (bench.folder("many"), bench.folder("many-out"));
    let copies = shape.copies * COPIES;
    Shape { copies, ..shape }.write(&project)?;
    let runs = bench.repeat(|| peaks(bench, &project, &out))?;
    let effort: Effort = serde_json::from_slice(&fs::read(out.join(EFFORT_FILE))?)?;
    let measure = format!(
        "a worker's live heap over {} mutants, the peak of the last third against the first",
        effort.mutants
    );
    let [early, late] = [0, 1].map(|part| median(&runs, |run| run[part]));
    row(&measure, "MB", late, early, "flat");
    Ok(())
}

fn peaks(bench: &Bench, project: &Path, out: &Path) -> Result<[f64; 2]> {
    let mut samples = Vec::new();
    fs::write(bench.log(), "")?;
    std::thread::scope(|scope| {
        let run = scope.spawn(|| runs::first(bench, project, out));
        while !run.is_finished() {
            std::thread::sleep(Duration::from_millis(500));
            let log = fs::read_to_string(bench.log()).unwrap_or_default();
            if log.contains("Testing ") {
                samples.extend(live_megabytes()?);
            }
        }
        run.join().map_err(|_| anyhow!("the run panicked"))?
    })?;
    let third = samples.len() / 3;
    ensure!(third > 0, "the run was too short to sample; raise --size");
    let parts = [&samples[..third], &samples[samples.len() - third..]];
    Ok(parts.map(|part| part.iter().copied().fold(0.0, f64::max)))
}

/// After a full collection. `None` between two workers.
fn live_megabytes() -> Result<Option<f64>> {
    // Asked for a class by name, jcmd takes the worker's argument file for it.
    let jvms = jcmd(&["-l"])?;
    let mut jvms = jvms.lines();
    let Some(id) = jvms.find_map(|line| line.strip_suffix(" hazmut.worker.Worker")) else {
        return Ok(None);
    };
    let table = jcmd(&[id, "GC.class_histogram"])?;
    let total = table.lines().find(|line| line.starts_with("Total"));
    let bytes = total.and_then(|line| line.split_whitespace().last()?.parse::<f64>().ok());
    Ok(bytes.map(|bytes| bytes / 1e6))
}

fn jcmd(arguments: &[&str]) -> Result<String> {
    let output = Command::new("jcmd").args(arguments).output()?;
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
