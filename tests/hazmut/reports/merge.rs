//! `hazmut merge`, on shards that are cut from known results. run::shards has real ones.

use std::fs;

use hazmut::results::{Results, SetAside, Shard, Status, TestId, Verdict};

use super::{WATCH, mixed};
use crate::support::cli::{Ran, hazmut};
use crate::support::mutants::folder_of;
use crate::support::results::{LOCATOR, judged};

fn shard(whole: &Results, number: u32, count: u32) -> Results {
    let (mut results, shard) = (whole.clone(), Shard { number, count });
    results.shard = Some(shard);
    for mutant in &mut results.mutants {
        if !shard.holds(&mutant.id) && mutant.verdict.status != Status::Ignored {
            mutant.verdict = Verdict::default();
        }
    }
    results
}

/// With the merged results, if there are any.
fn merge(shards: &[&Results], options: &str) -> (Ran, Option<Results>) {
    let names: Vec<_> = (1..=shards.len()).map(|at| format!("s{at}")).collect();
    let files = names.iter().map(|name| format!("{name}/results.json"));
    let folder = folder_of(files.zip(shards.iter().map(|results| results.to_bytes().unwrap())));
    let ran = hazmut(folder.path(), &format!("merge {} {options}", names.join(" ")));
    let merged = fs::read(folder.path().join("hazmut-out/results.json")).ok();
    (ran, merged.map(|bytes| Results::from_bytes(&bytes).unwrap()))
}

#[test]
fn shards_in_any_order_give_the_whole_and_meet_the_gates_together() {
    let whole = mixed();
    for count in [1, 3, 20] {
        let shards: Vec<_> = (1..=count).rev().map(|number| shard(&whole, number, count)).collect();
        let (ran, merged) = merge(&Vec::from_iter(&shards), "--fail-under 61");
        ran.ends(3, "the score is 50.0% with 1 runtime error");
        assert_eq!(merged.as_ref(), Some(&whole));
    }
}

#[test]
fn what_only_one_shard_saw_is_kept_once_and_in_the_order_of_shards() {
    let whole = mixed();
    let [first, second] = [1, 2].map(|number| Results {
        duration_ms: 100 * u64::from(number),
        notes: vec![format!("of {number}"), "of both".to_owned()],
        set_aside: vec![SetAside {
            test: TestId::parse(":test", &format!("a.Flaky#on{number}")),
            reason: "is flaky".to_owned(),
        }],
        ..shard(&whole, number, 2)
    });
    let merged = merge(&[&second, &first], "").1.unwrap();
    assert_eq!(merged.duration_ms, 300);
    assert_eq!(merged.notes, ["of 1", "of both", "of 2"]);
    assert_eq!(merged.set_aside, [first.set_aside, second.set_aside].concat());
}

#[test]
fn missing_doubled_mismatched_and_unfinished_shards_are_refused() {
    let whole = mixed();
    let [first, second] = [1, 2].map(|number| shard(&whole, number, 2));
    let other_tests = ("src/test/java/app/NewTest.java", "class NewTest {}");
    let other_commit = shard(&judged(&[LOCATOR, WATCH, other_tests], &[Status::Killed]), 2, 2);
    let unfinished = shard(&judged(&[LOCATOR, WATCH], &[Status::Pending]), 2, 2);
    let altered = |change: fn(&mut Results)| {
        let mut results = second.clone();
        change(&mut results);
        results
    };
    for (others, cause) in [
        (vec![], "shard 2/2 is missing"),
        (vec![&second, &first], "shard 1/2 is given twice: s1 and s3"),
        (vec![&whole], "s2 is not a shard"),
        (vec![&shard(&whole, 2, 3)], "the number of shards"),
        (vec![&other_commit], "the project's sources"),
        (vec![&altered(|other| _ = other.mutants.pop())], "their mutants"),
        (vec![&altered(|other| other.mutants[0].replacement.push('1'))], "their mutants"),
        (vec![&altered(|other| _ = other.operators.pop())], "their operators"),
        (vec![&altered(|other| other.has_kill_matrix = true)], "--kill-matrix"),
        (vec![&altered(|other| other.setup = "other".into())], "--variant"),
        (vec![&unfinished], "shard 2/2 in s2 did not finish"),
    ] {
        let (ran, merged) = merge(&[vec![&first], others].concat(), "");
        ran.ends(1, cause);
        assert_eq!(merged, None);
    }
}

#[test]
fn shards_count_from_one_and_take_no_gate() {
    let project = folder_of([LOCATOR]);
    for shard in ["0/3", "4/3", "1/0", "2"] {
        hazmut(project.path(), &format!("run --shard {shard}")).ends(2, "K from 1 to N");
    }
    hazmut(project.path(), "run --shard 1/3 --fail-under 50").ends(2, "cannot be used with");
}
