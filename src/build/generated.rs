//! What a build makes besides the classes of the project's sources: resources, and classes such as
//! BuildConfig. By these a variable that the build read reaches the tests.

use std::collections::{BTreeMap, HashSet};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::project::snapshot::{Snapshot, SourceRole};
use crate::source::RelativePath;
use crate::syntax::interop;

/// Of those files in some jars and folders.
pub fn hash<'a>(places: impl Iterator<Item = &'a PathBuf>, snapshot: &Snapshot) -> String {
    let sources =
        snapshot.sources.values().filter(|source| source.origin.role != SourceRole::Generated);
    let own: HashSet<_> = sources.flat_map(|source| interop::class_names(source.code())).collect();
    let is_generated = |path: &str| {
        let name = path.rsplit('/').next().unwrap_or(path);
        let class = name.strip_suffix(".class").and_then(|class| class.split('$').next());
        // Kotlin lists the files that it compiled there.
        !class.is_some_and(|class| own.contains(class)) && !name.ends_with(".kotlin_module")
    };
    let all: Vec<_> = places.map(|place| contents(place, is_generated).ok()).collect();
    blake3::hash(format!("{all:?}").as_bytes()).to_string()
}

/// A jar's entries count by their checksums, since its bytes hold times as well.
fn contents(
    place: &Path,
    is_wanted: impl Fn(&str) -> bool,
) -> io::Result<BTreeMap<String, String>> {
    let mut found = BTreeMap::new();
    if place.is_file() {
        let mut jar = zip::ZipArchive::new(File::open(place)?)?;
        for index in 0..jar.len() {
            let entry = jar.by_index_raw(index)?;
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            found.extend(
                (entry.is_file() && is_wanted(&name)).then(|| (name, entry.crc32().to_string())),
            );
        }
    }
    for entry in WalkDir::new(place).min_depth(1).into_iter().flatten() {
        let name = RelativePath::within(place, entry.path()).unwrap_or_default().to_string();
        if entry.path().is_file() && is_wanted(&name) {
            let hash = blake3::Hasher::new().update_reader(File::open(entry.path())?)?.finalize();
            found.insert(name, hash.to_string());
        }
    }
    Ok(found)
}
