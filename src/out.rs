//! OUT, the one folder that hazmut writes to: marked as its own, kept out of git, and locked.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;
use tempfile::TempDir;

pub const DEFAULT_NAME: &str = "hazmut-out";

/// Also the lock, which the system releases however the process ends.
const MARKER: &str = ".hazmut-out";
const MARKER_TEXT: &str = "hazmut wrote this folder, and may replace anything in it.\n";

/// Holds the copy of the project in which builds happen.
pub const WORK: &str = "work";
/// In that copy. `git clean` spares a repository, and takes all else of OUT.
pub const COPY_MARKER: &str = ".git/hazmut-copy";

/// What file managers leave in a folder that its owner takes to be empty.
const FILE_MANAGER_FILES: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];

/// Holds what lasts no longer than a command, so that the next can remove what a killed one left.
const SCRATCH: &str = ".scratch";

const ROOM: usize = 1 << 20;

/// Whether hazmut wrote `dir`, in this run or any other. Such a folder is never read as source.
pub fn is_out(dir: &Path) -> bool {
    let mut copies = fs::read_dir(dir.join(WORK)).into_iter().flatten().flatten();
    dir.join(MARKER).is_file() || copies.any(|copy| copy.path().join(COPY_MARKER).is_file())
}

/// The right to write to OUT, held until this is dropped.
#[derive(Debug)]
pub struct Out {
    root: PathBuf,
    _lock: File,
}

impl Out {
    /// Takes a folder that is new, empty or hazmut's own.
    pub fn claim(path: &Path) -> Result<Self> {
        let shown = path.display();
        let cannot_write = || format!("cannot write to {shown}");
        ensure!(!path.is_file(), "{}: it is a file", cannot_write());
        fs::create_dir_all(path).with_context(cannot_write)?;
        let root = dunce::canonicalize(path).with_context(cannot_write)?;
        let mut names = fs::read_dir(&root).with_context(cannot_write)?.flatten();
        let is_empty =
            names.all(|entry| FILE_MANAGER_FILES.iter().any(|name| entry.file_name() == *name));
        ensure!(
            is_empty || is_out(&root),
            "{shown} holds files that hazmut did not write, so it is left alone; \
             give --out a new or empty folder"
        );
        let marker = root.join(MARKER);
        ensure!(!marker.is_symlink(), "{} is a link", marker.display());
        let opened = File::options().write(true).create(true).truncate(false).open(marker);
        let mut lock = opened.with_context(cannot_write)?;
        match lock.try_lock() {
            Ok(()) => {}
            Err(TryLockError::WouldBlock) => {
                bail!("another hazmut is using {shown}; wait for it, or give --out another folder")
            }
            Err(TryLockError::Error(error)) => bail!("cannot lock {shown}: {error}"),
        }
        lock.write_all(MARKER_TEXT.as_bytes()).with_context(cannot_write)?;
        let out = Self { root, _lock: lock };
        let ignore = out.root.join(".gitignore").symlink_metadata();
        if !ignore.is_ok_and(|found| found.is_file()) {
            out.write(".gitignore", b"*\n")?;
        }
        out.remove(SCRATCH)?;
        Ok(out)
    }

    /// As [`Out::claim`], for work on the project at `project_root`, which OUT must not contain.
    pub fn claim_for(path: &Path, project_root: &Path) -> Result<Self> {
        ensure!(
            !dunce::canonicalize(path).is_ok_and(|root| project_root.starts_with(root)),
            "the project lies inside {}, so hazmut cannot write there; give --out another folder",
            path.display()
        );
        Self::claim(path)
    }

    /// Absolute, with no link in it.
    pub fn path(&self) -> &Path {
        &self.root
    }

    /// Replaces a file in one step, so that an interruption leaves the old or the new content.
    pub fn write(&self, name: impl AsRef<Path>, bytes: &[u8]) -> Result<PathBuf> {
        let path = self.inside(name.as_ref())?;
        let folder = path.parent().unwrap_or(&self.root);
        let replace = || -> io::Result<()> {
            fs::create_dir_all(folder)?;
            // `make_in`, because the default temporary file is readable by its owner only.
            let mut file =
                tempfile::Builder::new().make_in(folder, |file| File::create_new(file))?;
            file.write_all(bytes)?;
            file.persist(&path)?;
            Ok(())
        };
        replace().with_context(|| format!("cannot write {}", path.display()))?;
        Ok(path)
    }

    pub fn write_json(&self, name: impl AsRef<Path>, value: &impl Serialize) -> Result<()> {
        self.write(name, &serde_json::to_vec(value)?).map(drop)
    }

    /// Reads a cache. One that is missing or damaged is `None`, and is made anew.
    pub fn read_json<T: DeserializeOwned>(&self, name: impl AsRef<Path>) -> Option<T> {
        serde_json::from_slice(&fs::read(self.root.join(name)).ok()?).ok()
    }

    /// A folder for copies of the user's files. Only its owner may enter it, since an original may
    /// owe its secrecy to a folder above the project.
    pub fn private_folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.inside(name.as_ref())?;
        if !path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
            self.remove(name)?;
            fs::create_dir(&path).with_context(|| format!("cannot make {}", path.display()))?;
        }
        #[cfg(unix)]
        fs::set_permissions(&path, std::os::unix::fs::PermissionsExt::from_mode(0o700))
            .with_context(|| format!("cannot make {} private", path.display()))?;
        Ok(path)
    }

    /// A private folder that goes when it is dropped.
    pub fn scratch(&self) -> Result<TempDir> {
        let folder = self.private_folder(SCRATCH)?;
        let made = tempfile::tempdir_in(&folder);
        made.with_context(|| format!("cannot write to {}", folder.display()))
    }

    /// Fails on a disk that is full or nearly so, where what a build reports cannot be trusted.
    pub fn ensure_room(&self) -> Result<()> {
        let probe =
            tempfile::tempfile_in(&self.root).and_then(|mut file| file.write_all(&vec![1; ROOM]));
        probe.with_context(|| format!("cannot write to {}", self.root.display()))
    }

    /// Removes a file or a folder, if it is there. Links are removed and not followed.
    pub fn remove(&self, name: impl AsRef<Path>) -> Result<()> {
        let path = self.inside(name.as_ref())?;
        let removed = match path.symlink_metadata() {
            Ok(found) if found.is_dir() => fs::remove_dir_all(&path),
            Ok(_) => fs::remove_file(&path),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
            Err(error) => Err(error),
        };
        removed.with_context(|| format!("cannot remove {}", path.display()))
    }

    /// The place of `name`, provided that neither `..` nor a linked folder leads it out of OUT.
    fn inside(&self, name: &Path) -> Result<PathBuf> {
        let is_plain = |part| matches!(part, Component::Normal(_));
        let path = self.root.join(name);
        let mut folders = path.ancestors().skip(1).take_while(|folder| *folder != self.root);
        ensure!(
            path != self.root && name.components().all(is_plain) && !folders.any(Path::is_symlink),
            "{} leads outside {}",
            name.display(),
            self.root.display()
        );
        Ok(path)
    }
}
