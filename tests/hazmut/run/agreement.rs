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
        assert!(
            status.is_detected() || status.is_undetected(),
            "{mutant:#?}"
        );
    }
    let mut operators = BTreeSet::new();
    let (before, after) = results.mutants.split_at(start);
    let statuses = [Status::Killed, Status::Survived].into_iter().cycle();
    let choose = |status| {
        let mut fitting = after
            .iter()
            .chain(before)
            .filter(|it| it.verdict.status == status);
        fitting.find(|it| operators.insert(&it.operator)).unwrap()
    };
    let chosen: Vec<_> = statuses.take(count).map(choose).collect();
    let rebuilt = project.rebuild("", &chosen);
    for mutant in chosen {
        assert_eq!(
            rebuilt[mutant.id.as_str()],
            mutant.verdict.status,
            "{mutant:#?}"
        );
    }
}

#[test]
fn switch_agrees_with_rebuild_under_maven() {
    let project = Project::copy("samples/carfinder");
    let report = || std::fs::read_to_string(project.out().join("report.json")).unwrap();
    let (results, in_parallel) = (project.run("--jobs 2"), report());
    project.run("--jobs 1 --fresh");
    assert!(report() == in_parallel, "the report depends on the jobs");
    assert_agreement(&project, &results, 0, 4);
}

#[test]
fn switch_agrees_with_rebuild_under_gradle() {
    let project = Project::copy("samples/carfinder");
    std::fs::remove_file(project.root.join("pom.xml")).unwrap();
    assert_agreement(&project, &project.run("--jobs 1"), 80, 4);
}

#[test]
fn switch_agrees_with_rebuild_in_kotlin() {
    let project = Project::copy("samples/beacons");
    let results = project.run("");
    let mut killers = results.mutants.iter().flat_map(|it| &it.verdict.killed_by);
    assert!(killers.any(|test| test.method().contains(' ')));
    assert_agreement(&project, &results, 0, 2);
}
