//! report.html: one page, which draws itself from the results that it carries as JSON.

use std::borrow::Cow;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use super::json::unique_labels;
use super::wording;
use crate::results::{Group, MutantRecord, Results, Status, Tally, TestId, test_numbers};
use crate::source::Position;

const PAGE: &str = include_str!("page.html");
const STYLE: &str = include_str!("style.css");
const SCRIPT: &str = concat!(
    include_str!("base.js"),
    include_str!("highlight.js"),
    include_str!("mutant.js"),
    include_str!("source.js"),
    include_str!("explorer.js"),
    include_str!("overview.js"),
);

/// Of a longer log the page keeps both ends, so that ten thousand of them still open at once.
const MAX_LOG_BYTES: usize = 6_000;

#[derive(Serialize)]
struct Data<'a> {
    summary: Value,
    mutants: Vec<Mutant<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Mutant<'a> {
    id: &'a str,
    operator: &'a str,
    api: &'a str,
    file: &'a str,
    start: Position,
    end: Position,
    description: &'a str,
    diff: &'a str,
    status: Status,
    reason: Option<&'a str>,
    covered_by: Vec<usize>,
    killed_by: Vec<usize>,
    is_static: bool,
    log: Cow<'a, str>,
}

pub fn render(results: &Results) -> Result<Vec<u8>> {
    let tests = results.all_tests();
    let labels = unique_labels(&tests);
    let summary = json!({
        "project": results.project,
        "version": env!("CARGO_PKG_VERSION"),
        "headline": wording::headline(results),
        "partial": wording::partial_notice(results),
        "notes": wording::notes(results),
        "total": tally("", &results.tally()),
        "byOperator": groups(results.by_operator()),
        "bySet": groups(results.by_set()),
        "byApi": groups(results.by_api()),
        "byCategory": groups(results.by_category()),
        "byFile": groups(results.by_file()),
        "operators": results.operators,
        "sources": results.sources,
        "tests": Vec::from_iter(tests.iter().map(|test| &labels[test])),
        "setAside": results.set_aside,
        "skipped": results.skipped,
        "unresolved": results.device_calls.unresolved,
    });
    let mutants = results.mutants.iter().map(|record| mutant(record, &tests)).collect();
    // With no `<` in it, nothing in the data can end its element or open a comment.
    let data = serde_json::to_string(&Data { summary, mutants })?.replace('<', "\\u003c");
    let page = PAGE.replace("/*STYLE*/", STYLE).replace("/*SCRIPT*/", SCRIPT);
    Ok(page.replace("/*DATA*/", &data).into_bytes())
}

fn groups(groups: Vec<Group>) -> Value {
    groups.iter().map(|group| tally(group.name, &group.tally)).collect()
}

fn tally(name: &str, tally: &Tally) -> Value {
    json!({
        "name": name,
        "total": tally.total(),
        "detected": tally.detected(),
        "survived": tally.count(Status::Survived),
        "uncovered": tally.count(Status::NoCoverage),
        "unscored": tally.unscored(),
        "score": tally.score().map(|score| score.to_string()),
        "coveredScore": tally.covered_score().map(|score| score.to_string()),
    })
}

fn mutant<'a>(mutant: &'a MutantRecord, tests: &[&TestId]) -> Mutant<'a> {
    let verdict = &mutant.verdict;
    Mutant {
        id: &mutant.id,
        operator: &mutant.operator,
        api: &mutant.api,
        file: mutant.file.as_str(),
        start: mutant.start,
        end: mutant.end,
        description: &mutant.description,
        diff: &mutant.diff,
        status: verdict.status,
        reason: verdict.reason.as_deref(),
        covered_by: test_numbers(tests, &verdict.covered_by),
        killed_by: test_numbers(tests, &verdict.killed_by),
        is_static: verdict.is_static,
        log: shortened(&verdict.log),
    }
}

fn shortened(log: &str) -> Cow<'_, str> {
    if log.len() <= MAX_LOG_BYTES {
        return log.into();
    }
    let head = &log[..log.floor_char_boundary(MAX_LOG_BYTES / 2)];
    let tail = &log[log.ceil_char_boundary(log.len() - MAX_LOG_BYTES / 2)..];
    format!("{head}\n[.. cut here; results.json has the rest ..]\n{tail}").into()
}
