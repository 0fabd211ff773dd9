//! The error for a project that does not build or pass with no mutant, and what would help.

use std::env;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use super::diagnostics;
use super::runtime::find_javac;
use super::tool::Build;
use crate::results::SetAside;

/// In OUT: the output of the last build.
pub(super) const LOG_FILE: &str = "build.log";

/// The unmutated project does not build, or has no passing test. It ends a command with exit code 4.
#[derive(Debug, thiserror::Error)]
pub enum BaselineFailed {
    #[error("the build ran no tests, so there is nothing to score")]
    NoTests,
    #[error("no test passes, so there is nothing to score; {}, for one, {}", .0.test, .0.reason)]
    NoTestPasses(SetAside),
    /// It does not build, or its tests end their process.
    #[error("{0}")]
    Broken(String),
}

/// The oldest releases on which `scripts/android/versions` passes.
pub const OLDEST_ANDROID_PLUGIN: &str = "3.4";
pub const OLDEST_GRADLE: &str = "5.6";

impl Build<'_> {
    /// The error for a build that fails by the project's own fault.
    pub fn failed(&self, what: &str, log: &str) -> anyhow::Error {
        let mut parts = vec![format!("{what}:"), self.excerpt(log)];
        parts.extend(missing_tool(log).or_else(|| self.way_around(log)));
        parts.push(self.log_pointer());
        BaselineFailed::Broken(parts.join("\n\n")).into()
    }

    pub(super) fn log_pointer(&self) -> String {
        let log = self.out.path().join(LOG_FILE);
        format!("The whole log is in {}", log.display())
    }

    /// The part of a log that says why the build failed, with paths that lead to the user's files.
    pub(super) fn excerpt(&self, log: &str) -> String {
        let copy = self.workspace.root().to_string_lossy();
        diagnostics::excerpt(log).replace(&*copy, &self.project.root.to_string_lossy())
    }

    /// The options that would leave out what failed.
    fn way_around(&self, log: &str) -> Option<String> {
        let arguments = if self.project.settings.arguments.is_empty() {
            "Arguments that the build needs go after `--`."
        } else {
            "Check the arguments after `--`, or build_args in hazmut.yaml."
        };
        let Some(model) = &self.project.model else {
            return Some(arguments.to_owned());
        };
        let failed = model.module(diagnostics::failed_module(log)?)?;
        let mut ways = Vec::new();
        if let Some(android) = &failed.android {
            let others: Vec<_> = android
                .variants
                .iter()
                .filter(|variant| **variant != android.variant)
                .map(String::as_str)
                .collect();
            if !others.is_empty() {
                ways.push(format!(
                    "{} was built as {}; --variant takes {}.",
                    failed.name,
                    android.variant,
                    others.join(", ")
                ));
            }
        }
        let modules = self.plan.modules.iter().map(|module| module.name.as_str());
        let apart: Vec<_> = modules
            .filter(|name| !model.with_dependencies([*name]).contains(&failed.name))
            .collect();
        if !apart.is_empty() {
            let apart = apart.join(",");
            ways.push(format!("--module {apart} leaves {} out.", failed.name));
        }
        ways.push(arguments.to_owned());
        Some(ways.join("\n"))
    }
}

/// The remedy, if the log says that the SDK is missing or that the JDK is the wrong one.
fn missing_tool(log: &str) -> Option<String> {
    static SDK: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"SDK location not found|SDK directory .* does not exist").expect("is valid")
    });
    static SDK_PART: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"Failed to find (target with hash string|Build Tools|Platform SDK)|licen[cs]es have not been accepted";
        Regex::new(pattern).expect("is valid")
    });
    static JDK: LazyLock<Regex> = LazyLock::new(|| {
        let signs = [
            r"requires (Java|JVM|at least JVM runtime version) \d+",
            r"compatible with Java \d+",
            r"Unsupported class file major version|UnsupportedClassVersionError",
            r"invalid (source|target) release|invalid flag: --release",
            r"release version \d+ not supported|(Source|Target) option \d+ is no longer supported",
            r"Cannot find a Java installation|No matching toolchains",
        ];
        Regex::new(&signs.join("|")).expect("is valid")
    });
    if SDK.is_match(log) {
        Some(
            "The Android SDK is missing. Set ANDROID_HOME to its folder, or sdk.dir in \
             local.properties."
                .to_owned(),
        )
    } else if SDK_PART.is_match(log) {
        Some(
            "The Android SDK lacks a package that the build needs. Install it with sdkmanager, \
             and accept its licence with `sdkmanager --licenses`."
                .to_owned(),
        )
    } else if let Some(home) = env::var_os("JAVA_HOME").filter(|home| !home.is_empty())
        && which::which(Path::new(&home).join("bin/java")).is_err()
    {
        let home = home.display();
        Some(format!("JAVA_HOME is {home}, which holds no JDK. Set it to the folder of one."))
    } else if JDK.is_match(log) {
        let javac = find_javac().ok()?;
        let home = dunce::canonicalize(javac).ok()?;
        Some(format!(
            "The build needs another JDK than {}. Set JAVA_HOME to the one that it asks for; \
             Android Studio has its own in its `jbr` folder.",
            home.ancestors().nth(2)?.display()
        ))
    } else {
        None
    }
}
