//! Tests that misbehave in ways and at moments that a real JVM cannot be held to.

use super::*;
use crate::build::events::Observation;
use crate::emit::BlockId;

/// What each test does is in its name.
#[derive(Default)]
struct Misbehaving {
    processes: usize,
    /// How often each test has run in this process.
    runs: HashMap<TestId, usize>,
}

impl Misbehaving {
    fn run(&mut self, test: &TestId) -> Option<TestRun> {
        let count = self.runs.entry(test.clone()).or_default();
        *count += 1;
        let (count, is_first) = (*count, *count == 1);
        let passes = match test.method.as_str() {
            "missing" => return None,
            "broken" => false,
            "once" => is_first,
            "late" => count > 1,
            "second" => count != 2,
            "lucky" => count == 4,
            "worn" => is_first && self.processes == 1,
            // It passed only after a flaky test, which the next round leaves out.
            "dependent" => self.processes == 1,

            _ => true,
        };
        let hits = match test.method.as_str() {
            "lazy" if is_first => vec![(1, 1), (2, 1), (3, 2)],
            "lazy" => vec![(2, 1), (3, 1), (4, 1)],
            "once" => vec![(5, 1)],
            _ => vec![],
        };
        Some(TestRun {
            outcome: if passes { Outcome::Passed } else { Outcome::Failed("wrong".into()) },
            duration: Duration::from_secs(match test.method.as_str() {
                "slow" if is_first => 7,
                "slow" => 2,
                _ => 0,
            }),
            seen: Observation::of_hits(
                hits.into_iter().map(|(number, count)| (block(number), count)).collect(),
            ),
            is_indivisible: false,
        })
    }
}

impl Executor for Misbehaving {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        if trial.isolation == Isolation::NewProcess {
            self.processes += 1;
            self.runs.clear();
        }
        let run = |&test: &&TestId| Some((test.clone(), self.run(test)?));
        Ok(Execution {
            tests: trial.tests.iter().filter_map(run).collect(),
            isolation: trial.isolation,
            ..Execution::default()
        })
    }
}

fn block(number: u32) -> Counter {
    Counter::Block(BlockId(number))
}

const WORKER: Capabilities = Capabilities {
    has_switch: true,
    sees_each_test: true,
    keeps_process: true,
    traces_blocks: true,
    has_fallback: true,
    is_remote: false,
};
const LAST_RESORT: Capabilities = Capabilities { has_fallback: false, ..WORKER };

/// Of tests that all had the `reference` outcome in the build's own run.
fn take(
    names: &str,
    reference: Option<Outcome>,
    capabilities: Capabilities,
) -> Result<SuiteBaseline> {
    let tests =
        names.split(' ').map(|name| (TestId::parse(":test", name), reference.clone())).collect();
    let suite = Suite { name: ":test".into(), tests, timeout: Duration::from_secs(99) };
    SuiteBaseline::take(&mut Misbehaving::default(), &suite, capabilities)
}

fn trusted(names: &str) -> SuiteBaseline {
    take(names, Some(Outcome::Passed), WORKER).unwrap()
}

fn methods<'a>(tests: impl IntoIterator<Item = &'a Test>) -> Vec<&'a str> {
    tests.into_iter().filter(|test| test.is_trusted()).map(|test| test.id.method.as_str()).collect()
}

fn reasons(baseline: &SuiteBaseline) -> Vec<&str> {
    baseline.set_aside.iter().map(|test| test.reason.as_str()).collect()
}

#[test]
fn a_test_that_passes_only_at_times_is_set_aside() {
    for flaky in ["late", "second", "lucky", "worn"] {
        let baseline = trusted(&format!("A#{flaky} A#steady"));
        assert_eq!(methods(&baseline.tests), ["steady"], "{flaky}");
        assert_eq!(reasons(&baseline), ["is flaky with no mutant: wrong"], "{flaky}");
    }
}

#[test]
fn a_test_that_never_passes_is_an_error_if_there_is_a_better_way_to_run_it() {
    for (names, cause) in [("A#broken", "wrong"), ("A#missing", "it did not run")] {
        let error = take(names, Some(Outcome::Passed), WORKER).unwrap_err().to_string();
        assert_eq!(error, format!("{names} fails there: {cause}"));
        let passed_once = take(names, Some(Outcome::Passed), LAST_RESORT).unwrap();
        assert_eq!(reasons(&passed_once), [format!("is flaky with no mutant: {cause}")]);
        let never_passed = take(names, None, LAST_RESORT).unwrap();
        assert_eq!(reasons(&never_passed), [format!("fails with no mutant: {cause}")]);
    }
}

#[test]
fn what_the_first_pass_reaches_more_often_runs_once() {
    let baseline = trusted("A#lazy A#once");
    assert_eq!(methods(&baseline.tests), ["lazy", "once"]);
    assert_eq!(baseline.tests[0].reaches, [1, 2, 3, 4].map(block).into());
    assert_eq!(baseline.run_once, [1, 3, 5].map(block).into());
}

#[test]
fn a_test_that_the_build_fails_or_skips_still_runs_in_a_worker_and_is_not_trusted() {
    let standings = |reference: Outcome, capabilities| {
        let baseline = take("A#broken A#steady", Some(reference), capabilities).unwrap();
        Vec::from_iter(baseline.tests.iter().map(|test| test.standing))
    };
    let [steady, flaky] = [false, true].map(|is_flaky| Standing::SetAside { is_flaky });
    assert_eq!(standings(Outcome::Failed("no".into()), WORKER), [steady, flaky]);
    assert_eq!(standings(Outcome::Skipped, WORKER), [flaky; 2]);
    assert_eq!(standings(Outcome::Failed("no".into()), LAST_RESORT), []);
}

#[test]
fn a_timeout_follows_the_class_s_slowest_test_and_the_longest_warm_up() {
    let seconds = |capabilities| {
        let baseline =
            take("A#slow A#steady B#steady", Some(Outcome::Passed), capabilities).unwrap();
        Vec::from_iter(baseline.tests.iter().map(|test| test.timeout.as_secs()))
    };
    assert_eq!(seconds(WORKER), [23, 23, 17]);
    assert_eq!(seconds(Capabilities { is_remote: true, ..WORKER }), [28, 28, 22]);
    assert_eq!(seconds(Capabilities::default()), [99; 3]);
    assert_eq!(trusted("A#slow A#steady").warm_up, Duration::from_secs(5));
}

#[test]
fn coverage_is_taken_again_without_the_flaky_tests() {
    let baseline = take("A#late A#dependent A#steady", Some(Outcome::Passed), LAST_RESORT).unwrap();
    assert_eq!(methods(&baseline.tests), ["steady"]);
}
