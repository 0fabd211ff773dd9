//! `hazmut list` on many lines, beside tree-sitter alone.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use hazmut::project::{Project, SourceKind};
use hazmut::source::Language;
use rayon::prelude::*;

use crate::measure::{Bench, median, row};

pub fn against_parser(bench: &Bench, project: &Path, wanted_lines: usize) -> Result<()> {
    let project = Project::discover(project)?;
    let root = bench.folder("copies");
    let (mut files, mut lines) = (Vec::new(), 0);
    for copy in 0.. {
        // Only app code, since `list` parses no tests.
        for source in project.sources().filter(|source| source.kind == SourceKind::Main) {
            let bytes = fs::read(source.path.under(&project.root))?;
            lines += bytes.split_inclusive(|&byte| byte == b'\n').count();
            let folder = root.join(format!("copy{copy}/src/main/java/{}", files.len()));
            fs::create_dir_all(&folder)?;
            fs::write(folder.join(source.path.name()), bytes)?;
            files.push((folder.join(source.path.name()), source.language));
        }
        ensure!(lines > 0, "the project has no sources");
        if lines >= wanted_lines {
            break;
        }
    }
    let project = Project::discover(&root)?;
    let listed = project.sources().filter(|source| source.kind == SourceKind::Main);
    ensure!(listed.count() == files.len(), "`list` would leave files out");

    let runs = bench.repeat(|| {
        let (cost, _) = bench.hazmut(&root, &bench.folder("list"), "list --format json")?;
        Ok((cost, parse(&files)?))
    })?;
    let measure = format!("`list` on {lines} lines");
    let [ours, parser] = [median(&runs, |run| run.0.seconds), median(&runs, |run| run.1)];
    row(&format!("{measure}, against parsing"), "s", ours, parser, "1.5 or less");
    row(&measure, "MB", median(&runs, |run| run.0.megabytes), 500.0, "under 1");
    Ok(())
}

fn parse(files: &[(PathBuf, Language)]) -> Result<f64> {
    let started = Instant::now();
    let new_parser = tree_sitter::Parser::new;
    files.par_iter().try_for_each_init(new_parser, |parser, (path, language)| {
        parser.set_language(&match language {
            Language::Java => tree_sitter_java_orchard::LANGUAGE.into(),
            Language::Kotlin => tree_sitter_kotlin_sg::LANGUAGE.into(),
        })?;
        ensure!(parser.parse(fs::read(path)?, None).is_some(), "no tree");
        Ok(())
    })?;
    Ok(started.elapsed().as_secs_f64())
}
