//! The rules that a real JVM cannot be made to call on at will: luck, and faults of the executor.

use std::collections::VecDeque;

use anyhow::anyhow;

use self::Step::{Break, Crash, Fail, Hang, Omit, Pass};
use super::*;
use crate::run::executor::{Outcome, TestRun};
use crate::select::statics::Statics;

#[derive(Clone, Copy, Debug)]
enum Step {
    Pass,
    Fail,
    Hang,
    Crash,
    /// Finishes without running the test.
    Omit,
    /// The executor itself fails.
    Break,
}

/// Plays one step for each trial, and notes whether the mutant was on.
struct Script {
    steps: VecDeque<Step>,
    was_on: Vec<bool>,
}

impl Executor for Script {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        self.was_on.push(trial.mutant.is_some());
        let (test, during, log) = (trial.tests[0].clone(), Vec::new(), String::new());
        let (outcome, ending) = match self.steps.pop_front().expect("another step") {
            Step::Pass => (Some(Outcome::Passed), Ending::Finished),
            Step::Fail => (Some(Outcome::Failed("wrong".into())), Ending::Finished),
            Step::Hang => (None, Ending::TimedOut { during }),
            Step::Crash => (None, Ending::Crashed { during, log }),
            Step::Omit => (None, Ending::Finished),
            Step::Break => return Err(anyhow!("lost")),
        };
        let run = outcome.map(|outcome| TestRun {
            outcome,
            ..TestRun::default()
        });
        Ok(Execution {
            tests: run.map(|run| (test, run)).into_iter().collect(),
            ending,
            echoed: trial.mutant.is_some(),
            footprint: None,
            state: trial.state,
        })
    }

    fn reset(&mut self) {}
}

/// The status, and for each trial whether the mutant was on. Every step must be used.
fn judge(steps: &[Step]) -> (Status, Vec<bool>) {
    let test = Test {
        id: TestId::new(":test", "a.B#c"),
        reaches: vec![7],
        duration: Duration::ZERO,
        patience: Duration::ZERO,
        is_reloadable: false,
        is_indivisible: false,
    };
    let case = Case {
        number: 7,
        covering: vec![&test],
        suites: vec![&test],
        runs_once: false,
        only_builds_a_value: false,
        statics: &Statics::default(),
    };
    let mut script = Script {
        steps: steps.iter().copied().collect(),
        was_on: Vec::new(),
    };
    let mut judge = Judge {
        executor: &mut script,
        floor: None,
        goal: Goal::FirstFailure,
    };
    let heard = judge.first_hearing(&case).unwrap();
    let verdict = heard.unwrap_or_else(|doubt| judge.second_hearing(&case, doubt).unwrap());
    assert!(script.steps.is_empty(), "unused: {:?}", script.steps);
    (verdict.status, script.was_on)
}

#[test]
fn a_kill_is_a_failure_that_follows_the_switch() {
    assert_eq!(
        judge(&[Fail, Pass, Fail]),
        (Status::Killed, vec![true, false, true])
    );
}

#[test]
fn a_failure_that_does_not_recur_is_no_kill() {
    assert_eq!(judge(&[Fail, Pass, Pass, Pass]).0, Status::Survived);
}

#[test]
fn a_test_that_fails_with_no_mutant_too_kills_nothing() {
    assert_eq!(judge(&[Fail, Fail, Pass]).0, Status::Survived);
    assert_eq!(judge(&[Fail; 6]).0, Status::RuntimeError);
}

#[test]
fn a_time_out_is_tried_twice() {
    assert_eq!(judge(&[Hang, Pass]).0, Status::Survived);
    assert_eq!(judge(&[Hang, Hang, Pass]).0, Status::Timeout);
    assert_eq!(judge(&[Break, Hang, Pass]).0, Status::Survived);
}

#[test]
fn a_machine_too_slow_for_the_unmutated_test_gives_no_time_out() {
    assert_eq!(judge(&[Hang; 5]).0, Status::RuntimeError);
}

#[test]
fn a_crash_is_a_kill_only_if_the_mutant_causes_it() {
    assert_eq!(judge(&[Crash, Pass, Crash]).0, Status::Killed);
    assert_eq!(judge(&[Crash; 6]).0, Status::RuntimeError);
}

#[test]
fn a_test_that_did_not_run_leaves_no_survivor() {
    assert_eq!(judge(&[Omit; 3]).0, Status::RuntimeError);
}

#[test]
fn a_broken_executor_is_retried_and_then_an_error() {
    assert_eq!(judge(&[Break, Fail, Pass]).0, Status::Killed);
    assert_eq!(judge(&[Break; 3]).0, Status::RuntimeError);
}
