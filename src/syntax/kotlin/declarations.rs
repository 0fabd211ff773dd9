//! Kotlin's classes, functions and properties.

use smol_str::SmolStr;

use super::expressions::{arguments, expression};
use super::statements::block;
use super::types::{type_in, type_parameters, type_ref};
use super::{LAYOUT, contexts};
use crate::source::Span;
use crate::syntax::builder::Builder;
use crate::syntax::concrete::{Node, child, parts, span, tokens_and_parts};
use crate::syntax::{
    Class, ClassForm, Function, FunctionForm, Import, Kind, Modifiers, New, NodeId, TypeAlias,
    TypeRef, Variable, VariableForm, damage, words,
};

fn is_accessor(node: &Node) -> bool {
    matches!(node.kind(), "getter" | "setter")
}

pub(super) fn members(b: &mut Builder, nodes: Vec<Node>) {
    // The grammar makes an accessor on its own line a sibling of its property.
    for group in nodes.chunk_by(|_, next| is_accessor(next)) {
        let node = group[0];
        match node.kind() {
            "package_header" => b.tree.package = dotted_name(b, node).join(".").into(),
            "import_list" => members(b, parts(node)),
            "import_header" => import(b, node),
            "shebang_line" => {}
            _ => {
                let whole = with_annotations(
                    b,
                    Span::new(span(node).start, span(group[group.len() - 1]).end),
                );
                b.node(whole, |b| match node.kind() {
                    "property_declaration" => property(b, node, &group[1..], VariableForm::Field),
                    "enum_entry" => enum_entry(b, node),
                    "anonymous_initializer" => function(b, node, FunctionForm::Initializer),
                    "secondary_constructor" => function(b, node, FunctionForm::Constructor),
                    "ERROR" => {
                        members(b, damage::salvage(node, &LAYOUT));
                        Some(Kind::Damaged)
                    }
                    // Includes an expression among declarations, which is always a misparse.
                    _ => declaration(b, node),
                });
            }
        }
    }
}

/// The grammar never sees annotations, so a declaration's span is widened to hold its own.
pub(super) fn with_annotations(b: &Builder, whole: Span) -> Span {
    Span::new(b.tree.before_annotations(b.source, whole.start), whole.end)
}

pub(super) fn declaration(b: &mut Builder, node: Node) -> Option<Kind> {
    match node.kind() {
        "class_declaration" | "object_declaration" | "companion_object" => class(b, node),
        "function_declaration" => function(b, node, FunctionForm::Method),
        "property_declaration" | "destructuring_declaration" => {
            property(b, node, &[], VariableForm::Local)
        }
        "type_alias" => Some(Kind::TypeAlias(Box::new(TypeAlias {
            name: b.name(child(node, "type_identifier")?),
            type_parameters: type_parameters(b, node),
            ty: type_in(b, node)?,
        }))),
        _ => None,
    }
}

fn dotted_name(b: &Builder, header: Node) -> Vec<SmolStr> {
    let names = child(header, "identifier").map(parts).into_iter().flatten();
    names.filter(|name| name.kind() == "simple_identifier").map(|name| b.name(name)).collect()
}

fn import(b: &mut Builder, node: Node) {
    let alias = child(node, "import_alias")
        .and_then(|alias| child(alias, "type_identifier"))
        .map(|name| b.name(name));
    let import = Import {
        path: dotted_name(b, node),
        alias,
        is_wildcard: child(node, "wildcard_import").is_some(),
    };
    b.tree.imports.push(import);
}

/// Reads the source itself, since some modifiers are blanked before the grammar sees them.
fn modifiers(b: &Builder, node: Node) -> Modifiers {
    let start = span(node).start;
    let after = node.children().find(|part| !matches!(part.kind(), "modifiers" | "enum"));
    let header = b.source.slice(Span::new(start, span(after.unwrap_or(node)).start));
    let has = |keyword: &str| {
        words(header).any(|(at, word)| {
            word == keyword.as_bytes()
                && !b.tree.is_in_comment(start + at)
                && !b.tree.is_in_annotation(start + at)
        })
    };
    let is_final = child(node, "binding_pattern_kind").is_some_and(|kind| b.text(kind) == "val");
    Modifiers { is_final, is_const: has("const"), ..Modifiers::from_keywords(has) }
}

/// The expression after the `=` among a node's children.
fn assigned_value(node: Node) -> Option<Node> {
    tokens_and_parts(node).into_iter().skip_while(|token| token.kind() != "=").nth(1)
}

pub(super) fn class(b: &mut Builder, node: Node) -> Option<Kind> {
    let has = |token: &str| child(node, token).is_some();
    let form = match node.kind() {
        "object_literal" => ClassForm::Anonymous,
        "object_declaration" => ClassForm::Object,
        "companion_object" => ClassForm::Companion,
        _ if has("interface") => ClassForm::Interface,
        _ if has("enum") => ClassForm::Enum,
        _ if child(node, "class").is_some_and(|keyword| {
            b.source.text(Span::new(span(node).start, span(keyword).start)).contains("annotation")
        }) =>
        {
            ClassForm::Annotation
        }
        _ => ClassForm::Class,
    };
    let mut supertypes = Vec::new();
    for part in parts(node) {
        match part.kind() {
            "primary_constructor" => parts(part)
                .into_iter()
                .filter(|part| part.kind() == "class_parameter")
                .for_each(|part| class_parameter(b, part)),
            "delegation_specifier" => supertypes.push(supertype(b, *parts(part).first()?)?),
            "class_body" | "enum_class_body" => members(b, parts(part)),
            _ => {}
        }
    }
    let unnamed = if form == ClassForm::Companion { "Companion" } else { "" };
    let name = child(node, "type_identifier").map_or(unnamed.into(), |name| b.name(name));
    Some(Kind::Class(Box::new(Class {
        name,
        form,
        is_record: false,
        modifiers: modifiers(b, node),
        type_parameters: type_parameters(b, node),
        supertypes,
    })))
}

fn supertype(b: &mut Builder, node: Node) -> Option<TypeRef> {
    match node.kind() {
        "constructor_invocation" => {
            let ty = type_in(b, node)?;
            delegation(b, node, ty.clone());
            Some(ty)
        }
        "explicit_delegation" => {
            expression(b, *parts(node).last()?);
            type_in(b, node)
        }
        _ => Some(type_ref(b, node)),
    }
}

fn delegation(b: &mut Builder, node: Node, ty: TypeRef) {
    b.node(span(node), |b| {
        let arguments = arguments(b, child(node, "value_arguments"));
        Some(Kind::New(Box::new(New { ty, arguments, body: None, is_delegation: true })))
    });
}

fn class_parameter(b: &mut Builder, node: Node) {
    b.node(with_annotations(b, span(node)), |b| {
        let form = if child(node, "binding_pattern_kind").is_some() {
            VariableForm::Field
        } else {
            VariableForm::Parameter
        };
        let is_vararg =
            child(node, "modifiers").is_some_and(|words| b.text(words).contains("vararg"));
        let variable = parameter(b, node, form, is_vararg, assigned_value(node))?;
        Some(Kind::Variable(Box::new(Variable { modifiers: modifiers(b, node), ..variable })))
    });
}

fn parameter(
    b: &mut Builder,
    node: Node,
    form: VariableForm,
    is_vararg: bool,
    default: Option<Node>,
) -> Option<Variable> {
    // An anonymous function's parameter may have only the empty type that a repair gave it.
    let is_untyped = node.children().last().is_some_and(|last| span(last).range().is_empty());
    let ty = type_in(b, node)
        .filter(|_| !is_untyped)
        .map(|ty| if is_vararg { TypeRef::Array(Box::new(ty)) } else { ty });
    let value = default.map(|value| expression(b, value));
    Some(Variable {
        is_vararg,
        value,
        ..Variable::new(b.name(child(node, "simple_identifier")?), form, ty)
    })
}

pub(super) fn parameters(b: &mut Builder, function: Node) -> Vec<NodeId> {
    let tokens = tokens_and_parts(child(function, "function_value_parameters").unwrap_or(function));
    let mut parameters = Vec::new();
    for group in tokens.split(|token| token.kind() == ",") {
        let Some(&node) = group
            .iter()
            .find(|token| matches!(token.kind(), "parameter" | "parameter_with_optional_type"))
        else {
            continue;
        };
        let is_vararg = group.iter().any(|&token| {
            token.kind() == "parameter_modifiers" && b.text(token).contains("vararg")
        });
        let default = group.iter().skip_while(|token| token.kind() != "=").nth(1).copied();
        let whole = Span::new(span(node).start, span(default.unwrap_or(node)).end);
        parameters.push(b.node(whole, |b| {
            Some(Kind::Variable(Box::new(parameter(
                b,
                node,
                VariableForm::Parameter,
                is_vararg,
                default,
            )?)))
        }));
    }
    parameters
}

fn enum_entry(b: &mut Builder, node: Node) -> Option<Kind> {
    arguments(b, child(node, "value_arguments"));
    if let Some(body) = child(node, "class_body") {
        b.node(span(body), |b| {
            members(b, parts(body));
            Some(Kind::Class(Box::new(Class::anonymous(Vec::new()))))
        });
    }
    Some(Kind::Variable(Box::new(Variable::new(
        b.name(child(node, "simple_identifier")?),
        VariableForm::EnumEntry,
        None,
    ))))
}

pub(super) fn function_body(b: &mut Builder, function: Node) -> Option<NodeId> {
    let holder = child(function, "function_body").unwrap_or(function);
    match child(holder, "{") {
        Some(_) => Some(block(b, holder)),
        None => assigned_value(holder).map(|value| expression(b, value)),
    }
}

fn function(b: &mut Builder, node: Node, form: FunctionForm) -> Option<Kind> {
    contexts::parameters(b, node);
    let parameters = parameters(b, node);
    if let Some(call) = child(node, "constructor_delegation_call") {
        delegation(b, call, TypeRef::Unknown);
    }
    let body = function_body(b, node);
    let has_expression_body =
        body.is_some_and(|body| !matches!(b.tree.kind(body), Kind::Block { .. }));
    Some(Kind::Function(Box::new(Function {
        name: child(node, "simple_identifier").map(|name| b.name(name)).unwrap_or_default(),
        form,
        modifiers: modifiers(b, node),
        type_parameters: type_parameters(b, node),
        receiver: child(node, "receiver_type").and_then(|receiver| type_in(b, receiver)),
        parameters,
        returns: type_in(b, node).or((!has_expression_body).then_some(TypeRef::Void)),
        throws: false,
        body,
        signature: span(node).start,
    })))
}

/// A variable with no value of its own, or a declaration that destructures into several.
pub(super) fn binding(b: &mut Builder, node: Node, form: VariableForm) -> NodeId {
    b.node(span(node), |b| {
        if node.kind() == "variable_declaration" {
            let variable = parameter(b, node, form, false, None)?;
            let taken_property = taken_property(b, node);
            return Some(Kind::Variable(Box::new(Variable { taken_property, ..variable })));
        }
        for part in parts(node) {
            binding(b, part, form);
        }
        Some(Kind::Declaration { source: None })
    })
}

/// Round brackets destructure by name if an entry has its own `val`, or names its property.
fn taken_property(b: &Builder, entry: Node) -> Option<SmolStr> {
    let list = entry.parent().filter(|list| list.kind() == "multi_variable_declaration")?;
    let shows_names =
        |entry: Node| child(entry, "binding_pattern_kind").or(child(entry, "=")).is_some();
    let is_by_name = child(list, "(").is_some() && list.children().any(shows_names);
    let name = assigned_value(entry).or(child(entry, "simple_identifier"))?;
    is_by_name.then(|| b.name(name))
}

/// Also the `val x = ..` in the subject of a `when`.
pub(super) fn property(
    b: &mut Builder,
    node: Node,
    accessors: &[Node],
    form: VariableForm,
) -> Option<Kind> {
    if let Some(components) = child(node, "multi_variable_declaration") {
        for component in parts(components) {
            binding(b, component, form);
        }
        return Some(Kind::Declaration {
            source: assigned_value(node).map(|value| expression(b, value)),
        });
    }
    let declared = child(node, "variable_declaration")?;
    let whole =
        Span::new(span(declared).start, span(accessors.last().copied().unwrap_or(node)).end);
    b.node(whole, |b| {
        let mut variable = parameter(b, declared, form, false, assigned_value(node))?;
        variable.modifiers = modifiers(b, node);
        variable.type_parameters = type_parameters(b, node);
        variable.receiver = child(node, "receiver_type").and_then(|receiver| type_in(b, receiver));
        variable.delegate = child(node, "property_delegate")
            .and_then(|delegate| tokens_and_parts(delegate).pop())
            .map(|value| expression(b, value));
        for &accessor in parts(node).iter().chain(accessors).filter(|part| is_accessor(part)) {
            let form = if accessor.kind() == "getter" {
                FunctionForm::Getter
            } else {
                FunctionForm::Setter
            };
            b.node(span(accessor), |b| {
                contexts::parameters(b, node);
                function(b, accessor, form)
            });
        }
        Some(Kind::Variable(Box::new(variable)))
    });
    Some(Kind::Declaration { source: None })
}
