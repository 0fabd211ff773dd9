//! The files of the copy: what is known of each, and how one is written, replaced or removed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::out::{COPY_MARKER, Out};
use crate::project::inputs::{Overlay, hash_file};
use crate::project::stamp::Stamp;
use crate::project::{Project, git};
use crate::source::RelativePath;

pub(super) const MANIFEST: &str = "work.json";

/// The private copy of a project, in OUT/work.
pub struct Workspace<'a> {
    pub(super) out: &'a Out,
    pub(super) project: &'a Project,
    /// OUT/work, and the user's folder that it stands for.
    pub(super) work: PathBuf,
    pub(super) above: PathBuf,
    /// Leads from those to the project.
    pub(super) prefix: RelativePath,
    /// The top of the git repository around the project.
    pub(super) repository: Option<RelativePath>,
    pub(super) root: PathBuf,
    pub(super) manifest: Manifest,
    /// The user's version of each file that an overlay may replace.
    pub(super) originals: Overlay,
    /// What is not copied until the build asks for it.
    pub(super) deferred: Vec<RelativePath>,
    pub(super) records_lookups: bool,
    pub(super) has_git: bool,
}

/// What is stored of the copy between runs.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Manifest {
    pub(super) format: u32,
    pub(super) project: PathBuf,
    pub(super) prefix: RelativePath,
    /// What was deferred, and has been asked for.
    pub(super) needed: BTreeSet<RelativePath>,
    pub(super) files: BTreeMap<RelativePath, Entry>,
    /// Files that an overlay added.
    pub(super) added: BTreeSet<RelativePath>,
}

/// The stamps of a file and of its copy, as last seen.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) source: Option<Stamp>,
    /// Checked too, since a build, a test or a run that was killed may have changed the copy.
    pub(super) copy: Option<Stamp>,
}

impl<'a> Workspace<'a> {
    /// The copy of the project's own folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Whether a build made the file or folder, as opposed to its being the user's or a library's.
    pub fn is_built(&self, path: &Path) -> bool {
        let below = RelativePath::within(&self.work, path);
        path.exists() && below.is_some_and(|path| !self.manifest.files.contains_key(&path))
    }

    /// The user's file or folder that a path of the copy stands for.
    pub(super) fn source(&self, path: &RelativePath) -> PathBuf {
        match path.below(&self.prefix) {
            Some(rest) => self.project.root.join(rest),
            None => path.under(&self.above),
        }
    }

    /// Makes the copy the user's project with `overlay` on it, and no earlier overlay.
    pub fn apply_overlay(&mut self, overlay: &Overlay) -> Result<()> {
        if !std::mem::replace(&mut self.has_git, true) {
            self.clone_repository()?;
        }
        let overlay = overlay.iter().map(|(path, bytes)| (path.clone(), bytes));
        let overlay: BTreeMap<_, _> = below_prefix(&self.prefix, overlay).collect();
        let is_added = |path: &&RelativePath| !self.manifest.files.contains_key(path);
        let added: BTreeSet<_> = overlay.keys().filter(is_added).cloned().collect();
        if added != self.manifest.added {
            for path in self.manifest.added.difference(&added).filter(is_added) {
                self.remove(path)?;
            }
            self.manifest.added = added;
            self.save()?;
        }
        let unchanged = self.originals.iter().filter(|(path, _)| !overlay.contains_key(path));
        for (path, bytes) in overlay.iter().map(|(path, bytes)| (path, *bytes)).chain(unchanged) {
            let copy = path.under(&self.work);
            if !fs::read(&copy).is_ok_and(|found| found == *bytes) {
                let source = self.source(path);
                let written = self.create(path, source.metadata().ok())?.write_all(bytes);
                written.with_context(|| format!("cannot write {}", copy.display()))?;
            }
        }
        Ok(())
    }

    /// Takes off whatever [`Workspace::apply_overlay`] last put on.
    pub fn remove_overlay(&mut self) -> Result<()> {
        if self.has_git {
            self.stop_watching()?;
            self.apply_overlay(&Overlay::new())?;
        }
        Ok(())
    }

    pub(super) fn copy(&self, path: &RelativePath, file: Metadata) -> Result<Entry> {
        let (source, copy) = (self.source(path), path.under(&self.work));
        if self.originals.contains_key(path) {
            return Ok(Entry::default());
        }
        let known = &self.manifest.files[path];
        let stamp = Some(Stamp::of(&file));
        if known.source == stamp && known.copy.is_some() && known.copy == Stamp::at(&copy) {
            return Ok(known.clone());
        }
        let Ok(hash) = hash_file(&source) else {
            self.remove(path)?;
            return Ok(Entry::default());
        };
        let is_current = copy.symlink_metadata().is_ok_and(|found| {
            found.is_file()
                && found.permissions() == file.permissions()
                && hash_file(&copy).is_ok_and(|found| found == hash)
        });
        if !is_current {
            let mut target = self.create(path, Some(file))?;
            let copied =
                fs::File::open(&source).and_then(|mut file| io::copy(&mut file, &mut target));
            copied.with_context(|| format!("cannot copy {path} to {}", copy.display()))?;
        }
        Ok(Entry { source: stamp, copy: Stamp::at(&copy) })
    }

    /// A new, empty file with the permissions of `like`. Never writes through a link.
    fn create(&self, path: &RelativePath, like: Option<Metadata>) -> Result<fs::File> {
        let copy = path.under(&self.work);
        self.make_folder(copy.parent().unwrap_or(&self.work))?;
        self.remove(path)?;
        let create = || -> io::Result<fs::File> {
            let file = fs::File::create_new(&copy)?;
            if let Some(like) = like {
                file.set_permissions(like.permissions())?;
            }
            Ok(file)
        };
        create().with_context(|| format!("cannot write {}", copy.display()))
    }

    /// Replaces whatever stands in the way, such as a link that a build made.
    pub(super) fn make_folder(&self, folder: &Path) -> Result<()> {
        if folder == self.out.path() {
            return Ok(());
        }
        self.make_folder(folder.parent().unwrap_or(self.out.path()))?;
        if !folder.symlink_metadata().is_ok_and(|found| found.is_dir()) {
            self.out.remove(folder.strip_prefix(self.out.path())?)?;
            fs::create_dir(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        }
        Ok(())
    }

    pub(super) fn remove(&self, path: &RelativePath) -> Result<()> {
        let copy = path.under(&self.work);
        self.make_folder(copy.parent().unwrap_or(&self.work))?;
        self.out.remove(copy.strip_prefix(self.out.path())?)
    }

    pub(super) fn save(&self) -> Result<()> {
        self.out.write_json(MANIFEST, &self.manifest)
    }

    /// Gives builds that call git a repository with the user's history, in which they may write.
    /// Without it git would find the user's own, above OUT, or none.
    fn clone_repository(&self) -> Result<()> {
        let copy = self.repository.as_ref().unwrap_or(&self.prefix).under(&self.work);
        self.out.remove(copy.join(".git").strip_prefix(self.out.path())?)?;
        if let (Some(top), Ok(_)) = (&self.repository, which::which("git")) {
            git::share_history(&top.under(&self.above), &copy, self.out.scratch()?.path())?;
            fs::write(copy.join(COPY_MARKER), "")?;
        }
        Ok(())
    }
}

pub(super) fn below_prefix<T>(
    prefix: &RelativePath,
    files: impl IntoIterator<Item = (RelativePath, T)>,
) -> impl Iterator<Item = (RelativePath, T)> {
    files.into_iter().map(|(path, content)| (prefix.and(&path), content))
}
