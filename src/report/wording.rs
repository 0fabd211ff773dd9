//! The sentences, columns and excerpts that several formats share.

use crate::results::{MutantRecord, Results, Score, Status, Tally};

pub const COLUMNS: [&str; 7] =
    ["Mutants", "Killed", "Survived", "No coverage", "Unscored", "Score", "Of covered"];

/// A tally under [`COLUMNS`]. Time-outs count as killed.
pub fn cells(tally: &Tally) -> [String; 7] {
    let score = |score: Option<Score>| score.map_or("-".to_owned(), |score| score.to_string());
    [
        tally.total().to_string(),
        tally.detected().to_string(),
        tally.count(Status::Survived).to_string(),
        tally.count(Status::NoCoverage).to_string(),
        tally.unscored().to_string(),
        score(tally.score()),
        score(tally.covered_score()),
    ]
}

pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The score in a sentence, or why there is none.
pub fn headline(results: &Results) -> String {
    let tally = results.tally();
    let Some(score) = tally.score() else {
        return match tally.total() {
            0 => "No score: there are no mutants.".to_owned(),
            _ => format!("No score: {}.", breakdown(&tally)),
        };
    };
    let label = if results.is_partial() { "Partial score" } else { "Mutation score" };
    let covered = match tally.covered_score() {
        Some(covered) => format!("{covered} of those that tests reach"),
        None => "no test reaches any".to_owned(),
    };
    format!(
        "{label} {score}: {} of {} detected; {covered}.",
        score.detected,
        counted(score.of, "mutant")
    )
}

/// `3 killed, 1 survived`
pub fn breakdown(tally: &Tally) -> String {
    let present = Status::ALL.into_iter().filter(|&status| tally.count(status) > 0);
    let parts: Vec<_> = present.map(|status| format!("{} {status}", tally.count(status))).collect();
    parts.join(", ")
}

/// The run's own notes, and then how much of the device code analysis has seen.
pub fn notes(results: &Results) -> Vec<String> {
    let (mut notes, calls) = (results.notes.clone(), &results.device_calls);
    if !calls.is_empty() {
        let rest = if calls.unresolved.is_empty() { "" } else { " The rest get no mutants." };
        let all = counted(calls.total(), "device call");
        notes.push(format!("{} of {all} resolved in the compiled code.{rest}", calls.resolved));
    }
    notes
}

pub fn partial_notice(results: &Results) -> Option<String> {
    let tally = results.tally();
    let pending = format!(
        "{} of {} not tested",
        tally.count(Status::Pending),
        counted(tally.total(), "mutant")
    );
    results.is_partial().then(|| match results.shard {
        Some(shard) => {
            format!("Partial results: shard {shard}, {pending}. `hazmut merge` joins the shards.")
        }
        None => format!("Partial results: {pending}."),
    })
}

/// What an undetected mutant means and what to do about it, as plain text.
pub fn finding(results: &Results, mutant: &MutantRecord) -> String {
    let outcome = match mutant.verdict.status {
        Status::NoCoverage => "No test reaches this mutant",
        _ => "No test noticed this mutant",
    };
    let mut text = format!("{outcome}: {}", mutant.description);
    if let Some(operator) = results.operator(&mutant.operator) {
        text += &format!("\nReal fault: {}\nTest to write: {}", operator.fault, operator.advice);
    }
    text
}

pub fn place(mutant: &MutantRecord) -> String {
    format!("{}:{}", mutant.file, mutant.start.line)
}

/// The lines of a diff that change, moved to the margin, with long runs of them cut short.
pub fn changed_lines(diff: &str) -> Vec<String> {
    const LONGEST_RUN: usize = 6;
    let changed = diff.lines().filter(|line| line.starts_with(['-', '+']));
    let lines: Vec<_> = changed.map(|line| line.split_at(1)).collect();
    let indent = |code: &str| code.len() - code.trim_start_matches([' ', '\t']).len();
    let filled = lines.iter().filter(|(_, code)| !code.trim().is_empty());
    let margin = filled.map(|(_, code)| indent(code)).min().unwrap_or(0);
    let mut shown = Vec::new();
    for run in lines.chunk_by(|a, b| a.0 == b.0) {
        let kept = if run.len() > LONGEST_RUN { LONGEST_RUN - 1 } else { run.len() };
        for (sign, code) in &run[..kept] {
            let code = code.get(margin..).unwrap_or_default();
            shown.push(printable(format!("{sign} {code}").trim_end()));
        }
        if kept < run.len() {
            shown.push(format!("{} ... {} more lines", run[0].0, run.len() - kept));
        }
    }
    shown
}

/// One line with no control characters, which a terminal would obey and XML forbids.
pub fn printable(text: &str) -> String {
    let shown = text.chars().map(|letter| match letter {
        '\t' => letter,
        '\n' | '\r' => ' ',
        '\u{fffe}' | '\u{ffff}' => char::REPLACEMENT_CHARACTER,
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    });
    shown.collect()
}

/// As [`printable`], keeping the line breaks.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}
