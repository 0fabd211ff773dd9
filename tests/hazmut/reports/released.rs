//! What released versions stored. `results-1.json` was written by commit 492c0a9; never edit it.

use std::fs;

use hazmut::results::Results;
use serde_json::Value;

use crate::support::cli::{column, hazmut};
use crate::support::mutants::{folder_of, in_repository};

fn stored() -> Vec<u8> {
    fs::read(in_repository("tests/fixtures/released/results-1.json")).unwrap()
}

#[test]
fn results_of_format_1_open_with_nothing_lost() {
    let json = |bytes: &[u8]| serde_json::from_slice::<Value>(bytes).unwrap();
    let results = Results::from_bytes(&stored()).unwrap();
    assert_eq!(json(&results.to_bytes().unwrap()), json(&stored()));
    let killers = results.mutants[0].verdict.killed_by.iter().map(|test| test.method.as_str());
    assert_eq!(Vec::from_iter(killers), ["größer", "checked"]);
    assert_eq!(results.set_aside[0].test.class, "kayak.ChartTest");

    let folder = folder_of([("results.json", stored())]);
    for command in ["report results.json", "merge results.json --out merged"] {
        let text = hazmut(folder.path(), command).text();
        assert!(text.contains("1 killed, 1 survived, 1 no coverage, 1 ignored"), "{text}");
    }
}

#[test]
fn the_same_sources_still_give_the_same_mutant_ids() {
    let results = Results::from_bytes(&stored()).unwrap();
    let folder = folder_of(results.sources.iter().map(|(path, file)| (path.as_str(), &file.text)));
    let listed = column(&hazmut(folder.path(), "list --format json").json()["mutants"], "id");
    let tested = results.mutants.iter().take(3).map(|mutant| mutant.id.as_str());
    assert_eq!(listed[..3], Vec::from_iter(tested));
}
