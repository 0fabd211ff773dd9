//! Java's types as written.

use crate::syntax::builder::Builder;
use crate::syntax::concrete::{Node, child, field, parts};
use crate::syntax::{TypeParameter, TypeRef};
use crate::types::Primitive;

pub(super) fn type_ref(b: &Builder, node: Node) -> TypeRef {
    nested_type(b, node, 0).unwrap_or(TypeRef::Unknown)
}

fn nested_type(b: &Builder, node: Node, depth: usize) -> Option<TypeRef> {
    if b.is_too_deep(depth) {
        return None;
    }
    let inner = |node: Node| nested_type(b, node, depth + 1);
    match node.kind() {
        "void_type" => Some(TypeRef::Void),
        "integral_type" | "floating_point_type" | "boolean_type" => {
            Primitive::from_keyword(&b.text(node)).map(TypeRef::Primitive)
        }
        "type_identifier" | "identifier" => {
            Some(TypeRef::Named { path: vec![b.name(node)], arguments: Vec::new() })
        }
        "scoped_type_identifier" => {
            let parts = parts(node);
            let TypeRef::Named { mut path, .. } = inner(*parts.first()?)? else {
                return None;
            };
            path.push(b.name(*parts.last()?));
            Some(TypeRef::Named { path, arguments: Vec::new() })
        }
        "generic_type" => {
            let TypeRef::Named { path, .. } = inner(*parts(node).first()?)? else {
                return None;
            };
            let arguments = parts(child(node, "type_arguments")?).into_iter();
            Some(TypeRef::Named {
                path,
                arguments: arguments.map(|ty| inner(ty).unwrap_or(TypeRef::Unknown)).collect(),
            })
        }
        "array_type" => Some(with_dimensions(b, inner(field(node, "element")?)?, node)),
        "annotated_type" | "wildcard" => inner(*parts(node).last()?),
        _ => None,
    }
}

/// Adds the `[]` that stand in `holder`: after a type, or after a variable's name.
pub(super) fn with_dimensions(b: &Builder, element: TypeRef, holder: Node) -> TypeRef {
    const MOST_THE_JVM_ALLOWS: usize = 255;
    let count =
        field(holder, "dimensions").map_or(0, |dimensions| b.text(dimensions).matches('[').count());
    (0..count.min(MOST_THE_JVM_ALLOWS)).fold(element, |ty, _| TypeRef::Array(Box::new(ty)))
}

/// The type of a declaration; none for `var`.
pub(super) fn declared_type(b: &Builder, node: Node) -> Option<TypeRef> {
    (b.text(node) != "var").then(|| type_ref(b, node))
}

pub(super) fn type_parameters(b: &Builder, declaration: Node) -> Vec<TypeParameter> {
    let parameter = |node: Node| {
        let bound = child(node, "type_bound")
            .and_then(|bound| parts(bound).first().map(|&ty| type_ref(b, ty)));
        Some(TypeParameter { name: b.name(child(node, "type_identifier")?), bound })
    };
    field(declaration, "type_parameters")
        .map(parts)
        .into_iter()
        .flatten()
        .filter_map(parameter)
        .collect()
}
