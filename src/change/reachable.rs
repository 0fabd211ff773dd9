//! The code that some members may lead to, found by the names that they spell.

use std::cell::RefCell;

use crate::source::RelativePath;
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
    /// A word in a string, by which reflection may find any member.
    Text(SmolStr),
}

impl Mention {
    pub fn name(&self) -> &SmolStr {
        let (Self::Call(name) | Self::Name(name) | Self::Text(name)) = self;
        name
    }
}

/// A function, field or initialiser.
pub type Member<'a> = (Code<'a>, NodeId);

/// The members of one version that have been reached so far.
pub struct Reachable<'a> {
    by_id: FxHashMap<MemberId, Vec<Member<'a>>>,
    /// By the names that code uses them by.
    by_name: FxHashMap<Mention, Vec<Member<'a>>>,
    /// By the name of their class, those that run without being named.
    by_class: FxHashMap<SmolStr, Vec<Member<'a>>>,
    spelt_packages: RefCell<FxHashMap<(RelativePath, SmolStr), bool>>,
    seen: FxHashSet<(&'a str, NodeId)>,
    /// Those that the caller has not taken yet.
    pub members: Vec<Member<'a>>,
}

impl<'a> Reachable<'a> {
    /// In the app and in one kind of its `tests`.
    pub fn within(snapshot: &'a Snapshot, tests: SourceRole) -> Self {
        let (by_id, by_name, by_class, spelt_packages, seen, members) = Default::default();
        let mut all = Self { by_id, by_name, by_class, spelt_packages, seen, members };
        for source in snapshot
            .sources
            .values()
            .filter(|source| !source.is_test() || source.origin.role == tests)
        {
            let code = source.code();
            for member in self::members(code) {
                all.by_id.entry(code.member_id(member)).or_default().push((code, member));
                for mention in names_of(code, member) {
                    all.by_name.entry(mention).or_default().push((code, member));
                }
                for class in classes_running(code, member) {
                    all.by_class.entry(class).or_default().push((code, member));
                }
            }
        }
        all
    }

    pub fn add_id(&mut self, id: MemberId) {
        let found = self.by_id.remove(&id).unwrap_or_default();
        self.add(found);
    }

    /// Adds a test that no coverage knows, with what its classes run around it.
    pub fn add_test(&mut self, class: &str, method: &str) {
        let (package, classes) = class.rsplit_once('.').unwrap_or(("", class));
        let own = classes.split('$').filter_map(|class| self.by_class.get(class));
        let named = self.by_name.get(&Mention::Call(method.into()));
        let lists =
            own.chain(named).map(|all| prefer(all, |(code, _)| code.tree.package == package));
        self.add(lists.flatten().collect());
    }

    fn add(&mut self, mut pending: Vec<Member<'a>>) {
        while let Some((code, member)) = pending.pop() {
            if self.seen.insert((code.source.path.as_str(), member)) {
                self.members.push((code, member));
                for mention in mentions(code, member) {
                    pending.extend(self.named_by(code, &mention));
                    let is_near = |&(other, _): &Member| {
                        matches!(mention, Mention::Text(_)) || self.sees_package(code, other)
                    };
                    pending.extend(
                        self.by_class
                            .get(mention.name())
                            .into_iter()
                            .flat_map(|all| prefer(all, is_near)),
                    );
                }
            }
        }
    }

    /// Whether a file is in another's package, or spells it.
    fn sees_package(&self, code: Code, other: Code) -> bool {
        let (package, mut known) = (&other.tree.package, self.spelt_packages.borrow_mut());
        let spells =
            || code.source.text(code.tree.span(code.tree.root())).contains(&format!("{package}."));
        code.tree.package == *package
            || *known.entry((code.source.path.clone(), package.clone())).or_insert_with(spells)
    }

    /// The members that a name in some `code` may mean.
    pub fn named_by(&self, code: Code, mention: &Mention) -> Vec<Member<'a>> {
        let all = |mention| self.by_name.get(&mention).map_or(&[][..], Vec::as_slice);
        if let Mention::Text(name) = mention {
            return [all(Mention::Call(name.clone())), all(Mention::Name(name.clone()))].concat();
        }
        let is_accessible = |&&(other, member): &&Member| {
            !other.modifiers(member).is_private() || other.source.path == code.source.path
        };
        let (statics, others): (Vec<_>, Vec<_>) = all(mention.clone())
            .iter()
            .filter(is_accessible)
            .partition(|(other, member)| other.is_static(*member));
        // An object's method can be called through any supertype.
        let is_near = |&(other, member): &Member| {
            self.sees_package(code, other) || other.modifiers(member).is_override
        };
        [prefer(&statics, is_near), others].concat()
    }
}

/// Those that are near, or else all, since a member may be inherited from anywhere.
fn prefer<'a>(all: &[Member<'a>], is_near: impl Fn(&Member<'a>) -> bool) -> Vec<Member<'a>> {
    let near: Vec<_> = all.iter().copied().filter(is_near).collect();
    if near.is_empty() { all.to_vec() } else { near }
}

/// The names in a member, other than those of its own variables.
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
            Kind::MethodReference(name) => {
                found.extend([Mention::Call(name.clone()), Mention::Name(name.clone())])
            }
            // An infix function is named between its operands.
            Kind::Binary { token, .. } if code.dialect().has_implicit_calls => {
                _ = found.insert(Mention::Call(code.source.text(*token).trim_matches('`').into()))
            }
            Kind::Literal(_) | Kind::Damaged => found.extend(words_in(node).map(Mention::Text)),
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

/// Those of a file, in its classes too.
pub fn members(code: Code) -> impl Iterator<Item = NodeId> {
    code.tree
        .nodes()
        .filter(move |&node| code.is_member(node) && !matches!(code.kind(node), Kind::Class(_)))
}

/// The names by which other code gets a member to run.
fn names_of(code: Code, member: NodeId) -> Vec<Mention> {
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
    found
}

/// The class whose use may run a member that nothing names.
fn classes_running(code: Code, member: NodeId) -> Vec<SmolStr> {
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
    if is_named_in_calls || declared_tests::is_test(code, member) {
        return Vec::new();
    }
    // A companion is made with its class.
    let is_companion = matches!(code.parent_kind(member), Kind::Class(class) if class.form == ClassForm::Companion);
    let classes = code.tree.ancestors(member).take(1 + usize::from(is_companion));
    classes.flat_map(|class| code.names(class)).collect()
}
