//! The commands, on the paper's example. One test, as each step builds on the coverage before it.

use std::fs;
use std::process::Command;

use super::succeed;
use crate::run::{Project, one_build_at_a_time, stderr};
use crate::support::tools::{self, Tool};

const SAMPLE: &str = "samples/calculator";
const SOURCE: &str = "src/main/java/com/example/calculator/Calculator.java";
const COLLECTS: &str = "Building with probes";

fn selected(json: &str) -> (Vec<String>, u64) {
    let json: serde_json::Value = serde_json::from_str(json).unwrap();
    let names = json["selected"].as_array().unwrap().iter();
    let method =
        |name: &serde_json::Value| name.as_str().unwrap().split_once('#').unwrap().1.into();
    (names.map(method).collect(), json["total"].as_u64().unwrap())
}

/// The output of `mvn test` with printed arguments, as a shell splits them.
fn maven(project: &Project, arguments: &str) -> String {
    let _turn = one_build_at_a_time();
    let mut shell: Command = tools::command("sh", &[Tool::Maven]);
    shell.args(["-c", &format!("mvn --batch-mode test {arguments}")]);
    let output = shell.current_dir(&project.root).output().unwrap();
    let log = String::from_utf8_lossy(&output.stdout).into_owned();
    assert!(output.status.success(), "{log}");
    log
}

#[test]
#[ignore = "slow: scripts/test-slow runs it"]
fn the_two_fixes_select_8_of_18_tests() {
    let (old, fixed) = (Project::copy(SAMPLE), Project::copy(SAMPLE));
    fixed.git("apply fixes.patch");
    old.write(".gitignore", "local.properties\n");
    old.write("local.properties", "sdk.dir=/sdk\n");
    fixed.write("local.properties", "sdk.dir=/sdk\n");
    old.commit_all();
    let select = |arguments: &[&str]| succeed(&old, "select", arguments);
    let new = fixed.root.to_str().unwrap();

    let before = [old.snapshot(), fixed.snapshot()];
    let (json, log) = select(&["--new", new, "--format", "json", "--run"]);
    let (tests, total) = selected(&json);
    let is_expected =
        |name: &String| name.starts_with("adds") || name.to_lowercase().contains("divide");
    assert!(tests.iter().all(is_expected), "{tests:?}");
    assert_eq!((tests.len(), total), (8, 18));
    assert!(log.contains(COLLECTS) && log.contains("8 passed, 0 failed"), "{log}");
    assert!(before == [old.snapshot(), fixed.snapshot()]);

    let (text, log) = select(&["--new", new]);
    assert!(
        text.contains("Calculator.java:20: Calculator.constructor.onClick() changed"),
        "{text}"
    );
    assert!(!log.contains(COLLECTS), "{log}");
    let printed = |format| select(&["--new", new, "--format", format]).0;
    assert!(maven(&fixed, &printed("maven")).contains("Tests run: 8,"));
    let first = "com.example.calculator.CalculatorTest";
    assert!(
        printed("gradle").starts_with(&format!("test --tests {first}.addsANegativeNumber --tests"))
    );
    assert!(printed("am").starts_with(&format!("-e class {first}#addsANegativeNumber,{first}#")));

    // An empty selection runs nothing, though seven tests would fail.
    let nothing = |format| select(&["--since", "HEAD", "--format", format, "--run"]);
    assert_eq!(selected(&nothing("json").0), (vec![], 18));
    assert!(nothing("text").1.contains("none runs"));
    assert_eq!(nothing("gradle").0, "--dry-run\n");
    let (arguments, _) = nothing("maven");
    assert!(!maven(&Project::copy(SAMPLE), &arguments).contains("Tests run"));

    // The revision is the old version, whose coverage is still current.
    old.git("apply fixes.patch");
    let (json, log) = select(&["--since", "HEAD", "--format", "json"]);
    assert_eq!(selected(&json), (tests, 18));
    assert!(!log.contains(COLLECTS), "{log}");

    // It is not that of the working tree.
    fixed.replace(SOURCE, "left / right", "right / left");
    let _turn = one_build_at_a_time();
    let output = old.command("select", "--run --new").arg(new).output().unwrap();
    let log = stderr(&output);
    assert!(log.contains("out of date") && log.contains("0 passed, 5 failed"), "{log}");
    assert_eq!(output.status.code(), Some(3));
}

#[test]
fn a_version_that_is_not_there_is_named() {
    let project = Project::copy(SAMPLE);
    project.commit_all();
    for (arguments, code, message) in [
        ("--since nowhere", 1, "git knows no revision 'nowhere'"),
        ("--new nowhere", 1, "cannot open the project nowhere"),
        ("--mutant nowhere", 1, "nowhere is no mutant"),
        ("", 2, "--since"),
        ("--since HEAD --new .", 2, "cannot be used with"),
    ] {
        let output = project.command("select", arguments).output().unwrap();
        assert!(stderr(&output).contains(message), "{}", stderr(&output));
        assert_eq!(output.status.code(), Some(code));
    }
    assert!(!fs::exists(project.out().join("work")).unwrap());
}
