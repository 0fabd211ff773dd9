//! hazmut.yaml: what a project may set, and the defaults for what it does not.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};

use super::BuildSystem;
use super::globs::Glob;
use crate::api::ApiLevel;
use crate::mutate::{OperatorSet, OperatorSettings};
use crate::source::RelativePath;
use crate::yaml::{self, Located, OneOrMany, blank_as_default, one_or_many};

pub const CONFIG_FILE: &str = "hazmut.yaml";

/// The settings of one project, in hazmut.yaml at its root. Every key is optional.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The version of this file's format: 1.
    pub format: Option<u32>,
    /// Mutate only the files that match one of these patterns.
    #[serde(deserialize_with = "one_or_many")]
    #[schemars(with = "OneOrMany<String>")]
    pub include: Vec<Glob>,
    /// Never mutate the files that match one of these patterns.
    #[serde(deserialize_with = "one_or_many")]
    #[schemars(with = "OneOrMany<String>")]
    pub exclude: Vec<Glob>,
    /// Folders of app code that hazmut cannot tell from the build files.
    #[serde(deserialize_with = "folders")]
    #[schemars(with = "OneOrMany<String>")]
    pub source_dirs: Vec<RelativePath>,
    /// Which build to use in a project that has both.
    pub build_tool: Option<BuildSystem>,
    /// The Android variant to test, such as freeDebug.
    pub variant: Option<String>,
    /// Mutate and test only these modules.
    #[serde(deserialize_with = "one_or_many")]
    #[schemars(with = "OneOrMany<String>")]
    pub modules: Vec<String>,
    /// The Gradle tasks or Surefire executions that run the tests, in place of the usual ones.
    #[serde(deserialize_with = "one_or_many")]
    #[schemars(with = "OneOrMany<String>")]
    pub tasks: Vec<String>,
    /// Further arguments for Gradle or Maven, each as one item.
    #[serde(deserialize_with = "blank_as_default")]
    pub build_args: Vec<String>,
    /// A shell command that runs tests elsewhere, as on a device farm, and leaves JUnit XML.
    pub test_command: Option<String>,
    /// The lowest API level that the app runs on, in place of what its build files say.
    pub min_sdk: Option<ApiLevel>,
    /// How long a test may go on with a mutant before it counts as hanging. The default is 90.
    pub hang_seconds: Option<u64>,
    /// Decides the choices that operators make at random.
    #[serde(deserialize_with = "blank_as_default")]
    pub seed: u64,
    /// The sets of operators to apply: `paper`, `extended` or, by default, `[paper, extended]`.
    #[serde(deserialize_with = "one_or_many")]
    #[schemars(with = "OneOrMany<OperatorSet>")]
    pub set: Vec<OperatorSet>,
    /// Parameters of operators, by acronym.
    #[serde(deserialize_with = "blank_as_default")]
    pub operators: BTreeMap<String, Located<OperatorSettings>>,
    /// Mutants that no test could kill, by id, each with the reason. They leave the score.
    #[serde(deserialize_with = "blank_as_default")]
    pub ignore: BTreeMap<String, Located<String>>,
    /// The project's own API packs: files, or folders of them.
    #[serde(deserialize_with = "one_or_many")]
    #[schemars(with = "OneOrMany<PathBuf>")]
    pub packs: Vec<PathBuf>,
    /// The project's own operators: files, or folders of them.
    #[serde(deserialize_with = "one_or_many")]
    #[schemars(with = "OneOrMany<PathBuf>")]
    pub rules: Vec<PathBuf>,
}

impl Config {
    /// The paths in the result are absolute.
    pub fn load(root: &Path) -> Result<Self> {
        let path = root.join(CONFIG_FILE);
        if path.symlink_metadata().is_err() {
            let misnamed = root.join("hazmut.yml");
            ensure!(!misnamed.exists(), "rename {} to {CONFIG_FILE}", misnamed.display());
            return Ok(Self::default());
        }
        let mut config: Self = yaml::read_file(&path)?;
        if let Some(format @ (0 | 2..)) = config.format {
            bail!("{CONFIG_FILE} has format {format}; this hazmut reads format 1");
        }
        if let Some((id, reason)) =
            config.ignore.iter().find(|(_, reason)| reason.trim().is_empty())
        {
            bail!("{CONFIG_FILE}:{}: ignore: {id} needs a reason", reason.line);
        }
        for path in config.packs.iter_mut().chain(&mut config.rules) {
            *path = root.join(&path);
        }
        for dir in &config.source_dirs {
            ensure!(
                dir.under(root).is_dir(),
                "{CONFIG_FILE}: source_dirs: there is no folder {dir}"
            );
        }
        Ok(config)
    }

    /// Whether `include` and `exclude` let a file be mutated.
    pub(super) fn selects(&self, file: &RelativePath) -> bool {
        let matches = |globs: &[Glob]| globs.iter().any(|glob| glob.matches(file));
        (self.include.is_empty() || matches(&self.include)) && !matches(&self.exclude)
    }

    /// A complaint for each pattern that does nothing, which is most likely a slip.
    pub(super) fn globs_matching_none(
        &self,
        files: &[&RelativePath],
    ) -> impl Iterator<Item = String> {
        let globs = self.include.iter().chain(&self.exclude);
        globs
            .filter(|glob| !files.iter().any(|file| glob.matches(file)))
            .map(|glob| format!("the pattern `{glob}` matches no source file"))
    }
}

fn folders<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<RelativePath>, D::Error> {
    let inside = |path: String| {
        let inside = RelativePath::default().join(&path);
        inside.ok_or_else(|| D::Error::custom(format!("`{path}` lies outside the project")))
    };
    one_or_many(deserializer)?.into_iter().map(inside).collect()
}
