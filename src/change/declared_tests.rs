//! The tests that the sources declare, by which new and removed ones are known before any build.

use std::collections::{BTreeSet, HashMap};

use smol_str::SmolStr;

use crate::project::snapshot::{Snapshot, Source, SourceRole};
use crate::results::TestId;
use crate::syntax::{ClassForm, Code, Kind, NodeId, TypeRef};

/// Stands for the tests of a class that does not declare them as methods, as Kotest's do not.
pub const ANY_METHOD: &str = "*";

const SWITCHED_OFF: [&str; 2] = ["Ignore", "Disabled"];

/// A test method as its source declares it.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct DeclaredTest {
    pub module: String,
    pub set: String,
    pub class: String,
    pub method: SmolStr,
}

impl DeclaredTest {
    /// Also for each run of a parameterised test.
    pub fn stands_for(&self, test: &TestId) -> bool {
        test.class == self.class && test.method.split('[').next() == Some(&self.method)
    }
}

pub fn is_test(code: Code, member: NodeId) -> bool {
    let Kind::Function(function) = code.kind(member) else {
        return false;
    };
    let marks_test = |name: &str| {
        name.ends_with("Test") && !name.starts_with("Before") && !name.starts_with("After")
            || matches!(name, "TestFactory" | "TestTemplate" | "Theory")
    };
    // JUnit 3 goes by the name, in a subclass of its TestCase.
    let is_named_so = function.name.starts_with("test")
        && function.parameters.is_empty()
        && !function.modifiers.is_private()
        && matches!(code.parent_kind(member), Kind::Class(class) if !class.supertypes.is_empty());
    is_named_so || code.annotations(member).any(marks_test)
}

pub fn has_tests(code: Code) -> bool {
    code.tree.nodes().any(|node| is_test(code, node))
}

/// With inherited tests, and without those that are switched off.
pub fn tests(snapshot: &Snapshot, role: SourceRole) -> BTreeSet<DeclaredTest> {
    let mut classes = HashMap::<&str, Vec<(&Source, NodeId)>>::new();
    for source in snapshot.sources.values().filter(|source| source.origin.role == role) {
        let code = source.code();
        for node in code.tree.nodes() {
            if let Kind::Class(class) = code.kind(node) {
                classes.entry(&class.name).or_default().push((source, node));
            }
        }
    }
    let is_off = |code: Code, node| code.annotations(node).any(|name| SWITCHED_OFF.contains(&name));
    let mut declared = BTreeSet::new();
    for &(source, node) in classes.values().flatten() {
        let code = source.code();
        let is_concrete = matches!(code.kind(node), Kind::Class(class) if class.form == ClassForm::Class)
            && !code.modifiers(node).is_abstract;
        let name = code.binary_name(node);
        let Some(class) = name.filter(|_| is_concrete && !is_off(code, node)) else {
            continue;
        };
        let (mut methods, mut has_any) = (Vec::new(), false);
        let mut lineage = vec![(source, node)];
        let mut next = 0;
        while let Some(&(source, node)) = lineage.get(next) {
            next += 1;
            let code = source.code();
            for test in code.members(node).into_iter().filter(|&member| is_test(code, member)) {
                has_any = true;
                methods.extend(code.names(test).pop().filter(|_| !is_off(code, test)));
            }
            for &parent in supertypes(code, node).flat_map(|name| classes.get(name)).flatten() {
                let is_known = |known: &(&Source, NodeId)| {
                    std::ptr::eq(known.0, parent.0) && known.1 == parent.1
                };
                if !lineage.iter().any(is_known) {
                    lineage.push(parent);
                }
            }
        }
        let is_named_so = ["Test", "Tests", "Spec"].iter().any(|ending| class.ends_with(ending));
        if !has_any && is_named_so && supertypes(code, node).next().is_some() {
            methods.push(ANY_METHOD.into());
        }
        declared.extend(methods.into_iter().map(|method| DeclaredTest {
            module: source.origin.module.clone(),
            set: source.origin.set.clone(),
            class: class.clone(),
            method,
        }));
    }
    declared
}

fn supertypes(code: Code<'_>, class: NodeId) -> impl Iterator<Item = &str> {
    let all = match code.kind(class) {
        Kind::Class(class) => &class.supertypes[..],
        _ => &[],
    };
    all.iter().filter_map(TypeRef::simple_name)
}
