//! Fingerprints of a part of a node: what it is without its bodies, and what decides its type.

use std::collections::BTreeSet;

use crate::syntax::{Code, Fingerprint, JumpForm, Kind, NodeId, UnaryOperator};
use crate::types::Primitive;

/// Stands in a fingerprint for a part that is left out.
const HOLE: u8 = 3;

/// A statement or declaration without what is compared on its own.
pub struct Outline {
    pub fingerprint: Fingerprint,
    /// Bodies of functions and lambdas, and classes.
    pub nested: Vec<NodeId>,
    /// Expressions that branch or jump.
    pub parts: Vec<NodeId>,
}

/// `is_part` picks the expressions that get vertices of their own.
pub fn outline(code: Code, root: NodeId, is_part: impl Fn(NodeId) -> bool) -> Outline {
    let (mut text, mut nested, mut parts) = (Vec::new(), Vec::new(), Vec::new());
    code.write(root, &mut text, &mut |node, text| {
        if node != root && code.is_member(node) {
            return true;
        }
        if node != root && code.is_body(node) {
            nested.push(node);
            if let Some(delegation) = code.delegation(node) {
                text.extend(code.fingerprint(delegation).as_bytes());
            }
        } else if is_part(node) {
            parts.push(node);
        } else {
            nested.extend(matches!(code.kind(node), Kind::Class(_)).then_some(node));
            return false;
        }
        text.push(HOLE);
        if decides_a_type(code, node) {
            write_type(code, node, text);
        }
        true
    });
    Outline { fingerprint: blake3::hash(&text), nested, parts }
}

/// Stays the same while the type of an expression surely does.
pub fn type_fingerprint(code: Code, node: NodeId) -> Fingerprint {
    let mut text = Vec::new();
    write_type(code, node, &mut text);
    blake3::hash(&text)
}

/// Whether code that does not run can still change, through its type, what the code around it
/// means: `"" + (ok ? 1 : 2.0)`.
fn decides_a_type(code: Code, node: NodeId) -> bool {
    let parent = code.tree.parent(node).unwrap_or(node);
    match code.kind(parent) {
        // Callers of a member are found by its name.
        Kind::Function(function) => function.returns.is_none() && !code.is_member(parent),
        Kind::Lambda(_) if code.is_body(node) && !code.dialect().lambdas_have_own_types => {
            code.branches(node)
        }
        Kind::Lambda(_) => {
            let call = code.tree.parent(parent).unwrap_or(parent);
            let is_conversion = |name: &str| name.starts_with(char::is_uppercase);
            match code.kind(call) {
                Kind::Call(callee) if is_conversion(&callee.callee.name) => false,
                Kind::Call(_) => !matches!(code.parent_kind(call), Kind::Statement(_)),
                _ => true,
            }
        }
        _ if !code.dialect().blocks_have_values => true,
        Kind::Jump(_) | Kind::Assign { .. } => false,
        Kind::Variable(variable) => variable.ty.is_none(),
        _ => true,
    }
}

fn write_type(code: Code, root: NodeId, text: &mut Vec<u8>) {
    code.write(root, text, &mut |node, text| {
        let results: Vec<NodeId> = match code.kind(node) {
            _ if node != root && code.is_member(node) => Vec::new(),
            Kind::Literal(literal) => {
                text.extend(literal.primitive.map_or("String", Primitive::keyword).bytes());
                return true;
            }
            Kind::Template => return true,
            Kind::Binary { operator, .. } if operator.gives_boolean() => Vec::new(),
            Kind::Unary { operator: UnaryOperator::Not, .. } => Vec::new(),
            Kind::If { then, otherwise, .. } => then.iter().chain(otherwise).copied().collect(),
            Kind::Switch { .. } => results_of_switch(code, node),
            Kind::Try { finally, .. } => code
                .tree
                .children(node)
                .into_iter()
                .filter(|clause| Some(*clause) != *finally)
                .collect(),
            Kind::Jump(_) | Kind::Loop(_) | Kind::ForEach { .. } | Kind::Assign { .. }
                if code.dialect().blocks_have_values =>
            {
                Vec::new()
            }
            Kind::Block { .. } => {
                write_type_of_block(code, node, text);
                return true;
            }
            _ => return false,
        };
        let types = results.iter().map(|&result| *type_fingerprint(code, result).as_bytes());
        text.extend(types.collect::<BTreeSet<_>>().iter().flatten());
        true
    });
}

fn results_of_switch(code: Code, switch: NodeId) -> Vec<NodeId> {
    let result = |node: NodeId| match code.kind(node) {
        Kind::Case(case) if code.tree.parent(node) == Some(switch) && !case.falls_through => {
            case.body.last().copied()
        }
        Kind::Jump(jump) if jump.form == JumpForm::Yield => jump.value,
        _ => None,
    };
    code.tree.subtree(switch).filter_map(result).collect()
}

/// A Kotlin block's value, and the declarations that it draws on.
fn write_type_of_block(code: Code, block: NodeId, text: &mut Vec<u8>) {
    let mut statements = code.tree.children(block);
    let Some(last) = statements.pop().filter(|_| code.dialect().blocks_have_values) else {
        return;
    };
    write_type(code, last, text);
    let mut used = code.source.text(code.tree.span(last)).into_owned();
    for statement in statements.into_iter().rev() {
        let names = code.names(statement);
        if names.iter().any(|name| used.contains(name.as_str())) {
            write_type(code, statement, text);
            used += &code.source.text(code.tree.span(statement));
        }
    }
}
