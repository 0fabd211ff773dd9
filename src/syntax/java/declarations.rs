//! Java's classes, methods and variables.

use super::expressions::{arguments, expression};
use super::statements::statement;
use super::types::{declared_type, type_parameters, type_ref, with_dimensions};
use super::{LAYOUT, dotted_name, import};
use crate::syntax::builder::Builder;
use crate::syntax::concrete::{Node, child, field, parts, span, tokens_and_parts};
use crate::syntax::{
    Class, ClassForm, Function, FunctionForm, Kind, Modifiers, NodeId, TypeRef, Variable,
    VariableForm, damage,
};

pub(super) fn member(b: &mut Builder, node: Node) {
    match node.kind() {
        "package_declaration" => b.tree.package = dotted_name(b, node).join(".").into(),
        "import_declaration" => import(b, node),
        "enum_body_declarations" => parts(node).into_iter().for_each(|part| member(b, part)),
        _ => drop(b.node(span(node), |b| member_kind(b, node))),
    }
}

fn member_kind(b: &mut Builder, node: Node) -> Option<Kind> {
    match node.kind() {
        "field_declaration" | "constant_declaration" => declaration(b, node, VariableForm::Field),
        // A field of a compact source file, or one that recovery has moved out of its class.
        "local_variable_declaration" => declaration(b, node, VariableForm::Field),
        "method_declaration" => function(b, node, FunctionForm::Method),
        "constructor_declaration" | "compact_constructor_declaration" => {
            function(b, node, FunctionForm::Constructor)
        }
        "block" | "static_initializer" => function(b, node, FunctionForm::Initializer),
        "enum_constant" => enum_entry(b, node),
        "annotation_type_element_declaration" | "module_declaration" => Some(Kind::Other),
        "ERROR" => {
            damage::salvage(node, &LAYOUT).into_iter().for_each(|part| member(b, part));
            Some(Kind::Damaged)
        }
        _ => class(b, node),
    }
}

fn modifiers(b: &Builder, node: Node) -> Modifiers {
    let words = child(node, "modifiers").map(tokens_and_parts).unwrap_or_default();
    let has =
        |word: &str| words.iter().any(|&token| b.source.slice(span(token)) == word.as_bytes());
    let is_interface_constant = node.kind() == "constant_declaration";
    let is_final = has("final") || is_interface_constant;
    Modifiers {
        is_static: has("static") || is_interface_constant || node.kind() == "static_initializer",
        is_final,
        is_const: is_final,
        ..Modifiers::from_keywords(has)
    }
}

pub(super) fn class(b: &mut Builder, node: Node) -> Option<Kind> {
    let form = match node.kind() {
        "class_declaration" | "record_declaration" => ClassForm::Class,
        "interface_declaration" => ClassForm::Interface,
        "enum_declaration" => ClassForm::Enum,
        "annotation_type_declaration" => ClassForm::Annotation,
        _ => return None,
    };
    let clauses = ["superclass", "super_interfaces", "extends_interfaces"]
        .into_iter()
        .filter_map(|kind| child(node, kind));
    let listed = clauses.flat_map(|clause| parts(child(clause, "type_list").unwrap_or(clause)));
    let supertypes = listed.map(|ty| type_ref(b, ty)).collect();
    parameters(b, field(node, "parameters"), VariableForm::Field);
    parts(field(node, "body")?).into_iter().for_each(|part| member(b, part));
    let name = b.name(field(node, "name")?);
    let class = Class {
        name,
        form,
        is_record: node.kind() == "record_declaration",
        modifiers: modifiers(b, node),
        type_parameters: type_parameters(b, node),
        supertypes,
    };
    Some(Kind::Class(Box::new(class)))
}

pub(super) fn anonymous_class(b: &mut Builder, body: Node, supertypes: Vec<TypeRef>) -> NodeId {
    b.node(span(body), |b| {
        parts(body).into_iter().for_each(|part| member(b, part));
        Some(Kind::Class(Box::new(Class::anonymous(supertypes))))
    })
}

fn enum_entry(b: &mut Builder, node: Node) -> Option<Kind> {
    arguments(b, field(node, "arguments"));
    if let Some(body) = field(node, "body") {
        anonymous_class(b, body, Vec::new());
    }
    Some(Kind::Variable(Box::new(Variable::new(
        b.name(field(node, "name")?),
        VariableForm::EnumEntry,
        None,
    ))))
}

fn function(b: &mut Builder, node: Node, form: FunctionForm) -> Option<Kind> {
    let parameters = parameters(b, field(node, "parameters"), VariableForm::Parameter);
    let body = match node.kind() {
        "block" => Some(node),
        "static_initializer" => child(node, "block"),
        _ => field(node, "body"),
    };
    let words = child(node, "modifiers").map(tokens_and_parts).unwrap_or_default();
    let signature = words
        .into_iter()
        .chain(tokens_and_parts(node))
        .find(|part| !part.kind().ends_with("annotation") && part.kind() != "modifiers");
    Some(Kind::Function(Box::new(Function {
        name: field(node, "name").map(|name| b.name(name)).unwrap_or_default(),
        form,
        modifiers: modifiers(b, node),
        type_parameters: type_parameters(b, node),
        receiver: None,
        parameters,
        returns: Some(
            field(node, "type")
                .map_or(TypeRef::Void, |ty| with_dimensions(b, type_ref(b, ty), node)),
        ),
        throws: child(node, "throws").is_some(),
        body: body.map(|body| statement(b, body)),
        signature: span(signature?).start,
    })))
}

pub(super) fn parameters(b: &mut Builder, list: Option<Node>, form: VariableForm) -> Vec<NodeId> {
    let declared =
        list.map(parts).into_iter().flatten().filter(|node| node.kind() != "receiver_parameter");
    declared.map(|node| parameter(b, node, form)).collect()
}

pub(super) fn parameter(b: &mut Builder, node: Node, form: VariableForm) -> NodeId {
    b.node(span(node), |b| match node.kind() {
        "identifier" => Some(Kind::Variable(Box::new(Variable::new(b.name(node), form, None)))),
        "spread_parameter" => {
            let element = field(node, "type")?;
            let name = b.name(field(child(node, "variable_declarator")?, "name")?);
            let ty = TypeRef::Array(Box::new(type_ref(b, element)));
            Some(Kind::Variable(Box::new(Variable {
                is_vararg: true,
                ..Variable::new(name, form, Some(ty))
            })))
        }
        _ => variable(b, node, node, form),
    })
}

pub(super) fn declaration(b: &mut Builder, node: Node, form: VariableForm) -> Option<Kind> {
    for declarator in parts(node).into_iter().filter(|part| part.kind() == "variable_declarator") {
        b.node(span(declarator), |b| variable(b, node, declarator, form));
    }
    Some(Kind::Declaration { source: None })
}

/// `typed` holds the type and modifiers, and `named` the name and value.
pub(super) fn variable(
    b: &mut Builder,
    typed: Node,
    named: Node,
    form: VariableForm,
) -> Option<Kind> {
    let ty = declared_type(b, field(typed, "type")?).map(|ty| with_dimensions(b, ty, named));
    let mut variable = Variable::new(b.name(field(named, "name")?), form, ty);
    variable.modifiers = modifiers(b, typed);
    if named.kind() != "enhanced_for_statement" {
        variable.value = field(named, "value").map(|value| expression(b, value));
    }
    Some(Kind::Variable(Box::new(variable)))
}
