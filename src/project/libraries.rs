//! The libraries outside a project that can change while its files do not, such as snapshots.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

/// Where Maven and Gradle keep what they fetch. A release there never changes.
const CACHES: [&str; 3] = [".m2", "modules-2", "transforms"];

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

    pub fn are_unchanged(&self) -> bool {
        self.0.iter().all(|(path, known)| hash(path) == *known)
    }
}

/// Of a jar or a folder. What cannot be read counts as absent, as it does for a JVM.
fn hash(library: &Path) -> String {
    let mut hasher = blake3::Hasher::new();
    let entries = WalkDir::new(library).follow_links(true).sort_by_file_name();
    for entry in entries.into_iter().flatten() {
        hasher.update(entry.file_name().as_encoded_bytes());
        let _ = File::open(entry.path()).and_then(|it| hasher.update_reader(it).map(drop));
    }
    hasher.finalize().to_string()
}
