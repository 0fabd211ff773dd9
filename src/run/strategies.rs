//! The two ways to test mutants on the JVM: in one switched build, or with a build for each.

use anyhow::Result;

use super::baseline::{self, Baseline};
use super::build::Build;
use super::effort::{EFFORT_FILE, Meter};
use super::executor::Executor;
use super::journal::Suite;
use super::jvm::JvmExecutor;
use super::rebuild::{self, Rebuilder};
use super::reuse::Reuse;
use super::runtime::Runtime;
use super::stage::Run;
use super::switched::SwitchedBuild;
use super::watch::Watched;
use crate::coverage::probes::Probes;
use crate::out::Out;
use crate::project::snapshot::{Snapshot, SourceRole};

impl Run<'_> {
    pub(super) fn switch(&self, build: &mut Build, version: &Snapshot, open: &[u32]) -> Result<()> {
        let (progress, mutants) = (&self.progress, self.mutants);
        if self.options.is_fresh {
            Reuse::forget(build.out, open.iter().map(|&it| &mutants[it as usize]))?;
        }
        progress.phase("Building with every mutant behind a switch, and running the tests");
        let runtime = Runtime::prepare(build.out)?;
        let mut probes = Probes::place(version, SourceRole::UnitTest, mutants.len() as u32);
        let switched = SwitchedBuild::make(build, &runtime, mutants, &mut probes, progress)?;

        progress.phase("Finding what each test reaches");
        let (executor, mut baseline) = JvmExecutor::prepare(build, &runtime, &switched.report)?;
        baseline::ensure_tested(build, baseline.tests.len(), &baseline.set_aside)?;
        let settings = self.options.settings(build.project);
        let mut reuse = Reuse::new(version, mutants, probes, &mut baseline, settings);
        reuse.coverage.warnings(version).for_each(|it| progress.say(&it));
        reuse.carry(build.out, &baseline, self.goal());
        let (open, rebuilder) = self.begin(build, &switched.report, Suite::of(&baseline), open)?;
        let (inside, outside): (Vec<u32>, Vec<u32>) =
            self.keep(&reuse, &open)?.into_iter().partition(|it| switched.numbers.contains(it));

        let ended = self
            .test_each(executor, &baseline, &reuse, &inside, build.out)
            .and_then(|()| self.build_each(build, &rebuilder, &outside));
        let saved = reuse.save(build.out, &self.verdicts());
        ended.and(saved)
    }

    /// Records the verdicts that still hold, and returns the other mutants.
    fn keep(&self, reuse: &Reuse, open: &[u32]) -> Result<Vec<u32>> {
        let mut rest = Vec::new();
        for &number in open {
            match reuse.verdict(number) {
                Some(verdict) => self.record(number, verdict.clone())?,
                None => rest.push(number),
            }
        }
        if rest.len() < open.len() {
            self.progress.say(&format!(
                "Reusing {} of {} verdicts, which no change touches; --fresh redoes them",
                open.len() - rest.len(),
                open.len()
            ));
        }
        Ok(rest)
    }

    fn test_each(
        &self,
        executor: JvmExecutor,
        baseline: &Baseline,
        reuse: &Reuse,
        numbers: &[u32],
        out: &Out,
    ) -> Result<()> {
        let record = |number, verdict| self.record(number, verdict);
        let schedule = self.schedule(baseline, numbers, &record)?;
        let jobs = self.options.jobs.map(usize::from).unwrap_or_else(|| schedule.fitting_jobs());
        let siblings: Vec<_> = (1..jobs).map_while(|_| executor.sibling()).collect();
        let meter = Meter::start(baseline);
        let watch = |executor| Watched {
            executor,
            watchers: vec![Box::new(reuse.traces.tracer()), Box::new(&meter)],
        };
        let mut watched: Vec<_> = std::iter::once(executor).chain(siblings).map(watch).collect();
        let mut executors: Vec<_> = watched.iter_mut().map(|it| it as &mut dyn Executor).collect();
        if schedule.waiting() > 0 {
            let how = format!("against their covering tests, {} at a time", executors.len());
            self.progress.testing(schedule.waiting(), &how);
            schedule.run(&mut executors, &record)?;
        }
        let effort = serde_json::to_vec(&meter.read(schedule.waiting()))?;
        out.write(EFFORT_FILE, &effort).map(drop)
    }

    pub(super) fn rebuild(&self, build: &mut Build, open: &[u32]) -> Result<()> {
        self.progress.phase("Building with no mutant, and running the tests twice");
        let (report, baseline) = rebuild::baseline(build)?;
        let suite =
            Suite { tests: baseline.passed, set_aside: baseline.set_aside, ..Suite::default() };
        let (open, rebuilder) = self.begin(build, &report, suite, open)?;
        self.build_each(build, &rebuilder, &open)
    }

    fn build_each(&self, build: &mut Build, rebuilder: &Rebuilder, numbers: &[u32]) -> Result<()> {
        if !numbers.is_empty() {
            self.progress.testing(numbers.len(), "with a build for each");
        }
        for &number in numbers {
            let verdict = rebuilder.judge(build, &self.mutants[number as usize])?;
            self.record(number, verdict)?;
        }
        Ok(())
    }
}
