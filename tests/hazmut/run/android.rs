//! A build with release 8 of the Android Gradle plugin, and Jetifier: tests/projects/android.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::sync::LazyLock;

use hazmut::results::Results;
use hazmut::results::Status::{CompileError, Ignored, Killed, NoCoverage, Survived};

use super::{Project, answering, expect, killers, mutants, stderr};

struct Run {
    results: Results,
    before: BTreeMap<PathBuf, Vec<u8>>,
    after: BTreeMap<PathBuf, Vec<u8>>,
    mode_of_copied_secret: u32,
    used_wrapper: bool,
    outside_file: String,
    unknown_variant: String,
}

const PAID: &str = "--variant paidOssDebug --module app,:lib";

static AS_PAID: LazyLock<Results> =
    LazyLock::new(|| project().run(&format!("--operator SCDM {PAID}")));

fn project() -> Project {
    let project = Project::copy("tests/projects/android");
    project.commit_all();
    project.git("tag v1.2");
    project.write("local.properties", "maps.key=secret\n");
    project
}

static RUN: LazyLock<Run> = LazyLock::new(|| {
    let project = project();
    let secret = project.root.join("local.properties");
    fs::set_permissions(secret, fs::Permissions::from_mode(0o600)).unwrap();
    // Not executable, as after a checkout on Windows. It writes where careless builds do.
    let wrapper =
        "touch used-wrapper .git/hooks/pre-commit\necho changed >linked\nexec gradle \"$@\"\n";
    project.write("gradlew", wrapper);
    let outside = project.root.with_file_name("outside");
    fs::write(&outside, "as it was").unwrap();
    symlink(&outside, project.root.join("linked")).unwrap();

    let before = project.snapshot();
    let results = project.run("--operator SCDM");
    let copy = project.in_copy("");
    let used_wrapper = copy.join("used-wrapper").exists();
    let paid = answering(&results, "paid flavour", false);
    Run {
        unknown_variant: stderr(&project.try_run(&format!("--variant gold --mutant {}", paid.id))),

        after: project.snapshot(),
        mode_of_copied_secret: copy
            .join("local.properties")
            .metadata()
            .unwrap()
            .permissions()
            .mode(),
        used_wrapper,
        outside_file: fs::read_to_string(outside).unwrap(),
        results,
        before,
    }
});

#[test]
fn the_user_s_tree_and_repository_are_only_read() {
    assert!(RUN.before == RUN.after);
    assert_eq!(RUN.outside_file, "as it was");
}

#[test]
fn the_build_runs_through_its_wrapper_with_git_and_its_untracked_files() {
    assert!(RUN.used_wrapper);
    assert_eq!(RUN.mode_of_copied_secret & 0o777, 0o600);
    let mut names = RUN.results.tests.iter().map(ToString::to_string);
    assert!(names.any(|name| name == "app.AppTest#settings"));
}

#[test]
fn junit_5_runs_with_its_parameters_nesting_and_tags() {
    let verdict = expect(&RUN.results, "junit 5", [Survived, Killed]);
    assert_eq!(killers(verdict), ["app.AppTest#accurate"]);
    let verdict = expect(&RUN.results, "nested", [Survived, Killed]);
    assert_eq!(killers(verdict), ["app.AppTest$Inner#nested"]);
    expect(&RUN.results, "filtered by tag", [NoCoverage; 2]);
}

#[test]
fn a_library_s_mutants_meet_the_tests_of_every_module() {
    for (case, suite) in [
        ("library test", ":lib:testFreeDebugUnitTest"),
        ("app test of library", ":app:testFreePlayDebugUnitTest"),
    ] {
        let verdict = expect(&RUN.results, case, [Survived, Killed]);
        assert_eq!(verdict.killed_by[0].suite, suite);
    }
}

#[test]
fn mutants_of_another_flavour_are_not_scored() {
    expect(&RUN.results, "free flavour", [Survived, Killed]);
    expect(&RUN.results, "paid flavour", [Ignored; 2]);
}

#[test]
#[ignore = "slow: scripts/test-slow runs it"]
fn another_variant_can_be_chosen() {
    let verdict = expect(&AS_PAID, "library test", [Survived, Killed]);
    assert_eq!(verdict.killed_by[0].suite, ":lib:testPaidDebugUnitTest");
    expect(&AS_PAID, "paid flavour", [Survived, Killed]);
}

#[test]
fn an_unknown_variant_lists_the_known_ones() {
    let known = "there are debug, freeDebug, freeOssDebug, freeOssRelease, freePlayDebug";
    assert!(RUN.unknown_variant.contains(known), "{}", RUN.unknown_variant);
}

#[test]
fn a_mutant_that_no_error_points_to_is_found_and_costs_only_itself() {
    let verdict = expect(&RUN.results, "does not compile", [CompileError; 2]);
    assert_eq!(verdict.reason.as_deref(), Some("this method must not change"));
    assert_ne!(mutants(&RUN.results, "library test")[0].verdict.covered_by, []);
}

#[test]
fn only_a_suite_that_differs_in_a_worker_runs_through_the_build_tool() {
    expect(&RUN.results, "needs Gradle", [Survived, Killed]);
    let [_filter, _variant, _untested, note] = &RUN.results.notes[..] else {
        panic!("{:?}", RUN.results.notes);
    };
    assert!(note.contains(":forked:testDebugUnitTest ran through the build tool"));
}

#[test]
fn an_exit_that_gradle_calls_a_success_is_a_kill() {
    expect(&RUN.results, "exits", [Survived, Killed]);
}

#[test]
#[ignore = "slow: scripts/test-slow runs it"]
fn rebuild_sees_an_exit_too_and_tests_another_variant() {
    let chosen = ["paid flavour", "exits"].map(|case| answering(&RUN.results, case, false));
    assert_eq!(Vec::from_iter(project().rebuild(PAID, &chosen).into_values()), [Killed; 2]);
}

#[test]
fn the_run_names_the_default_variant_and_what_it_left_out() {
    let note = &RUN.results.notes[1];
    let tested = "debug of :forked, :screen, :untested; freeDebug of :lib; freePlayDebug of :app.";
    assert!(note.contains(tested), "{note}");
    assert!(note.contains("Left out: freeOssDebug, "), "{note}");
}

#[test]
fn code_with_no_test_task_has_no_coverage_though_only_the_build_knows_its_folder() {
    expect(&RUN.results, "no test task", [NoCoverage; 2]);
    assert_eq!(RUN.results.notes[2], "No JVM test task reaches :untested.");
}

#[test]
#[ignore = "slow: scripts/test-slow runs it"]
fn only_the_named_modules_are_mutated_and_tested() {
    let results = &*AS_PAID;
    let mut files = results.mutants.iter().map(|mutant| mutant.file.as_str());
    assert!(files.all(|file| file.starts_with("app/") || file.starts_with("lib/")));
    assert!(results.tests.iter().all(|test| !test.suite.starts_with(":screen")));
    assert_eq!(results.notes[1], "Only the mutants and tests of :app, :lib are here.");
}

#[test]
fn hits_and_the_switch_pass_through_robolectric_s_sandbox() {
    let verdict = expect(&RUN.results, "sandbox", [Killed, Survived]);
    assert_eq!(verdict.covered_by.len(), 1);
    expect(&RUN.results, "stale static", [Survived, Killed]);
    let verdict = expect(&RUN.results, "other module", [Survived, Killed]);
    assert_eq!(killers(verdict), ["app.ScreenTest#seesTheRadioComeOn"]);
}

#[test]
fn a_module_that_jetifier_has_rewritten_is_loaded_anew() {
    expect(&RUN.results, "static in a jetified module", [Survived, Killed]);
}
