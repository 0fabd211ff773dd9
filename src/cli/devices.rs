//! The arguments that send tests to a device.

use std::time::Duration;

use anyhow::Result;
use clap::Args;

use super::UsageError;
use crate::project::{BuildSystem, Project};
use crate::run::device::DeviceOptions;
use crate::run::device::adb::{Adb, Link};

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

    /// Claims the devices. `None` if there are only JVM tests to run.
    pub fn options(&self, project: &Project) -> Result<Option<DeviceOptions>> {
        let usage = |message: &str| Err(UsageError(message.to_owned()).into());
        let links = match &self.device {
            Some(_) if project.build != BuildSystem::Gradle => {
                return usage("--device needs a Gradle build; for another, set test_command");
            }
            Some(serials) => Adb::find(&project.root)?.choose(serials)?,
            None if project.config.test_command.is_some() => Vec::new(),
            None => return Ok(None),
        };
        let path = |name: &String| format!(":{}", name.trim().trim_start_matches(':'));
        let modules: Vec<_> = project.settings.modules.iter().map(path).collect();
        let system = links.first().map(Link::system).transpose()?;
        Ok(Some(DeviceOptions {
            fingerprint: format!("{modules:?} {system:?}"),
            links,
            modules,
            may_replace: self.replace_app,
            wait: Duration::from_secs(self.device_wait.into()),
        }))
    }
}
