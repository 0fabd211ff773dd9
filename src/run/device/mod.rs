//! Tests outside hazmut's own JVMs: on devices through adb, or through the user's test command.

pub mod adb;
mod apks;
mod command;
mod installation;
pub mod instrumentation;
mod lab;
mod logcat;
mod phone;
mod plan;
pub(super) mod selection;
pub(super) mod stage;
mod survey;

use std::time::Duration;

use anyhow::{Context, Result};

use self::adb::Link;
use self::apks::Suite;
pub use self::apks::TEST_SOURCES;
use self::command::TestCommand;
use self::lab::Lab;
use super::baseline::Baseline;
use super::build::{Build, Built, Request};
use super::executor::Executor;
use super::progress::Progress;
use super::runtime::Runtime;
use super::switched::SwitchedBuild;
use super::workspace::Overlay;
use crate::coverage::probes::Probes;
use crate::mutate::Mutant;
use crate::results::TestId;

/// The devices to test on, and how.
#[derive(Clone, Debug)]
pub struct DeviceOptions {
    /// With none, the project's `test_command` runs the tests.
    pub links: Vec<Link>,
    /// Gradle paths. With none, every module that has instrumented tests.
    pub modules: Vec<String>,
    /// The user lets hazmut remove an installed app of the same id, with its data.
    pub may_replace: bool,
    /// For a device to come back, once none is left.
    pub wait: Duration,
    /// What verdicts depend on beyond the project: the modules, and the first device's system.
    pub fingerprint: String,
}

/// Where tests run.
trait Bench: Send + Sync {
    /// Takes what the latest build made.
    fn load(&mut self, suites: Vec<Suite>) -> Result<()>;

    /// The canary: fails unless the switch reaches the app and a forced failure is seen.
    fn prove(&self) -> Result<()>;

    /// The tests that the build would run, passing or not.
    fn list(&self) -> Result<Vec<TestId>>;

    fn baseline(&self) -> Result<Baseline>;

    /// As many as can work at once, and at least one. `jobs` is what the user asked for.
    fn executors(&self, jobs: usize) -> Vec<Box<dyn Executor + '_>>;

    /// Fails once nothing is left to test on.
    fn ensure_open(&self) -> Result<()>;
}

/// Devices, or the test command, for one build. Dropping it takes the app off the devices.
pub struct Remote<'a> {
    bench: Box<dyn Bench + 'a>,
    options: &'a DeviceOptions,
    runtime: Runtime,
    progress: &'a Progress,
}

impl<'a> Remote<'a> {
    /// From now on `build` packages the app and runs no test. `places` is one more than the
    /// highest number of any mutant or probe.
    fn new<'b: 'a>(
        build: &mut Build<'b>,
        options: &'a DeviceOptions,
        mutants: &'a [Mutant],
        places: u32,
        progress: &'a Progress,
    ) -> Result<Self> {
        let runtime = Runtime::prepare(build.out)?;
        let has_devices = !options.links.is_empty();
        apks::ask_for(build, &runtime, &options.modules, has_devices)?;
        let bench: Box<dyn Bench> = if has_devices {
            Box::new(Lab::new(options, places, progress))
        } else {
            let script = build
                .project
                .config
                .test_command
                .as_deref()
                .context("hazmut.yaml has no test_command")?;
            Box::new(TestCommand::new(script, mutants, build, &runtime))
        };
        Ok(Self { bench, options, runtime, progress })
    }

    /// Builds with `mutants` behind a switch and with `probes`, installs that and runs the canary.
    pub fn switched<'b: 'a>(
        build: &mut Build<'b>,
        options: &'a DeviceOptions,
        mutants: &'a [Mutant],
        probes: &mut Probes,
        progress: &'a Progress,
    ) -> Result<(Self, SwitchedBuild)> {
        progress.phase("Building the app and its instrumented tests");
        let numbers = probes.files().flat_map(|(_, probes)| probes);
        let places = numbers.map(|it| it.0 + 1).fold(mutants.len() as u32, u32::max);
        let mut remote = Self::new(build, options, mutants, places, progress)?;
        let switched = SwitchedBuild::make(build, &remote.runtime, mutants, probes, progress)?;
        remote.load(build)?;
        remote.prove()?;
        Ok((remote, switched))
    }

    /// What each test reaches.
    fn baseline(&self) -> Result<Baseline> {
        self.progress.phase("Finding what each test reaches");
        let baseline = self.bench.baseline()?;
        super::baseline::ensure_some_pass(baseline.tests.len(), &baseline.set_aside)?;
        Ok(baseline)
    }

    /// Returns the log of a build that fails.
    fn rebuild(&mut self, build: &mut Build, overlay: &Overlay) -> Result<Option<String>> {
        let request = Request { runtime: Some(&self.runtime), ..Request::default() };
        match build.run(overlay, &request)? {
            Built::Yes(_) => self.load(build).map(|()| None),
            Built::No { log, .. } => Ok(Some(log)),
        }
    }

    fn load(&mut self, build: &Build) -> Result<()> {
        self.bench.load(apks::built(build, &self.options.modules)?)
    }

    fn prove(&self) -> Result<()> {
        self.progress.phase("Checking that the switch reaches the app, and that failures show");
        self.bench.prove()
    }
}
