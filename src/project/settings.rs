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

/// A setting names something that the build does not have.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadSetting(String);

impl BadSetting {
    pub fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a String>,
    ) -> Self {
        let known: Vec<_> = known.into_iter().map(String::as_str).collect();
        Self(if known.is_empty() {
            format!("the build has no {what} `{name}`, nor any other")
        } else {
            let known = known.join(", ");
            format!("the build has no {what} `{name}`; there are {known}")
        })
    }
}
