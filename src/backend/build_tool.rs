//! Tests run by Gradle or Maven itself: slow, but the same as the user's own run.
//!
//! Alone this is `--strategy rebuild`. The workers also fall back on it.

use std::collections::HashSet;
use std::time::Duration;

use anyhow::Result;

use super::contract::{Backend, Capabilities, Suite};
use super::executor::{Execution, Executor, Goal, TestRun, Trial};
use super::timeouts;
use crate::build::diagnostics;
use crate::build::outcome::Outcomes;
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
    /// Its run with no mutant: every test that it knows of, passing or not.
    reference: Outcomes,
    duration: Duration,
    pub numbering: Numbering,
}

impl<'a> BuildTool<'a> {
    pub fn new(build: Build<'a>) -> Self {
        Self {
            build,
            reference: Outcomes::default(),
            duration: Duration::ZERO,
            numbering: Numbering::default(),
        }
    }

    pub fn take_reference(&mut self, switched: &SwitchedBuild) {
        self.reference = switched.report.outcomes.clone();
        self.duration = switched.report.duration;
        self.numbering = switched.numbering;
    }

    /// Runs a trial in the copy as it is. With the `runtime`, each test is credited with all that any of them reached.
    pub fn execute_in_copy(&self, trial: &Trial, runtime: Option<&Runtime>) -> Result<Execution> {
        // What a failing test reaches is not covered.
        let excluded = self.excluded(trial, trial.goal == Goal::Coverage);
        let request = Request { runtime, mutant: trial.mutant, ..self.request(trial, &excluded) };
        let report = self.report(self.build.rerun(&request)?, false)?;
        let is_own = |suite: &str| request.suite.is_none_or(|own| own == suite);
        let jvms: Vec<_> =
            report.jvms.iter().filter(|jvm| jvm.suite.as_deref().is_none_or(is_own)).collect();
        let all = TestRun {
            hits: jvms.iter().flat_map(|jvm| jvm.hits.clone()).collect(),
            ..TestRun::default()
        };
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

    /// The time-out is for a whole suite, so the trial's, which is for one test, does not apply.
    fn request<'r>(&self, trial: &Trial<'r>, excluded: &'r [TestId]) -> Request<'r> {
        let first = trial.tests.first().map(|test| test.suite.as_str());
        Request {
            numbering: self.numbering,
            suite: first.filter(|suite| trial.tests.iter().all(|test| test.suite == *suite)),
            filter: Filter { wanted: trial.tests, excluded },
            timeout: Some(timeouts::for_suite(self.duration) * trial.time_factor),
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
        Execution::of_whole(
            report.outcomes.of(trial.tests, &self.reference),
            all,
            report.ending_for(trial.tests),
        )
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
            is_mutated: true,
            marker: marker.as_deref(),
            ..self.request(trial, &excluded)
        };
        let built = self.build.run(&overlay, &request)?;
        let report = self.report(built, mutant.is_some())?;
        let reached =
            trial.mutant.filter(|_| report.saw_marker).map(|trap| (Counter::Mutant(trap), 1));
        let footprint = marker.map(|_| reached.into_iter().collect());
        Ok(Execution { footprint, ..self.execution(&report, trial, &TestRun::default()) })
    }
}

impl Executor for &BuildTool<'_> {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        self.execute_in_copy(trial, None)
    }
}
