//! Where a probe fits in a Java lambda whose body is an expression.

use super::Probe;
use crate::syntax::{Code, Kind, Lambda, NodeId, TypeRef, UnaryOperator};
use crate::types::Primitive;

/// Only its target type tells whether `x -> f(x)` returns a value, so it cannot be given a block.
pub(super) fn probe(code: Code, lambda: &Lambda) -> Option<Probe> {
    let operand = first_operand(code, lambda.body);
    if let Some(operand) = operand.filter(|&operand| code.tree.fits_one_line(code.source, operand))
    {
        return Some(Probe::Operand(code.tree.span(operand)));
    }
    let callee = code.tree.member(lambda.body)?;
    let results = |node| match code.kind(node) {
        Kind::Function(function) if function.name == callee.name => Some(&function.returns),
        _ => None,
    };
    let results: Vec<_> = code.tree.nodes().filter_map(results).collect();
    let is_void =
        !results.is_empty() && results.iter().all(|result| **result == Some(TypeRef::Void));
    (is_void && callee.receiver.is_none()).then(|| Probe::VoidCall(code.tree.span(lambda.body)))
}

/// A name or literal that is evaluated before anything else in an expression can throw.
fn first_operand(code: Code, node: NodeId) -> Option<NodeId> {
    let is_simple = |part| matches!(code.kind(part), Kind::Name(_) | Kind::This(_));
    match code.kind(node) {
        Kind::Name(_) | Kind::This(_) | Kind::Null => Some(node),
        // As an operand of `?:`, a number could no longer be narrowed to a byte.
        Kind::Literal(literal) => {
            matches!(literal.primitive, None | Some(Primitive::Boolean)).then_some(node)
        }
        Kind::Parentheses(first)
        | Kind::Index(first)
        | Kind::Cast { value: first, .. }
        | Kind::If { condition: first, .. }
        | Kind::Binary { left: first, .. }
        | Kind::TypeTest { value: Some(first), .. }
        | Kind::Unary { operator: UnaryOperator::Not, operand: first, .. } => {
            first_operand(code, *first)
        }
        Kind::Assign { target, value, .. } if is_simple(*target) => first_operand(code, *value),
        Kind::Assign { target, .. } | Kind::Unary { operand: target, .. }
            if !is_simple(*target) =>
        {
            first_operand(code, *target)
        }
        Kind::New(new) => first_argument(code, new.arguments.first()?.value),
        Kind::Member(member) => first_receiver(code, member.receiver?),
        Kind::Call(call) => {
            let receiver = call.callee.receiver;
            receiver.and_then(|receiver| first_receiver(code, receiver)).or_else(|| {
                let first = call.arguments.first()?.value;
                first_argument(code, first)
            })
        }
        _ => None,
    }
}

fn first_argument(code: Code, argument: NodeId) -> Option<NodeId> {
    let mut earlier = code.tree.earlier_siblings(argument);
    let is_first = earlier.all(|sibling| matches!(code.kind(sibling), Kind::Name(_) | Kind::Super));
    match code.kind(argument) {
        _ if !is_first => None,
        Kind::Literal(_) => Some(argument),
        _ => first_operand(code, argument),
    }
}

/// A name before a dot may be a class or a package, unless the file has such a variable.
fn first_receiver(code: Code, receiver: NodeId) -> Option<NodeId> {
    match code.kind(receiver) {
        Kind::Name(name) => {
            let declares =
                |kind: &Kind| matches!(kind, Kind::Variable(variable) if variable.name == *name);
            code.holds(code.tree.root(), declares).then_some(receiver)
        }
        _ => first_operand(code, receiver),
    }
}
