//! The model of a build: what Gradle or Maven itself says of its modules.
//!
//! runtime/gradle/model.gradle and runtime/hazmut/maven/Model.java write it, for one choice of
//! variant and test tasks.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::settings::BuildSettings;
use crate::source::RelativePath;
use crate::usage::UsageError;

/// The build as Gradle or Maven describes it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Model {
    /// Of Gradle or Maven.
    pub tool_version: String,
    pub modules: Vec<Module>,
}

/// A module as the build describes it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Module {
    /// The Gradle path, after that of its included build if it has one, or the Maven artifact.
    pub name: String,
    /// Like every path here, relative to the project's root once [`Model::within`] has run.
    pub dir: PathBuf,
    pub is_included: bool,
    /// The modules that it or its tests use, directly or not.
    pub dependencies: BTreeSet<String>,
    /// The modules on its compilers' processor paths.
    pub processors: BTreeSet<String>,
    /// Annotation processors of any origin.
    pub has_processors: bool,
    pub source_sets: Vec<SourceSet>,
    pub suites: Vec<Suite>,
    /// The Gradle tasks that compile its app code, besides those of single source sets.
    pub compile_tasks: Vec<String>,
    pub android: Option<Android>,
}

/// Source folders that are compiled together.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct SourceSet {
    pub name: String,
    pub dirs: Vec<PathBuf>,
    /// Absent where the build does not tell.
    pub role: Option<SetRole>,
    pub compile_task: Option<String>,
    /// The chosen suite that runs its tests, where the build tells.
    pub suite: Option<String>,
    /// It holds tests that no chosen suite runs, such as another flavour's.
    pub is_left_out: bool,
}

/// What a source set is to the variant under test.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum SetRole {
    App,
    Test,
}

/// A Gradle task that runs JVM tests, or an execution of Surefire or Failsafe.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Suite {
    pub name: String,
    /// The user named it, or named none and the build runs it as a matter of course.
    pub is_chosen: bool,
    /// Maven runs it after the `test` phase.
    pub is_late: bool,
    pub surefire_version: Option<String>,
    /// How often the build tries a failing test again. If one of those tries passes, so does the build.
    pub retries: u32,
    /// The folder that Gradle gives its tests for temporary files.
    pub scratch: Option<PathBuf>,
}

/// What the Android Gradle plugin says of a module.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Android {
    pub plugin_version: Option<String>,
    /// The whole module is tests that run against another app.
    pub is_test_app: bool,
    /// The one that is tested.
    pub variant: String,
    pub variants: Vec<String>,
    /// The nearest to it that has instrumented tests.
    pub device_variant: Option<String>,
}

impl Model {
    /// Makes the paths relative to `root`. It drops what lies elsewhere, and the modules of included
    /// builds that the app does not use, which are the build's own logic.
    pub fn within(mut self, root: &Path) -> Self {
        let mut make_relative = |path: &mut PathBuf| match RelativePath::within(root, path) {
            Some(relative) => {
                *path = relative.as_str().into();
                true
            }
            None => false,
        };
        let own = self.modules.iter().filter(|module| !module.is_included);
        let used = self.with_dependencies(own.map(|module| module.name.as_str()));
        self.modules
            .retain_mut(|module| used.contains(&module.name) && make_relative(&mut module.dir));
        for module in &mut self.modules {
            for set in &mut module.source_sets {
                set.dirs.retain_mut(&mut make_relative);
            }
            for suite in &mut module.suites {
                suite.scratch.take_if(|folder| !make_relative(folder));
            }
        }
        self.modules.sort_by(|a, b| a.name.cmp(&b.name));
        self
    }

    /// Takes a name with or without its first colon.
    pub fn module(&self, name: &str) -> Option<&Module> {
        let name = name.trim_start_matches(':');
        self.modules.iter().find(|module| module.name.trim_start_matches(':') == name)
    }

    /// Whether a user's list of modules takes this one in, as an empty list does.
    pub fn is_among(&self, module: &Module, names: &[String]) -> bool {
        let mut named = names.iter().filter_map(|name| self.module(name));
        names.is_empty() || named.any(|other| other.name == module.name)
    }

    pub fn suites(&self) -> impl Iterator<Item = &Suite> {
        self.modules.iter().flat_map(|module| &module.suites)
    }

    pub fn suite(&self, name: &str) -> Option<&Suite> {
        self.suites().find(|suite| suite.name == name)
    }

    /// The names of some modules and of all that they depend on.
    pub fn with_dependencies<'a>(
        &'a self,
        names: impl IntoIterator<Item = &'a str>,
    ) -> BTreeSet<String> {
        let mut pending = Vec::from_iter(names);
        let mut found = BTreeSet::new();
        while let Some(name) = pending.pop() {
            if let Some(module) = self.module(name)
                && found.insert(module.name.clone())
            {
                pending.extend(module.dependencies.iter().map(String::as_str));
            }
        }
        found
    }

    /// Whether a module's code runs inside a compiler, where neither switch nor probe can work.
    pub fn is_processor(&self, name: &str) -> bool {
        self.modules.iter().any(|module| module.processors.contains(name))
    }

    pub fn android_modules(&self) -> impl Iterator<Item = (&Module, &Android)> {
        self.modules.iter().filter_map(|module| Some((module, module.android.as_ref()?)))
    }

    pub fn android_plugin_version(&self) -> Option<&str> {
        self.android_modules().find_map(|(_, android)| android.plugin_version.as_deref())
    }

    /// Fails if `settings` name a module, variant or task that the build does not have.
    pub fn check(&self, settings: &BuildSettings) -> Result<(), UsageError> {
        for name in &settings.modules {
            if self.module(name).is_none() {
                let known = self.modules.iter().map(|module| &module.name);
                return Err(UsageError::unknown("module", name, known));
            }
        }
        if let Some(name) = &settings.variant {
            let modules = self.android_modules();
            let known: BTreeSet<_> = modules.flat_map(|(_, android)| &android.variants).collect();
            if !known.contains(name) {
                return Err(UsageError::unknown("variant", name, known));
            }
        }
        for name in &settings.tasks {
            if !self.suites().any(|suite| suite.answers_to(name)) {
                let known = self.suites().map(|suite| &suite.name);
                return Err(UsageError::unknown("test task", name, known));
            }
        }
        Ok(())
    }
}

impl Module {
    pub fn source_set(&self, name: &str) -> Option<&SourceSet> {
        self.source_sets.iter().find(|set| set.name == name)
    }

    pub fn chosen_suites(&self) -> impl Iterator<Item = &Suite> {
        self.suites.iter().filter(|suite| suite.is_chosen)
    }

    /// The suite that would run a test in one of its source sets.
    pub fn suite_for(&self, set: &str) -> Option<&str> {
        let first = || Some(self.chosen_suites().next()?.name.as_str());
        match self.source_set(set) {
            Some(set) if set.is_left_out => None,
            Some(set) => set.suite.as_deref().or_else(first),
            None => first(),
        }
    }
}

impl Suite {
    fn answers_to(&self, name: &str) -> bool {
        let own = match self.name.rsplit_once([':', '@']) {
            Some((_, own)) => own,
            None if name == "default-test" => name,
            None => "test",
        };
        let is_whole = self.name.trim_start_matches(':') == name.trim_start_matches(':');
        self.is_chosen && (own == name || is_whole)
    }

    /// Before 2.19, Surefire's filter has no `!`, and misreads a list of methods.
    pub fn filters_methods(&self) -> bool {
        let version = self.surefire_version.as_deref();
        version.is_none_or(|version| !is_older(version, [2, 19]))
    }
}

/// Compares the first two numbers of a version such as `8.13.2` or `3.0.0-M5`.
pub fn is_older(version: &str, than: [u32; 2]) -> bool {
    let numbers = version.split(['.', '-']).map_while(|part| part.parse().ok());
    numbers.take(2).collect::<Vec<u32>>()[..] < than[..]
}
