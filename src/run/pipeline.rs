//! The stages of a run on one back end, from top to bottom: build, baseline, history, schedule, judge.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;

use anyhow::Result;
use parking_lot::Mutex;
use tracing::debug;

use super::baseline::Baseline;
use super::effort::EFFORT_FILE;
use super::history::History;
use super::history::store::TestSummary;
use super::judge::Rules;
use super::judge::footprint::Footprint;
use super::schedule::Schedule;
use super::secrets::Secrets;
use crate::backend::Target;
use crate::backend::executor::Goal;
use crate::backend::timeouts::HANG_SECONDS;
use crate::build::tool::Build;
use crate::coverage::probes::Probes;
use crate::coverage::store::Coverage;
use crate::coverage::surroundings::Surroundings;
use crate::device_calls;
use crate::mutate::{Mutant, MutantIndex};
use crate::out::Out;
use crate::process::{self, Interrupted};
use crate::progress::Progress;
use crate::project::Project;
use crate::project::snapshot::Snapshot;
use crate::results::{DeviceCalls, Verdict};
use std::time::Duration;

/// What a run tests, and how.
pub struct Pipeline<'a> {
    pub project: &'a Project,
    pub snapshot: &'a Snapshot,
    /// All are in the switched build, so that it is the same build whichever are wanted.
    pub mutants: &'a [Mutant],
    pub out: &'a Out,
    /// [`Goal::AllOutcomes`] to name every killer.
    pub goal: Goal,
    pub jobs: Option<NonZeroUsize>,
    /// Verdicts that an earlier run stored are not used.
    pub is_fresh: bool,
}

/// What came of it.
#[derive(Default)]
pub struct Finished {
    pub summary: TestSummary,
    /// An interrupted run lacks some.
    pub verdicts: BTreeMap<MutantIndex, Verdict>,
    pub was_interrupted: bool,
}

impl Pipeline<'_> {
    /// Gets a verdict on each `wanted` mutant from one back end, or from what that has stored.
    pub fn run(&self, target: &Target, wanted: &[MutantIndex]) -> Result<Finished> {
        let progress = Progress::start();
        progress.phase("Copying the project");
        let build = Build::new(self.project, self.snapshot, self.out, Some(self.mutants))?;
        let notes = target.notes(&build);
        let suites = build.plan.suites.iter().map(|suite| suite.name.clone()).collect();
        let mut history = History::open(
            self.out,
            target.name(),
            self.mutants,
            self.snapshot,
            self.settings(target),
            suites,
        )?;
        if self.is_fresh {
            history.forget(wanted)?;
        }

        let mut finished = Finished::default();
        let open = finished.take_up(&history, wanted);
        if open.len() < wanted.len() {
            progress.say(&format!(
                "Going on from an earlier run, which judged {} of {} mutants in these very sources; \
                 --fresh redoes them",
                finished.verdicts.len(),
                wanted.len()
            ));
        }
        if !open.is_empty() {
            notes.iter().for_each(|note| progress.say(note));
            match self.test(target, build, &mut history, &open, &mut finished, &progress) {
                Err(error) if error.is::<Interrupted>() => finished.was_interrupted = true,
                other => other?,
            }
        }
        finished.summary = history.summary();
        finished.summary.notes.splice(..0, notes);
        Ok(finished)
    }

    fn test(
        &self,
        target: &Target,
        build: Build,
        history: &mut History,
        open: &[MutantIndex],
        finished: &mut Finished,
        progress: &Progress,
    ) -> Result<()> {
        //  Build, with every mutant behind a switch if the back end has one.
        let mut backend = target.open(build, progress)?;
        let capabilities = backend.capabilities();
        debug!("testing {} mutants on {}: {capabilities:?}", open.len(), target.name());
        let mut probes = if capabilities.traces_blocks {
            Probes::place(self.snapshot, target.tests())
        } else {
            Probes::default()
        };
        let switched = backend.build(self.mutants, &mut probes, progress)?;
        let device_calls =
            device_calls::count(self.project, self.snapshot, &switched.report.class_folders)?;

        //  Take the baseline.
        let coverage = Coverage::new(self.snapshot, target.tests(), probes, self.settings(target));
        let baseline = Baseline::take(&mut *backend, &switched, coverage, progress)?;
        if capabilities.traces_blocks {
            baseline.coverage.warnings(self.snapshot).for_each(|warning| progress.say(&warning));
        }
        let (passing, set_aside) = (baseline.trusted().count(), baseline.set_aside.len());
        progress.say(&format!("Tests: {passing} passing, {set_aside} set aside"));

        //  Take up the stored verdicts that have outlasted the edits since.
        let secrets = Secrets::gather(self.project, &switched.report, self.mutants);
        history.update(
            &switched,
            &baseline,
            summary(&baseline, &secrets, device_calls),
            capabilities.traces_blocks,
            self.goal,
        )?;
        let untested = finished.take_up(history, open);
        if untested.len() < open.len() {
            let (reused, all) = (open.len() - untested.len(), open.len());
            progress.say(&format!(
                "Reusing {reused} of {all} verdicts, which no change touches; --fresh redoes them"
            ));
        }

        //  Schedule the rest. Every verdict is stored as it is reached.
        let (earlier, verdicts) = (finished.verdicts.clone(), Mutex::new(&mut finished.verdicts));
        let jvms = switched.launches();
        let record = |index, mut verdict: Verdict, footprint: Footprint| {
            // Ctrl-C may have reached a test process first, which would look like a crash.
            process::check_interrupt()?;
            let mutant: &Mutant = &self.mutants[index];
            secrets.hide_in_verdict(&mut verdict);
            debug!("verdict on {}: {}", mutant.id, verdict.status);
            progress.judged(verdict.status);
            let mut verdicts = verdicts.lock();
            verdicts.insert(index, verdict.clone());
            let surroundings = Surroundings::of(footprint.reads.iter(), &jvms, self.out.path());
            history.add(mutant, verdict, footprint, &baseline.coverage, surroundings)
        };
        let rules = Rules { goal: self.goal, patience: self.patience() };
        let schedule = Schedule::new(self.mutants, &baseline, rules, &record);
        earlier.iter().for_each(|(&index, verdict)| schedule.learn(index, verdict));
        let (mut behind_switch, mut need_own_build) = (Vec::new(), Vec::new());
        for index in untested {
            if switched.report.left_uncompiled(&self.mutants[index].source.path) {
                record(index, Verdict::unbuilt(), Footprint::default())?;
            } else if switched.mutants.contains(&index) {
                behind_switch.push(index);
            } else {
                need_own_build.push(index);
            }
        }
        let queue = schedule.decide_by_coverage(&behind_switch)?;

        //  Judge: first the mutants behind the switch, then each that needs a build of its own.
        if !queue.is_empty() {
            let fitting = if capabilities.is_remote { 1 } else { schedule.fitting_jobs(&queue) };
            let mut executors = backend.executors(self.jobs.map_or(fitting, usize::from));
            progress.testing(queue.len(), &target.how(executors.len()));
            need_own_build.extend(schedule.test_switched(&queue, &mut executors, capabilities)?);
        }
        self.out.write_json(EFFORT_FILE, &*schedule.effort.lock())?;
        if !need_own_build.is_empty() {
            progress.testing(need_own_build.len(), "with a build for each");
        }
        need_own_build
            .into_iter()
            .try_for_each(|index| schedule.test_in_own_build(index, &mut *backend))
    }

    fn patience(&self) -> Duration {
        Duration::from_secs(self.project.config.hang_seconds.unwrap_or(HANG_SECONDS))
    }

    /// All that stored verdicts depend on besides the project's files and libraries.
    fn settings(&self, target: &Target) -> String {
        self.project.cache_key((self.goal.keyword(), self.patience(), target.system()))
    }
}

impl Finished {
    /// Adds the verdicts that `history` has on some mutants, and returns the others.
    fn take_up(&mut self, history: &History, indices: &[MutantIndex]) -> Vec<MutantIndex> {
        self.verdicts.extend(
            indices.iter().filter_map(|&index| Some((index, history.verdict(index)?.clone()))),
        );
        indices.iter().copied().filter(|index| !self.verdicts.contains_key(index)).collect()
    }
}

/// What the report says of the tests and their build.
fn summary(baseline: &Baseline, secrets: &Secrets, device_calls: DeviceCalls) -> TestSummary {
    let mut tests: Vec<_> = baseline.trusted().map(|test| test.id.clone()).collect();
    let (mut set_aside, mut notes) = (baseline.set_aside.clone(), baseline.coverage.notes.clone());
    tests.sort();
    set_aside.sort_by(|a, b| a.test.cmp(&b.test));
    for text in set_aside.iter_mut().map(|test| &mut test.reason).chain(&mut notes) {
        secrets.hide(text);
    }
    TestSummary { tests, set_aside, notes, device_calls }
}
