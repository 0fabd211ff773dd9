//! The rules by which trials of one mutant become its verdict, for every back end and every build.
//!
//! A mutant first meets its covering tests in a warm process, the likeliest killer first. That
//! stands if those tests shared no state. Otherwise they run as in the build: in its order, with
//! the tests that they share state with. What is inconclusive is tested again, alone and in new processes.

mod attempt;
mod detection;
pub mod footprint;
pub mod mutant_tests;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::{Mutex, RwLock};
use tracing::debug;

use self::attempt::Attempt;
use self::detection::Detection;
use self::footprint::Tracer;
use self::mutant_tests::{MutantTests, share_state};
use super::baseline::suite::Test;
use super::effort::Effort;
use crate::backend::executor::{Execution, Executor, Goal, Isolation, Trial, is_fatal};
use crate::build::diagnostics::DoesNotCompile;
use crate::build::outcome::{Ending, Outcome};
use crate::emit::{BlockId, Counter};
use crate::results::{Status, TestId, Verdict};

pub const SPRUNG_TRAP: &str = "a passing test reaches the trap";
const NOT_ACTIVATED: &str = "the code under test never reported that the mutant was on";

/// Why trials gave no verdict.
#[derive(Debug)]
pub enum Inconclusive {
    TimedOut,
    /// The tests passed, and the executor's own counts show that none of them reached the mutant.
    NotReached,
    Other(String),
}

/// What a run asks of its judges.
#[derive(Clone, Copy)]
pub struct Rules {
    /// [`Goal::AllOutcomes`] to name every killer.
    pub goal: Goal,
    /// See [`Trial::patience`].
    pub patience: Duration,
}

/// Tests mutants one after another with one executor.
pub struct Judge<'a> {
    executor: &'a mut dyn Executor,
    /// Shared by trials, and held alone to confirm a kill or to change files. `None` if no other judge is on this machine.
    exclusive_lock: Option<&'a RwLock<()>>,
    rules: Rules,
    effort: &'a Mutex<Effort>,
    pub tracer: Tracer<'a>,
}

/// What an attempt showed.
type Finding = Result<Verdict, Inconclusive>;

impl<'j> Judge<'j> {
    /// `usual` holds the blocks that tests enter with no mutant.
    pub fn new(
        executor: &'j mut dyn Executor,
        exclusive_lock: Option<&'j RwLock<()>>,
        rules: Rules,
        usual: &'j BTreeSet<BlockId>,
        effort: &'j Mutex<Effort>,
    ) -> Self {
        Self { executor, exclusive_lock, rules, effort, tracer: Tracer::new(usual) }
    }

    /// The first try at a verdict.
    pub fn test(&mut self, mutant: &MutantTests) -> Result<Finding> {
        self.tracer.begin();
        let finding =
            if mutant.runs_once { self.test_run_once(mutant) } else { self.test_ordinary(mutant) };
        let finding = finding.or_else(explain)?;
        if finding.is_err() {
            self.reset();
        }
        Ok(finding)
    }

    /// The last try: the covering tests, then whole suites, as some tests pass only after others.
    pub fn retest_isolated(
        &mut self,
        mutant: &MutantTests,
        mut why: Inconclusive,
    ) -> Result<Verdict> {
        self.tracer.begin();
        let covering = mutant.with_dependencies(&mutant.covering);
        let mut plan =
            vec![&mutant.suites, if mutant.runs_once { &mutant.suites } else { &covering }];
        let mut is_patient = matches!(why, Inconclusive::TimedOut);
        while let Some(tests) = plan.pop() {
            let attempt = Attempt {
                patience: is_patient.then_some(self.rules.patience),
                is_alone: true,
                ..Attempt::in_order(mutant, tests, Isolation::NewProcess)
            };
            why = match self.as_in_build(attempt, None).or_else(explain)? {
                Ok(verdict) => return Ok(verdict),
                Err(why) => why,
            };
            self.reset();
            if matches!(why, Inconclusive::TimedOut) && !std::mem::replace(&mut is_patient, true) {
                plan.push(tests);
            }
        }
        let reason = match why {
            Inconclusive::TimedOut => "the tests time out with no mutant too".to_owned(),
            Inconclusive::NotReached if self.is_never_reached(mutant)? => {
                return Ok(Verdict::new(Status::NoCoverage));
            }
            Inconclusive::NotReached => NOT_ACTIVATED.to_owned(),
            Inconclusive::Other(reason) => reason,
        };
        Ok(Verdict::because(Status::RuntimeError, reason))
    }

    /// Whether a kill may not hold in a build that tries failing tests again: its killers do not fail
    /// alone, or not on what they leave themselves. Only that build can then tell.
    pub fn may_pass_on_retry(&mut self, mutant: &MutantTests, verdict: &Verdict) -> Result<bool> {
        let killers = Vec::from_iter(&verdict.killed_by);
        let retries = killers.iter().map(|test| self.executor.retries(&test.suite)).min();
        let Some(retries @ 1..) =
            retries.filter(|_| verdict.status == Status::Killed && !mutant.is_trap)
        else {
            return Ok(false);
        };
        let isolation = if mutant.runs_once { Isolation::NewProcess } else { Isolation::Warm };
        let whole = Attempt::in_order(mutant, &mutant.suites, isolation);
        let attempt = Attempt { tests: &whole.units_of(&killers), retries, ..whole };
        match self.execute(attempt, true, Goal::AllOutcomes) {
            Err(error) if !is_fatal(&error) => Ok(true),
            last => last.map(|last| Detection::of(&last, &killers).is_none()),
        }
    }

    pub fn reset(&mut self) {
        self.tracer.saw_reset();
        self.executor.reset();
    }

    /// Whether whole suites in a new process, as the build runs them, miss the site with no mutant
    /// too. Then the baseline got there only by chance.
    fn is_never_reached(&mut self, mutant: &MutantTests) -> Result<bool> {
        let attempt = Attempt::in_order(mutant, &mutant.suites, Isolation::NewProcess);
        let execution = self.execute(attempt, false, Goal::Coverage);
        self.reset();
        let execution = match execution {
            Err(error) if !is_fatal(&error) => return Ok(false),
            other => other?,
        };
        let reaches = |test: &TestId| {
            execution.tests[test].seen.hits.contains_key(&Counter::Mutant(mutant.index))
        };
        let mut trusted = mutant.suites.iter().filter(|test| test.is_trusted());
        Ok(trusted.all(|test| execution.passed(&test.id) && !reaches(&test.id)))
    }

    fn test_ordinary(&mut self, mutant: &MutantTests) -> Result<Finding> {
        let quick = Attempt {
            is_in_order: false,
            ..Attempt::in_order(mutant, &mutant.covering, Isolation::Warm)
        };
        let first = self.execute(quick, true, self.rules.goal)?;
        let (finding, last) = self.confirm(quick, &first, None)?;
        // A kill that names one test rests on that test alone, and on what came before it.
        let killers = finding.as_ref().map_or(&[][..], |verdict| &verdict.killed_by);
        let (seen, tests, horizon) = match &last {
            Some(last) if self.rules.goal == Goal::FirstFailure && !killers.is_empty() => {
                let killers = Vec::from_iter(killers);
                (last, quick.units_of(&killers), MutantTests::up_to(&mutant.suites, &killers))
            }
            _ => (&first, mutant.covering.clone(), &mutant.suites[..]),
        };
        let is_partial = tests.len() < mutant.covering.len();
        let needed = mutant.dependencies(&tests, seen);
        let is_independent = !share_state(&tests, seen, is_partial)
            && !needed.needs_new_process
            && !lacks(&tests, &needed.tests, horizon);
        let is_stale = first.is_stale || seen.is_stale;
        let in_order = mutant.with_dependencies(&mutant.covering);
        let stands = match &finding {
            Ok(_) => is_independent && !is_stale,
            Err(Inconclusive::TimedOut) => true,
            Err(_) => is_independent && !is_stale && in_order.len() == mutant.covering.len(),
        };
        if stands {
            return Ok(finding);
        }
        let isolation = if is_stale { Isolation::NewProcess } else { Isolation::Warm };
        self.as_in_build(Attempt::in_order(mutant, &in_order, isolation), finding.ok())
    }

    /// Any test of its suites may depend on such code. Loading the project's classes anew is
    /// enough to run it again if it is a static initialiser's.
    fn test_run_once(&mut self, mutant: &MutantTests) -> Result<Finding> {
        let attempt = Attempt::in_order(mutant, &mutant.suites, Isolation::Reloaded);
        match self.as_in_build(attempt, None)? {
            Err(Inconclusive::Other(_) | Inconclusive::NotReached) => {
                self.as_in_build(Attempt { isolation: Isolation::NewProcess, ..attempt }, None)
            }
            finding => Ok(finding),
        }
    }

    /// Runs tests in the build's order, and again with more of them or in a new process, until they
    /// have had the state that the build gives them. `earlier` is what has been found out of order.
    fn as_in_build(&mut self, first: Attempt, earlier: Option<Verdict>) -> Result<Finding> {
        let (mutant, mut tests, mut isolation) =
            (first.mutant, first.tests.to_vec(), first.isolation);
        loop {
            let attempt = Attempt { tests: &tests, isolation, ..first };
            let seen = self.execute(attempt, true, self.rules.goal)?;
            let detection = Detection::of(&seen, &attempt.ids())
                .filter(|_| self.rules.goal == Goal::FirstFailure);
            let horizon = detection.map_or(&mutant.suites[..], |found| {
                MutantTests::up_to(&mutant.suites, &found.tests)
            });
            let needed = mutant.dependencies(&tests, &seen);
            let has_timed_out =
                matches!(seen.ending, Ending::TimedOut { .. }) && attempt.patience.is_none();
            let is_stale =
                seen.is_stale || needed.needs_new_process && seen.isolation == Isolation::Warm;
            if has_timed_out || !is_stale && !lacks(&tests, &needed.tests, horizon) {
                let (mut finding, _) = self.confirm(attempt, &seen, earlier)?;
                if let Ok(verdict) = &mut finding {
                    verdict.is_static =
                        verdict.status == Status::Survived && tests.len() > mutant.covering.len();
                }
                return Ok(finding);
            }
            isolation = if is_stale { Isolation::NewProcess } else { isolation };
            tests = needed.tests;
        }
    }

    /// What a trial with the mutant on has shown. A detection takes two more: it goes with the mutant
    /// off, and shows again. The last of those is returned. They are not repeated for an `earlier` killer.
    fn confirm(
        &mut self,
        attempt: Attempt,
        mutated: &Execution,
        earlier: Option<Verdict>,
    ) -> Result<(Finding, Option<Execution>)> {
        let detection = Detection::of(mutated, &attempt.ids());
        let counter = Counter::Mutant(attempt.mutant.index);
        let is_reached = mutated.footprint.as_ref().map(|hits| hits.contains_key(&counter));
        if attempt.mutant.is_trap && is_reached == Some(true) {
            let failure = detection.filter(|_| mutated.has_failure());
            let sprung = Verdict::because(Status::Killed, SPRUNG_TRAP);
            return Ok((self.decided(failure.map_or(sprung, |failure| failure.verdict)), None));
        }
        let Some(detection) = detection else {
            return Ok((without_detection(attempt, mutated, is_reached), None));
        };
        let (is_hang, first) = (detection.verdict.status == Status::Timeout, detection.tests[0]);
        if is_hang && attempt.patience.is_none() {
            return Ok((Err(Inconclusive::TimedOut), None));
        }
        if mutated.ending == Ending::Finished && !mutated.mutant_activated {
            return Ok((
                inconclusive(format!("{first} failed before it reached the mutant")),
                None,
            ));
        }
        let found = self.decided(detection.verdict.clone());
        if let (Some(earlier), Ok(found)) = (earlier, &found)
            && (earlier.status, &earlier.killed_by) == (found.status, &found.killed_by)
        {
            return Ok((Ok(found.clone()), None));
        }

        // In the build's order, the tests before it build up its state, so those are run again as well.
        let units = attempt.units_of(&detection.tests);
        let tests = if attempt.is_in_order {
            MutantTests::up_to(attempt.tests, &detection.tests)
        } else {
            &units
        };
        let again = Attempt { tests, ..attempt };
        let control = self.execute(again, false, self.rules.goal)?;
        let is_as_usual = |test: &&&Test| match control.outcome(&test.id) {
            Some(Outcome::Skipped) => !test.is_trusted(),
            outcome => outcome == Some(&Outcome::Passed),
        };
        let mut named = units.iter().filter(|test| detection.tests.contains(&&test.id));
        if let Some(test) = named.find(|test| !is_as_usual(test)) {
            return Ok((
                inconclusive(format!("{} no longer passes with no mutant", test.id)),
                None,
            ));
        }
        // A hang that gets this far has been seen twice already.
        if is_hang {
            return Ok((found, None));
        }

        // The failure may have been chance, or have come from a file or port that another judge's test had.
        let last = self.execute(Attempt { is_alone: true, ..again }, true, self.rules.goal)?;
        let finding = match Detection::of(&last, &detection.tests) {
            Some(repeat) if repeat.verdict.status == Status::Killed => self.decided(repeat.verdict),
            _ => inconclusive(format!("{first} fails only now and then")),
        };
        Ok((finding, Some(last)))
    }

    /// Every trial of a mutant goes through here, and so into the debug log. None leaves a file behind.
    fn execute(&mut self, attempt: Attempt, is_on: bool, goal: Goal) -> Result<Execution> {
        let (tests, set_aside) = (attempt.ids(), attempt.set_aside());
        let trial = Trial {
            mutant: is_on.then_some(attempt.mutant.index),
            set_aside: &set_aside,
            ..attempt.trial(&tests, goal)
        };
        let is_alone = attempt.is_alone
            || attempt.tests.iter().any(|test| test.access.changes_project_files());
        let _alone = self.exclusive_lock.filter(|_| is_alone).map(RwLock::write);
        let turn = self.exclusive_lock.filter(|_| !is_alone).map(RwLock::read);
        let started = Instant::now();
        let execution = self.executor.execute(&trial);
        let took = started.elapsed().as_secs_f64();
        if is_on {
            self.tracer.saw(attempt.tests, &trial, execution.as_ref().ok());
        }
        if execution
            .as_ref()
            .map_or_else(|error| !is_fatal(error), Execution::may_have_changed_files)
        {
            let _alone = turn.map(drop).and(self.exclusive_lock).map(RwLock::write);
            self.executor.restore_files()?;
        }
        let execution = execution.inspect_err(|error| debug!("{trial}: {error:#}"))?;
        debug!("{trial}: {execution}, in {took:.3} s");
        let ran = attempt.tests.iter().filter(|test| execution.tests.contains_key(&test.id));
        let mut effort = self.effort.lock();
        effort.tests_run += execution.tests.len();
        effort.warm_seconds += ran.map(|test| test.duration.as_secs_f64()).sum::<f64>();
        if let Ending::TimedOut { .. } = execution.ending {
            effort.hung_seconds += took;
        }
        Ok(execution)
    }

    fn decided(&self, mut verdict: Verdict) -> Finding {
        if self.rules.goal == Goal::FirstFailure {
            verdict.killed_by.truncate(1);
        }
        Ok(verdict)
    }
}

/// What it means that no test failed, crashed or hung.
fn without_detection(attempt: Attempt, mutated: &Execution, is_reached: Option<bool>) -> Finding {
    let is_missing = |test: &&&Test| test.is_trusted() && mutated.outcome(&test.id).is_none();
    match attempt.tests.iter().find(is_missing) {
        Some(missing) => inconclusive(format!("{} did not run", missing.id)),
        None if !mutated.mutant_activated && is_reached == Some(false) => {
            Err(Inconclusive::NotReached)
        }
        None if !mutated.mutant_activated => inconclusive(NOT_ACTIVATED),
        None if attempt.mutant.is_trap && is_reached.is_none() => Ok(Verdict::because(
            Status::RuntimeError,
            "no test failed, and the app may have caught the trap",
        )),
        None => Ok(Verdict::new(Status::Survived)),
    }
}

/// Whether some test within the `horizon` is `needed`, and is not among `tests`.
fn lacks(tests: &[&Test], needed: &[&Test], horizon: &[&Test]) -> bool {
    let has = |some: &[&Test], test: &Test| some.iter().any(|other| std::ptr::eq(*other, test));
    needed.len() > tests.len() && needed.iter().any(|test| !has(tests, test) && has(horizon, test))
}

/// Only a fatal error is passed on. Any other says nothing about the mutant, or that it does not compile.
fn explain(error: anyhow::Error) -> Result<Finding> {
    match error.downcast() {
        Ok(DoesNotCompile { reason, log }) => {
            Ok(Ok(Verdict { log, ..Verdict::because(Status::CompileError, reason) }))
        }
        Err(error) if is_fatal(&error) => Err(error),
        Err(error) => Ok(inconclusive(format!("{error:#}"))),
    }
}

fn inconclusive(reason: impl Into<String>) -> Finding {
    let reason = reason.into();
    debug!("inconclusive: {reason}");
    Err(Inconclusive::Other(reason))
}

#[cfg(test)]
mod tests;
