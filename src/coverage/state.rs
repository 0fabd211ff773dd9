//! The state that tests share, as runtime/hazmut/state observed it: who reads each piece, and who changes it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::path::Path;

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, format_smolstr};

use crate::source::RelativePath;

/// The key of [`Place::ChildProcesses`].
pub const CHILD_PROCESSES: &str = "child processes";

/// The name of one piece of state, such as `static a.B.c`, `property a.b` or `file /a/b`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(SmolStr);

/// What a [`Key`] stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place<'a> {
    /// A static field, by the names of its class and itself.
    Field(&'a str, &'a str),
    /// A class of the project, which is constructed or looked up.
    Class(&'a str),
    /// A class of tests that TestNG has to run with its reader, which depends on one of them or on its set-up.
    Required(&'a str),
    /// A file of the project's copy, by its path from the project's root.
    ProjectFile(&'a str),
    /// The names in a folder there.
    ProjectFolder(&'a str),
    File(&'a Path),
    Folder(&'a Path),
    Variable(&'a str),
    AllVariables,
    Property(&'a str),
    AllProperties,
    /// Whatever a process that a test or the build starts reads and writes.
    ChildProcesses,
    /// A file or folder in the JVM's own temporary folder.
    Temporary,

    /// Whatever a package of the JDK that is not watched holds.
    Unseen(&'a str),
    /// Something else in the JVM.
    Other,
}

impl Key {
    pub fn new(text: &str) -> Self {
        Self(text.into())
    }

    pub fn of(kind: &str, name: impl Display) -> Self {
        Self(format_smolstr!("{kind} {name}"))
    }

    /// A key as a JVM reported it. `copy` holds the copy of the project, whose root is `root`.
    pub fn reported(text: &str, copy: &Path, root: &Path) -> Self {
        match text.split_once(' ') {
            Some((kind @ ("file" | "folder"), path)) if Path::new(path).starts_with(copy) => {
                let path = Path::new(path);
                let above = root.ancestors().take_while(|folder| !path.starts_with(folder)).count();
                let top = root.ancestors().nth(above).unwrap_or(root);
                let rest = RelativePath::new(path.strip_prefix(top).unwrap_or(path));
                Self(format_smolstr!("project-{kind} {}{rest}", "../".repeat(above)))
            }
            _ => Self::new(text),
        }
    }

    pub fn place(&self) -> Place<'_> {
        match self.0.split_once(' ').unwrap_or((&self.0, "")) {
            ("static", field) => field
                .rsplit_once('.')
                .map_or(Place::Other, |(class, name)| Place::Field(class, name)),
            ("class", name) => Place::Class(name),
            ("required", class) => Place::Required(class),
            ("project-file", path) => Place::ProjectFile(path),
            ("project-folder", path) => Place::ProjectFolder(path),
            ("file", path) => Place::File(Path::new(path)),
            ("folder", path) => Place::Folder(Path::new(path)),
            ("temporary", _) => Place::Temporary,
            ("variable", name) => Place::Variable(name),
            ("variables", _) => Place::AllVariables,
            ("property", name) => Place::Property(name),
            ("properties", _) => Place::AllProperties,
            // These are in runtime/jdk-setters.txt.
            ("unseen", "settings") => Place::Other,
            ("unseen", package) => Place::Unseen(package),
            ("child", "processes") => Place::ChildProcesses,
            _ => Place::Other,
        }
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// What a test did to shared state.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Access {
    pub reads: BTreeSet<Key>,
    /// What it may have set, if only to the value that it had.
    pub writes: BTreeSet<Key>,
    /// What it used while a class was initialised, which any later test may then depend on.
    pub captures: BTreeSet<Key>,
    /// What may be changed with no assignment to show it: a static field's object, or a file that the
    /// project's code or a library uses. Only its first user names it.
    pub mutable: BTreeSet<Key>,
    /// What it left other than it found it, each with a hash of how it left it.
    pub changes: BTreeMap<Key, i64>,
    /// The same for what ran outside any root, as a framework's search for tests does. All tests of a run have it.
    pub set_up: BTreeMap<Key, i64>,
}

impl Access {
    /// Adds what came later.
    pub fn add(&mut self, later: &Self) {
        self.reads.extend(later.reads.iter().cloned());
        self.writes.extend(later.writes.iter().cloned());
        self.captures.extend(later.captures.iter().cloned());
        self.mutable.extend(later.mutable.iter().cloned());
        self.set_up.extend(later.set_up.iter().map(|(key, &hash)| (key.clone(), hash)));
        self.changes.extend(later.changes.iter().map(|(key, &hash)| (key.clone(), hash)));
    }

    /// What it left otherwise than another run of the same test did.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = &'a Key> {
        let keys = self.changes.keys().chain(other.changes.keys());
        keys.filter(|key| self.changes.get(key) != other.changes.get(key))
    }

    /// Whether it changes the project's copy, which all workers share.
    pub fn changes_project_files(&self) -> bool {
        let mut places = self.changes.keys().chain(self.set_up.keys()).map(Key::place);
        places.any(|place| matches!(place, Place::ProjectFile(_) | Place::ChildProcesses))
    }
}

/// The tests that use one piece of state, by their places in some list.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Users {
    pub readers: Vec<usize>,
    pub changers: Vec<usize>,
    /// Those, and the ones that may have set it to what it was.
    pub writers: Vec<usize>,
    /// See [`Access::mutable`].
    pub is_mutable: bool,
}

/// The users of each piece of state.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct SharedState(BTreeMap<Key, Users>);

impl SharedState {
    /// Adds the test at `place`, which comes after all that were added before.
    pub fn add(&mut self, place: usize, access: &Access) {
        for key in &access.reads {
            self.0.entry(key.clone()).or_default().readers.push(place);
        }
        for key in BTreeSet::from_iter(access.writes.iter().chain(access.changes.keys())) {
            self.0.entry(key.clone()).or_default().writers.push(place);
        }
        for key in access.changes.keys() {
            self.0.entry(key.clone()).or_default().changers.push(place);
        }
        for key in &access.mutable {
            self.0.entry(key.clone()).or_default().is_mutable = true;
        }
    }

    pub fn get(&self, key: &Key) -> Option<&Users> {
        self.0.get(key)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Key, &Users)> {
        self.0.iter()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_of_the_copy_is_known_by_its_path_from_the_project() {
        let key = |text| Key::reported(text, Path::new("/out/work"), Path::new("/out/work/a/app"));
        assert_eq!(
            key("file /out/work/a/app/data/b c.txt").place(),
            Place::ProjectFile("data/b c.txt")
        );
        assert_eq!(key("folder /out/work/a/app").place(), Place::ProjectFolder(""));
        assert_eq!(key("file /out/work/keys").place(), Place::ProjectFile("../../keys"));
        assert_eq!(key("file /out/workers").place(), Place::File(Path::new("/out/workers")));
    }
}
