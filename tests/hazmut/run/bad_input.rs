//! Projects that can have no score.

use std::fs;

use super::{Project, stderr};

const PROJECT: &str = "tests/projects/verdicts";

#[test]
fn a_project_that_does_not_build_exits_4_with_the_compiler_s_message() {
    let project = Project::copy(PROJECT);
    project.write("src/main/java/app/Broken.java", "class Broken { Missing field; }");
    let output = project.try_run("--operator TDL");
    let place = format!("{}/src/main/java/app/Broken.java:[1,", project.root.display());
    let message = stderr(&output);
    assert_eq!(output.status.code(), Some(4), "{message}");
    assert!(message.contains(&place) && message.contains("cannot find symbol"), "{message}");
    assert!(!project.out().join("report.json").exists());
}

#[test]
fn a_project_with_no_tests_exits_4_and_gets_no_score() {
    let project = Project::copy(PROJECT);
    fs::remove_dir_all(project.root.join("src/test")).unwrap();
    let output = project.try_run("--operator TDL");
    assert_eq!(output.status.code(), Some(4), "{}", stderr(&output));
    assert!(stderr(&output).contains("ran no tests"));
    assert_eq!(output.stdout, b"");
}

#[test]
fn a_project_with_no_mutants_is_not_built_and_gets_no_score() {
    let project = Project::copy(PROJECT);
    let output = project.try_run("--operator TDC");
    let said = String::from_utf8_lossy(&output.stdout).to_lowercase();
    assert!(output.status.success(), "{}", stderr(&output));
    assert!(said.contains("no mutants") && !said.contains('%'), "{said}");
    assert!(!project.in_copy("target").exists());
}

#[test]
fn a_project_with_no_build_is_told_so() {
    let project = Project::copy(PROJECT);
    fs::remove_file(project.root.join("pom.xml")).unwrap();
    let output = project.try_run("");
    assert_eq!(output.status.code(), Some(1));
    assert!(stderr(&output).contains("no Gradle or Maven build"));
}

#[test]
fn an_unknown_mutant_is_a_usage_error() {
    let output = Project::copy(PROJECT).try_run("--mutant SCDM-nothing");
    assert_eq!(output.status.code(), Some(2));
    assert!(stderr(&output).contains("there is no mutant SCDM-nothing"));
}
