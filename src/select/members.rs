//! What a file or class declares: names, identities and annotations.

use smol_str::SmolStr;

use super::code::{Code, words};
use crate::source::Span;
use crate::syntax::{ClassForm, FunctionForm, Kind, Modifiers, NodeId, Variable, VariableForm};

/// Annotations that only compilers and checkers read.
const INERT: [&str; 18] = [
    "CallSuper",
    "CheckResult",
    "Deprecated",
    "JvmField",
    "JvmStatic",
    "Keep",
    "NonNull",
    "NotNull",
    "Nullable",
    "OptIn",
    "Override",
    "PublishedApi",
    "RequiresApi",
    "RequiresPermission",
    "Suppress",
    "SuppressLint",
    "SuppressWarnings",
    "VisibleForTesting",
];

/// Stands for a function or field, under the same number in every version. Two may share one.
pub type Owner = u32;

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
            _ => self.variables(node).iter().map(|it| it.name.clone()).collect(),
        };
        names.retain(|name| !name.is_empty());
        names
    }

    /// Pairs a member with itself in another version.
    pub fn key(self, member: NodeId) -> String {
        let names = self.names(member);
        let variables = match self.kind(member) {
            Kind::Function(function) => {
                let parameters = function.parameters.iter().flat_map(|&it| self.variables(it));
                let types: Vec<_> = parameters.map(|it| &it.ty).collect();
                let is_static = function.modifiers.is_static;
                let (form, receiver) = (function.form, &function.receiver);
                return format!("{form:?} {is_static} {names:?} {receiver:?} {types:?}");
            }
            Kind::Class(_) | Kind::TypeAlias(_) => return format!("type {names:?}"),
            _ => self.variables(member),
        };
        let receivers: Vec<_> = variables.iter().map(|it| &it.receiver).collect();
        format!("field {names:?} {receivers:?}")
    }

    /// The innermost member that holds a node, or else the file.
    pub fn member_around(self, node: NodeId) -> NodeId {
        let mut outwards = std::iter::once(node).chain(self.tree.ancestors(node));
        outwards.find(|&it| self.is_member(it)).unwrap_or(self.tree.root())
    }

    pub fn owner(self, node: NodeId) -> Owner {
        let mut hasher = blake3::Hasher::new();
        hasher.update(self.tree.package.as_bytes());
        let outwards = std::iter::once(node).chain(self.tree.ancestors(node));
        for member in outwards.filter(|&it| self.is_member(it)) {
            hasher.update(self.key(member).as_bytes());
        }
        let [a, b, c, d, ..] = *hasher.finalize().as_bytes();
        Owner::from_le_bytes([a, b, c, d])
    }

    pub fn modifiers(self, member: NodeId) -> Modifiers {
        match self.kind(member) {
            Kind::Class(class) => class.modifiers,
            Kind::Function(function) => function.modifiers,
            _ => self.variables(member).first().map_or(Modifiers::default(), |it| it.modifiers),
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

    /// Whether a word stands in a declaration before its first part, as its modifiers do.
    pub fn has_keyword(self, member: NodeId, keyword: &str) -> bool {
        let Span { start, end } = self.tree.span(member);
        let end =
            self.tree.children(member).into_iter().map(|it| self.start(it)).min().unwrap_or(end);
        let is_code = |at: u32| {
            let mut others = self.tree.comments.iter().chain(&self.tree.annotations);
            !others.any(|it| it.range().contains(&(at as usize)))
        };
        let mut words = words(self.source.slice(Span::new(start, end.max(start))));
        words.any(|(at, word)| word == keyword.as_bytes() && is_code(start + at))
    }

    /// The simple names of the annotations on a member and on its parameters.
    pub fn annotations(self, member: NodeId) -> Vec<String> {
        let span = self.tree.span(member);
        let inner = self
            .tree
            .children(member)
            .into_iter()
            .filter(|&it| self.is_member(it) || self.is_body(it));
        let end = inner.map(|it| self.start(it)).min().unwrap_or(span.end);
        let all = &self.tree.annotations;
        let own = all[all.partition_point(|it| it.start < span.start)..].iter();
        let name = |annotation: &Span| {
            let text = self.source.text(*annotation);
            let path = text.split(['(', '<']).next().unwrap_or_default();
            path.rsplit(['@', '.', ':']).next().unwrap_or_default().trim().to_owned()
        };
        own.take_while(|it| it.start < end).map(name).collect()
    }

    /// Whether a framework or an annotation processor may look for it.
    pub fn is_annotated(self, member: NodeId) -> bool {
        let is_live = |name: &String| !INERT.contains(&name.as_str());
        member != self.tree.root() && self.annotations(member).iter().any(is_live)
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
        let outwards = std::iter::once(node).chain(self.tree.ancestors(node));
        let name = |member: NodeId| match self.kind(member) {
            Kind::Function(function) => match function.form {
                FunctionForm::Constructor => "constructor".to_owned(),
                FunctionForm::Initializer => "init".to_owned(),
                _ => format!("{}()", function.name),
            },
            _ => self.names(member).join(", "),
        };
        let mut names: Vec<_> = outwards.filter(|&it| self.is_member(it)).map(name).collect();
        names.reverse();
        names.join(".")
    }
}
