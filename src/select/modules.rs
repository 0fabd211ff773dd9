//! How far a change reaches that cannot be analysed. The build's model tells, and where a command
//! has none, the text of the build scripts.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::version::Version;
use crate::project::CONFIG_FILE;
use crate::source::RelativePath;

/// The beginnings of names, in lower case, of files that are for people or for other tools.
const DOCUMENTS: [&str; 12] = [
    ".editorconfig",
    ".gitattributes",
    ".gitignore",
    ".gitlab-ci",
    ".travis",
    "authors",
    "changelog",
    "contributing",
    "copying",
    "license",
    "notice",
    "readme",
];
const DOCUMENT_FOLDERS: [&str; 5] = [".circleci", ".github", "doc", "docs", "fastlane"];
const PACKED_FOLDERS: [&str; 5] = ["src", "assets", "res", "resources", "test"];

impl Version {
    /// Whether a file is documentation that lies outside the sources and that nothing names.
    pub(super) fn ignores(&self, path: &RelativePath) -> bool {
        let name = path.name().to_lowercase();
        let top = path.names().next().unwrap_or_default();
        let in_folder = DOCUMENT_FOLDERS.contains(&top)
            && !self.modules.values().any(|dir| dir.names().next() == Some(top));
        let is_document =
            in_folder || name.ends_with(".md") || DOCUMENTS.iter().any(|it| name.starts_with(it));
        if path.as_str() == CONFIG_FILE {
            return true;
        }
        if !is_document || path.names().any(|it| PACKED_FOLDERS.contains(&it)) {
            return false;
        }
        // In a string, that is: licence headers name LICENSE too.
        let name = regex::escape(path.name());
        let folder = if in_folder { regex::escape(top) } else { name.clone() };
        let pattern = format!(r#"(?-u)["'>](?:[./]*{folder}["'/<]|(?:[\w./-]*/)?{name}["'<])"#);
        let Ok(named) = regex::bytes::Regex::new(&pattern) else {
            return false;
        };
        let sources = self.sources.values().map(|it| &it.file.bytes[..]);
        let mut texts = sources.chain(self.scripts.values().map(String::as_bytes));
        !texts.any(|text| named.is_match(text))
    }

    /// Whether the build may turn annotations into code, which has no probes.
    pub(super) fn has_processors(&self) -> bool {
        static PROCESSOR: LazyLock<Regex> = LazyLock::new(|| {
            let pattern = r"\b(?:kapt|ksp|apt)(?:\b|[A-Z])|[aA]nnotationProcessor|lombok|-(?:compiler|processor)</";
            Regex::new(pattern).expect("is valid")
        });
        match &self.model {
            Some(model) => model.modules.iter().any(|module| module.has_processors),
            None => self.scripts.values().any(|text| PROCESSOR.is_match(text)),
        }
    }

    /// The modules that a file may affect: its own, and those that may depend on one of them.
    /// A file of the root's may affect all.
    pub(super) fn modules_affected_by(&self, path: &RelativePath) -> BTreeSet<&str> {
        let all = || self.modules.keys().map(String::as_str).collect();
        let Some(own) = self.inner_module(path) else {
            return all();
        };
        let below = self.modules.iter().filter(|(_, dir)| dir.starts_with(&self.modules[own]));
        let mut pending: Vec<&str> = below.map(|(name, _)| name.as_str()).collect();
        let mut affected = BTreeSet::new();
        while let Some(module) = pending.pop() {
            if !affected.insert(module) {
                continue;
            }
            for other in self.model.iter().flat_map(|model| &model.modules) {
                if other.dependencies.contains(module) {
                    pending.push(&other.name);
                }
            }
            let name = letters(module.rsplit(':').next().unwrap_or(module));
            for (script, text) in &self.scripts {
                if script.name().starts_with("settings.gradle")
                    || !names_folder(text, &name)
                        && (self.model.is_some() || !may_depend(text, &name))
                {
                    continue;
                }
                let Some(dependent) = self.inner_module(script) else {
                    return all();
                };
                let heirs = self
                    .modules
                    .iter()
                    .filter(|(_, dir)| dir.starts_with(&self.modules[dependent]));
                pending.extend(heirs.map(|(name, _)| name.as_str()));
            }
        }
        affected.retain(|module| self.modules.contains_key(*module));
        affected
    }

    fn inner_module(&self, path: &RelativePath) -> Option<&str> {
        let holders = self.modules.iter().filter(|(_, dir)| path.starts_with(dir));
        let (name, dir) = holders.max_by_key(|(_, dir)| dir.as_str().len())?;
        (!dir.as_str().is_empty()).then_some(name)
    }

    /// The module of a suite, which is a Gradle task or a Maven module.
    pub(super) fn module_of_suite(&self, suite: &str) -> Option<&str> {
        let mut modules = self.model.iter().flat_map(|model| &model.modules);
        if let Some(module) = modules.find(|it| it.suites.iter().any(|own| own.name == suite)) {
            return Some(&module.name);
        }
        let project = match suite.rsplit_once(':') {
            Some(("", _)) => ":",
            other => other.map_or(suite, |it| it.0),
        };
        let found = [suite, project].map(|name| self.modules.get_key_value(name));
        found.into_iter().flatten().next().map(|it| it.0.as_str())
    }
}

/// Whether a script reads files of a module, as in `../my-lib/res`, which no model shows.
fn names_folder(script: &str, module: &str) -> bool {
    static PATH: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"(?:\.\.|[rR]ootDir\}?)/[^"'<]*"#).expect("is valid"));
    PATH.find_iter(script).any(|path| letters(path.as_str()).contains(module))
}

/// Looks at each reference to a project, however the name is spelt: `project(':my-lib')`,
/// `projects.myLib`, `<artifactId>my-lib`.
fn may_depend(script: &str, module: &str) -> bool {
    static REFERENCE: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"project\s*\([^)]*\)|projects\.[\w.]+|<artifactId>[^<]*";
        Regex::new(pattern).expect("is valid")
    });
    REFERENCE.find_iter(script).any(|found| {
        let text = found.as_str();
        let is_call = text.starts_with("project") && text.ends_with(')');
        let is_computed = is_call && (text.contains(['$', '+']) || !text.contains(['"', '\'']));
        is_computed || text.contains("${") || letters(text).contains(module)
    })
}

fn letters(text: &str) -> String {
    text.chars().filter(|it| it.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
