//! Repairs words that the grammar takes for the wrong kind: names for keywords, and the reverse.

use super::edits::Edits;
use super::tokens::Token;

pub(super) fn repair(token: Token, edits: &mut Edits) {
    let next = token.next();
    match token.text() {
        b"where" if !(next.is_word() && next.next().is(":")) => edits.respell(token),
        b"get" | b"set" if !may_be_accessor(token) => edits.respell(token),
        b"is" | b"as" => fuse_type_name(token, edits),
        b"dynamic" if !next.starts_line() && !next.is_word() => edits.respell(token),
        _ if token.may_be_modifier() => modifier(token, edits),
        _ => {}
    }
}

/// One with no body is known by its modifier or annotation: `private set`.
fn may_be_accessor(word: Token) -> bool {
    if word.next().is("(") && !word.next().starts_line() {
        return word.opens_accessor();
    }
    word.previous().is_word() && !word.starts_line() || word.follows_annotation()
}

/// Leaves a declaration its first modifier alone, since `internal sealed class` passes for an
/// infix call. Lowering reads modifiers from the source.
fn modifier(word: Token, edits: &mut Edits) {
    let (next, keyword) = (word.next(), word.past_modifiers());
    if !keyword.is_declaration_keyword() {
        // `suspend` also stands before a function type or a lambda.
        if !next.starts_line() && !next.is_word() && !word.is("suspend") {
            edits.respell(word);
        }
        return;
    }
    edits.join_line_before(next);
    if word.previous().modifies_next() {
        edits.blank(word.span());
    } else if keyword.is("enum") {
        // `enum` is a second modifier to the grammar, so it takes the place of the first.
        edits.blank(word.span());
        edits.blank(keyword.span());
        edits.overwrite(word.span().start, b"enum");
    } else if keyword.is("constructor") && word.is_any(&["actual", "expect"]) {
        // Only a visibility may start the line of a primary constructor.
        edits.overwrite(word.span().start, b"public");
    }
}

/// Makes one word of the type in `x is A.B`, which can pass for `(x is A).B`.
fn fuse_type_name(operator: Token, edits: &mut Edits) {
    let mut name = if operator.next().is("?") { operator.next().next() } else { operator.next() };
    let is_plain = |word: Token| word.is_word() && !word.text().starts_with(b"`");
    loop {
        let (dot, inner) = (name.next(), name.next().next());
        let is_tight = name.span().end + 1 == inner.span().start;
        if !(is_plain(name) && dot.is(".") && is_plain(inner) && is_tight) {
            return;
        }
        edits.overwrite(dot.span().start, b"_");
        name = inner;
    }
}
