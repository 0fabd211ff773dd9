//! Repairs line breaks: where the grammar ends a statement too early, or fails to end one.

use super::edits::Edits;
use super::tokens::Token;
use crate::syntax::concrete::{Node, span};

pub(super) fn repair(token: Token, edits: &mut Edits) {
    let next = token.next();
    match token.text() {
        b"}" if !token.partner().is("${") => closing_brace(token, edits),
        b"->" => edits.join_line_before(token),
        // The grammar would give the loop no body, and report no error.
        b"for" if next.is("(") => edits.join_line_before(next.partner().next()),
        // The grammar would give this `else` to an `if` in the entry before it.
        b"else" if next.is("->") => edits.break_line_before(token),
        b"(" | b"[" if starts_destructuring(token) => edits.insert(token.gap_before().start, ";"),
        b"suspend" if token.previous().is(":") => edits.join_line_before(next),
        _ => {}
    }
}

/// `(val a, val b) = pair`, on the line after another statement. A `}` parts itself from it.
fn starts_destructuring(open: Token) -> bool {
    open.starts_line()
        && open.next().is_any(&["val", "var"])
        && open.partner().next().is("=")
        && !open.previous().is_any(&["{", "}", ";", "->"])
}

/// The grammar wants a line break after each member, also the last, and after a block.
fn closing_brace(brace: Token, edits: &mut Edits) {
    if !brace.previous().is("{") {
        edits.break_line_before(brace);
    }
    let next = brace.next();
    if next.starts_line() {
        if next.is_any(&["(", "[", "::"]) && brace.holder().is_some_and(|outer| outer.is("{")) {
            edits.insert(brace.span().end, ";");
        }
    } else if next.is_word() {
        let word = next.past_modifiers();
        if word.is_declaration_keyword() || word.opens_accessor() || word.is("init") {
            edits.break_line_before(next);
        }
    }
}

/// The grammar joins a line that starts with a bracket or `::` to the line before, as a call, an
/// index or a member. Puts a `;` between the two, and says whether there was such a place.
pub(in crate::syntax::kotlin) fn part_joined_lines(root: Node, input: &mut [u8]) -> bool {
    let gap_before = |suffix: Node| {
        let at = span(suffix).start as usize;
        let before = input[..at].trim_ascii_end();
        let starts_statement = match input.get(at)? {
            b'(' | b'[' | b':' => true,
            // A lambda may follow a call's arguments on the next line, but not a bare name.
            b'{' => !matches!(before.last()?, b')' | b'}' | b'>'),
            _ => false,
        };
        (starts_statement
            && input[before.len()..at].contains(&b'\n')
            && ends_statement_at_newline(suffix))
        .then_some(before.len())
    };
    let suffixes = root.subtree().filter(|&node| match node.kind() {
        "call_suffix" | "indexing_suffix" | "navigation_suffix" => true,
        "::" => node.parent().is_some_and(|reference| span(reference).start < span(node).start),
        _ => false,
    });
    let joined: Vec<_> = suffixes.filter_map(gap_before).collect();
    for &gap in &joined {
        input[gap] = b';';
    }
    !joined.is_empty()
}

/// Inside round brackets a line break means nothing.
fn ends_statement_at_newline(node: Node) -> bool {
    let mut holders =
        std::iter::successors(node.parent(), Node::parent).map(|holder| holder.kind());
    let nearest = holders.find(|kind| {
        matches!(
            *kind,
            "statements" | "when_entry" | "value_arguments" | "parenthesized_expression"
        )
    });
    matches!(nearest, Some("statements" | "when_entry"))
}
