//! The carfinder sample, with its tests as instrumented tests.

use std::path::Path;
use std::{env, fs};

use super::simulator::Network;
use super::{add_android_plugin, statuses};
use crate::run::Project;
use crate::support::tools;

const SHAPE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/projects/small-app");
const MOCKITO: &str = "dependencies.androidTestImplementation 'org.mockito:mockito-core:5.14.2'";

/// Returns the counts of mutants, of tests, and of tests executed on the device.
fn compare_with_the_jvm(arguments: &str) -> (usize, usize, usize) {
    let project = Project::copy("samples/carfinder");
    let on_jvm = project.run(arguments);

    let project = Project::copy("samples/carfinder");
    let in_project = |path| project.root.join(path);
    fs::rename(in_project("src/test"), in_project("src/androidTest")).unwrap();
    fs::remove_file(in_project("pom.xml")).unwrap();
    let shape = |name| fs::read_to_string(Path::new(SHAPE).join(name)).unwrap();
    project.write("settings.gradle", &shape("settings.gradle"));
    project.write("build.gradle", &(shape("build.gradle") + MOCKITO));
    add_android_plugin(&project);
    // Mockito would otherwise start a JVM of its own in each process, to attach this.
    let agent = tools::artifact("net.bytebuddy:byte-buddy-agent:1.15.4");
    let agent = format!("\"-javaagent:{}\"", agent.display());
    let network = Network::with_jvm_options(&[(34, &[])], &agent);
    let on_device =
        project.finish(network.hazmut(&project, "run", &format!("{arguments} --device")));

    assert_eq!(statuses(&on_device), statuses(&on_jvm));
    assert_eq!(on_device.tests.len(), on_jvm.tests.len());
    let device = &network.devices[0];
    let installed = ["com.example.app", "com.example.app.test"];
    assert_eq!(device.journal("install"), installed);
    let (executed, mutants) = (device.journal("test").len(), statuses(&on_device).len());
    let (tests, processes) = (on_device.tests.len(), device.journal("process").len());
    println!("{mutants} mutants, {tests} tests: {executed} executions in {processes} processes");
    (mutants, tests, executed)
}

/// The whole sample starts hundreds of JVMs, so only `HAZMUT_SAMPLE_SHARD=1/1` takes it.
#[test]
#[ignore = "slow: scripts/test-slow runs it"]
fn a_share_of_the_sample_gets_its_jvm_verdicts() {
    let shard = env::var("HAZMUT_SAMPLE_SHARD").unwrap_or("1/20".into());
    let (mutants, tests, executed) = compare_with_the_jvm(&format!("--shard {shard}"));
    // The baseline's two passes would outweigh the few mutants of a share.
    let baseline = if shard == "1/1" { 0 } else { 2 * tests };
    assert!((executed - baseline) * 5 <= mutants * tests);
}
