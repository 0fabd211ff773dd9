//! What lies outside a project and can change while its files do not: libraries such as snapshots,
//! and what its build reads above its folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use crate::out;

/// Where Maven and Gradle keep what they fetch. A release there never changes.
const CACHES: [&str; 5] = [".m2", "modules-2", "transforms", "transforms-3", "transforms-4"];

/// Files and folders outside the project that a result rests on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Libraries {
    hashes: BTreeMap<PathBuf, String>,
    /// The build could not name them all, so they never count as unchanged.
    pub is_incomplete: bool,
}

impl Libraries {
    pub fn of(paths: impl IntoIterator<Item = PathBuf>) -> Self {
        let paths = BTreeSet::from_iter(paths).into_iter();
        Self {
            hashes: paths.map(|path| (path.clone(), hash(&path))).collect(),
            is_incomplete: false,
        }
    }

    pub fn are_unchanged(&self) -> bool {
        !self.is_incomplete && self.hashes.iter().all(|(path, known)| hash(path) == *known)
    }
}

/// Whether a library is a snapshot, or lies outside the caches of Maven and Gradle.
pub fn can_change(library: &Path) -> bool {
    let is_cached = library.iter().any(|name| CACHES.iter().any(|cache| name == *cache));
    !is_cached || library.to_string_lossy().contains("SNAPSHOT")
}

/// Of a jar or a folder. What cannot be read counts as absent, as it does for a JVM.
pub fn hash(library: &Path) -> String {
    let mut hasher = blake3::Hasher::new();
    let entries = WalkDir::new(library).follow_links(true).sort_by_file_name();
    let is_read = |entry: &DirEntry| !(entry.file_type().is_dir() && out::is_out(entry.path()));
    for entry in entries.into_iter().filter_entry(is_read).flatten() {
        hasher.update(entry.file_name().as_encoded_bytes());
        let _ = File::open(entry.path()).and_then(|file| hasher.update_reader(file).map(drop));
    }
    hasher.finalize().to_string()
}
