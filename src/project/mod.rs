//! A project's modules, source sets and SDK levels: read from its files with no build, and
//! corrected by the build's own model where a command has one.

mod config;
mod discover;
pub mod git;
mod globs;
mod gradle;
pub mod inputs;
mod layout;
pub mod libraries;
mod maven;
pub mod model;
mod settings;
pub mod snapshot;
pub mod stamp;
mod tree;
mod xml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fmt};

use anyhow::{Context, Result, ensure};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use self::config::{CONFIG_FILE, Config};
use self::model::Model;
pub use self::settings::BuildSettings;
use self::tree::Tree;
use crate::api::ApiLevel;
use crate::source::{Language, RelativePath};

/// The user's project: its modules, sources and settings.
#[derive(Clone, Debug)]
pub struct Project {
    /// Absolute, with no link in it.
    pub root: PathBuf,
    /// Where its build stands among other folders: the root, unless that is a revision's copy.
    pub location: PathBuf,
    pub build: BuildSystem,
    pub settings: BuildSettings,
    /// Absent until the build has been asked.
    pub model: Option<Model>,
    pub modules: Vec<Module>,
    pub config: Config,
    /// Files and folders that discovery could not read or place, each with the cause.
    pub unreadable: Vec<(RelativePath, String)>,
}

/// The tool that builds a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum BuildSystem {
    #[serde(alias = "Gradle")]
    Gradle,
    #[serde(alias = "Maven")]
    Maven,
    #[serde(skip)]
    None,
}

/// A Gradle project or Maven module, and its sources.
#[derive(Clone, Debug)]
pub struct Module {
    /// The Gradle path (`:app`, or `:` for the root) or the Maven artifact.
    pub name: String,
    pub dir: RelativePath,
    pub min_sdk: Option<ApiLevel>,
    pub is_android: bool,
    /// Sorted by path. A file that several modules compile is listed in one of them only.
    pub sources: Vec<SourcePath>,
}

/// A source file that has been found but not read.
#[derive(Clone, Debug)]
pub struct SourcePath {
    pub path: RelativePath,
    pub language: Language,
    /// The source set: `main`, `debug`, `test`, `androidMain`..
    pub set: String,
    pub kind: SourceKind,
}

/// Whether a source file is mutated, left alone or a test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SourceKind {
    /// The only kind that is mutated.
    Main,
    /// App code that hazmut.yaml leaves out. It still declares types that other files use.
    Excluded,
    UnitTest,
    DeviceTest,
    Generated,
}

impl Project {
    /// Reads the project in `dir`, leaving out every folder that hazmut wrote.
    pub fn discover(dir: &Path) -> Result<Self> {
        let root = dunce::canonicalize(dir)
            .with_context(|| format!("cannot open the project {}", dir.display()))?;
        ensure!(root.is_dir(), "{} is not a folder", dir.display());
        let config = Config::load(&root)?;
        let tree = Tree::walk(&root);
        let build = discover::build_in(&tree, &RelativePath::default(), config.build_tool);
        if let Some(wanted) = config.build_tool {
            ensure!(
                build == wanted,
                "{CONFIG_FILE}: build_tool is {wanted}, but {} has no such build",
                dir.display()
            );
        }
        let settings = BuildSettings {
            variant: config.variant.clone(),
            modules: config.modules.clone(),
            tasks: config.tasks.clone(),
            arguments: config.build_args.clone(),
        };
        let mut project = Self {
            location: root.clone(),
            root,
            build,
            settings,
            model: None,
            modules: Vec::new(),
            config,
            unreadable: Vec::new(),
        };
        project.place_sources(tree);
        Ok(project)
    }

    /// The project with its sources where the build says that they are.
    pub fn with_model(mut self, model: Model) -> Self {
        self.model = Some(model);
        self.place_sources(Tree::walk(&self.root));
        self
    }

    fn place_sources(&mut self, mut tree: Tree) {
        self.modules = discover::modules(&mut tree, &self.config, self.model.as_ref());
        let sources: Vec<_> = tree.sources().into_iter().map(|source| source.path).collect();
        let idle: Vec<_> = self.config.globs_matching_none(&sources).collect();
        for reason in idle {
            tree.leave_out(&RelativePath::new(CONFIG_FILE), reason);
        }
        self.unreadable = tree.left_out;
        self.unreadable.sort();
        self.unreadable.dedup();
    }

    /// The folders below the root that have a build of their own.
    pub fn inner_builds(&self) -> Vec<RelativePath> {
        discover::outermost_builds(&Tree::walk(&self.root))
    }

    /// Whether a module's code runs inside a compiler, as far as is known.
    pub fn is_processor(&self, module: &Module) -> bool {
        let model = self.model.as_ref();
        model.is_some_and(|model| model.is_processor(&module.name))
    }

    pub fn sources(&self) -> impl Iterator<Item = &SourcePath> {
        self.modules.iter().flat_map(|module| &module.sources)
    }

    pub fn module_of(&self, path: &RelativePath) -> Option<&Module> {
        self.source(path).map(|(module, _)| module)
    }

    pub fn source(&self, path: &RelativePath) -> Option<(&Module, &SourcePath)> {
        self.modules.iter().find_map(|module| {
            let sources = &module.sources;
            let found = sources.binary_search_by(|source| source.path.cmp(path));
            Some((module, &sources[found.ok()?]))
        })
    }
}

impl Project {
    /// A hash of all that a stored result depends on besides the project's files: this very hazmut,
    /// the JDK, the build's settings, and a command's `own`.
    pub fn cache_key(&self, own: impl Serialize) -> String {
        let binary = env::current_exe().and_then(|path| path.metadata()?.modified()).ok();
        let hazmut = (env!("CARGO_PKG_VERSION"), binary);
        let all = (hazmut, self.build.to_string(), &self.settings, own, env::var_os("JAVA_HOME"));
        blake3::hash(&serde_json::to_vec(&all).expect("settings are plain data")).to_string()
    }
}

/// A hash of hazmut's environment variables, any of which a build may read.
pub fn environment() -> String {
    // A shell changes these from one command to the next.
    const SHELL_VARIABLES: [&str; 4] = ["_", "OLDPWD", "PWD", "SHLVL"];
    let mut variables: BTreeMap<_, _> = env::vars_os().collect();
    variables.retain(|name, _| !SHELL_VARIABLES.iter().any(|own| name == own));
    blake3::hash(format!("{variables:?}").as_bytes()).to_string()
}

impl fmt::Display for BuildSystem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Gradle => "Gradle",
            Self::Maven => "Maven",
            Self::None => "none",
        })
    }
}
