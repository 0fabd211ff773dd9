//! Compiles every mutant of some cases, alone and switched, and records what each one does.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use hazmut::coverage::blocks;
use hazmut::emit;
use hazmut::mutate::Mutant;

use hazmut::source::Language;

use crate::support::tools::{self, Tool};

/// What one version of a case did.
#[derive(Debug)]
pub struct Trace {
    pub hits: Vec<usize>,
    pub events: String,
}

pub struct Executed {
    pub original: Trace,
    pub switched_off: Trace,
    /// For each mutant: its own tree, and the switched build with it on.
    pub mutants: Vec<(Trace, Trace)>,
}

fn run(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    let errors: Vec<_> = complaints.lines().collect();
    let is_relevant = |(at, _): &(usize, &&str)| {
        errors[at.saturating_sub(2)..=*at]
            .iter()
            .any(|line| line.contains("rror") || line.contains("Exception"))
    };
    let relevant: Vec<_> =
        errors.iter().enumerate().filter(is_relevant).map(|(_, line)| *line).collect();
    assert!(
        output.status.success(),
        "{:?} failed:\n{}",
        command.get_program(),
        relevant.join("\n")
    );
    String::from_utf8(output.stdout).unwrap()
}

/// Every case has at least one mutant. One compiler run takes all versions, each in its own package.
pub fn execute(cases: &[Vec<Mutant>]) -> Vec<Executed> {
    let work = tempfile::tempdir().unwrap();
    let language = cases[0][0].source.language;
    let (mut sources, mut runs) = (Vec::new(), Vec::new());
    for (case, mutants) in cases.iter().enumerate() {
        let source = &mutants[0].source;
        let probes: Vec<_> =
            blocks::find(mutants[0].code()).iter().map(|block| block.probe).collect();
        let switched = crate::support::mutants::switched(source, mutants, &probes);
        assert_eq!(switched.left_out, [], "in {mutants:?}");
        let mut add = |version: String, bytes: &[u8]| {
            let package = format!("case{case}{version}");
            let path =
                work.path().join(&package).join(source.path.as_str().rsplit('/').next().unwrap());
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(&path, [format!("package {package}; ").as_bytes(), bytes].concat()).unwrap();
            sources.push(path);
            runs.push(format!("{package}:-1"));
        };
        add("original".into(), &source.bytes);
        add("switched".into(), &switched.bytes);
        for (number, mutant) in mutants.iter().enumerate() {
            add(format!("mutant{number}"), &emit::mutated_source(mutant));
        }
        runs.extend((0..mutants.len()).map(|number| format!("case{case}switched:{number}")));
    }
    let mut traces = trace(work.path(), language, &sources, &runs);
    let mut take = |run: String| traces.remove(&run).unwrap();
    let executed = |(case, mutants): (usize, &Vec<Mutant>)| Executed {
        original: take(format!("case{case}original:-1")),
        switched_off: take(format!("case{case}switched:-1")),
        mutants: (0..mutants.len())
            .map(|number| {
                (
                    take(format!("case{case}mutant{number}:-1")),
                    take(format!("case{case}switched:{number}")),
                )
            })
            .collect(),
    };
    cases.iter().enumerate().map(executed).collect()
}

fn trace(
    work: &Path,
    language: Language,
    sources: &[PathBuf],
    runs: &[String],
) -> HashMap<String, Trace> {
    let repository = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (harness, classes) = (work.join("harness"), work.join("classes"));
    let mut libraries = vec![harness.clone(), tools::android_all()];
    libraries.extend(tools::with_dependencies(&["org.mockito:mockito-core:5.14.2"]));
    if language == Language::Kotlin {
        libraries.extend([
            tools::kotlin_stdlib(),
            Tool::Kotlin.home().join("lib/kotlinx-coroutines-core-jvm.jar"),
        ]);
    }
    let class_path = tools::join(libraries);
    let harness_sources = [
        "tests/fixtures/rewrites/Tracer.java",
        "tests/fixtures/rewrites/Build.java",
        "runtime/hazmut/runtime/Hazmut.java",
        "samples/carfinder/src/test/java/android/os/Binder.java",
        "samples/carfinder/src/test/java/android/util/Log.java",
    ];
    run(tools::javac()
        .arg("-cp")
        .arg(&class_path)
        .arg("-d")
        .arg(&harness)
        .args(harness_sources.map(|path| repository.join(path))));
    let mut compiler = match language {
        Language::Java => tools::javac(),
        Language::Kotlin => tools::kotlinc(),
    };
    if language == Language::Kotlin {
        compiler.args(["-Xcontext-parameters", "-Xexplicit-backing-fields"]);
    }
    run(compiler
        .args(["-J-XX:TieredStopAtLevel=1", "-J-Xmx1500m", "-nowarn", "-cp"])
        .arg(&class_path)
        .arg("-d")
        .arg(&classes)
        .args(sources));
    let output = run(tools::java()
        .args(["-XX:TieredStopAtLevel=1", "-cp"])
        .arg(&class_path)
        .arg("Tracer")
        .arg(&classes)
        .args(runs));
    let parse = |line: &str| {
        let [run, hits, events] = line.splitn(3, '\t').collect::<Vec<_>>()[..] else {
            panic!("the tracer printed {line}")
        };
        (
            run.to_owned(),
            Trace {
                hits: hits.split_whitespace().map(|number| number.parse().unwrap()).collect(),
                events: events.to_owned(),
            },
        )
    };
    output.lines().map(parse).collect()
}
