//! Shares mutants out among executors.

use std::collections::{BTreeMap, HashSet};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError, RwLock};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::baseline::{Baseline, Test};
use super::executor::{Executor, Goal};
use super::judge::{Case, Judge};
use super::ranking::rank;
use crate::coverage::shared_state as statics;
use crate::mutate::Mutant;
use crate::results::{Status, TestId, Verdict};

/// More JVMs than this gain little, and cost much memory.
const MOST_JOBS_BY_DEFAULT: usize = 8;

/// A batch of neighbours goes to one executor, in order, and they learn only of each other's killers.
/// So the killer named depends neither on the number of jobs nor on where a run was interrupted.
const LARGEST_BATCH: usize = 16;
const FEWEST_BATCHES: usize = 16;

/// Takes each verdict as it is reached.
pub type Record<'a> = &'a (dyn Fn(u32, Verdict) -> Result<()> + Sync);

/// Mutants go by their places in the list of all.
pub struct Schedule<'a> {
    mutants: &'a [Mutant],
    baseline: &'a Baseline,
    covering: BTreeMap<u32, Vec<&'a Test>>,
    /// The mutants that need tests run.
    queue: Vec<u32>,
    goal: Goal,
    killers: Mutex<BTreeMap<u32, TestId>>,
}

impl<'a> Schedule<'a> {
    /// Records at once the verdicts that coverage alone decides.
    pub fn new(
        mutants: &'a [Mutant],
        wanted: &[u32],
        baseline: &'a Baseline,
        goal: Goal,
        record: Record,
    ) -> Result<Self> {
        let mut schedule = Self {
            mutants,
            baseline,
            covering: baseline.covering(),
            queue: Vec::new(),
            goal,
            killers: Mutex::default(),
        };
        let mut queue = Vec::new();
        for &number in wanted {
            let verdict = match schedule.covering.get(&number) {
                None => Verdict::new(Status::NoCoverage),
                Some(tests) if schedule.mutant(number).is_trap() => {
                    schedule.sprung_trap(number, tests)
                }
                Some(_) => {
                    queue.push(number);
                    continue;
                }
            };
            record(number, schedule.complete(number, verdict, Duration::ZERO))?;
        }
        queue.sort_by_key(|&number| schedule.batch_of(number));
        schedule.queue = queue;
        Ok(schedule)
    }

    /// Notes the killer, to be tried first on the next mutants.
    pub fn learn(&self, number: u32, verdict: &Verdict) {
        if let (Some(killer), false) = (verdict.killed_by.first(), self.mutant(number).is_trap()) {
            self.killers().insert(number, killer.clone());
        }
    }

    /// How many mutants need tests run.
    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    /// As many executors as there are cores, unless the work would not pay for their warming up.
    pub fn fitting_jobs(&self) -> usize {
        let start = self.baseline.warm_up + Duration::from_secs(1);
        let cost = |&number: &u32| {
            if self.runs_once(number) {
                start
            } else {
                self.covering[&number].iter().map(|it| it.duration).sum()
            }
        };
        let work: Duration = self.queue.iter().map(cost).sum();
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        (work.div_duration_f64(start * 2) as usize).clamp(1, cores.min(MOST_JOBS_BY_DEFAULT))
    }

    pub fn run(&self, executors: &mut [&mut dyn Executor], record: Record) -> Result<()> {
        let floor = RwLock::new(());
        let floor = (executors.len() > 1 && !executors[0].is_remote()).then_some(&floor);
        let shares_batch = |&a: &u32, &b: &u32| self.batch_of(a) == self.batch_of(b);
        let batches: Vec<_> = self.queue.chunk_by(shares_batch).collect();
        let (next, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
        let hear_all = |executor: &mut dyn Executor| {
            let goal = self.goal;
            let mut judge = Judge { executor, floor, goal };
            let mut in_doubt = Vec::new();
            let own = std::iter::from_fn(|| batches.get(next.fetch_add(1, Ordering::Relaxed)))
                .flat_map(|batch| batch.iter());
            for &number in own.take_while(|_| !has_failed.load(Ordering::Relaxed)) {
                let started = Instant::now();
                match judge.first_hearing(&self.case(number))? {
                    Ok(verdict) => {
                        record(number, self.complete(number, verdict, started.elapsed()))?
                    }
                    Err(doubt) => in_doubt.push((number, doubt, started.elapsed())),
                }
            }
            anyhow::Ok(in_doubt)
        };
        let in_doubt: Vec<_> = std::thread::scope(|scope| {
            let work = |executor: &mut dyn Executor| {
                let result = hear_all(executor);
                has_failed.fetch_or(result.is_err(), Ordering::Relaxed);
                executor.reset();
                result
            };
            let threads: Vec<_> =
                executors.iter_mut().map(|it| scope.spawn(move || work(*it))).collect();
            let results = threads
                .into_iter()
                .map(|thread| thread.join())
                .map(|it| it.unwrap_or_else(|it| std::panic::resume_unwind(it)));
            results.collect::<Result<_>>()
        })?;
        let mut in_doubt: Vec<_> = in_doubt.into_iter().flatten().collect();
        in_doubt.sort_by_key(|it| it.0);

        let mut judge = Judge { executor: executors[0], floor: None, goal: self.goal };
        for (number, doubt, spent) in in_doubt {
            let started = Instant::now();
            let verdict = judge.second_hearing(&self.case(number), doubt)?;
            record(number, self.complete(number, verdict, spent + started.elapsed()))?;
        }
        judge.executor.reset();
        Ok(())
    }

    /// In this order each worker stays in one suite. Mutants that use workers up come last, and singly.
    fn batch_of(&self, number: u32) -> (bool, &'a str, u32) {
        let suite = &self.covering[&number][0].id.module;
        if self.runs_once(number) {
            (true, suite, number)
        } else {
            (false, suite, self.first_of_batch(number))
        }
    }

    fn first_of_batch(&self, number: u32) -> u32 {
        number - number % (self.mutants.len() / FEWEST_BATCHES).clamp(1, LARGEST_BATCH) as u32
    }

    fn sprung_trap(&self, number: u32, tests: &[&Test]) -> Verdict {
        let reaches = |test: &&&Test| test.reaches.binary_search(&number).is_ok();
        let mut killed_by: Vec<_> = tests.iter().filter(reaches).map(|it| it.id.clone()).collect();
        if self.goal == Goal::FirstFailure {
            killed_by.sort();
            killed_by.truncate(1);
        }
        Verdict { killed_by, ..Verdict::because(Status::Killed, super::SPRUNG_TRAP) }
    }

    fn case(&self, number: u32) -> Case<'a> {
        let (mutant, covering) = (self.mutant(number), &self.covering[&number]);
        let suites: HashSet<_> = covering.iter().map(|test| &test.id.module).collect();
        let tests = self.baseline.tests.iter();
        let runs_once = self.runs_once(number);
        Case {
            number,
            covering: rank(covering, mutant.source.path.name(), &self.likely_killers(number)),
            suites: tests.filter(|it| suites.contains(&it.id.module)).collect(),
            runs_once,
            only_builds_a_value: runs_once
                && statics::only_builds_a_value(mutant.code(), mutant.span.start),
            statics: &self.baseline.statics,
        }
    }

    /// Those of the mutants before it in its batch, the nearest first.
    fn likely_killers(&self, number: u32) -> Vec<TestId> {
        let killers = self.killers();
        let earlier = killers.range(self.first_of_batch(number)..number).rev();
        let is_in_batch = |other: u32| {
            self.covering.contains_key(&other) && self.batch_of(other) == self.batch_of(number)
        };
        earlier.filter(|it| is_in_batch(*it.0)).map(|it| it.1.clone()).collect()
    }

    fn complete(&self, number: u32, verdict: Verdict, duration: Duration) -> Verdict {
        self.learn(number, &verdict);
        let covering = self
            .covering
            .get(&number)
            .into_iter()
            .flatten()
            .filter(|_| verdict.status != Status::NoCoverage);
        let mut covered_by: Vec<_> = covering.map(|test| test.id.clone()).collect();
        covered_by.sort();
        Verdict {
            covered_by,
            is_static: verdict.is_static || self.runs_once(number),
            duration_ms: duration.as_millis() as u64,
            ..verdict
        }
    }

    fn mutant(&self, number: u32) -> &'a Mutant {
        &self.mutants[number as usize]
    }

    fn runs_once(&self, number: u32) -> bool {
        self.baseline.run_once.contains(&number)
    }

    fn killers(&self) -> MutexGuard<'_, BTreeMap<u32, TestId>> {
        self.killers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests;
