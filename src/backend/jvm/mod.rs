//! Unit tests in hazmut's own long-lived JVMs, or through the build tool for a suite that differs there.

mod command;
pub mod worker;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use anyhow::{Result, anyhow};
use parking_lot::Mutex;
use smol_str::SmolStr;

use self::command::WorkerCommand;
use self::worker::Worker;
use super::build_tool::BuildTool;
use super::contract::{Backend, Capabilities, Suite};
use super::executor::{Execution, Executor, Isolation, Trial};
use crate::build::request::Request;

use super::transcript::by_root;
use crate::build::switched::SwitchedBuild;
use crate::build::tool::Build;
use crate::coverage::probes::Probes;
use crate::emit::Counter;
use crate::mutate::{Mutant, MutantIndex};
use crate::progress::Progress;
use crate::results::TestId;

/// A build may have dozens of suites, and each live worker holds a JVM's memory.
const MOST_LIVE_WORKERS: usize = 3;

/// One executor's workers, each with its suite. The one used last comes last.
type LiveWorkers = Vec<(SmolStr, Worker)>;

/// The default back end.
pub struct Workers<'a> {
    /// Those of each executor. They outlive it, so the JVM that the baseline warmed up goes on to the mutants.
    live: Vec<LiveWorkers>,
    shared: Shared<'a>,
}

/// What all executors use.
struct Shared<'a> {
    tool: BuildTool<'a>,

    /// For each suite, how to start a worker, or why none can be.
    commands: BTreeMap<SmolStr, Result<WorkerCommand>>,
    through_tool: BTreeSet<SmolStr>,
    /// For each test, which of the build's JVMs ran it. Tests in different ones share only files.
    forks: HashMap<TestId, usize>,
    /// The suites in which a worker has [a sandbox](Worker::has_sandbox).
    sandboxed: Mutex<BTreeSet<SmolStr>>,
}

impl<'a> Workers<'a> {
    pub fn new(build: Build<'a>) -> Result<Self> {
        let (commands, through_tool, forks, sandboxed) = Default::default();
        let shared =
            Shared { tool: BuildTool::observed(build)?, commands, through_tool, forks, sandboxed };
        Ok(Self { live: Vec::new(), shared })
    }

    /// From now on, workers are like the test JVMs that the build tool started in this build.
    pub fn imitate(&mut self, switched: &SwitchedBuild) -> Result<()> {
        let Shared { tool, commands, forks, .. } = &mut self.shared;
        tool.take_reference(switched);
        for (fork, jvm) in switched.report.jvms.iter().enumerate() {
            forks.extend(jvm.tests.iter().map(|(test, _)| (test.clone(), fork)));
        }
        for Suite { name, .. } in tool.suites()? {
            commands.insert(
                name.clone(),
                WorkerCommand::new(&name, switched, &tool.build, &tool.runtime),
            );
        }
        Ok(())
    }
}

impl Backend for Workers<'_> {
    fn capabilities(&self) -> Capabilities {
        Capabilities {
            has_switch: true,
            sees_each_test: true,
            keeps_process: true,
            traces_blocks: true,
            has_fallback: true,
            is_remote: false,
        }
    }

    fn build(
        &mut self,
        mutants: &[Mutant],
        probes: &mut Probes,
        progress: &Progress,
    ) -> Result<SwitchedBuild> {
        let contents = if mutants.is_empty() { "probes" } else { "every mutant behind a switch" };
        progress.phase(&format!("Building with {contents}, and running the tests"));
        let BuildTool { build, runtime, traps, .. } = &mut self.shared.tool;
        traps.extend(
            MutantIndex::enumerate(mutants)
                .filter(|(_, mutant)| mutant.is_trap())
                .map(|(index, _)| Counter::Mutant(index)),
        );
        let request = Request { runtime: Some(runtime), ..Request::default() };
        let switched = SwitchedBuild::make(build, request, mutants, probes, progress)?;
        self.imitate(&switched).map(|()| switched)
    }

    fn suites(&mut self) -> Result<Vec<Suite>> {
        self.shared.tool.suites()
    }

    fn fall_back(&mut self, suite: &SmolStr) {
        self.live.clear();
        self.shared.through_tool.insert(suite.clone());
    }

    /// Only one if the build tool is needed, which may rewrite the classes under the others.
    fn executors(&mut self, jobs: usize) -> Vec<Box<dyn Executor + Send + '_>> {
        let shared = &self.shared;
        self.live.resize_with(if shared.through_tool.is_empty() { jobs } else { 1 }, Vec::new);
        self.live.iter_mut().map(|live| Box::new(WorkerExecutor { shared, live }) as _).collect()
    }

    fn execute_in_own_build(
        &mut self,
        mutant: Option<&Mutant>,
        trial: &Trial,
    ) -> Result<Execution> {
        self.live.clear();
        self.shared.tool.execute_in_own_build(mutant, trial)
    }
}

/// Sends each test to a worker of its suite.
struct WorkerExecutor<'a> {
    shared: &'a Shared<'a>,
    live: &'a mut LiveWorkers,
}

impl WorkerExecutor<'_> {
    fn execute_in_suite(&mut self, suite: &str, trial: &Trial) -> Result<Execution> {
        let Shared { tool, commands, through_tool, sandboxed, .. } = self.shared;
        if through_tool.contains(suite) {
            return tool.execute_in_copy(trial, true);
        }
        let command = commands[suite].as_ref().map_err(|error| anyhow!("{error:#}"))?;
        let start = || Worker::start(command, tool.build.decoder(tool.numbering), tool.build.out);
        let known = &by_root(tool.tests_of(suite));
        let needs_new = trial.isolation == Isolation::NewProcess
            || trial.isolation == Isolation::Reloaded && sandboxed.lock().contains(suite);
        let trial = &Trial {
            isolation: if needs_new { Isolation::NewProcess } else { trial.isolation },
            ..*trial
        };
        // A mutant in code that runs once stays in effect for the life of the process, so it gets
        // a worker to itself, and the warm one is kept for the next.
        if needs_new && trial.mutant.is_some() {
            return start()?.execute(trial, known);
        }
        let kept = self.live.extract_if(.., |(own, _)| own == suite).next().filter(|_| !needs_new);
        let mut worker = kept.map_or_else(start, |(_, worker)| Ok(worker))?;
        let execution = worker.execute(trial, known)?;
        if worker.has_sandbox {
            sandboxed.lock().insert(suite.into());
        }
        if !worker.is_spent {
            if self.live.len() == MOST_LIVE_WORKERS {
                self.live.remove(0);
            }
            self.live.push((suite.into(), worker));
        }
        Ok(execution)
    }
}

impl Executor for WorkerExecutor<'_> {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        let Shared { forks, through_tool, .. } = self.shared;
        let shares_jvm = |a: &TestId, b: &TestId| {
            a.suite == b.suite
                && (!trial.is_in_order
                    || through_tool.contains(&a.suite)
                    || forks.get(a) == forks.get(b))
        };
        trial.in_parts(shares_jvm, |part| self.execute_in_suite(&part.tests[0].suite, part))
    }

    fn retries(&self, suite: &str) -> u32 {
        if self.shared.through_tool.contains(suite) { 0 } else { self.shared.tool.retries(suite) }
    }

    fn reset(&mut self) {
        self.live.clear();
    }

    fn restore_files(&mut self) -> Result<()> {
        self.shared.tool.build.workspace.restore()
    }
}
