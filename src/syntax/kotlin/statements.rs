//! Kotlin's blocks and control flow.

use super::declarations::{binding, declaration, property, with_annotations};
use super::expressions::{expression, operation};
use super::types::type_in;
use crate::source::Span;
use crate::syntax::builder::Builder;
use crate::syntax::concrete::{Node, child, field, parts, span, tokens_and_parts};
use crate::syntax::{Case, Jump, JumpForm, Kind, Labeled, Loop, NodeId, Variable, VariableForm};

/// The grammar has no node for a block: its braces and statements are children of `holder`.
pub(super) fn block(b: &mut Builder, holder: Node) -> NodeId {
    let tokens = tokens_and_parts(holder);
    let token =
        |kind: &str| tokens.iter().find(|token| token.kind() == kind).map(|&token| span(token));
    let (Some(opening), Some(closing)) = (token("{"), token("}")) else {
        return b.node(span(holder), |_| None);
    };
    let open = token("->").unwrap_or(opening).end;
    let start = if token("->").is_some() { open } else { opening.start };
    b.node(Span::new(start, closing.end), |b| {
        let items = child(holder, "statements").map(tokens_and_parts).unwrap_or_default();
        for labelled in items.split_inclusive(|item| item.kind() != "label") {
            statement(b, labelled);
        }
        Some(Kind::Block { open, close: closing.start })
    })
}

/// A statement after any labels.
fn statement(b: &mut Builder, nodes: &[Node]) -> NodeId {
    let (node, last) = (nodes[0], nodes[nodes.len() - 1]);
    let whole = Span::new(span(node).start, span(last).end);
    match node.kind() {
        "label" => b.node(whole, |b| {
            let label = b.text(node).trim_end_matches('@').into();
            (nodes.len() > 1).then(|| {
                Kind::Labeled(Box::new(Labeled { label, body: statement(b, &nodes[1..]) }))
            })
        }),
        "for_statement" | "while_statement" | "do_while_statement" => {
            b.node(whole, |b| repetition(b, node))
        }
        "class_declaration"
        | "object_declaration"
        | "function_declaration"
        | "property_declaration"
        | "destructuring_declaration"
        | "type_alias" => b.node(with_annotations(b, whole), |b| declaration(b, node)),
        "getter" | "setter" | "ERROR" => b.node(whole, |_| None),
        _ => b.node(whole, |b| Some(Kind::Statement(expression(b, node)))),
    }
}

fn body(b: &mut Builder, node: Node) -> NodeId {
    let tokens = tokens_and_parts(node);
    match tokens.first().map(Node::kind) {
        Some("{") => block(b, node),
        // Braces in this place are a block, even where the grammar prefers a lambda.
        Some("lambda_literal") if tokens.len() == 1 && child(tokens[0], "->").is_none() => {
            block(b, tokens[0])
        }
        Some(_) => statement(b, &tokens),
        None => b.node(span(node), |_| None),
    }
}

fn body_in(b: &mut Builder, holder: Node) -> Option<NodeId> {
    child(holder, "control_structure_body").map(|node| body(b, node))
}

/// The expression before the holder's `)`.
fn bracketed(b: &mut Builder, holder: Node) -> Option<NodeId> {
    let node =
        tokens_and_parts(holder).into_iter().take_while(|token| token.kind() != ")").last()?;
    Some(expression(b, node))
}

fn repetition(b: &mut Builder, node: Node) -> Option<Kind> {
    Some(match node.kind() {
        "for_statement" => Kind::ForEach {
            element: binding(b, *parts(node).first()?, VariableForm::Local),
            iterable: bracketed(b, node)?,
            body: body_in(b, node),
        },
        "while_statement" => Kind::Loop(Box::new(Loop {
            condition: Some(bracketed(b, node)?),
            body: body_in(b, node),
            ..Loop::default()
        })),
        _ => Kind::Loop(Box::new(Loop {
            body: body_in(b, node),
            condition: Some(bracketed(b, node)?),
            is_do_while: true,
            ..Loop::default()
        })),
    })
}

pub(super) fn control_flow(b: &mut Builder, node: Node) -> Option<Kind> {
    match node.kind() {
        "if_expression" => Some(Kind::If {
            condition: bracketed(b, node)?,
            then: field(node, "consequence").map(|branch| body(b, branch)),
            otherwise: field(node, "alternative").map(|branch| body(b, branch)),
            is_ternary: false,
        }),
        "when_expression" => when(b, node),
        "try_expression" => Some(try_expression(b, node)),
        "jump_expression" => jump(b, node, &[]),
        _ => None,
    }
}

fn when(b: &mut Builder, node: Node) -> Option<Kind> {
    let subject = match child(node, "when_subject") {
        Some(subject) if child(subject, "val").is_some() => {
            Some(b.node(span(subject), |b| property(b, subject, &[], VariableForm::Local)))
        }
        Some(subject) => Some(bracketed(b, subject)?),
        None => None,
    };
    for entry in parts(node).into_iter().filter(|part| part.kind() == "when_entry") {
        let last = child(entry, "control_structure_body").unwrap_or(entry);
        b.node(Span::new(span(entry).start, span(last).end), |b| {
            let mut case = Case { is_default: child(entry, "else").is_some(), ..Case::default() };
            for part in parts(entry) {
                match part.kind() {
                    "when_condition" => {
                        case.labels.push(label(b, *tokens_and_parts(part).first()?))
                    }
                    "guard_condition" => {
                        case.guard = Some(expression(b, tokens_and_parts(part).pop()?))
                    }
                    _ => case.body.push(body(b, part)),
                }
            }
            Some(Kind::Case(Box::new(case)))
        });
    }
    Some(Kind::Switch { subject })
}

fn label(b: &mut Builder, node: Node) -> NodeId {
    match node.kind() {
        "type_test" => b.node(span(node), |b| {
            Some(Kind::TypeTest {
                value: None,
                ty: Box::new(type_in(b, node)?),
                is_negated: child(node, "!").is_some(),
            })
        }),
        "range_test" => b.node(span(node), |b| {
            expression(b, tokens_and_parts(node).pop()?);
            Some(Kind::Other)
        }),
        // An `else` with a guard is no default: it is tried in its turn, and may not be taken.
        "simple_identifier" if b.text(node) == "else" => b.leaf(span(node), Kind::Other),
        _ => expression(b, node),
    }
}

fn try_expression(b: &mut Builder, node: Node) -> Kind {
    let body = block(b, node);
    for clause in parts(node).into_iter().filter(|part| part.kind() == "catch_block") {
        b.node(span(clause), |b| {
            let name = child(clause, "simple_identifier")?;
            let variable = Variable::new(b.name(name), VariableForm::Parameter, type_in(b, clause));
            b.leaf(span(name), Kind::Variable(Box::new(variable)));
            Some(Kind::Catch { body: block(b, clause) })
        });
    }
    Kind::Try { body, finally: child(node, "finally_block").map(|clause| block(b, clause)) }
}

/// `suffixes` belong to the value; see [`operation`].
pub(super) fn jump(b: &mut Builder, node: Node, suffixes: &[Node]) -> Option<Kind> {
    let tokens = tokens_and_parts(node);
    let form = match tokens.first()?.kind().trim_end_matches('@') {
        "return" => JumpForm::Return,
        "throw" => JumpForm::Throw,
        "break" => JumpForm::Break,
        _ => JumpForm::Continue,
    };
    let label = child(node, "label").map(|label| b.name(label));
    let value = tokens[1..].iter().find(|token| token.kind() != "label");
    if value.is_none() && !suffixes.is_empty() {
        return None;
    }
    Some(Kind::Jump(Box::new(Jump {
        form,
        label,
        value: value.map(|&value| operation(b, value, suffixes)),
    })))
}
