//! Mutants compile, change what they claim to, and do the same alone and in the switched build.

use std::collections::BTreeMap;

use hazmut::analysis;
use hazmut::api::Catalog;
use hazmut::emit;
use hazmut::mutate::{Mutant, Operator};
use hazmut::source::Language;

use super::execution::execute;

const JAVA_CASES: &str = include_str!("../../fixtures/rewrites/cases.java");
const KOTLIN_CASES: &str = include_str!("../../fixtures/rewrites/cases.kt");

/// Each case as its title and a whole file.
pub fn cases(language: Language) -> Vec<(&'static str, String)> {
    let mut parts =
        if language == Language::Java { JAVA_CASES } else { KOTLIN_CASES }.split("// case: ");
    let imports = parts.next().unwrap();
    parts
        .map(|case| case.split_once('\n').unwrap())
        .map(|(title, code)| (title, format!("{imports}{code}")))
        .collect()
}

pub fn path(language: Language) -> &'static str {
    if language == Language::Java {
        "src/main/java/Example.java"
    } else {
        "src/main/kotlin/Example.kt"
    }
}

fn mutants_of(language: Language, source: &str) -> Vec<Mutant> {
    super::analyse(&[(path(language), source)]).mutants
}

#[test]
fn the_cases_have_exactly_the_mutants_that_they_list() {
    let mut faults = Vec::new();
    for language in [Language::Java, Language::Kotlin] {
        for (title, source) in cases(language) {
            let mut found: BTreeMap<usize, Vec<String>> = BTreeMap::new();
            for mutant in mutants_of(language, &source) {
                found.entry(mutant.line() as usize).or_default().push(mutant.operator.to_string());
            }
            for (number, line) in (1..).zip(source.lines()).skip(1) {
                let mut operators = found.remove(&number).unwrap_or_default();
                operators.sort();
                if operators.join(" ") != line.split_once("// => ").unwrap_or_default().1 {
                    faults.push(format!("{title}: {} has {operators:?}", line.trim()));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn each_operator_makes_the_mutants_that_its_examples_show() {
    let catalog = Catalog::load(&[]).unwrap();
    let operators = Operator::load_all(&catalog, &[]).unwrap();
    assert_eq!(operators.len(), 38);
    assert_eq!(analysis::check_examples(&catalog, &operators), [""; 0]);
}

fn mutants_run_alike_alone_and_switched(language: Language) {
    let catalog = Catalog::load(&[]).unwrap();
    let operators = Operator::load_all(&catalog, &[]).unwrap();
    let example = |operator: &Operator| {
        let example = operator
            .examples
            .iter()
            .find(|example| example.language == language && !example.after.is_empty());
        analysis::example_findings(
            &catalog,
            &operators,
            operator,
            example.expect("an example in each language"),
        )
        .mutants
    };
    let mut all: Vec<_> = operators.iter().map(example).collect();
    all.extend(cases(language).iter().map(|(_, source)| mutants_of(language, source)));

    let mut faults = Vec::new();
    for (index, (mutants, executed)) in all.iter().zip(execute(&all)).enumerate() {
        assert_eq!(
            executed.switched_off.events, executed.original.events,
            "with no mutant on, in {mutants:?}"
        );
        for (number, (mutant, (alone, switched))) in
            mutants.iter().zip(executed.mutants).enumerate()
        {
            let what = format!("{mutant:?} {:?}", emit::changed_lines(mutant));
            let is_reached = executed.switched_off.hits.contains(&number);
            let differs = alone.events != executed.original.events;
            if switched.events != alone.events {
                faults.push(format!(
                    "{what} did\n{}\nalone, but switched\n{}",
                    alone.events, switched.events
                ));
            } else if differs && !is_reached {
                faults.push(format!("{what} changes what happens, yet counts as not covered"));
            } else if !differs && index < operators.len() {
                faults.push(format!(
                    "{what} changes nothing in its operator's example: {}",
                    alone.events
                ));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

#[test]
fn java_mutants_run_alike_alone_and_switched() {
    mutants_run_alike_alone_and_switched(Language::Java);
}

#[test]
fn kotlin_mutants_run_alike_alone_and_switched() {
    mutants_run_alike_alone_and_switched(Language::Kotlin);
}

#[test]
fn the_switched_file_grows_by_little_for_each_nested_mutant() {
    let size = |depth: usize| {
        let nested = (0..depth).fold("m".to_owned(), |inner, _| {
            format!("pick({inner}.getLastKnownLocation(\"gps\").distanceTo(a))")
        });
        let source = format!(
            "import android.location.*; abstract class E {{ abstract LocationManager pick(float f); Object f(LocationManager m, Location a) {{ return {nested}; }} }}"
        );
        let mutants = mutants_of(Language::Java, &source);
        assert_eq!(mutants.len(), depth * 4);
        crate::support::mutants::switched(&mutants[0].source, &mutants, &[]).bytes.len()
    };
    let (small, large) = (size(40), size(160));
    assert!(large < small * 4, "{large} bytes against {small}");
}
