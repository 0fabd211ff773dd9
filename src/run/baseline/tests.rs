//! Tests that misbehave in ways and at moments that a real JVM cannot be held to.

use super::*;
use crate::run::executor::TestRun;

/// What each test does is in its name.
#[derive(Default)]
struct Suite {
    processes: usize,
    /// How often each test has run in this process.
    runs: HashMap<TestId, usize>,
}

impl Suite {
    fn run(&mut self, test: &TestId, state: State) -> Option<TestRun> {
        let count = self.runs.entry(test.clone()).or_default();
        *count += 1;
        let (count, is_first) = (*count, *count == 1 || state == State::Reloaded);
        let passes = match test.method() {
            "missing" => return None,
            "broken" => false,
            "once" => is_first,
            "late" => count > 1,
            "second" => count != 2,
            "lucky" => count == 4,
            "worn" => is_first && self.processes == 1,
            // It passed only after a flaky test, which the next round leaves out.
            "dependent" => self.processes == 1,
            "unloadable" => state != State::Reloaded,
            _ => true,
        };
        let hits = match test.method() {
            "lazy" if is_first => vec![(1, 1), (2, 1), (3, 2)],
            "lazy" => vec![(2, 1), (3, 1), (4, 1)],
            "once" => vec![(5, 1)],
            _ => vec![],
        };
        Some(TestRun {
            outcome: if passes { Outcome::Passed } else { Outcome::Failed("wrong".into()) },
            duration: Duration::from_secs(match test.method() {
                "slow" if is_first => 7,
                "slow" => 2,
                _ => 0,
            }),
            hits: hits.into_iter().collect(),
            is_sandboxed: test.method() == "sandboxed",
            is_indivisible: test.class() == "Whole",
        })
    }
}

impl Executor for Suite {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        if trial.state == State::NewProcess {
            self.processes += 1;
            self.runs.clear();
        }
        let run = |&test: &&TestId| Some((test.clone(), self.run(test, trial.state)?));
        Ok(Execution {
            tests: trial.tests.iter().filter_map(run).collect(),
            ending: Ending::Finished,
            echoed: false,
            footprint: None,
            state: trial.state,
        })
    }

    fn reset(&mut self) {}
}

fn collect(names: &str, differs: Differs) -> Result<Baseline> {
    let tests = Vec::from_iter(names.split(' ').map(|it| TestId::new(":test", it)));
    let (suite, tests) = (&mut Suite::default(), Vec::from_iter(&tests));
    Baseline::collect(suite, &tests, Duration::ZERO, differs)
}

fn trusted(names: &str) -> Baseline {
    collect(names, Differs::IsAnError).unwrap()
}

fn methods<'a>(tests: impl IntoIterator<Item = &'a Test>) -> Vec<&'a str> {
    tests.into_iter().map(|it| it.id.method()).collect()
}

#[test]
fn a_test_that_passes_only_at_times_is_set_aside() {
    for flaky in ["late", "second", "lucky", "worn"] {
        let baseline = trusted(&format!("A#{flaky} A#steady"));
        assert_eq!(methods(&baseline.tests), ["steady"], "{flaky}");
        let reasons = Vec::from_iter(baseline.set_aside.iter().map(|it| &it.reason));
        assert_eq!(reasons, ["is flaky with no mutant: wrong"], "{flaky}");
    }
}

#[test]
fn a_test_that_never_passes_is_an_error_if_there_is_a_better_way_to_run_it() {
    for (names, cause) in [("A#broken", "fails there"), ("A#missing", "does not run")] {
        let error = collect(names, Differs::IsAnError).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
        let baseline = collect(names, Differs::IsFlaky).unwrap();
        assert_eq!((baseline.tests.len(), baseline.set_aside.len()), (0, 1));
    }
}

#[test]
fn what_the_first_pass_reaches_more_often_runs_once() {
    let baseline = trusted("A#lazy A#once");
    assert_eq!(methods(&baseline.tests), ["lazy", "once"]);
    assert_eq!(baseline.tests[0].reaches, [1, 2, 3, 4]);
    assert_eq!(baseline.run_once, [1, 3, 5].into());
}

#[test]
fn a_test_is_reloadable_if_it_passed_when_reloaded() {
    let baseline = trusted("A#steady A#unloadable A#sandboxed");
    let reloadable = baseline.tests.iter().filter(|it| it.is_reloadable);
    assert_eq!(methods(reloadable), ["steady"]);
}

#[test]
fn patience_follows_the_class_s_slowest_test_and_the_longest_warm_up() {
    let baseline = trusted("A#slow A#steady B#steady");
    let seconds = baseline.tests.iter().map(|it| it.patience.as_secs());
    assert_eq!(Vec::from_iter(seconds), [23, 23, 17]);
    assert_eq!(baseline.warm_up, Duration::from_secs(5));
}

#[test]
fn a_class_that_must_run_whole_covers_as_one() {
    let mut baseline = trusted("A#lazy A#steady");
    baseline.merge(trusted("Whole#other Whole#once"));
    let covering = baseline.covering();
    assert_eq!(methods(covering[&1].clone()), ["lazy"]);
    assert_eq!(methods(covering[&5].clone()), ["other", "once"]);
    assert!(baseline.run_once.contains(&5));
}

#[test]
fn coverage_is_taken_again_without_the_flaky_tests() {
    let baseline = collect("A#late A#dependent A#steady", Differs::IsFlaky).unwrap();
    assert_eq!(methods(&baseline.tests), ["steady"]);
}

#[test]
fn with_no_passing_test_there_is_nothing_to_score() {
    let set_aside = [flaky(&TestId::new(":test", "A#a"), None)];
    assert!(ensure_some_pass(1, &set_aside).is_ok());
    let error = |set_aside| ensure_some_pass(0, set_aside).unwrap_err().to_string();
    assert_eq!(error(&[]), NO_TESTS);
    assert!(error(&set_aside).contains("A#a, for one, is flaky"));
}
