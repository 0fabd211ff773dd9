//! A Gradle build in the shape of the Android plugin's: tests/projects/android.

use std::collections::BTreeMap;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use hazmut::results::Status::{CompileError, Ignored, Killed, NoCoverage, Survived};
use hazmut::results::{Results, Status};

use super::{Project, answering, expect, killers, mutants, stderr};

struct Run {
    results: Results,
    before: BTreeMap<PathBuf, Vec<u8>>,
    after: BTreeMap<PathBuf, Vec<u8>>,
    mode_of_copied_secret: u32,
    used_wrapper: bool,
    outside_file: String,
    unknown_variant: String,
    rebuilt_as_paid: BTreeMap<String, Status>,
}

static RUN: LazyLock<Run> = LazyLock::new(|| {
    let project = Project::copy("tests/projects/android");
    for arguments in [
        "init --quiet",
        "add .",
        "-c user.name=t -c user.email=t@example.com -c commit.gpgsign=false commit -qm first",
        "-c tag.gpgsign=false tag v1.2",
    ] {
        let mut git = Command::new("git");
        git.current_dir(&project.root).args(arguments.split(' '));
        assert!(git.status().unwrap().success());
    }
    project.write("local.properties", "maps.key=secret\n");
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
    let copy = project.out().join("work/my app");
    let paid = answering(&results, "paid flavour", false);
    Run {
        unknown_variant: stderr(&project.try_run(&format!("--variant gold --mutant {}", paid.id))),
        rebuilt_as_paid: project.rebuild(
            "--variant paidDebug",
            &[paid, answering(&results, "exits", false)],
        ),
        after: project.snapshot(),
        mode_of_copied_secret: copy
            .join("local.properties")
            .metadata()
            .unwrap()
            .permissions()
            .mode(),
        used_wrapper: copy.join("used-wrapper").exists(),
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
    let mut names = RUN.results.tests.iter().map(|test| &test.name);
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
        ("library test", ":lib:testDebugUnitTest"),
        ("app test of library", ":app:testFreeDebugUnitTest"),
    ] {
        let verdict = expect(&RUN.results, case, [Survived, Killed]);
        assert_eq!(verdict.killed_by[0].module, suite);
    }
}

#[test]
fn mutants_of_another_flavour_are_not_scored() {
    expect(&RUN.results, "free flavour", [Survived, Killed]);
    expect(&RUN.results, "paid flavour", [Ignored; 2]);
}

#[test]
fn another_variant_can_be_chosen() {
    let paid = answering(&RUN.results, "paid flavour", false);
    assert_eq!(RUN.rebuilt_as_paid[paid.id.as_str()], Killed);
    let known = "there are freeDebug, freeRelease, paidDebug, paidRelease";
    assert!(
        RUN.unknown_variant.contains(known),
        "{}",
        RUN.unknown_variant
    );
}

#[test]
fn a_mutant_that_no_error_points_to_is_found_and_costs_only_itself() {
    let verdict = expect(&RUN.results, "does not compile", [CompileError; 2]);
    assert_eq!(
        verdict.reason.as_deref(),
        Some("this method must not change")
    );
    assert_ne!(
        mutants(&RUN.results, "library test")[0].verdict.covered_by,
        []
    );
}

#[test]
fn only_a_suite_that_differs_in_a_worker_runs_through_the_build_tool() {
    expect(&RUN.results, "own process", [Survived, Killed]);
    let [_filter, note] = &RUN.results.notes[..] else {
        panic!("{:?}", RUN.results.notes);
    };
    assert!(note.contains(":forked:testDebugUnitTest ran through the build tool"));
}

#[test]
fn an_exit_that_gradle_calls_a_success_is_a_kill() {
    expect(&RUN.results, "exits", [Survived, Killed]);
    let mutant = answering(&RUN.results, "exits", false);
    assert_eq!(RUN.rebuilt_as_paid[mutant.id.as_str()], Killed);
}
