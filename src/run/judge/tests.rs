//! The rules that a real JVM cannot be made to call on at will: luck, faults of the executor, and
//! how fresh each trial's state must be.

use std::time::Duration;

use super::*;
use crate::coverage::state::{Access, Key};
use crate::emit::Hits;
use crate::mutate::MutantIndex;
use crate::run::baseline::suite::Standing;
use crate::run::fake_executor::Step::{
    Break, Crash, Fail, Hang, Interrupt, Lose, Omit, Pass, Reject, Silent,
};
use crate::run::fake_executor::{FakeExecutor, Step, test_named};

const MUTANT: MutantIndex = MutantIndex(7);

/// A suite of A#a, A#b, B#c and B#d, of which A#b covers the mutant.
struct Setting {
    tests: [Test; 4],
    runs_once: bool,
    is_trap: bool,
    has_other_judges: bool,
    goal: Goal,
    executor: FakeExecutor,
}

/// Such as `reads x, changes x 1`.
fn access(text: &str) -> Access {
    let mut access = Access::default();
    for part in text.split_terminator(", ") {
        let key = |name: &str| Key::new(&name.replace('_', " "));
        match part.split(' ').collect::<Vec<_>>()[..] {
            ["reads", name] => _ = access.reads.insert(key(name)),
            ["writes", name] => _ = access.writes.insert(key(name)),
            ["captures", name] => _ = access.captures.insert(key(name)),
            ["changes", name, hash] => _ = access.changes.insert(key(name), hash.parse().unwrap()),
            _ => panic!("{part}"),
        }
    }
    access
}

impl Setting {
    fn plain() -> Self {
        let test = |name| Test { timeout: Duration::from_secs(3), ..test_named(name) };
        let mut tests = ["A#a", "A#b", "B#c", "B#d"].map(test);
        tests[1].reaches.insert(Counter::Mutant(MUTANT));
        Self {
            tests,
            runs_once: false,
            is_trap: false,
            has_other_judges: false,
            goal: Goal::FirstFailure,
            executor: FakeExecutor::default(),
        }
    }

    fn run_once() -> Self {
        Self::plain().with(|setting| setting.runs_once = true)
    }

    fn whole_class() -> Self {
        Self::plain().with(|setting| {
            setting.tests[..2].iter_mut().for_each(|test| test.is_indivisible = true)
        })
    }

    /// What each test does to shared state, with no mutant and with it.
    fn sharing(accesses: [&str; 4]) -> Self {
        let mut setting = Self::plain();
        for (test, text) in setting.tests.iter_mut().zip(accesses) {
            test.access = access(text);
            setting.executor.accesses.insert(test.id.method.to_string(), access(text));
        }
        setting
    }

    /// What A#b does with the mutant instead.
    fn mutated(self, text: &str) -> Self {
        self.with(|setting| _ = setting.executor.accesses.insert("b".into(), access(text)))
    }

    fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// Every step must be used.
    fn judge(&mut self, steps: &[Step]) -> Result<Verdict> {
        let tests = &self.tests;
        let mutant = MutantTests {
            index: MUTANT,
            is_trap: self.is_trap,
            covering: Vec::from_iter(&tests[usize::from(!tests[0].is_indivisible)..2]),
            suites: Vec::from_iter(tests),
            runs_once: self.runs_once,
        };
        self.executor.steps = steps.iter().copied().collect();
        let exclusive_lock = self.executor.exclusive_lock.clone();
        let (usual, effort) = Default::default();
        let lock = self.has_other_judges.then_some(&*exclusive_lock);
        let rules = Rules { goal: self.goal, patience: Duration::from_secs(90) };
        let first = Judge::new(&mut self.executor, lock, rules, &usual, &effort).test(&mutant)?;
        let mut alone = Judge::new(&mut self.executor, None, rules, &usual, &effort);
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
    Setting::plain().judge(steps).unwrap().status
}

#[test]
fn a_kill_is_a_failure_that_follows_the_switch() {
    assert_eq!(
        Setting::plain().story(&[Fail, Pass, Fail]),
        "Killed: on quick b, off quick b, on quick b"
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
    let story = Setting::plain().story(&[Break, Hang, Pass]);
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
        Setting::plain()
            .with(|setting| (setting.is_trap, setting.executor.footprint) = (true, footprint))
    };
    let reached = Hits::from([(Counter::Mutant(MutantIndex(7)), 1)]);
    assert_eq!(trap(Some(reached.clone())).story(&[Pass]), "Killed: on quick b");
    assert_eq!(trap(Some(reached)).story(&[Hang]), "Killed: on quick b, restore");
    assert_eq!(trap(Some(Hits::new())).story(&[Pass]), "Survived: on quick b");
    assert_eq!(trap(None).story(&[Pass]), "RuntimeError: on quick b");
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
fn what_is_inconclusive_is_retested_in_a_new_process_and_at_last_with_the_whole_suite() {
    assert_eq!(
        Setting::plain().story(&[Omit, Omit, Pass]),
        "Survived: on quick b, reset, on NewProcess b, reset, on NewProcess abcd"
    );
    let story = Setting::sharing(["changes x 1", "reads x", "", ""]).story(&[Omit, Omit, Pass]);
    assert_eq!(story, "Survived: on quick b, on Warm ab, reset, on NewProcess ab");
    let story = Setting::run_once().story(&[Omit, Omit, Pass]);
    assert!(story.ends_with("reset, on NewProcess abcd"), "{story}");
}

#[test]
fn a_second_try_waits_as_long_as_a_test_may_wait() {
    let mut setting = Setting::plain();
    setting.judge(&[Hang, Hang, Pass]).unwrap();
    assert_eq!(setting.executor.seconds, [3, 93, 93]);
}

#[test]
fn tests_that_share_nothing_that_changes_need_no_run_in_order() {
    for accesses in [
        ["reads x"; 4],
        ["changes x 1", "writes x", "reads x", ""],
        ["", "reads x", "changes x 1", ""],
    ] {
        assert_eq!(
            Setting::sharing(accesses).story(&[Pass]),
            "Survived: on quick b",
            "{accesses:?}"
        );
    }
}

#[test]
fn a_test_runs_after_those_that_leave_what_it_reads() {
    let setting = || Setting::sharing(["changes x 1", "reads x", "reads x", ""]);
    assert_eq!(setting().story(&[Pass, Pass]), "Survived: on quick b, on Warm ab");
    let only_with_mutant = Setting::sharing(["changes x 1", "", "", ""]).mutated("reads x");
    assert_eq!(only_with_mutant.story(&[Pass; 3]), "Survived: on quick b, on Warm b, on Warm ab");
    let alone = "on quick b, off quick b, on quick b, on Warm ab";
    assert_eq!(setting().story(&[Fail, Pass, Fail, Fail]), format!("Killed: {alone}"));
    assert_eq!(setting().story(&[Fail, Pass, Fail, Pass]), format!("Survived: {alone}"));
}

#[test]
fn later_tests_run_only_if_the_mutant_changes_what_is_left_for_them() {
    let setting = || Setting::sharing(["", "changes x 1", "reads x, changes y 1", "reads y"]);
    assert_eq!(setting().story(&[Pass]), "Survived: on quick b");
    for mutated in ["changes x 2", ""] {
        let story = setting().mutated(mutated).story(&[Pass, Pass, Fail, Pass, Fail]);
        assert_eq!(story, "Killed: on quick b, on Warm b, on Warm bcd, off Warm bcd, on Warm bcd");
    }
    assert!(setting().mutated("").judge(&[Pass; 3]).unwrap().is_static);
}

#[test]
fn a_test_that_sets_the_usual_value_runs_between_a_mutant_s_change_and_its_reader() {
    let setting = Setting::sharing(["", "", "writes x", "reads x"]).mutated("changes x 1");
    assert!(setting.story(&[Pass; 3]).ends_with("on Warm bcd"));
}

#[test]
fn state_that_cannot_be_put_back_takes_a_new_process() {
    let stale = || Setting::plain().with(|setting| setting.executor.is_stale = true);
    assert_eq!(stale().story(&[Pass, Pass]), "Survived: on quick b, on NewProcess b");
    assert!(stale().story(&[Fail, Pass, Fail, Pass]).starts_with("Survived"));
    let captured = Setting::sharing(["", "", "reads x, captures x", ""]).mutated("changes x 1");
    assert!(captured.story(&[Pass; 3]).ends_with("on NewProcess abcd"));
}

#[test]
fn a_kill_is_seen_twice_even_in_a_new_process_with_no_other_judge() {
    let fresh = || Setting::plain().with(|setting| setting.executor.is_always_fresh = true);
    assert_eq!(fresh().story(&[Fail, Pass, Fail]), "Killed: on quick b, off quick b, on quick b");
    let story = fresh().story(&[Fail, Pass, Pass, Pass]);
    assert!(story.starts_with("Survived"), "{story}");
}

#[test]
fn code_that_runs_once_meets_its_suite_reloaded_or_else_in_a_new_process() {
    let reloaded = "on Reloaded abcd";
    assert_eq!(Setting::run_once().story(&[Pass]), format!("Survived: {reloaded}"));
    let story = Setting::run_once().story(&[Fail, Pass, Fail]);
    assert_eq!(story, format!("Killed: {reloaded}, off Reloaded abcd, {reloaded}"));
    let stale = Setting::run_once().with(|setting| setting.executor.is_stale = true);
    assert_eq!(stale.story(&[Pass, Pass]), format!("Survived: {reloaded}, on NewProcess abcd"));
}

#[test]
fn a_kill_matrix_takes_every_killer_from_one_trial_of_all_the_tests() {
    let matrix = Setting::run_once().with(|setting| setting.goal = Goal::AllOutcomes);
    let killers = |mut setting: Setting| {
        setting.executor.fails_all = true;
        setting.judge(&[Fail, Pass, Fail]).unwrap().killed_by.len()
    };
    assert_eq!((killers(matrix), killers(Setting::run_once())), (4, 1));
}

#[test]
fn a_class_that_must_run_whole_does_so_in_every_trial() {
    let mut whole = Setting::whole_class();
    whole.judge(&[Fail, Pass, Fail]).unwrap();
    assert_eq!(whole.executor.log, ["on quick ab", "off quick ab", "on quick ab"]);
    assert_eq!(whole.executor.first_tests_alone, [false; 3]);
}

#[test]
fn a_test_that_the_mutant_switches_on_need_not_pass_without_it() {
    let skipped = Setting::plain().with(|setting| setting.tests[1].standing = Standing::Skipped);
    assert!(skipped.story(&[Fail, Step::Skip, Fail]).starts_with("Killed"));
    assert_eq!(status(&[Fail, Step::Skip, Pass]), Status::Survived);
}

#[test]
fn other_judges_wait_while_a_kill_is_confirmed_or_files_are_written() {
    let beside = |setting: Setting| setting.with(|setting| setting.has_other_judges = true);
    assert_eq!(
        beside(Setting::plain()).story(&[Fail, Pass, Fail]),
        "Killed: on quick b, off quick b, on quick b alone"
    );
    let writes = "changes project-file_a 1";
    let story = beside(Setting::sharing(["", writes, "", ""])).story(&[Pass]);
    assert_eq!(story, "Survived: on quick b alone, restore");
    let story = beside(Setting::plain().mutated(writes)).story(&[Pass]);
    assert_eq!(story, "Survived: on quick b, restore");
}
