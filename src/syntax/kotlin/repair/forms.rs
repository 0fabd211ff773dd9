//! Repairs syntax that the grammar lacks, by giving it the shape of syntax that it has.

use super::edits::Edits;
use super::tokens::Token;
use crate::source::Span;

pub(super) fn repair(token: Token, edits: &mut Edits) {
    let (previous, next) = (token.previous(), token.next());
    match token.text() {
        b"field" if next.is_any(&["=", ":"]) => backing_field(token, edits),
        // The grammar has guards only after a condition, so `else` becomes one.
        b"else" if next.is("if") && starts_guard(next.next()) => {
            edits.break_line_before(token);
            edits.respell(token)
        }
        b"fun" => untyped_parameters(token, edits),
        b"," if next.is(")") && allows_no_trailing_comma(next.partner().previous()) => {
            edits.blank(token.span())
        }
        b";" if previous.is(";") || previous.is("{") && !previous.opens_enum() => {
            edits.blank(token.span())
        }
        // An empty array, as the default of an annotation's parameter.
        b"[" if next.is("]") && previous.is("=") => edits.insert(token.span().end, "0"),
        // At the start of a statement, `(name)` passes for a destructuring.
        b"(" if starts_with_bracketed_name(token) => {
            edits.insert(next.span().start, "(");
            edits.insert(next.span().end, ")");
        }
        // `A?::member`
        b"?" if next.is("::") => edits.blank(token.span()),
        _ => {}
    }
}

fn starts_with_bracketed_name(open: Token) -> bool {
    let (name, close) = (open.next(), open.next().next());
    (open.starts_line() || open.previous().is_any(&["{", ";", "->"]))
        && name.is_word()
        && close.is(")")
        && close.next().is_any(&[".", "?", "?:", "!", "(", "["])
}

fn allows_no_trailing_comma(word: Token) -> bool {
    word.is("catch") && word.previous().is("}") || word.opens_accessor()
}

/// Whether what follows `else if` leads to an arrow, and not to a branch of an `if`.
fn starts_guard(first: Token) -> bool {
    let after = first.partner().next();
    !first.is("(")
        || after.is_any(&["->", "&", "|", ".", "?", "?:", "==", "!=", "<", ">", "<=", ">="])
        || after.is_any(&["is", "in", "as"])
}

/// Makes an explicit backing field's value the property's own. If the field states a type, the
/// property gets that too: it is the one that the property has within its class.
fn backing_field(field: Token, edits: &mut Edits) {
    let is_in_type = |token: &Token| {
        token.is_word() && !token.is_declaration_keyword()
            || token.is_any(&[".", "<", ">", ",", "?", "*", "&", "->", ")"])
    };
    let mut before = field.earlier_siblings().skip_while(is_in_type);
    let Some(colon) = before.next().filter(|token| token.is(":")) else {
        return;
    };
    let is_property = before.find(|token| !is_in_type(token)).is_some_and(|word| word.is("val"));
    if is_property && field.is_among_members() {
        let start = if field.next().is(":") { colon } else { field }.span().start;
        edits.blank(Span::new(start, field.span().end));
    }
}

/// Gives the parameters in `fun(a, b) { .. }` a type that takes no room in the source.
fn untyped_parameters(keyword: Token, edits: &mut Edits) {
    let Some(list) = keyword.later_siblings().find(|token| !token.is_word() && !token.is("."))
    else {
        return;
    };
    let is_anonymous = list.is("(") && list.previous().is_any(&["fun", "."]);
    if !is_anonymous || list.partner().next().is_any(&[".", "?"]) {
        return;
    }
    let first = list.next();
    for name in std::iter::once(first).chain(first.later_siblings()) {
        let is_alone = name.previous().is_any(&["(", ","]) && name.next().is_any(&[",", ")"]);
        // A capital is taken for a type argument, as in `Triple<A, B, C>`.
        if is_alone && name.is_word() && !name.text()[0].is_ascii_uppercase() {
            edits.insert(name.span().end, ":_");
        }
    }
}

/// Turns the `context(..)` of a declaration or a function type into the modifier `suspend`, which
/// both may have, so that their spans hold it. Gives its span if it declares names.
pub(super) fn hide_context_list(word: Token, edits: &mut Edits) -> Option<Span> {
    if !word.is("context") || !word.next().is("(") || is_declared_or_selected(word) {
        return None;
    }
    let (first, close) = (word.next().next(), word.next().partner());
    let has_names = first.next().is(":");
    // Without names it may be a call of a function, which rarely has a capital in that place.
    let has_types = first.text().first().is_some_and(u8::is_ascii_uppercase);
    let declares = close.next().past_modifiers().is_declaration_keyword();
    if !close.is(")") || !(declares && (has_names || has_types) || precedes_function_type(close)) {
        return None;
    }
    let list = Span::new(word.span().start, close.span().end);
    edits.blank(list);
    edits.join_line_before(close.next());
    // As among any modifiers, only the first stays.
    if !word.previous().modifies_next() {
        edits.overwrite(list.start, b"suspend");
    }
    if declares && close.next().may_be_modifier() {
        edits.blank(close.next().span());
    }
    (declares && has_names).then_some(list)
}

/// Whether a word is the name in `fun <T> name` or `class name`, or follows a dot.
fn is_declared_or_selected(word: Token) -> bool {
    let previous = word.previous();
    previous.is_any(&[".", "::", "fun", "class"]) || previous.is(">") && !word.starts_line()
}

fn precedes_function_type(close: Token) -> bool {
    let is_in_receiver =
        |token: &Token| token.is_word() || token.is_any(&[".", "<", ">", ",", "?", "*"]);
    let is_parameter_list = |list: Token| list.is("(") && list.partner().next().is("->");
    let (first, mut rest) = (close.next(), close.later_siblings());
    is_parameter_list(first)
        || first.is("suspend") && is_parameter_list(first.next())
        || first.is_word()
            && rest
                .find(|token| !is_in_receiver(token))
                .is_some_and(|list| list.previous().is(".") && is_parameter_list(list))
}
