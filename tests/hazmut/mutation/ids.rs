//! A mutant's id is its own, and survives edits elsewhere.

use std::collections::BTreeSet;

use hazmut::source::Language;

use super::analyse;
use super::rewrites::{cases, path};

fn ids(language: Language, source: &str) -> Vec<String> {
    analyse(&[(path(language), source)])
        .mutants
        .iter()
        .map(|mutant| mutant.id.to_string())
        .collect()
}

#[test]
fn ids_survive_comments_blank_lines_and_new_code_with_the_same_sites() {
    // A fixed linear congruential sequence, so that every run makes the same edits.
    let mut state = 2024_u32;
    let mut one_in = |chances: u32| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 16).is_multiple_of(chances)
    };
    for language in [Language::Java, Language::Kotlin] {
        let added = match language {
            Language::Java => "long added(Location fix) { return fix.getTime(); }",
            Language::Kotlin => "fun added(fix: Fix) = fix.time",
        };
        for (title, source) in cases(language) {
            let mut edited = String::new();
            for line in source.lines() {
                edited += &format!("{}{line}\n", if one_in(3) { "\n  /* note */\n" } else { "" });
                if line.starts_with("class Example") && line.ends_with('{') {
                    edited += &format!("{added}\n");
                }
            }
            let (before, mut after) = (ids(language, &source), ids(language, &edited));
            assert_eq!(before.iter().collect::<BTreeSet<_>>().len(), before.len(), "{title}");
            assert_eq!(after.len(), before.len() + usize::from(edited.contains(added)), "{title}");
            after.retain(|id| before.contains(id));
            assert_eq!(after, before, "{title}");
        }
    }
}

#[test]
fn a_like_site_in_another_statement_does_not_shift_an_id() {
    let source = |first: &str| {
        format!(
            "class A {{ void f(android.location.Location fix) {{ {first} end = fix.getTime(); }} }}"
        )
    };
    assert_eq!(
        ids(Language::Java, &source("start = fix.getTime();"))[1..],
        ids(Language::Java, &source(""))
    );
}
