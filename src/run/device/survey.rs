//! The baseline of one suite on a device.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use anyhow::{Result, bail};

use super::apks::Suite;
use super::phone::{FIRST_PATIENCE, Phone};
use super::plan::Plan;
use crate::results::{SetAside, TestId};
use crate::run::baseline::{self, Baseline};
use crate::run::build::BaselineFailed;
use crate::run::executor::{Ending, Execution, Goal, Outcome, State, TestRun, Trial, first_line};

/// On top of a JVM's patience: radios, animations and the cable are slower and less even.
const SLACK: Duration = Duration::from_secs(5);

pub fn survey(phone: &mut Phone, suite: &Suite) -> Result<Baseline> {
    let listed = phone.list(suite)?;
    let mut survey = Survey { phone, suite, tests: listed.iter().collect(), set_aside: Vec::new() };
    let mut baseline =
        if suite.is_isolated() { survey.each_alone()? } else { survey.together()? };
    baseline.set_aside = survey.set_aside;
    for test in &mut baseline.tests {
        test.patience += SLACK;
    }
    Ok(baseline)
}

struct Survey<'a> {
    phone: &'a mut Phone,
    suite: &'a Suite,
    /// Those that have given no cause for distrust.
    tests: Vec<&'a TestId>,
    set_aside: Vec<SetAside>,
}

impl Survey<'_> {
    /// Each test reaches by itself all that it relies on, so no code counts as running once.
    fn each_alone(&mut self) -> Result<Baseline> {
        let mut passes = [pass(None, None), pass(None, None)];
        for (round, all) in passes.iter_mut().enumerate() {
            for test in self.tests.clone() {
                let trial = Trial {
                    mutant: None,
                    tests: &[test],
                    has_lead: false,
                    state: State::NewProcess,
                    goal: Goal::Coverage,
                    patience: FIRST_PATIENCE,
                };
                let execution = self.phone.execute(self.suite, &trial)?;
                self.drop_if_bad(test, &execution, round > 0)?;
                all.tests.extend(execution.tests);
            }
        }
        Ok(Baseline::from_passes(&self.tests, &passes[0], &passes[1]))
    }

    /// Two passes in one process show what runs once. That is repeated until it is sure which tests
    /// can be trusted, since one that is dropped may have been the first to reach something.
    fn together(&mut self) -> Result<Baseline> {
        // For each test that has passed in a first pass, whether it did in the second.
        let mut history = BTreeMap::<TestId, Option<bool>>::new();
        // These end the process when they run a second time.
        let mut once_only = BTreeSet::new();
        while !self.tests.is_empty() {
            let tests = self.tests.clone();
            let again: Vec<_> =
                tests.iter().copied().filter(|it| !once_only.contains(*it)).collect();
            self.phone.installation.clear(self.suite)?;
            let plan = Plan::new(&[&tests, &again], false, Goal::Coverage);
            let session = self.phone.run(self.suite, &plan, None, FIRST_PATIENCE)?;
            let mut passes = session.passes.into_iter();
            let (first, second) = (passes.next(), passes.next());
            let (first, second) = match second {
                Some(_) => (pass(first, None), pass(second, Some(session.ending))),
                None => (pass(first, Some(session.ending)), pass(None, None)),
            };

            let mut is_settled = first.ending == Ending::Finished;
            for &test in &tests {
                let has_passed = history.contains_key(test);
                if self.drop_if_bad(test, &first, has_passed)? {
                    is_settled &= first.tests.get(test).is_none_or(|it| it.hits.is_empty());
                }
            }
            let culprits = culprits(&second);
            is_settled &= !culprits.iter().any(|it| again.contains(&it));
            once_only.extend(culprits);
            for test in self.tests.clone().into_iter().filter(|it| first.passed(it)) {
                let now = second.outcome(test).map(|_| second.passed(test));
                let earlier = history.insert(test.clone(), now).flatten();
                match (earlier, now) {
                    // It passes once in each process, or else it is flaky.
                    (None, Some(false)) => is_settled = false,
                    (Some(earlier), Some(now)) if earlier != now => {
                        self.tests.retain(|other| *other != test);
                        let cause = second.failure(test).or(Some("it fails now and then"));
                        self.set_aside.push(baseline::flaky(test, cause));
                        is_settled = false;
                    }
                    _ => {}
                }
            }
            if is_settled {
                let mut baseline = Baseline::from_passes(&self.tests, &first, &second);
                baseline.find_run_once(&first, &second);
                return Ok(baseline);
            }
        }
        Ok(Baseline::default())
    }

    /// Returns whether it was dropped. A test that an early end kept from running stays.
    fn drop_if_bad(&mut self, test: &TestId, run: &Execution, has_passed: bool) -> Result<bool> {
        let culprits = culprits(run);
        let early = |what: &str| {
            let target = self.suite.target();
            BaselineFailed(format!("with no mutant and before its first test, {target} {what}"))
        };
        let fault = match (run.outcome(test), &run.ending) {
            (Some(Outcome::Failed(message)), _) => Some(("fails", first_line(message))),
            (_, Ending::Crashed { log, .. }) if culprits.contains(test) => {
                Some(("crashes", first_line(log)))
            }
            (_, Ending::TimedOut { .. }) if culprits.contains(test) => {
                Some(("hangs", format!("it took over {FIRST_PATIENCE:?}")))
            }
            (_, Ending::Crashed { log, .. }) if culprits.is_empty() => {
                bail!(early(&format!("crashes:\n\n{log}")))
            }
            (_, Ending::TimedOut { .. }) if culprits.is_empty() => bail!(early("hangs")),
            (Some(Outcome::Skipped), _) => None,
            (None, Ending::Finished) => Some(("fails", "it is listed but did not run".to_owned())),
            _ => return Ok(false),
        };
        self.tests.retain(|other| *other != test);
        let set_aside = fault.map(|(verb, cause)| {
            if has_passed {
                baseline::flaky(test, Some(&cause))
            } else {
                SetAside { test: test.clone(), reason: format!("{verb} with no mutant: {cause}") }
            }
        });
        self.set_aside.extend(set_aside);
        Ok(true)
    }
}

/// The tests that ended a process. The runner reports an uncaught exception as a test's failure first.
pub fn culprits(run: &Execution) -> Vec<TestId> {
    let (Ending::Crashed { during, .. } | Ending::TimedOut { during }) = &run.ending else {
        return Vec::new();
    };
    let failed = during.iter().filter(|test| run.failure(test).is_some());
    match failed.cloned().collect::<Vec<_>>() {
        none if none.is_empty() => during.clone(),
        failed => failed,
    }
}

fn pass(tests: Option<BTreeMap<TestId, TestRun>>, ending: Option<Ending>) -> Execution {
    Execution {
        tests: tests.unwrap_or_default(),
        ending: ending.unwrap_or(Ending::Finished),
        echoed: false,
        footprint: None,
        state: State::NewProcess,
    }
}
