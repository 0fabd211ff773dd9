//! Projects and settings as people save them. mutation::sources has the same for each source file.

use std::fs;

use serde_json::Value;

use super::WITHOUT_PRIVILEGES;
use crate::support::cli::{Ran, column, hazmut, script};
use crate::support::mutants::folder_of;
use crate::support::results::LOCATOR;

const SETTINGS: &str = "# Déjà vu\nrules:\n  - own.yaml\nexclude:\n  - Old.java\noperators:\n  SDMC:\n    enabled: false\n";
const RULE: &str = "# Ours\nformat: 1\nacronym: OWN\nname: Own\ncategory: replacement\nsummary: >-\n  Two\n  lines.\n\
                    fault: f\nadvice: a\nkind: change-number\nparameters:\n  scales:\n    bytes: {step: 7}\n";
const LINK: &str =
    "class Link { void f(android.bluetooth.BluetoothGatt gatt) { gatt.requestMtu(100); } }";

fn list(settings: &[u8], rule: &[u8]) -> Ran {
    let project = folder_of([
        (LOCATOR.0, LOCATOR.1.as_bytes()),
        ("src/main/java/Link.java", LINK.as_bytes()),
        ("src/main/java/Old.java", LINK.replace("Link", "Old").as_bytes()),
        ("hazmut.yaml", settings),
        ("own.yaml", rule),
    ]);
    hazmut(project.path(), "list --format json")
}

fn mutants(settings: &str, rule: &str) -> Value {
    list(settings.as_bytes(), rule.as_bytes()).json()["mutants"].take()
}

#[test]
fn however_settings_and_rules_are_saved_they_mean_the_same() {
    let expected = mutants(SETTINGS, RULE);
    assert_eq!(
        column(&expected, "operator"),
        ["DDM", "DVO", "DVO", "OWN", "OWN", "RCTDGM", "SCDM", "SCDM", "DDM"]
    );
    let ways: [fn(&str) -> String; 7] = [
        |text| text.replace('\n', "\r\n"),
        |text| text.replace('\n', "\r"),
        |text| format!("\u{feff}{text}"),
        |text| format!("---\n{}", text.trim_end()),
        |text| text.replace("SDMC", "sdmc").replace("OWN", "own"),
        |text| text.replace("SDMC", "shiftDeviceMethodCall"),
        |text| text.replace(":\n  - ", ": "),
    ];
    for save in ways {
        assert_eq!(mutants(&save(SETTINGS), &save(RULE)), expected, "{:?}", save(SETTINGS));
    }
}

#[test]
fn settings_with_nothing_in_them_are_the_defaults_but_an_empty_rule_is_an_error() {
    let defaults = mutants("format: 1", "");
    for empty in [
        "",
        "\u{feff}",
        "---\r\n# none\r\n",
        "operators:\n  # DDM: {}\nignore:\nexclude:\nseed:\nmin_sdk:\n",
    ] {
        assert_eq!(mutants(empty, ""), defaults, "{empty:?}");
    }
    list(SETTINGS.as_bytes(), b"").ends(1, "own.yaml: the file is empty");
}

#[test]
fn settings_that_cannot_be_read_are_refused_with_their_line_and_cause() {
    for (settings, cause) in [
        (&b"seed: 1\n# caf\xe9\n"[..], "hazmut.yaml:2: not UTF-8"),
        (b"\xff\xfes\0e\0", "hazmut.yaml:1: not UTF-8"),
        (b"seed: 1\nexlude: a\n", "hazmut.yaml:2:1: unknown key `exlude`; did you mean `exclude`?"),
        (b"exclude: a\nexclude: b\n", "hazmut.yaml:2:1: duplicate"),
        (
            b"exclude:\n  - **/Old.java\n",
            "hazmut.yaml:2:5: `*` starts an alias in YAML; put quotes",
        ),
        (b"exclude: '!Old.java'\n", "there is no `!`"),
        (b"exclude: 'a[b'\n", "bad pattern `a[b`"),
        (b"operators:\n  DDM: false\n", "hazmut.yaml:2:8: expected `key: value` entries"),
        (b"operators:\n\tDDM: {}\n", "hazmut.yaml:2:"),
        (b"ignore:\n  DDM-0123456789:\n", "a value is missing"),
        (
            b"ignore:\n  DDM-0123456789: ''\n",
            "hazmut.yaml:2: ignore: DDM-0123456789 needs a reason",
        ),
        (b"source_dirs: ../other\n", "lies outside the project"),
        (b"format: 2\n", "has format 2"),
    ] {
        list(settings, b"").ends(1, cause);
    }
    hazmut(folder_of([("hazmut.yml", "")]).path(), "list").ends(1, "hazmut.yml to hazmut.yaml");
}

#[test]
fn a_path_with_spaces_and_accents_gives_the_same_mutants() {
    let awkward = "Mes projets/l'été (2) & [co]";
    let folder = folder_of([
        (LOCATOR.0.to_owned(), LOCATOR.1),
        (format!("{awkward}/{}", LOCATOR.0), LOCATOR.1),
    ]);
    let plain = folder_of([LOCATOR]);
    let list = |dir| hazmut(dir, "list --format json").json();
    let inner = folder.path().join(awkward);
    assert_eq!(list(&inner), list(plain.path()));
    hazmut(&inner, "generate --full").ends(0, "5 mutants");
    assert_eq!(fs::read_dir(inner.join("hazmut-out/mutants")).unwrap().count(), 5);
}

#[test]
fn what_cannot_be_read_is_named_and_costs_only_itself() {
    let project = folder_of([LOCATOR, ("build.gradle", "")]);
    let prepare = r#"set -e; cd src/main/java; mkdir closed; touch Closed.java; chmod 0 closed Closed.java
        ln -s Loop.java Loop.java; ln -s gone Gone.kt; ln -s .. app/up; ln -s app twin; ln -s "$BASH" Outside.java
        mkfifo Pipe.java; mkdir Folder.java; printf 'class \0\0\377{' >Binary.java
        touch $'Caf\xe9.java'; iconv -t UTF-16 app/Locator.java >Wide.java"#;
    script(project.path(), "", prepare).text();
    let run = |arguments: &str| {
        script(project.path(), WITHOUT_PRIVILEGES, &format!("\"$0\" {arguments}"))
    };
    let listing = run("list --format json").json();
    assert_eq!(column(&listing["mutants"], "file"), [LOCATOR.0; 5]);
    let skipped =
        column(&listing["skipped"], "file").into_iter().zip(column(&listing["skipped"], "reason"));
    let expected = [
        ("Binary.java", "could not be parsed"),
        ("Caf\u{fffd}.java", "cannot be read"),
        ("Closed.java", "Permission denied"),
        ("Gone.kt", "No such file"),
        ("Loop.java", "symbolic links"),
        ("Outside.java", "leads outside the project"),
        ("Wide.java", "could not be parsed"),
        ("closed", "Permission denied"),
    ];
    assert_eq!(skipped.len(), expected.len(), "{:#}", listing["skipped"]);
    for ((file, reason), (name, cause)) in skipped.zip(expected) {
        assert!(file.ends_with(name) && reason.contains(cause), "{file}: {reason}");
    }
    run("generate --full --operator DDM").ends(0, "1 mutant in 1 file");
    script(project.path(), "", "chmod 700 src/main/java/closed").text();
}
