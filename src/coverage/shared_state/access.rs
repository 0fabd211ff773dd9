//! What a piece of code does to state that outlives a test.

use std::collections::BTreeSet;

use smol_str::SmolStr;

/// One place in which such state lives.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Store {
    /// One of the project's static variables.
    Variable(usize),
    /// Whatever lies behind the static members of this class.
    Library(SmolStr),
    Files,
}

/// The stores that some code reads and writes.
#[derive(Clone, Debug, Default)]
pub struct Access {
    pub changes: BTreeSet<Store>,
    /// Reads or changes.
    pub uses: BTreeSet<Store>,
    /// Those of them that are arrays meant as constants.
    pub tables: BTreeSet<Store>,
    /// It writes into an array that it did not make, which may be one of those.
    pub fills_array: bool,
}

impl Access {
    pub fn add(&mut self, other: &Self) {
        self.changes.extend(other.changes.iter().cloned());
        self.uses.extend(other.uses.iter().cloned());
        self.tables.extend(other.tables.iter().cloned());
        self.fills_array |= other.fills_array;
    }

    pub fn changed(&self) -> impl Iterator<Item = &Store> {
        let tables = self.tables.iter().filter(|_| self.fills_array);
        self.changes.iter().chain(tables)
    }
}
