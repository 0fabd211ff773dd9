//! report.json, in version 2 of the mutation-testing-report-schema.

use std::collections::BTreeMap;

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::json;

use crate::results::{Group, MutantRecord, Results, Score, Status, TestId};
use crate::source::{Language, Position};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    schema_version: &'a str,
    thresholds: serde_json::Value,
    framework: serde_json::Value,
    /// The schema's place for what only one tool knows.
    config: serde_json::Value,
    files: BTreeMap<&'a str, File<'a>>,
    test_files: BTreeMap<String, TestFile<'a>>,
}

#[derive(Serialize)]
struct File<'a> {
    language: Language,
    source: &'a str,
    mutants: Vec<Mutant<'a>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Mutant<'a> {
    id: &'a str,
    mutator_name: &'a str,
    location: Location,
    status: Status,
    #[serde(skip_serializing_if = "Option::is_none")]
    status_reason: Option<&'a str>,
    replacement: &'a str,
    description: &'a str,
    covered_by: Vec<&'a str>,
    killed_by: Vec<&'a str>,
    r#static: bool,
}

#[derive(Serialize)]
struct Location {
    start: Position,
    end: Position,
}

#[derive(Default, Serialize)]
struct TestFile<'a> {
    tests: Vec<Test<'a>>,
}

#[derive(Serialize)]
struct Test<'a> {
    id: &'a str,
    name: String,
}

/// Holds no times, so that equal verdicts give equal bytes.
pub fn render(results: &Results) -> Result<Vec<u8>> {
    let tests = results.all_tests();
    let labels = unique_labels(&tests);
    let mut test_files: BTreeMap<_, TestFile> = BTreeMap::new();
    for &test in &tests {
        let file = test_files.entry(test.class.replace('.', "/")).or_default();
        file.tests.push(Test { id: &labels[test], name: test.to_string() });
    }
    let mut files = BTreeMap::new();
    for (path, source) in &results.sources {
        files.insert(
            path.as_str(),
            File { language: source.language, source: &source.text, mutants: Vec::new() },
        );
    }
    for mutant in &results.mutants {
        if let Some(file) = files.get_mut(mutant.file.as_str()) {
            file.mutants.push(entry(mutant, &labels));
        }
    }
    let report = Report {
        schema_version: "2",
        thresholds: json!({ "high": 80, "low": 60 }),
        framework: json!({ "name": "hazmut", "version": env!("CARGO_PKG_VERSION") }),
        config: json!({
            "partial": results.is_partial(),
            "shard": results.shard.map(|shard| shard.to_string()),
            "operators": Vec::from_iter(results.operators.iter().map(|operator| &operator.acronym)),
            "sets": BTreeMap::from_iter(results.by_set().iter().map(set_score)),
        }),
        files,
        test_files,
    };
    Ok(serde_json::to_vec_pretty(&report)?)
}

fn set_score<'a>(set: &Group<'a>) -> (&'a str, serde_json::Value) {
    let Group { name, tally } = set;
    let score = tally.score().map(Score::percent);
    (
        name,
        json!({ "detected": tally.detected(), "undetected": tally.undetected(), "score": score }),
    )
}

/// Each test's name, after its suite's where another suite has a test of that name.
pub fn unique_labels<'a>(tests: &[&'a TestId]) -> FxHashMap<&'a TestId, String> {
    let mut counts = FxHashMap::<_, usize>::default();
    for test in tests {
        *counts.entry((&test.class, &test.method)).or_default() += 1;
    }
    let label = |test: &TestId| match counts[&(&test.class, &test.method)] {
        1 => test.to_string(),
        _ => format!("{}/{test}", test.suite),
    };
    tests.iter().map(|&test| (test, label(test))).collect()
}

fn entry<'a>(mutant: &'a MutantRecord, labels: &'a FxHashMap<&TestId, String>) -> Mutant<'a> {
    let verdict = &mutant.verdict;
    let ids = |tests: &'a [TestId]| tests.iter().map(|test| labels[test].as_str()).collect();
    Mutant {
        id: &mutant.id,
        mutator_name: &mutant.operator,
        location: Location { start: mutant.start, end: mutant.end },
        status: verdict.status,
        status_reason: verdict.reason.as_deref(),
        replacement: &mutant.replacement,
        description: &mutant.description,
        covered_by: ids(&verdict.covered_by),
        killed_by: ids(&verdict.killed_by),
        r#static: verdict.is_static,
    }
}
