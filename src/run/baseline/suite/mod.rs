//! The baseline of one suite: its tests run twice with no mutant, until it is sure which can be trusted.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::mem::discriminant;
use std::time::Duration;

use crate::coverage::classes::LoadedClasses;
use anyhow::{Result, bail};
use tracing::debug;

use crate::backend::contract::{Capabilities, Suite};
use crate::backend::executor::{Execution, Executor, Goal, Isolation, TestRun, Trial};
use crate::backend::timeouts;
use crate::build::failure::BaselineFailed;
use crate::build::outcome::{Ending, Outcome, first_line};
use crate::coverage::state::{Access, Key};
use crate::emit::Counter;
use crate::results::{SetAside, TestId};

/// Coverage is taken again without the tests that proved flaky, up to this many times in all.
const ROUNDS: usize = 4;
/// How often a test that keeps failing is tried again, to see whether it is only flaky.
const RETRIES: usize = 3;

/// A test that mutants may meet.
#[derive(Debug)]
pub struct Test {
    pub id: TestId,
    pub standing: Standing,
    pub reaches: BTreeSet<Counter>,
    /// In the build's order, in a new process.
    pub access: Access,
    /// What it leaves otherwise in each run, as a time, and so under any mutant too.
    pub unsteady: Vec<Key>,
    /// In a warm process.
    pub duration: Duration,
    /// How long its first try may take.
    pub timeout: Duration,
    pub is_indivisible: bool,
}

/// What a test does with no mutant, and so what its failure means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing {
    /// It passes, and so covers and kills.
    Trusted,
    /// It covers nothing. It kills a mutant that has it run and fail.
    Skipped,
    /// It fails, always or at times. It runs as in the build, since others may depend on what it leaves.
    SetAside { is_flaky: bool },
}

impl Test {
    pub fn is_trusted(&self) -> bool {
        self.standing == Standing::Trusted
    }

    pub fn is_set_aside(&self) -> bool {
        matches!(self.standing, Standing::SetAside { .. })
    }

    pub fn must_run_with(&self, other: &Self) -> bool {
        self.is_indivisible && self.id.shares_root(&other.id)
    }
}

/// What the passes over one suite showed.
#[derive(Debug, Default)]
pub struct SuiteBaseline {
    /// In the build's order.
    pub tests: Vec<Test>,
    pub set_aside: Vec<SetAside>,
    pub run_once: BTreeSet<Counter>,
    /// What a new process costs beyond the tests themselves.
    pub warm_up: Duration,
    pub classes: LoadedClasses,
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
    /// Those that still run, and of these the ones that are not trusted.
    tests: Vec<&'a TestId>,
    untrusted: HashMap<&'a TestId, Standing>,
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
        let (mut tests, mut set_aside, mut untrusted) = (Vec::new(), Vec::new(), HashMap::new());
        // Only a worker can run a failing test beside the others, and tell their coverage apart.
        let runs_failing = capabilities.has_fallback;
        for (test, reference) in &suite.tests {
            match reference {
                None | Some(Outcome::Passed) => {}
                Some(Outcome::Failed(message)) => {
                    set_aside.push(SetAside::new(test, "fails", &first_line(message)));
                    // One that stands for a class which could not be set up has no name.
                    if !runs_failing || test.method.is_empty() {
                        continue;
                    }
                    untrusted.insert(test, Standing::SetAside { is_flaky: false });
                }
                Some(Outcome::Skipped) if capabilities.is_remote => continue,
                Some(Outcome::Skipped) => _ = untrusted.insert(test, Standing::Skipped),
            }
            tests.push(test);
        }
        let has_reference = suite.tests.iter().any(|(_, reference)| reference.is_some());
        let (has_passed, passes_again, ends_process) = Default::default();
        let mut rounds = Rounds {
            executor,
            suite,
            capabilities,
            tests,
            untrusted,
            has_passed,
            passes_again,
            ends_process,
        };
        for round in 1.. {
            if rounds.tests.len() == rounds.untrusted.len() && !runs_failing
                || rounds.tests.is_empty()
            {
                break;
            }
            let passes = rounds.run_passes()?;
            let recovered = rounds.retry(&passes[1])?;
            let is_whole = passes.iter().all(|pass| pass.ending == Ending::Finished);
            let mut is_settled = true;
            for test in std::mem::take(&mut rounds.tests) {
                if rounds.untrusted.contains_key(test) {
                    rounds.reassess(test, &passes);
                    continue;
                }
                match rounds.assess(test, &passes, recovered.contains(test)) {
                    Finding::Steady => rounds.tests.push(test),
                    Finding::Unsure => {
                        rounds.tests.push(test);
                        is_settled = false;
                    }
                    Finding::Skipped if !has_reference => {
                        is_settled &= passes[0].tests[test].seen.hits.is_empty()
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
                        if runs_failing && verb == "fails" {
                            rounds.untrusted.insert(test, Standing::SetAside { is_flaky: true });
                            rounds.tests.push(test);
                        } else {
                            // Others may have relied on it, or it may have been the first to reach something.
                            is_settled = false;
                        }
                    }
                }
            }
            if is_whole && (is_settled || round >= ROUNDS) {
                return Ok(Self { set_aside, ..rounds.measure(&passes) });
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
        let fails =
            |test: &&TestId| second.failure(test).is_some() && !self.untrusted.contains_key(test);
        let mut failing: Vec<_> = self.tests.iter().copied().filter(fails).collect();
        let mut recovered = HashSet::new();
        for _ in 0..RETRIES {
            if failing.is_empty()
                || !self.capabilities.keeps_process
                || second.isolation != Isolation::Warm
            {
                break;
            }
            let trial = Trial::unmutated(&failing, Goal::AllOutcomes, self.suite.timeout);
            let again = self.executor.execute(&Trial { isolation: Isolation::Warm, ..trial })?;
            self.executor.restore_files()?;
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

    /// Keeps a test that is not trusted. It is flaky unless it does here what it did in the build.
    fn reassess(&mut self, test: &'a TestId, passes: &[Execution; 2]) {
        let standing = self.untrusted[test];
        let is_alike = |pass: &Execution| match pass.outcome(test) {
            Some(Outcome::Passed) => false,
            Some(Outcome::Failed(_)) => standing != Standing::Skipped,
            Some(Outcome::Skipped) | None => standing == Standing::Skipped,
        };
        if !passes.iter().all(is_alike) {
            self.untrusted.insert(test, Standing::SetAside { is_flaky: true });
        }
        self.tests.push(test);
    }

    /// Describes the tests by the last round.
    fn measure(self, [first, second]: &[Execution; 2]) -> SuiteBaseline {
        let (is_one_process, absent) = (second.isolation == Isolation::Warm, TestRun::default());
        let cold = |test: &TestId| first.tests.get(test).unwrap_or(&absent);
        let warm = |test: &TestId| second.tests.get(test).unwrap_or(cold(test));
        let warm_ups =
            self.tests.iter().map(|&test| cold(test).duration.saturating_sub(warm(test).duration));
        let longest_warm_up = warm_ups.clone().max().unwrap_or_default();
        let mut slowest = HashMap::<&str, Duration>::new();
        for test in &self.tests {
            let known = slowest.entry(&test.class).or_default();
            *known = warm(test).duration.max(*known);
        }
        let mut baseline = SuiteBaseline {
            warm_up: warm_ups.sum(),
            classes: first.classes.clone(),
            ..SuiteBaseline::default()
        };
        for &id in &self.tests {
            let cold = cold(id);
            if is_one_process {
                let is_alike =
                    |run: &&TestRun| discriminant(&run.outcome) == discriminant(&cold.outcome);
                baseline.run_once.extend(run_once(cold, second.tests.get(id).filter(is_alike)));
            }
            // What only stale state leads to, the build does not reach.
            let also = warm(id).seen.hits.keys().filter(|_| !second.is_stale);
            baseline.tests.push(Test {
                id: id.clone(),
                standing: self.untrusted.get(id).copied().unwrap_or(Standing::Trusted),
                reaches: cold.seen.hits.keys().chain(also).copied().collect(),
                access: cold.seen.access.clone(),
                unsteady: cold.seen.access.differences(&warm(id).seen.access).cloned().collect(),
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

                is_indivisible: cold.is_indivisible,
            });
        }
        baseline
    }
}

/// What a test reached in a static initialiser, or more often in a `first` pass than in a `second`
/// in the same process. Counts are compared, since a test may reach a helper both ways.
pub fn run_once<'r>(
    first: &'r TestRun,
    second: Option<&'r TestRun>,
) -> impl Iterator<Item = Counter> {
    let is_rarer = move |&(counter, count): &(&Counter, &u32)| {
        second.and_then(|run| run.seen.hits.get(counter)) < Some(count)
    };
    let rarer = first.seen.hits.iter().filter(is_rarer).map(|(counter, _)| counter);
    rarer.chain(&first.seen.in_initialisers).copied()
}

#[cfg(test)]
mod tests;
