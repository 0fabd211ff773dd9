//! `--device`, `doctor` and `test_command`, on simulated devices behind the real adb.

mod command;
mod faults;
mod runtime;
mod sample;
mod selection;
mod simulator;
mod verdicts;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::process::Output;

use hazmut::results::{Results, Status, Verdict};

use self::simulator::Network;
use super::{Project, mutants, one_build_at_a_time};

/// The operator that gives each case of tests/projects/instrumented its one mutant.
const CASES: &str = "--operator RCTDGM";

/// Puts the stand-in for the Android plugin into a project.
fn add_android_plugin(project: &Project) {
    let projects = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/projects");
    for path in [
        "instrumented/android.gradle",
        "instrumented/packaging.gradle",
        "instrumented/buildSrc/build.gradle",
        "instrumented/buildSrc/src/main/java/StandIn.java",
    ] {
        let text = fs::read_to_string(projects.join(path)).unwrap();
        project.write(path.split_once('/').unwrap().1, &text);
    }
}

fn instrumented() -> Project {
    Project::copy("tests/projects/instrumented")
}

/// A project of one class and one test class, in the shape of an app.
fn small_app() -> Project {
    let project = Project::copy("tests/projects/small-app");
    add_android_plugin(&project);
    project
}

fn output(network: &Network, project: &Project, subcommand: &str, arguments: &str) -> Output {
    let _turn = one_build_at_a_time();
    network.hazmut(project, subcommand, arguments).output().unwrap()
}

fn verdict<'a>(results: &'a Results, case: &str) -> &'a Verdict {
    &mutants(results, case)[0].verdict
}

/// Of the mutants that were judged, by id.
fn statuses(results: &Results) -> BTreeMap<&str, Status> {
    let all = results.mutants.iter().map(|mutant| (mutant.id.as_str(), mutant.verdict.status));
    all.filter(|(_, status)| *status != Status::Pending).collect()
}
