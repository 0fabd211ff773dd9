//! What a file or class declares: names, identities and annotations.

use std::hash::{DefaultHasher, Hash, Hasher};

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::{ClassForm, Code, FunctionForm, Kind, Modifiers, NodeId, Variable, VariableForm};

/// A number for a function or field that is the same in every version of its file. Two may share one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct MemberId(u32);

impl<'a> Code<'a> {
    /// A constructor's parameters and a record's components belong to their class's header.
    pub fn is_member(self, node: NodeId) -> bool {
        matches!(self.parent_kind(node), Kind::Class(_) | Kind::File)
            && match self.kind(node) {
                Kind::Variable(variable) => variable.form == VariableForm::EnumEntry,
                Kind::Class(_) | Kind::Function(_) | Kind::Declaration { .. } => true,
                other => matches!(other, Kind::TypeAlias(_)),
            }
    }

    pub fn members(self, holder: NodeId) -> Vec<NodeId> {
        let mut children = self.tree.children(holder);
        children.retain(|&child| self.is_member(child));
        children
    }

    pub fn variables(self, node: NodeId) -> Vec<&'a Variable> {
        let nodes = match self.kind(node) {
            Kind::Declaration { .. } | Kind::Class(_) => self.tree.children(node),
            _ => vec![node],
        };
        let variable = |node| match self.kind(node) {
            Kind::Variable(variable) => Some(&**variable),
            _ => None,
        };
        nodes.into_iter().filter_map(variable).collect()
    }

    /// The names that a statement or member declares.
    pub fn names(self, node: NodeId) -> Vec<SmolStr> {
        let mut names = match self.kind(node) {
            Kind::Class(class) => vec![class.name.clone()],
            Kind::Function(function) => vec![function.name.clone()],
            Kind::TypeAlias(alias) => vec![alias.name.clone()],
            _ => self.variables(node).iter().map(|variable| variable.name.clone()).collect(),
        };
        names.retain(|name| !name.is_empty());
        names
    }

    /// A hash of a member's kind, name and parameter types, which pairs it with itself in another version.
    pub fn signature(self, member: NodeId) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.names(member).hash(&mut hasher);
        match self.kind(member) {
            Kind::Function(function) => {
                (function.form, function.modifiers.is_static, &function.receiver).hash(&mut hasher);
                for parameter in function.parameters.iter().flat_map(|&node| self.variables(node)) {
                    parameter.ty.hash(&mut hasher);
                }
            }
            Kind::Class(_) | Kind::TypeAlias(_) => {}
            _ => self.variables(member).iter().for_each(|field| field.receiver.hash(&mut hasher)),
        }
        hasher.finish()
    }

    /// The innermost member that holds a node, or else the file.
    pub fn member_around(self, node: NodeId) -> NodeId {
        let mut outwards = self.tree.outwards(node);
        outwards.find(|&outer| self.is_member(outer)).unwrap_or(self.tree.root())
    }

    /// The id of the innermost member that holds a node.
    pub fn member_id(self, node: NodeId) -> MemberId {
        let mut hasher = DefaultHasher::new();
        self.tree.package.hash(&mut hasher);
        for member in self.tree.outwards(node).filter(|&outer| self.is_member(outer)) {
            self.signature(member).hash(&mut hasher);
        }
        MemberId(hasher.finish() as u32)
    }

    /// The innermost member at an offset, or else the file.
    pub fn member_at(self, offset: u32) -> NodeId {
        self.member_around(self.node_at(offset))
    }

    pub fn modifiers(self, member: NodeId) -> Modifiers {
        match self.kind(member) {
            Kind::Class(class) => class.modifiers,
            Kind::Function(function) => function.modifiers,
            _ => self
                .variables(member)
                .first()
                .map_or(Modifiers::default(), |variable| variable.modifiers),
        }
    }

    /// Whether a class or file has one instance at most, or a fixed few.
    pub fn is_singleton(self, holder: NodeId) -> bool {
        use ClassForm::{Companion, Enum, Object};
        match self.kind(holder) {
            Kind::Class(class) => matches!(class.form, Object | Companion | Enum),
            _ => true,
        }
    }

    pub fn is_static(self, member: NodeId) -> bool {
        let holder = self.tree.parent(member).unwrap_or(member);
        self.modifiers(member).is_static || self.is_singleton(holder)
    }

    /// The simple names of the annotations on a member and on its parameters.
    pub fn annotations(self, member: NodeId) -> impl Iterator<Item = &'a str> {
        let span = self.tree.span(member);
        let inner = self
            .tree
            .children(member)
            .into_iter()
            .filter(|&child| self.is_member(child) || self.is_body(child));
        let end = inner.map(|child| self.start(child)).min().unwrap_or(span.end);
        let all = &self.tree.annotations;
        all[all.partition_point(|annotation| annotation.span.start < span.start)..]
            .iter()
            .take_while(move |annotation| annotation.span.start < end)
            .map(|annotation| annotation.name.as_str())
    }

    /// `pkg.Outer$Inner`, for a class that is not local.
    pub fn binary_name(self, class: NodeId) -> Option<String> {
        let name = self.names(class).pop().filter(|_| self.is_member(class))?;
        let holder = self.tree.parent(class)?;
        Some(match self.kind(holder) {
            Kind::File if self.tree.package.is_empty() => name.to_string(),
            Kind::File => format!("{}.{name}", self.tree.package),
            _ => format!("{}${name}", self.binary_name(holder)?),
        })
    }

    /// The member around a node, as a reason names it: `Scanner.start()`.
    pub fn title(self, node: NodeId) -> String {
        let outwards = self.tree.outwards(node);
        let name = |member: NodeId| match self.kind(member) {
            Kind::Function(function) => match function.form {
                FunctionForm::Constructor => "constructor".to_owned(),
                FunctionForm::Initializer => "init".to_owned(),
                _ => format!("{}()", function.name),
            },
            _ => self.names(member).join(", "),
        };
        let mut names: Vec<_> = outwards.filter(|&outer| self.is_member(outer)).map(name).collect();
        names.reverse();
        names.join(".")
    }
}
