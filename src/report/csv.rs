//! Tables for spreadsheets: by operator, by mutant, and tests by mutants.

use anyhow::{Result, ensure};

use super::json::unique_labels;

use crate::results::{Results, Score, Status, TestId, test_numbers};

pub fn operators(results: &Results) -> Result<Vec<u8>> {
    let names = Status::ALL.map(|status| status.to_string().replace(' ', "_"));
    let statuses = names.each_ref().map(String::as_str);
    let header =
        [&["operator", "name", "category", "mutants"][..], &statuses, &["score", "covered_score"]];
    let percent = |score: Option<Score>| {
        score.map(|score| format!("{:.1}", score.percent())).unwrap_or_default()
    };
    let rows = results.by_operator().into_iter().filter_map(|group| {
        let (operator, tally) = (results.operator(group.name)?, group.tally);
        let mut row = vec![
            group.name.to_owned(),
            operator.name.clone(),
            operator.category.clone(),
            tally.total().to_string(),
        ];
        row.extend(Status::ALL.map(|status| tally.count(status).to_string()));
        row.extend([tally.score(), tally.covered_score()].map(percent));

        Some(row)
    });
    table(&header.concat(), rows)
}

pub fn mutants(results: &Results) -> Result<Vec<u8>> {
    let header = [
        "id",
        "operator",
        "category",
        "api",
        "file",
        "line",
        "column",
        "status",
        "reason",
        "description",
        "original",
        "replacement",
        "covering_tests",
        "killed_by",
    ];
    let rows = results.mutants.iter().map(|mutant| {
        let verdict = &mutant.verdict;
        let category = results.operator(&mutant.operator).map(|operator| operator.category.clone());
        let killers: Vec<_> = verdict.killed_by.iter().map(TestId::to_string).collect();
        vec![
            mutant.id.to_string(),
            mutant.operator.to_string(),
            category.unwrap_or_default(),
            mutant.api.to_string(),
            mutant.file.to_string(),
            mutant.start.line.to_string(),
            mutant.start.column.to_string(),
            verdict.status.name(),
            verdict.reason.clone().unwrap_or_default(),
            mutant.description.clone(),
            mutant.original.clone(),
            mutant.replacement.clone(),
            verdict.covered_by.len().to_string(),
            killers.join("\n"),
        ]
    });
    table(&header, rows)
}

/// A cell is 1 where the test kills the mutant, 0 where it reaches it and passes, and else empty.
pub fn kill_matrix(results: &Results) -> Result<Vec<u8>> {
    ensure!(
        results.has_kill_matrix,
        "this run stopped at each mutant's first kill; `hazmut run --kill-matrix` finds all of them"
    );
    let tests = results.all_tests();
    let is_scored = |status: Status| status.is_detected() || status.is_undetected();
    let mutants: Vec<_> =
        results.mutants.iter().filter(|mutant| is_scored(mutant.verdict.status)).collect();
    let mut cells = vec![vec![None; mutants.len()]; tests.len()];
    for (column, mutant) in mutants.iter().enumerate() {
        for (some, kills) in
            [(&mutant.verdict.covered_by, false), (&mutant.verdict.killed_by, true)]
        {
            for row in test_numbers(&tests, some) {
                cells[row][column] = Some(kills);
            }
        }
    }
    let labels = unique_labels(&tests);
    let header: Vec<_> =
        std::iter::once("test").chain(mutants.iter().map(|mutant| mutant.id.as_str())).collect();
    let rows = tests.iter().zip(cells).map(|(test, cells)| {
        let cells = cells
            .into_iter()
            .map(|cell| cell.map_or(String::new(), |kills| u8::from(kills).to_string()));
        std::iter::once(labels[test].clone()).chain(cells).collect()
    });
    table(&header, rows)
}

fn table(header: &[&str], rows: impl Iterator<Item = Vec<String>>) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header.iter().map(|cell| as_text(cell)))?;
    for row in rows {
        writer.write_record(row.iter().map(|cell| as_text(cell)))?;
    }
    Ok(writer.into_inner()?)
}

/// A spreadsheet runs a cell that starts like a formula, quoted or not, unless `'` comes first.
fn as_text(cell: &str) -> String {
    if cell.trim_start().starts_with(['=', '+', '-', '@']) || cell.starts_with(['\t', '\r']) {
        format!("'{cell}")
    } else {
        cell.to_owned()
    }
}
