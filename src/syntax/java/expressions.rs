//! Java's expressions.

use super::declarations::{anonymous_class, parameter, parameters};
use super::patterns::tested_type;
use super::statements::{statement, switch};
use super::types::type_ref;
use crate::source::Language;
use crate::syntax::builder::Builder;
use crate::syntax::concrete::{Node, child, field, parts, span, tokens_and_parts};
use crate::syntax::{
    Argument, ArgumentForm, BinaryOperator, Call, Kind, Lambda, Member, New, NodeId, TypeRef,
    UnaryOperator, VariableForm, literal,
};

pub(super) fn expression(b: &mut Builder, node: Node) -> NodeId {
    b.node(span(node), |b| expression_kind(b, node))
}

fn operand(b: &mut Builder, node: Node, name: &str) -> Option<NodeId> {
    field(node, name).map(|part| expression(b, part))
}

fn expression_kind(b: &mut Builder, node: Node) -> Option<Kind> {
    Some(match node.kind() {
        "identifier" => Kind::Name(b.name(node)),
        "this" => Kind::This(None),
        "super" => Kind::Super,
        "null_literal" => Kind::Null,
        "true" | "false" => literal::boolean(node.kind()),
        "character_literal" => literal::character(),
        "string_literal" => literal::string(&b.text(node)),
        "decimal_integer_literal"
        | "hex_integer_literal"
        | "octal_integer_literal"
        | "binary_integer_literal" => literal::integer(&b.text(node), Language::Java),
        "decimal_floating_point_literal" | "hex_floating_point_literal" => {
            literal::real(&b.text(node))
        }
        "parenthesized_expression" => Kind::Parentheses(expression(b, *parts(node).first()?)),
        "field_access" => match field(node, "field")? {
            name if name.kind() == "this" => Kind::This(
                b.text(field(node, "object")?).rsplit('.').next().map(|outer| outer.trim().into()),
            ),
            name => Kind::Member(Box::new(member(b, node, name))),
        },
        "method_invocation" => Kind::Call(Box::new(Call {
            callee: member(b, node, field(node, "name")?),
            type_arguments: field(node, "type_arguments")
                .map(parts)
                .into_iter()
                .flatten()
                .map(|ty| type_ref(b, ty))
                .collect(),
            arguments: arguments(b, field(node, "arguments")),
        })),
        "object_creation_expression" => creation(b, node)?,
        "array_creation_expression" | "array_initializer" => array(b, node),
        "array_access" => {
            let array = operand(b, node, "array")?;
            operand(b, node, "index")?;
            Kind::Index(array)
        }
        "class_literal" => Kind::ClassLiteral(Box::new(type_ref(b, *parts(node).first()?))),
        "method_reference" => {
            parts(node)
                .first()
                .filter(|receiver| !receiver.kind().contains("type"))
                .map(|&receiver| expression(b, receiver));
            Kind::MethodReference(b.name(node.children().last()?))
        }
        "lambda_expression" => lambda(b, node)?,
        "cast_expression" => Kind::Cast {
            ty: Box::new(type_ref(b, field(node, "type")?)),
            value: operand(b, node, "value")?,
            is_safe: false,
        },
        "instanceof_expression" => {
            let value = Some(operand(b, node, "left")?);
            Kind::TypeTest { value, ty: Box::new(tested_type(b, node)?), is_negated: false }
        }
        "unary_expression" | "update_expression" => {
            let token = node.children().find(|part| !part.is_named())?;
            let operand = expression(b, *parts(node).first()?);
            Kind::Unary {
                operator: UnaryOperator::from_token(token.kind()),
                token: span(token),
                operand,
            }
        }
        "binary_expression" => Kind::Binary {
            operator: BinaryOperator::from_token(field(node, "operator")?.kind()),
            token: span(field(node, "operator")?),
            left: operand(b, node, "left")?,
            right: operand(b, node, "right")?,
        },
        "assignment_expression" => Kind::Assign {
            operator: BinaryOperator::of_assignment(field(node, "operator")?.kind()),
            token: span(field(node, "operator")?),
            target: operand(b, node, "left")?,
            value: operand(b, node, "right")?,
        },
        "ternary_expression" => Kind::If {
            condition: operand(b, node, "condition")?,
            then: Some(operand(b, node, "consequence")?),
            otherwise: Some(operand(b, node, "alternative")?),
            is_ternary: true,
        },
        "switch_expression" => switch(b, node)?,
        _ => return None,
    })
}

fn member(b: &mut Builder, node: Node, name: Node) -> Member {
    // In `Outer.super.name`, the receiver is the last `super`.
    let tokens = tokens_and_parts(node);
    let receiver =
        tokens.iter().rfind(|token| token.kind() == "super").copied().or(field(node, "object"));
    let dot = tokens.iter().rfind(|token| token.kind() == ".").copied().unwrap_or(name);
    Member {
        receiver: receiver.map(|receiver| expression(b, receiver)),
        dot: span(dot).start,
        is_safe: false,
        name: b.name(name),
        name_span: span(name),
    }
}

pub(super) fn arguments(b: &mut Builder, list: Option<Node>) -> Vec<Argument> {
    let values = list.map(parts).into_iter().flatten();
    values
        .map(|value| Argument {
            value: expression(b, value),
            name: None,
            form: ArgumentForm::Plain,
        })
        .collect()
}

fn creation(b: &mut Builder, node: Node) -> Option<Kind> {
    node.children().next().filter(Node::is_named).map(|outer| expression(b, outer));
    let ty = type_ref(b, field(node, "type")?);
    let arguments = arguments(b, field(node, "arguments"));
    let body = child(node, "class_body").map(|body| anonymous_class(b, body, vec![ty.clone()]));
    Some(Kind::New(Box::new(New { ty, arguments, body, is_delegation: false })))
}

fn array(b: &mut Builder, node: Node) -> Kind {
    let Some(element) = field(node, "type") else {
        for value in parts(node) {
            expression(b, value);
        }
        return Kind::NewArray(None);
    };
    let mut ty = type_ref(b, element);
    for part in parts(node) {
        let (dimensions, value) = match part.kind() {
            "dimensions_expr" => (1, parts(part).pop()),
            "dimensions" => (b.text(part).matches('[').count(), None),
            "array_initializer" => (0, Some(part)),
            _ => (0, None),
        };
        ty = (0..dimensions).fold(ty, |ty, _| TypeRef::Array(Box::new(ty)));
        value.map(|value| expression(b, value));
    }
    Kind::NewArray(Some(Box::new(ty)))
}

fn lambda(b: &mut Builder, node: Node) -> Option<Kind> {
    let list = field(node, "parameters")?;
    let parameters = match list.kind() {
        "identifier" => vec![parameter(b, list, VariableForm::Parameter)],
        _ => parameters(b, Some(list), VariableForm::Parameter),
    };
    let body = field(node, "body")?;
    let body = if body.kind() == "block" { statement(b, body) } else { expression(b, body) };
    Some(Kind::Lambda(Box::new(Lambda { parameters, body, label: None, is_function: true })))
}
