//! The calls that a member makes into libraries, by the imports of its file.

use std::collections::HashMap;

use smol_str::SmolStr;

use crate::syntax::{Code, Kind, NodeId, words};

/// The first two names of a package, which the packages of one library share. Each of the JDK's is a library.
pub fn family(qualified: &str) -> SmolStr {
    let names = qualified.split('.').take_while(|name| !name.starts_with(char::is_uppercase));
    let is_jdk = qualified.starts_with("java.") || qualified.starts_with("javax.");
    Vec::from_iter(names.take(if is_jdk { usize::MAX } else { 2 })).join(".").into()
}

/// The names in one file that lead to a library, each with its [`family`].
pub struct LibraryNames<'a> {
    code: Code<'a>,
    families: HashMap<&'a str, SmolStr>,
    /// Those that it imports whole, from which any name may be.
    wildcards: Vec<SmolStr>,
}

impl<'a> LibraryNames<'a> {
    pub fn of(code: Code<'a>) -> Self {
        let (mut families, mut wildcards) = (HashMap::new(), Vec::new());
        for import in &code.tree.imports {
            let family = family(&import.path.join("."));
            match import.name() {
                Some(name) => _ = families.insert(name.as_str(), family),
                None => wildcards.push(family),
            }
        }
        // A variable leads there too, if its type or its value does.
        for node in code.tree.nodes() {
            if let Kind::Variable(variable) = code.kind(node) {
                let declaration = code
                    .tree
                    .parent(node)
                    .filter(|&outer| matches!(code.kind(outer), Kind::Declaration { .. }));
                let text = code.source.slice(code.tree.span(declaration.unwrap_or(node)));
                let found = words(text)
                    .find_map(|(_, word)| families.get(str::from_utf8(word).ok()?).cloned());
                families.extend(found.map(|family| (variable.name.as_str(), family)));
            }
        }
        Self { code, families, wildcards }
    }

    /// Each call within `member`, with each family that it may go to.
    pub fn calls(&self, member: NodeId) -> Vec<(NodeId, SmolStr)> {
        let (code, mut calls) = (self.code, Vec::new());
        for call in code.tree.subtree(member).filter(|&node| name_of(code, node).is_some()) {
            let chain = std::iter::successors(Some(call), |&link| code.tree.member(link)?.receiver);
            let first = chain.last().and_then(|first| {
                name_of(code, first).or(match code.kind(first) {
                    Kind::Name(name) => Some(name),
                    _ => None,
                })
            });
            match first.and_then(|name| self.families.get(name)) {
                Some(family) => calls.push((call, family.clone())),
                None => {
                    let spelt_out = family(&code.source.text(code.tree.span(call)));
                    calls.extend(
                        self.wildcards
                            .iter()
                            .cloned()
                            .chain([spelt_out])
                            .map(|family| (call, family)),
                    );
                }
            }
        }
        calls
    }
}

/// Of the method or class that a node calls, constructs or assigns to.
pub fn name_of(code: Code<'_>, node: NodeId) -> Option<&str> {
    match code.kind(node) {
        Kind::Call(call) => Some(&call.callee.name),
        Kind::New(new) => new.ty.simple_name(),
        Kind::Member(member) if code.tree.is_written(node) => Some(&member.name),
        _ => None,
    }
}
