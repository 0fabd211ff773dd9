//! Java's patterns, after `instanceof` and `case`.

use super::types::{declared_type, type_ref};
use crate::syntax::builder::Builder;
use crate::syntax::concrete::{Node, child, field, parts, span};
use crate::syntax::{Kind, NodeId, TypeRef, Variable, VariableForm};

/// Adds what an `instanceof` binds, and gives the type that it tests for.
pub(super) fn tested_type(b: &mut Builder, test: Node) -> Option<TypeRef> {
    let Some(ty) = field(test, "right") else {
        return record(b, field(test, "pattern")?);
    };
    if let Some(name) = field(test, "name") {
        bind(b, ty, name);
    }
    Some(type_ref(b, ty))
}

/// A case's label, or a record pattern within another.
pub(super) fn pattern(b: &mut Builder, node: Node) -> NodeId {
    b.node(span(node), |b| {
        let ty = match (node.kind(), &parts(node)[..]) {
            ("record_pattern", _) => record(b, node)?,
            ("type_pattern", &[.., ty, name]) => {
                bind(b, ty, name);
                type_ref(b, ty)
            }
            _ => return None,
        };
        Some(Kind::TypeTest { value: None, ty: Box::new(ty), is_negated: false })
    })
}

/// Adds one node for each component, since `var` takes its type from its position.
fn record(b: &mut Builder, node: Node) -> Option<TypeRef> {
    for component in parts(child(node, "record_pattern_body")?) {
        match (component.kind(), &parts(component)[..]) {
            ("record_pattern", _) => pattern(b, component),
            (_, &[.., ty, name]) => bind(b, ty, name),
            _ => b.leaf(span(component), Kind::Other),
        };
    }
    Some(type_ref(b, *parts(node).first()?))
}

fn bind(b: &mut Builder, ty: Node, name: Node) -> NodeId {
    let variable = Variable::new(b.name(name), VariableForm::Local, declared_type(b, ty));
    b.leaf(span(name), Kind::Variable(Box::new(variable)))
}
