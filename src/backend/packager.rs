//! Builds the app and its instrumented tests, through runtime/gradle/device.gradle.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::Path;

use anyhow::Result;
use serde_json::json;

use super::apks::{self, TEST_SOURCES, TestApks};
use crate::build::diagnostics;
use crate::build::report::Built;
use crate::build::request::{Request, Task};
use crate::build::runtime::{self, Runtime};
use crate::build::switched::SwitchedBuild;
use crate::build::tool::Build;
use crate::coverage::probes::Probes;
use crate::emit;
use crate::mutate::{Mutant, MutantId};
use crate::progress::Progress;
use crate::project::BuildSystem;
use crate::project::inputs::Overlay;
use crate::project::model::{Model, is_older};

/// In OUT: the files that the script reads and writes.
pub const FOLDER: &str = "device";
const ANSWER: &str = "device/suites.json";

/// The build as devices and a test command need it: it makes APKs, and runs no test.
pub struct Packager<'a> {
    pub build: Build<'a>,
    pub runtime: Runtime,
    arguments: Vec<OsString>,
    /// Gradle paths. With none, every module that has instrumented tests.
    modules: Vec<String>,
    /// What the last build made.
    pub apks: Vec<TestApks>,
    /// The mutant that is written into it, or `Some(None)` if it is a plain one.
    own_build_of: Option<Option<MutantId>>,
}

impl<'a> Packager<'a> {
    /// `adds_own_tests` puts hazmut's canary and test filter into the test APK.
    pub fn new(build: Build<'a>, adds_own_tests: bool) -> Result<Self> {
        let (out, model) = (build.out, build.project.model.as_ref());
        check_plugin(model.and_then(Model::android_plugin_version))?;
        let runtime = Runtime::prepare(out)?;
        let names = &build.project.settings.modules;
        let modules: Vec<_> =
            names.iter().map(|name| format!(":{}", name.trim_start_matches(':'))).collect();
        let mut variants = BTreeMap::new();
        for (module, android) in model.into_iter().flat_map(Model::android_modules) {
            if let Some(variant) = &android.device_variant
                && (modules.is_empty() || modules.contains(&module.name))
            {
                variants.insert(&module.name, variant);
            }
        }
        out.remove(FOLDER)?;
        for path in TEST_SOURCES {
            out.write(Path::new("device/java").join(path), runtime::source(path))?;
        }
        let request = json!({
            "answer": out.path().join(ANSWER),
            "runtime": runtime.switch_jar,
            "sources": adds_own_tests.then(|| out.path().join("device/java")),
            "variants": variants,
        });
        let request = out.write("device/request.json", request.to_string().as_bytes())?;
        let arguments = vec![
            "--init-script".into(),
            runtime::script(out, "device.gradle")?.into(),
            format!("-Phazmut.device={}", request.display()).into(),
            ":hazmutApks".into(),
        ];
        Ok(Self { build, runtime, arguments, modules, apks: Vec::new(), own_build_of: None })
    }

    pub fn build_switched(
        &mut self,
        mutants: &[Mutant],
        probes: &mut Probes,
        progress: &Progress,
    ) -> Result<SwitchedBuild> {
        progress.phase("Building the app and its instrumented tests");
        let request = request(&self.arguments, &self.runtime);
        let switched = SwitchedBuild::make(&mut self.build, request, mutants, probes, progress)?;
        self.read_apks()?;
        progress.phase("Checking that the switch reaches the app, and that failures show");
        // The plan knows of JVM suites alone.
        Ok(SwitchedBuild { may_run_no_test: false, ..switched })
    }

    /// Builds with `mutant` written into its source, or with none. Says whether that took a new build.
    pub fn build_own(&mut self, mutant: Option<&Mutant>) -> Result<bool> {
        let wanted = Some(mutant.map(|mutant| mutant.id.clone()));
        if self.own_build_of == wanted {
            return Ok(false);
        }
        self.own_build_of = None;
        let overlay = Overlay::from_iter(mutant.map(emit::mutated_file));
        if let Built::No { log, .. } =
            self.build.run(&overlay, &request(&self.arguments, &self.runtime))?
        {
            return Err(diagnostics::trial_error(
                &log,
                self.build.workspace.root(),
                mutant.is_some(),
            ));
        }
        self.read_apks()?;
        self.own_build_of = wanted;
        Ok(true)
    }

    fn read_apks(&mut self) -> Result<()> {
        if self.build.project.build == BuildSystem::Gradle {
            self.apks = apks::read(&fs::read(self.build.out.path().join(ANSWER))?, &self.modules)?;
        }
        Ok(())
    }
}

fn request<'r>(arguments: &'r [OsString], runtime: &'r Runtime) -> Request<'r> {
    Request { task: Task::Package(arguments), runtime: Some(runtime), ..Request::default() }
}

/// Older releases do not describe their APKs in an `output-metadata.json`.
fn check_plugin(version: Option<&str>) -> Result<()> {
    match version.filter(|version| is_older(version, [4, 1])) {
        Some(version) => anyhow::bail!(
            "instrumented tests need Android Gradle plugin 4.1 or later, and this build has {version}"
        ),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_old_plugin_is_refused_before_the_build() {
        let refusal = check_plugin(Some("3.4.2")).unwrap_err().to_string();
        assert!(refusal.contains("4.1 or later, and this build has 3.4.2"));
        for version in ["4.1.0", "8.13.2", "10.0.0-alpha01"] {
            check_plugin(Some(version)).unwrap();
        }
    }
}
