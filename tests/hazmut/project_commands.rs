//! `hazmut list`, `generate`, `init` and `completions`.

use std::fs;

use serde_json::json;

use crate::support::cli::{column, hazmut, script};
use crate::support::mutants::{blocks_in_docs, folder_of, in_repository};
use crate::support::results::LOCATOR;

#[test]
fn list_prints_each_mutant_with_its_place_and_what_it_skipped() {
    let marked = LOCATOR.1.replace("close();", "close(); // hazmut: ignore SDMC any order will do");
    let project = folder_of([(LOCATOR.0, marked)]);
    let mut listing = hazmut(project.path(), "list --format json").json();
    let ids = column(&listing["mutants"], "id");
    assert_eq!(column(&listing["mutants"], "operator"), ["RCTDGM", "SCDM", "SCDM", "DDM"]);
    let diff = listing["mutants"][0]["diff"].as_str().unwrap().to_owned();
    assert!(diff.starts_with('-') && diff.contains("fix.getLongitude()"), "{diff}");
    assert_eq!(
        listing["mutants"][0].take(),
        json!({
            "id": ids[0], "operator": "RCTDGM", "api": "location", "file": LOCATOR.0,
            "line": 3, "column": 58, "end_line": 3, "end_column": 75,
            "original": "fix.getLatitude()", "replacement": "fix.getLongitude()",
            "description": "getLongitude instead of getLatitude", "diff": diff,
        })
    );
    assert_eq!(column(&listing["skipped"], "line"), ["7"]);
    assert!(column(&listing["skipped"], "reason")[0].ends_with("is ignored: any order will do"));

    let ran = hazmut(project.path(), "list --operator rctdgm --diff");
    ran.ends(0, "1 mutant in 1 file: RCTDGM 1");
    let lines: Vec<_> = ran.stdout.lines().collect();
    assert_eq!(
        lines[0],
        format!("{}:3: RCTDGM getLongitude instead of getLatitude [{}]", LOCATOR.0, ids[0])
    );
    assert!(lines[2].starts_with("    + double north") && lines[2].contains("getLongitude"));
    assert!(!project.path().join("hazmut-out").exists());
}

#[test]
fn list_names_a_wrong_folder_operator_or_api() {
    let project = folder_of([LOCATOR]);
    hazmut(project.path(), "list gone").ends(1, "cannot open the project gone");
    hazmut(project.path(), &format!("list {}", LOCATOR.0)).ends(1, "is not a folder");
    hazmut(project.path(), "list --operator SCMD").ends(2, "did you mean `SCDM`?");
    hazmut(project.path(), "list --api blutooth").ends(2, "did you mean `bluetooth`?");
    hazmut(project.path(), "list --format xml").ends(2, "possible values");
}

#[test]
fn list_is_the_same_on_any_number_of_threads() {
    let sample = in_repository("samples/beacons");
    let list = |threads| script(&sample, threads, "\"$0\" list --format json").json();
    assert_eq!(list("RAYON_NUM_THREADS=1"), list("RAYON_NUM_THREADS=7"));
}

#[test]
fn generate_replaces_earlier_mutants_and_its_patches_apply_in_a_repository_s_subfolder() {
    let repository = folder_of([(format!("android/{}", LOCATOR.0), LOCATOR.1)]);
    script(repository.path(), "", "git init -q").text();
    let project = repository.path().join("android");
    hazmut(&project, "generate").ends(0, "5 mutants in 1 file");
    assert_eq!(hazmut(&project, "generate --operator DDM").text(), "hazmut-out/mutants\n");

    let written =
        script(&project, "", "cd hazmut-out/mutants/DDM-* && find .. -type f | sort").text();
    let written: Vec<_> = written.lines().map(|line| line.splitn(3, '/').last().unwrap()).collect();
    assert_eq!(written, ["mutant.patch", "tree/src/main/java/app/Locator.java"]);
    let apply =
        "m=$(echo hazmut-out/mutants/*); git apply $m/mutant.patch && diff -r src $m/tree/src";
    script(&project, "", apply).text();
    assert_ne!(fs::read_to_string(project.join(LOCATOR.0)).unwrap(), LOCATOR.1);
}

#[test]
fn init_shows_the_modules_and_writes_settings_that_change_nothing_until_they_are_uncommented() {
    let build = ("build.gradle", "android { defaultConfig { minSdk 26 } }");
    let project = folder_of([LOCATOR, build, ("src/test/java/ATest.java", "class ATest {}")]);
    let (root, file) = (project.path(), project.path().join("hazmut.yaml"));
    let before = hazmut(root, "list").text();
    assert_eq!(
        hazmut(root, "init").text(),
        ":  source files: 1 app, 1 unit test, 0 device test; minSdk 26\n"
    );
    assert_eq!(hazmut(root, "list").text(), before);

    let written = fs::read_to_string(&file).unwrap();
    assert!(written.contains("Found in the build files: 26."));
    let uncommented =
        regex::Regex::new(r"(?m)^# ( |[a-z_]+:)").unwrap().replace_all(&written, "$1");
    fs::write(&file, &*uncommented).unwrap();
    hazmut(root, "list").ends(0, "the ignored id DDM-0123456789 matches no mutant");
    hazmut(root, "init").ends(1, "already exists");
    assert_eq!(fs::read_to_string(&file).unwrap(), uncommented);
}

#[test]
fn the_docs_name_every_setting_and_their_examples_are_valid() {
    let page = fs::read_to_string(in_repository("docs/configuration.md")).unwrap();
    let schema = hazmut(&in_repository("."), "schema config").json();
    for key in schema["properties"].as_object().unwrap().keys() {
        assert!(page.contains(&format!("`{key}`")), "{key}");
    }
    let blocks = blocks_in_docs("configuration.md", "yaml");
    assert!(!blocks.is_empty());
    for block in blocks {
        let project =
            folder_of([LOCATOR, ("shared/code/A.java", "class A {}"), ("hazmut.yaml", &block)]);
        hazmut(project.path(), "list").text();
    }
}

#[test]
fn bash_completes_commands_and_options() {
    let complete = r#"source <("$0" completions bash)
        COMP_WORDS=(hazmut run --fail); COMP_CWORD=2; _hazmut hazmut --fail run; echo "${COMPREPLY[@]}""#;
    assert_eq!(script(&in_repository("."), "", complete).text(), "--fail-under\n");
}

#[test]
fn the_help_of_each_everyday_command_has_examples() {
    for command in ["", "list", "generate", "run", "report", "merge"] {
        let help = hazmut(&in_repository("."), &format!("{command} --help")).text();
        assert!(help.contains("Examples:\n  hazmut "), "{command}");
    }
}
