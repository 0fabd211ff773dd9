//! Kotlin's expressions.

use smol_str::SmolStr;

use super::contexts;
use super::declarations::{binding, class, function_body, parameters};
use super::statements::{block, control_flow, jump};
use super::types::{type_arguments, type_in};
use crate::source::{Language, Span};
use crate::syntax::builder::Builder;
use crate::syntax::concrete::{Node, child, parts, span, tokens_and_parts};
use crate::syntax::{
    Argument, ArgumentForm, BinaryOperator, Call, DamageReason, Kind, Lambda, Member, New, NodeId,
    TypeRef, UnaryOperator, VariableForm, literal,
};

/// The grammar can read a declaration as infix calls, in which these words pass for names.
const NEVER_NAMES: [&str; 12] = [
    "class",
    "object",
    "interface",
    "fun",
    "val",
    "var",
    "else",
    "when",
    "if",
    "for",
    "while",
    "return",
];

pub(super) fn expression(b: &mut Builder, node: Node) -> NodeId {
    operation(b, node, &[])
}

fn is_operator_expression(node: Node) -> bool {
    matches!(
        node.kind(),
        "multiplicative_expression"
            | "additive_expression"
            | "range_expression"
            | "infix_expression"
            | "elvis_expression"
            | "check_expression"
            | "comparison_expression"
            | "equality_expression"
            | "conjunction_expression"
            | "disjunction_expression"
            | "prefix_expression"
            | "spread_expression"
            | "jump_expression"
    )
}

/// Lowers `node` followed by `outer` suffixes: calls, members, indexes and `!!`.
///
/// The grammar reads `a ?: g<A>(y)` as `(a ?: g)<A>(y)`. No suffix binds to an operator without
/// brackets, so such suffixes are handed down to the last operand.
pub(super) fn operation(b: &mut Builder, mut node: Node, outer: &[Node]) -> NodeId {
    let whole = Span::new(span(node).start, span(outer.last().copied().unwrap_or(node)).end);
    let mut suffixes: Vec<Node> = outer.iter().rev().copied().collect();
    while matches!(
        node.kind(),
        "call_expression"
            | "navigation_expression"
            | "indexing_expression"
            | "postfix_expression"
            | "directly_assignable_expression"
    ) {
        let tokens = tokens_and_parts(node);
        let Some((&first, rest)) = tokens.split_first() else {
            break;
        };
        suffixes.extend(rest.iter().rev());
        node = first;
    }
    suffixes.reverse();
    if b.is_too_deep(suffixes.len()) {
        let kind = b.damaged(whole, DamageReason::TooDeep);
        return b.leaf(whole, kind);
    }
    if is_operator_expression(node) {
        b.node(whole, |b| operator(b, node, &suffixes))
    } else if matches!(node.kind(), "if_expression" | "as_expression")
        && !suffixes.is_empty()
        && !b.text(node).ends_with('}')
    {
        b.node(whole, |_| None)
    } else {
        b.nested(suffixes.len(), |b| chain(b, node, &suffixes, whole))
    }
}

fn operator(b: &mut Builder, node: Node, suffixes: &[Node]) -> Option<Kind> {
    let tokens = tokens_and_parts(node);
    let (first, last) = (*tokens.first()?, *tokens.last()?);
    Some(match node.kind() {
        "jump_expression" => jump(b, node, suffixes)?,
        "prefix_expression" if first.kind() == "label" && last.kind() == "lambda_literal" => {
            lambda(b, last, Some(first))?
        }
        "prefix_expression" | "spread_expression" => Kind::Unary {
            operator: UnaryOperator::from_token(first.kind()),
            token: span(first),
            operand: operation(b, last, suffixes),
        },
        "check_expression" if child(node, "is").is_some() && suffixes.is_empty() => {
            Kind::TypeTest {
                value: Some(expression(b, first)),
                ty: Box::new(type_in(b, node)?),
                is_negated: child(node, "!").is_some(),
            }
        }
        _ => {
            // `!in` is two tokens.
            let before_last = *tokens.get(tokens.len().checked_sub(2)?)?;
            let token = Span::new(
                span(*tokens.get(1)?).start.min(span(before_last).start),
                span(before_last).end,
            );
            if NEVER_NAMES.contains(&&*b.text(before_last)) {
                return None;
            }
            Kind::Binary {
                operator: BinaryOperator::from_token(&b.source.text(token)),
                token,
                left: expression(b, first),
                right: operation(b, last, suffixes),
            }
        }
    })
}

fn chain(b: &mut Builder, base: Node, mut suffixes: &[Node], whole: Span) -> NodeId {
    let mark = b.mark();
    let is_call = |suffix: &Node| suffix.kind() == "call_suffix";
    let named = |b: &Builder, receiver: Option<NodeId>, name: Node, dot: Node| Member {
        receiver,
        dot: span(dot).start,
        is_safe: dot.kind() == "?.",
        name: b.name(name),
        name_span: span(name),
    };
    let mut callee = None;
    let mut value = None;
    if base.kind() == "simple_identifier"
        && suffixes.first().is_some_and(is_call)
        && !NEVER_NAMES.contains(&&*b.text(base))
    {
        callee = Some(named(b, None, base, base));
    } else {
        value = Some(b.node(span(base), |b| primary(b, base)));
    }
    while let Some((&suffix, rest)) = suffixes.split_first() {
        suffixes = rest;
        let mut last = suffix;
        let tokens = tokens_and_parts(suffix);
        let kind = match (suffix.kind(), &tokens[..]) {
            ("call_suffix", _) => {
                // `f(x) { .. }` comes as a call of a call.
                let only_lambda =
                    |next: &&Node| is_call(next) && child(**next, "value_arguments").is_none();
                if let Some(&next) = rest
                    .first()
                    .filter(only_lambda)
                    .filter(|_| child(suffix, "annotated_lambda").is_none())
                {
                    (last, suffixes) = (next, &rest[1..]);
                }
                let at = span(suffix).start;
                let invoke = || Member {
                    receiver: value,
                    dot: at,
                    is_safe: false,
                    name: SmolStr::new_static("invoke"),
                    name_span: Span::empty_at(at),
                };
                let callee = callee.take().unwrap_or_else(invoke);
                Some(call(b, callee, suffix, last))
            }
            ("navigation_suffix", &[.., dot, name]) if dot.kind() == "::" => {
                Some(match value.and_then(|value| type_named_by(b, value)) {
                    Some(ty) if name.kind() == "class" => Kind::ClassLiteral(Box::new(ty)),
                    _ if name.kind() == "class" => Kind::Other,
                    _ => Kind::MethodReference(b.name(name)),
                })
            }
            ("navigation_suffix", &[.., dot, name]) if name.kind() == "simple_identifier" => {
                let member = named(b, value, name, dot);
                if rest.first().is_some_and(is_call) {
                    callee = Some(member);
                    continue;
                }
                Some(Kind::Member(Box::new(member)))
            }
            ("indexing_suffix", _) => {
                for index in
                    tokens.into_iter().filter(|token| !matches!(token.kind(), "[" | "]" | ","))
                {
                    expression(b, index);
                }
                value.map(Kind::Index)
            }
            ("!!", _) => value.map(Kind::NotNull),
            ("++" | "--", _) => value.map(|operand| Kind::Unary {
                operator: UnaryOperator::from_token(suffix.kind()),
                token: span(suffix),
                operand,
            }),
            _ => None,
        };
        let so_far = Span::new(whole.start, span(last).end);
        let kind = kind.unwrap_or_else(|| b.damaged(whole, DamageReason::Unreadable));
        value = Some(b.add(mark, so_far, kind));
    }
    value.expect("a chain has a base or a call")
}

fn type_named_by(b: &Builder, mut node: NodeId) -> Option<TypeRef> {
    let mut path = Vec::new();
    while let Kind::Member(member) = b.tree.kind(node) {
        path.insert(0, member.name.clone());
        node = member.receiver?;
    }
    let Kind::Name(first) = b.tree.kind(node) else {
        return None;
    };
    path.insert(0, first.clone());
    Some(TypeRef::Named { path, arguments: Vec::new() })
}

fn call(b: &mut Builder, callee: Member, suffix: Node, last_suffix: Node) -> Kind {
    let list = child(suffix, "value_arguments");
    let mut arguments = arguments(b, list);
    if let Some(trailing) = child(last_suffix, "annotated_lambda") {
        let closing_bracket = list.map(|list| span(list).end - 1);
        let needs_comma = list.is_some_and(|list| {
            tokens_and_parts(list).iter().rev().nth(1).is_some_and(Node::is_named)
        });
        let value = b.node(span(trailing), |b| {
            lambda(b, child(trailing, "lambda_literal")?, child(trailing, "label"))
        });
        arguments.push(Argument {
            value,
            name: None,
            form: ArgumentForm::Trailing { closing_bracket, needs_comma },
        });
    }
    Kind::Call(Box::new(Call { callee, type_arguments: type_arguments(b, suffix), arguments }))
}

pub(super) fn arguments(b: &mut Builder, list: Option<Node>) -> Vec<Argument> {
    let argument = |node: Node| {
        let tokens = tokens_and_parts(node);
        let value = *tokens.last()?;
        let is_spread = value.kind() == "spread_expression" || child(node, "*").is_some();
        Some(Argument {
            name: child(node, "=").map(|_| b.name(tokens[0])),
            value: expression(b, value),
            form: if is_spread { ArgumentForm::Spread } else { ArgumentForm::Plain },
        })
    };
    list.map(parts).into_iter().flatten().filter_map(argument).collect()
}

fn primary(b: &mut Builder, node: Node) -> Option<Kind> {
    let text = || b.text(node);
    Some(match node.kind() {
        "simple_identifier" | "interpolated_identifier" => match &*text() {
            "this" => Kind::This(None),
            "null" => Kind::Null,
            word if NEVER_NAMES.contains(&word) => return None,
            _ => Kind::Name(b.name(node)),
        },
        "this_expression" => {
            Kind::This(child(node, "type_identifier").map(|label| b.name(label).as_str().into()))
        }
        "super_expression" => Kind::Super,
        "null_literal" | "null" => Kind::Null,
        "boolean_literal" => literal::boolean(&text()),
        "character_literal" => literal::character(),
        "integer_literal" | "hex_literal" | "bin_literal" | "long_literal" => {
            literal::integer(&text(), Language::Kotlin)
        }
        "real_literal" => literal::real(&text()),
        "unsigned_literal" | "collection_literal" => Kind::Other,
        "string_literal" => string(b, node),
        "parenthesized_expression" => {
            let mut inner = node.children().nth(1)?;
            // A repair may have doubled the brackets, with a pair that takes no room.
            if inner.kind() == node.kind() && !b.source.slice(span(inner)).starts_with(b"(") {
                inner = inner.children().nth(1)?;
            }
            Kind::Parentheses(expression(b, inner))
        }
        "as_expression" => Kind::Cast {
            value: expression(b, *tokens_and_parts(node).first()?),
            ty: Box::new(type_in(b, node)?),
            is_safe: child(node, "as?").is_some(),
        },
        "assignment" => match tokens_and_parts(node)[..] {
            [target, operator, value] => Kind::Assign {
                target: expression(b, target),
                value: expression(b, value),
                operator: BinaryOperator::of_assignment(operator.kind()),
                token: span(operator),
            },
            _ => return None,
        },
        "callable_reference" => match child(node, "type_identifier").map(|name| b.name(name)) {
            Some(name) if child(node, "class").is_some() => {
                Kind::ClassLiteral(Box::new(TypeRef::Named {
                    path: vec![name],
                    arguments: Vec::new(),
                }))
            }
            written => {
                if let Some((name, receiver)) = written.zip(child(node, "type_identifier")) {
                    b.leaf(
                        span(receiver),
                        if name == "this" { Kind::This(None) } else { Kind::Name(name) },
                    );
                }
                Kind::MethodReference(b.name(node.children().last()?))
            }
        },
        "lambda_literal" => lambda(b, node, None)?,
        "anonymous_function" => {
            contexts::parameters(b, node);
            Kind::Lambda(Box::new(Lambda {
                parameters: parameters(b, node),
                body: function_body(b, node)?,
                label: None,
                is_function: true,
            }))
        }
        "object_literal" => {
            let body = b.node(span(node), |b| class(b, node));
            let Kind::Class(class) = b.tree.kind(body) else {
                return None;
            };
            let ty = class.supertypes.first().cloned().unwrap_or(TypeRef::Unknown);
            Kind::New(Box::new(New {
                ty,
                arguments: Vec::new(),
                body: Some(body),
                is_delegation: false,
            }))
        }
        _ => control_flow(b, node)?,
    })
}

fn string(b: &mut Builder, node: Node) -> Kind {
    let mut kind = literal::string(b.text(node).trim_start_matches('$'));
    for part in parts(node) {
        let inner = match part.kind() {
            "interpolated_identifier" => Some(part),
            "interpolated_expression" => tokens_and_parts(part).pop(),
            _ => None,
        };
        if let Some(inner) = inner {
            expression(b, inner);
            kind = Kind::Template;
        }
    }
    kind
}

fn lambda(b: &mut Builder, node: Node, label: Option<Node>) -> Option<Kind> {
    let declared = child(node, "lambda_parameters")
        .map(parts)
        .into_iter()
        .flatten()
        .filter(|part| part.kind().ends_with("variable_declaration"));
    let parameters =
        declared.map(|parameter| binding(b, parameter, VariableForm::Parameter)).collect();
    let label = label.map(|label| b.text(label).trim_end_matches('@').into());
    Some(Kind::Lambda(Box::new(Lambda {
        parameters,
        body: block(b, node),
        label,
        is_function: false,
    })))
}
