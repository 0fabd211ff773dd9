//! The project built with no mutant and no probe, and its suite beside the switched one.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use hazmut::out::Out;
use hazmut::project::Project;
use hazmut::results::TestId;
use hazmut::run::build::query::{self, Lookup};
use hazmut::run::build::{Build, Built, Report, Request};
use hazmut::run::executor::{Executor, Goal, State, Trial};
use hazmut::run::jvm::JvmExecutor;
use hazmut::run::runtime::Runtime;
use hazmut::run::workspace::Overlay;

use crate::measure::{Bench, median, row};
use crate::runs::Run;

/// One warm pass is short, so each counts this many times over.
const PASSES_PER_RUN: usize = 5;

pub struct PlainBuild<'a> {
    pub build: Build<'a>,
    pub report: Box<Report>,
    runtime: Runtime,
}

impl PlainBuild<'_> {
    pub fn with(
        bench: &Bench,
        project: &Path,
        work: impl FnOnce(&mut PlainBuild) -> Result<()>,
    ) -> Result<()> {
        let project = Project::discover(project)?;
        let out = Out::claim(&bench.folder("plain"))?;
        let project = query::with_model(project, &out, Lookup::Own)?;
        let runtime = Runtime::prepare(&out)?;
        let mut build = Build::new(&project, &out, Overlay::new(), None)?;
        let request = Request { runtime: Some(&runtime), ..Request::default() };
        match build.run(&Overlay::new(), &request)? {
            Built::No { log, .. } => bail!("the plain build failed:\n{log}"),
            Built::Yes(report) => work(&mut PlainBuild { build, report, runtime }),
        }
    }

    pub fn against(&mut self, bench: &Bench, run: &Run) -> Result<()> {
        let (mut plain, _) = JvmExecutor::prepare(&self.build, &self.runtime, &self.report)?;
        // The switched classes lie at the same places in the run's OUT.
        let launches = self.report.jvms.iter_mut().flat_map(|jvm| &mut jvm.launch);
        for path in launches.flat_map(|launch| &mut launch.classpath) {
            if let Ok(below) = path.strip_prefix(self.build.out.path()) {
                *path = run.out.join(below);
            }
        }
        let (mut switched, baseline) =
            JvmExecutor::prepare(&self.build, &self.runtime, &self.report)?;
        let is_probed = baseline.tests.iter().any(|test| !test.reaches.is_empty());
        ensure!(is_probed, "the switched suite reached nothing");

        let tests: Vec<_> = baseline.tests.iter().map(|test| &test.id).collect();
        let mut passes = Vec::new();
        for _ in 0..bench.runs * PASSES_PER_RUN {
            let probed = time(&mut switched, &tests, State::Warm, Goal::Coverage)?;
            passes.push((probed, time(&mut plain, &tests, State::Warm, Goal::AllOutcomes)?));
        }
        let [probed, bare] = [median(&passes, |it| it.0), median(&passes, |it| it.1)];
        let measure = "the warm suite with switches and probes, against the plain one";
        row(measure, "ms", probed, bare, "1.1 or less");

        let mut covering = baseline
            .tests
            .iter()
            .filter(|it| !it.reaches.is_empty())
            .map(|test| &test.id)
            .cycle()
            .step_by(7);
        let cold = bench.repeat(|| {
            let test = Vec::from_iter(covering.next());
            time(&mut plain, &test, State::NewProcess, Goal::AllOutcomes)
        })?;
        let measure = "per tested mutant, against a new JVM that runs one test";
        let cold = median(&cold, |&it| it);
        row(measure, "ms", run.milliseconds_per_mutant, cold, "0.2 or less");
        Ok(())
    }
}

fn time(executor: &mut dyn Executor, tests: &[&TestId], state: State, goal: Goal) -> Result<f64> {
    let started = Instant::now();
    executor.execute(&Trial {
        mutant: None,
        tests,
        has_lead: false,
        state,
        goal,
        patience: Duration::from_secs(600),
    })?;
    Ok(started.elapsed().as_secs_f64() * 1e3)
}
