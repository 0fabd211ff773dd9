//! The newest syntax of both languages gets its mutants.

use hazmut::analysis::Analysis;
use hazmut::source::Language;

use super::execution::execute;
use super::rewrites::path;

pub const JAVA: &str = include_str!("../../fixtures/syntax/Example.java");
pub const KOTLIN: &str = include_str!("../../fixtures/syntax/Example.kt");

/// Each operator that a source lists, with the line that lists it.
fn listed(source: &str) -> Vec<(u32, String)> {
    let mut listed = Vec::new();
    for (number, line) in (1..).zip(source.lines()) {
        let operators = line.split_once("// => ").unwrap_or_default().1;
        listed.extend(operators.split_whitespace().map(|operator| (number, operator.to_owned())));
    }
    listed
}

/// Keeps only the mutants of operators that the source lists somewhere.
fn analyse(language: Language, source: &str) -> Analysis {
    let listed = listed(source);
    let mut analysis = super::analyse(&[(path(language), source)]);
    analysis
        .mutants
        .retain(|mutant| listed.iter().any(|(_, name)| name == mutant.operator.as_str()));
    analysis
}

#[test]
fn the_newest_syntax_has_the_mutants_that_it_lists() {
    for (language, source) in [(Language::Java, JAVA), (Language::Kotlin, KOTLIN)] {
        let mutants = analyse(language, source).mutants;
        assert_eq!(mutants[0].tree.damage, []);
        let found = mutants.iter().map(|mutant| (mutant.line(), mutant.operator.to_string()));
        assert_eq!(Vec::from_iter(found), listed(source));
    }
}

/// Java has no such test, since the tests' JDK is too old for its syntax.
#[test]
fn mutants_and_probes_in_the_newest_kotlin_compile_and_run_alike() {
    let executed = execute(&[analyse(Language::Kotlin, KOTLIN).mutants]).remove(0);
    assert_eq!(executed.switched_off.events, executed.original.events);
    assert!(!executed.switched_off.hits.is_empty());
    for (alone, switched) in executed.mutants {
        assert_eq!(switched.events, alone.events);
    }
}
