//! What differs between two versions, and which code of the old one each difference affects.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::Path;

use super::compare::Comparison;
use super::spread::Spread;
use super::version::{Role, Source, Version};
use crate::source::{RelativePath, Span};

pub const RUNS_ONCE: &str = "other tests may rely on code that runs once";

#[derive(Default)]
pub struct Impact {
    pub changes: Vec<Change>,
    /// Names whose meaning may have changed.
    pub names: BTreeSet<String>,
    /// The only files for which graphs were built.
    pub compared: Vec<RelativePath>,
}

#[derive(Default)]
pub struct Change {
    pub file: RelativePath,
    /// In the old version, unless the change only adds something.
    pub line: Option<u32>,
    pub what: String,
    pub touches: Vec<Touch>,
    /// Test classes that it affects as a whole.
    pub classes: Vec<String>,
    /// It cannot be analysed, and affects all tests of these.
    pub modules: BTreeSet<String>,
}

/// Code of the old version that may now behave differently.
pub struct Touch {
    pub file: RelativePath,
    pub site: Site,
    /// Running it may set off code that runs once, on which other tests rely.
    pub initialises: bool,
}

#[derive(Clone, Copy)]
pub enum Site {
    /// Control passes from one offset to the other.
    Edge(u32, u32),
    /// Any block that starts in the span.
    Within(Span),
}

impl Change {
    pub fn initialises(&self) -> bool {
        self.touches.iter().any(|touch| touch.initialises)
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
    pub fn add_change_above(&mut self, path: &Path, old: &Version) {
        self.changes.push(Change {
            file: RelativePath::new(path),
            what: "changed, and the build reads it".to_owned(),
            modules: old.modules.keys().cloned().collect(),
            ..Change::default()
        });
    }

    pub fn between(old: &Version, new: &Version) -> Self {
        let mut spread = Spread::new(old, new);
        let (mut removed, mut added) = (Vec::new(), Vec::new());
        let mut pairs = Vec::new();
        let paths: BTreeSet<_> = old.hashes.keys().chain(new.hashes.keys()).collect();
        for path in paths {
            let hashes = [old, new].map(|version| version.hashes.get(path));
            let sources = [old, new].map(|version| version.sources.get(path));
            let mut roles = sources.iter().flatten().map(|source| source.home.role);
            if hashes[0] != hashes[1] && roles.any(|role| role == Role::Processor) {
                spread.begin(path, None, "changed, and runs in a compiler".to_owned());
                spread.whole_modules(path);
                continue;
            }
            match (sources[0], sources[1]) {
                (Some(before), Some(after)) if before.home == after.home => {
                    pairs.extend((hashes[0] != hashes[1]).then_some((&**before, &**after)));
                }
                (Some(before), None) if hashes[1].is_none() => removed.push(&**before),
                (None, Some(after)) if hashes[0].is_none() => added.push(&**after),
                (None, None) if hashes[0] == hashes[1] => {}
                (None, None) if old.ignores(path) && new.ignores(path) => {}
                (None, None) => {
                    let what = "changed, and is not source that can be analysed";
                    spread.begin(path, None, what.to_owned());
                    spread.whole_modules(path);
                }
                _ => {
                    spread.begin(path, None, "belongs to another source set".to_owned());
                    spread.whole_modules(path);
                }
            }
        }
        let mut arrivals = BTreeMap::<_, Vec<&Source>>::new();
        for source in added {
            arrivals.entry(identity(source)).or_default().push(source);
        }
        removed.retain(|&before| {
            let after = arrivals.get_mut(&identity(before)).and_then(Vec::pop);
            pairs.extend(after.map(|after| (before, after)));
            after.is_none()
        });

        let compared = pairs.iter().map(|it| it.0.file.path.clone()).collect();
        for (old, new) in pairs {
            let spread = &mut spread;
            Comparison { old, new, spread }.files();
        }
        for source in removed {
            spread.begin(&source.file.path, None, "was removed".to_owned());
            spread.whole_file(source);
        }
        for source in arrivals.into_values().flatten() {
            spread.begin(&source.file.path, None, "is new".to_owned());
            spread.new_file(source);
        }
        Self { compared, ..spread.finish() }
    }
}

/// A file that has moved is the same to the compiler if all of this is.
fn identity(source: &Source) -> (&str, &str, &str, &str) {
    let (home, name) = (&source.home, source.file.path.name());
    (&home.module, &home.set, &source.code().tree.package, name)
}
