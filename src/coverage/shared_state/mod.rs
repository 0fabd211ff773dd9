//! Which tests share state that outlives a test: static variables, libraries and files. What one
//! run leaves there can hide a failure in the next, or cause one.
//!
//! All of it is matched by name, so state behind a name that the lists lack is missed.

mod access;
mod outside;
mod variables;

use std::collections::{BTreeSet, HashMap, HashSet};

use self::access::{Access, Store};
pub use self::outside::only_builds_a_value;
use super::probes;
use super::store::Coverage;
use crate::emit::BlockId;
use crate::project::snapshot::Snapshot;
use crate::results::TestId;
use crate::syntax::{Code, Kind, NodeId};

/// How far changes go, from the easiest to undo to the hardest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StateScope {
    Project,
    Libraries,
    Files,
}

/// What each block and each test does to state that outlasts a test.
#[derive(Debug, Default)]
pub struct SharedState {
    by_block: HashMap<BlockId, Access>,
    by_test: HashMap<TestId, Access>,
}

/// The shared state that a group of tests writes. It is never empty.
pub struct Changes<'a> {
    shared: &'a SharedState,
    stores: BTreeSet<Store>,
}

impl Changes<'_> {
    pub fn are_seen_by(&self, test: &TestId) -> bool {
        self.shared.by_test.get(test).is_some_and(|access| !access.uses.is_disjoint(&self.stores))
    }

    pub fn scope(&self) -> StateScope {
        match self.stores.last() {
            Some(Store::Files) => StateScope::Files,
            Some(Store::Library(_)) => StateScope::Libraries,
            _ => StateScope::Project,
        }
    }
}

impl SharedState {
    pub fn find(snapshot: &Snapshot, coverage: &Coverage) -> Self {
        let paths = coverage.files.keys().chain(coverage.unprobed(snapshot));
        let files: Vec<_> = paths.map(|path| snapshot.sources[path].code()).collect();
        let (statics, own_classes) = (variables::declared(&files), outside::classes(&files));
        let (mut by_block, mut everywhere) = (HashMap::<BlockId, Access>::new(), Access::default());
        for &code in &files {
            let of_variables = variables::accesses(code, &statics);
            let of_outside = outside::accesses(code, &own_classes);
            let Some(blocks) = coverage.files.get(&code.source.path) else {
                let all = of_variables.iter().chain(&of_outside);
                all.for_each(|(_, access)| everywhere.add(access));
                continue;
            };
            let around = |node| Some(&blocks[probes::innermost(blocks, code.start(node))?]);
            for (node, access) in of_variables {
                match around(node) {
                    Some(block) => by_block.entry(block.id).or_default().add(&access),
                    None if variables::is_in_static_initialiser(code, node) => {}
                    None => everywhere.add(&access),
                }
            }
            for (node, access) in of_outside {
                // What an initialiser gets hold of, all of its class may use.
                let of_class = || probes::within(blocks, code.tree.span(holder(code, node)));
                for block in around(node).map_or_else(|| of_class().collect(), |block| vec![block])
                {
                    by_block.entry(block.id).or_default().add(&access);
                }
            }
        }
        let tests = coverage.tests.iter().map(|test| {
            let mut access = everywhere.clone();
            let entered = test.blocks.iter().flatten().filter_map(|block| by_block.get(block));
            entered.for_each(|of_block| access.add(of_block));
            (test.id.clone(), access)
        });
        Self { by_test: tests.collect(), by_block }
    }

    /// The tests that may see what `tests` leave behind, also by way of each other.
    pub fn downstream<'t>(&self, tests: impl Iterator<Item = &'t TestId>) -> HashSet<&TestId> {
        let (mut found, mut changed) = (HashSet::new(), HashSet::new());
        let mut pending: Vec<_> =
            tests.filter_map(|test| self.by_test.get_key_value(test)).collect();
        while let Some((test, access)) = pending.pop() {
            for store in access.changed() {
                if changed.insert((&test.suite, store)) {
                    let sees = |user: &(&TestId, &Access)| {
                        user.0.suite == test.suite && user.1.uses.contains(store)
                    };
                    let seeing = self.by_test.iter().filter(sees);
                    pending.extend(seeing.filter(|(user, _)| found.insert(*user)));
                }
            }
        }
        found
    }

    pub fn changed_by<'t>(
        &self,
        tests: impl Iterator<Item = &'t TestId>,
        blocks: impl Iterator<Item = BlockId>,
    ) -> Option<Changes<'_>> {
        let mut all = Access::default();
        let usual = tests.filter_map(|test| self.by_test.get(test));
        usual
            .chain(blocks.filter_map(|block| self.by_block.get(&block)))
            .for_each(|access| all.add(access));
        let stores: BTreeSet<_> = all.changed().cloned().collect();
        (!stores.is_empty()).then_some(Changes { shared: self, stores })
    }
}

/// The outermost class around a node, or else its file.
fn holder(code: Code, node: NodeId) -> NodeId {
    let classes =
        code.tree.ancestors(node).filter(|&outer| matches!(code.kind(outer), Kind::Class(_)));
    classes.last().unwrap_or(code.tree.root())
}

#[cfg(test)]
mod tests;
