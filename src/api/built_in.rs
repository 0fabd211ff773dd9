//! The packs and signature files in the binary.

use std::path::Path;

use anyhow::{Context, Result};
use include_dir::Dir;

use crate::embedded;

/// Where they lie among the embedded operators.
const FOLDER: &str = "apis";

/// The one YAML file among the built-in packs that is no pack.
pub const VOCABULARY: &str = "roles.yaml";

pub fn packs() -> Vec<&'static Path> {
    let is_pack = |path: &&Path| {
        path.extension().is_some_and(|extension| extension == "yaml")
            && *path != Path::new(VOCABULARY)
    };
    let files = embedded::OPERATORS.get_dir(FOLDER).into_iter().flat_map(Dir::files);
    let mut paths: Vec<_> =
        files.filter_map(|file| file.path().strip_prefix(FOLDER).ok()).filter(is_pack).collect();
    paths.sort();
    paths
}

pub fn text(path: &Path) -> Result<&'static str> {
    let file = embedded::OPERATORS.get_file(Path::new(FOLDER).join(path));
    let text = file.and_then(|file| file.contents_utf8());
    text.with_context(|| format!("{} is not built in", path.display()))
}
