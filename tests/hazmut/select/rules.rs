//! The rules of selection one by one, on the cases in tests/fixtures/selection. Nothing is built.
//!
//! A case starts with `=== TITLE`, and each of its files with `--- NAME`. `«old¦new»` is an edit.
//! A line that ends in `// +` or `// -` stands for a test that enters the blocks starting there,
//! and that must or must not be selected. After the title, `known: ID, ..` adds tests that enter no
//! block, of which `Flaky#one` is flaky, and `selects: ID, ..` lists the known and new tests to select.

use std::collections::BTreeSet;

use hazmut::change::diff;
use hazmut::coverage::probes::Probes;
use hazmut::coverage::store::{Coverage, CoveredTest};
use hazmut::emit::BlockId;
use hazmut::project::Project;
use hazmut::project::snapshot::{Snapshot, SourceRole};
use hazmut::results::TestId;
use hazmut::select::selection::Selection;
use hazmut::source::RelativePath;
use regex::Regex;

use crate::support::mutants::folder_of;

type Files = Vec<(String, String)>;

/// `side` is `$1` for the old version and `$2` for the new. A file with no text is absent.
fn files(sections: &[&str], side: &str) -> Files {
    let edit = Regex::new("«([^¦]*)¦([^»]*)»").unwrap();
    let file = |section: &&str| {
        let (name, text) = section.split_once('\n').unwrap();
        let path = match name.split_once('/') {
            Some((set, name)) => format!("src/{set}/java/{name}"),
            None if name.ends_with(".gradle") => name.to_owned(),
            None => format!("src/main/java/{name}"),
        };
        (path, edit.replace_all(text, side).into_owned())
    };
    sections.iter().map(file).filter(|(_, text)| !text.trim().is_empty()).collect()
}

fn version(files: &Files) -> Snapshot {
    let folder = folder_of(files.clone());
    let project = Project::discover(folder.path()).unwrap();
    Snapshot::read(&project, &folder.path().join("hazmut-out"))
}

fn test(name: &str, blocks: Option<Vec<BlockId>>) -> CoveredTest {
    CoveredTest {
        id: TestId::parse(":test", name),
        blocks,
        has_passed: true,
        is_indivisible: name.starts_with("Whole#"),
    }
}

/// Each test is named after its mark and its line.
fn coverage(old: &Snapshot, files: &Files) -> Coverage {
    let probes = Probes::place(old, SourceRole::UnitTest);
    let mut coverage = Coverage::new(old, SourceRole::UnitTest, probes, String::new());
    for (path, text) in files {
        for (index, line) in text.lines().enumerate() {
            let Some((code, mark @ ("+" | "-"))) = line.rsplit_once("// ") else {
                continue;
            };
            let blocks = coverage.files[&RelativePath::new(path)]
                .iter()
                .filter(|block| text[..block.start as usize].matches('\n').count() == index);
            let blocks = Vec::from_iter(blocks.map(|block| block.id));
            assert!(!blocks.is_empty(), "no block starts in {line}");
            let name = format!("{mark}#{}", code.trim());
            coverage.tests.push(test(&name, Some(blocks)));
        }
    }
    coverage
}

fn complaint(case: &str) -> Option<String> {
    let sections = Vec::from_iter(case.split("\n--- "));
    let title = sections[0];
    let listed = |key| {
        let list = title.lines().find_map(|line| line.strip_prefix(key));
        list.unwrap_or_default().split_terminator(", ")
    };
    let before = files(&sections[1..], "$1");
    let (old, new) = (&version(&before), &version(&files(&sections[1..], "$2")));
    let mut coverage = coverage(old, &before);
    let known = listed("known: ").map(|name| test(name, (name != "Flaky#one").then(Vec::new)));
    coverage.tests.extend(known);
    let marked =
        coverage.tests.iter().map(|test| test.id.to_string()).filter(|name| name.starts_with('+'));
    let expected = BTreeSet::from_iter(marked.chain(listed("selects: ").map(str::to_owned)));
    let selection = Selection::of(&diff::between(old, new, Some(&coverage)), old, new, &coverage);
    let found = BTreeSet::from_iter(selection.selected.keys().map(ToString::to_string));
    let wrong = Vec::from_iter(found.symmetric_difference(&expected));
    (!wrong.is_empty()).then(|| format!("{title}: {wrong:#?}\n{:#?}", selection.reasons))
}

fn assert_cases(text: &str) {
    let cases = Vec::from_iter(text.split("=== ").skip(1));
    assert!(!cases.is_empty());
    let complaints = Vec::from_iter(cases.into_iter().filter_map(complaint));
    assert!(complaints.is_empty(), "{}", complaints.join("\n"));
}

#[test]
fn java_declarations() {
    assert_cases(include_str!("../../fixtures/selection/java.txt"));
}

#[test]
fn kotlin_declarations() {
    assert_cases(include_str!("../../fixtures/selection/kotlin.txt"));
}

#[test]
fn jumps_and_scopes() {
    assert_cases(include_str!("../../fixtures/selection/flow.txt"));
}

#[test]
fn tests_and_their_stand_ins() {
    assert_cases(include_str!("../../fixtures/selection/tests.txt"));
}
