//! Builds with the plugins that generate or rewrite code.

use hazmut::results::Status::{Killed, Survived};

use super::{Project, expect, killers};

#[test]
#[ignore = "slow: scripts/test-slow runs it"]
fn hilt_ksp_and_compose_run_in_workers_with_coverage_for_each_test() {
    let project = Project::copy("tests/projects/compose");
    let ran = project.ran("run", "--operator SCDM");
    ran.ends(0, "Tests: 3 passing, 0 set aside");
    assert!(!ran.stderr.contains("Finding out why"), "{}", ran.stderr);
    let results = project.results();
    assert_eq!(results.notes.len(), 2, "{:?}", results.notes);
    let verdict = expect(&results, "injected", [Killed, Survived]);
    assert_eq!(verdict.covered_by.len(), 1);
    let verdict = expect(&results, "composed", [Survived, Killed]);
    assert_eq!(killers(verdict), ["app.ScreenTest#showsThatAFixIsExact"]);
    expect(&results, "remembered", [Killed, Survived]);

    let stored = std::fs::read(project.out().join("history/workers/coverage.json")).unwrap();
    let coverage: hazmut::coverage::store::Coverage = serde_json::from_slice(&stored).unwrap();
    let blocks = coverage.tests.iter().map(|test| test.blocks.as_ref().unwrap());
    assert_eq!(std::collections::HashSet::<_>::from_iter(blocks).len(), 3);

    let mut command = project.command("run", "--fresh");
    command.env_remove("ANDROID_HOME").env_remove("ANDROID_SDK_ROOT");
    let _turn = super::one_build_at_a_time();
    crate::support::cli::Ran::of(&mut command)
        .ends(4, "The Android SDK is missing. Set ANDROID_HOME");
}

#[test]
#[ignore = "slow: scripts/test-slow runs it"]
fn kapt_kover_and_multiplatform_run_in_workers() {
    let project = Project::copy("tests/projects/kotlin");
    let ran = project.ran("run", "");
    ran.ends(0, "Tests: 4 passing, 0 set aside");
    assert!(!ran.stderr.contains("Finding out why"), "{}", ran.stderr);
    let results = project.results();
    assert_eq!(results.notes, [""; 0]);
    expect(&results, "kapt", [Killed, Survived]);
    expect(&results, "multiplatform", [Killed, Survived]);
    let calls = &results.device_calls;
    let unresolved = calls.unresolved.iter().map(|call| (call.line, call.member.as_str()));
    assert_eq!(Vec::from_iter(unresolved), [(16, "android.location.Location.getTime")]);
    assert_eq!(calls.resolved, 9);
}

/// Release 9 of the Android plugin gives a release no unit tests unless it is asked to.
#[test]
#[ignore = "slow: scripts/test-slow runs it"]
fn a_variant_that_fails_points_to_the_others_and_a_release_can_be_tested() {
    let project = Project::copy("tests/projects/releases");
    project.write("lib/src/free/java/Broken.java", "class Broken { Missing field; }");
    let ran = project.ran("run", "-- -PandroidPlugin=9.1.1");
    ran.ends(
        4,
        ":lib was built as freeDebug; --variant takes freeRelease, paidDebug, paidRelease.",
    );

    let results = project.run("--variant paidRelease -- -PandroidPlugin=9.1.1");
    assert_eq!(results.tests[0].suite, ":app:testPaidReleaseUnitTest");
    expect(&results, "library", [Survived, Killed]);
}
