//! The project's static variables that can change, and where code uses them.

use std::collections::{HashMap, HashSet};

use super::access::{Access, Store};
use crate::syntax::{
    Class, ClassForm, Code, Kind, NodeId, TypeRef, Variable, VariableForm, interop,
};

/// Types of the two languages' libraries, and functions that make them, that no test can change.
const UNCHANGING: &str = "Boolean Byte Char Character Short Int Integer Long Float Double UByte \
    UShort UInt ULong String UUID Pattern Regex Charset Duration Instant Locale Class BigDecimal \
    BigInteger listOf setOf mapOf emptyList emptySet emptyMap";

/// Library methods that write into an array which they are given or called on.
const FILLERS: [&str; 9] =
    ["arraycopy", "copyInto", "fill", "nextBytes", "read", "reverse", "setAll", "shuffle", "sort"];

/// A static variable, or a property of a Kotlin object or file.
pub struct Static<'a> {
    home: Code<'a>,
    pub variable: &'a Variable,
    /// The name that another file must spell to reach it.
    holder: Option<&'a str>,
    content: Content,
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Value,
    /// A final array named in capitals.
    Table,
    /// Whoever reads the variable may change the object in it.
    State,
}

/// Those that can change.
pub fn declared<'a>(files: &[Code<'a>]) -> Vec<Static<'a>> {
    let nodes = || {
        let each = |&code: &Code<'a>| code.tree.nodes().map(move |node| (code, node));
        files.iter().flat_map(each)
    };
    let mut unchanging: HashSet<&str> = UNCHANGING.split_whitespace().collect();
    let mut bases_of_objects = HashSet::new();
    for (code, node) in nodes() {
        match code.kind(node) {
            // An enum's own fields are looked at by themselves.
            Kind::Class(class) if class.form == ClassForm::Enum => {
                _ = unchanging.insert(&class.name)
            }
            Kind::Class(class)
                if matches!(class.form, ClassForm::Object | ClassForm::Companion) =>
            {
                bases_of_objects.extend(class.supertypes.iter().filter_map(TypeRef::simple_name));
            }
            _ => {}
        }
    }
    let found = nodes().filter_map(|(code, node)| {
        let variable = field(code, node)?;
        let is_inherited =
            owner(code, node).is_some_and(|class| bases_of_objects.contains(&*class.name));
        let is_in_capitals =
            variable.modifiers.is_final && !variable.name.contains(char::is_lowercase);
        let content = if is_unchanging(code, variable, false, &unchanging) {
            Content::Value
        } else if is_in_capitals && is_unchanging(code, variable, true, &unchanging) {
            Content::Table
        } else {
            Content::State
        };
        let can_change = content != Content::Value || !variable.modifiers.is_final;
        let classes = code.tree.ancestors(node).filter_map(|outer| class(code, outer));
        (can_change && (is_inherited || is_static(code, node))).then(|| Static {
            home: code,
            variable,
            holder: classes.last().filter(|_| !is_inherited).map(|class| &*class.name),
            content,
        })
    });
    found.collect()
}

fn class(code: Code<'_>, node: NodeId) -> Option<&Class> {
    match code.kind(node) {
        Kind::Class(class) => Some(class),
        _ => None,
    }
}

fn owner(code: Code<'_>, node: NodeId) -> Option<&Class> {
    code.tree.ancestors(node).find_map(|outer| class(code, outer))
}

/// An extension property has no storage of its own.
fn field(code: Code<'_>, node: NodeId) -> Option<&Variable> {
    match code.kind(node) {
        Kind::Variable(variable)
            if variable.form == VariableForm::Field && variable.receiver.is_none() =>
        {
            Some(variable)
        }
        _ => None,
    }
}

fn is_static(code: Code, node: NodeId) -> bool {
    use ClassForm::{Companion, Enum, Object};
    let is_singleton = |class: &Class| matches!(class.form, Object | Companion | Enum);
    field(code, node).is_some_and(|variable| {
        variable.modifiers.is_static || owner(code, node).is_none_or(is_singleton)
    })
}

pub fn is_in_static_initialiser(code: Code, node: NodeId) -> bool {
    code.tree.ancestors(node).any(|outer| is_static(code, outer))
}

/// A logger only writes elsewhere. With `is_table`, an array is taken to hold constants.
fn is_unchanging(code: Code, variable: &Variable, is_table: bool, known: &HashSet<&str>) -> bool {
    let fits =
        |name: &str| known.contains(name) || name.contains("Logger") || is_table && is_array(name);
    let by_type = match &variable.ty {
        Some(TypeRef::Primitive(_)) => true,
        Some(TypeRef::Array(_)) => is_table,
        other => other.as_ref().and_then(TypeRef::simple_name).is_some_and(fits),
    };
    let first_of_chain = |&node: &NodeId| code.tree.member(node)?.receiver;
    let first = std::iter::successors(variable.value, first_of_chain).last();
    let by_value = first.is_some_and(|first| match code.kind(first) {
        Kind::Name(name) => fits(name),
        Kind::Call(call) => fits(&call.callee.name),
        Kind::Literal(_) | Kind::Template | Kind::ClassLiteral(_) | Kind::Unary { .. } => true,
        _ => false,
    });
    let is_constant = variable.modifiers.is_const && code.dialect().marks_overrides_and_constants;
    let has_one_kind_of_value = variable.modifiers.is_final || variable.ty.is_none();
    is_constant || by_type || by_value && has_one_kind_of_value
}

pub fn accesses(code: Code, statics: &[Static]) -> Vec<(NodeId, Access)> {
    let spelt: HashSet<_> = code.words().map(|(_, word)| word).collect();
    let mut visible = HashMap::<String, Vec<usize>>::new();
    let mut accessors = visible.clone();
    for (number, found) in statics.iter().enumerate() {
        let is_named = found.holder.is_none_or(|holder| spelt.contains(holder.as_bytes()));
        if std::ptr::eq(found.home.tree, code.tree)
            || is_named && !found.variable.modifiers.is_private()
        {
            visible.entry(found.variable.name.to_string()).or_default().push(number);
            if found.home.dialect().has_properties && !code.dialect().has_properties {
                for accessor in interop::accessors_of(&found.variable.name) {
                    accessors.entry(accessor).or_default().push(number);
                }
            }
        }
    }
    let tree = code.tree;
    let found = tree.nodes().filter_map(|node| {
        let (numbers, is_written) = match code.kind(node) {
            Kind::Name(name) => (visible.get(name.as_str())?, tree.is_written(node)),
            Kind::Member(member) => (visible.get(member.name.as_str())?, tree.is_written(node)),
            Kind::Call(call) => {
                (accessors.get(call.callee.name.as_str())?, !call.arguments.is_empty())
            }
            _ => return None,
        };
        let numbers = numbers.iter().copied();
        let stores = |wanted: &dyn Fn(Content) -> bool| {
            let numbers = numbers.clone().filter(|&number| wanted(statics[number].content));
            numbers.map(Store::Variable).collect()
        };
        let access = Access {
            changes: stores(&|content| is_written || content == Content::State),
            uses: stores(&|_| true),
            tables: stores(&|content| content == Content::Table),
            fills_array: false,
        };
        Some((node, access))
    });
    let filling = Access { fills_array: true, ..Access::default() };
    let fills =
        |&node: &NodeId| filled_by(code, node).is_some_and(|array| !is_new_array(code, array));
    let fillings = tree.nodes().filter(fills);
    found.chain(fillings.map(|node| (node, filling.clone()))).collect()
}

/// The array that a node writes into.
fn filled_by(code: Code, node: NodeId) -> Option<NodeId> {
    match code.kind(node) {
        Kind::Index(array) => code.tree.is_written(node).then_some(*array),
        Kind::Call(call) if FILLERS.contains(&&*call.callee.name) => {
            let argument = |at: usize| call.arguments.get(at).map(|argument| argument.value);
            match &*call.callee.name {
                "arraycopy" => argument(2),
                "fill" | "sort" | "reverse" | "shuffle" if code.dialect().has_properties => {
                    call.callee.receiver
                }
                _ => argument(0),
            }
        }
        _ => None,
    }
}

/// Whether it names a local that was declared with an array of its own.
fn is_new_array(code: Code, array: NodeId) -> bool {
    let Kind::Name(name) = code.kind(array) else {
        return false;
    };
    let is_new = |value: NodeId| match code.kind(value) {
        Kind::Call(call) => is_array(&call.callee.name),
        other => matches!(other, Kind::NewArray(_)),
    };
    let declares = |kind: &Kind| matches!(kind, Kind::Variable(local) if local.name == *name && local.form == VariableForm::Local && local.value.is_some_and(is_new));
    code.holds(code.member_around(array), declares)
}

/// Kotlin's array types, and the functions that make them.
fn is_array(name: &str) -> bool {
    name.ends_with("Array") || name.to_lowercase().ends_with("arrayof")
}
