//! The results of all shards of a run, joined into those of the whole run.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};

use super::{Results, Shard, Status};

/// Each shard comes with the name that errors call it by.
pub fn merge(shards: &[(String, Results)]) -> Result<Results> {
    let (first_name, first) = shards.first().context("there are no shards to merge")?;
    let count = shard_of(first_name, first)?.count;
    let mut by_number = BTreeMap::new();
    for (name, results) in shards {
        let shard = shard_of(name, results)?;
        if let Some(difference) = difference(first, results) {
            bail!("{first_name} and {name} are not shards of one run: they differ in {difference}");
        }
        if let Some((other, _)) = by_number.insert(shard.number, (name, results)) {
            bail!("shard {shard} is given twice: {other} and {name}");
        }
    }
    if let Some(number) = (1..=count).find(|number| !by_number.contains_key(number)) {
        bail!(
            "shard {} is missing: {} of {count} are given",
            Shard { number, count },
            shards.len()
        );
    }

    let mut whole = Results {
        shard: None,
        duration_ms: 0,
        notes: Vec::new(),
        set_aside: Vec::new(),
        ..first.clone()
    };
    for (number, (name, results)) in by_number {
        let shard = Shard { number, count };
        for (merged, mutant) in whole.mutants.iter_mut().zip(&results.mutants) {
            if shard.holds(&mutant.id) {
                ensure!(
                    mutant.verdict.status != Status::Pending,
                    "shard {shard} in {name} did not finish: {} has no verdict",
                    mutant.id
                );
                merged.verdict = mutant.verdict.clone();
            }
        }
        whole.duration_ms = whole.duration_ms.saturating_add(results.duration_ms);
        // A test may be flaky on one machine only, and a shard with no mutants runs no tests.
        extend_distinct(&mut whole.tests, &results.tests, |test| test);
        extend_distinct(&mut whole.set_aside, &results.set_aside, |other| &other.test);
        extend_distinct(&mut whole.notes, &results.notes, |note| note);
        if whole.device_calls.is_empty() {
            whole.device_calls = results.device_calls.clone();
        }
    }
    Ok(whole)
}

fn shard_of(name: &str, results: &Results) -> Result<Shard> {
    results.shard.with_context(|| format!("{name} is not a shard: it was run without --shard"))
}

fn difference(one: &Results, other: &Results) -> Option<&'static str> {
    let count = |results: &Results| results.shard.map(|shard| shard.count);
    let same_mutants = one.mutants.len() == other.mutants.len()
        && one
            .mutants
            .iter()
            .zip(&other.mutants)
            .all(|(a, b)| a.id == b.id && a.replacement == b.replacement);
    let checks = [
        (count(one) == count(other), "the number of shards"),
        (one.fingerprint == other.fingerprint, "the project's sources or ignored mutants"),
        (one.setup == other.setup, "--variant, --strategy, --device or --since"),
        (one.operators == other.operators, "their operators"),
        (same_mutants, "their mutants"),
        (one.has_kill_matrix == other.has_kill_matrix, "--kill-matrix"),
    ];
    checks.into_iter().find(|(same, _)| !same).map(|(_, what)| what)
}

fn extend_distinct<T: Clone, K: Ord + Clone>(all: &mut Vec<T>, more: &[T], key: impl Fn(&T) -> &K) {
    let mut seen: BTreeSet<_> = all.iter().map(&key).cloned().collect();
    all.extend(more.iter().filter(|item| seen.insert(key(item).clone())).cloned());
}
