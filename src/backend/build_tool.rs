//! Tests run by Gradle or Maven itself: slow, but the same as the user's own run.
//!
//! Alone this is `--strategy rebuild`. The workers also fall back on it.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;

use super::contract::{Backend, Capabilities, Suite};
use super::executor::{Execution, Executor, Goal, TestRun, Trial};
use super::timeouts::{self, FACTOR_FOR_WAITS};
use crate::build::diagnostics;
use crate::build::outcome::{Ending, Outcome, Outcomes, Passes};
use crate::build::report::{Built, Report};
use crate::build::request::{Filter, Request};
use crate::build::runtime::Runtime;
use crate::build::switched::SwitchedBuild;
use crate::build::tool::Build;
use crate::coverage::probes::Probes;
use crate::emit::{self, Counter, Numbering};
use crate::mutate::Mutant;
use crate::progress::Progress;
use crate::project::inputs::Overlay;
use crate::results::TestId;

/// The back end that starts the build tool for every trial.
pub struct BuildTool<'a> {
    pub build: Build<'a>,
    pub runtime: Runtime,
    /// Every build has the agent, and names tests as their framework does. Otherwise only those
    /// have it that are to tell what tests read, or whether one hangs.
    is_observed: bool,
    /// Its run with no mutant: every test that it knows of, passing or not.
    reference: Outcomes,
    /// How often each test passed in the reference, under the build tool's names.
    passes: Passes,
    duration: Duration,
    pub numbering: Numbering,
    /// Those in the switched build.
    pub traps: HashSet<Counter>,
}

impl<'a> BuildTool<'a> {
    pub fn new(build: Build<'a>) -> Result<Self> {
        Ok(Self {
            runtime: Runtime::prepare(build.out)?,
            build,
            is_observed: false,
            reference: Outcomes::default(),
            passes: Passes::new(),
            duration: Duration::ZERO,
            numbering: Numbering::default(),
            traps: HashSet::new(),
        })
    }

    /// For the workers to fall back on.
    pub fn observed(build: Build<'a>) -> Result<Self> {
        Ok(Self { is_observed: true, ..Self::new(build)? })
    }

    /// All that the build's own run had of one suite.
    pub fn tests_of(&self, suite: &str) -> impl Iterator<Item = &TestId> {
        self.reference.iter().map(|(test, _)| test).filter(move |test| test.suite == suite)
    }

    /// See [`crate::project::model::Suite::retries`].
    pub fn retries(&self, suite: &str) -> u32 {
        self.build.plan.suites.iter().find(|own| own.name == suite).map_or(0, |own| own.retries)
    }

    pub fn take_reference(&mut self, switched: &SwitchedBuild) {
        self.reference = switched.report.outcomes.clone();
        self.passes = switched.report.tool_outcomes.passes().clone();
        self.duration = switched.report.duration;
        self.numbering = switched.numbering;
    }

    /// Runs a trial in the copy as it is. Each test is credited with all that any of them reached and read.
    pub fn execute_in_copy(&self, trial: &Trial, is_switched: bool) -> Result<Execution> {
        let mut whole = self.execute_without(trial, &[], is_switched)?;
        let mut failing =
            self.excluded(trial, trial.goal == Goal::Coverage && !self.traps.is_empty());
        failing.retain(|test| trial.tests.iter().any(|own| own.suite == test.suite));
        if !failing.is_empty() {
            // A trap that only a failing test reaches is not sprung.
            let others = self
                .execute_without(trial, &failing, is_switched)?
                .tests
                .into_values()
                .next()
                .unwrap_or_default();
            for run in whole.tests.values_mut() {
                run.seen.hits.retain(|counter, _| {
                    !self.traps.contains(counter) || others.seen.hits.contains_key(counter)
                });
            }
        }
        Ok(whole)
    }

    fn execute_without(
        &self,
        trial: &Trial,
        excluded: &[TestId],
        is_switched: bool,
    ) -> Result<Execution> {
        let request = Request {
            runtime: is_switched.then_some(&self.runtime),
            agent: Some(&self.runtime),
            mutant: trial.mutant,
            ..self.request(trial, excluded)
        };
        let report = self.report(self.build.rerun(&request)?, false)?;
        let is_own = |suite: &str| request.suite.is_none_or(|own| own == suite);
        let jvms: Vec<_> =
            report.jvms.iter().filter(|jvm| jvm.suite.as_deref().is_none_or(is_own)).collect();
        let mut all = TestRun::default();
        all.seen.hits = jvms.iter().flat_map(|jvm| jvm.hits.clone()).collect();
        all.seen.access.reads = jvms.iter().flat_map(|jvm| jvm.reads.clone()).collect();
        let switch = self.numbering.of_switch(trial.mutant.into());
        let mutant_activated =
            trial.mutant.is_some() && jvms.iter().any(|jvm| jvm.echo == Some(switch));
        Ok(Execution { mutant_activated, ..self.execution(&report, trial, &all) })
    }

    /// The tests to leave out. Unless it must be `exact`, a trial runs its suites whole, as the user would.
    fn excluded(&self, trial: &Trial, is_exact: bool) -> Vec<TestId> {
        let asked: HashSet<_> = trial.tests.iter().copied().collect();
        self.reference
            .iter()
            .map(|(test, _)| test)
            .filter(|test| is_exact && !asked.contains(test))
            .cloned()
            .collect()
    }

    /// The time-out is for a whole suite, so the trial's, which is for one test, does not apply. At
    /// a second try the agent tells whether a test hangs, and that limit is for when it cannot.
    fn request<'r>(&self, trial: &Trial<'r>, excluded: &'r [TestId]) -> Request<'r> {
        let hang_limit = trial.patience.map(|_| trial.time_limit());
        let first = trial.tests.first().map(|test| test.suite.as_str());
        Request {
            numbering: self.numbering,
            suite: first.filter(|suite| trial.tests.iter().all(|test| test.suite == *suite)),
            filter: Filter { wanted: trial.tests, excluded, is_exact: true },
            keeps_tool_names: !self.is_observed,
            hang_limit,
            timeout: Some(
                timeouts::for_suite(self.duration)
                    + hang_limit.unwrap_or_default() * FACTOR_FOR_WAITS,
            ),
            ..Request::default()
        }
    }

    fn report(&self, built: Built, has_mutant: bool) -> Result<Box<Report>> {
        match built {
            Built::Yes(report) => Ok(report),
            Built::No { log, .. } => {
                Err(diagnostics::trial_error(&log, self.build.workspace.root(), has_mutant))
            }
        }
    }

    fn execution(&self, report: &Report, trial: &Trial, all: &TestRun) -> Execution {
        let passing = |test: &&TestId| self.reference.get(test) == Some(&Outcome::Passed);
        let ending =
            report.ending_for(&Vec::from_iter(trial.tests.iter().copied().filter(passing)));
        // With no mutant, such a test is flaky. With one, the build passes.
        let retried = report.tool_outcomes.passed_on_retry(&self.passes);
        let retried =
            retried.iter().filter(|test| trial.mutant.is_some() && self.retries(&test.suite) > 0);
        let outcomes = report.outcomes.with_passed(&Vec::from_iter(retried));
        let mut execution =
            Execution::of_whole(outcomes.of(trial.tests, &self.reference), all, ending);
        // A mutant may leave a class with fewer cases, and the build then passes.
        let has_run = |suite| report.outcomes.iter().any(|(other, _)| other.suite == suite);
        if trial.mutant.is_some() && execution.ending == Ending::Finished {
            for &test in trial.tests {
                if !execution.tests.contains_key(test) && has_run(test.suite.clone()) {
                    execution.tests.insert(test.clone(), all.clone());
                }
            }
        }
        execution
    }
}

impl Backend for BuildTool<'_> {
    fn capabilities(&self) -> Capabilities {
        Capabilities::default()
    }

    fn build(
        &mut self,
        _: &[Mutant],
        probes: &mut Probes,
        progress: &Progress,
    ) -> Result<SwitchedBuild> {
        progress.phase("Building with no mutant, and running the tests");
        let plain =
            SwitchedBuild::make(&mut self.build, Request::default(), &[], probes, progress)?;
        self.take_reference(&plain);
        Ok(plain)
    }

    fn suites(&mut self) -> Result<Vec<Suite>> {
        Ok(Suite::all_in(&self.reference, self.duration))
    }

    /// One, since a build tool may rewrite the classes.
    fn executors(&mut self, _: usize) -> Vec<Box<dyn Executor + Send + '_>> {
        vec![Box::new(&*self)]
    }

    fn execute_in_own_build(
        &mut self,
        mutant: Option<&Mutant>,
        trial: &Trial,
    ) -> Result<Execution> {
        let overlay = Overlay::from_iter(mutant.map(emit::mutated_file));
        let marker = mutant.filter(|mutant| mutant.is_trap()).map(emit::trap_marker);
        // The marker does not tell which test reached the trap, so only trusted ones may run.
        let excluded = self.excluded(trial, marker.is_some());
        let request = Request {
            agent: (self.is_observed || trial.patience.is_some()).then_some(&self.runtime),
            marker: marker.as_deref(),
            ..self.request(trial, &excluded)
        };
        let built = self.build.run(&overlay, &request)?;
        let mut report = self.report(built, mutant.is_some())?;
        if let Some(marker) =
            marker.as_deref().filter(|_| !report.saw_marker && !excluded.is_empty())
        {
            // A trap that nothing reached fails no test. The filter may, as when it runs a suite's member alone.
            let failing = report.outcomes.iter().filter(|(_, outcome)| {
                outcome.failure().is_some_and(|message| !message.contains(marker))
            });
            report.outcomes =
                report.outcomes.with_passed(&Vec::from_iter(failing.map(|(test, _)| test)));
        }
        let reached =
            trial.mutant.filter(|_| report.saw_marker).map(|trap| (Counter::Mutant(trap), 1));
        let footprint = marker.map(|_| reached.into_iter().collect());
        Ok(Execution { footprint, ..self.execution(&report, trial, &TestRun::default()) })
    }
}

impl Executor for &BuildTool<'_> {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        self.execute_in_copy(trial, false)
    }
}
