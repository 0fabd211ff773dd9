//! The rules by which trials of one mutant become its verdict.
//!
//! A first hearing uses cheap state and runs beside others. What it leaves in doubt gets a second,
//! in new processes, with nothing else running.

mod case;
mod sign;

use std::sync::{PoisonError, RwLock, RwLockWriteGuard};
use std::time::Duration;

use anyhow::Result;

pub use self::case::Case;
use self::case::Sharing;
use self::sign::Sign;
use super::baseline::Test;
use super::executor::{Ending, Execution, Executor, Goal, Hits, State, Trial};
use super::process::Interrupted;
use crate::coverage::shared_state::StateScope;
use crate::results::{Status, TestId, Verdict};

/// Why a hearing reached no verdict.
#[derive(Debug)]
pub enum Doubt {
    TimedOut,
    /// The tests passed, and the executor's own counts show that none of them reached the mutant.
    NotReached,
    Other(String),
}

pub struct Judge<'a> {
    pub executor: &'a mut dyn Executor,
    /// Shared by trials and held alone to confirm a kill; `None` when no other judge is at work.
    pub floor: Option<&'a RwLock<()>>,
    /// [`Goal::AllOutcomes`] to name every killer.
    pub goal: Goal,
}

enum Finding {
    /// Every test passed, in state at least this fresh, and reached this.
    Passed(State, Hits),
    Detected(Verdict),
    Doubt(Doubt),
}

/// Some tests, and how to run them.
#[derive(Clone, Copy)]
struct Attempt<'a> {
    number: u32,
    tests: &'a [&'a Test],
    state: State,
    /// It has timed out once. It gets more time, and if that is not enough it hangs.
    is_late: bool,
    /// Each trial has the project's folder to itself, with no file from an earlier one.
    is_alone: bool,
}

impl<'j> Judge<'j> {
    pub fn first_hearing(&mut self, case: &Case) -> Result<Result<Verdict, Doubt>> {
        let finding =
            if case.runs_once { self.hear_run_once(case)? } else { self.hear_ordinary(case)? };
        Ok(match finding {
            Finding::Passed(_, reached) => Ok(survived(case, &reached)),
            Finding::Detected(verdict) => Ok(verdict),
            Finding::Doubt(doubt) => {
                self.executor.reset();
                let _alone = self.take_floor();
                self.executor.tidy()?;
                Err(doubt)
            }
        })
    }

    /// Tries the covering tests, then whole suites, as some tests pass only after others.
    pub fn second_hearing(&mut self, case: &Case, mut doubt: Doubt) -> Result<Verdict> {
        let sharing = case.sharing(&Hits::new());
        let first = if case.runs_once {
            &case.suites
        } else {
            sharing.as_ref().map_or(&case.covering, |it| &it.tests)
        };
        let mut plan = vec![&case.suites, first];
        let mut is_late = matches!(doubt, Doubt::TimedOut);
        while let Some(tests) = plan.pop() {
            let attempt =
                Attempt { is_late, is_alone: true, ..Attempt::new(case, tests, State::NewProcess) };
            doubt = match self.attempt(attempt)? {
                Finding::Passed(_, reached) => return Ok(survived(case, &reached)),
                Finding::Detected(verdict) => return Ok(verdict),
                Finding::Doubt(doubt) => doubt,
            };
            self.executor.reset();
            if matches!(doubt, Doubt::TimedOut) && !std::mem::replace(&mut is_late, true) {
                plan.push(tests);
            }
        }
        let reason = match doubt {
            Doubt::TimedOut => "the tests time out with no mutant too".to_owned(),
            Doubt::NotReached if self.is_never_reached(case)? => {
                return Ok(Verdict::new(Status::NoCoverage));
            }
            Doubt::NotReached => NO_ECHO.to_owned(),
            Doubt::Other(reason) => reason,
        };
        Ok(Verdict::because(Status::RuntimeError, reason))
    }

    /// Whether whole suites in a new process, as the build runs them, miss the site with no mutant
    /// too. Then only the baseline's second pass got there, through what its first pass left.
    fn is_never_reached(&mut self, case: &Case) -> Result<bool> {
        let tests: Vec<_> = case.suites.iter().map(|test| &test.id).collect();
        let patience = case.suites.iter().map(|test| test.patience).max();
        let execution = self.executor.execute(&Trial {
            mutant: None,
            tests: &tests,
            has_lead: false,
            state: State::NewProcess,
            goal: Goal::Coverage,
            patience: patience.unwrap_or_default(),
        });
        self.executor.reset();
        let execution = match execution {
            Err(error) if !error.is::<Interrupted>() => return Ok(false),
            other => other?,
        };
        let mut runs = execution.tests.values();
        Ok(tests.iter().all(|test| execution.passed(test))
            && !runs.any(|run| run.hits.contains_key(&case.number)))
    }

    /// What an earlier run left behind can make a test pass, and what this one leaves can fail a
    /// later test. So a survivor is tried again in fresh state, with any such tests.
    fn hear_ordinary(&mut self, case: &Case) -> Result<Finding> {
        let warm = self.attempt(Attempt::new(case, &case.covering, State::Warm))?;
        let Finding::Passed(state, reached) = &warm else {
            return Ok(warm);
        };
        let Some(Sharing { tests, scope }) = case.sharing(reached) else {
            // Generated code has variables too, which no source shows.
            let tests = reloadable(&case.covering);
            return if *state == State::Warm && !tests.is_empty() {
                self.attempt(Attempt::new(case, &tests, State::Reloaded))
            } else {
                Ok(warm)
            };
        };
        let was_fresh = *state == State::NewProcess && scope < StateScope::Files;
        if was_fresh && tests.len() == case.covering.len() {
            return Ok(warm);
        }
        self.attempt(match scope {
            StateScope::Project if tests.iter().all(|it| it.is_reloadable) => {
                Attempt::new(case, &tests, State::Reloaded)
            }
            _ => Attempt::in_new_process(case, &tests, scope),
        })
    }

    /// Reloading is enough to kill, most often with the classes that reach it. Survival takes a new
    /// process, unless the code is sure to have left no mark in a library.
    fn hear_run_once(&mut self, case: &Case) -> Result<Finding> {
        let reloadable = reloadable(&case.suites);
        let is_whole = reloadable.len() == case.suites.len();
        let is_reached = case.covering.iter().any(|test| test.is_reloadable);
        let mut scope = case.scope(&Hits::new());
        let is_near = |test: &&Test| case.covering.iter().any(|it| it.shares_class(test));
        let near: Vec<_> = reloadable.iter().copied().filter(is_near).collect();
        if is_reached
            && self.goal == Goal::FirstFailure
            && near.len() < reloadable.len()
            && let found @ Finding::Detected(_) =
                self.attempt(Attempt::new(case, &near, State::Reloaded))?
        {
            return Ok(found);
        }
        if is_reached && (self.goal == Goal::FirstFailure || is_whole) {
            match self.attempt(Attempt::new(case, &reloadable, State::Reloaded))? {
                Finding::Passed(state, reached) => {
                    scope = case.scope(&reached);
                    if is_whole && case.only_builds_a_value && scope == StateScope::Project {
                        return Ok(Finding::Passed(state, reached));
                    }
                }
                Finding::Doubt(Doubt::Other(_) | Doubt::NotReached) => {}
                conclusive => return Ok(conclusive),
            }
        }
        self.attempt(Attempt::in_new_process(case, &case.suites, scope))
    }

    fn take_floor(&self) -> Option<RwLockWriteGuard<'j, ()>> {
        self.floor.map(|it| it.write().unwrap_or_else(PoisonError::into_inner))
    }

    fn attempt(&mut self, attempt: Attempt) -> Result<Finding> {
        match self.try_attempt(attempt) {
            Err(error) if !error.is::<Interrupted>() => Ok(doubt(format!("{error:#}"))),
            other => other,
        }
    }

    fn try_attempt(&mut self, attempt: Attempt) -> Result<Finding> {
        let all: Vec<_> = attempt.tests.iter().map(|test| &test.id).collect();
        let _alone = attempt.is_alone.then(|| self.take_floor());
        let floor = self.floor.filter(|_| !attempt.is_alone);
        let turn = floor.map(|it| it.read().unwrap_or_else(PoisonError::into_inner));
        let mutated = self.execute(attempt, Some(attempt.number), &all)?;
        let Some(sign) = Sign::of(&mutated, &all) else {
            return Ok(match all.iter().find(|test| mutated.outcome(test).is_none()) {
                Some(missing) => doubt(format!("{missing} did not run")),
                None if !mutated.echoed => match mutated.footprint {
                    Some(hits) if !hits.contains_key(&attempt.number) => {
                        Finding::Doubt(Doubt::NotReached)
                    }
                    _ => doubt(NO_ECHO),
                },
                None => Finding::Passed(mutated.state, mutated.footprint.unwrap_or_default()),
            });
        };
        if sign.verdict.status == Status::Timeout && !attempt.is_late {
            return Ok(Finding::Doubt(Doubt::TimedOut));
        }
        if mutated.ending == Ending::Finished && !mutated.echoed {
            return Ok(doubt(format!("{} failed before it reached the mutant", sign.tests[0])));
        }

        // Fresh state is built up by the tests before, so those are run again as well.
        let last = all.iter().rposition(|test| sign.tests.contains(test));
        let again = match attempt.state {
            State::Warm => &sign.tests[..],
            _ => &all[..=last.unwrap_or_default()],
        };
        let control = self.execute(attempt, None, again)?;
        if let Some(test) = sign.tests.iter().find(|test| !control.passed(test)) {
            return Ok(doubt(format!("{test} no longer passes with no mutant")));
        }
        drop(turn);

        // The failure may have come from what an earlier mutant left, which the test's own
        // tear-down then cleared; or from a file or port that another judge's test was using.
        // On a device, it may be chance. A hang that gets this far has been seen twice.
        let may_be_chance = self.executor.is_remote() && sign.verdict.status == Status::Killed;
        if mutated.state == State::NewProcess && floor.is_none() && !may_be_chance {
            return Ok(self.detected(sign));
        }
        let _alone = floor.and_then(|_| self.take_floor());
        let repeated = self.execute(attempt, Some(attempt.number), again)?;
        Ok(match Sign::of(&repeated, &sign.tests) {
            Some(repeat) if repeat.verdict.status == Status::Killed => self.detected(repeat),
            _ => doubt(format!("{} fails only now and then", sign.tests[0])),
        })
    }

    fn execute(
        &mut self,
        attempt: Attempt,
        mutant: Option<u32>,
        tests: &[&TestId],
    ) -> Result<Execution> {
        if attempt.is_alone {
            self.executor.tidy()?;
        }
        let patience = attempt.tests.iter().map(|test| test.patience).max();
        self.executor.execute(&Trial {
            mutant,
            tests,
            has_lead: attempt.state == State::Warm
                && !attempt.tests[0].is_indivisible
                && tests.len() == attempt.tests.len(),
            state: attempt.state,
            goal: self.goal,
            patience: patience.unwrap_or(Duration::ZERO) * if attempt.is_late { 2 } else { 1 },
        })
    }

    fn detected(&self, mut sign: Sign) -> Finding {
        if self.goal == Goal::FirstFailure {
            sign.verdict.killed_by.truncate(1);
        }
        Finding::Detected(sign.verdict)
    }
}

const NO_ECHO: &str = "the code under test never reported that the mutant was on";

fn survived(case: &Case, reached: &Hits) -> Verdict {
    Verdict { is_static: case.sharing(reached).is_some(), ..Verdict::new(Status::Survived) }
}

fn doubt(reason: impl Into<String>) -> Finding {
    Finding::Doubt(Doubt::Other(reason.into()))
}

fn reloadable<'a>(tests: &[&'a Test]) -> Vec<&'a Test> {
    tests.iter().filter(|test| test.is_reloadable).copied().collect()
}

impl<'a> Attempt<'a> {
    fn new(case: &Case, tests: &'a [&'a Test], state: State) -> Self {
        Self { number: case.number, tests, state, is_late: false, is_alone: false }
    }

    /// For tests whose changes go as far as `scope`.
    fn in_new_process(case: &Case, tests: &'a [&'a Test], scope: StateScope) -> Self {
        Self { is_alone: scope == StateScope::Files, ..Self::new(case, tests, State::NewProcess) }
    }
}

#[cfg(test)]
mod tests;
