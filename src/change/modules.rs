//! How far a change reaches that cannot be analysed. The build's model tells, and where a command
//! has none, the text of the build scripts.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::project::snapshot::Snapshot;
use crate::source::RelativePath;

/// Whether the build may turn annotations into code, which has no probes.
pub fn has_processors(snapshot: &Snapshot) -> bool {
    static PROCESSOR: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"\b(?:kapt|ksp|apt)(?:\b|[A-Z])|[aA]nnotationProcessor|lombok|-(?:compiler|processor)</";
        Regex::new(pattern).expect("is valid")
    });
    match &snapshot.model {
        Some(model) => model.modules.iter().any(|module| module.has_processors),
        None => snapshot.scripts.values().any(|text| PROCESSOR.is_match(text)),
    }
}

/// The modules that a file may affect: its own, and those that may depend on one of them.
/// A file of the root's may affect all.
pub fn affected_by<'s>(snapshot: &'s Snapshot, path: &RelativePath) -> BTreeSet<&'s str> {
    let all = || snapshot.modules.keys().map(String::as_str).collect();
    let Some(own) = inner_module(snapshot, path) else {
        return all();
    };
    let below = snapshot.modules.iter().filter(|(_, dir)| dir.starts_with(&snapshot.modules[own]));
    let mut pending: Vec<&str> = below.map(|(name, _)| name.as_str()).collect();
    let mut affected = BTreeSet::new();
    while let Some(module) = pending.pop() {
        if !affected.insert(module) {
            continue;
        }
        for other in snapshot.model.iter().flat_map(|model| &model.modules) {
            if other.dependencies.contains(module) {
                pending.push(&other.name);
            }
        }
        let name = letters(module.rsplit(':').next().unwrap_or(module));
        for (script, text) in &snapshot.scripts {
            if script.name().starts_with("settings.gradle")
                || !names_folder(text, &name)
                    && (snapshot.model.is_some() || !may_depend(text, &name))
            {
                continue;
            }
            let Some(dependent) = inner_module(snapshot, script) else {
                return all();
            };
            let heirs = snapshot
                .modules
                .iter()
                .filter(|(_, dir)| dir.starts_with(&snapshot.modules[dependent]));
            pending.extend(heirs.map(|(name, _)| name.as_str()));
        }
    }
    affected.retain(|module| snapshot.modules.contains_key(*module));
    affected
}

fn inner_module<'s>(snapshot: &'s Snapshot, path: &RelativePath) -> Option<&'s str> {
    let holders = snapshot.modules.iter().filter(|(_, dir)| path.starts_with(dir));
    let (name, dir) = holders.max_by_key(|(_, dir)| dir.as_str().len())?;
    (!dir.as_str().is_empty()).then_some(name)
}

/// The module of a suite, which is a Gradle task or a Maven module.
pub fn module_of_suite<'s>(snapshot: &'s Snapshot, suite: &str) -> Option<&'s str> {
    let mut modules = snapshot.model.iter().flat_map(|model| &model.modules);
    if let Some(module) = modules.find(|module| module.suites.iter().any(|own| own.name == suite)) {
        return Some(&module.name);
    }
    let project = match suite.rsplit_once(':') {
        Some(("", _)) => ":",
        other => other.map_or(suite, |(project, _)| project),
    };
    let found = [suite, project].map(|name| snapshot.modules.get_key_value(name));
    found.into_iter().flatten().next().map(|(name, _)| name.as_str())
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
    text.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}
