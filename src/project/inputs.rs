//! Everything in a project's folder that a build may read, and so what a copy of it must hold.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, Metadata};
#[cfg(unix)]
pub use std::os::unix::fs::symlink;
#[cfg(windows)]
pub use std::os::windows::fs::symlink_file as symlink;
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use walkdir::{DirEntry, WalkDir};

use super::git;
pub use super::tree::{holds_classes, is_build_output};
use crate::out;
use crate::source::RelativePath;

/// Folders of version control and of tools' own state.
const TOOL_FOLDERS: [&str; 7] = [".git", ".hg", ".svn", ".gradle", ".kotlin", ".idea", ".cxx"];

/// From this size on, a file that git ignores is [bulky](Inputs::bulky).
const BULKY_BYTES: u64 = 16 << 20;

/// Files that stand in for, or are added to, the user's.
pub type Overlay = BTreeMap<RelativePath, Vec<u8>>;

/// The files and folders that a copy of the project needs.
#[derive(Default)]
pub struct Inputs {
    pub files: BTreeMap<RelativePath, Input>,
    /// Parents first.
    pub folders: Vec<RelativePath>,
    /// Those of the files that are large and that git ignores, such as heap dumps and old APKs.
    /// They are neither read nor copied without need.
    pub bulky: BTreeSet<RelativePath>,
}

/// A file to copy, or a link to make again.
pub enum Input {
    /// Also what a link that leaves the project leads to.
    File(Metadata),
    /// A link within the project, which stays a link within the copy. Only on Unix.
    Link(RelativePath),
}

impl Inputs {
    /// Both paths are absolute, with no link in them.
    pub fn scan(root: &Path, out: &Path) -> Self {
        let mut inputs = Self::scan_part(root, root, out);
        for (path, input) in &inputs.files {
            // A revision's copy has links to the user's bulky files. All else in OUT is ignored.
            if matches!(input, Input::File(file) if file.len() >= BULKY_BYTES)
                && let Ok(place) = dunce::canonicalize(path.under(root))
                && !place.starts_with(out)
                && git::ignores(&place)
            {
                inputs.bulky.insert(path.clone());
            }
        }
        inputs
    }

    /// What stands for a file's content; `None` if it cannot be read, and so no build reads it.
    pub fn hash(&self, root: &Path, path: &RelativePath) -> Option<String> {
        match self.files.get(path)? {
            Input::Link(target) => Some(format!("-> {target}")),
            Input::File(file) if self.bulky.contains(path) => {
                let age = file.modified().ok()?.duration_since(UNIX_EPOCH).ok()?;
                Some(format!("{} bytes at {}", file.len(), age.as_nanos()))
            }
            Input::File(_) => hash_file(&path.under(root)).ok(),
        }
    }

    /// Those of the file or folder `part`, by their paths below `root`.
    pub fn scan_part(root: &Path, part: &Path, out: &Path) -> Self {
        let mut inputs = Self::default();
        let below = |path: &Path| Some(RelativePath::new(path.strip_prefix(root).ok()?));
        let mut walk = WalkDir::new(part)
            .follow_links(true)
            .into_iter()
            .filter_entry(|entry| entry.depth() == 0 || is_input(entry, root, out));
        while let Some(entry) = walk.next() {
            // What cannot be read here, the user's own build could not read either.
            let Ok(entry) = entry else { continue };
            let path = below(entry.path()).unwrap_or_default();
            let is_link = cfg!(unix) && entry.path_is_symlink();
            let target = is_link.then(|| below(&dunce::canonicalize(entry.path()).ok()?));
            match (target.flatten(), entry.path().metadata()) {
                (Some(target), _) => {
                    inputs.files.insert(path, Input::Link(target));
                    if entry.file_type().is_dir() {
                        walk.skip_current_dir();
                    }
                }
                (_, Ok(found)) if found.is_dir() => inputs.folders.push(path),
                (_, Ok(found)) if found.is_file() => {
                    _ = inputs.files.insert(path, Input::File(found))
                }
                _ => {}
            }
        }
        inputs
    }
}

fn is_input(entry: &DirEntry, root: &Path, out: &Path) -> bool {
    let path = entry.path();
    // The copy of a revision lies in OUT itself, and keeps the links that stay within it.
    let is_own = |target: &Path| root.starts_with(out) && target.starts_with(root);
    let leads_back =
        |target: PathBuf| root.starts_with(&target) || target.starts_with(out) && !is_own(&target);
    let is_loop = entry.path_is_symlink() && dunce::canonicalize(path).is_ok_and(leads_back);
    let is_output = entry.file_type().is_dir() && (is_build_output(path) || out::is_out(path));
    !(is_tool_folder(entry) || is_loop || is_output)
}

pub fn hash_file(path: &Path) -> std::io::Result<String> {
    let mut hasher = blake3::Hasher::new();
    hasher.update_reader(File::open(path)?)?;
    Ok(hasher.finalize().to_string())
}

pub fn is_tool_folder(entry: &DirEntry) -> bool {
    TOOL_FOLDERS.iter().any(|name| entry.file_name() == *name)
}

/// Makes `link` in the copy at `root` lead to `target` in the same copy.
pub fn link_within(root: &Path, link: &RelativePath, target: &RelativePath) -> std::io::Result<()> {
    let up = "../".repeat(link.names().count() - 1);
    symlink(format!("{up}{target}"), link.under(root))
}
