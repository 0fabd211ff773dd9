//! `operators`, `check` and `schema`, and the docs that they generate or that describe them.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use hazmut::analysis::Filter;
use hazmut::emit;
use tempfile::TempDir;

use crate::support::mutants::{
    assert_all_compile, blocks_in_docs, folder_of, in_repository, mutants_in,
};
use crate::support::tools;

/// The exit code, and stdout followed by stderr.
fn hazmut(folder: &Path, arguments: &[&str]) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hazmut"));
    let output = command.current_dir(folder).args(arguments).output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn assert_says((code, text): (i32, String), expected_code: i32, parts: &[&str]) {
    assert!(
        code == expected_code && parts.iter().all(|part| text.contains(part)),
        "exit {code}:\n{text}"
    );
}

#[test]
fn the_generated_docs_are_current() {
    let nowhere = TempDir::new().unwrap();
    for (file, arguments) in [
        ("docs/operators.md", &["operators", "--format", "markdown"][..]),
        ("docs/schemas/config.schema.json", &["schema", "config"]),
        ("docs/schemas/rule.schema.json", &["schema", "rule"]),
        ("docs/schemas/pack.schema.json", &["schema", "pack"]),
    ] {
        let committed = fs::read_to_string(in_repository(file)).unwrap();
        assert!(
            hazmut(nowhere.path(), arguments) == (0, committed),
            "{file} is stale: run scripts/update-docs"
        );
    }
}

#[test]
fn an_operator_is_shown_with_its_examples_and_the_projects_settings() {
    let project = folder_of([("hazmut.yaml", &blocks_in_docs("own-operators.md", "yaml")[0])]);
    let run = |arguments: &[&str]| hazmut(project.path(), arguments);
    assert_says(run(&["operators"]), 0, &["NDID", "ShiftDeviceMethodCall (shift) (off)"]);
    assert_says(run(&["operators", "rcpdm"]), 0, &["SCPDM", "Example in Kotlin", "Mutant 1:"]);
    assert_says(
        run(&["operators", "DVO"]),
        0,
        &["Changed in hazmut.yaml\n  scales:\n    millis: {factor: 2, step: 500}"],
    );
    assert_says(run(&["operators", "DV0"]), 2, &["did you mean `DVO`?"]);
}

/// The pack, the rule file and the settings in the docs' walk-through.
fn own_operator() -> [String; 3] {
    let blocks = blocks_in_docs("own-operators.md", "yaml");
    [1, 2, 3].map(|index| blocks[index].clone())
}

#[test]
fn the_operator_in_the_docs_passes_its_check_and_makes_mutants() {
    let [pack, rule, settings] = own_operator();
    let source =
        "class A { void f(android.bluetooth.BluetoothGatt gatt) { gatt.setPreferredPhy(2, 2, 0); } }"
            .to_owned();
    let project = folder_of([
        ("packs/tuning.yaml", pack),
        ("rules/drop.yaml", rule),
        ("hazmut.yaml", settings),
        ("src/A.java", source),
    ]);
    for arguments in
        [&["check"][..], &["check", "rules/drop.yaml"], &["check", "hazmut.yaml", "packs"]]
    {
        assert_says(
            hazmut(project.path(), arguments),
            0,
            &["Own packs: 1, own operators: 1, examples: 1."],
        );
    }
    let mutants = mutants_in(project.path(), &Filter::default());
    let found: Vec<_> =
        mutants.iter().map(|mutant| (mutant.operator.as_str(), mutant.api.as_str())).collect();
    assert_eq!(found, [("DROP", "bluetooth")]);
}

#[test]
fn check_names_the_place_of_a_wrong_example_role_or_setting() {
    let [pack, rule, _] = own_operator();
    let wrong = rule.replace("- if (false) gatt", "- if (true) gatt");
    let project = folder_of([("tuning.yaml", pack), ("drop.yaml", rule), ("wrong.yaml", wrong)]);
    let run = |arguments: &[&str]| hazmut(project.path(), arguments);
    assert_says(run(&["check", "drop.yaml", "tuning.yaml"]), 0, &["No faults"]);
    assert_says(
        run(&["check", "wrong.yaml", "tuning.yaml"]),
        1,
        &["wrong.yaml:12:", "if (false) gatt"],
    );
    assert_says(run(&["check", "drop.yaml"]), 1, &["drop.yaml:10:", "unknown role `tune`"]);
    assert_says(run(&["check", "lost.yaml"]), 1, &["cannot read lost.yaml"]);
    fs::write(project.path().join("hazmut.yaml"), "operators:\n  DMM: {enabled: false}").unwrap();
    assert_says(run(&["check"]), 1, &["hazmut.yaml:2:", "did you mean `DDM`?"]);
}

#[test]
fn the_nordic_pack_in_the_docs_yields_compiling_mutants() {
    let blocks = blocks_in_docs("packs.md", "yaml");
    let (pack, settings) = (&blocks[0], &blocks[1]);
    assert!(pack.lines().count() < 60);
    let source = fs::read_to_string(in_repository("tests/fixtures/nordic/Finder.java")).unwrap();
    let project = folder_of([("hazmut.yaml", settings), ("src/finder/Finder.java", &source)]);
    let library = tools::artifact("no.nordicsemi.android.support.v18:scanner:1.6.0:aar");
    let draft = ["pack", "draft", library.to_str().unwrap(), "--name", "nordic", "--out", "packs"];
    assert_says(hazmut(project.path(), &draft), 0, &["review its roles"]);
    assert_says(hazmut(project.path(), &["check"]), 0, &["Own packs: 1"]);

    fs::write(project.path().join("packs/nordic.yaml"), pack).unwrap();
    let mutants = mutants_in(project.path(), &Filter::default());
    assert!(mutants.iter().all(|mutant| mutant.api == "nordic"));
    let operators: BTreeSet<_> = mutants.iter().map(|mutant| mutant.operator.as_str()).collect();
    let expected = [
        "AIR", "BDC", "DDBID", "DDM", "DVO", "NDID", "NRDM", "RCTDGM", "SCDM", "SCPDM", "SDMC",
        "TDC",
    ];
    assert_eq!(operators, expected.into());
    assert!(mutants.iter().any(|mutant| emit::replacement(mutant).contains("getTxPower")));
    assert_all_compile(&mutants, &[library, tools::android_all()], &[]);
}
