//! The copy of the project in which all builds happen, kept between runs so that they are incremental.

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
use crate::project::inputs::{Input, Inputs, link_within};
use crate::project::{BuildSystem, Project};
use crate::source::RelativePath;

const MANIFEST: &str = "work.json";
const FORMAT: u32 = 1;

pub struct Workspace<'a> {
    out: &'a Out,
    project: &'a Project,
    root: PathBuf,
    manifest: Manifest,
    /// The user's version of each file that an overlay may replace.
    originals: Overlay,
    has_git: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct Manifest {
    format: u32,
    project: PathBuf,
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
        Self {
            length: file.len(),
            modified: file.modified().ok(),
            changed,
        }
    }

    fn at(path: &Path) -> Option<Self> {
        path.symlink_metadata().ok().as_ref().map(Self::of)
    }
}

impl<'a> Workspace<'a> {
    /// Brings the copy up to date. The files in `originals` are left to [`Workspace::show`], so
    /// that a switched file that is still current is not touched, and not compiled again.
    pub fn open(project: &'a Project, out: &'a Out, originals: Overlay) -> Result<Self> {
        let stored = fs::read(out.path().join(MANIFEST)).ok();
        let stored = stored.and_then(|bytes| serde_json::from_slice::<Manifest>(&bytes).ok());
        let manifest = match stored.filter(|it| it.format == FORMAT && it.project == project.root) {
            Some(manifest) => manifest,
            None => {
                out.remove(WORK)?;
                Manifest {
                    format: FORMAT,
                    project: project.root.clone(),
                    ..Manifest::default()
                }
            }
        };
        // Gradle names a project after its folder.
        let name = project.root.file_name().unwrap_or("project".as_ref());
        let mut workspace = Self {
            out,
            project,
            root: out.path().join(WORK).join(name),
            manifest,
            originals,
            has_git: false,
        };
        workspace.mirror()?;
        workspace.settle()?;
        Ok(workspace)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Whether the file is a copy of one of the user's, and not something that a build made.
    pub fn is_copied(&self, path: &Path) -> bool {
        let path = path.strip_prefix(&self.root).map(RelativePath::new);
        path.is_ok_and(|path| self.manifest.files.contains_key(&path))
    }

    /// Makes the copy the user's project with `overlay` on it, and no earlier overlay.
    pub fn show(&mut self, overlay: &Overlay) -> Result<()> {
        if !std::mem::replace(&mut self.has_git, true) {
            self.clone_repository()?;
            if self.root.join(".git").is_dir() {
                fs::write(self.root.join(COPY_MARKER), "")?;
            }
        }
        let is_added = |path: &&RelativePath| !self.manifest.files.contains_key(path);
        let added: BTreeSet<_> = overlay.keys().filter(is_added).cloned().collect();
        if added != self.manifest.added {
            for path in self.manifest.added.difference(&added).filter(is_added) {
                self.remove(path)?;
            }
            self.manifest.added = added;
            self.save()?;
        }
        let unchanged = self.originals.iter();
        let unchanged = unchanged.filter(|(path, _)| !overlay.contains_key(path));
        for (path, bytes) in overlay.iter().chain(unchanged) {
            let copy = path.under(&self.root);
            if !fs::read(&copy).is_ok_and(|found| found == *bytes) {
                let source = path.under(&self.project.root);
                let written = self.create(path, source.metadata().ok())?.write_all(bytes);
                written.with_context(|| format!("cannot write {}", copy.display()))?;
            }
        }
        Ok(())
    }

    fn mirror(&mut self) -> Result<()> {
        let Inputs { files, folders } = Inputs::survey(&self.project.root, self.out.path());
        let known = &self.manifest.files;
        let gone = known.keys().filter(|path| !files.contains_key(path));
        let gone: Vec<_> = gone.cloned().collect();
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
            self.make_folder(&folder.under(&self.root))?;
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
        link_within(&self.root, path, target)
            .with_context(|| format!("cannot link {path} in {}", self.root.display()))?;
        Ok(Entry::default())
    }

    fn copy(&self, path: &RelativePath, file: Metadata) -> Result<Entry> {
        let (source, copy) = (path.under(&self.project.root), path.under(&self.root));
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
        Ok(Entry {
            source: stamp,
            copy: Stamp::at(&copy),
        })
    }

    /// A new, empty file with the permissions of `like`. Never writes through a link.
    fn create(&self, path: &RelativePath, like: Option<Metadata>) -> Result<fs::File> {
        let copy = path.under(&self.root);
        self.make_folder(copy.parent().unwrap_or(&self.root))?;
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
        let copy = path.under(&self.root);
        self.make_folder(copy.parent().unwrap_or(&self.root))?;
        self.out.remove(copy.strip_prefix(self.out.path())?)
    }

    fn save(&self) -> Result<()> {
        let bytes = serde_json::to_vec(&self.manifest)?;
        self.out.write(MANIFEST, &bytes).map(drop)
    }

    /// Gives builds that call git a repository with the user's history, in which they may write.
    /// Without it git would find the user's own, above OUT, or none.
    fn clone_repository(&self) -> Result<()> {
        self.remove(&RelativePath::new(".git"))?;
        let mut folders = self.project.root.ancestors();
        let top = folders.find(|folder| folder.join(".git").exists());
        let (Some(top), Ok(git)) = (top, which::which("git")) else {
            return Ok(());
        };
        let git = |arguments: &[&std::ffi::OsStr]| {
            let mut command = Command::new(&git);
            command.current_dir(&self.root).args(arguments);
            hide_git_variables(&mut command);
            process::run_plainly(command)
        };
        let words = |text: &'static str| text.split(' ').map(AsRef::as_ref).collect::<Vec<_>>();
        let scratch = self.out.scratch()?;
        let mut clone = words("clone --quiet --shared --no-checkout --");
        clone.extend([top.as_os_str(), scratch.path().as_os_str()]);
        if !git(&clone)?.success {
            let made = git(&words("init --quiet"))?;
            ensure!(made.success, "git cannot make a repository: {}", made.log);
            return Ok(());
        }
        fs::rename(scratch.path().join(".git"), self.root.join(".git"))?;
        // The first fails, and need not do anything, where there is no commit yet.
        git(&words("read-tree HEAD"))?;
        git(&words("config remote.origin.pushurl nowhere"))?;
        Ok(())
    }
}

fn hash_file(path: &Path) -> io::Result<String> {
    let mut hasher = blake3::Hasher::new();
    hasher.update_reader(fs::File::open(path)?)?;
    Ok(hasher.finalize().to_string())
}
