//! One walk over the project's folder, which finds its sources and build files.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::out;
use crate::source::{Language, RelativePath};

pub const GRADLE_SETTINGS: [&str; 2] = ["settings.gradle", "settings.gradle.kts"];
pub const GRADLE_BUILDS: [&str; 2] = ["build.gradle", "build.gradle.kts"];
pub const POM: &str = "pom.xml";
pub const MANIFEST: &str = "AndroidManifest.xml";
/// Build output when they lie beside a build file, and possibly packages anywhere else.
pub const OUTPUT_FOLDERS: [&str; 4] = ["build", "target", "out", "bin"];

const MAX_BUILD_FILE_BYTES: u64 = 2 << 20;

/// The files under a project's root.
pub struct Tree {
    pub root: PathBuf,
    files: BTreeSet<RelativePath>,
    /// Links that stay inside the project, each with its target.
    links: Vec<(RelativePath, RelativePath)>,
    pub left_out: Vec<(RelativePath, String)>,
}

/// A source file under a name that a build may know it by.
pub struct Sighting<'a> {
    pub seen_at: RelativePath,
    /// Differs from `seen_at` when a link leads to the file.
    pub path: &'a RelativePath,
    pub language: Language,
}

impl Tree {
    /// Links are noted and never followed, so that neither a loop nor a link to `/` costs anything.
    pub fn walk(root: &Path) -> Self {
        let mut tree = Self {
            root: root.to_owned(),
            files: BTreeSet::new(),
            links: Vec::new(),
            left_out: Vec::new(),
        };
        let relative = |path: &Path| RelativePath::new(path.strip_prefix(root).unwrap_or(path));
        let entries = WalkDir::new(root).sort_by_file_name().into_iter();
        for entry in entries.filter_entry(|entry| entry.depth() == 0 || !is_pruned(entry)) {
            match entry {
                Ok(entry) if entry.path_is_symlink() => tree.note_link(relative(entry.path())),
                Ok(entry) if entry.file_type().is_file() => {
                    tree.files.insert(relative(entry.path()));
                }
                Ok(_) => {}
                Err(error) => {
                    let cause = error.io_error().map(ToString::to_string);
                    let reason = format!("cannot be read: {}", cause.unwrap_or_default());
                    let path = relative(error.path().unwrap_or(root));
                    tree.left_out.push((path, reason));
                }
            }
        }
        tree
    }

    fn note_link(&mut self, link: RelativePath) {
        let is_source = Language::of(Path::new(link.as_str())).is_some();
        let reason = match dunce::canonicalize(link.under(&self.root)) {
            Ok(target) if link.under(&self.root).starts_with(&target) => return,
            Ok(target) => match target.strip_prefix(&self.root) {
                Ok(inside) => return self.links.push((link, RelativePath::new(inside))),
                Err(_)
                    if is_source || target.is_dir() && link.names().any(|name| name == "src") =>
                {
                    "is a link that leads outside the project, where hazmut changes nothing".into()
                }
                Err(_) => return,
            },
            Err(error) if is_source => format!("cannot be read: {error}"),
            Err(_) => return,
        };
        self.left_out.push((link, reason));
    }

    fn files_under<'a>(&'a self, dir: &RelativePath) -> impl Iterator<Item = &'a RelativePath> {
        let near = self.files.range(dir.clone()..);
        near.take_while(|file| file.as_str().starts_with(dir.as_str()))
            .filter(|file| file.starts_with(dir))
    }

    /// The folders at or under `dir` that hold a file with one of these names, parents first.
    pub fn folders_with(&self, dir: &RelativePath, names: &[&str]) -> BTreeSet<RelativePath> {
        let found = self.files_under(dir).filter(|file| names.contains(&file.name()));
        found.filter_map(RelativePath::parent).collect()
    }

    pub fn has(&self, dir: &RelativePath, names: &[&str]) -> bool {
        has_file(&dir.under(&self.root), names)
    }

    /// Every source file where it lies, and then wherever a link shows it.
    pub fn sources(&self) -> Vec<Sighting<'_>> {
        let direct = self.files.iter().map(|path| (path.clone(), path));
        let linked = self.links.iter().flat_map(|(link, target)| {
            let files = self.files_under(target);
            files.filter_map(move |path| Some((link.join(path.below(target)?)?, path)))
        });
        let sight = |(seen_at, path): (RelativePath, _)| {
            let language = Language::of(Path::new(seen_at.as_str()))?;
            Some(Sighting { seen_at, path, language })
        };
        direct.chain(linked).filter_map(sight).collect()
    }

    /// The text of a file; one that is there but cannot be read is noted.
    pub fn read(&mut self, path: &RelativePath) -> Option<String> {
        let file = path.under(&self.root);
        if !file.is_file() {
            return None;
        }
        let note = |error| self.leave_out(path, format!("cannot be read: {error}"));
        read_text(&file).map_err(note).ok()
    }

    /// Takes a folder's files out of the tree, as they are not the app's.
    pub fn take(&mut self, dir: &RelativePath) -> Vec<RelativePath> {
        self.files.extract_if(.., |file| file.starts_with(dir)).collect()
    }

    pub fn leave_out(&mut self, path: &RelativePath, reason: impl Into<String>) {
        self.left_out.push((path.clone(), reason.into()));
    }
}

pub fn read_text(file: &Path) -> std::io::Result<String> {
    if file.metadata()?.len() > MAX_BUILD_FILE_BYTES {
        let limit = MAX_BUILD_FILE_BYTES >> 20;
        return Err(std::io::Error::other(format!("a build file may hold at most {limit} MiB")));
    }
    let text = String::from_utf8_lossy(&fs::read(file)?).into_owned();
    Ok(text.trim_start_matches('\u{feff}').to_owned())
}

pub fn has_file(dir: &Path, names: &[&str]) -> bool {
    names.iter().any(|name| dir.join(name).is_file())
}

fn has_build_file(dir: &Path) -> bool {
    has_file(dir, &GRADLE_BUILDS) || has_file(dir, &GRADLE_SETTINGS) || has_file(dir, &[POM])
}

/// Whether a tool writes this folder anew, so that it is not worth a copy. The name is not enough:
/// `bin`, or `build` beside a POM, may as well hold scripts or data that tests read.
pub fn is_build_output(dir: &Path) -> bool {
    let is_beside = |names: &[&str]| dir.parent().is_some_and(|parent| has_file(parent, names));
    may_be_output(dir)
        && (dir.ends_with("build") && (is_beside(&GRADLE_BUILDS) || is_beside(&GRADLE_SETTINGS))
            || dir.ends_with("target") && is_beside(&[POM])
            || holds_classes(dir))
}

/// Whether a folder is named like build output, and has a class file in it.
pub fn holds_classes(dir: &Path) -> bool {
    let is_class =
        |entry: DirEntry| entry.path().extension().is_some_and(|extension| extension == "class");
    OUTPUT_FOLDERS.iter().any(|name| dir.ends_with(name))
        && WalkDir::new(dir).into_iter().flatten().any(is_class)
}

fn may_be_output(dir: &Path) -> bool {
    let is_named_so = OUTPUT_FOLDERS.iter().any(|name| dir.ends_with(name));
    is_named_so && dir.parent().is_some_and(has_build_file) && !has_build_file(dir)
}

fn is_pruned(entry: &DirEntry) -> bool {
    let (name, path) = (entry.file_name().to_string_lossy(), entry.path());
    // Hidden files include the `._Main.java` that macOS leaves in archives.
    name.starts_with('.')
        || entry.file_type().is_dir()
            && (name == "node_modules" || may_be_output(path) || out::is_out(path))
}
