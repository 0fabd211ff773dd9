//! The rules by which trials of one mutant become its verdict, for every back end and every build.
//!
//! A mutant is first tested in cheap state, beside others. If that is inconclusive it is tested
//! again, in new processes and with nothing else running.

mod detection;
mod footprint;
pub mod mutant_tests;

use std::collections::BTreeSet;
use std::time::Instant;

use anyhow::Result;
use parking_lot::{Mutex, RwLock};
use tracing::debug;

use self::detection::Detection;
use self::footprint::Tracer;
use self::mutant_tests::MutantTests;
use super::baseline::suite::Test;
use super::effort::Effort;
use crate::backend::executor::{Execution, Executor, Goal, Isolation, Trial, is_fatal};
use crate::backend::timeouts::RETRY_FACTOR;
use crate::build::diagnostics::DoesNotCompile;
use crate::build::outcome::Ending;
use crate::coverage::shared_state::StateScope;
use crate::emit::{BlockId, Counter, Hits};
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

/// Tests mutants one after another with one executor.
pub struct Judge<'a> {
    executor: &'a mut dyn Executor,
    /// Shared by trials and held alone to confirm a kill; `None` if no other judge is on this machine.
    exclusive_lock: Option<&'a RwLock<()>>,
    /// [`Goal::AllOutcomes`] to name every killer.
    goal: Goal,
    effort: &'a Mutex<Effort>,
    pub tracer: Tracer<'a>,
}

/// What an attempt showed.
enum Finding {
    /// Every test passed, at least this well isolated, and reached this.
    Passed(Isolation, Hits),
    Decided(Verdict),
    Inconclusive(Inconclusive),
}

/// A trial with the mutant on, and those that confirm what it shows.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    mutant: &'a MutantTests<'a>,
    tests: &'a [&'a Test],
    isolation: Isolation,
    /// It has timed out once. It gets more time, and if that is not enough it hangs.
    is_timeout_retry: bool,
    /// Each trial has the project's folder to itself, with no file from an earlier one.
    is_alone: bool,
}

impl<'j> Judge<'j> {
    /// `usual` holds the blocks that tests enter with no mutant.
    pub fn new(
        executor: &'j mut dyn Executor,
        exclusive_lock: Option<&'j RwLock<()>>,
        goal: Goal,
        usual: &'j BTreeSet<BlockId>,
        effort: &'j Mutex<Effort>,
    ) -> Self {
        Self { executor, exclusive_lock, goal, effort, tracer: Tracer::new(usual) }
    }

    /// The first try at a verdict.
    pub fn test(&mut self, mutant: &MutantTests) -> Result<Result<Verdict, Inconclusive>> {
        self.tracer.footprint = Some(BTreeSet::new());
        let finding = if mutant.runs_once {
            self.test_run_once(mutant)?
        } else {
            self.test_ordinary(mutant)?
        };
        let verdict = conclude(mutant, finding);
        if verdict.is_err() {
            self.reset();
            let _alone = self.exclusive_lock.map(RwLock::write);
            self.executor.restore_files()?;
        }
        Ok(verdict)
    }

    /// The last try: the covering tests, then whole suites, as some tests pass only after others.
    pub fn retest_isolated(
        &mut self,
        mutant: &MutantTests,
        mut why: Inconclusive,
    ) -> Result<Verdict> {
        self.tracer.footprint = Some(BTreeSet::new());
        let sharing = mutant.sharing(&Hits::new()).map(|(tests, _)| tests);
        let first = if mutant.runs_once {
            &mutant.suites
        } else {
            sharing.as_ref().unwrap_or(&mutant.covering)
        };
        let mut plan = vec![&mutant.suites, first];
        let mut is_timeout_retry = matches!(why, Inconclusive::TimedOut);
        while let Some(tests) = plan.pop() {
            let attempt = Attempt {
                is_timeout_retry,
                is_alone: true,
                ..Attempt::new(mutant, tests, Isolation::NewProcess)
            };
            why = match conclude(mutant, self.attempt(attempt)?) {
                Ok(verdict) => return Ok(verdict),
                Err(why) => why,
            };
            self.reset();
            if matches!(why, Inconclusive::TimedOut)
                && !std::mem::replace(&mut is_timeout_retry, true)
            {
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

    pub fn reset(&mut self) {
        self.tracer.saw_reset();
        self.executor.reset();
    }

    /// Whether whole suites in a new process, as the build runs them, miss the site with no mutant
    /// too. Then only the baseline's second pass got there, through what its first pass left.
    fn is_never_reached(&mut self, mutant: &MutantTests) -> Result<bool> {
        let attempt = Attempt::new(mutant, &mutant.suites, Isolation::NewProcess);
        let tests = attempt.ids();
        self.executor.restore_files()?;
        let execution = self
            .execute(attempt, &Trial { goal: Goal::Coverage, ..attempt.trial(&tests, self.goal) });
        self.reset();
        let execution = match execution {
            Err(error) if !is_fatal(&error) => return Ok(false),
            other => other?,
        };
        let reaches =
            |test: &TestId| execution.tests[test].hits.contains_key(&Counter::Mutant(mutant.index));
        Ok(tests.iter().all(|test| execution.passed(test) && !reaches(test)))
    }

    /// What an earlier run left behind can make a test pass, and what this one leaves can fail a
    /// later test. So a survivor is tried again in fresh state, with any such tests.
    fn test_ordinary(&mut self, mutant: &MutantTests) -> Result<Finding> {
        let warm = self.attempt(Attempt::new(mutant, &mutant.covering, Isolation::Warm))?;
        let Finding::Passed(isolation, reached) = &warm else { return Ok(warm) };
        let Some((tests, scope)) = mutant.sharing(reached) else {
            // Generated code has variables too, which no source shows.
            let tests = reloadable(&mutant.covering);
            if *isolation != Isolation::Warm || tests.is_empty() {
                return Ok(warm);
            }
            return self.attempt(Attempt::new(mutant, &tests, Isolation::Reloaded));
        };
        let was_fresh = *isolation == Isolation::NewProcess && scope < StateScope::Files;
        if was_fresh && tests.len() == mutant.covering.len() {
            Ok(warm)
        } else if scope == StateScope::Project && tests.iter().all(|test| test.is_reloadable) {
            self.attempt(Attempt::new(mutant, &tests, Isolation::Reloaded))
        } else {
            self.attempt(Attempt::in_new_process(mutant, &tests, scope))
        }
    }

    /// Reloading is enough to kill, most often with the classes that reach it. Survival takes a new
    /// process, unless the code is sure to have left no mark in a library.
    fn test_run_once(&mut self, mutant: &MutantTests) -> Result<Finding> {
        let reloadable = reloadable(&mutant.suites);
        let is_whole = reloadable.len() == mutant.suites.len();
        let is_reached = mutant.covering.iter().any(|test| test.is_reloadable);
        let mut scope = mutant.scope(&Hits::new());
        let is_near =
            |test: &&Test| mutant.covering.iter().any(|own| own.id.shares_class(&test.id));
        let near: Vec<_> = reloadable.iter().copied().filter(is_near).collect();
        if is_reached
            && self.goal == Goal::FirstFailure
            && near.len() < reloadable.len()
            && let found @ Finding::Decided(_) =
                self.attempt(Attempt::new(mutant, &near, Isolation::Reloaded))?
        {
            return Ok(found);
        }
        if is_reached && (self.goal == Goal::FirstFailure || is_whole) {
            match self.attempt(Attempt::new(mutant, &reloadable, Isolation::Reloaded))? {
                Finding::Passed(isolation, reached) => {
                    scope = mutant.scope(&reached);
                    if is_whole && mutant.only_builds_a_value && scope == StateScope::Project {
                        return Ok(Finding::Passed(isolation, reached));
                    }
                }
                Finding::Inconclusive(Inconclusive::Other(_) | Inconclusive::NotReached) => {}
                conclusive => return Ok(conclusive),
            }
        }
        self.attempt(Attempt::in_new_process(mutant, &mutant.suites, scope))
    }

    /// Only a fatal error is passed on. Any other says nothing about the mutant, or that it does not compile.
    fn attempt(&mut self, attempt: Attempt) -> Result<Finding> {
        self.try_attempt(attempt).or_else(|error| match error.downcast() {
            Ok(DoesNotCompile { reason, log }) => Ok(Finding::Decided(Verdict {
                log,
                ..Verdict::because(Status::CompileError, reason)
            })),
            Err(error) if is_fatal(&error) => Err(error),
            Err(error) => Ok(inconclusive(format!("{error:#}"))),
        })
    }

    /// A detection takes three trials: it shows with the mutant on, goes with it off, and shows again.
    fn try_attempt(&mut self, attempt: Attempt) -> Result<Finding> {
        let (all, lock) = (attempt.ids(), self.exclusive_lock);
        let _alone = lock.filter(|_| attempt.is_alone).map(RwLock::write);
        let turn = lock.filter(|_| !attempt.is_alone).map(RwLock::read);
        let mutated = self.execute_on(attempt, &all)?;
        let detection = Detection::of(&mutated, &all);
        let is_reached = mutated
            .footprint
            .as_ref()
            .map(|hits| hits.contains_key(&Counter::Mutant(attempt.mutant.index)));
        if attempt.mutant.is_trap && is_reached == Some(true) {
            let failure = detection.filter(|_| mutated.has_failure());
            return Ok(self.decided(
                failure.map_or(Verdict::because(Status::Killed, SPRUNG_TRAP), |failure| {
                    failure.verdict
                }),
            ));
        }
        let Some(detection) = detection else {
            return Ok(match all.iter().find(|test| mutated.outcome(test).is_none()) {
                Some(missing) => inconclusive(format!("{missing} did not run")),
                None if !mutated.mutant_activated && is_reached == Some(false) => {
                    Finding::Inconclusive(Inconclusive::NotReached)
                }
                None if !mutated.mutant_activated => inconclusive(NOT_ACTIVATED),
                None if attempt.mutant.is_trap && is_reached.is_none() => {
                    self.decided(Verdict::because(
                        Status::RuntimeError,
                        "no test failed, and the app may have caught the trap",
                    ))
                }
                None => Finding::Passed(mutated.isolation, mutated.footprint.unwrap_or_default()),
            });
        };
        let (is_hang, first) = (detection.verdict.status == Status::Timeout, detection.tests[0]);
        if is_hang && !attempt.is_timeout_retry {
            return Ok(Finding::Inconclusive(Inconclusive::TimedOut));
        }
        if mutated.ending == Ending::Finished && !mutated.mutant_activated {
            return Ok(inconclusive(format!("{first} failed before it reached the mutant")));
        }

        // Fresh state is built up by the tests before, so those are run again as well.
        let last = all.iter().rposition(|test| detection.tests.contains(test)).unwrap_or_default();
        let again =
            if attempt.isolation == Isolation::Warm { &detection.tests } else { &all[..=last] };
        let control = self.execute(attempt, &attempt.trial(again, self.goal))?;
        if let Some(test) = detection.tests.iter().find(|test| !control.passed(test)) {
            return Ok(inconclusive(format!("{test} no longer passes with no mutant")));
        }
        // A hang that gets this far has been seen twice already.
        if is_hang {
            return Ok(self.decided(detection.verdict));
        }

        // The failure may have been chance. It may have come from what an earlier mutant left, which
        // the test's own tear-down then cleared, or from a file or port that another judge's test had.
        let _alone = turn.map(drop).and(lock).map(RwLock::write);
        Ok(match Detection::of(&self.execute_on(attempt, again)?, &detection.tests) {
            Some(repeat) if repeat.verdict.status == Status::Killed => self.decided(repeat.verdict),
            _ => inconclusive(format!("{first} fails only now and then")),
        })
    }

    /// Runs some of an attempt's tests with its mutant on.
    fn execute_on(&mut self, attempt: Attempt, tests: &[&TestId]) -> Result<Execution> {
        let trial = Trial { mutant: Some(attempt.mutant.index), ..attempt.trial(tests, self.goal) };
        let execution = self.execute(attempt, &trial);
        self.tracer.saw(&trial, execution.as_ref().ok());
        execution
    }

    /// Every trial of a mutant goes through here, and so into the debug log.
    fn execute(&mut self, attempt: Attempt, trial: &Trial) -> Result<Execution> {
        if attempt.is_alone {
            self.executor.restore_files()?;
        }
        let started = Instant::now();
        let execution =
            self.executor.execute(trial).inspect_err(|error| debug!("{trial}: {error:#}"))?;
        let took = started.elapsed().as_secs_f64();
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
        if self.goal == Goal::FirstFailure {
            verdict.killed_by.truncate(1);
        }
        Finding::Decided(verdict)
    }
}

/// A mutant whose tests have passed in the last attempt that it is due has survived.
fn conclude(mutant: &MutantTests, finding: Finding) -> Result<Verdict, Inconclusive> {
    match finding {
        Finding::Passed(_, reached) => Ok(Verdict {
            is_static: mutant.sharing(&reached).is_some(),
            ..Verdict::new(Status::Survived)
        }),
        Finding::Decided(verdict) => Ok(verdict),
        Finding::Inconclusive(why) => Err(why),
    }
}

fn inconclusive(reason: impl Into<String>) -> Finding {
    let reason = reason.into();
    debug!("inconclusive: {reason}");
    Finding::Inconclusive(Inconclusive::Other(reason))
}

fn reloadable<'a>(tests: &[&'a Test]) -> Vec<&'a Test> {
    tests.iter().copied().filter(|test| test.is_reloadable).collect()
}

impl<'a> Attempt<'a> {
    fn new(mutant: &'a MutantTests, tests: &'a [&'a Test], isolation: Isolation) -> Self {
        Self { mutant, tests, isolation, is_timeout_retry: false, is_alone: false }
    }

    /// For tests whose writes go as far as `scope`.
    fn in_new_process(mutant: &'a MutantTests, tests: &'a [&'a Test], scope: StateScope) -> Self {
        Self {
            is_alone: scope == StateScope::Files,
            ..Self::new(mutant, tests, Isolation::NewProcess)
        }
    }

    fn ids(self) -> Vec<&'a TestId> {
        self.tests.iter().map(|test| &test.id).collect()
    }

    /// For some of its tests, with the mutant off.
    fn trial<'t>(self, tests: &'t [&'t TestId], goal: Goal) -> Trial<'t> {
        let timeout = self.tests.iter().map(|test| test.timeout).max().unwrap_or_default();
        let is_whole_and_warm =
            self.isolation == Isolation::Warm && tests.len() == self.tests.len();
        Trial {
            first_test_alone: is_whole_and_warm
                && self.tests.first().is_some_and(|test| !test.is_indivisible),
            isolation: self.isolation,
            time_factor: if self.is_timeout_retry { RETRY_FACTOR } else { 1 },
            ..Trial::unmutated(tests, goal, timeout)
        }
    }
}

#[cfg(test)]
mod tests;
