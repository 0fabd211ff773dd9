//! Exit code 3, and when it is due.

use std::fs;

use hazmut::mutate::OperatorSet;
use hazmut::results::Status::{
    self, CompileError, Killed, NoCoverage, Pending, RuntimeError, Survived, Timeout,
};
use hazmut::results::{Results, Shard, Verdict};

use super::{WATCH, stored};
use crate::support::cli::{Ran, hazmut};
use crate::support::mutants::folder_of;
use crate::support::results::{LOCATOR, judged};

/// Its mutants are DDM and UNA.
const GUARDED: (&str, &str) = (
    "src/main/kotlin/Stop.kt",
    "fun stop(gatt: android.bluetooth.BluetoothGatt?) { gatt?.close() }",
);

fn gate(results: &Results, thresholds: &str) -> Ran {
    hazmut(stored(results).path(), &format!("report --fail-under {thresholds}"))
}

fn against(earlier: &Results, now: &Results) -> Ran {
    let project = stored(now);
    let report = hazmut(stored(earlier).path(), "report --format json").text();
    fs::write(project.path().join("main.json"), report).unwrap();
    hazmut(project.path(), "report --no-new-survivors main.json")
}

fn locator(statuses: &[Status]) -> Results {
    judged(&[LOCATOR], statuses)
}

#[test]
fn a_score_passes_at_its_threshold_and_fails_just_under_it() {
    let statuses = [Killed, Survived, Timeout, NoCoverage, CompileError];
    let results = judged(&[LOCATOR, WATCH], &statuses);
    for passing in ["60", "60%", "scdm=50", "50,RCTDGM=100,TDC=100"] {
        gate(&results, passing).ends(0, "All gates passed");
    }
    gate(&results, "60.1").ends(3, "the score is 60.0%, under 60.1%");
    gate(&results, "50,SCDM=51").ends(3, "the score of SCDM is 50.0%, under 51%");

    let results = locator(&[Killed, Killed, Survived, Killed, Killed]);
    gate(&results, "each=100,SCDM=50").ends(0, "All gates passed");
    gate(&results, "each=100").ends(3, "the score of SCDM");
}

#[test]
fn a_threshold_that_may_be_a_slip_is_refused_before_any_build() {
    let project = folder_of([LOCATOR]);
    for (thresholds, cause) in [
        ("0.8", "write 80"),
        ("101", "from 0 to 100"),
        ("nan", "from 0 to 100"),
        ("72,5", "a fraction is written 72.5"),
        ("SCMD=50", "`SCMD` is not among the operators of this run"),
    ] {
        hazmut(project.path(), &format!("run --fail-under {thresholds}")).ends(2, cause);
        assert!(!project.path().join("hazmut-out").exists());
    }
}

#[test]
fn nothing_to_test_passes_but_nothing_tested_fails() {
    gate(&judged(&[], &[]), "100").ends(0, "no mutant to test");
    let broken = locator(&[CompileError]);
    gate(&broken, "0").ends(3, "the score is unknown: 5 compile error");
    against(&locator(&[Killed]), &broken).ends(3, "the score is unknown");
}

#[test]
fn a_runtime_error_counts_against_every_gate() {
    let results = locator(&[Killed, RuntimeError, RuntimeError, Killed, Killed]);
    let said = "the score is 60.0% with 2 runtime errors counted as undetected, under 100%";
    gate(&results, "100").ends(3, said);
    gate(&results, "60,DDM=100").ends(0, "All gates passed");
    gate(&results, "each=1").ends(3, "the score of SCDM is unknown");
    against(&locator(&[Killed]), &results).ends(3, "2 new survivors");
    against(&locator(&[Survived]), &results).ends(0, "All gates passed");
    against(&results, &results).ends(0, "All gates passed");
    against(&results, &locator(&[Killed, Survived, Killed, Killed, Killed]))
        .ends(3, "1 new survivor");
}

#[test]
fn an_operator_whose_mutants_were_all_left_unbuilt_passes_no_gate() {
    let mut results = locator(&[Killed]);
    results.mutants[0].verdict = Verdict::unbuilt();
    results.mutants[3].verdict = Verdict::because(Status::Ignored, "closed again later");
    gate(&results, "100,DDM=100").ends(0, "All gates passed");
    for thresholds in ["RCTDGM=0", "each=50"] {
        gate(&results, thresholds).ends(3, "RCTDGM is unknown: the tested build leaves out");
    }
}

#[test]
fn a_folder_with_no_app_source_passes_no_gate() {
    let empty = tempfile::tempdir().unwrap();
    hazmut(empty.path(), "run --fail-under 80").ends(1, "has no Java or Kotlin app source");
}

#[test]
fn the_results_of_a_filtered_run_say_so() {
    let project = folder_of([LOCATOR]);
    hazmut(project.path(), "run --operator TDC, --api location").text();
    let shown = hazmut(project.path(), "report").text();
    for filter in ["--operator TDC", "--api location"] {
        let note = format!("Only the mutants of {filter} are here.");
        assert!(shown.contains(&note), "{shown}");
    }
}

#[test]
fn partial_results_pass_no_gate() {
    let interrupted = locator(&[Killed, Killed, Killed, Killed, Pending]);
    let shard = Results { shard: Some(Shard { number: 1, count: 2 }), ..locator(&[Killed]) };
    for results in [&interrupted, &shard] {
        for thresholds in ["0", "DDM=0", "each=0"] {
            gate(results, thresholds).ends(3, "partial results pass no gate");
        }
        against(&locator(&[Survived]), results).ends(3, "partial results pass no gate");
    }
    against(&interrupted, &locator(&[Killed])).ends(1, "main.json is partial");
}

#[test]
fn only_a_mutant_that_was_not_undetected_before_is_a_new_survivor() {
    let earlier = locator(&[Survived, NoCoverage, Killed, Killed, Killed]);
    let moved = format!("// A new first line.\n{}", LOCATOR.1);
    let now = |statuses| judged(&[(LOCATOR.0, &moved)], statuses);
    against(&earlier, &now(&[NoCoverage, Survived, Killed, Killed, Killed]))
        .ends(0, "All gates passed");

    let worse = now(&[Killed, Killed, Killed, NoCoverage, Killed]);
    let ran = against(&earlier, &worse);
    ran.ends(3, "1 new survivor since the earlier report:\n  src/main/java/app/Locator.java:8:");
    ran.ends(3, &worse.mutants[3].id);

    let project = stored(&worse);
    hazmut(project.path(), "report --no-new-survivors gone.json")
        .ends(1, "cannot read the earlier report");
}

#[test]
fn the_survivors_of_an_operator_that_the_earlier_run_lacked_are_not_new() {
    let now = judged(&[GUARDED], &[Killed, Survived]);
    let mut paper = now.clone();
    paper.operators.retain(|operator| operator.set == Some(OperatorSet::Paper));
    paper.mutants.truncate(1);
    against(&paper, &now).ends(0, "All gates passed");

    let mut no_site = now.clone();
    no_site.mutants.truncate(1);
    against(&no_site, &now).ends(3, "1 new survivor");

    // A report of the first release names no operators.
    let project = stored(&now);
    fs::write(project.path().join("main.json"), r#"{"config": {}, "files": {}}"#).unwrap();
    hazmut(project.path(), "report --no-new-survivors main.json").ends(0, "All gates passed");
}

#[test]
fn each_set_has_a_score_of_its_own() {
    let project = stored(&judged(&[GUARDED], &[Killed, Survived]));
    let report = hazmut(project.path(), "report --format json").json();
    let score = |set: &str| report["config"]["sets"][set]["score"].as_f64();
    assert_eq!((score("paper"), score("extended")), (Some(100.0), Some(0.0)));
    let page = hazmut(project.path(), "report --format markdown").text();
    assert!(
        page.contains("| paper | 1 | 1 | 0 |") && page.contains("| extended | 1 | 0 | 1 |"),
        "{page}"
    );
}
