//! `switch` against `rebuild`, the reference, on the samples.

use std::collections::BTreeSet;

use hazmut::results::{Results, Status};

use super::Project;

/// Rebuilds mutants of `count` operators: by turns, one that was killed and one that survived.
/// Each test has a `start` of its own, so that together they cover more operators.
fn assert_agreement(project: &Project, results: &Results, start: usize, count: usize) {
    assert_eq!(results.notes, [""; 0]);
    assert_eq!(results.set_aside, []);
    for mutant in &results.mutants {
        let status = mutant.verdict.status;
        assert!(status.is_detected() || status.is_undetected(), "{mutant:#?}");
    }
    let mut operators = BTreeSet::new();
    let (before, after) = results.mutants.split_at(start);
    let statuses = [Status::Killed, Status::Survived].into_iter().cycle();
    let choose = |status| {
        let mut fitting =
            after.iter().chain(before).filter(|mutant| mutant.verdict.status == status);
        fitting.find(|mutant| operators.insert(&mutant.operator)).unwrap()
    };
    let chosen: Vec<_> = statuses.take(count).map(choose).collect();
    let rebuilt = project.rebuild("", &chosen);
    for mutant in chosen {
        assert_eq!(rebuilt[mutant.id.as_str()], mutant.verdict.status, "{mutant:#?}");
    }
}

#[test]
#[ignore = "slow: scripts/test-slow runs it"]
fn switch_agrees_with_rebuild_under_maven() {
    let project = Project::copy("samples/carfinder");
    let report = || std::fs::read_to_string(project.out().join("report.json")).unwrap();
    let (results, in_parallel) = (project.run("--jobs 2"), report());
    project.run("--jobs 1 --fresh");
    assert!(report() == in_parallel, "the report depends on the jobs");
    assert_agreement(&project, &results, 0, 4);
}

#[test]
#[ignore = "slow: scripts/test-slow runs it"]
fn switch_agrees_with_rebuild_under_gradle() {
    let project = Project::copy("samples/carfinder");
    std::fs::remove_file(project.root.join("pom.xml")).unwrap();
    assert_agreement(&project, &project.run("--jobs 1"), 80, 4);
}

#[test]
#[ignore = "slow: scripts/test-slow runs it"]
fn switch_agrees_with_rebuild_under_android_plugin_9() {
    let project = Project::copy("samples/beacons");
    let results = project.run("--operator SCDM,NDID,RLPDR");
    assert!(results.notes[1].contains("is outdoorDebug of :app, :tracking."));
    let mut tests = results.tests.iter();
    assert!(tests.any(|test| test.method == "has the app's name as its title"));
    let of_library = |status| {
        results.mutants.iter().find(|mutant| {
            mutant.file.as_str().starts_with("tracking/") && mutant.verdict.status == status
        })
    };
    let chosen = [Status::Killed, Status::Survived].map(|status| of_library(status).unwrap());
    let rebuilt = project.rebuild("--module :tracking", &chosen);
    for mutant in chosen {
        assert_eq!(rebuilt[mutant.id.as_str()], mutant.verdict.status);
    }
    assert!(of_library(Status::Ignored).unwrap().file.as_str().contains("/indoor/"));

    // No device can run real APKs here, so this command only keeps them.
    let beside = project.root.parent().unwrap().display();
    let keep = format!(
        r#"cp "$HAZMUT_APP_APK" {beside}/app.apk; cp "$HAZMUT_TEST_APK" {beside}/tests.apk"#
    );
    project.write("hazmut.yaml", &format!("test_command: {keep}"));
    let said = project.ran("doctor", "--module :app").stdout;
    assert!(said.contains("Android Gradle plugin 9.1.1; the oldest that work are"), "{said}");
    assert!(said.contains("the switch does not reach the app"), "{said}");
    let holds = |apk: &str, text: &str| {
        let file = std::fs::File::open(project.root.with_file_name(apk)).unwrap();
        let mut apk = zip::ZipArchive::new(file).unwrap();
        (0..apk.len()).any(|index| {
            let mut bytes = Vec::new();
            std::io::copy(&mut apk.by_index(index).unwrap(), &mut bytes).unwrap();
            bytes.starts_with(b"dex") && String::from_utf8_lossy(&bytes).contains(text)
        })
    };
    assert!(holds("app.apk", "hazmut forces a failure"));
    assert!(holds("tests.apk", "HazardWatchOnDeviceTest"));
}
