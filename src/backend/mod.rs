//! Back ends: the places where tests run, each behind the trait [`Backend`].
//!
//! A new one implements that trait and gets a variant of [`Target`], which an option in `cli` picks.

pub mod apks;
mod build_tool;
pub mod contract;
pub mod device;
pub mod executor;
pub mod jvm;
mod packager;
mod test_command;
pub mod timeouts;
pub mod transcript;

use anyhow::Result;

use self::build_tool::BuildTool;
use self::contract::Backend;
use self::device::pool::{DeviceOptions, DevicePool};
use self::jvm::Workers;
use self::test_command::TestCommand;
use crate::build::tool::Build;
use crate::progress::Progress;
use crate::project::snapshot::SourceRole;

/// The choice of a back end.
pub enum Target {
    /// hazmut's own JVMs: `--strategy switch`.
    Workers,
    /// Gradle or Maven, with a build for each mutant: `--strategy rebuild`.
    BuildTool,
    Devices(DeviceOptions),
    /// The script under `test_command` in hazmut.yaml.
    Command(String),
}

impl Target {
    /// The back end, before it has built anything.
    pub fn open<'a>(
        &'a self,
        build: Build<'a>,
        progress: &'a Progress,
    ) -> Result<Box<dyn Backend + 'a>> {
        Ok(match self {
            Self::Workers => Box::new(Workers::new(build)?),
            Self::BuildTool => Box::new(BuildTool::new(build)?),
            Self::Devices(options) => Box::new(DevicePool::new(build, options, progress)?),
            Self::Command(script) => Box::new(TestCommand::new(build, script)?),
        })
    }

    /// Its name in the debug log, and that of its folder of stored verdicts.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Workers => "workers",
            Self::BuildTool => "build-tool",
            Self::Devices(_) => "devices",
            Self::Command(_) => "test-command",
        }
    }

    /// The kind of tests that it runs.
    pub fn tests(&self) -> SourceRole {
        match self {
            Self::Workers | Self::BuildTool => SourceRole::UnitTest,
            Self::Devices(_) | Self::Command(_) => SourceRole::DeviceTest,
        }
    }

    /// What a report says of the `build`'s plan, which covers JVM tests alone.
    pub fn notes(&self, build: &Build) -> Vec<String> {
        if self.tests() == SourceRole::UnitTest { build.notes() } else { Vec::new() }
    }

    /// What its results depend on besides the project: the first device's model and build of Android.
    pub fn system(&self) -> &str {
        match self {
            Self::Devices(options) => &options.system,
            Self::Workers | Self::BuildTool | Self::Command(_) => "",
        }
    }

    /// Ends the sentence "Testing 5 mutants ..".
    pub fn how(&self, executors: usize) -> String {
        match self {
            Self::Devices(options) if executors == 1 => format!("on {}", options.links[0]),
            Self::Devices(_) => format!("on {executors} devices"),
            Self::Command(_) => "through test_command".to_owned(),
            Self::Workers | Self::BuildTool => {
                format!("against their covering tests, {executors} at a time")
            }
        }
    }
}
