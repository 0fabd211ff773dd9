//! Kotlin's types as written. Nullability is dropped: no stage needs it.

use crate::syntax::builder::Builder;
use crate::syntax::concrete::{Node, child, parts};
use crate::syntax::{TypeParameter, TypeRef};

pub(super) fn is_type(node: &Node) -> bool {
    matches!(
        node.kind(),
        "user_type"
            | "nullable_type"
            | "function_type"
            | "parenthesized_type"
            | "not_nullable_type"
    )
}

/// The type that is a direct child of `holder`.
pub(super) fn type_in(b: &Builder, holder: Node) -> Option<TypeRef> {
    nested_type_in(b, holder, 0)
}

pub(super) fn type_ref(b: &Builder, node: Node) -> TypeRef {
    nested_type(b, node, 0).unwrap_or(TypeRef::Unknown)
}

fn nested_type_in(b: &Builder, holder: Node, depth: usize) -> Option<TypeRef> {
    parts(holder)
        .into_iter()
        .find(is_type)
        .map(|node| nested_type(b, node, depth + 1).unwrap_or(TypeRef::Unknown))
}

fn nested_type(b: &Builder, node: Node, depth: usize) -> Option<TypeRef> {
    if b.is_too_deep(depth) {
        return None;
    }
    let inside = |holder: Node| nested_type_in(b, holder, depth).unwrap_or(TypeRef::Unknown);
    match node.kind() {
        "user_type" => {
            let pieces = parts(node);
            let mut path = Vec::new();
            for &name in pieces.iter().filter(|piece| piece.kind() == "type_identifier") {
                // A repair may have made one word of a qualified name.
                path.extend(b.name(name).split('.').map(Into::into));
            }
            let arguments = pieces
                .last()
                .filter(|piece| piece.kind() == "type_arguments")
                .map(|&list| parts(list));
            Some(TypeRef::Named {
                path,
                arguments: arguments.into_iter().flatten().map(inside).collect(),
            })
        }
        "function_type" => {
            let parameters =
                parts(child(node, "function_type_parameters")?).into_iter().filter_map(|part| {
                    if is_type(&part) {
                        nested_type(b, part, depth + 1)
                    } else {
                        nested_type_in(b, part, depth)
                    }
                });
            Some(TypeRef::Function {
                receiver: child(node, "receiver_type").map(|receiver| Box::new(inside(receiver))),
                parameters: parameters.collect(),
                result: Box::new(inside(node)),
            })
        }
        _ => nested_type_in(b, node, depth),
    }
}

pub(super) fn type_arguments(b: &Builder, holder: Node) -> Vec<TypeRef> {
    let projections = child(holder, "type_arguments").map(parts).into_iter().flatten();
    projections.map(|projection| type_in(b, projection).unwrap_or(TypeRef::Unknown)).collect()
}

pub(super) fn type_parameters(b: &Builder, declaration: Node) -> Vec<TypeParameter> {
    let parameter = |node: Node| {
        Some(TypeParameter {
            name: b.name(child(node, "type_identifier")?),
            bound: type_in(b, node),
        })
    };
    child(declaration, "type_parameters")
        .map(parts)
        .into_iter()
        .flatten()
        .filter_map(parameter)
        .collect()
}
