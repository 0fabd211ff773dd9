//! Runs that redo only what a change touched, and selection against mutants, on carfinder.

use std::collections::BTreeMap;

use hazmut::results::{MutantRecord, Results, Status};

use super::succeed;
use crate::run::Project;

const GAUGE: &str = "src/main/java/com/example/carfinder/link/FuelGauge.java";
const RADIO: &str = "src/main/java/app/Radio.java";
const RADIO_TEST: &str = "src/test/java/app/RadioTest.java";

/// Only a mutant leads the test to `off`, and no test yet tells whether a search is on.
fn add_radio(project: &Project) {
    project.write(
        RADIO,
        "package app;
        import android.bluetooth.BluetoothAdapter;
        class Radio {
            static String state(BluetoothAdapter adapter) { return adapter.isEnabled() ? \"on\" : off(); }
            static String off() { return \"off\"; }
            static boolean searches(BluetoothAdapter adapter) { return adapter.isDiscovering(); }
        }",
    );
    project.write(
        RADIO_TEST,
        "package app;
        import static org.junit.Assert.*;
        import static org.mockito.Mockito.*;
        import android.bluetooth.BluetoothAdapter;
        import org.junit.Test;
        public class RadioTest {
            private final BluetoothAdapter adapter = mock(BluetoothAdapter.class);
            @Test public void isOn() {
                when(adapter.isEnabled()).thenReturn(true);
                assertEquals(\"on\", Radio.state(adapter));
            }
            @Test public void asks() { Radio.searches(adapter); }
        }",
    );
}

fn verdicts(results: &Results) -> BTreeMap<&str, (Status, Vec<String>)> {
    fn verdict(mutant: &MutantRecord) -> (&str, (Status, Vec<String>)) {
        let covering = mutant.verdict.covered_by.iter().map(ToString::to_string);
        (&mutant.id, (mutant.verdict.status, covering.collect()))
    }
    results.mutants.iter().map(verdict).collect()
}

fn status(results: &Results, original: &str, replacement: &str) -> Status {
    let mut in_radio = results.mutants.iter().filter(|mutant| mutant.file.as_str() == RADIO);
    let found = in_radio.find(|mutant| {
        mutant.original.contains(original) && mutant.replacement.contains(replacement)
    });
    found.unwrap().verdict.status
}

#[test]
fn a_second_run_tests_only_what_a_change_touched() {
    let project = Project::copy("samples/carfinder");
    add_radio(&project);
    project.commit_all();
    let run = |arguments: &[&str]| (succeed(&project, "run", arguments).1, project.results());
    let (_, first) = run(&[]);
    let (log, again) = run(&[]);
    assert!(!log.contains("Building"), "{log}");
    assert_eq!(verdicts(&again), verdicts(&first));

    succeed(&project, "generate", &[]);
    let killed = first.mutants.iter().filter(|mutant| mutant.verdict.status == Status::Killed);
    for mutant in killed.step_by(8) {
        let folder = project.out().join("mutants").join(mutant.id.as_str());
        let arguments = ["--format", "json", "--mutant", folder.to_str().unwrap()];
        let (json, _) = succeed(&project, "select", &arguments);
        let json: serde_json::Value = serde_json::from_str(&json).unwrap();
        let selected = json["selected"].as_array().unwrap();
        assert!(selected.contains(&mutant.verdict.killed_by[0].to_string().into()), "{mutant:#?}");
        assert!(selected.len() < first.tests.len(), "{mutant:#?}");
    }

    project.replace(GAUGE, "socket.connect();", "socket.connect(); socket.isConnected();");
    project.replace(RADIO, "\"off\"", "\"on\"");
    let new_test = "@Test public void rests() { assertFalse(Radio.searches(adapter)); } @Test";
    project.replace(RADIO_TEST, "@Test", new_test);
    let (log, reusing) = run(&[]);
    let tested: usize =
        log.split_once("Testing ").unwrap().1.split(' ').next().unwrap().parse().unwrap();
    assert!(tested * 5 < first.mutants.len(), "{log}");
    let statuses = |original, replacement| {
        [&first, &reusing].map(|results| status(results, original, replacement))
    };
    assert_eq!(statuses("isEnabled", "false"), [Status::Killed, Status::Survived]);
    assert_eq!(statuses("isDiscovering", "true"), [Status::Survived, Status::Killed]);

    let (log, fresh) = run(&["--fresh"]);
    assert!(!log.contains("Reusing"), "{log}");
    assert_eq!(verdicts(&reusing), verdicts(&fresh));

    let (_, since) = run(&["--since", "HEAD"]);
    assert!(!since.mutants.is_empty() && !since.is_partial());
    assert!(since.mutants.iter().all(|mutant| mutant.file.as_str() == GAUGE));
}
