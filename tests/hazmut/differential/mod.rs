//! Looks for wrong verdicts and unsafe selections in projects that are made from a seed.
//!
//! A project is a row of packages that share nothing, called islands. So one run of the build on a
//! clean checkout, with one patch or edit in each island, gives the truth about all of those.
//! `scripts/differential` runs many seeds.

mod checkout;
mod grammar;
mod render;
mod stores;

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::process::Command;

use hazmut::build::outcome::Outcome;
use hazmut::results::{MutantRecord, Status};

use self::checkout::{Checkout, Outcomes, Setup};
use self::grammar::Island;
use self::render::Values;
use crate::run::one_build_at_a_time;
use crate::support::cli::Ran;

/// Of one seed.
struct Subject {
    setup: Setup,
    islands: Vec<Island>,
    /// What each check sees in the build, and so expects.
    values: Values,
    outcomes: Outcomes,
    original: Checkout,
}

/// What was compared, and what was wrong.
#[derive(Debug, Default)]
struct Tally {
    mutants: usize,
    killed: usize,
    edits: usize,
    changed_outcomes: usize,
    selected: usize,
    tests: usize,
    faults: Vec<String>,
}

#[test]
fn junit_4_under_maven() {
    expect_no_fault(0, 6, 2);
}

#[test]
fn the_junit_platform_under_gradle() {
    expect_no_fault(4, 6, 2);
}

#[test]
fn testng_under_maven() {
    expect_no_fault(2, 4, 1);
}

/// The seeds in `HAZMUT_SEEDS`, as `FIRST..END`.
#[test]
#[ignore = "slow: scripts/differential runs it"]
fn many_seeds() {
    let seeds = env::var("HAZMUT_SEEDS").unwrap_or("6..8".into());
    let (first, end) = seeds.split_once("..").unwrap();
    let mut faults = Vec::new();
    for seed in first.parse().unwrap()..end.parse().unwrap() {
        let tally = compare(seed, 25, 4);
        println!("seed {seed}, {:?}: {tally:?}", Setup::of(seed));
        faults.extend(tally.faults);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn expect_no_fault(seed: u64, islands: usize, edits: usize) {
    let tally = compare(seed, islands, edits);
    assert!(tally.faults.is_empty(), "{}", tally.faults.join("\n"));
    // Neither a project that nothing kills in nor selecting everything would pass for agreement.
    assert!(0 < tally.killed && tally.killed < tally.mutants, "{tally:?}");
    assert!(0 < tally.changed_outcomes && tally.selected < tally.tests, "{tally:?}");
}

fn compare(seed: u64, islands: usize, edits: usize) -> Tally {
    let _turn = one_build_at_a_time();
    let (setup, mut random) = (Setup::of(seed), fastrand::Rng::with_seed(seed));
    let islands: Vec<_> =
        (0..islands).map(|number| Island::new(number, setup, &mut random)).collect();
    let recording = Checkout::of(setup, &islands, None);
    recording.test();
    let values = recording.recorded_values();
    let outcomes = Checkout::of(setup, &islands, Some(&values)).test();
    let original = Checkout::of(setup, &islands, Some(&values));
    let (subject, mut tally) =
        (Subject { setup, islands, values, outcomes, original }, Tally::default());
    subject.compare_verdicts(&mut tally);
    for _ in 0..if tally.mutants == 0 { 0 } else { edits } {
        let edited: Vec<_> =
            subject.islands.iter().map(|island| island.edited(setup, &mut random)).collect();
        subject.compare_selections(&edited, &mut tally);
    }
    if !tally.faults.is_empty() && env::var_os("HAZMUT_SEEDS").is_some() {
        tally.faults.push(format!("seed {seed} is kept in {}", subject.original.keep().display()));
    }
    tally
}

/// The number of the island that a file or a class lies in.
fn island_of(name: &str) -> usize {
    let (_, rest) = name.split_once("island").unwrap_or_else(|| panic!("{name} is in no island"));
    rest.split(|letter: char| !letter.is_ascii_digit()).next().unwrap().parse().unwrap()
}

impl Subject {
    fn checkout(&self, islands: &[Island]) -> Checkout {
        Checkout::of(self.setup, islands, Some(&self.values))
    }

    fn compare_verdicts(&self, tally: &mut Tally) {
        let operators = "--operator RCTDGM,SCDM";
        self.original.hazmut("generate", operators).text();
        self.original.hazmut("run", operators).text();
        let results = self.original.project.results();
        let slow = results.notes.iter().filter(|note| note.contains("through the build tool"));
        tally.faults.extend(slow.cloned());
        if !tally.faults.is_empty() && env::var_os("HAZMUT_BINARY").is_none() {
            return;
        }
        let mut by_island = BTreeMap::<_, Vec<&MutantRecord>>::new();
        for mutant in &results.mutants {
            by_island.entry(island_of(mutant.file.as_str())).or_default().push(mutant);
        }
        while by_island.values().any(|mutants| !mutants.is_empty()) {
            let round: Vec<_> = by_island.values_mut().filter_map(Vec::pop).collect();
            let patched = self.checkout(&self.islands);
            for mutant in &round {
                let patch =
                    self.original.project.out().join(format!("mutants/{}/mutant.patch", mutant.id));
                Ran::of(
                    Command::new("git").current_dir(&patched.project.root).arg("apply").arg(patch),
                )
                .text();
            }
            let failing = self.newly_failing(&patched.test());
            for mutant in round {
                let is_killed = failing.contains(&island_of(mutant.file.as_str()));
                let status = mutant.verdict.status;
                let expected: &[_] = if is_killed {
                    &[Status::Killed]
                } else {
                    &[Status::Survived, Status::NoCoverage]
                };
                if !expected.contains(&status) {
                    tally.faults.push(format!(
                        "{} in {} is {status}, and should be {}",
                        mutant.id, mutant.file, expected[0]
                    ));
                }
                tally.mutants += 1;
                tally.killed += usize::from(is_killed);
            }
        }
    }

    /// The islands in which a test fails that does not with no mutant.
    fn newly_failing(&self, outcomes: &Outcomes) -> BTreeSet<usize> {
        let is_new = |(test, outcome): &(&String, &Outcome)| {
            outcome.failure().is_some()
                && self.outcomes.get(*test).is_none_or(|usual| usual.failure().is_none())
        };
        outcomes.iter().filter(is_new).map(|(test, _)| island_of(test)).collect()
    }

    /// Each edit is selected for by itself, so that no other makes up for it.
    fn compare_selections(&self, edited: &[Island], tally: &mut Tally) {
        let outcomes = self.checkout(edited).test();
        let new = self.checkout(&self.islands);
        for (number, island) in edited.iter().enumerate() {
            new.replace_island(island, &self.values);
            let arguments = format!("--format json --new {}", new.project.root.display());
            let json = self.original.hazmut("select", &arguments).json();
            new.replace_island(&self.islands[number], &self.values);
            let selected = json["selected"]
                .as_array()
                .unwrap()
                .iter()
                .map(|test| checkout::declared(test.as_str().unwrap()));
            let selected: BTreeSet<_> = selected.collect();
            for (test, outcome) in outcomes.iter().filter(|(test, _)| island_of(test) == number) {
                let usual = self.outcomes.get(test).unwrap_or(&Outcome::Skipped);
                if std::mem::discriminant(usual) == std::mem::discriminant(outcome) {
                    continue;
                }
                tally.changed_outcomes += 1;
                let class = test.split('#').next().unwrap();
                // A failure of a class's set-up has no method, and a spec's tests none that hazmut can name.
                let is_whole = |other: &String| {
                    other.starts_with(&format!("{class}#"))
                        && (other.ends_with('*') || !test.contains("#test"))
                };
                if !selected.contains(test) && !selected.iter().any(is_whole) {
                    tally.faults.push(format!("{test} is left out after: {}", island.edit));
                }
            }
            tally.edits += 1;
            tally.selected += selected.len();
            tally.tests += json["total"].as_u64().unwrap() as usize;
        }
    }
}
