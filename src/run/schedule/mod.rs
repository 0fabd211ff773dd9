//! Which tests each mutant meets, in which order, and on which executor.

mod ranking;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use anyhow::Result;
use parking_lot::{Mutex, RwLock};
use tracing::debug_span;

use self::ranking::rank;
use super::baseline::suite::Test;
use super::baseline::{Baseline, covered_by};
use super::effort::Effort;
use super::judge::footprint::Footprint;
use super::judge::mutant_tests::MutantTests;
use super::judge::{Judge, Rules, SPRUNG_TRAP};
use crate::backend::contract::{Backend, Capabilities};
use crate::backend::executor::{Execution, Executor, Goal, Trial};

use crate::emit::Counter;
use crate::mutate::{Mutant, MutantIndex};
use crate::process;
use crate::results::{Status, TestId, Verdict};

/// More JVMs than this gain little, and cost much memory.
const MOST_JOBS_BY_DEFAULT: usize = 8;

/// Mutants are split into fixed batches of neighbours, each for one executor. Within a batch, the
/// test that killed an earlier mutant runs first. So the killer that is named depends neither on the
/// number of jobs nor on where a run was interrupted.
const LARGEST_BATCH: usize = 16;
const FEWEST_BATCHES: usize = 16;

/// Takes each verdict as it is reached, with what it rests on.
pub type Record<'a> = &'a (dyn Fn(MutantIndex, Verdict, Footprint) -> Result<()> + Sync);

/// Hands the mutants of one build to judges, and their verdicts to `record`.
pub struct Schedule<'a> {
    mutants: &'a [Mutant],
    baseline: &'a Baseline,
    covering: BTreeMap<MutantIndex, Vec<&'a Test>>,
    rules: Rules,
    record: Record<'a>,
    killers: Mutex<BTreeMap<MutantIndex, TestId>>,
    pub effort: Mutex<Effort>,
}

impl<'a> Schedule<'a> {
    pub fn new(
        mutants: &'a [Mutant],
        baseline: &'a Baseline,
        rules: Rules,
        record: Record<'a>,
    ) -> Self {
        let (killers, effort) = Default::default();
        Self { mutants, baseline, covering: baseline.covering(), rules, record, killers, effort }
    }

    /// Notes a verdict's killer, to be tried first on the next mutants of its batch.
    pub fn learn(&self, index: MutantIndex, verdict: &Verdict) {
        if let Some(killer) = verdict.killed_by.first().filter(|_| !self.mutants[index].is_trap()) {
            self.killers.lock().insert(index, killer.clone());
        }
    }

    /// Records the verdicts of traps and of mutants that no test reaches, and returns the other mutants.
    pub fn decide_by_coverage(&self, switched: &[MutantIndex]) -> Result<Vec<MutantIndex>> {
        let mut queue = Vec::new();
        for &index in switched {
            let tests = self.covering.get(&index).map_or(&[][..], Vec::as_slice);
            let is_trap = self.mutants[index].is_trap();
            if tests.is_empty() || is_trap && covered_by(index, tests).is_empty() {
                self.finish(
                    index,
                    Verdict::new(Status::NoCoverage),
                    Footprint::default(),
                    Duration::ZERO,
                )?
            } else if is_trap {
                self.finish(
                    index,
                    self.sprung_trap(index, tests),
                    Footprint::default(),
                    Duration::ZERO,
                )?
            } else {
                queue.push(index)
            }
        }
        queue.sort_by_key(|&index| self.batch_of(index));
        Ok(queue)
    }

    /// As many executors as there are cores, unless the work would not pay for their warming up.
    pub fn fitting_jobs(&self, queue: &[MutantIndex]) -> usize {
        let start = self.baseline.warm_up + Duration::from_secs(1);
        let cost = |&index: &MutantIndex| {
            if self.baseline.runs_once(index) {
                start
            } else {
                self.covering[&index].iter().map(|test| test.duration).sum()
            }
        };
        let work: Duration = queue.iter().map(cost).sum();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        (work.div_duration_f64(start * 2) as usize).clamp(1, cores.min(MOST_JOBS_BY_DEFAULT))
    }

    /// Tests the `queue` on all executors at once, and then what was inconclusive on the first alone.
    /// Returns the mutants that only a build of their own can decide.
    pub fn test_switched(
        &self,
        queue: &[MutantIndex],
        executors: &mut [Box<dyn Executor + Send + '_>],
        capabilities: Capabilities,
    ) -> Result<BTreeSet<MutantIndex>> {
        let undecided = Mutex::new(BTreeSet::new());
        let conclude = |judge: &mut Judge, index, verdict, took| {
            let footprint = judge.tracer.take();
            if judge.may_pass_on_retry(&self.tests_of(index), &verdict)? {
                undecided.lock().insert(index);
                return Ok(());
            }
            self.finish(index, verdict, footprint, took)
        };
        let (started, lock) = (Instant::now(), RwLock::new(()));
        let lock = (executors.len() > 1 && !capabilities.is_remote).then_some(&lock);
        let batches: Vec<_> =
            queue.chunk_by(|&a, &b| self.batch_of(a) == self.batch_of(b)).collect();
        let (next, has_failed, inconclusive) =
            (AtomicUsize::new(0), AtomicBool::new(false), Mutex::new(BTreeMap::new()));
        process::in_threads(executors.iter_mut(), |executor| {
            let mut judge = self.judge(&mut **executor, lock);
            let own =
                std::iter::from_fn(|| batches.get(next.fetch_add(1, Ordering::Relaxed)).copied())
                    .flatten();
            let result =
                own.take_while(|_| !has_failed.load(Ordering::Relaxed)).try_for_each(|&index| {
                    let (_span, started) = (
                        debug_span!("mutant", id = %self.mutants[index].id).entered(),
                        Instant::now(),
                    );
                    match judge.test(&self.tests_of(index))? {
                        Ok(verdict) => conclude(&mut judge, index, verdict, started.elapsed())?,
                        Err(why) => _ = inconclusive.lock().insert(index, (why, started.elapsed())),
                    }
                    Ok(())
                });
            has_failed.fetch_or(result.is_err(), Ordering::Relaxed);
            judge.reset();
            result
        })?;
        let mut judge = self.judge(&mut *executors[0], None);
        for (index, (why, spent)) in inconclusive.into_inner() {
            let (_span, started) =
                (debug_span!("mutant", id = %self.mutants[index].id).entered(), Instant::now());
            let verdict = judge.retest_isolated(&self.tests_of(index), why)?;
            conclude(&mut judge, index, verdict, spent + started.elapsed())?;
        }
        judge.reset();
        let mut effort = self.effort.lock();
        (effort.mutants, effort.seconds) = (queue.len(), started.elapsed().as_secs_f64());
        Ok(undecided.into_inner())
    }

    /// Tests a mutant that is not in the switched build. Nothing tells which tests reach it, so it meets all.
    pub fn test_in_own_build(&self, index: MutantIndex, backend: &mut dyn Backend) -> Result<()> {
        let (mutant, started) = (&self.mutants[index], Instant::now());
        let _span = debug_span!("mutant", id = %mutant.id).entered();
        let all: Vec<_> = self.baseline.tests.iter().filter(|test| !test.is_set_aside()).collect();
        let tests = MutantTests {
            index,
            covering: all.clone(),
            suites: all,
            is_trap: mutant.is_trap(),
            runs_once: false,
        };
        let mut executor = OwnBuild { backend, mutant };
        let mut judge = self.judge(&mut executor, None);
        let verdict = judge.test(&tests)?.or_else(|why| judge.retest_isolated(&tests, why))?;
        (self.record)(
            index,
            Verdict { duration_ms: started.elapsed().as_millis() as u64, ..verdict },
            Footprint::default(),
        )
    }

    fn judge<'j>(
        &'j self,
        executor: &'j mut dyn Executor,
        lock: Option<&'j RwLock<()>>,
    ) -> Judge<'j> {
        Judge::new(executor, lock, self.rules, &self.baseline.usual_blocks, &self.effort)
    }

    /// In this order each worker stays in one suite. Mutants that use workers up come last, and singly.
    fn batch_of(&self, index: MutantIndex) -> (bool, &'a str, MutantIndex) {
        let runs_once = self.baseline.runs_once(index);
        (
            runs_once,
            &self.covering[&index][0].id.suite,
            if runs_once { index } else { self.first_of_batch(index) },
        )
    }

    fn first_of_batch(&self, MutantIndex(place): MutantIndex) -> MutantIndex {
        MutantIndex(
            place - place % (self.mutants.len() / FEWEST_BATCHES).clamp(1, LARGEST_BATCH) as u32,
        )
    }

    fn sprung_trap(&self, index: MutantIndex, tests: &[&Test]) -> Verdict {
        let reaching = tests
            .iter()
            .filter(|test| test.is_trusted() && test.reaches.contains(&Counter::Mutant(index)));
        let mut killed_by: Vec<_> = reaching.map(|test| test.id.clone()).collect();
        if self.rules.goal == Goal::FirstFailure {
            killed_by.sort();
            killed_by.truncate(1);
        }
        Verdict { killed_by, ..Verdict::because(Status::Killed, SPRUNG_TRAP) }
    }

    fn tests_of(&self, index: MutantIndex) -> MutantTests<'a> {
        let (mutant, covering) = (&self.mutants[index], &self.covering[&index]);
        MutantTests {
            index,
            covering: rank(covering, mutant.source.path.name(), &self.likely_killers(index)),
            suites: self.baseline.suites_of(covering),
            is_trap: mutant.is_trap(),
            runs_once: self.baseline.runs_once(index),
        }
    }

    /// Those of the mutants before it in its batch, the nearest first.
    fn likely_killers(&self, index: MutantIndex) -> Vec<TestId> {
        let is_in_batch = |other| {
            self.covering.contains_key(&other) && self.batch_of(other) == self.batch_of(index)
        };
        let killers = self.killers.lock();
        let earlier = killers.range(self.first_of_batch(index)..index).rev();
        earlier
            .filter(|&(&other, _)| is_in_batch(other))
            .map(|(_, killer)| killer.clone())
            .collect()
    }

    /// Records the verdict on a switched mutant, with what coverage says of it.
    fn finish(
        &self,
        index: MutantIndex,
        mut verdict: Verdict,
        footprint: Footprint,
        took: Duration,
    ) -> Result<()> {
        self.learn(index, &verdict);
        if verdict.status != Status::NoCoverage {
            verdict.covered_by = covered_by(index, &self.covering[&index]);
        }
        // It was tried only since a skipped or failing test reaches it.
        if verdict.status == Status::Survived && verdict.covered_by.is_empty() {
            verdict = Verdict::new(Status::NoCoverage);
        }
        verdict.is_static |= verdict.status != Status::NoCoverage && self.baseline.runs_once(index);
        verdict.duration_ms = took.as_millis() as u64;
        (self.record)(index, verdict, footprint)
    }
}

/// Turns one mutant on and off by building anew.
struct OwnBuild<'a> {
    backend: &'a mut dyn Backend,
    mutant: &'a Mutant,
}

impl Executor for OwnBuild<'_> {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        let execution =
            self.backend.execute_in_own_build(trial.mutant.and(Some(self.mutant)), trial)?;
        Ok(Execution { mutant_activated: trial.mutant.is_some(), ..execution })
    }
}

#[cfg(test)]
mod tests;
