//! Results as people and other tools read them, and the gates that CI puts on them.

mod csv;
pub mod gates;
mod html;
mod json;
mod junit;
mod markdown;
mod pending;
mod sarif;
pub mod terminal;
mod wording;

use anyhow::Result;

pub use self::pending::{listing, operator, pending};
use crate::out::Out;
use crate::results::{RESULTS_FILE, Results};

pub const JSON_FILE: &str = "report.json";
pub const HTML_FILE: &str = "report.html";
const KILL_MATRIX_FILE: &str = "kill-matrix.csv";

/// The formats of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The summary that `run` prints
    Text,
    /// The mutation-testing-report-schema, as in report.json
    Json,
    /// One page that needs no network, as in report.html
    Html,
    /// A row for each operator
    Csv,
    /// A row for each mutant
    CsvMutants,
    /// CSV with a row for each test and a column for each mutant; needs `run --kill-matrix`
    KillMatrix,
    /// A comment for a pull request
    #[value(alias = "md")]
    Markdown,
    /// Undetected mutants as code-scanning alerts
    Sarif,
    /// Each mutant as a test case, which fails if it went undetected
    Junit,
}

pub fn render(results: &Results, format: Format) -> Result<Vec<u8>> {
    match format {
        Format::Text => Ok(terminal::summary(results).into_bytes()),
        Format::Json => json::render(results),
        Format::Html => html::render(results),
        Format::Csv => csv::operators(results),
        Format::CsvMutants => csv::mutants(results),
        Format::KillMatrix => csv::kill_matrix(results),
        Format::Markdown => Ok(markdown::render(results).into_bytes()),
        Format::Sarif => sarif::render(results),
        Format::Junit => junit::render(results),
    }
}

/// Stores the results, and the reports that every run leaves.
pub fn write(results: &Results, out: &Out) -> Result<()> {
    out.write(RESULTS_FILE, &results.to_bytes()?)?;
    out.write(JSON_FILE, &render(results, Format::Json)?)?;
    out.write(HTML_FILE, &render(results, Format::Html)?)?;
    if results.has_kill_matrix {
        out.write(KILL_MATRIX_FILE, &render(results, Format::KillMatrix)?).map(drop)
    } else {
        out.remove(KILL_MATRIX_FILE)
    }
}

/// Removes what [`write`] wrote, so that a run that fails leaves no older score to be taken for its own.
pub fn remove(out: &Out) -> Result<()> {
    let files = [RESULTS_FILE, JSON_FILE, HTML_FILE, KILL_MATRIX_FILE];
    files.into_iter().try_for_each(|file| out.remove(file))
}
