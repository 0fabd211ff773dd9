//! What the code that selected tests can reach may do to shared state, as far as its text shows.

use std::collections::{HashMap, HashSet};

use smol_str::SmolStr;

use super::library_calls::{LibraryNames, name_of};
use crate::build::runtime::JDK_SETTERS;
use crate::change::reachable::{self, Member, Mention, Reachable};
use crate::coverage::state::Key;
use crate::syntax::{Code, Kind, NodeId, interop, words};

/// A field of the project, by the outermost class or the file around it, and its own name.
pub type Field = (String, SmolStr);

/// Of the members that have been added.
#[derive(Default)]
pub struct PossibleWrites {
    /// All names that they spell, and those that they assign to or have in a string.
    pub spelt: HashSet<SmolStr>,
    pub assigned: HashSet<SmolStr>,
    /// The same for the project's fields.
    pub used_fields: HashSet<Field>,
    pub assigned_fields: HashSet<Field>,
    /// By library, the methods that they call.
    pub library_calls: HashMap<SmolStr, HashSet<SmolStr>>,
    /// The system properties that they set, and whether any is under a name that they compute.
    pub properties: HashSet<String>,
    pub sets_any_property: bool,
}

impl PossibleWrites {
    pub fn add(&mut self, members: &[Member], reachable: &Reachable) {
        let mut files = HashMap::new();
        for &(code, member) in members {
            self.add_names(code, member, reachable);
            let names = files.entry(&code.source.path).or_insert_with(|| LibraryNames::of(code));
            for (call, library) in names.calls(member) {
                self.library_calls
                    .entry(library)
                    .or_default()
                    .extend(name_of(code, call).map(SmolStr::from));
            }
            code.tree.subtree(member).for_each(|node| self.add_property(code, node));
        }
    }

    /// Whether they name a setter of the JDK's setting `key`, with its class or its package.
    pub fn may_set(&self, key: &Key) -> bool {
        let lines = JDK_SETTERS.lines().filter_map(|line| line.split_once(": "));
        lines.filter(|(own, _)| *own == key.as_str()).any(|(_, setters)| {
            let (class, methods) = setters.split_once(' ').unwrap_or_default();
            let (package, name) = class.rsplit_once('.').unwrap_or_default();
            let is_called = |method| {
                // Kotlin calls a setter by assigning to a property.
                self.spelt.contains(method)
                    || interop::properties_of(method).iter().any(|property| {
                        self.library_calls.values().any(|calls| calls.contains(&**property))
                    })
            };
            (self.spelt.contains(name) || self.library_calls.contains_key(package))
                && methods.split(' ').any(is_called)
        })
    }

    fn add_names(&mut self, code: Code, member: NodeId, reachable: &Reachable) {
        let last_word = |target| words(code.source.slice(code.tree.span(target))).last();
        let targets = code
            .tree
            .subtree(member)
            .filter_map(|node| code.tree.written_by(node))
            .filter_map(last_word);
        let targets: HashSet<_> =
            targets.map(|(_, word)| SmolStr::from(String::from_utf8_lossy(word))).collect();
        for mention in reachable::mentions(code, member) {
            let name = mention.name();
            let is_assigned = match mention {
                // Java assigns a Kotlin property by its setter.
                Mention::Call(_) => name.starts_with("set"),
                Mention::Name(_) => targets.contains(name),
                Mention::Text(_) => true,
            };
            for field in reachable.named_by(code, &mention).into_iter().flat_map(fields) {
                self.assigned_fields.extend(is_assigned.then(|| field.clone()));
                self.used_fields.insert(field);
            }
            self.assigned.extend(is_assigned.then(|| name.clone()));
            self.spelt.insert(name.clone());
        }
    }

    /// These are the JDK's ways to set one, as runtime/hazmut/state/Settings.java watches them.
    fn add_property(&mut self, code: Code, node: NodeId) {
        match code.kind(node) {
            Kind::Call(call) if ["setProperty", "clearProperty"].contains(&&*call.callee.name) => {
                let name = call.arguments.first().map(|argument| argument.value);
                match name.filter(|&name| matches!(code.kind(name), Kind::Literal(_))) {
                    Some(name) => {
                        _ = self.properties.insert(
                            code.source.text(code.tree.span(name)).trim_matches('"').to_owned(),
                        )
                    }
                    None => self.sets_any_property = true,
                }
            }
            Kind::Call(call) => {
                self.sets_any_property |=
                    ["getProperties", "setProperties"].contains(&&*call.callee.name)
            }
            Kind::MethodReference(name) => self.sets_any_property |= name.ends_with("Property"),
            _ => {}
        }
    }
}

/// Those that a member declares.
fn fields((code, member): Member) -> Vec<Field> {
    let top = code
        .tree
        .ancestors(member)
        .filter(|&outer| matches!(code.kind(outer), Kind::Class(_)))
        .last();
    let holder = interop::holder_name(code, top.unwrap_or(code.tree.root())).unwrap_or_default();
    let is_field = !matches!(code.kind(member), Kind::Function(_));
    code.names(member).into_iter().filter(|_| is_field).map(|name| (holder.clone(), name)).collect()
}
