//! Brings the copy up to date with the user's files.

use std::path::Path;

use anyhow::{Context, Result};

use super::copy::{Entry, MANIFEST, Manifest, Workspace, below_prefix};
use super::deferred;
use crate::out::{Out, WORK};
use crate::process;
use crate::project::inputs::{Input, Inputs, Overlay, link_within};
use crate::project::{BuildSystem, Project};
use crate::source::RelativePath;

const FORMAT: u32 = 4;

/// How far above a project that is in no repository its build may read.
const LEVELS_WITHOUT_REPOSITORY: usize = 3;

impl<'a> Workspace<'a> {
    /// Brings the copy up to date. The files in `originals` are left to [`Workspace::apply_overlay`], so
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

        let stored = out.read_json::<Manifest>(MANIFEST);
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
        Ok(workspace)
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
        self.stop_watching()?;
        let Inputs { files, folders, .. } = self.inputs();
        let known = &self.manifest.files;
        let gone: Vec<_> = known.keys().filter(|path| !files.contains_key(path)).cloned().collect();
        if !gone.is_empty() && self.project.build == BuildSystem::Maven {
            // Maven leaves the output of a deleted file in place.
            self.out.remove(WORK)?;
        }
        self.out.private_folder(WORK)?;
        self.make_folder(&self.root)?;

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
        self.save()
    }

    fn link(&self, path: &RelativePath, target: &RelativePath) -> Result<Entry> {
        self.remove(path)?;
        link_within(&self.work, path, target)
            .with_context(|| format!("cannot link {path} in {}", self.work.display()))?;
        Ok(Entry::default())
    }

    /// Copies what the build that has just ended looked for, and says whether there was any.
    pub fn copy_missed(&mut self, failure: &str, is_broken: bool) -> Result<bool> {
        let missed = self.missed(failure, is_broken);
        if missed.is_empty() {
            return Ok(false);
        }
        for path in missed {
            self.remove(&path)?;
            self.manifest.needed.insert(path);
        }
        self.mirror().map(|()| true)
    }
}
