//! Results for a terminal. The score comes last, where it is still on the screen.

use std::collections::{BTreeMap, BTreeSet};

use console::{Alignment, measure_text_width, pad_str, style};

use super::wording::{self, COLUMNS, counted, printable, printable_lines};
use crate::results::{Group, MutantRecord, Results, SkippedRecord, Status, TestId};

pub fn summary(results: &Results) -> String {
    let mut sections = vec![
        survivors(results),
        uncovered(results),
        errors(results),
        set_aside(results),
        section("Skipped code and stale marks", results.skipped.iter().map(skipped_line)),
        unresolved(results),
    ];
    if !results.mutants.is_empty() {
        sections.push(tables(results));
    }
    let mut closing: Vec<_> =
        wording::notes(results).iter().map(|note| format!("Note: {}", printable(note))).collect();
    closing
        .extend(wording::partial_notice(results).map(|notice| style(notice).yellow().to_string()));
    closing.push(style(wording::headline(results)).bold().to_string());
    if results.tally().score().is_some() {
        closing.push(wording::breakdown(&results.tally()));
    }
    sections.push(closing);
    sections.retain(|lines| !lines.is_empty());
    let sections: Vec<_> = sections.iter().map(|lines| lines.join("\n")).collect();
    sections.join("\n\n") + "\n"
}

/// All that is known of one mutant.
pub fn mutant(results: &Results, mutant: &MutantRecord) -> String {
    let verdict = &mutant.verdict;
    let mut lines = with_diff(mutant);
    let tests = |title, tests: &[TestId]| {
        section(title, tests.iter().map(|test| format!("  {}", printable(&test.to_string()))))
    };
    lines.extend(tests("Covered by", &verdict.covered_by));
    lines.extend(tests("Killed by", &verdict.killed_by));
    lines.extend(section("Output", verdict.log.lines().map(printable)));
    let reason = verdict.reason.as_deref().map(|reason| format!(": {}", printable(reason)));
    lines.push(format!("{}{}", style(verdict.status).bold(), reason.unwrap_or_default()));
    if let Some(operator) =
        results.operator(&mutant.operator).filter(|_| verdict.status.is_undetected())
    {
        lines.push(printable_lines(&format!(
            "Real fault: {}\nTest to write: {}",
            operator.fault, operator.advice
        )));
    }
    lines.join("\n") + "\n"
}

/// Mutants that have no verdict yet.
pub fn listing(mutants: &[&MutantRecord], shows_diffs: bool) -> String {
    let lines = mutants
        .iter()
        .flat_map(|mutant| if shows_diffs { with_diff(mutant) } else { vec![one_line(mutant)] });
    lines.map(|line| line + "\n").collect()
}

/// What was skipped, and how many mutants each operator made.
pub fn inventory(mutants: &[&MutantRecord], skipped: &[SkippedRecord]) -> String {
    let skipped = skipped.iter().map(|skipped| format!("skipped {}\n", skipped_line(skipped)));
    let files: BTreeSet<_> = mutants.iter().map(|mutant| &mutant.file).collect();
    let mut counts = BTreeMap::new();
    for mutant in mutants {
        *counts.entry(&mutant.operator).or_insert(0) += 1;
    }
    let counts: Vec<_> =
        counts.iter().map(|(operator, count)| format!("{operator} {count}")).collect();
    let total = match mutants.len() {
        0 => "No mutants.".to_owned(),
        total => format!(
            "{} in {}: {}",
            counted(total, "mutant"),
            counted(files.len(), "file"),
            counts.join(", ")
        ),
    };
    skipped.chain([total]).collect()
}

fn skipped_line(skipped: &SkippedRecord) -> String {
    let SkippedRecord { file, line, reason } = skipped;
    printable(&format!("{file}:{line}: {reason}"))
}

/// `file:line: OPERATOR description [id]`, which editors and terminals turn into a link.
fn one_line(mutant: &MutantRecord) -> String {
    format!(
        "{}: {} {} {}",
        style(printable(&wording::place(mutant))).cyan(),
        style(printable(&mutant.operator)).bold(),
        printable(&mutant.description),
        style(format!("[{}]", printable(&mutant.id))).dim()
    )
}

fn with_diff(mutant: &MutantRecord) -> Vec<String> {
    let diff = wording::changed_lines(&mutant.diff).into_iter().map(|line| {
        if line.starts_with('-') {
            format!("    {}", style(line).red())
        } else {
            format!("    {}", style(line).green())
        }
    });
    std::iter::once(one_line(mutant)).chain(diff).collect()
}

/// Nothing at all if there are no lines.
fn section(title: &str, lines: impl Iterator<Item = String>) -> Vec<String> {
    let mut lines: Vec<_> = lines.collect();
    if !lines.is_empty() {
        lines.insert(0, style(title).bold().to_string());
    }
    lines
}

fn having(results: &Results, status: Status) -> impl Iterator<Item = &MutantRecord> {
    results.mutants.iter().filter(move |mutant| mutant.verdict.status == status)
}

fn survivors(results: &Results) -> Vec<String> {
    section("Survived", having(results, Status::Survived).flat_map(with_diff))
}

fn uncovered(results: &Results) -> Vec<String> {
    let files = results
        .uncovered_files()
        .into_iter()
        .map(|(file, count)| format!("{}: {}", printable(file), counted(count, "mutant")));
    section("Not reached by any test", files)
}

fn errors(results: &Results) -> Vec<String> {
    let failed = having(results, Status::CompileError).chain(having(results, Status::RuntimeError));
    let lines = failed.flat_map(|mutant| {
        let reason = mutant.verdict.reason.as_deref().unwrap_or_default();
        [one_line(mutant), format!("    {}: {}", mutant.verdict.status, printable(reason))]
    });
    section("Could not be tested", lines)
}

fn unresolved(results: &Results) -> Vec<String> {
    let calls = results.device_calls.unresolved.iter();
    let lines =
        calls.map(|call| printable(&format!("{}:{}: {}", call.file, call.line, call.member)));
    section("Unresolved device calls", lines)
}

fn set_aside(results: &Results) -> Vec<String> {
    let tests = results
        .set_aside
        .iter()
        .map(|aside| printable(&format!("{}: {}", aside.test, aside.reason)));
    section("Tests set aside", tests)
}

/// The tables share their column widths, and so read as one.
fn tables(results: &Results) -> Vec<String> {
    let total = Group { name: "Total", tally: results.tally() };
    let tables = [
        ("API", results.by_api()),
        ("Category", results.by_category()),
        ("Operator", results.by_operator()),
        ("Set", [results.by_set(), vec![total]].concat()),
    ];
    let names = tables
        .iter()
        .flat_map(|(title, groups)| groups.iter().map(|group| group.name).chain([*title]));
    let width = names.map(measure_text_width).max().unwrap_or(0);
    let row = |name: &str, cells: &[String]| {
        let mut row = pad_str(&printable(name), width, Alignment::Left, None).into_owned();
        for (column, cell) in COLUMNS.iter().zip(cells) {
            if *column != "Unscored" || total.tally.unscored() > 0 {
                row += &format!("  {cell:>0$}", column.len().max("100.0%".len()));
            }
        }
        row
    };
    let mut lines = Vec::new();
    for (title, groups) in &tables {
        lines.push(style(row(title, &COLUMNS.map(String::from))).bold().to_string());
        lines.extend(groups.iter().map(|group| row(group.name, &wording::cells(&group.tally))));
        lines.push(String::new());
    }
    lines.pop();
    lines
}
