//! Rules out the mentions of a name that are sure to mean another class's member, as most of `TAG` do.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

use crate::project::snapshot::Snapshot;
use crate::syntax::{ClassForm, Code, Kind, NodeId, TypeRef};

/// The class that declares a member, or whose companion does.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Owner {
    class: SmolStr,
    /// No instance leads to the member, so code has to name the class, import from it or lie within it or an heir.
    needs_class: bool,
}

impl Owner {
    /// `None` for a member that code may reach through a class which has nothing to do with its own.
    pub(super) fn of(code: Code, member: NodeId) -> Option<Self> {
        let mut holder = code.tree.parent(member)?;
        let Kind::Class(class) = code.kind(holder) else { return None };
        let is_extension = match code.kind(member) {
            Kind::Function(function) => function.receiver.is_some(),
            _ => code.variables(member).iter().any(|variable| variable.receiver.is_some()),
        };
        if is_extension || code.modifiers(member).is_override || class.form == ClassForm::Anonymous
        {
            return None;
        }
        let is_companion = class.form == ClassForm::Companion;
        if is_companion {
            holder = code.tree.parent(holder)?;
        }
        let is_entry = matches!(code.kind(member), Kind::Variable(_));
        let needs_class =
            is_companion || code.modifiers(member).is_static && !code.dialect().has_properties;
        Some(Self { class: code.names(holder).pop()?, needs_class: needs_class && !is_entry })
    }
}

/// The project's classes in both versions, by their simple names, each with what it and its companion extend.
pub(super) struct Classes(FxHashMap<SmolStr, FxHashSet<SmolStr>>);

impl Classes {
    pub(super) fn of(old: &Snapshot, new: &Snapshot) -> Self {
        let mut classes = FxHashMap::<_, FxHashSet<_>>::default();
        let changed =
            new.sources.iter().filter(|(path, _)| old.hashes.get(path) != new.hashes.get(path));
        for (_, source) in old.sources.iter().chain(changed) {
            let code = source.code();
            for node in code.tree.nodes() {
                let Kind::Class(class) = code.kind(node) else { continue };
                let outer = code.tree.parent(node).filter(|_| class.form == ClassForm::Companion);
                for name in code.names(outer.unwrap_or(node)) {
                    classes.entry(name).or_default().extend(
                        class.supertypes.iter().filter_map(TypeRef::simple_name).map(SmolStr::from),
                    );
                }
            }
        }
        Self(classes)
    }

    /// Whether the `name` at an offset may be the owner's member.
    pub(super) fn may_mean(&self, code: Code, at: u32, name: &str, owner: &Owner) -> bool {
        let node = code.node_at(at);
        let receiver = match code.kind(node) {
            Kind::Name(_) => None,
            _ => match code.tree.member(node) {
                Some(member) if member.name_span.holds(at) => member.receiver,
                _ => return true,
            },
        };
        match receiver.map(|receiver| code.kind(receiver)) {
            Some(Kind::Name(class)) if self.0.contains_key(class) && !has_alias(code, class) => {
                self.inherits(class, &owner.class)
            }
            None if owner.needs_class => self.has_in_scope(code, node, name, &owner.class),
            _ => true,
        }
    }

    /// Whether a class's static member can be named alone at a node.
    fn has_in_scope(&self, code: Code, node: NodeId, name: &str, owner: &str) -> bool {
        let is_imported = code.tree.imports.iter().any(|import| {
            import.name().is_none_or(|imported| imported == name)
                && import.path.iter().any(|part| self.inherits(part, owner))
        });
        // A lambda may have the companion for its receiver.
        let is_in_lambda = code.dialect().has_implicit_calls
            && code.tree.ancestors(node).any(|outer| matches!(code.kind(outer), Kind::Lambda(_)));
        let is_spelt = || code.words().any(|(_, word)| word == owner.as_bytes());
        is_imported
            || is_in_lambda && is_spelt()
            || code.tree.ancestors(node).any(|outer| match code.kind(outer) {
                Kind::Class(class) => {
                    let supertypes = class.supertypes.iter().filter_map(TypeRef::simple_name);
                    supertypes.chain([&*class.name]).any(|class| self.inherits(class, owner))
                }
                Kind::New(new) => {
                    new.ty.simple_name().is_some_and(|class| self.inherits(class, owner))
                }
                Kind::Function(function) => function.receiver.is_some() && is_spelt(),
                _ => false,
            })
    }

    fn inherits(&self, class: &str, owner: &str) -> bool {
        let (mut pending, mut seen) = (vec![class], FxHashSet::default());
        while let Some(class) = pending.pop() {
            if class == owner {
                return true;
            }
            pending.extend(
                self.0
                    .get(class)
                    .into_iter()
                    .flatten()
                    .map(SmolStr::as_str)
                    .filter(|&parent| seen.insert(parent)),
            );
        }
        false
    }
}

fn has_alias(code: Code, name: &str) -> bool {
    code.tree.imports.iter().any(|import| import.alias.as_deref() == Some(name))
}
