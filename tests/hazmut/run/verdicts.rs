//! What a verdict must mean, on tests/projects/verdicts under Maven.

use std::sync::LazyLock;

use hazmut::results::Results;
use hazmut::results::Status::{Ignored, Killed, NoCoverage, RuntimeError, Survived, Timeout};

use super::{Project, answering, expect, killers, mutants};

const PROJECT: &str = "tests/projects/verdicts";

/// With one job, each harmful mutant is followed in the same worker by its would-be victim.
static RUN: LazyLock<Results> =
    LazyLock::new(|| Project::copy(PROJECT).run("--operator SCDM,TDL --jobs 1"));

#[test]
fn workers_have_the_settings_of_the_build_s_own_test_jvm() {
    let name = "app.CasesTest#hasTheBuildsSettings";
    assert!(RUN.tests.iter().any(|test| test.to_string() == name));
    let filter = "Only the mutants of --operator SCDM,TDL are here.";
    assert_eq!(RUN.notes, [filter]);
}

#[test]
fn a_mutant_meets_only_the_tests_that_reach_it() {
    let verdict = expect(&RUN, "asserted", [Survived, Killed]);
    assert_eq!(killers(verdict), ["app.CasesTest#asserts"]);
    assert_eq!(verdict.covered_by, verdict.killed_by);
    expect(&RUN, "untested", [NoCoverage; 2]);
}

#[test]
fn a_test_that_the_build_excludes_does_not_run() {
    expect(&RUN, "excluded", [NoCoverage; 2]);
}

#[test]
fn each_parameter_is_a_test_of_its_own() {
    let verdict = expect(&RUN, "parameterized", [Survived, Killed]);
    let name = r#"app.ParameterTest#sees[checks, "quoted" (too)]"#;
    assert_eq!((killers(verdict), verdict.covered_by.len()), (vec![name.to_owned()], 2));
}

#[test]
fn failing_and_flaky_tests_are_named_and_kill_nothing() {
    let names: Vec<_> = RUN.set_aside.iter().map(|aside| &aside.test.method).collect();
    assert_eq!(names, ["fails", "flickers", "shows[bad true]"]);
    expect(&RUN, "failing", [NoCoverage; 2]);
    expect(&RUN, "flaky", [NoCoverage; 2]);
}

#[test]
fn a_mutant_that_never_reports_being_on_is_an_error_and_no_survivor() {
    expect(&RUN, "no echo", [RuntimeError; 2]);
}

#[test]
fn code_that_runs_once_meets_every_test_that_relies_on_it() {
    for (case, killer) in [
        ("static initialiser", "app.OnceTest#reliesOnInitialiser"),
        ("helper of initialiser", "app.OnceTest#reliesOnHelper"),
        ("marks a library", "app.OnceTest#reliesOnMark"),
    ] {
        let verdict = expect(&RUN, case, [Survived, Killed]);
        assert_eq!((killers(verdict), verdict.is_static), (vec![killer.to_owned()], true));
    }
}

#[test]
fn a_singleton_is_used_for_the_first_time_in_every_trial() {
    let verdict = expect(&RUN, "first use", [Survived, Killed]);
    assert_eq!(killers(verdict), ["app.OnceTest#passesOncePerProcess"]);
}

#[test]
fn a_case_that_a_mutant_renames_is_still_the_same_test() {
    expect(&RUN, "names a case", [Survived; 2]);
}

#[test]
fn a_suite_s_members_run_after_its_set_up() {
    let verdict = expect(&RUN, "suite set-up", [Survived, Killed]);
    assert_eq!(killers(verdict), ["app.SuiteTest$Member#reliesOnSuite"]);
}

#[test]
fn shared_state_is_seen_whatever_it_is_called_and_wherever_it_lies() {
    for (case, killer) in [
        ("named like a logger", "noneRejected"),
        ("sticky event", "posts"),
        ("thread local", "keeps"),
        ("stale file", "saves"),
        ("stale temporary file", "savesForNow"),
        ("preference", "prefers"),
    ] {
        let verdict = expect(&RUN, case, [Survived, Killed]);
        assert_eq!(killers(verdict), [format!("app.LeftoversTest#{killer}")]);
    }
}

#[test]
fn a_test_that_fails_alone_and_passes_in_the_build_s_order_kills_nothing() {
    expect(&RUN, "masked by an earlier test", [Survived; 2]);
}

#[test]
fn a_test_that_waits_and_then_passes_is_no_time_out() {
    expect(&RUN, "is waited for", [Survived; 2]);
}

#[test]
fn a_class_s_set_up_is_covered_by_all_of_its_tests() {
    let verdict = expect(&RUN, "class set-up", [Survived, Killed]);
    assert_eq!(verdict.covered_by.len(), 2);
}

#[test]
fn a_class_of_ordered_tests_runs_whole() {
    let verdict = expect(&RUN, "ordered", [Survived, Killed]);
    assert_eq!(killers(verdict), ["app.OrderedTest#second"]);
}

#[test]
fn what_an_earlier_run_left_in_a_static_field_saves_no_mutant() {
    expect(&RUN, "stale static", [Survived, Killed]);
}

#[test]
fn a_mutant_is_killed_by_a_later_test_that_sees_what_it_left_in_a_static_field() {
    let verdict = expect(&RUN, "pollutes", [Survived, Killed]);
    assert_eq!(killers(verdict), ["app.LaterTest#minds"]);
}

#[test]
fn what_a_mutant_leaves_in_a_library_or_a_file_counts_for_it_and_for_no_other() {
    for (case, killer) in [
        ("sets a property", "app.PickyTest#mindsProperty"),
        ("stale property", "app.OutsideTest#announces"),
        ("leaves a file", "app.PickyTest#mindsFiles"),
        ("deletes a file", "app.OutsideTest#keepsPlaces"),
    ] {
        assert_eq!(killers(expect(&RUN, case, [Survived, Killed])), [killer]);
    }
    expect(&RUN, "after files", [Survived; 2]);
}

#[test]
fn mutants_of_a_file_that_the_build_leaves_out_are_not_scored() {
    expect(&RUN, "not compiled", [Ignored; 2]);
}

#[test]
fn what_an_earlier_mutant_spoiled_kills_no_other() {
    expect(&RUN, "after spoiling", [Survived; 2]);
    expect(&RUN, "after littering", [Survived; 2]);
    expect(&RUN, "after leaking", [Survived; 2]);
}

#[test]
fn hits_on_other_threads_count_even_after_the_last_test() {
    expect(&RUN, "other thread", [Survived, Killed]);
    assert_eq!(mutants(&RUN, "late trap")[0].verdict.status, Killed);
}

#[test]
fn a_trap_is_killed_if_a_passing_test_reaches_it_though_the_app_catches_it() {
    let verdict = &mutants(&RUN, "caught trap")[0].verdict;
    assert_eq!(killers(verdict), ["app.CasesTest#swallowsTrap"]);
    let verdict = &mutants(&RUN, "trap of failing test")[0].verdict;
    assert_eq!(verdict.status, NoCoverage);
}

#[test]
fn a_mutant_that_exits_or_exhausts_the_jvm_is_killed() {
    for case in ["exits", "fills memory", "fills stack"] {
        expect(&RUN, case, [Survived, Killed]);
    }
}

#[test]
fn a_mutant_that_hangs_times_out() {
    let verdict = expect(&RUN, "hangs", [Survived, Timeout]);
    assert_eq!(killers(verdict), ["app.HarmTest#hangs"]);
}

#[test]
fn using_the_standard_streams_or_leaking_a_thread_fails_no_test() {
    for case in ["floods", "reads input", "leaks a thread"] {
        expect(&RUN, case, [Survived; 2]);
    }
}

#[test]
fn a_mutant_that_breaks_the_switched_build_gets_its_own() {
    let verdict = expect(&RUN, "own build", [Survived, Killed]);
    assert_eq!(killers(verdict), ["app.CasesTest#needsOwnBuild"]);
    assert_eq!(verdict.covered_by, []);
}

#[test]
#[ignore = "slow: scripts/test-slow runs it"]
fn rebuild_follows_the_same_rules() {
    let expected = [
        (mutants(&RUN, "caught trap")[0], Killed),
        (mutants(&RUN, "trap of failing test")[0], Survived),
        (answering(&RUN, "exits", false), Killed),
        (answering(&RUN, "leaves a file", false), Killed),
        (answering(&RUN, "after files", true), Survived),
        (answering(&RUN, "stale file", false), Killed),
        (answering(&RUN, "stale temporary file", false), Killed),
        (answering(&RUN, "names a case", false), Survived),
        (answering(&RUN, "hangs", false), Timeout),
    ];
    let statuses = Project::copy(PROJECT).rebuild("", &expected.map(|(mutant, _)| mutant));
    for (mutant, status) in expected {
        assert_eq!(statuses[mutant.id.as_str()], status, "{mutant:#?}");
    }
}

#[test]
fn tests_that_share_a_file_kill_nothing_in_parallel() {
    let results = Project::copy(PROJECT).run("--operator RCTDGM --jobs 3");
    let statuses: Vec<_> = results.mutants.iter().map(|mutant| mutant.verdict.status).collect();
    assert_eq!(statuses, [Survived; 12]);
}
