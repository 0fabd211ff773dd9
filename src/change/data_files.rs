//! Files that are not source: whether the build may read one, and how a test's reading of it is seen.

use regex::bytes::Regex;

use crate::coverage::state::{CHILD_PROCESSES, Key};
use crate::coverage::store::Coverage;
use crate::project::CONFIG_FILE;
use crate::project::snapshot::Snapshot;
use crate::source::RelativePath;

/// Files for people or for other tools, which no build reads unless it names them. Each may have an ending.
const DOCUMENTS: &str = ".editorconfig .gitattributes .gitignore .gitlab-ci .travis authors changelog \
    contributing copying license notice readme";
const DOCUMENT_ENDINGS: [&str; 8] = ["", "adoc", "html", "markdown", "md", "rst", "txt", "yml"];
/// The same for pages and drawings, whatever they are called.
const PAGE_ENDINGS: [&str; 4] = ["css", "html", "md", "svg"];
const DOCUMENT_FOLDERS: [&str; 5] = [".circleci", ".github", "doc", "docs", "fastlane"];

/// A build reads these folders without naming them.
const BUILD_FOLDERS: [&str; 9] =
    [".mvn", "assets", "buildSrc", "gradle", "libs", "res", "resources", "src", "test"];

/// What a test may have read that changes with a file. Its folders do if it comes or goes.
pub fn keys(path: &RelativePath, comes_or_goes: bool, is_source: bool) -> Vec<Key> {
    let mut keys = vec![Key::of("project-file", path)];
    if is_source {
        keys.extend([Key::new("class-files"), Key::of("line-numbers", path.name())]);
    } else {
        keys.push(Key::new(CHILD_PROCESSES));
    }
    if comes_or_goes {
        let folders = std::iter::successors(path.parent(), RelativePath::parent);
        keys.extend(folders.map(|folder| Key::of("project-folder", folder)));
    }
    keys
}

/// Whether a file matters only to the tests that open it: it is documentation or is seen to be their
/// data, lies outside the sources, and is named by no build script.
pub fn is_no_build_input(
    snapshot: &Snapshot,
    path: &RelativePath,
    coverage: Option<&Coverage>,
) -> bool {
    if path.as_str() == CONFIG_FILE {
        return true;
    }
    let modules = snapshot.modules.values().filter(|dir| path.starts_with(dir));
    let below = modules.max_by_key(|dir| dir.as_str().len()).and_then(|dir| path.below(dir));
    let names: Vec<_> = below.unwrap_or(path.as_str()).split('/').collect();
    // A source set's `play` folder holds the texts for the store.
    let is_store_listing = matches!(names[..], ["src", _, "play", _, ..]);
    if !is_store_listing && names.iter().any(|name| BUILD_FOLDERS.contains(name)) {
        return false;
    }
    let observed = coverage.filter(|coverage| coverage.classes.is_some());
    let is_read = |kind, path: &RelativePath| {
        observed.is_some_and(|coverage| coverage.state.get(&Key::of(kind, path)).is_some())
    };
    let is_data = names.len() > 1
        && (is_read("project-file", path)
            || path.parent().is_some_and(|folder| is_read("project-folder", &folder)));
    if !is_data && !is_store_listing && !is_document(&names) {
        return false;
    }
    // Where nothing has watched the tests, any source that names the file may read it.
    let sources = snapshot.sources.values().filter(|_| observed.is_none());
    let mut texts = sources
        .map(|source| &source.file.bytes[..])
        .chain(snapshot.scripts.values().map(String::as_bytes));
    naming(names[if is_store_listing { 2 } else { 0 }], path.name())
        .is_ok_and(|named| !texts.any(|text| named.is_match(text)))
}

/// `names` lead to it from its module.
fn is_document(names: &[&str]) -> bool {
    let name = names[names.len() - 1].to_lowercase();
    let (stem, ending) =
        name.rsplit_once('.').filter(|(stem, _)| !stem.is_empty()).unwrap_or((&name, ""));
    let stem = stem.split(['-', '_']).next().unwrap_or(stem);
    let is_listed =
        |document: &str| document == stem || name.strip_suffix(".yml") == Some(document);
    PAGE_ENDINGS.contains(&ending)
        || names.len() > 1 && DOCUMENT_FOLDERS.contains(&names[0])
        || DOCUMENT_ENDINGS.contains(&ending) && DOCUMENTS.split_whitespace().any(is_listed)
}

/// Finds a file or its top folder in a string. Licence headers name LICENSE too, but outside one.
fn naming(top: &str, name: &str) -> Result<Regex, regex::Error> {
    let (top, name) = (regex::escape(top), regex::escape(name));
    Regex::new(&format!(r#"(?-u)["'>](?:[\w./${{}}-]*/)?(?:{top}["'/<]|{name}["'<])"#))
}
