//! The baseline of one suite: its tests run twice with no mutant, until it is sure which can be trusted.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::time::Duration;

use anyhow::{Result, bail};
use tracing::debug;

use crate::backend::contract::{Capabilities, Suite};
use crate::backend::executor::{Execution, Executor, Goal, Isolation, TestRun, Trial};
use crate::backend::timeouts;
use crate::build::failure::BaselineFailed;
use crate::build::outcome::{Ending, Outcome, first_line};
use crate::emit::Counter;
use crate::results::{SetAside, TestId};

/// Coverage is taken again without the tests that proved flaky, up to this many times in all.
const ROUNDS: usize = 4;
/// How often a test that keeps failing is tried again, to see whether it is only flaky.
const RETRIES: usize = 3;

/// A test that passes with no mutant, and so may kill one.
#[derive(Debug)]
pub struct Test {
    pub id: TestId,
    pub reaches: BTreeSet<Counter>,
    /// In a warm process.
    pub duration: Duration,
    /// How long it may take before it counts as hanging.
    pub timeout: Duration,
    /// It passes in [`Isolation::Reloaded`].
    pub is_reloadable: bool,
    pub is_indivisible: bool,
}

impl Test {
    pub fn must_run_with(&self, other: &Self) -> bool {
        self.is_indivisible && self.id.shares_class(&other.id)
    }
}

/// What the passes over one suite showed.
#[derive(Debug, Default)]
pub struct SuiteBaseline {
    /// In the order that they passed in.
    pub tests: Vec<Test>,
    pub set_aside: Vec<SetAside>,
    pub run_once: BTreeSet<Counter>,
    /// What a new process costs beyond the tests themselves.
    pub warm_up: Duration,
}

/// What one round showed of one test.
enum Finding {
    Steady,
    /// It takes another round to tell.
    Unsure,
    Skipped,
    /// It `"fails"`, `"crashes"` or `"hangs"`, for this cause.
    Faulty(&'static str, String),
}

/// The rounds so far.
struct Rounds<'a> {
    executor: &'a mut dyn Executor,
    suite: &'a Suite,
    capabilities: Capabilities,
    /// Those that have given no cause for distrust.
    tests: Vec<&'a TestId>,
    /// Those that have passed at least once with this executor.
    has_passed: HashSet<&'a TestId>,
    /// Whether a test also passes a second time in one process. That of a singleton's first use does not.
    passes_again: HashMap<&'a TestId, bool>,
    /// Those that end the process when they run a second time.
    ends_process: HashSet<TestId>,
}

impl SuiteBaseline {
    /// A test is trusted if it passes in the build's own run, where there is one, and in every first pass.
    pub fn take(
        executor: &mut dyn Executor,
        suite: &Suite,
        capabilities: Capabilities,
    ) -> Result<Self> {
        let (mut tests, mut set_aside) = (Vec::new(), Vec::new());
        for (test, reference) in &suite.tests {
            match reference {
                None | Some(Outcome::Passed) => tests.push(test),
                Some(Outcome::Failed(message)) => {
                    set_aside.push(SetAside::new(test, "fails", &first_line(message)))
                }
                Some(Outcome::Skipped) => {}
            }
        }
        let has_reference = suite.tests.iter().any(|(_, reference)| reference.is_some());
        let (has_passed, passes_again, ends_process) = Default::default();
        let mut rounds =
            Rounds { executor, suite, capabilities, tests, has_passed, passes_again, ends_process };
        for round in 1.. {
            if rounds.tests.is_empty() {
                break;
            }
            let passes = rounds.run_passes()?;
            let recovered = rounds.retry(&passes[1])?;
            let is_whole = passes.iter().all(|pass| pass.ending == Ending::Finished);
            let mut is_settled = true;
            for test in std::mem::take(&mut rounds.tests) {
                match rounds.assess(test, &passes, recovered.contains(test)) {
                    Finding::Steady => rounds.tests.push(test),
                    Finding::Unsure => {
                        rounds.tests.push(test);
                        is_settled = false;
                    }
                    Finding::Skipped if !has_reference => {
                        is_settled &= passes[0].tests[test].hits.is_empty()
                    }
                    finding => {
                        let (verb, cause) = match finding {
                            Finding::Faulty(verb, cause) => (verb, cause),
                            _ => ("fails", NOT_RUN.to_owned()),
                        };
                        let has_passed = rounds.has_passed.contains(test);
                        if capabilities.has_fallback && !has_passed {
                            bail!("{test} {verb} there: {cause}");
                        }
                        set_aside.push(SetAside::new(
                            test,
                            if has_passed || has_reference { "is flaky" } else { verb },
                            &cause,
                        ));
                        // Others may have relied on it, or it may have been the first to reach something.
                        is_settled = false;
                    }
                }
            }
            if is_whole && (is_settled || round >= ROUNDS) {
                return Ok(Self { set_aside, ..rounds.measure(&passes)? });
            }
        }
        Ok(Self { set_aside, ..Self::default() })
    }
}

const NOT_RUN: &str = "it did not run";

impl<'a> Rounds<'a> {
    /// A back end that sees only whole runs makes one pass, and the build's own run stands for the other.
    fn run_passes(&mut self) -> Result<[Execution; 2]> {
        let goal = if self.capabilities.has_switch { Goal::Coverage } else { Goal::AllOutcomes };
        let trial = Trial::unmutated(&self.tests, goal, self.suite.timeout);
        debug!("baseline of {}: {} tests", self.suite.name, self.tests.len());
        let passes = if self.capabilities.sees_each_test {
            let again: Vec<_> = self
                .tests
                .iter()
                .copied()
                .filter(|test| !self.ends_process.contains(test))
                .collect();
            self.executor.execute_twice(&trial, &again)?
        } else {
            let only = self.executor.execute(&trial)?;
            [only.clone(), only]
        };
        for pass in &passes {
            self.check_ending(pass)?;
        }
        self.ends_process.extend(passes[1].culprits().into_iter().cloned());
        Ok(passes)
    }

    /// Fails if a process ended early, unless leaving out some test may mend that.
    fn check_ending(&self, pass: &Execution) -> Result<()> {
        let Some((verb, cause)) = self.early_end(pass) else { return Ok(()) };
        match pass
            .culprits()
            .into_iter()
            .find(|test| self.tests.contains(test) && !self.ends_process.contains(test))
        {
            Some(test) if self.capabilities.has_fallback => {
                bail!("{test} {verb} there: {}", first_line(&cause))
            }
            Some(_) => Ok(()),
            None => bail!(BaselineFailed::Broken(format!(
                "{} {verb} with no mutant, outside any one test:\n\n{cause}",
                self.suite.name
            ))),
        }
    }

    fn early_end(&self, pass: &Execution) -> Option<(&'static str, String)> {
        match &pass.ending {
            Ending::Finished => None,
            Ending::TimedOut { .. } => {
                Some(("hangs", format!("it took over {} s", self.suite.timeout.as_secs())))
            }
            Ending::Crashed { log, .. } => Some(("crashes", log.clone())),
        }
    }

    /// The tests that failed in the `second` pass and pass when tried again in the same process.
    fn retry(&mut self, second: &Execution) -> Result<HashSet<&'a TestId>> {
        let mut failing: Vec<_> =
            self.tests.iter().copied().filter(|test| second.failure(test).is_some()).collect();
        let mut recovered = HashSet::new();
        for _ in 0..RETRIES {
            if failing.is_empty()
                || !self.capabilities.keeps_process
                || second.isolation != Isolation::Warm
            {
                break;
            }
            let again = self.execute(&failing, Isolation::Warm)?;
            self.check_ending(&again)?;
            recovered.extend(failing.extract_if(.., |test| again.passed(test)));
        }
        Ok(recovered)
    }

    fn assess(
        &mut self,
        test: &'a TestId,
        [first, second]: &[Execution; 2],
        has_recovered: bool,
    ) -> Finding {
        if first.passed(test) || second.passed(test) || has_recovered {
            self.has_passed.insert(test);
        }
        let fault_in = |pass: &Execution| match (pass.outcome(test), self.early_end(pass)) {
            (Some(Outcome::Failed(message)), _) => Finding::Faulty("fails", first_line(message)),
            (_, Some((verb, cause))) if pass.culprits().contains(&test) => {
                Finding::Faulty(verb, first_line(&cause))
            }
            (Some(Outcome::Passed), _) => Finding::Steady,
            (Some(Outcome::Skipped), _) if !self.has_passed.contains(test) => Finding::Skipped,
            (None, Some(_)) => Finding::Unsure,
            _ => Finding::Faulty("fails", NOT_RUN.to_owned()),
        };
        let again = match fault_in(first) {
            Finding::Steady if first.ending == Ending::Finished => fault_in(second),
            other => return other,
        };
        let passes_again = match again {
            Finding::Steady => true,
            Finding::Faulty(..) if second.isolation == Isolation::Warm && !has_recovered => false,
            other => return other,
        };
        // A test that passes once in each process has to show that twice, or else it is flaky.
        match self.passes_again.insert(test, passes_again) {
            None if !passes_again => Finding::Unsure,
            Some(earlier) if earlier != passes_again => {
                Finding::Faulty("fails", "it fails now and then".to_owned())
            }
            _ => Finding::Steady,
        }
    }

    fn execute(&mut self, tests: &[&TestId], isolation: Isolation) -> Result<Execution> {
        self.executor.execute(&Trial {
            isolation,
            ..Trial::unmutated(tests, Goal::AllOutcomes, self.suite.timeout)
        })
    }

    /// Describes the trusted tests by the last round.
    fn measure(mut self, [first, second]: &[Execution; 2]) -> Result<SuiteBaseline> {
        let is_one_process = second.isolation == Isolation::Warm;
        let mut reloaded = Execution::default();
        if is_one_process && self.capabilities.keeps_process {
            let plain: Vec<_> = self
                .tests
                .iter()
                .copied()
                .filter(|&test| !first.tests[test].is_sandboxed)
                .collect();
            reloaded = self.execute(&plain, Isolation::Reloaded)?;
        }
        let warm = |test: &TestId| second.tests.get(test).unwrap_or(&first.tests[test]);
        let warm_ups = self
            .tests
            .iter()
            .map(|&test| first.tests[test].duration.saturating_sub(warm(test).duration));
        let longest_warm_up = warm_ups.clone().max().unwrap_or_default();
        let mut slowest = HashMap::<&str, Duration>::new();
        for test in &self.tests {
            let known = slowest.entry(&test.class).or_default();
            *known = warm(test).duration.max(*known);
        }
        let mut baseline = SuiteBaseline { warm_up: warm_ups.sum(), ..SuiteBaseline::default() };
        for &id in &self.tests {
            let cold = &first.tests[id];
            if is_one_process {
                baseline
                    .run_once
                    .extend(run_once(cold, second.tests.get(id).filter(|_| second.passed(id))));
            }
            baseline.tests.push(Test {
                id: id.clone(),
                reaches: cold.hits.keys().chain(warm(id).hits.keys()).copied().collect(),
                duration: warm(id).duration,
                timeout: if self.capabilities.sees_each_test {
                    timeouts::for_test(
                        slowest[id.class.as_str()],
                        longest_warm_up,
                        self.capabilities.is_remote,
                    )
                } else {
                    self.suite.timeout
                },
                is_reloadable: reloaded.passed(id),
                is_indivisible: cold.is_indivisible,
            });
        }
        Ok(baseline)
    }
}

/// What a test reached more often in a `first` pass than in a `second` in the same process. Counts
/// are compared, since a test may reach a helper both directly and through an initialiser.
pub fn run_once<'r>(
    first: &'r TestRun,
    second: Option<&'r TestRun>,
) -> impl Iterator<Item = Counter> {
    first
        .hits
        .iter()
        .filter(move |&(counter, count)| second.and_then(|run| run.hits.get(counter)) < Some(count))
        .map(|(counter, _)| *counter)
}

#[cfg(test)]
mod tests;
