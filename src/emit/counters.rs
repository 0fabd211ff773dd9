//! The numbers by which switched code and hazmut speak of mutants and blocks.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::mutate::MutantIndex;

/// A basic block that has a probe. Blocks are numbered anew for each version of a project.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct BlockId(pub u32);

/// Something whose hits the runtime counts. Mutants sort before blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Counter {
    Mutant(MutantIndex),
    Block(BlockId),
}

/// How often each counter was hit.
pub type Hits = BTreeMap<Counter, u32>;

/// What the runtime's switch is set to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Switch {
    Off,
    Mutant(MutantIndex),
    /// Makes a test fail on purpose, which shows that the switch arrives and that failures come back.
    Canary,
}

/// The runtime's one range of numbers for a build: its mutants, then its blocks, then the canary.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbering {
    pub mutant_count: u32,
    pub block_count: u32,
}

impl Counter {
    pub fn mutant(&self) -> Option<MutantIndex> {
        match *self {
            Self::Mutant(mutant) => Some(mutant),
            Self::Block(_) => None,
        }
    }

    pub fn block(&self) -> Option<BlockId> {
        match *self {
            Self::Block(block) => Some(block),
            Self::Mutant(_) => None,
        }
    }
}

impl From<Option<MutantIndex>> for Switch {
    fn from(mutant: Option<MutantIndex>) -> Self {
        mutant.map_or(Self::Off, Self::Mutant)
    }
}

impl Numbering {
    pub fn of_block(self, block: BlockId) -> u32 {
        self.mutant_count + block.0
    }

    pub fn of_switch(self, switch: Switch) -> i64 {
        match switch {
            Switch::Off => -1,
            Switch::Mutant(mutant) => mutant.0.into(),
            Switch::Canary => (self.mutant_count + self.block_count).into(),
        }
    }

    /// `None` for the canary's number, and for any that the build does not have.
    pub fn counter(self, number: u32) -> Option<Counter> {
        match number.checked_sub(self.mutant_count) {
            None => Some(Counter::Mutant(MutantIndex(number))),
            Some(block) => (block < self.block_count).then_some(Counter::Block(BlockId(block))),
        }
    }
}
