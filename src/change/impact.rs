//! The result of a comparison: each change, with the code of the old version that it affects.

use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

use crate::coverage::state::Key;
use crate::project::snapshot::Snapshot;
use crate::source::{RelativePath, Span};

pub const RUNS_ONCE: &str = "other tests may rely on code that runs once";

/// All that differs between two versions, with the code that each difference affects.
#[derive(Default)]
pub struct Impact {
    pub changes: Vec<Change>,
    /// Names whose meaning may have changed.
    pub names: BTreeSet<String>,
    /// The only files for which graphs were built.
    pub compared: Vec<RelativePath>,
    /// Every file that differs, as a test would read it, whether or not one does.
    pub files: BTreeSet<Key>,
}

/// One difference, in words for the user, and the code that it affects.
#[derive(Default)]
pub struct Change {
    pub file: RelativePath,
    /// In the old version, unless the change only adds something.
    pub line: Option<u32>,
    pub what: String,
    pub affected: Vec<AffectedCode>,
    /// Test classes that it affects as a whole.
    pub classes: Vec<String>,
    /// What it changes that tests may read without running any of its code: files, and classes by reflection.
    pub keys: BTreeSet<Key>,
    /// It cannot be analysed, and affects all tests of these.
    pub modules: BTreeSet<String>,
}

/// Code of the old version that may now behave differently.
pub struct AffectedCode {
    pub file: RelativePath,
    pub region: Region,
    /// Running it may set off code that runs once, on which other tests rely.
    pub initialises: bool,
}

/// A place in the old version: an edge between two offsets, or all of a span.
#[derive(Clone, Copy)]
pub enum Region {
    /// Control passes from one offset to the other.
    Edge(u32, u32),
    /// Any block that starts in the span.
    Within(Span),
}

impl Change {
    pub fn initialises(&self) -> bool {
        self.affected.iter().any(|code| code.initialises)
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.what)?,
            None => write!(f, "{}: {}", self.file, self.what)?,
        }
        if !self.modules.is_empty() {
            let names = Vec::from_iter(self.modules.iter().map(String::as_str));
            write!(f, "; it may affect every test of {}", names.join(", "))?;
        }
        Ok(())
    }
}

impl Impact {
    /// Adds a change to something that the build reads above the project's folder.
    pub fn add_change_above(&mut self, path: &Path, old: &Snapshot) {
        self.changes.push(Change {
            file: RelativePath::new(path),
            what: "changed, and the build reads it".to_owned(),
            modules: old.modules.keys().cloned().collect(),
            ..Change::default()
        });
    }
}
