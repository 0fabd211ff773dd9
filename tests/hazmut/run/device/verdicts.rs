//! What becomes of each case in tests/projects/instrumented, on two devices.

use std::sync::LazyLock;

use hazmut::results::Results;
use hazmut::results::Status::{Killed, NoCoverage, RuntimeError, Survived, Timeout};

use super::simulator::Network;
use super::{CASES, instrumented, output, verdict};
use crate::run::{killers, stderr};

struct Run {
    results: Results,
    is_tree_unchanged: bool,
    /// What `coverage --module lib` printed afterwards.
    library_coverage: String,
    /// For each device.
    installs: Vec<Vec<String>>,
    switches: Vec<Vec<String>>,
    traces: Vec<Vec<String>>,
}

/// The second device has Android 5: no exit status, no runtime permissions, short commands.
static RUN: LazyLock<Run> = LazyLock::new(|| {
    let project = instrumented();
    let network = Network::start(&[(34, &[]), (21, &[])]);
    let before = project.snapshot();
    let arguments = format!("{CASES} --device emulator-5554,emulator-5556");
    let results = project.finish(network.hazmut(&project, "run", &arguments));
    let devices = || network.devices.iter();
    Run {
        results,
        is_tree_unchanged: before == project.snapshot(),
        installs: devices().map(|device| device.journal("install")).collect(),
        switches: devices().map(|device| device.journal("process")).collect(),
        traces: devices().map(|device| device.traces()).collect(),
        library_coverage: {
            let arguments = "--device emulator-5554 --module lib --format json";
            let output = output(&network, &project, "coverage", arguments);
            assert!(output.status.success(), "{}", stderr(&output));
            String::from_utf8(output.stdout).unwrap()
        },
    }
});

#[track_caller]
fn expect_kill(case: &str, killer: &str) {
    let verdict = verdict(&RUN.results, case);
    let found = (verdict.status, killers(verdict));
    assert_eq!(found, (Killed, vec![killer.to_owned()]), "{case}: {verdict:#?}");
}

#[test]
fn only_what_the_jvm_tests_leave_goes_to_a_device() {
    expect_kill("killed on the JVM", "app.UnitTest#checksOne");
    expect_kill("survives the JVM", "app.AppTest#checks");
    let mut mutants = RUN.results.mutants.iter();
    let on_jvm = verdict(&RUN.results, "killed on the JVM");
    let number = mutants.position(|mutant| mutant.verdict == *on_jvm).unwrap();
    assert!(!RUN.switches.concat().contains(&number.to_string()));

    let survivor = verdict(&RUN.results, "survives both");
    let covering: Vec<_> = survivor.covered_by.iter().map(ToString::to_string).collect();
    assert_eq!(survivor.status, Survived);
    assert_eq!(covering, ["app.AppTest#checks", "app.UnitTest#checksOne"]);
}

#[test]
fn both_devices_work_from_one_install_and_keep_no_trace() {
    let packages = ["com.example.app", "com.example.app.test", "com.example.lib.test"];
    assert_eq!(RUN.installs[1], packages);
    for switches in &RUN.switches {
        let is_mutant = |line: &String| {
            line.parse().is_ok_and(|number: usize| number < RUN.results.mutants.len())
        };
        assert!(switches.iter().any(is_mutant), "{switches:?}");
    }
    assert_eq!(RUN.traces.concat(), [""; 0]);
    assert!(RUN.is_tree_unchanged);
}

#[test]
fn tests_that_fail_crash_are_skipped_or_are_filtered_out_cover_nothing() {
    assert_eq!(verdict(&RUN.results, "no trusted test").status, NoCoverage);
    let set_aside: Vec<_> = RUN
        .results
        .set_aside
        .iter()
        .map(|aside| format!("{} {}", aside.test, aside.reason))
        .collect();
    let expected = [
        "app.AppTest#crashes crashes with no mutant: Process crashed.",
        "app.AppTest#fails fails with no mutant: the test failed",
    ];
    assert_eq!(set_aside, expected);
}

#[test]
fn the_runner_gets_the_arguments_of_the_variant_as_they_are_written() {
    let mut tests = RUN.results.tests.iter();
    assert!(tests.any(|test| test.to_string() == "app.AppTest#getsTheBuildsArguments"));
}

#[test]
fn a_crash_is_a_kill() {
    expect_kill("uncaught exception", "app.AppTest#background");
    expect_kill("exit", "app.AppTest#exits");
    let early = verdict(&RUN.results, "crash at start-up");
    assert_eq!(early.status, Killed);
    assert!(early.log.contains("lost at start-up"), "{}", early.log);
}

#[test]
fn a_hang_is_a_timeout() {
    let verdict = verdict(&RUN.results, "hang");
    assert_eq!(verdict.status, Timeout);
    assert_eq!(killers(verdict), ["app.AppTest#hangs"]);
}

#[test]
fn a_failure_in_a_class_s_set_up_is_that_of_its_tests() {
    expect_kill("class set-up", "app.StateTest#reliesOnEarlierCode");
}

#[test]
fn any_name_selects_its_test() {
    let odd = r#"app.NamesTest#has$Dollar[it's "quoted", with $HOME; `id` #1] \ é]"#;
    expect_kill("odd names", odd);
    assert_eq!(verdict(&RUN.results, "odd names").covered_by.len(), 3);
}

#[test]
fn a_requested_test_that_does_not_run_is_no_survival() {
    let verdict = verdict(&RUN.results, "test does not run");
    assert_eq!(verdict.status, RuntimeError);
    let reason = "app.VanishingTest#isNamedByTheApp[1] did not run";
    assert_eq!(verdict.reason.as_deref(), Some(reason));
}

#[test]
fn the_switch_and_the_coverage_reach_other_processes() {
    expect_kill("other process", "app.AppTest#remote");
}

#[test]
fn code_that_runs_once_meets_the_tests_that_rely_on_it() {
    for case in ["start-up", "runs once"] {
        expect_kill(case, "app.StateTest#reliesOnEarlierCode");
        assert!(verdict(&RUN.results, case).is_static);
    }
    assert!(!verdict(&RUN.results, "exit").is_static);
    let mut tests = RUN.results.tests.iter();
    assert!(tests.any(|test| test.to_string() == "app.FirstTest#passesOnceInAProcess"));
}

#[test]
fn a_library_s_tests_get_new_data_and_their_permissions_each_time() {
    expect_kill("library test", "lib.LibraryTest#own");
    expect_kill("app test of library", "app.AppTest#library");
}

#[test]
fn one_module_s_tests_can_be_chosen() {
    let printed = &RUN.library_coverage;
    assert!(printed.contains("lib.LibraryTest#own"), "{printed}");
    assert!(!printed.contains("app.AppTest"), "{printed}");
}

#[test]
fn a_mutant_that_breaks_the_switched_build_is_installed_alone() {
    expect_kill("own build", "lib.LibraryTest#pinned");
}

#[test]
fn a_kill_keeps_the_app_s_logcat_and_no_other() {
    let log = &verdict(&RUN.results, "survives the JVM").log;
    assert_eq!(log.matches("what the app logs").count(), 1, "{log}");
    assert!(!log.contains("another app"), "{log}");
}
