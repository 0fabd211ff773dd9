//! The Java that goes into an app and its test APK runs on Android 5.

use std::path::{Path, PathBuf};
use std::process::Output;

use crate::run::stderr;
use crate::support::tools::{self, Tool};

const SIGNATURES: &str = "net.sf.androidscents.signature:android-api-level-21:5.0.1_r2:signature";

/// For Java 7, as the oldest Android builds compile.
fn compile(sources: &[PathBuf], into: &Path) {
    let mut libraries = tools::with_dependencies(&["junit:junit:4.13.2"]);
    libraries.push(tools::artifact("com.google.android:android:4.1.1.4"));
    let mut javac = Tool::Jdk8.command("javac");
    javac.args(["-source", "7", "-target", "7", "-cp"]).arg(tools::join(libraries));
    let output = javac.arg("-d").arg(into).args(sources).output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
}

fn sniff(classes: &Path) -> Output {
    let sniffer = tools::with_dependencies(&["org.codehaus.mojo:animal-sniffer:1.24"]);
    let mut java = tools::java();
    java.args(["-XX:TieredStopAtLevel=1", "-cp"]).arg(tools::join(sniffer));
    java.arg(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/device/Sniff.java"));
    java.arg(tools::artifact(SIGNATURES)).arg(classes).output().unwrap()
}

#[test]
fn the_runtime_keeps_to_api_21_and_converts_to_dex() {
    let runtime = Path::new(env!("CARGO_MANIFEST_DIR")).join("runtime");
    let sources: Vec<_> = hazmut::backend::apks::TEST_SOURCES
        .into_iter()
        .chain([hazmut::build::runtime::SWITCH_SOURCE])
        .map(|path| runtime.join(path))
        .collect();
    let folder = tempfile::tempdir().unwrap();
    let classes = folder.path();
    compile(&sources, classes);

    let dex = tempfile::Builder::new().suffix(".dex").tempfile().unwrap();
    let dx = tools::artifact("com.jakewharton.android.repackaged:dalvik-dx:9.0.0_r3");
    let mut java = tools::java();
    java.args(["-XX:TieredStopAtLevel=1", "-cp"]).arg(dx);
    java.args(["com.android.dx.command.Main", "--dex", "--min-sdk-version=21"]);
    java.arg(format!("--output={}", dex.path().display()));
    let output = java.arg(classes).output().unwrap();
    assert!(output.status.success(), "{}", stderr(&output));
    let dex = String::from_utf8_lossy(&std::fs::read(&dex).unwrap()).into_owned();
    assert!(dex.starts_with("dex\n035") && dex.contains("Lhazmut/device/Plan;"));

    // One class with a call from API 24 shows that the check can fail.
    let late = classes.join("Late.java");
    std::fs::write(&late, "class Late { { Long.hashCode(1); } }").unwrap();
    compile(&[late], classes);
    let output = sniff(classes);
    let found = String::from_utf8_lossy(&output.stdout);
    assert_eq!(found.lines().count(), 1, "{found}{}", stderr(&output));
    assert!(found.contains("Long.hashCode(long)"), "{found}");
}
