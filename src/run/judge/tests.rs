//! The rules that a real JVM cannot be made to call on at will: luck, faults of the executor, and
//! how fresh each trial's state must be.

use super::*;
use crate::coverage::shared_state::SharedState;
use crate::run::script::Step::{Break, Crash, Fail, Hang, Interrupt, Omit, Pass, Silent};
use crate::run::script::{Script, Step};

/// A suite of A#a, A#b and B#c, of which A#b covers the mutant.
struct Setting {
    is_reloadable: [bool; 3],
    is_indivisible: bool,
    /// How far the state goes that A#b changes and the test at `user` uses.
    shared: Option<StateScope>,
    user: usize,
    runs_once: bool,
    only_builds_a_value: bool,
    has_other_judges: bool,
    goal: Goal,
    script: Script,
}

impl Setting {
    fn sandboxed() -> Self {
        Self {
            is_reloadable: [false; 3],
            is_indivisible: false,
            shared: None,
            user: 2,
            runs_once: false,
            only_builds_a_value: false,
            has_other_judges: false,
            goal: Goal::FirstFailure,
            script: Script::default(),
        }
    }

    fn plain() -> Self {
        Self::sandboxed().with(|it| it.is_reloadable = [true; 3])
    }

    fn run_once() -> Self {
        Self::plain().with(|it| it.runs_once = true)
    }

    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    fn sharing(self, scope: StateScope) -> Self {
        self.with(|it| it.shared = Some(scope))
    }

    /// Every step must be used.
    fn hear(&mut self, steps: &[Step]) -> Result<Verdict> {
        let mut tests = ["A#a", "A#b", "B#c"].map(Test::named);
        for (test, is_reloadable) in tests.iter_mut().zip(self.is_reloadable) {
            test.is_reloadable = is_reloadable;
            test.is_indivisible = self.is_indivisible;
            test.patience = Duration::from_secs(3);
        }
        let shared = |scope| SharedState::shared(&tests[1].id, &tests[self.user].id, scope);
        let case = Case {
            number: 7,
            covering: Vec::from_iter(&tests[usize::from(!self.is_indivisible)..2]),
            suites: Vec::from_iter(&tests),
            runs_once: self.runs_once,
            only_builds_a_value: self.only_builds_a_value,
            statics: &self.shared.map(shared).unwrap_or_default(),
        };
        self.script.steps = steps.iter().copied().collect();
        let floor = self.script.floor.clone();
        let mut judge = Judge {
            executor: &mut self.script,
            floor: self.has_other_judges.then_some(&floor),
            goal: self.goal,
        };
        let heard = judge.first_hearing(&case)?;
        judge.floor = None;
        let verdict = heard.or_else(|doubt| judge.second_hearing(&case, doubt));
        assert!(self.script.steps.is_empty(), "{:?}", self.script.log);
        verdict
    }

    /// The status, and what the executor was asked for.
    fn story(mut self, steps: &[Step]) -> String {
        let status = self.hear(steps).unwrap().status;
        format!("{status:?}: {}", self.script.log.join(", "))
    }
}

fn status(steps: &[Step]) -> Status {
    Setting::sandboxed().hear(steps).unwrap().status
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
    let verdict = Setting::plain().hear(&[Crash, Pass, Crash]).unwrap();
    assert_eq!((verdict.status, &*verdict.log), (Status::Killed, "gone"));
    assert_eq!(verdict.killed_by, [TestId::new(":test", "A#b")]);
    assert_eq!(status(&[Crash; 6]), Status::RuntimeError);
}

#[test]
fn a_test_that_did_not_run_leaves_no_survivor() {
    assert_eq!(status(&[Omit; 3]), Status::RuntimeError);
}

#[test]
fn a_broken_executor_is_retried_and_then_an_error() {
    assert_eq!(status(&[Break, Fail, Pass]), Status::Killed);
    assert_eq!(status(&[Break; 3]), Status::RuntimeError);
}

#[test]
fn an_interruption_is_no_doubt() {
    let error = Setting::plain().hear(&[Interrupt]).unwrap_err();
    assert!(error.is::<Interrupted>());
}

#[test]
fn without_the_echo_there_is_neither_survivor_nor_kill() {
    let verdict = Setting::plain().hear(&[Silent; 3]).unwrap();
    assert_eq!(verdict.status, Status::RuntimeError);
    assert_eq!(verdict.reason.unwrap(), NO_ECHO);
    let deaf = Setting::plain().with(|it| it.script.is_deaf = true);
    assert!(deaf.story(&[Fail; 3]).starts_with("RuntimeError"));
    // A process that ends takes its echo with it.
    let deaf = Setting::plain().with(|it| it.script.is_deaf = true);
    assert!(deaf.story(&[Crash, Pass, Crash]).starts_with("Killed"));
}

#[test]
fn a_doubt_is_heard_alone_in_a_clean_place_and_at_last_with_the_whole_suite() {
    assert_eq!(
        Setting::plain().story(&[Omit, Omit, Pass]),
        "Survived: on Warm b, reset, tidy, tidy, on NewProcess b, reset, tidy, on NewProcess abc"
    );
    let story = Setting::plain().sharing(StateScope::Project);
    assert!(story.story(&[Omit, Pass]).ends_with("on NewProcess bc"));
    let story = Setting::run_once().story(&[Omit, Omit, Omit, Pass]);
    assert!(story.ends_with("tidy, tidy, on NewProcess abc"), "{story}");
}

#[test]
fn a_hang_gets_twice_the_time_at_its_second_try() {
    let mut setting = Setting::sandboxed();
    setting.hear(&[Hang, Hang, Pass]).unwrap();
    assert_eq!(setting.script.seconds, [3, 6, 6]);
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
        (plain().sharing(StateScope::Files), "tidy, on NewProcess bc"),
    ] {
        let story = setting.story(&[Pass, Pass]);
        assert_eq!(story, format!("Survived: on Warm b, {again}"));
    }
}

#[test]
fn a_survivor_that_shares_state_is_static() {
    let is_static = |mut it: Setting| it.hear(&[Pass, Pass]).unwrap().is_static;
    assert!(is_static(Setting::plain().sharing(StateScope::Project)));
    assert!(!is_static(Setting::plain()));
}

#[test]
fn an_executor_that_always_starts_anew_repeats_only_what_could_differ() {
    let fresh = || Setting::plain().with(|it| it.script.is_always_fresh = true);
    assert_eq!(fresh().story(&[Pass]), "Survived: on Warm b");
    assert_eq!(fresh().story(&[Fail, Pass]), "Killed: on Warm b, off Warm b");
    let story = fresh().sharing(StateScope::Project).story(&[Pass, Pass]);
    assert!(story.ends_with("on Reloaded bc"), "{story}");
    let unseen = |scope| fresh().sharing(scope).with(|it| it.user = 1);
    let story = unseen(StateScope::Libraries).story(&[Pass]);
    assert_eq!(story, "Survived: on Warm b");
    let story = unseen(StateScope::Files).story(&[Pass, Pass]);
    assert!(story.ends_with("tidy, on NewProcess b"), "{story}");
    let warm = unseen(StateScope::Project).with(|it| it.script.is_always_fresh = false);
    assert!(warm.story(&[Pass, Pass]).ends_with("on Reloaded b"));
}

#[test]
fn a_kill_beside_other_judges_or_on_a_device_is_always_seen_twice() {
    let fresh = || Setting::sandboxed().with(|it| it.script.is_always_fresh = true);
    let beside = fresh().with(|it| it.has_other_judges = true);
    let remote = || fresh().with(|it| it.script.is_remote = true);
    for setting in [beside, remote()] {
        let story = setting.story(&[Fail, Pass, Pass, Pass]);
        assert!(story.starts_with("Survived"), "{story}");
    }
    assert!(remote().story(&[Hang, Hang, Pass]).starts_with("Timeout"));
}

#[test]
fn a_kill_in_fresh_state_is_confirmed_after_the_tests_that_came_before() {
    let story = Setting::run_once().story(&[Pass, Fail, Pass, Fail]);
    assert_eq!(story, "Killed: on Reloaded ab, on Reloaded abc, off Reloaded abc, on Reloaded abc");
}

#[test]
fn code_that_runs_once_survives_only_in_a_new_process_unless_it_leaves_no_mark() {
    let reloaded = "Survived: on Reloaded ab, on Reloaded abc";
    let value = || Setting::run_once().with(|it| it.only_builds_a_value = true);
    assert_eq!(value().story(&[Pass, Pass]), reloaded);
    for setting in [Setting::run_once(), value().sharing(StateScope::Libraries)] {
        let story = setting.story(&[Pass; 3]);
        assert_eq!(story, format!("{reloaded}, on NewProcess abc"));
    }
    let partly = value().with(|it| it.is_reloadable[2] = false);
    assert_eq!(partly.story(&[Pass, Pass]), "Survived: on Reloaded ab, on NewProcess abc");
    let unreached = value().with(|it| it.is_reloadable[1] = false);
    assert_eq!(unreached.story(&[Pass]), "Survived: on NewProcess abc");
}

#[test]
fn a_kill_matrix_takes_every_killer_from_one_trial_of_all_the_tests() {
    let matrix = || Setting::run_once().with(|it| it.goal = Goal::AllOutcomes);
    let killers = |mut it: Setting| {
        it.script.fails_all = true;
        it.hear(&[Fail, Pass, Fail]).unwrap().killed_by.len()
    };
    assert_eq!((killers(matrix()), killers(Setting::run_once())), (3, 1));
    let partly = matrix().with(|it| it.is_reloadable[2] = false);
    assert_eq!(partly.story(&[Pass]), "Survived: on NewProcess abc");
}

#[test]
fn a_class_that_must_run_whole_has_no_lead() {
    let leads = |mut it: Setting| {
        it.hear(&[Pass, Pass]).unwrap();
        it.script.leads
    };
    assert_eq!(leads(Setting::plain()), [true, false]);
    let whole = Setting::plain().with(|it| it.is_indivisible = true);
    assert_eq!(leads(whole), [false, false]);
}

#[test]
fn other_judges_wait_while_a_kill_is_confirmed_or_files_are_written() {
    let beside = || Setting::plain().with(|it| it.has_other_judges = true);
    assert_eq!(
        beside().story(&[Fail, Pass, Fail]),
        "Killed: on Warm b, off Warm b, on Warm b alone"
    );
    assert_eq!(
        beside().sharing(StateScope::Files).story(&[Pass, Pass]),
        "Survived: on Warm b, tidy, on NewProcess bc alone"
    );
}

#[test]
fn a_warm_kill_is_confirmed_by_its_killer_alone() {
    let two = Setting::plain().with(|it| it.is_indivisible = true);
    assert_eq!(two.story(&[Fail, Pass, Fail]), "Killed: on Warm ab, off Warm b, on Warm b");
}
