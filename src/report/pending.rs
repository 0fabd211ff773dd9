//! An analysis as results in which nothing is tested yet.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::analysis::{self, Analysis};
use crate::emit;
use crate::mutate::{Mutant, Operator};
use crate::results::{
    MutantRecord, OperatorRecord, Results, SkippedRecord, SourceRecord, Status, Verdict,
};

/// The mutants are in the order of the analysis and Pending; the ignored ones follow them.
pub fn pending(analysis: &Analysis) -> Results {
    let mut sources = BTreeMap::new();
    let ignored = analysis.ignored.iter().map(|(mutant, _)| mutant);
    for Mutant { source, .. } in analysis.mutants.iter().chain(ignored) {
        sources.entry(source.path.clone()).or_insert_with(|| SourceRecord {
            language: source.language,
            text: text_of(&source.bytes),
        });
    }
    Results { fingerprint: fingerprint(analysis), sources, ..listing(analysis, true) }
}

/// The same without the sources and their fingerprint, which a list does not need.
pub fn listing(analysis: &Analysis, has_diffs: bool) -> Results {
    let open = analysis.mutants.iter().map(|mutant| (mutant, Verdict::default()));
    let ignored = analysis
        .ignored
        .iter()
        .map(|(mutant, reason)| (mutant, Verdict::because(Status::Ignored, reason)));
    let all: Vec<_> = open.chain(ignored).collect();
    let skipped = analysis.skipped.iter().map(|skipped| SkippedRecord {
        file: skipped.file.clone(),
        line: skipped.line,
        reason: skipped.reason.clone(),
    });
    let name = analysis.project.root.file_name().unwrap_or_default();
    Results {
        project: name.to_string_lossy().into_owned(),
        operators: analysis.operators.iter().map(operator).collect(),
        mutants: all
            .into_par_iter()
            .map(|(mutant, verdict)| record(mutant, verdict, has_diffs))
            .collect(),
        skipped: skipped.collect(),
        ..Results::default()
    }
}

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').to_owned()
}

pub fn operator(operator: &Operator) -> OperatorRecord {
    OperatorRecord {
        acronym: operator.acronym.as_str().into(),
        aliases: operator.aliases.iter().map(Into::into).collect(),
        name: operator.name.clone(),
        category: operator.category.title(),
        set: Some(operator.set),
        fault: operator.fault.trim().to_owned(),
        advice: operator.advice.trim().to_owned(),
    }
}

fn record(mutant: &Mutant, verdict: Verdict, has_diff: bool) -> MutantRecord {
    let source = &mutant.source;
    MutantRecord {
        id: mutant.id.as_str().into(),
        operator: mutant.operator.as_str().into(),
        api: mutant.api.clone(),
        file: source.path.clone(),
        start: source.position(mutant.span.start),
        end: source.position(mutant.span.end),
        original: source.text(mutant.span).into_owned(),
        replacement: emit::replacement(mutant),
        description: mutant.description.clone(),
        diff: if has_diff {
            diff(&source.bytes, &emit::mutated_source(mutant))
        } else {
            String::new()
        },
        verdict,
    }
}

/// No mutant moves a line, so lines are compared in pairs. That also leaves out the helper that a
/// Kotlin mutant may add after the last line, which tells a reader nothing.
fn diff(before: &[u8], after: &[u8]) -> String {
    let [before, after] = around_difference(before, after)
        .map(|lines| text_of(lines).replace("\r\n", "\n").replace('\r', "\n"));
    let pairs: Vec<_> = before.lines().zip(after.lines()).collect();
    let mut diff = String::new();
    for run in
        pairs.chunk_by(|a, b| (a.0 == a.1) == (b.0 == b.1)).filter(|run| run[0].0 != run[0].1)
    {
        let removed = run.iter().map(|(old, _)| ('-', old));
        let added = run.iter().map(|(_, new)| ('+', new));
        for (sign, line) in removed.chain(added).filter(|(_, line)| !line.trim().is_empty()) {
            diff += &format!("{sign}{line}\n");
        }
    }
    diff
}

/// The whole lines in which two versions differ, and a few more. Most of a file is the same in both,
/// and comparing it in blocks keeps thousands of mutants of one large file cheap.
fn around_difference<'a>(before: &'a [u8], after: &'a [u8]) -> [&'a [u8]; 2] {
    const BLOCK: usize = 1024;
    let is_same = |(a, b): &(&[u8], &[u8])| a == b;
    let is_break = |byte: &u8| *byte == b'\n';
    let blocks = before.chunks_exact(BLOCK).zip(after.chunks_exact(BLOCK));
    let head = &before[..blocks.take_while(is_same).count() * BLOCK];
    let start = head.iter().rposition(is_break).map_or(0, |at| at + 1);
    let (before, after) = (&before[start..], &after[start..]);
    let blocks = before.rchunks_exact(BLOCK).zip(after.rchunks_exact(BLOCK));
    let tail = &before[before.len() - blocks.take_while(is_same).count() * BLOCK..];
    let cut = tail.iter().position(is_break).map_or(0, |at| tail.len() - at - 1);
    [before, after].map(|version| &version[..version.len() - cut])
}

/// Covers the tests too, and which mutants are marked as equivalent.
fn fingerprint(analysis: &Analysis) -> String {
    let project = &analysis.project;
    let sources: Vec<_> = project.sources().collect();
    let files = sources.par_iter().map(|source| {
        let bytes = analysis::read_source(project, source).map(|file| file.bytes);
        format!("{} {}\n", source.path, blake3::hash(&bytes.unwrap_or_default()))
    });
    let mut text: String = files.collect();
    text.extend(analysis.ignored.iter().map(|(mutant, _)| mutant.id.as_str()));
    blake3::hash(text.as_bytes()).to_string()
}
