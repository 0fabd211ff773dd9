//! What workers have seen of the classes that the tests load.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::state::Key;
use crate::emit::BlockId;

/// Of the project's classes and, for their initialisers, of libraries' too.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct LoadedClasses {
    /// The names of the methods that the project's classes inherit from libraries. `*` stands for any.
    pub inherited: BTreeSet<SmolStr>,
    /// By the binary name of their class.
    pub initialisers: BTreeMap<SmolStr, Initialiser>,
}

/// What a static initialiser ran and used, with those that it set off.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Initialiser {
    pub blocks: BTreeSet<BlockId>,
    pub keys: BTreeSet<Key>,
}

impl LoadedClasses {
    pub fn add(&mut self, other: Self) {
        self.inherited.extend(other.inherited);
        for (class, run) in other.initialisers {
            let known = self.initialisers.entry(class).or_default();
            known.blocks.extend(run.blocks);
            known.keys.extend(run.keys);
        }
    }

    /// Whether a library or the JDK may call a method of this name, having declared it in a supertype.
    pub fn may_inherit(&self, method: &str) -> bool {
        self.inherited.contains(method) || self.inherited.contains("*")
    }

    /// The classes whose initialisers are picked.
    pub fn initialised_with(&self, picks: impl Fn(&Initialiser) -> bool) -> Vec<&str> {
        self.initialisers
            .iter()
            .filter(|(_, run)| picks(run))
            .map(|(class, _)| class.as_str())
            .collect()
    }
}
