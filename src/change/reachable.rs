//! The code that some members may lead to, found by the names that they spell.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use super::declared_tests;
use crate::project::snapshot::{Snapshot, SourceRole};
use crate::syntax::{
    ClassForm, Code, FunctionForm, Kind, MemberId, NodeId, VariableForm, interop, words,
};

/// A name as code uses it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Mention {
    Call(SmolStr),
    /// Of a field, property or class.
    Name(SmolStr),
}

/// A function, field or initialiser.
pub type Member<'a> = (Code<'a>, NodeId);

/// The members of one version that have been reached so far.
pub struct Reachable<'a> {
    by_id: FxHashMap<MemberId, Vec<Member<'a>>>,
    /// What each may run: the members of that name, and what a class of that name runs unasked.
    by_mention: FxHashMap<Mention, Vec<Member<'a>>>,
    seen: FxHashSet<(&'a str, NodeId)>,
    pub members: Vec<Member<'a>>,
}

impl<'a> Reachable<'a> {
    /// In the app and in one kind of its `tests`.
    pub fn within(snapshot: &'a Snapshot, tests: SourceRole) -> Self {
        let (mut by_id, mut by_mention) = <(FxHashMap<_, Vec<_>>, FxHashMap<_, Vec<_>>)>::default();
        for source in snapshot
            .sources
            .values()
            .filter(|source| !source.is_test() || source.origin.role == tests)
        {
            let code = source.code();
            for member in members(code) {
                by_id.entry(code.member_id(member)).or_default().push((code, member));
                for mention in leading_to(code, member) {
                    by_mention.entry(mention).or_default().push((code, member));
                }
            }
        }
        Self { by_id, by_mention, seen: FxHashSet::default(), members: Vec::new() }
    }

    pub fn add_id(&mut self, id: MemberId) {
        let found = self.by_id.remove(&id).unwrap_or_default();
        self.add(found);
    }

    pub fn add_mention(&mut self, mention: &Mention) {
        let found = self.by_mention.remove(mention).unwrap_or_default();
        self.add(found);
    }

    fn add(&mut self, mut pending: Vec<Member<'a>>) {
        while let Some((code, member)) = pending.pop() {
            if self.seen.insert((code.source.path.as_str(), member)) {
                self.members.push((code, member));
                for mention in mentions(code, member) {
                    pending.extend(self.by_mention.remove(&mention).unwrap_or_default());
                }
            }
        }
    }
}

/// The names in a member, other than those of its own variables. A word in a string may be either
/// kind, since reflection finds members by those.
pub fn mentions(code: Code, member: NodeId) -> FxHashSet<Mention> {
    let (mut found, mut own) = (FxHashSet::default(), FxHashSet::default());
    let is_capitalised = |name: &str| name.starts_with(char::is_uppercase);
    let words_in = |node| {
        let text = code.source.slice(code.tree.span(node));
        words(text).map(|(_, word)| SmolStr::from(String::from_utf8_lossy(word)))
    };
    for node in code.tree.subtree(member) {
        match code.kind(node) {
            Kind::Variable(variable) if variable.form != VariableForm::Field => {
                _ = own.insert(&variable.name)
            }
            Kind::Call(call) => _ = found.insert(Mention::Call(call.callee.name.clone())),
            Kind::Member(field) => _ = found.insert(Mention::Name(field.name.clone())),
            Kind::Literal(_) | Kind::MethodReference(_) | Kind::Binary { .. } | Kind::Damaged
                if spells_names(code, node) =>
            {
                found.extend(
                    words_in(node)
                        .flat_map(|word| [Mention::Call(word.clone()), Mention::Name(word)]),
                );
            }
            _ => {}
        }
    }
    for node in code.tree.subtree(member) {
        if let Kind::Name(name) = code.kind(node)
            && !own.contains(name)
        {
            found.insert(Mention::Name(name.clone()));
        }
    }
    // Types and annotations are no nodes of their own.
    found.extend(words_in(member).filter(|word| is_capitalised(word)).map(Mention::Name));
    found
}

/// Of the binary expressions, only a call of an infix function does.
fn spells_names(code: Code, node: NodeId) -> bool {
    !matches!(code.kind(node), Kind::Binary { .. }) || code.dialect().has_implicit_calls
}

/// Those of a file, in its classes too.
pub fn members(code: Code) -> impl Iterator<Item = NodeId> {
    code.tree
        .nodes()
        .filter(move |&node| code.is_member(node) && !matches!(code.kind(node), Kind::Class(_)))
}

/// The names by which other code gets a member to run.
fn leading_to(code: Code, member: NodeId) -> Vec<Mention> {
    let mut found = Vec::new();
    for name in code.names(member) {
        if let Kind::Function(_) = code.kind(member) {
            found.extend(
                interop::properties_of(&name)
                    .into_iter()
                    .map(|property| Mention::Name(property.into())),
            );
        } else {
            found.extend(
                interop::accessors_of(&name).map(|accessor| Mention::Call(accessor.into())),
            );
            found.push(Mention::Name(name.clone()));
        }
        // A property may hold a function.
        found.push(Mention::Call(name));
    }
    // A library may call any method of a class that has a supertype, and any that is annotated.
    let has_supertypes =
        matches!(code.parent_kind(member), Kind::Class(class) if !class.supertypes.is_empty());
    let is_named_in_calls = match code.kind(member) {
        Kind::Function(function) => {
            !matches!(function.form, FunctionForm::Constructor | FunctionForm::Initializer)
                && (function.modifiers.is_private()
                    || !has_supertypes && !function.modifiers.is_operator)
                && code.annotations(member).next().is_none()
        }
        _ => false,
    };
    if !is_named_in_calls && !declared_tests::is_test(code, member) {
        // A companion is made with its class.
        let is_companion = matches!(code.parent_kind(member), Kind::Class(class) if class.form == ClassForm::Companion);
        let classes = code.tree.ancestors(member).take(1 + usize::from(is_companion));
        found.extend(classes.flat_map(|class| code.names(class)).map(Mention::Name));
    }
    found
}
