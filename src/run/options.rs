//! How a run is asked to test, and the part of that on which stored verdicts depend.

use std::fmt::Debug;
use std::num::NonZeroUsize;

use super::device::DeviceOptions;
use crate::project::Project;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Strategy {
    /// One build with every mutant behind a switch, and only the covering tests for each
    #[default]
    Switch,
    /// A build for each mutant, and every test through the build tool: slow, and the reference
    Rebuild,
}

#[derive(Clone, Debug, Default)]
pub struct Options {
    pub strategy: Strategy,
    pub jobs: Option<NonZeroUsize>,
    pub names_all_killers: bool,
    /// Verdicts that an earlier run stored are not used.
    pub is_fresh: bool,
    /// Where to send what the JVM tests leave undetected.
    pub devices: Option<DeviceOptions>,
}

impl Options {
    pub(super) fn settings(&self, project: &Project) -> String {
        settings(project, self.names_all_killers)
    }
}

/// All that tests depend on besides the project's files, with a command's `own` settings.
pub(super) fn settings(project: &Project, own: impl Debug) -> String {
    let binary = std::env::current_exe().and_then(|path| path.metadata()?.modified());
    let hazmut = (env!("CARGO_PKG_VERSION"), binary.ok());
    let settings = (hazmut, project.build, &project.settings, own, std::env::var_os("JAVA_HOME"));
    blake3::hash(format!("{settings:?}").as_bytes()).to_string()
}
