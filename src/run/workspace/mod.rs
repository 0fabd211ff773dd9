//! The copy of the project in which all builds happen, kept between runs so that they are incremental.
//!
//! OUT/work stands for a folder above the project, since a build may read files there. Paths in
//! this module start at that folder, unless a public method takes them.

mod deferred;
mod litter;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Metadata};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::process;
use crate::out::{COPY_MARKER, Out, WORK};
use crate::project::git::hide_git_variables;
pub use crate::project::inputs::Overlay;
use crate::project::inputs::{Input, Inputs, hash_file, link_within};
use crate::project::{BuildSystem, Project};
use crate::source::RelativePath;

const MANIFEST: &str = "work.json";
const FORMAT: u32 = 2;

/// How far above a project that is in no repository its build may read.
const LEVELS_WITHOUT_REPOSITORY: usize = 3;

pub struct Workspace<'a> {
    out: &'a Out,
    project: &'a Project,
    /// OUT/work, and the user's folder that it stands for.
    work: PathBuf,
    above: PathBuf,
    /// Leads from those to the project.
    prefix: RelativePath,
    /// The top of the git repository around the project.
    repository: Option<RelativePath>,
    root: PathBuf,
    manifest: Manifest,
    /// The user's version of each file that an overlay may replace.
    originals: Overlay,
    /// What is not copied until the build asks for it.
    deferred: Vec<RelativePath>,
    records_lookups: bool,
    has_git: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    format: u32,
    project: PathBuf,
    prefix: RelativePath,
    /// What was deferred, and has been asked for.
    needed: BTreeSet<RelativePath>,
    files: BTreeMap<RelativePath, Entry>,
    /// Files that an overlay added.
    added: BTreeSet<RelativePath>,
    /// What the copy held before any mutant was tested in it.
    settled: BTreeSet<RelativePath>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Entry {
    source: Option<Stamp>,
    /// Checked too, since a build, a test or a run that was killed may have changed the copy.
    copy: Option<Stamp>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Unlike the time above, this one cannot be set back.
    changed: (i64, i64),
}

impl Stamp {
    fn of(file: &Metadata) -> Self {
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            (file.ctime(), file.ctime_nsec())
        };
        #[cfg(not(unix))]
        let changed = (0, 0);
        Self { length: file.len(), modified: file.modified().ok(), changed }
    }

    fn at(path: &Path) -> Option<Self> {
        path.symlink_metadata().ok().as_ref().map(Self::of)
    }
}

impl<'a> Workspace<'a> {
    /// Brings the copy up to date. The files in `originals` are left to [`Workspace::show`], so
    /// that a switched file that is still current is not touched, and not compiled again.
    pub fn open(project: &'a Project, out: &'a Out, originals: Overlay) -> Result<Self> {
        let top = project.location.ancestors().find(|folder| folder.join(".git").exists());
        let above = match top {
            Some(top) => top.parent(),
            None => project.location.ancestors().take(LEVELS_WITHOUT_REPOSITORY + 1).last(),
        };
        let above = above.or(top).unwrap_or(&project.location);
        let below = |folder: &Path| RelativePath::new(folder.strip_prefix(above).unwrap_or(folder));
        let prefix = below(&project.location);

        let stored = fs::read(out.path().join(MANIFEST))
            .ok()
            .and_then(|bytes| serde_json::from_slice::<Manifest>(&bytes).ok());
        let is_current = |stored: &Manifest| {
            (stored.format, &stored.project, &stored.prefix) == (FORMAT, &project.root, &prefix)
        };
        let manifest = match stored.filter(is_current) {
            Some(manifest) => manifest,
            None => {
                out.remove(WORK)?;
                Manifest {
                    format: FORMAT,
                    project: project.root.clone(),
                    prefix: prefix.clone(),
                    ..Manifest::default()
                }
            }
        };
        let work = out.path().join(WORK);
        let mut workspace = Self {
            out,
            project,
            root: prefix.under(&work),
            work,
            above: above.to_owned(),
            repository: top.map(below),
            originals: below_prefix(&prefix, originals).collect(),
            prefix,
            manifest,
            deferred: Vec::new(),
            records_lookups: deferred::records_lookups(out)?,
            has_git: false,
        };
        workspace.mirror()?;
        workspace.settle()?;
        Ok(workspace)
    }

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
    fn source(&self, path: &RelativePath) -> PathBuf {
        match path.below(&self.prefix) {
            Some(rest) => self.project.root.join(rest),
            None => path.under(&self.above),
        }
    }

    /// Makes the copy the user's project with `overlay` on it, and no earlier overlay.
    pub fn show(&mut self, overlay: &Overlay) -> Result<()> {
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

    /// Takes off whatever [`Workspace::show`] last put on.
    pub fn remove_overlay(&mut self) -> Result<()> {
        if self.has_git {
            self.show(&Overlay::new())?;
        }
        Ok(())
    }

    /// What the copy must hold. The rest is noted as deferred.
    fn inputs(&mut self) -> Inputs {
        let own = Inputs::scan(&self.project.root, self.out.path());
        let place = |path: &RelativePath| self.prefix.and(path);
        let mut deferred = self.unneeded_above();
        let mut all =
            Inputs { folders: own.folders.iter().map(place).collect(), ..Inputs::default() };
        for (path, input) in own.files {
            let may_wait = self.records_lookups && own.bulky.contains(&path);
            let path = place(&path);
            if may_wait && !self.manifest.needed.contains(&path) {
                deferred.push(path);
            } else if let Input::Link(target) = input {
                all.files.insert(path, Input::Link(place(&target)));
            } else {
                all.files.insert(path, input);
            }
        }
        for part in self.read_above() {
            let inputs = Inputs::scan_part(&self.above, &part, self.out.path());
            all.files.extend(inputs.files);
            all.folders.extend(inputs.folders);
        }
        self.deferred = deferred;
        all
    }

    fn mirror(&mut self) -> Result<()> {
        let Inputs { files, folders, .. } = self.inputs();
        let known = &self.manifest.files;
        let gone: Vec<_> = known.keys().filter(|path| !files.contains_key(path)).cloned().collect();
        if !gone.is_empty() && self.project.build == BuildSystem::Maven {
            // Maven leaves the output of a deleted file in place.
            self.out.remove(WORK)?;
        }
        self.out.private_folder(WORK)?;
        self.make_folder(&self.root)?;
        self.remove_litter()?;
        for path in gone {
            self.remove(&path)?;
            self.manifest.files.remove(&path);
        }
        // Listed before they are written, so that a run that is killed leaves no file unknown.
        for path in files.keys() {
            self.manifest.files.entry(path.clone()).or_default();
        }
        self.save()?;
        for folder in folders {
            self.make_folder(&folder.under(&self.work))?;
        }
        for (path, file) in files {
            process::check_interrupt()?;
            let entry = match file {
                Input::File(file) => self.copy(&path, file)?,
                Input::Link(target) => self.link(&path, &target)?,
            };
            self.manifest.files.insert(path, entry);
        }
        Ok(())
    }

    fn link(&self, path: &RelativePath, target: &RelativePath) -> Result<Entry> {
        self.remove(path)?;
        link_within(&self.work, path, target)
            .with_context(|| format!("cannot link {path} in {}", self.work.display()))?;
        Ok(Entry::default())
    }

    fn copy(&self, path: &RelativePath, file: Metadata) -> Result<Entry> {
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
            let copied = fs::File::open(&source).and_then(|mut it| io::copy(&mut it, &mut target));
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
    fn make_folder(&self, folder: &Path) -> Result<()> {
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

    fn remove(&self, path: &RelativePath) -> Result<()> {
        let copy = path.under(&self.work);
        self.make_folder(copy.parent().unwrap_or(&self.work))?;
        self.out.remove(copy.strip_prefix(self.out.path())?)
    }

    fn save(&self) -> Result<()> {
        let bytes = serde_json::to_vec(&self.manifest)?;
        self.out.write(MANIFEST, &bytes).map(drop)
    }

    /// Gives builds that call git a repository with the user's history, in which they may write.
    /// Without it git would find the user's own, above OUT, or none.
    fn clone_repository(&self) -> Result<()> {
        let copy = self.repository.as_ref().unwrap_or(&self.prefix).under(&self.work);
        self.out.remove(copy.join(".git").strip_prefix(self.out.path())?)?;
        let (Some(top), Ok(git)) = (&self.repository, which::which("git")) else {
            return Ok(());
        };
        let top = top.under(&self.above);
        let git = |arguments: &[&std::ffi::OsStr]| {
            let mut command = Command::new(&git);
            command.current_dir(&copy).args(arguments);
            hide_git_variables(&mut command);
            process::run_plainly(command)
        };
        let words = |text: &'static str| text.split(' ').map(AsRef::as_ref).collect::<Vec<_>>();
        let scratch = self.out.scratch()?;
        let mut clone = words("clone --quiet --shared --no-checkout --");
        clone.extend([top.as_os_str(), scratch.path().as_os_str()]);
        if git(&clone)?.success {
            fs::rename(scratch.path().join(".git"), copy.join(".git"))?;
            // The first fails, and need not do anything, where there is no commit yet.
            git(&words("read-tree HEAD"))?;
            git(&words("config remote.origin.pushurl nowhere"))?;
        } else {
            let made = git(&words("init --quiet"))?;
            ensure!(made.success, "git cannot make a repository: {}", made.log);
        }
        Ok(fs::write(copy.join(COPY_MARKER), "")?)
    }
}

fn below_prefix<T>(
    prefix: &RelativePath,
    files: impl IntoIterator<Item = (RelativePath, T)>,
) -> impl Iterator<Item = (RelativePath, T)> {
    files.into_iter().map(|(path, content)| (prefix.and(&path), content))
}
