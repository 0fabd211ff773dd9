//! Java modules with a module-info.java, whose code sees the runtime only if it is required.

use std::fs;
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::project::{Project, SourcePath};
use crate::run::runtime::MODULE_NAME;
use crate::run::workspace::Overlay;

pub fn declarations(project: &Project) -> impl Iterator<Item = &SourcePath> {
    project.sources().filter(|source| source.path.name() == "module-info.java")
}

/// Each declaration, with the runtime required for compiling alone. The agent does the rest.
pub fn requiring_runtime(project: &Project, overlay: &Overlay) -> Overlay {
    static OPENING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^[^*/\n]*\bmodule\s+[\w.]+\s*\{").expect("is valid"));
    let added = format!("${{0}} requires static {MODULE_NAME};");
    let edit = |source: &SourcePath| {
        let read = || fs::read(source.path.under(&project.root)).ok();
        let text = overlay.get(&source.path).cloned().or_else(read)?;
        let text = OPENING.replace(&text, added.as_bytes()).into_owned();
        Some((source.path.clone(), text))
    };
    declarations(project).filter_map(edit).collect()
}
