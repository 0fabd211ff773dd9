//! What lies outside a project and can change while its files do not: libraries, and what its build
//! reads above its folder. Even a release in a repository can, when it is installed again.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use super::stamp::Stamp;
use crate::out;

/// Files and folders outside the project that a result rests on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Libraries {
    contents: BTreeMap<PathBuf, Content>,
    /// The build could not name them all, so they never count as unchanged.
    pub is_incomplete: bool,
}

/// What one library held.
#[derive(Clone, Debug, Serialize, Deserialize)]
struct Content {
    hash: String,
    /// While this holds, the file need not be read again. A folder has none.
    stamp: Option<Stamp>,
}

impl PartialEq for Content {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl Libraries {
    pub fn of(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let read = |path: PathBuf| {
            // The stamp comes first, so that a write during the hashing outdates it.
            let content = Content { stamp: stamp(&path), hash: hash(&path) };
            (path, content)
        };
        let contents = BTreeSet::from_iter(paths).into_par_iter().map(read).collect();
        Self { contents, is_incomplete: false }
    }

    pub fn are_unchanged(&self) -> bool {
        let is_unchanged = |(path, known): (&PathBuf, &Content)| {
            known.stamp.is_some() && stamp(path) == known.stamp || hash(path) == known.hash
        };
        !self.is_incomplete && self.contents.iter().all(is_unchanged)
    }
}

/// Of the file that a path leads to, through any links.
fn stamp(library: &Path) -> Option<Stamp> {
    library.metadata().ok().filter(|file| file.is_file()).as_ref().map(Stamp::of)
}

/// Of a jar or a folder. What cannot be read counts as absent, as it does for a JVM. A device or
/// a pipe counts by its name alone, since reading it might never end.
pub fn hash(library: &Path) -> String {
    let mut hasher = blake3::Hasher::new();
    let entries = WalkDir::new(library).follow_links(true).sort_by_file_name();
    let is_read = |entry: &DirEntry| !(entry.file_type().is_dir() && out::is_out(entry.path()));
    for entry in entries.into_iter().filter_entry(is_read).flatten() {
        hasher.update(entry.file_name().as_encoded_bytes());
        if entry.file_type().is_file() {
            let _ = File::open(entry.path()).and_then(|file| hasher.update_reader(file).map(drop));
        }
    }
    hasher.finalize().to_string()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn a_library_changes_with_its_bytes_and_not_with_its_times() {
        let folder = tempfile::tempdir().unwrap();
        let (jar, classes) = (folder.path().join("kit.jar"), folder.path().join("classes"));
        fs::create_dir(&classes).unwrap();
        let class = classes.join("Kit.class");
        for file in [&jar, &class] {
            fs::write(file, "one").unwrap();
        }
        let read = || Libraries::of([jar.clone(), classes.clone()]);
        let first = read();
        for file in [&jar, &class] {
            fs::write(file, "three").unwrap();
            assert!(!first.are_unchanged() && read() != first);
            fs::write(file, "one").unwrap();
            assert!(first.are_unchanged() && read() == first);
        }
        fs::remove_file(&jar).unwrap();
        assert!(!first.are_unchanged());
    }

    #[cfg(unix)]
    #[test]
    fn a_file_that_has_become_an_endless_device_has_changed() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("data");
        let first = Libraries::of([file.clone()]);
        std::os::unix::fs::symlink("/dev/zero", &file).unwrap();
        assert!(!first.are_unchanged());
    }
}
