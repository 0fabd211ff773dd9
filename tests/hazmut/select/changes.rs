//! Each kind of change, against the real coverage of tests/projects/selection.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use hazmut::change::diff;
use hazmut::coverage::store::Coverage;
use hazmut::project::snapshot::Snapshot;
use hazmut::select::selection::Selection;

use super::succeed;
use crate::run::Project;

const PROJECT: &str = "tests/projects/selection";
const FLOW: &str = "app/src/main/java/app/Flow.java";
const LIMITS: &str = "app/src/main/java/app/Limits.java";
const SHAPE: &str = "app/src/main/java/app/Shape.java";
const CACHE: &str = "app/src/main/java/app/Cache.java";
const FLOW_TEST: &str = "app/src/test/java/app/FlowTest.java";
const METER: &str = "kit/src/main/kotlin/kit/Meter.kt";
const APP_TESTS: usize = 26;
const ALL_TESTS: usize = 38;

struct Collected {
    version: Snapshot,
    coverage: Coverage,
    lines: serde_json::Value,
    warnings: String,
}

static OLD: LazyLock<Collected> = LazyLock::new(|| {
    let project = Project::copy(PROJECT);
    let (lines, warnings) = succeed(&project, "coverage", &["--format", "json"]);
    let stored = fs::read(project.out().join("coverage.json")).unwrap();
    Collected {
        version: version(&project.root),
        coverage: serde_json::from_slice(&stored).unwrap(),
        lines: serde_json::from_str(&lines).unwrap(),
        warnings,
    }
});

fn version(root: &Path) -> Snapshot {
    let project = hazmut::project::Project::discover(root).unwrap();
    Snapshot::read(&project, &root.join("hazmut-out"))
}

fn after(edit: impl FnOnce(&Project)) -> Selection {
    let project = Project::copy(PROJECT);
    edit(&project);
    let (old, new) = (&OLD.version, &version(&project.root));
    Selection::of(&diff::between(old, new, Some(&OLD.coverage)), old, new, &OLD.coverage)
}

#[track_caller]
fn replacing(file: &str, old: &str, new: &str) -> Selection {
    after(|project| project.replace(file, old, new))
}

/// `expected` are methods, with commas between them.
#[track_caller]
fn assert_selects(selection: Selection, expected: &str) {
    let found: BTreeSet<_> = selection.selected.keys().map(|test| test.method.as_str()).collect();
    let expected: BTreeSet<_> = expected.split_terminator(", ").collect();
    assert_eq!(found, expected, "{:#?}", selection.reasons);
}

#[track_caller]
fn assert_each(file: &str, cases: &[(&str, &str, &str)]) {
    for (old, new, expected) in cases {
        println!("{old} => {new}");
        assert_selects(replacing(file, old, new), expected);
    }
}

#[track_caller]
fn assert_wide(selection: Selection, count: usize, reason: &str) {
    let reasons = selection.reasons.join("\n");
    assert_eq!(selection.selected.len(), count, "{reasons}");
    assert!(reasons.contains(reason), "{reasons}");
}

#[test]
fn probes_break_no_test_and_a_block_that_throws_counts() {
    assert_eq!(
        OLD.coverage.tests.iter().filter(|test| test.id.method != "ignored").count(),
        ALL_TESTS
    );
    assert!(OLD.coverage.tests.iter().all(|test| test.blocks.is_some()));
    let test = OLD.lines["tests"]
        .as_array()
        .unwrap()
        .iter()
        .find(|test| test["test"] == "app.FlowTest#recovers");
    assert_eq!(test.unwrap()["lines"][FLOW], serde_json::json!([41, 42, 44]));
}

#[test]
fn a_file_whose_probes_do_not_compile_counts_as_reached_by_every_test() {
    let clash = "app/src/main/java/app/Clash.java";
    let unprobed = OLD.coverage.unprobed(&OLD.version);
    assert_eq!(Vec::from_iter(unprobed.iter().map(|path| path.as_str())), [clash]);
    assert!(OLD.warnings.contains(clash), "{}", OLD.warnings);
    let selection = replacing(clash, "return hazmut", "return -hazmut");
    assert_wide(selection, ALL_TESTS, "has no probe");
}

#[test]
fn comments_formatting_order_and_place_change_nothing() {
    let kind = "static String kind(Object value) {\n        return \"object\";\n    }";
    let selection = after(|project| {
        project.replace(FLOW, kind, "");
        project.replace(FLOW, "class Flow {", &format!("class Flow {{ {kind}"));
        project.replace(FLOW, "{\n            return -1;\n        }", "return /* down */ - 1;");
        project.replace(FLOW, "import java", "import java.util.*;\nimport java");
        project.replace(METER, "return 0", "// none\n return 0;");
        project.replace(METER, "(val x: Int)", "(\n    val x: Int,\n)");
        project.write("README.md", "Reworded.");
        let moved = project.root.join("kit/src/main/kotlin/Meter.kt");
        fs::rename(project.root.join(METER), moved).unwrap();
    });
    assert_selects(selection, "");
    assert_each(FLOW, &[("\"many\"", "\"ma ny\"", "many")]);
}

#[test]
fn an_edit_selects_the_tests_that_take_its_edge() {
    assert_each(
        FLOW,
        &[
            ("x < 0", "x < 1", "negative, zero, positive"),
            ("return -1;", "return -3;", "negative"),
            ("? 0 : 1", "? 0 : 2", "positive"),
            ("return x == 0", "x++; return x == 0", "zero, positive"),
            ("abs(x) >", "abs(x) >=", "huge"),
            ("return \"one\";", "", "one"),
            ("case 2:", "case 3: return \"three\"; case 2:", "many"),
            ("case 2:", "case 4:", "two, many"),
            ("-> 10", "-> 11", "small"),
            ("yield 20", "yield 21", "large"),
            ("return -2", "return -3", "recovers"),
            ("(NumberFormatException", "(Error", "parses, recovers"),
            ("return 100", "return 101", "anonymous"),
            ("x, 200", "x, 201", "lambda"),
        ],
    );
    assert_each(
        METER,
        &[
            ("\"near\"", "\"close\"", "near"),
            ("return -1", "return -2", "has no text"),
            ("known.length", "known.length + 1", "hasText"),
            ("return it }", "return -it }", "findsEven"),
            ("return 0", "return 1", "findsNone"),
            ("scale > 0", "scale > 1", "runsListener"),
        ],
    );
}

#[test]
fn code_that_does_not_run_counts_where_it_decides_a_type() {
    assert_each(FLOW, &[("7 : 8", "7 : 9", ""), ("7 : 8", "7 : 8.0", "shows")]);
    let (same, other) = ("ratio() = 2", "ratio() = 1L");
    assert_each(METER, &[("ratio() = 1", same, ""), ("ratio() = 1", other, "neverCalls")]);
}

#[test]
fn inserting_an_anonymous_class_does_not_shift_the_others() {
    let first = "IntSupplier first =";
    let inserted = "new IntSupplier() { public int getAsInt() { return 1; } }.getAsInt();";
    let selection = after(|project| {
        project.replace(FLOW, first, &format!("{inserted} {first}"));
        project.replace(FLOW, "x, 200", "x, 201");
    });
    let lines = selection.reasons.iter().map(|reason| reason.split(':').nth(1).unwrap());
    assert_eq!(Vec::from_iter(lines), ["57", "63"], "{:#?}", selection.reasons);
    assert_selects(selection, "anonymous, lambda");
}

#[test]
fn a_constant_selects_the_tests_that_run_a_copy_of_it() {
    assert_each(LIMITS, &[("BASE = 5", "BASE = 6", "huge"), ("LEAST = 1", "LEAST = 2", "least")]);
    assert_each(METER, &[("FAR = 100", "FAR = 10", "far, near")]);
}

#[test]
fn a_declaration_selects_the_tests_that_use_its_name_or_its_class() {
    let overload = "class Flow { static String kind(String text) { return text; }";
    assert_each(
        FLOW,
        &[
            ("class Flow {", overload, "overload"),
            ("class Flow {", "class Flow { private int unused() { return 1; }", ""),
            // A parameter of that name is no use of it.
            ("class Flow {", "class Flow { private static int value;", ""),
            ("java.lang.Math.abs", "java.lang.StrictMath.abs", "huge"),
        ],
    );
    let users = "corners, inherits, throwsEarly";
    let to_string = "Shape { public String toString() { return \"\"; }";
    assert_each(
        SHAPE,
        &[
            ("corners = 3", "corners = 4", users),
            ("Shape {", to_string, users),
            ("class Shape", "@Deprecated class Shape", users),
            ("Square extends Shape", "Square", "inherits"),
            ("Integer.parseInt(text)", "text", "throwsEarly"),
        ],
    );
    assert_each(METER, &[("val x: Int", "val x: Int, val y: Int = 0", "points")]);
    let from_java = replacing(METER, "scale = 4", "scale = 5");
    assert!(from_java.selected.keys().any(|test| test.method == "usesKotlin"));
}

#[test]
fn code_that_runs_once_selects_all_that_use_what_it_made() {
    assert_each(
        CACHE,
        &[("\"log\"", "-1", "firstUse, secondUse"), ("made once", "made", "firstUse, secondUse")],
    );
}

#[test]
fn a_test_that_may_see_what_a_selected_one_leaves_in_a_static_is_selected() {
    let tally = "app/src/main/java/app/Tally.java";
    assert_each(tally, &[("return 0", "return 1", "writes, reads")]);
    let writes = "Tally.count = 1; return -1;";
    assert_each(FLOW, &[("return -1;", writes, "negative, writes, reads")]);
}

#[test]
fn new_and_changed_tests_and_their_helpers_are_selected() {
    let new = "@Test public void fresh() {} @Test public void zero";
    assert_each(
        FLOW_TEST,
        &[
            ("@Test public void zero", new, "fresh"),
            ("Flow.sign(4)", "Flow.sign(5)", "positive"),
            ("return Flow.name(x)", "return Flow.name(+x)", "one, two"),
            ("@Ignore ", "", "ignored"),
        ],
    );
    let heir = "package app; public class HeirTest extends ShapeTest {}";
    let inherited = after(|project| project.write("app/src/test/java/app/HeirTest.java", heir));
    let own = inherited.selected.keys().filter(|test| test.class == "app.HeirTest");
    assert_eq!((own.count(), inherited.total()), (6, ALL_TESTS + 6));
    // Two of them use a cache, as their originals do.
    assert_eq!(inherited.selected.len(), 6 + 2);

    let renamed = replacing(FLOW_TEST, "void zero", "void nought");
    assert_eq!(renamed.total(), ALL_TESTS);
    assert_selects(renamed, "nought");
}

#[test]
fn what_cannot_be_analysed_selects_its_module_and_those_that_depend_on_it() {
    let unknown = "is not source that can be analysed";
    for (file, count) in [
        ("app/src/main/resources/app.properties", APP_TESTS),
        ("app/src/main/AndroidManifest.xml", APP_TESTS),
        ("kit/src/main/resources/kit.properties", ALL_TESTS),
        ("gradle.properties", ALL_TESTS),
    ] {
        assert_wide(after(|project| project.write(file, "changed")), count, unknown);
    }
    let broken = replacing(FLOW, "return -1;", "return -1 +* ;");
    assert_wide(broken, APP_TESTS, "could not be parsed");
}

#[test]
fn code_that_lists_members_is_affected_by_one_that_it_does_not_name() {
    const LISTER: &str = "app/src/main/java/app/Lister.java";
    let project = Project::copy(PROJECT);
    let text =
        "class Lister { int count(Class<?> type) { return type.getDeclaredFields().length; } }";
    project.write(LISTER, text);
    let old = version(&project.root);
    let is_affected = || {
        let changes = diff::between(&old, &version(&project.root), None).changes;
        changes.iter().flat_map(|change| &change.affected).any(|code| code.file.as_str() == LISTER)
    };
    project.replace(FLOW, "return -1;", "return -2;");
    assert!(!is_affected());
    project.replace(LIMITS, "BASE = 5", "BASE = 5, TOP = 9");
    assert!(is_affected());
}

#[test]
fn graphs_are_built_only_for_files_that_changed() {
    let project = Project::copy(PROJECT);
    project.replace(LIMITS, "BASE = 5", "BASE = 6");
    let impact = diff::between(&OLD.version, &version(&project.root), None);
    assert_eq!(Vec::from_iter(impact.compared.iter().map(|path| path.as_str())), [LIMITS]);
}
