//! A selection as arguments for the tools that run tests, quoted for a POSIX shell.
//!
//! Given no filter, each of these tools runs everything. So an empty selection gets a filter that
//! matches nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::selection::Selection;
use crate::change::declared_tests::ANY_METHOD;
use crate::process::quote;
use crate::project::BuildSystem;
use crate::project::model::{Model, Module, Suite};
use crate::results::TestId;

const NO_TEST: &str = "hazmut.NoTestIsSelected";

/// A class and one of its methods, or with `None` all of them.
type Pattern<'a> = (&'a str, Option<&'a str>);

/// The tests of each suite. A class goes whole if all of it is selected, or if a name in it is one
/// that filters misread: a parameterised test's, or one with their own punctuation.
fn patterns(selection: &Selection) -> BTreeMap<&str, BTreeSet<Pattern<'_>>> {
    fn class(test: &TestId) -> (&str, &str) {
        (&test.suite, if test.is_in_suite() { &test.within } else { &test.class })
    }
    let mut divided: BTreeSet<_> = selection.left_out.iter().map(class).collect();
    for test in selection.selected.keys() {
        let is_plain = |letter: char| letter.is_alphanumeric() || " _$-'".contains(letter);
        if test.is_in_suite() || test.method == ANY_METHOD || !test.method.chars().all(is_plain) {
            divided.remove(&class(test));
        }
    }
    // Its tests may have other names by now.
    for test in &selection.optional {
        divided.remove(&class(test));
    }
    // A new test is known by its method alone, which there may stand for several.
    for test in selection.left_out.iter().filter(|test| test.method.contains('[')) {
        divided.remove(&class(test));
    }
    let mut suites = BTreeMap::<_, BTreeSet<_>>::new();
    for test in selection.selected.keys() {
        let method = divided.contains(&class(test)).then(|| test.method.as_str());
        suites.entry(test.suite.as_str()).or_default().insert((class(test).1, method));
    }
    suites
}

fn spell((class, method): Pattern, separator: char) -> String {
    method.map_or(class.to_owned(), |method| format!("{class}{separator}{method}"))
}

fn listed(selection: &Selection, names_methods: bool) -> String {
    let patterns: BTreeSet<_> = patterns(selection)
        .into_values()
        .flatten()
        .map(|(class, method)| (class, method.filter(|_| names_methods)))
        .map(|pattern| spell(pattern, '#'))
        .collect();
    if patterns.is_empty() { NO_TEST.to_owned() } else { Vec::from_iter(patterns).join(",") }
}

/// Tasks, each with its filters. Gradle fails on a filter that matches nothing, so an empty
/// selection is a dry run.
pub fn gradle(selection: &Selection, build: BuildSystem) -> String {
    let mut words = Vec::new();
    for (suite, patterns) in patterns(selection) {
        words.push(quote(if build == BuildSystem::Gradle { suite } else { "test" }));
        words.extend(
            patterns.into_iter().map(|pattern| format!("--tests {}", quote(&spell(pattern, '.')))),
        );
    }
    if words.is_empty() { "--dry-run".to_owned() } else { words.join(" ") }
}

/// One filter holds for every execution, in place of its own includes. So it names whole classes
/// if any has an old Surefire, and is `None` if a module has several, whose tests it would mix up.
pub fn maven(selection: &Selection, model: Option<&Model>) -> Option<String> {
    let mut modules = model.into_iter().flat_map(|model| &model.modules);
    let has_several =
        |module: &Module| module.suites.iter().filter(|suite| !suite.is_late).count() > 1;
    if modules.any(has_several) && !selection.selected.is_empty() {
        return None;
    }
    let mut suites = model.into_iter().flat_map(Model::suites);
    // Once the filter names a method, Surefire runs no class that the filter does not name.
    let reaches_other_classes = |test: &TestId| test.is_in_suite() || test.method == ANY_METHOD;
    let names_methods =
        suites.all(Suite::filters_methods) && !selection.selected.keys().any(reaches_other_classes);
    let tests = listed(selection, names_methods);
    let filter = quote(&format!("-Dtest={tests}"));
    Some(format!("{filter} -Dsurefire.failIfNoSpecifiedTests=false -DfailIfNoTests=false"))
}

/// For `am instrument`, on the device's shell.
pub fn instrument(selection: &Selection) -> String {
    if selection.selected.is_empty() {
        // A class that does not exist would be reported as a failure.
        format!("-e package {}", NO_TEST.to_lowercase())
    } else {
        format!("-e class {}", quote(&listed(selection, true)))
    }
}
