//! What to build and test, from hazmut.yaml and the command line.

use serde::Serialize;

/// Empty lists leave the choice to the build.
#[derive(Clone, Debug, Default, Serialize)]
pub struct BuildSettings {
    /// The Android variant, such as `freeDebug`.
    pub variant: Option<String>,
    pub modules: Vec<String>,
    /// Gradle's test tasks or Surefire's executions.
    pub tasks: Vec<String>,
    /// For the build tool. They may hold a secret, so they are neither stored nor printed.
    pub arguments: Vec<String>,
}
