//! Which mutants a source file gives, and what they do when compiled and run.

mod execution;
mod extended;
mod ids;
pub mod rewrites;
mod settings;
mod sites;
mod sources;
pub mod syntax;

use std::fs;

use hazmut::analysis::{Analysis, Filter};
use hazmut::emit;
use hazmut::project::Project;

/// Analyses a project of these files, on a stack as large as the command line gives.
fn try_analyse(files: &[(&str, &[u8])], filter: &Filter) -> anyhow::Result<Analysis> {
    let root = tempfile::tempdir().unwrap();
    for (path, bytes) in files {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    crate::support::on_deep_stack(|| Analysis::of(Project::discover(root.path())?, filter))
}

fn analyse(files: &[(&str, &str)]) -> Analysis {
    let files: Vec<_> = files.iter().map(|(path, text)| (*path, text.as_bytes())).collect();
    try_analyse(&files, &Filter::default()).unwrap()
}

/// Each mutant as `OPERATOR replacement`.
fn replacements(analysis: &Analysis) -> Vec<String> {
    analysis
        .mutants
        .iter()
        .map(|mutant| format!("{} {}", mutant.operator, emit::replacement(mutant)))
        .collect()
}
