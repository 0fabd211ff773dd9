//! Undetected mutants in SARIF 2.1.0, which code-scanning services show beside the source.

use anyhow::Result;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::{Value, json};

use super::wording;
use crate::results::{MutantRecord, OperatorRecord, Results, Status};

const SCHEMA: &str = "https://json.schemastore.org/sarif-2.1.0.json";
const UNSAFE_IN_PATH: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

pub fn render(results: &Results) -> Result<Vec<u8>> {
    let undetected = results.mutants.iter().filter(|mutant| mutant.verdict.status.is_undetected());
    let notifications = wording::partial_notice(results)
        .map(|text| json!({ "level": "warning", "message": message(&text) }));
    let log = json!({
        "$schema": SCHEMA,
        "version": "2.1.0",
        "runs": [{
            "tool": { "driver": {
                "name": "hazmut",
                "version": env!("CARGO_PKG_VERSION"),
                "rules": Vec::from_iter(results.operators.iter().map(rule)),
            } },
            "invocations": [{
                "executionSuccessful": !results.is_partial(),
                "toolExecutionNotifications": Vec::from_iter(notifications),
            }],
            "columnKind": "utf16CodeUnits",
            "results": Vec::from_iter(undetected.map(|mutant| result(results, mutant))),
        }],
    });
    Ok(serde_json::to_vec_pretty(&log)?)
}

fn rule(operator: &OperatorRecord) -> Value {
    json!({
        "id": operator.acronym,
        "shortDescription": message(&operator.name),
        "fullDescription": message(&operator.fault),
        "help": message(&operator.advice),
        "properties": { "tags": [operator.category] },
    })
}

fn result(results: &Results, mutant: &MutantRecord) -> Value {
    json!({
        "ruleId": mutant.operator,
        "level": if mutant.verdict.status == Status::Survived { "warning" } else { "note" },
        "message": message(&wording::finding(results, mutant)),
        "locations": [{ "physicalLocation": {
            "artifactLocation": {
                "uri": utf8_percent_encode(mutant.file.as_str(), UNSAFE_IN_PATH).to_string(),
                "uriBaseId": "%SRCROOT%",
            },
            "region": {
                "startLine": mutant.start.line,
                "startColumn": mutant.start.column,
                "endLine": mutant.end.line,
                "endColumn": mutant.end.column,
            },
        } }],
        "partialFingerprints": { "hazmutId/v1": mutant.id },
        "properties": {
            "status": mutant.verdict.status,
            "api": mutant.api,
            "replacement": mutant.replacement,
        },
    })
}

/// Even plain SARIF text reads braces as placeholders and brackets as links.
fn message(text: &str) -> Value {
    let escapes = [("\\", "\\\\"), ("[", "\\["), ("]", "\\]"), ("{", "{{"), ("}", "}}")];
    let text =
        escapes.iter().fold(text.to_owned(), |text, (plain, escaped)| text.replace(plain, escaped));
    json!({ "text": text })
}
