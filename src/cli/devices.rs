//! The arguments that send tests to a device.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;

use crate::backend::Target;
use crate::backend::device::pool::DeviceOptions;
use crate::project::{BuildSystem, Project};
use crate::usage::UsageError;

/// The options for testing on devices.
#[derive(Args, Debug)]
#[command(next_help_heading = "Devices")]
pub struct DeviceArgs {
    /// Run instrumented tests, on these devices [default: the only one attached]
    #[arg(long, value_name = "SERIAL,..", value_delimiter = ',', num_args = 0..=1)]
    device: Option<Vec<String>>,

    /// Allow removing an installed app of the same id, with all its data
    #[arg(long, requires = "device")]
    replace_app: bool,

    /// How long to wait for a device to come back, once none is left
    #[arg(long, value_name = "SECONDS", default_value_t = 120, requires = "device")]
    device_wait: u32,
}

impl DeviceArgs {
    pub fn is_given(&self) -> bool {
        self.device.is_some()
    }

    /// Claims the devices, if any are asked for. `coverage` and `select` have no other remote back end.
    pub fn claim(&self, project: &Project) -> Result<Option<Target>> {
        let Some(serials) = &self.device else { return Ok(None) };
        ensure!(
            project.build == BuildSystem::Gradle,
            UsageError("--device needs a Gradle build; for another, set test_command".into())
        );
        let wait = Duration::from_secs(self.device_wait.into());
        Ok(Some(Target::Devices(DeviceOptions::claim(
            &project.root,
            serials,
            self.replace_app,
            wait,
        )?)))
    }

    /// The remote back end of `run` and `doctor`: the devices, or else the project's `test_command`.
    pub fn remote(&self, project: &Project) -> Result<Option<Target>> {
        Ok(self.claim(project)?.or(project.config.test_command.clone().map(Target::Command)))
    }
}
