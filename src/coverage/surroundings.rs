//! What tests and their build have read outside the project: files, environment variables and properties.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::state::{Key, Place};
use crate::project::libraries::Libraries;

/// The JVM takes options from these, and lists them among its arguments.
pub const OPTION_VARIABLES: [&str; 3] = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

/// It also reads these itself, for its locale and its time zone.
const READ_BY_JVM: [&str; 5] = ["LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "TZ"];

/// What one of the build's test JVMs was started with.
pub struct JvmSettings<'a> {
    pub suite: &'a str,
    pub home: &'a Path,
    pub arguments: &'a [String],
    pub variables: &'a [(String, String)],
    /// Those that were set after it had started.
    pub properties: &'a [(String, String)],
}

/// The things outside the project on which a result rests, and what they held.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Surroundings {
    files: Libraries,
    /// Each with a hash of the names in it, or with nothing if it only had to be there.
    folders: BTreeMap<PathBuf, Option<String>>,
    settings: BTreeSet<Key>,
    /// One hash of all their values, and of the JVMs' arguments. No value is stored, since any may be a secret.
    values: String,
}

impl Surroundings {
    /// Of those `keys` that are neither the project's nor in `out`.
    pub fn of<'k>(keys: impl Iterator<Item = &'k Key>, jvms: &[JvmSettings], out: &Path) -> Self {
        let (mut files, mut folders, mut settings) = (Vec::new(), BTreeMap::new(), BTreeSet::new());
        for key in BTreeSet::from_iter(keys) {
            match key.place() {
                Place::File(path) | Place::Folder(path) if path.starts_with(out) => {}
                Place::File(path) if path.is_dir() => {
                    _ = folders.entry(path.to_owned()).or_default()
                }
                // Reading a pipe or a device would take from it, or never end.
                Place::File(path) if path.exists() && !path.is_file() => {}
                Place::File(path) => files.push(path.to_owned()),
                Place::Folder(path) => _ = folders.insert(path.to_owned(), Some(names_in(path))),
                Place::Variable(_)
                | Place::AllVariables
                | Place::ChildProcesses
                | Place::Property(_)
                | Place::AllProperties => _ = settings.insert(key.clone()),
                _ => {}
            }
        }
        Self { files: Libraries::of(files), folders, values: values(&settings, jvms), settings }
    }

    pub fn is_empty(&self) -> bool {
        self.files == Libraries::default() && self.folders.is_empty() && self.settings.is_empty()
    }

    pub fn has_same_files(&self) -> bool {
        let is_same = |(path, names): (&PathBuf, &Option<String>)| match names {
            Some(names) => *names == names_in(path),
            None => path.is_dir(),
        };
        self.files.are_unchanged() && self.folders.iter().all(is_same)
    }

    /// Whether the JVMs of a later build give the tests what they read then.
    pub fn has_same_settings(&self, jvms: &[JvmSettings]) -> bool {
        self.values == values(&self.settings, jvms)
    }
}

fn names_in(folder: &Path) -> String {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let names = BTreeSet::from_iter(entries.map(|entry| entry.file_name()));
    blake3::hash(format!("{names:?}").as_bytes()).to_string()
}

fn values(settings: &BTreeSet<Key>, jvms: &[JvmSettings]) -> String {
    let places: HashSet<_> = settings.iter().map(Key::place).collect();
    let has = |place: Place| places.contains(&place);
    let is_read_variable = |(name, _): &&(String, String)| {
        has(Place::Variable(name))
            || has(Place::AllVariables)
            || has(Place::ChildProcesses)
            || OPTION_VARIABLES.contains(&&**name)
            || READ_BY_JVM.contains(&&**name)
    };
    let is_read_property =
        |(name, _): &&(String, String)| has(Place::Property(name)) || has(Place::AllProperties);
    // How many forks a suite has does not matter.
    let mut all = BTreeSet::new();
    for jvm in jvms {
        let variables = BTreeSet::from_iter(jvm.variables.iter().filter(is_read_variable));
        let properties = BTreeSet::from_iter(jvm.properties.iter().filter(is_read_property));
        all.insert((
            jvm.suite,
            jvm.home,
            BTreeSet::from_iter(jvm.arguments),
            variables,
            properties,
        ));
    }
    blake3::hash(format!("{all:?}").as_bytes()).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn jvm(variables: &[(String, String)]) -> [JvmSettings<'_>; 1] {
        [JvmSettings { suite: "", home: Path::new(""), arguments: &[], variables, properties: &[] }]
    }

    #[test]
    fn only_the_variables_that_were_read_count() {
        let with = |zone: &str, other: &str| {
            [("ZONE".into(), zone.into()), ("OTHER".into(), other.into())]
        };
        let read = |key| {
            Surroundings::of([Key::new(key)].iter(), &jvm(&with("a", "b")), Path::new("/out"))
        };
        assert!(read("variable ZONE").has_same_settings(&jvm(&with("a", "c"))));
        assert!(!read("variable ZONE").has_same_settings(&jvm(&with("c", "b"))));
        assert!(!read("variable ZONE").has_same_settings(&jvm(&[])));
        assert!(!read("variables").has_same_settings(&jvm(&with("a", "c"))));
        let options = [with("a", "b").to_vec(), vec![("JAVA_TOOL_OPTIONS".into(), "-Da".into())]];
        assert!(!read("variable ZONE").has_same_settings(&jvm(&options.concat())));
    }

    #[test]
    fn a_folder_counts_by_its_names_only_if_it_was_listed() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("zones");
        let keys = [("file", folder.path()), ("folder", folder.path()), ("file", &file)];
        let read = keys.map(|(kind, path)| {
            Surroundings::of([Key::of(kind, path.display())].iter(), &[], Path::new("/out"))
        });
        assert_eq!(read.each_ref().map(Surroundings::has_same_files), [true; 3]);
        fs::write(&file, "").unwrap();
        assert_eq!(read.each_ref().map(Surroundings::has_same_files), [true, false, false]);
    }
}
