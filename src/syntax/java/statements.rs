//! Java's statements.

use super::declarations::{class, declaration, variable};
use super::expressions::{arguments, expression};
use super::patterns::pattern;
use super::types::type_ref;
use crate::source::Span;
use crate::syntax::builder::Builder;
use crate::syntax::concrete::{Node, child, field, fields, parts, span};
use crate::syntax::{
    Case, Jump, JumpForm, Kind, Labeled, Loop, New, NodeId, TypeRef, Variable, VariableForm,
};

pub(super) fn statement(b: &mut Builder, node: Node) -> NodeId {
    b.node(span(node), |b| statement_kind(b, node))
}

fn statement_kind(b: &mut Builder, node: Node) -> Option<Kind> {
    Some(match node.kind() {
        "block" | "constructor_body" => {
            for part in parts(node) {
                statement(b, part);
            }
            Kind::Block { open: span(node).start + 1, close: span(node).end.saturating_sub(1) }
        }
        "expression_statement" => Kind::Statement(expression(b, *parts(node).first()?)),
        "switch_expression" => Kind::Statement(expression(b, node)),
        "local_variable_declaration" => declaration(b, node, VariableForm::Local)?,
        "explicit_constructor_invocation" => Kind::Statement(b.node(span(node), |b| {
            field(node, "object").map(|outer| expression(b, outer));
            let arguments = arguments(b, field(node, "arguments"));
            Some(Kind::New(Box::new(New {
                ty: TypeRef::Unknown,
                arguments,
                body: None,
                is_delegation: true,
            })))
        })),
        "if_statement" => Kind::If {
            condition: condition(b, node)?,
            then: Some(statement(b, field(node, "consequence")?)),
            otherwise: field(node, "alternative").map(|branch| statement(b, branch)),
            is_ternary: false,
        },
        "while_statement" => {
            let condition = Some(condition(b, node)?);
            Kind::Loop(Box::new(Loop {
                condition,
                body: Some(statement(b, field(node, "body")?)),
                ..Loop::default()
            }))
        }
        "do_statement" => {
            let body = Some(statement(b, field(node, "body")?));
            Kind::Loop(Box::new(Loop {
                body,
                condition: Some(condition(b, node)?),
                is_do_while: true,
                ..Loop::default()
            }))
        }
        "for_statement" => for_loop(b, node)?,
        "enhanced_for_statement" => {
            let element =
                Span::new(span(field(node, "type")?).start, span(field(node, "name")?).end);
            Kind::ForEach {
                element: b.node(element, |b| variable(b, node, node, VariableForm::Local)),
                iterable: expression(b, field(node, "value")?),
                body: Some(statement(b, field(node, "body")?)),
            }
        }
        "try_statement" | "try_with_resources_statement" => try_statement(b, node)?,
        "labeled_statement" => {
            let parts = parts(node);
            let label = b.name(*parts.first()?);
            let body = node.children().last()?;
            Kind::Labeled(Box::new(Labeled { label, body: statement(b, body) }))
        }
        "return_statement" => jump(b, node, JumpForm::Return),
        "throw_statement" => jump(b, node, JumpForm::Throw),
        "yield_statement" => jump(b, node, JumpForm::Yield),
        "break_statement" => jump(b, node, JumpForm::Break),
        "continue_statement" => jump(b, node, JumpForm::Continue),
        "synchronized_statement" => {
            expression(b, child(node, "parenthesized_expression")?);
            Kind::Synchronized { body: statement(b, field(node, "body")?) }
        }
        "assert_statement" => {
            for part in parts(node) {
                expression(b, part);
            }
            Kind::Assert
        }
        ";" => Kind::Other,
        _ => class(b, node)?,
    })
}

/// The brackets around a condition belong to its statement.
fn condition(b: &mut Builder, node: Node) -> Option<NodeId> {
    Some(expression(b, *parts(field(node, "condition")?).first()?))
}

fn jump(b: &mut Builder, node: Node, form: JumpForm) -> Kind {
    let operand = parts(node).first().copied();
    let jump = match form {
        JumpForm::Break | JumpForm::Continue => {
            Jump { form, label: operand.map(|label| b.name(label)), value: None }
        }
        _ => Jump { form, label: None, value: operand.map(|value| expression(b, value)) },
    };
    Kind::Jump(Box::new(jump))
}

fn for_loop(b: &mut Builder, node: Node) -> Option<Kind> {
    let clause = |b: &mut Builder, name: &str| {
        let lower = |part: Node| {
            if part.kind() == "local_variable_declaration" {
                statement(b, part)
            } else {
                expression(b, part)
            }
        };
        fields(node, name).map(lower).collect::<Vec<_>>()
    };
    Some(Kind::Loop(Box::new(Loop {
        start: clause(b, "init"),
        condition: clause(b, "condition").pop(),
        updates: clause(b, "update"),
        body: Some(statement(b, field(node, "body")?)),
        is_do_while: false,
    })))
}

fn try_statement(b: &mut Builder, node: Node) -> Option<Kind> {
    for resource in field(node, "resources").map(parts).into_iter().flatten() {
        match field(resource, "type") {
            Some(_) => {
                b.node(span(resource), |b| variable(b, resource, resource, VariableForm::Local))
            }
            None => expression(b, *parts(resource).first()?),
        };
    }
    let body = statement(b, field(node, "body")?);
    for clause in parts(node).into_iter().filter(|part| part.kind() == "catch_clause") {
        b.node(span(clause), |b| {
            let parameter = child(clause, "catch_formal_parameter")?;
            let ty = match parts(child(parameter, "catch_type")?)[..] {
                [only] => type_ref(b, only),
                _ => TypeRef::Unknown,
            };
            let variable =
                Variable::new(b.name(field(parameter, "name")?), VariableForm::Parameter, Some(ty));
            b.leaf(span(parameter), Kind::Variable(Box::new(variable)));
            Some(Kind::Catch { body: statement(b, field(clause, "body")?) })
        });
    }
    let finally = child(node, "finally_clause").and_then(|clause| child(clause, "block"));
    Some(Kind::Try { body, finally: finally.map(|block| statement(b, block)) })
}

pub(super) fn switch(b: &mut Builder, node: Node) -> Option<Kind> {
    let subject = condition(b, node)?;
    for group in parts(field(node, "body")?) {
        b.node(span(group), |b| {
            let mut case = Case { falls_through: group.kind() != "switch_rule", ..Case::default() };
            for part in parts(group) {
                match part.kind() {
                    "switch_label" => label(b, part, &mut case),
                    _ => case.body.push(statement(b, part)),
                }
            }
            (!group.is_error()).then(|| Kind::Case(Box::new(case)))
        });
    }
    Some(Kind::Switch { subject: Some(subject) })
}

fn label(b: &mut Builder, node: Node, case: &mut Case) {
    case.is_default |= child(node, "default").is_some();
    for part in parts(node) {
        match part.kind() {
            "guard" => case.guard = parts(part).first().map(|&guard| expression(b, guard)),
            "pattern" => case.labels.extend(parts(part).first().map(|&only| pattern(b, only))),
            _ => case.labels.push(expression(b, part)),
        }
    }
}
