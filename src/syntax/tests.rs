//! What lowering keeps of modifiers, annotations and operators, in both languages.

use super::{Code, Kind, Modifiers, NodeId, Tree, Visibility, parse};
use crate::source::{Language, RelativePath, SourceFile};

fn parsed(language: Language, text: &str) -> (SourceFile, Tree) {
    let source = SourceFile::new(RelativePath::new("A"), language, text.into());
    let tree = parse(&source);
    assert_eq!(tree.damage, []);
    (source, tree)
}

fn function(tree: &Tree, name: &str) -> NodeId {
    let is_named = |kind: &Kind| matches!(kind, Kind::Function(function) if function.name == name);
    tree.nodes().find(|&node| is_named(tree.kind(node))).unwrap()
}

#[test]
fn modifiers_and_annotations_come_from_the_code_and_not_from_comments_or_strings() {
    let java = r#"abstract class A {
        @org.junit.Test(timeout = 1) /* private @Ignore */ protected abstract void first();
        @SuppressWarnings("abstract") static void second() { @Local int x; }
    }"#;
    let kotlin = r#"abstract class A : B() {
        @org.junit.Test(timeout = 1) /* private @Ignore */ protected abstract fun first()
        @SuppressWarnings("abstract") override fun second() { @Local val x = 0 }
    }"#;
    for (language, text) in [(Language::Java, java), (Language::Kotlin, kotlin)] {
        let (source, tree) = &parsed(language, text);
        let code = Code { source, tree };
        let describe = |name| {
            let node = function(tree, name);
            let Modifiers { visibility, is_abstract, .. } = code.modifiers(node);
            (visibility, is_abstract, Vec::from_iter(code.annotations(node)))
        };
        assert_eq!(describe("first"), (Visibility::Protected, true, vec!["Test"]));
        assert_eq!(describe("second"), (Visibility::Unstated, false, vec!["SuppressWarnings"]));
        let second = code.modifiers(function(tree, "second"));
        assert_eq!(second.is_static, language == Language::Java);
        assert_eq!(second.is_override, language == Language::Kotlin);
    }
}

#[test]
fn each_operator_is_told_apart_and_its_span_is_its_token() {
    let common = "+ - * / % < <= > >= == != && ||";
    for (language, frame, own) in [
        (Language::Java, "class A { Object f = a /* + */ # b; }", "& | ^ << >> >>>"),
        (
            Language::Kotlin,
            "val f = a /* + */ # b",
            "=== !== ?: in !in and or xor shl shr ushr to ..",
        ),
    ] {
        let mut seen = Vec::new();
        for written in common.split(' ').chain(own.split(' ')) {
            let (source, tree) = parsed(language, &frame.replace('#', written));
            let binary = tree.nodes().find_map(|node| match tree.kind(node) {
                Kind::Binary { operator, token, .. } => Some((*operator, *token)),
                _ => None,
            });
            let (operator, token) = binary.expect(written);
            assert_eq!(source.text(token), written);
            assert!(!seen.contains(&operator), "{written} is {operator:?} too");
            seen.push(operator);
        }
    }
}

#[test]
fn steps_and_compound_assignments_keep_their_tokens() {
    let body = "{ a++; --b; c %= 2; d = -e; }";
    let java = (Language::Java, format!("class A {{ void f() {body} }}"));
    for (language, text) in [java, (Language::Kotlin, format!("fun f() {body}"))] {
        let (source, tree) = parsed(language, &text);
        let describe = |node| match tree.kind(node) {
            Kind::Unary { operator, token, .. } => Some((*token, format!("{operator:?}"))),
            Kind::Assign { operator, token, .. } => Some((*token, format!("{operator:?}"))),
            _ => None,
        };
        let mut found: Vec<_> = tree.nodes().filter_map(describe).collect();
        found.sort_by_key(|(token, _)| token.start);
        let found = found.iter().map(|(token, name)| format!("{} {name}", source.text(*token)));
        let expected = ["++ Increment", "-- Decrement", "%= Some(Remainder)", "= None", "- Minus"];
        assert_eq!(Vec::from_iter(found), expected);
    }
}
