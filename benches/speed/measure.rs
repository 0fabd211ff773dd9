//! Timing programs, and printing rows.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use tempfile::TempDir;
use wait4::Wait4;

pub struct Bench {
    pub runs: usize,
    pub jobs: usize,
    scratch: TempDir,
}

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// The peak of the largest process: the program, or one that it started and waited for.
    pub megabytes: f64,
}

impl Bench {
    pub fn new(runs: usize, jobs: usize) -> Result<Self> {
        let scratch = tempfile::tempdir()?;
        Ok(Self { runs, jobs, scratch })
    }

    pub fn folder(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Where the standard error of hazmut goes.
    pub fn log(&self) -> PathBuf {
        self.folder("stderr")
    }

    pub fn repeat<T>(&self, mut once: impl FnMut() -> Result<T>) -> Result<Vec<T>> {
        (0..self.runs).map(|_| once()).collect()
    }

    pub fn median(&self, once: impl FnMut() -> Result<Cost>) -> Result<Cost> {
        let costs = self.repeat(once)?;
        Ok(Cost {
            seconds: median(&costs, |cost| cost.seconds),
            megabytes: median(&costs, |cost| cost.megabytes),
        })
    }

    /// Runs hazmut, and returns its standard error too.
    pub fn hazmut(&self, project: &Path, out: &Path, arguments: &str) -> Result<(Cost, String)> {
        let log = self.log();
        let mut command = Command::new(env!("CARGO_BIN_EXE_hazmut"));
        command.args(arguments.split(' ')).arg(project).arg("--out").arg(out);
        command.stdout(Stdio::null()).stderr(File::create(&log)?);
        let started = Instant::now();
        let ended = command.spawn()?.wait4()?;
        let cost = Cost {
            seconds: started.elapsed().as_secs_f64(),
            megabytes: ended.rusage.maxrss as f64 / 1e6,
        };
        let log = fs::read_to_string(log)?;
        ensure!(ended.status.success(), "hazmut {arguments} failed:\n{log}");
        Ok((cost, log))
    }
}

pub fn median<T>(all: &[T], figure: impl Fn(&T) -> f64) -> f64 {
    let mut figures: Vec<_> = all.iter().map(figure).collect();
    figures.sort_by(f64::total_cmp);
    (figures[figures.len() / 2] + figures[(figures.len() - 1) / 2]) / 2.0
}

pub fn row(measure: &str, unit: &str, ours: f64, theirs: f64, target: &str) {
    let ratio = ours / theirs;
    println!("| {measure} | {ours:.2} {unit} | {theirs:.2} {unit} | {ratio:.3} | {target} |");
}
