//! results.json: results on disk, versioned, from which `report` and `merge` work.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};

use super::{Results, TestId, test_numbers};

pub const RESULTS_FILE: &str = "results.json";
const FORMAT: u32 = 1;

/// Tests are named once and numbered, as names would repeat a million times in a large run.
#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    /// With no tests in its verdicts.
    results: Results,
    tests: Vec<TestId>,
    /// For each mutant, the numbers of its covering and its killing tests.
    links: Vec<[Vec<usize>; 2]>,
}

/// Read first, since a file of another format may differ in everything else.
#[derive(Deserialize)]
struct Version {
    format: Option<u32>,
}

impl Results {
    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let all = self.all_tests();
        let mut results = self.clone();
        let verdicts = results.mutants.iter_mut().map(|mutant| &mut mutant.verdict);
        let links = verdicts
            .map(|verdict| [&mut verdict.covered_by, &mut verdict.killed_by].map(std::mem::take))
            .map(|lists| lists.map(|tests| test_numbers(&all, &tests)))
            .collect();
        let tests = all.into_iter().cloned().collect();
        Ok(serde_json::to_vec(&Stored { format: FORMAT, results, tests, links })?)
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let damaged = "it is damaged or incomplete";
        match serde_json::from_slice::<Version>(bytes).context(damaged)?.format {
            Some(FORMAT) => {}
            Some(other) => bail!("it has format {other}, and this hazmut reads format {FORMAT}"),
            None => bail!("it is not a {RESULTS_FILE} of hazmut's"),
        }
        let Stored { mut results, tests, links, .. } =
            serde_json::from_slice(bytes).context(damaged)?;
        ensure!(links.len() == results.mutants.len(), damaged);
        ensure!(
            results.shard.is_none_or(|shard| (1..=shard.count).contains(&shard.number)),
            damaged
        );
        let named = |numbers: Vec<usize>| {
            let named: Option<_> = numbers.iter().map(|&at| tests.get(at).cloned()).collect();
            named.context(damaged)
        };
        for (mutant, [covering, killing]) in results.mutants.iter_mut().zip(links) {
            mutant.verdict.covered_by = named(covering)?;
            mutant.verdict.killed_by = named(killing)?;
        }
        for mutant in &results.mutants {
            ensure!(results.sources.contains_key(&mutant.file), damaged);
            ensure!(results.operator(&mutant.operator).is_some(), damaged);
        }
        Ok(results)
    }

    /// Reads a results file, or the one in a run's output folder.
    pub fn load(path: &Path) -> Result<Self> {
        let file = if path.is_dir() { path.join(RESULTS_FILE) } else { path.to_owned() };
        ensure!(
            file.exists(),
            "there are no results at {}; `hazmut run` writes them as it ends, \
             and goes on from where an earlier run was killed",
            path.display()
        );
        let read = || Self::from_bytes(&fs::read(&file)?);
        read().with_context(|| format!("cannot read {}", file.display()))
    }
}
