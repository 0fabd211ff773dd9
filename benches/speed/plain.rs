//! The project built with no mutant and no probe, and its suite beside the switched one.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use hazmut::backend::contract::Backend;
use hazmut::backend::executor::{Executor, Goal, Isolation, Trial};
use hazmut::backend::jvm::Workers;
use hazmut::build::outcome::Outcome;
use hazmut::build::query;
use hazmut::build::switched::SwitchedBuild;
use hazmut::build::tool::Build;
use hazmut::coverage::probes::Probes;
use hazmut::out::Out;
use hazmut::progress::Progress;
use hazmut::project::Project;
use hazmut::project::snapshot::Snapshot;
use hazmut::results::TestId;

use crate::measure::{Bench, median, row};
use crate::runs::Run;

/// One warm pass is short, so each counts this many times over.
const PASSES_PER_RUN: usize = 5;
const TIMEOUT: Duration = Duration::from_secs(600);

/// A build of the project that holds nothing of hazmut's.
pub struct PlainBuild<'a> {
    pub project: &'a Project,
    pub built: SwitchedBuild,
    out: &'a Out,
    snapshot: &'a Snapshot,
    workers: Workers<'a>,
}

impl PlainBuild<'_> {
    pub fn with(
        bench: &Bench,
        project: &Path,
        work: impl FnOnce(&mut PlainBuild) -> Result<()>,
    ) -> Result<()> {
        let out = &Out::claim(&bench.folder("plain"))?;
        let project = &query::with_model(Project::discover(project)?, out, &[out])?;
        let snapshot = &Snapshot::read(project, out.path());
        let mut workers = Workers::new(Build::new(project, snapshot, out, None)?)?;
        let built = workers.build(&[], &mut Probes::default(), &Progress::start())?;
        work(&mut PlainBuild { project, out, built, snapshot, workers })
    }

    pub fn against(&mut self, bench: &Bench, run: &Run) -> Result<()> {
        let outcomes = self.built.report.outcomes.clone();
        let passing = outcomes.iter().filter(|(_, outcome)| **outcome == Outcome::Passed);
        let tests: Vec<_> = passing.map(|(test, _)| test).collect();
        let warm_up = Trial::unmutated(&tests, Goal::Coverage, TIMEOUT);
        let plain = &mut *self.workers.executors(1).remove(0);
        plain.execute_twice(&warm_up, &tests)?;
        // The switched classes lie at the same places in the run's OUT.
        let launches = self.built.report.jvms.iter_mut().flat_map(|jvm| &mut jvm.launch);
        for path in launches.flat_map(|launch| &mut launch.classpath) {
            if let Ok(below) = path.strip_prefix(self.out.path()) {
                *path = run.out.join(below);
            }
        }
        self.built.numbering.block_count = u32::MAX;
        let mut others = Workers::new(Build::new(self.project, self.snapshot, self.out, None)?)?;
        others.imitate(&self.built)?;
        let switched = &mut *others.executors(1).remove(0);
        let [_, mut covered] = switched.execute_twice(&warm_up, &tests)?.map(|pass| pass.tests);
        covered.retain(|_, run| !run.seen.hits.is_empty());
        ensure!(!covered.is_empty(), "the switched suite reached nothing");

        let mut passes = Vec::new();
        for _ in 0..bench.runs * PASSES_PER_RUN {
            let probed = time(switched, &tests, Isolation::Warm, Goal::Coverage)?;
            passes.push((probed, time(plain, &tests, Isolation::Warm, Goal::AllOutcomes)?));
        }
        let [probed, bare] =
            [median(&passes, |&(probed, _)| probed), median(&passes, |&(_, bare)| bare)];
        let measure = "the warm suite with switches and probes, against the plain one";
        row(measure, "ms", probed, bare, "1.1 or less");

        let mut covering = covered.keys().cycle().step_by(7);
        let cold = bench.repeat(|| {
            let test = Vec::from_iter(covering.next());
            time(plain, &test, Isolation::NewProcess, Goal::AllOutcomes)
        })?;
        let measure = "per tested mutant, against a new JVM that runs one test";
        let cold = median(&cold, |&time| time);
        row(measure, "ms", run.milliseconds_per_mutant, cold, "0.2 or less");
        Ok(())
    }
}

fn time(
    executor: &mut dyn Executor,
    tests: &[&TestId],
    isolation: Isolation,
    goal: Goal,
) -> Result<f64> {
    let started = Instant::now();
    executor.execute(&Trial { isolation, ..Trial::unmutated(tests, goal, TIMEOUT) })?;
    Ok(started.elapsed().as_secs_f64() * 1e3)
}
