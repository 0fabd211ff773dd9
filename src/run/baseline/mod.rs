//! The tests with no mutant on: which can be trusted, what each reaches, and what runs only once.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::time::Duration;

use anyhow::{Result, bail};

use super::build::{BaselineFailed, Build, Report};
use super::executor::{Ending, Execution, Executor, Goal, Outcome, State, Trial, first_line};
use crate::coverage::probes::Probes;
use crate::coverage::shared_state::SharedState;
use crate::coverage::store::{Coverage, CoveredTest};
use crate::project::libraries::Libraries;
use crate::project::snapshot::{Snapshot, SourceRole};
use crate::results::{SetAside, TestId};

pub const NO_TESTS: &str = "the build ran no tests, so there is nothing to score";

/// Coverage is taken again without the tests that proved flaky, up to this many times in all.
const ROUNDS: usize = 4;
/// How often a test that keeps failing is tried again, to see whether it is only flaky.
const RETRIES: usize = 3;

/// What the build tool's own run says.
pub struct ToolBaseline {
    pub passed: Vec<TestId>,
    pub set_aside: Vec<SetAside>,
}

impl ToolBaseline {
    /// Fails with [`BaselineFailed`] unless some test passes.
    pub fn of(build: &Build, report: &Report) -> Result<Self> {
        if report.ending != Ending::Finished {
            return Err(build.failed("the tests crash with no mutant", &report.log));
        }
        let (mut passed, mut set_aside) = (Vec::new(), Vec::new());
        for test in &report.order {
            match &report.outcomes[test] {
                Outcome::Passed => passed.push(test.clone()),
                Outcome::Failed(message) => set_aside.push(SetAside {
                    test: test.clone(),
                    reason: format!("fails with no mutant: {}", first_line(message)),
                }),
                Outcome::Skipped => {}
            }
        }
        ensure_tested(build, passed.len(), &set_aside)?;
        Ok(Self { passed, set_aside })
    }
}

/// The same as [`ensure_some_pass`], but for mutants that no suite of the build can reach.
pub fn ensure_tested(
    build: &Build,
    passing: usize,
    set_aside: &[SetAside],
) -> Result<(), BaselineFailed> {
    if build.plan.may_run_no_test && set_aside.is_empty() {
        return Ok(());
    }
    ensure_some_pass(passing, set_aside)
}

pub fn ensure_some_pass(passing: usize, set_aside: &[SetAside]) -> Result<(), BaselineFailed> {
    match set_aside.first() {
        _ if passing > 0 => Ok(()),
        None => Err(BaselineFailed(NO_TESTS.to_owned())),
        Some(SetAside { test, reason }) => Err(BaselineFailed(format!(
            "no test passes, so there is nothing to score; {test}, for one, {reason}"
        ))),
    }
}

pub fn flaky(test: &TestId, failure: Option<&str>) -> SetAside {
    let cause = failure.map_or("it did not run".to_owned(), first_line);
    SetAside { test: test.clone(), reason: format!("is flaky with no mutant: {cause}") }
}

#[derive(Debug, Default)]
pub struct Baseline {
    /// The tests that can be trusted, in the order that they passed in.
    pub tests: Vec<Test>,
    pub set_aside: Vec<SetAside>,
    /// Numbers in code that one test reaches and others may rely on.
    pub run_once: BTreeSet<u32>,
    /// What a new process costs beyond the tests themselves.
    pub warm_up: Duration,
    pub statics: SharedState,
    pub libraries: Libraries,
    pub notes: Vec<String>,
}

#[derive(Debug)]
pub struct Test {
    pub id: TestId,
    /// The numbers that it reaches, in order.
    pub reaches: Vec<u32>,
    /// In a warm process.
    pub duration: Duration,
    /// How long it may take before it counts as hanging.
    pub patience: Duration,
    /// It passes in [`State::Reloaded`].
    pub is_reloadable: bool,
    pub is_indivisible: bool,
}

impl Test {
    pub fn shares_class(&self, other: &Self) -> bool {
        self.id.module == other.id.module && self.id.class() == other.id.class()
    }

    pub fn must_run_with(&self, other: &Self) -> bool {
        self.is_indivisible && self.shares_class(other)
    }

    #[cfg(test)]
    pub fn named(name: &str) -> Self {
        Self {
            id: TestId::new(":test", name),
            reaches: Vec::new(),
            duration: Duration::ZERO,
            patience: Duration::ZERO,
            is_reloadable: false,
            is_indivisible: false,
        }
    }
}

/// What it means if a test, said to pass, never does.
#[derive(Clone, Copy, PartialEq)]
pub enum Differs {
    /// There is a more faithful way to run it.
    IsAnError,
    IsFlaky,
}

impl Baseline {
    /// Runs `tests` twice in one process. What only the first pass reaches runs once.
    pub fn collect(
        executor: &mut dyn Executor,
        tests: &[&TestId],
        patience: Duration,
        differs: Differs,
    ) -> Result<Self> {
        let mut passes = Passes { executor, patience };
        let mut tests = tests.to_vec();
        let mut set_aside = Vec::new();
        // Tests that pass once in each process, such as that of a singleton's first use.
        let mut once_only = BTreeSet::new();
        for round in 1.. {
            let first = passes.run(&tests, State::NewProcess, Goal::Coverage)?;
            let second = passes.run(&tests, State::Warm, Goal::Coverage)?;
            let is_steady = |test: &TestId| {
                first.passed(test) && (second.passed(test) || once_only.contains(test))
            };
            let unsteady: Vec<_> = tests.iter().copied().filter(|it| !is_steady(it)).collect();
            let recovered = passes.retry(&unsteady, &second)?;
            for &test in &unsteady {
                let failure = first.failure(test).or(second.failure(test));
                let never_again = !second.passed(test) && !recovered.contains(test);
                if never_again
                    && first.passed(test)
                    && second.state == State::Warm
                    && round < ROUNDS
                {
                    once_only.insert(test.clone());
                    continue;
                }
                let never = never_again && !first.passed(test) && !once_only.contains(test);
                if never && differs == Differs::IsAnError {
                    match failure {
                        Some(message) => bail!("{test} fails there: {}", first_line(message)),
                        None => bail!("{test} does not run there"),
                    }
                }
                set_aside.push(flaky(test, failure));
                tests.retain(|other| *other != test);
            }
            if unsteady.is_empty() || round == ROUNDS {
                let mut baseline = Self::from_passes(&tests, &first, &second);
                baseline.set_aside = set_aside;
                if second.state == State::Warm {
                    baseline.find_run_once(&first, &second);
                    baseline.find_reloadable(&mut passes, &first)?;
                }
                return Ok(baseline);
            }
        }
        unreachable!("the last round returns")
    }

    pub fn merge(&mut self, other: Self) {
        self.tests.extend(other.tests);
        self.set_aside.extend(other.set_aside);
        self.run_once.extend(other.run_once);
        self.warm_up = self.warm_up.max(other.warm_up);
        self.notes.extend(other.notes);
    }

    /// For each number, the tests that reach it, with the rest of any class that must run whole.
    pub fn covering(&self) -> BTreeMap<u32, Vec<&Test>> {
        let mut covering = BTreeMap::<u32, Vec<&Test>>::new();
        for unit in self.tests.chunk_by(Test::must_run_with) {
            let numbers: BTreeSet<_> = unit.iter().flat_map(|test| &test.reaches).collect();
            for &number in numbers {
                covering.entry(number).or_default().extend(unit);
            }
        }
        covering
    }

    /// What its tests enter, given the `probes` that they ran with.
    pub fn coverage(&self, version: &Snapshot, role: SourceRole, probes: Probes) -> Coverage {
        let tests = self.tests.iter().map(|test| CoveredTest {
            id: test.id.clone(),
            blocks: Some(test.reaches.clone()),
            has_passed: true,
            is_indivisible: test.is_indivisible,
        });
        let mut coverage = Coverage::new(version, role, probes);
        coverage.tests.extend(tests);
        coverage.run_once.clone_from(&self.run_once);
        coverage.libraries.clone_from(&self.libraries);
        coverage.notes.clone_from(&self.notes);
        coverage
    }

    pub(super) fn from_passes(tests: &[&TestId], first: &Execution, second: &Execution) -> Self {
        let cold = |test: &TestId| first.tests[test].duration;
        let warm = |test: &TestId| second.tests.get(test).map_or(cold(test), |it| it.duration);
        let extra = tests.iter().map(|test| cold(test).saturating_sub(warm(test)));
        // Whichever test comes first pays for its class's set-up, and in a new process for more.
        let longest_warm_up = extra.clone().max().unwrap_or_default();
        let mut slowest = HashMap::<&str, Duration>::new();
        for test in tests {
            let known = slowest.entry(test.class()).or_default();
            *known = warm(test).max(*known);
        }
        let describe = |&id: &&TestId| {
            let runs = [first, second].map(|pass| pass.tests.get(id));
            let reaches = runs.iter().flatten().flat_map(|run| run.hits.keys().copied());
            Test {
                id: id.clone(),
                reaches: Vec::from_iter(reaches.collect::<BTreeSet<_>>()),
                duration: warm(id),
                patience: (slowest[id.class()] + longest_warm_up) * 3 + Duration::from_secs(2),
                is_reloadable: false,
                is_indivisible: first.tests[id].is_indivisible,
            }
        };
        Self {
            tests: tests.iter().map(describe).collect(),
            warm_up: extra.sum(),
            ..Self::default()
        }
    }

    /// Counts are compared, since a test may reach a helper both directly and through an initialiser.
    pub(super) fn find_run_once(&mut self, first: &Execution, second: &Execution) {
        for Test { id, .. } in &self.tests {
            let again = second.tests.get(id).filter(|_| second.passed(id));
            for (number, count) in &first.tests[id].hits {
                if again.and_then(|run| run.hits.get(number)) < Some(count) {
                    self.run_once.insert(*number);
                }
            }
        }
    }

    fn find_reloadable(&mut self, passes: &mut Passes, first: &Execution) -> Result<()> {
        let is_worth_trying = |test: &&Test| !first.tests[&test.id].is_sandboxed;
        let tests: Vec<_> =
            self.tests.iter().filter(is_worth_trying).map(|test| &test.id).collect();
        let reloaded = passes.execute(&tests, State::Reloaded, Goal::AllOutcomes)?;
        for test in &mut self.tests {
            test.is_reloadable = reloaded.passed(&test.id);
        }
        Ok(())
    }
}

struct Passes<'a> {
    executor: &'a mut dyn Executor,
    patience: Duration,
}

impl Passes<'_> {
    fn execute(&mut self, tests: &[&TestId], state: State, goal: Goal) -> Result<Execution> {
        self.executor.execute(&Trial {
            mutant: None,
            tests,
            has_lead: false,
            state,
            goal,
            patience: self.patience,
        })
    }

    fn run(&mut self, tests: &[&TestId], state: State, goal: Goal) -> Result<Execution> {
        let execution = self.execute(tests, state, goal)?;
        let name = |during: &[TestId]| during.first().map_or("a test".into(), TestId::to_string);
        match &execution.ending {
            Ending::Finished => Ok(execution),
            Ending::TimedOut { during } => bail!("{} hangs with no mutant", name(during)),
            Ending::Crashed { during, log } => {
                bail!("{} crashes with no mutant: {}", name(during), first_line(log))
            }
        }
    }

    /// Those of `tests` that failed in `last` and pass when tried again in the same process.
    fn retry(&mut self, tests: &[&TestId], last: &Execution) -> Result<BTreeSet<TestId>> {
        let mut recovered = BTreeSet::new();
        for _ in 0..RETRIES {
            let is_failing =
                |test: &&TestId| last.failure(test).is_some() && !recovered.contains(*test);
            let failing: Vec<_> = tests.iter().copied().filter(is_failing).collect();
            if failing.is_empty() || last.state != State::Warm {
                break;
            }
            let again = self.run(&failing, State::Warm, Goal::AllOutcomes)?;
            recovered.extend(failing.into_iter().filter(|it| again.passed(it)).cloned());
        }
        Ok(recovered)
    }
}

#[cfg(test)]
mod tests;
