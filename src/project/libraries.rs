//! What lies outside a project and can change while its files do not: libraries such as snapshots,
//! and what its build reads above its folder.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::{DirEntry, WalkDir};

use crate::out;

/// Where Maven and Gradle keep what they fetch. A release there never changes.
const CACHES: [&str; 5] = [".m2", "modules-2", "transforms", "transforms-3", "transforms-4"];

/// Each with a hash of its content.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Libraries(BTreeMap<PathBuf, String>);

impl Libraries {
    pub fn among<'a>(classpath: impl Iterator<Item = &'a PathBuf>) -> Self {
        let can_change = |path: &&PathBuf| {
            let is_cached = path.iter().any(|name| CACHES.iter().any(|it| name == *it));
            !is_cached || path.to_string_lossy().contains("SNAPSHOT")
        };
        let changing = classpath.filter(can_change);
        Self(changing.map(|it| (it.clone(), hash(it))).collect())
    }

    /// Adds files and folders that the build reads.
    pub fn add(&mut self, paths: &[PathBuf]) {
        self.0.extend(paths.iter().map(|path| (path.clone(), hash(path))));
    }

    pub fn are_unchanged(&self) -> bool {
        self.0.iter().all(|(path, known)| hash(path) == *known)
    }
}

/// Of a jar or a folder. What cannot be read counts as absent, as it does for a JVM.
pub fn hash(library: &Path) -> String {
    let mut hasher = blake3::Hasher::new();
    let entries = WalkDir::new(library).follow_links(true).sort_by_file_name();
    let is_read = |entry: &DirEntry| !(entry.file_type().is_dir() && out::is_out(entry.path()));
    for entry in entries.into_iter().filter_entry(is_read).flatten() {
        hasher.update(entry.file_name().as_encoded_bytes());
        let _ = File::open(entry.path()).and_then(|it| hasher.update_reader(it).map(drop));
    }
    hasher.finalize().to_string()
}
