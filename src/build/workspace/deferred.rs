//! What is copied only once the build asks for it: all that lies above the project's folder, and
//! its bulky files.
//!
//! In the copy, each has a link that leads nowhere. Following a link sets its access time, so after
//! a build those times tell what it looked for, even if it only asked whether a file exists. Where
//! the file system keeps no such times, bulky files are copied, and the rest follows a failure.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::copy::Workspace;
use crate::out::{self, Out};
use crate::project::inputs::{holds_classes, is_tool_folder, symlink};
use crate::source::RelativePath;

const NOWHERE: &str = "not/copied/by/hazmut";

/// A link that no build knows of. If it was followed, something such as an indexer went through
/// its whole folder, and the times there say nothing.
const CONTROL: &str = ".hazmut-control";

/// Whether the file system of OUT records that a link was followed.
pub(super) fn records_lookups(out: &Out) -> Result<bool> {
    let scratch = out.scratch()?;
    let link = scratch.path().join(CONTROL);
    if symlink(NOWHERE, &link).is_err() {
        return Ok(false);
    }
    // The kernel's clock for files moves in steps of up to 10 ms.
    std::thread::sleep(Duration::from_millis(12));
    Ok(!link.exists() && was_followed(&link))
}

fn was_followed(link: &Path) -> bool {
    let found = link.symlink_metadata();
    found.is_ok_and(|link| link.is_symlink() && link.accessed().ok() > link.modified().ok())
}

impl Workspace<'_> {
    /// The files and folders above the project that the build is known to read.
    pub fn read_above(&self) -> Vec<PathBuf> {
        let above = self.manifest.needed.iter().filter(|path| !path.starts_with(&self.prefix));
        let sources = above.map(|path| self.source(path));
        // Flutter builds into `../build`, which its build therefore asks for, but does not read.
        sources.filter(|source| !holds_classes(source)).collect()
    }

    /// The folders from the top of the copy down to the project's parent.
    fn folders_above(&self) -> impl Iterator<Item = RelativePath> {
        std::iter::successors(self.prefix.parent(), RelativePath::parent)
    }

    /// What lies in those folders and is not in the copy.
    pub(super) fn unneeded_above(&self) -> Vec<RelativePath> {
        let mut paths = Vec::new();
        for folder in self.folders_above() {
            let entries = WalkDir::new(self.source(&folder)).min_depth(1).max_depth(1);
            for entry in entries.into_iter().flatten() {
                let name = entry.file_name().to_str();
                if let Some(path) = name.and_then(|name| folder.join(name))
                    && !self.prefix.starts_with(&path)
                    && !self.manifest.needed.contains(&path)
                    && !is_tool_folder(&entry)
                    && !out::is_out(entry.path())
                {
                    paths.push(path);
                }
            }
        }
        paths
    }

    fn controls(&self) -> impl Iterator<Item = RelativePath> {
        self.folders_above().filter_map(|folder| folder.join(CONTROL))
    }

    /// Gives each deferred path a link that has not been followed. Call it just before a build.
    pub fn watch_deferred(&self) -> Result<()> {
        if !self.records_lookups {
            return Ok(());
        }
        for path in self.deferred.iter().cloned().chain(self.controls()) {
            let link = path.under(&self.work);
            if was_followed(&link) {
                self.remove(&path)?;
            }
            if link.symlink_metadata().is_err() {
                let made = fs::create_dir_all(link.parent().unwrap_or(&self.work))
                    .and_then(|()| symlink(NOWHERE, &link));
                made.with_context(|| format!("cannot write {}", link.display()))?;
            }
        }
        Ok(())
    }

    /// What the build that has just ended looked for. `failure` is what it printed if it or a test failed.
    pub(super) fn missed(&self, failure: &str, is_broken: bool) -> Vec<RelativePath> {
        let is_followed = |path: &RelativePath| was_followed(&path.under(&self.work));
        let is_observed = self.records_lookups && !self.controls().any(|path| is_followed(&path));
        let is_missed = |path: &&RelativePath| {
            if is_observed || path.starts_with(&self.prefix) {
                is_followed(path)
            } else {
                names(failure, path.name())
            }
        };
        let missed: Vec<_> = self.deferred.iter().filter(is_missed).cloned().collect();
        match &self.repository {
            // The last resort is the rest of the project's repository.
            Some(top) if missed.is_empty() && is_broken && !self.records_lookups => {
                self.deferred.iter().filter(|path| path.starts_with(top)).cloned().collect()
            }
            _ => missed,
        }
    }
}

/// Whether `text` has `name` as a part of a path that leads up or into the copy.
fn names(text: &str, name: &str) -> bool {
    let text = text.replace('\\', "/");
    let mut paths = text
        .split(|letter: char| "\n\"'():".contains(letter))
        .filter(|path| path.contains("../") || path.contains("/work/"));
    paths.any(|path| {
        path.split('/').skip(1).any(|part| part == name || part.split(' ').next() == Some(name))
    })
}
