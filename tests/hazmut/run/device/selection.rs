//! `coverage --device` and `select --run --device`.

use std::fs;

use serde_json::{Value, json};

use super::simulator::Network;
use super::{output, small_app};
use crate::run::stderr;

const APP: &str = "src/main/java/app/App.java";
const CRASH_TEST: &str = "package app;
public class CrashTest {
    @org.junit.Test public void crashes() { Runtime.getRuntime().halt(1); }
}";

#[test]
fn a_change_selects_and_runs_only_the_instrumented_tests_that_enter_it() {
    let (old, new, network) = (small_app(), small_app(), Network::start(&[(34, &[])]));
    for project in [&old, &new] {
        project.write("src/androidTest/java/app/CrashTest.java", CRASH_TEST);
    }
    let covered = output(&network, &old, "coverage", "--device --format json");
    assert!(covered.status.success(), "{}", stderr(&covered));
    let covered: Value = serde_json::from_slice(&covered.stdout).unwrap();
    let lines = covered["tests"]
        .as_array()
        .unwrap()
        .iter()
        .map(|test| (test["test"].as_str().unwrap().to_owned(), test["lines"][APP].clone()));
    let expected = json!({
        "app.AppTest#first": [7], "app.AppTest#second": [11], "app.AppTest#unchecked": [15],
        "app.CrashTest#crashes": null,
    });
    assert_eq!(Value::Object(lines.collect()), expected);

    let text = fs::read_to_string(new.root.join(APP)).unwrap();
    new.write(APP, &text.replace("(); // case: second", "() + 1;"));
    let before = network.devices[0].journal("test").len();
    let mut select = network.hazmut(&old, "select", "--device --run --format json --new");
    let selected = {
        let _turn = crate::run::one_build_at_a_time();
        select.arg(&new.root).output().unwrap()
    };
    let said = stderr(&selected);
    assert_eq!(selected.status.code(), Some(3), "{said}");
    let printed: Value = serde_json::from_slice(&selected.stdout).unwrap();
    assert_eq!(printed["selected"], json!(["app.AppTest#second", "app.CrashTest#crashes"]));
    assert!(said.contains("FAILED app.AppTest#second"), "{said}");
    assert!(said.contains("0 passed, 2 failed"), "{said}");
    let ran = network.devices[0].journal("test").split_off(before);
    assert_eq!(ran.iter().filter(|name| name.starts_with("app.")).count(), 2);
}
