//! Runs unit tests on the JVM: in hazmut's workers, or through the build tool where they differ.

mod recipe;
mod tool;
pub mod transcript;
mod worker;

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use smol_str::SmolStr;

use self::recipe::Recipe;
use self::tool::ToolExecutor;
use self::worker::Worker;
use super::baseline::{Baseline, Differs, ToolBaseline};
use super::build::{Build, Report};
use super::executor::{Execution, Executor, State, Trial};
use super::process::Interrupted;
use super::runtime::Runtime;
use crate::project::libraries::Libraries;

/// A build may have dozens of suites, and each live worker holds a JVM's memory.
const MOST_LIVE_WORKERS: usize = 3;

#[derive(Clone)]
enum Way<'a> {
    Workers(Arc<Recipe>),
    Tool(ToolExecutor<'a>),
}

/// Sends each test to a worker of its suite.
pub struct JvmExecutor<'a> {
    build: &'a Build<'a>,
    ways: BTreeMap<SmolStr, Way<'a>>,
    /// The one used last comes last.
    workers: Vec<(SmolStr, Worker)>,
}

impl<'a> JvmExecutor<'a> {
    /// Finds a way to run each suite of a switched build, and takes the baseline with it.
    /// `report` is the build tool's own run of that build, with no mutant on.
    pub fn prepare(
        build: &'a Build<'a>,
        runtime: &'a Runtime,
        report: &Report,
    ) -> Result<(Self, Baseline)> {
        let by_tool = ToolBaseline::of(build, report)?;
        let mut executor = Self { build, ways: BTreeMap::new(), workers: Vec::new() };
        let mut baseline = Baseline::default();
        baseline.set_aside.clone_from(&by_tool.set_aside);
        let launches = report.jvms.iter().flat_map(|jvm| &jvm.launch);
        let classpath = launches.flat_map(|launch| &launch.classpath);
        baseline.libraries =
            Libraries::among(classpath.filter(|it| !it.starts_with(build.out.path())));
        baseline.libraries.add(&build.workspace.read_above());
        for suite in report.suites() {
            let tests: Vec<_> = by_tool.passed.iter().filter(|test| test.module == suite).collect();
            if tests.is_empty() {
                continue;
            }
            let limit = report.time_limit();
            let in_workers = recipe(&suite, build, runtime, report).and_then(|recipe| {
                let way = Way::Workers(Arc::new(recipe));
                executor.ways.insert(suite.clone(), way);
                Baseline::collect(&mut executor, &tests, limit, Differs::IsAnError)
            });
            let found = match in_workers {
                Ok(found) => found,
                Err(error) if error.is::<Interrupted>() => return Err(error),
                Err(error) => {
                    baseline.notes.push(format!(
                        "The tests of {suite} ran through the build tool, which is slow and gives \
                         no coverage per test. They could not run in hazmut's workers: {error:#}"
                    ));
                    executor.reset();
                    let way = Way::Tool(ToolExecutor::new(build, runtime, report));
                    executor.ways.insert(suite, way);
                    Baseline::collect(&mut executor, &tests, limit, Differs::IsFlaky)?
                }
            };
            baseline.merge(found);
        }
        Ok((executor, baseline))
    }

    /// Another that can work beside this one. A build tool cannot: it may rewrite the classes.
    pub fn sibling(&self) -> Option<Self> {
        let is_workers = |way: &Way| matches!(way, Way::Workers(_));
        self.ways.values().all(is_workers).then(|| Self {
            build: self.build,
            ways: self.ways.clone(),
            workers: Vec::new(),
        })
    }

    fn execute_in_suite(&mut self, suite: &SmolStr, trial: &Trial) -> Result<Execution> {
        let recipe = match self.ways.get_mut(suite).context("no such suite")? {
            Way::Tool(tool) => return tool.execute(trial),
            Way::Workers(recipe) => recipe,
        };
        let needs_new = trial.state == State::NewProcess;
        // A mutant in code that runs once stays in effect for the life of the process, so it gets
        // a worker to itself, and the warm one is kept for the next.
        if needs_new && trial.mutant.is_some() {
            return Worker::start(recipe, self.build.out)?.execute(trial);
        }
        let kept =
            self.workers.iter().position(|(of, _)| of == suite).map(|at| self.workers.remove(at).1);
        let mut worker = match kept.filter(|_| !needs_new) {
            Some(worker) => worker,
            None => Worker::start(recipe, self.build.out)?,
        };
        let execution = worker.execute(trial)?;
        if !worker.is_spent {
            if self.workers.len() == MOST_LIVE_WORKERS {
                self.workers.remove(0);
            }
            self.workers.push((suite.clone(), worker));
        }
        Ok(execution)
    }
}

fn recipe(suite: &str, build: &Build, runtime: &Runtime, report: &Report) -> Result<Recipe> {
    let jvms = report.jvms.iter().filter(|jvm| jvm.suite.as_deref() == Some(suite));
    let mut launches = jvms.filter_map(|jvm| jvm.launch.clone());
    let mut launch =
        launches.next().context("the build tool started no JVM with JUnit for them")?;
    launch.switched.extend(launches.flat_map(|fork| fork.switched));
    Recipe::new(launch, suite, build, runtime)
}

impl Executor for JvmExecutor<'_> {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        trial.by_suite(|suite, part| self.execute_in_suite(suite, part))
    }

    fn reset(&mut self) {
        self.workers.clear();
    }

    fn tidy(&mut self) -> Result<()> {
        self.build.workspace.sweep()
    }
}
