//! What a build makes besides the classes of the project's sources: resources, and classes such as
//! BuildConfig. By these a variable that the build read reaches the tests.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::project::snapshot::{Snapshot, SourceRole};
use crate::source::RelativePath;
use crate::syntax::interop;

/// Of those files in some archives and folders, and of single files.
pub fn hash(places: &BTreeSet<PathBuf>, snapshot: &Snapshot) -> String {
    let sources =
        snapshot.sources.values().filter(|source| source.origin.role != SourceRole::Generated);
    let own: HashSet<_> = sources.flat_map(|source| interop::class_names(source.code())).collect();
    let is_generated = |path: &str| {
        let name = path.rsplit('/').next().unwrap_or(path);
        // The compilers name their own classes after a source's, as in `ComposableSingletons$MainKt`.
        let mut parts =
            name.strip_suffix(".class").into_iter().flat_map(|class| class.split('$').take(2));
        // Kotlin lists the files that it compiled there.
        !parts.any(|part| own.contains(part)) && !name.ends_with(".kotlin_module")
    };
    let all: Vec<_> = places.iter().map(|place| contents(place, is_generated).ok()).collect();
    blake3::hash(format!("{all:?}").as_bytes()).to_string()
}

/// A jar's entries count by their checksums, since its bytes hold times as well.
fn contents(
    place: &Path,
    is_wanted: impl Fn(&str) -> bool,
) -> io::Result<BTreeMap<String, String>> {
    let mut found = BTreeMap::new();
    if place.is_file()
        && let Ok(mut jar) = zip::ZipArchive::new(File::open(place)?)
    {
        for index in 0..jar.len() {
            let entry = jar.by_index_raw(index)?;
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            found.extend(
                (entry.is_file() && is_wanted(&name)).then(|| (name, entry.crc32().to_string())),
            );
        }
        return Ok(found);
    }
    for entry in WalkDir::new(place).into_iter().flatten() {
        let name = RelativePath::within(place, entry.path()).unwrap_or_default().to_string();
        if entry.path().is_file() && is_wanted(&name) {
            let hash = blake3::Hasher::new().update_reader(File::open(entry.path())?)?.finalize();
            found.insert(name, hash.to_string());
        }
    }
    Ok(found)
}
