//! What follows a run: reports in every format, gates, and the merging of shards.

mod formats;
mod gates;
mod merge;
mod page;
mod released;

use hazmut::results::Status::{Killed, NoCoverage, RuntimeError, Survived, Timeout};
use hazmut::results::{DeviceCalls, Results, SetAside, SkippedRecord, TestId, UnresolvedCall};
use hazmut::source::RelativePath;
use tempfile::TempDir;

use crate::support::mutants::folder_of;
use crate::support::results::{LOCATOR, judged};

const WATCH: (&str, &str) = (
    "src/main/kotlin/app/Watch.kt",
    "package app
fun age(fix: android.location.Location) = fix.time // hazmut: ignore RCTDGM both clocks will do
fun pace(fix: android.location.Location) = fix.speed
fun idle() = 0 // hazmut: ignore DDM once closed a socket
",
);

/// Location: RCTDGM killed, SCDM survived and timed out, and in Kotlin RCTDGM killed and ignored.
/// Bluetooth: DDM not covered, SDMC a runtime error. So three of five are detected.
fn mixed() -> Results {
    let statuses = [Killed, Survived, Timeout, NoCoverage, RuntimeError];
    judged(&[LOCATOR, WATCH], &statuses)
}

/// Text that would be markup, a script, a formula or an escape sequence in some format.
const HOSTILE: &str = "=1+1 </script><img src=x onerror=alert(1)><!-- \"q\" 'a' & ]]> `t` *b* [l](u) | @all {0} /*DATA*/";
const HOSTILE_FILE: &str = "=cmd <b x=\"1\">/<script>'a'#%`.java";

/// With [`HOSTILE`] wherever a user's text can get.
fn hostile() -> Results {
    let source = format!(
        "class A {{ long f(android.location.Location fix) {{ return fix.getTime(); }} // {HOSTILE} \u{1b}[2J\n\
         long g(android.location.Location fix) {{ return fix.getTime(); }} }}"
    );
    let mut results = judged(&[(HOSTILE_FILE, &source)], &[Survived, Killed]);
    let test = TestId::parse(":app", HOSTILE);
    for mutant in &mut results.mutants {
        mutant.verdict.covered_by = vec![test.clone()];
        (mutant.verdict.reason, mutant.verdict.log) = (Some(HOSTILE.into()), HOSTILE.into());
    }
    results.mutants[1].verdict.killed_by = vec![test.clone()];
    let (file, reason) = (RelativePath::new(HOSTILE_FILE), HOSTILE.to_owned());
    Results {
        project: HOSTILE.into(),
        has_kill_matrix: true,
        notes: vec![HOSTILE.into()],
        tests: vec![test.clone()],
        device_calls: DeviceCalls {
            resolved: 2,
            unresolved: vec![UnresolvedCall {
                file: file.clone(),
                line: 2,
                member: reason.clone(),
            }],
        },
        skipped: vec![SkippedRecord { file, line: 1, reason: reason.clone() }],
        set_aside: vec![SetAside { test, reason }],
        ..results
    }
}

/// A project's folder with nothing left in it but the results of its last run.
fn stored(results: &Results) -> TempDir {
    folder_of([("hazmut-out/results.json", results.to_bytes().unwrap())])
}
