//! The rules that a real JVM cannot be made to call on at will: luck, faults of the executor, and
//! how fresh each trial's state must be.

use std::time::Duration;

use super::*;
use crate::coverage::shared_state::SharedState;
use crate::mutate::MutantIndex;
use crate::run::fake_executor::Step::{
    Break, Crash, Fail, Hang, Interrupt, Lose, Omit, Pass, Reject, Silent,
};
use crate::run::fake_executor::{FakeExecutor, Step, test_named};

/// A suite of A#a, A#b and B#c, of which A#b covers the mutant.
struct Setting {
    is_reloadable: [bool; 3],
    is_indivisible: bool,
    /// How far the state goes that A#b changes and the test at `user` uses.
    shared: Option<StateScope>,
    user: usize,
    runs_once: bool,
    is_trap: bool,
    only_builds_a_value: bool,
    has_other_judges: bool,
    goal: Goal,
    executor: FakeExecutor,
}

impl Setting {
    fn sandboxed() -> Self {
        Self {
            is_reloadable: [false; 3],
            is_indivisible: false,
            shared: None,
            user: 2,
            runs_once: false,
            is_trap: false,
            only_builds_a_value: false,
            has_other_judges: false,
            goal: Goal::FirstFailure,
            executor: FakeExecutor::default(),
        }
    }

    fn plain() -> Self {
        Self::sandboxed().with(|setting| setting.is_reloadable = [true; 3])
    }

    fn run_once() -> Self {
        Self::plain().with(|setting| setting.runs_once = true)
    }

    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    fn sharing(self, scope: StateScope) -> Self {
        self.with(|setting| setting.shared = Some(scope))
    }

    /// Every step must be used.
    fn judge(&mut self, steps: &[Step]) -> Result<Verdict> {
        let mut tests = ["A#a", "A#b", "B#c"].map(test_named);
        for (test, is_reloadable) in tests.iter_mut().zip(self.is_reloadable) {
            test.is_reloadable = is_reloadable;
            test.is_indivisible = self.is_indivisible;
            test.timeout = Duration::from_secs(3);
        }
        let shared = |scope| SharedState::shared(&tests[1].id, &tests[self.user].id, scope);
        let mutant = MutantTests {
            index: MutantIndex(7),
            is_trap: self.is_trap,
            covering: Vec::from_iter(&tests[usize::from(!self.is_indivisible)..2]),
            suites: Vec::from_iter(&tests),
            runs_once: self.runs_once,
            only_builds_a_value: self.only_builds_a_value,
            shared_state: &self.shared.map(shared).unwrap_or_default(),
        };
        self.executor.steps = steps.iter().copied().collect();
        let exclusive_lock = self.executor.exclusive_lock.clone();
        let (usual, effort) = Default::default();
        let lock = self.has_other_judges.then_some(&*exclusive_lock);
        let first =
            Judge::new(&mut self.executor, lock, self.goal, &usual, &effort).test(&mutant)?;
        let mut alone = Judge::new(&mut self.executor, None, self.goal, &usual, &effort);
        let verdict = first.or_else(|why| alone.retest_isolated(&mutant, why));
        assert!(self.executor.steps.is_empty(), "{:?}", self.executor.log);
        verdict
    }

    /// The status, and what the executor was asked for.
    fn story(mut self, steps: &[Step]) -> String {
        let status = self.judge(steps).unwrap().status;
        format!("{status:?}: {}", self.executor.log.join(", "))
    }
}

fn status(steps: &[Step]) -> Status {
    Setting::sandboxed().judge(steps).unwrap().status
}

#[test]
fn a_kill_is_a_failure_that_follows_the_switch() {
    assert_eq!(
        Setting::plain().story(&[Fail, Pass, Fail]),
        "Killed: on Warm b, off Warm b, on Warm b"
    );
}

#[test]
fn a_failure_that_does_not_recur_is_no_kill() {
    assert_eq!(status(&[Fail, Pass, Pass, Pass]), Status::Survived);
    assert_eq!(status(&[Fail, Pass, Hang, Pass]), Status::Survived);
}

#[test]
fn a_test_that_fails_with_no_mutant_too_kills_nothing() {
    assert_eq!(status(&[Fail, Fail, Pass]), Status::Survived);
    assert_eq!(status(&[Fail; 6]), Status::RuntimeError);
}

#[test]
fn a_time_out_is_tried_twice() {
    assert_eq!(status(&[Hang, Pass]), Status::Survived);
    assert_eq!(status(&[Hang, Hang, Pass]), Status::Timeout);
    assert_eq!(status(&[Break, Hang, Pass]), Status::Survived);
    assert_eq!(status(&[Break, Hang, Hang, Pass]), Status::Timeout);
    let story = Setting::sandboxed().story(&[Break, Hang, Pass]);
    assert!(story.ends_with("on NewProcess b"), "{story}");
}

#[test]
fn a_machine_too_slow_for_the_unmutated_test_gives_no_time_out() {
    assert_eq!(status(&[Hang; 5]), Status::RuntimeError);
}

#[test]
fn a_crash_is_a_kill_only_if_the_mutant_causes_it() {
    let verdict = Setting::plain().judge(&[Crash, Pass, Crash]).unwrap();
    assert_eq!((verdict.status, &*verdict.log), (Status::Killed, "gone"));
    assert_eq!(verdict.killed_by, [TestId::parse(":test", "A#b")]);
    assert_eq!(status(&[Crash; 6]), Status::RuntimeError);
}

#[test]
fn a_test_that_did_not_run_leaves_no_survivor() {
    assert_eq!(status(&[Omit; 3]), Status::RuntimeError);
}

#[test]
fn a_broken_executor_is_retried_and_then_an_error() {
    assert_eq!(status(&[Break, Fail, Pass, Fail]), Status::Killed);
    assert_eq!(status(&[Break; 3]), Status::RuntimeError);
}

#[test]
fn an_interruption_or_the_loss_of_all_devices_ends_the_run() {
    for step in [Interrupt, Lose] {
        assert!(is_fatal(&Setting::plain().judge(&[step]).unwrap_err()));
    }
}

#[test]
fn a_mutant_that_a_compiler_rejects_is_tried_once() {
    let verdict = Setting::plain().judge(&[Reject]).unwrap();
    assert_eq!((verdict.status, verdict.reason.unwrap()), (Status::CompileError, "bad".into()));
}

#[test]
fn a_trap_in_its_own_build_is_killed_if_it_is_seen_to_be_reached() {
    let trap = |footprint: Option<Hits>| {
        Setting::sandboxed()
            .with(|setting| (setting.is_trap, setting.executor.footprint) = (true, footprint))
    };
    let reached = Hits::from([(Counter::Mutant(MutantIndex(7)), 1)]);
    assert_eq!(trap(Some(reached.clone())).story(&[Pass]), "Killed: on Warm b");
    assert_eq!(trap(Some(reached)).story(&[Hang]), "Killed: on Warm b");
    assert_eq!(trap(Some(Hits::new())).story(&[Pass]), "Survived: on Warm b");
    assert_eq!(trap(None).story(&[Pass]), "RuntimeError: on Warm b");
}

#[test]
fn without_the_echo_there_is_neither_survivor_nor_kill() {
    let verdict = Setting::plain().judge(&[Silent; 3]).unwrap();
    assert_eq!(verdict.status, Status::RuntimeError);
    assert_eq!(verdict.reason.unwrap(), NOT_ACTIVATED);
    let deaf = Setting::plain().with(|setting| setting.executor.is_deaf = true);
    assert!(deaf.story(&[Fail; 3]).starts_with("RuntimeError"));
    // A process that ends takes its echo with it.
    let deaf = Setting::plain().with(|setting| setting.executor.is_deaf = true);
    assert!(deaf.story(&[Crash, Pass, Crash]).starts_with("Killed"));
}

#[test]
fn what_is_inconclusive_is_retested_alone_in_a_clean_place_and_at_last_with_the_whole_suite() {
    assert_eq!(
        Setting::plain().story(&[Omit, Omit, Pass]),
        "Survived: on Warm b, reset, restore, restore, on NewProcess b, reset, restore, on NewProcess abc"
    );
    let story = Setting::plain().sharing(StateScope::Project);
    assert!(story.story(&[Omit, Pass]).ends_with("on NewProcess bc"));
    let story = Setting::run_once().story(&[Omit, Omit, Omit, Pass]);
    assert!(story.ends_with("restore, restore, on NewProcess abc"), "{story}");
}

#[test]
fn a_hang_gets_twice_the_time_at_its_second_try() {
    let mut setting = Setting::sandboxed();
    setting.judge(&[Hang, Hang, Pass]).unwrap();
    assert_eq!(setting.executor.seconds, [3, 6, 6]);
}

#[test]
fn a_survivor_is_tried_again_in_state_as_fresh_as_what_it_shares_needs() {
    let (plain, sandboxed) = (Setting::plain, Setting::sandboxed);
    assert_eq!(sandboxed().story(&[Pass]), "Survived: on Warm b");
    for (setting, again) in [
        (plain(), "on Reloaded b"),
        (plain().sharing(StateScope::Project), "on Reloaded bc"),
        (sandboxed().sharing(StateScope::Project), "on NewProcess bc"),
        (plain().sharing(StateScope::Libraries), "on NewProcess bc"),
        (plain().sharing(StateScope::Files), "restore, on NewProcess bc"),
    ] {
        let story = setting.story(&[Pass, Pass]);
        assert_eq!(story, format!("Survived: on Warm b, {again}"));
    }
}

#[test]
fn a_survivor_that_shares_state_is_static() {
    let is_static = |mut setting: Setting| setting.judge(&[Pass, Pass]).unwrap().is_static;
    assert!(is_static(Setting::plain().sharing(StateScope::Project)));
    assert!(!is_static(Setting::plain()));
}

#[test]
fn an_executor_that_always_starts_anew_repeats_only_what_could_differ() {
    let fresh = || Setting::plain().with(|setting| setting.executor.is_always_fresh = true);
    assert_eq!(fresh().story(&[Pass]), "Survived: on Warm b");

    let story = fresh().sharing(StateScope::Project).story(&[Pass, Pass]);
    assert!(story.ends_with("on Reloaded bc"), "{story}");
    let unseen = |scope| fresh().sharing(scope).with(|setting| setting.user = 1);
    let story = unseen(StateScope::Libraries).story(&[Pass]);
    assert_eq!(story, "Survived: on Warm b");
    let story = unseen(StateScope::Files).story(&[Pass, Pass]);
    assert!(story.ends_with("restore, on NewProcess b"), "{story}");
    let warm = unseen(StateScope::Project).with(|setting| setting.executor.is_always_fresh = false);
    assert!(warm.story(&[Pass, Pass]).ends_with("on Reloaded b"));
}

#[test]
fn a_kill_is_seen_twice_even_in_a_new_process_with_no_other_judge() {
    let fresh = || Setting::sandboxed().with(|setting| setting.executor.is_always_fresh = true);
    assert_eq!(fresh().story(&[Fail, Pass, Fail]), "Killed: on Warm b, off Warm b, on Warm b");
    let story = fresh().story(&[Fail, Pass, Pass, Pass]);
    assert!(story.starts_with("Survived"), "{story}");
}

#[test]
fn a_kill_in_fresh_state_is_confirmed_after_the_tests_that_came_before() {
    let story = Setting::run_once().story(&[Pass, Fail, Pass, Fail]);
    assert_eq!(story, "Killed: on Reloaded ab, on Reloaded abc, off Reloaded abc, on Reloaded abc");
}

#[test]
fn code_that_runs_once_survives_only_in_a_new_process_unless_it_leaves_no_mark() {
    let reloaded = "Survived: on Reloaded ab, on Reloaded abc";
    let value = || Setting::run_once().with(|setting| setting.only_builds_a_value = true);
    assert_eq!(value().story(&[Pass, Pass]), reloaded);
    for setting in [Setting::run_once(), value().sharing(StateScope::Libraries)] {
        let story = setting.story(&[Pass; 3]);
        assert_eq!(story, format!("{reloaded}, on NewProcess abc"));
    }
    let partly = value().with(|setting| setting.is_reloadable[2] = false);
    assert_eq!(partly.story(&[Pass, Pass]), "Survived: on Reloaded ab, on NewProcess abc");
    let unreached = value().with(|setting| setting.is_reloadable[1] = false);
    assert_eq!(unreached.story(&[Pass]), "Survived: on NewProcess abc");
}

#[test]
fn a_kill_matrix_takes_every_killer_from_one_trial_of_all_the_tests() {
    let matrix = || Setting::run_once().with(|setting| setting.goal = Goal::AllOutcomes);
    let killers = |mut setting: Setting| {
        setting.executor.fails_all = true;
        setting.judge(&[Fail, Pass, Fail]).unwrap().killed_by.len()
    };
    assert_eq!((killers(matrix()), killers(Setting::run_once())), (3, 1));
    let partly = matrix().with(|setting| setting.is_reloadable[2] = false);
    assert_eq!(partly.story(&[Pass]), "Survived: on NewProcess abc");
}

#[test]
fn a_class_that_must_run_whole_has_no_test_run_ahead() {
    let first_tests_alone = |mut setting: Setting| {
        setting.judge(&[Pass, Pass]).unwrap();
        setting.executor.first_tests_alone
    };
    assert_eq!(first_tests_alone(Setting::plain()), [true, false]);
    let whole = Setting::plain().with(|setting| setting.is_indivisible = true);
    assert_eq!(first_tests_alone(whole), [false, false]);
}

#[test]
fn other_judges_wait_while_a_kill_is_confirmed_or_files_are_written() {
    let beside = || Setting::plain().with(|setting| setting.has_other_judges = true);
    assert_eq!(
        beside().story(&[Fail, Pass, Fail]),
        "Killed: on Warm b, off Warm b, on Warm b alone"
    );
    assert_eq!(
        beside().sharing(StateScope::Files).story(&[Pass, Pass]),
        "Survived: on Warm b, restore, on NewProcess bc alone"
    );
}

#[test]
fn a_warm_kill_is_confirmed_by_its_killer_alone() {
    let two = Setting::plain().with(|setting| setting.is_indivisible = true);
    assert_eq!(two.story(&[Fail, Pass, Fail]), "Killed: on Warm ab, off Warm b, on Warm b");
}
