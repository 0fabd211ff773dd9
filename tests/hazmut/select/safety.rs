//! The property that selection exists for: a test whose outcome an edit changes is selected.
//!
//! A test is one input to a generated program. Every version is compiled and run for real.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::Command;

use hazmut::change::diff;
use hazmut::coverage::probes::Probes;
use hazmut::coverage::store::{Coverage, CoveredTest};
use hazmut::emit::{self, Counter, Hits, Numbering};
use hazmut::project::Project;
use hazmut::project::snapshot::{Snapshot, SourceRole};
use hazmut::results::TestId;

use hazmut::build::{runtime, wire};
use hazmut::select::selection::Selection;
use hazmut::source::{Language, RelativePath};

use super::generated::{INPUT_BITS, Program};
use crate::run::stderr;
use crate::support::tools;

const INPUTS: usize = 1 << INPUT_BITS;
const CLASS: &str = "Subject";

const NUMBERING: Numbering = Numbering { mutant_count: 0, block_count: u32::MAX };

/// For each class, each input's outcome and hits.
type Runs = HashMap<String, Vec<(String, Hits)>>;

#[test]
fn no_java_test_whose_outcome_changes_is_left_out() {
    assert_safe(Language::Java, "java", 30, 12);
}

#[test]
fn no_kotlin_test_whose_outcome_changes_is_left_out() {
    assert_safe(Language::Kotlin, "kt", 6, 8);
}

fn assert_safe(language: Language, extension: &str, programs: u64, edits: u64) {
    let text = |seed, edit, class: &str| {
        let program = Program { language, seed, edit };
        program.text(class)
    };
    let folder = tempfile::tempdir().unwrap();
    let path = RelativePath::new(format!("src/main/java/{CLASS}.{extension}"));
    let file = path.under(folder.path());
    fs::create_dir_all(file.parent().unwrap()).unwrap();
    fs::write(file, text(0, None, CLASS)).unwrap();
    let project = Project::discover(folder.path()).unwrap();
    let layout = Snapshot::read(&project, &folder.path().join("hazmut-out"));
    let version = |seed, edit| {
        let bytes = text(seed, edit, CLASS).into_bytes();
        layout.clone().with([(path.clone(), bytes)].into())
    };

    let mut classes = Vec::new();
    for seed in 0..programs {
        let probes = Probes::place(&version(seed, None), SourceRole::UnitTest);
        let (source, probes) = probes.files().next().unwrap();
        let probed =
            String::from_utf8(emit::switched_source(source, &[], probes, NUMBERING).bytes).unwrap();
        let name = format!("Probed{seed}");
        classes.push((name.clone(), probed.replace(CLASS, &name)));
        for edit in std::iter::once(None).chain((0..edits).map(Some)) {
            let name = class_name(seed, edit);
            classes.push((name.clone(), text(seed, edit, &name)));
        }
    }
    let runs = compile_and_run(folder.path(), extension, &classes);

    let (mut changed, mut left_out) = (0, 0);
    for seed in 0..programs {
        let (old, probed) = (version(seed, None), &runs[&format!("Probed{seed}")]);
        let outcomes = |edit| runs[&class_name(seed, edit)].iter().map(|(outcome, _)| outcome);
        assert!(
            outcomes(None).eq(probed.iter().map(|(outcome, _)| outcome)),
            "probes change program {seed}"
        );
        let probes = Probes::place(&old, SourceRole::UnitTest);
        let mut coverage = Coverage::new(&old, SourceRole::UnitTest, probes, String::new());
        coverage
            .tests
            .extend(probed.iter().enumerate().map(|(input, (_, hits))| test(input, hits)));
        for edit in (0..edits).map(Some) {
            let new = version(seed, edit);
            let selection =
                Selection::of(&diff::between(&old, &new, Some(&coverage)), &old, &new, &coverage);
            left_out += selection.left_out.len();
            let pairs = outcomes(None).zip(outcomes(edit)).zip(&coverage.tests);
            for (_, test) in pairs.filter(|((before, after), _)| before != after) {
                changed += 1;
                assert!(
                    selection.selected.contains_key(&test.id),
                    "{} is left out:\n{}\n{}",
                    test.id,
                    text(seed, None, CLASS),
                    text(seed, edit, CLASS)
                );
            }
        }
    }
    // Neither harmless edits nor selecting everything would pass for safety.
    let all = (programs * edits) as usize * INPUTS;
    assert!(changed > all / 10 && left_out > all / 5, "{changed} and {left_out} of {all}");
}

fn class_name(seed: u64, edit: Option<u64>) -> String {
    format!("Plain{seed}_{}", edit.map_or(0, |number| number + 1))
}

fn test(input: usize, hits: &Hits) -> CoveredTest {
    let blocks = Some(hits.keys().filter_map(Counter::block).collect());
    CoveredTest {
        id: TestId::parse("suite", &format!("Input#{input}")),
        blocks,
        has_passed: true,
        is_indivisible: false,
    }
}

fn compile_and_run(folder: &Path, extension: &str, classes: &[(String, String)]) -> Runs {
    let run = |command: &mut Command| {
        let output = command.current_dir(folder).output().unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
        String::from_utf8(output.stdout).unwrap()
    };
    let support = [
        ("Machine.java", include_bytes!("Machine.java").as_slice()),
        ("Hazmut.java", runtime::source(runtime::SWITCH_SOURCE)),
        ("Hits.java", runtime::source("hazmut/agent/Hits.java")),
    ];
    for (name, bytes) in support {
        fs::write(folder.join(name), bytes).unwrap();
    }
    run(tools::javac().args(["-d", "."]).args(support.map(|(name, _)| name)));
    let all = format!("All.{extension}");
    let texts = classes.iter().map(|(_, text)| text.as_str());
    fs::write(folder.join(&all), texts.collect::<String>()).unwrap();
    let mut compiler = match extension {
        "kt" => tools::kotlinc(),
        _ => tools::javac(),
    };
    run(compiler.args(["-J-XX:TieredStopAtLevel=1", "-nowarn", "-cp", ".", "-d", ".", &all]));

    let mut java = tools::java();
    java.arg("-cp").arg(tools::join([folder, &tools::kotlin_stdlib()]));
    java.args(["Machine", &INPUTS.to_string()]);
    let mut runs = Runs::new();
    for line in run(java.args(classes.iter().map(|(name, _)| name))).lines() {
        let [class, outcome, counts] = line.split('\t').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let hits = wire::hits(counts, NUMBERING);
        runs.entry(class.to_owned()).or_default().push((outcome.to_owned(), hits));
    }
    runs
}
