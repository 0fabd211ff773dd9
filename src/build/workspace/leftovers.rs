//! Takes from the copy what tests left in it, which could fail or pass the tests of another mutant.

use std::path::PathBuf;

use anyhow::Result;
use walkdir::{DirEntry, WalkDir};

use super::copy::Workspace;
use crate::project::inputs::{is_build_output, is_tool_folder};
use crate::project::model::Model;
use crate::project::stamp::Stamp;
use crate::source::RelativePath;

impl Workspace<'_> {
    /// Makes the copy as it is now the one that [`Workspace::restore`] goes back to.
    pub fn checkpoint(&mut self) -> Result<()> {
        self.manifest.checkpoint = self.walk_copy().map(|(_, path)| path).collect();
        for (path, entry) in &mut self.manifest.files {
            // The build changed it, and tests may rely on that.
            let found = Stamp::at(&path.under(&self.work));
            entry.copy.take_if(|stamp| Some(*stamp) != found);
        }
        self.save()
    }

    /// Removes the files that have come since, and puts back those of the user's that have changed.
    pub fn restore(&self) -> Result<()> {
        self.remove_leftovers()?;
        for (path, entry) in &self.manifest.files {
            if entry.copy.is_some()
                && entry.copy != Stamp::at(&path.under(&self.work))
                && let Ok(original) = self.source(path).metadata()
            {
                self.copy(path, original)?;
            }
        }
        Ok(())
    }

    pub(super) fn remove_leftovers(&self) -> Result<()> {
        let is_leftover = |(_, path): &(PathBuf, RelativePath)| {
            !self.manifest.checkpoint.contains(path) && !self.manifest.files.contains_key(path)
        };
        for (place, _) in Vec::from_iter(self.walk_copy().filter(is_leftover)) {
            self.out.remove(place.strip_prefix(self.out.path())?)?;
        }
        Ok(())
    }

    /// Children first. What lies deeper in a build's output is the build tool's to keep in order,
    /// but for the temporary folders of tests.
    fn walk_copy(&self) -> impl Iterator<Item = (PathBuf, RelativePath)> {
        let suites = self.project.model.iter().flat_map(Model::suites);
        let scratch: Vec<_> =
            suites.filter_map(|suite| Some(self.root.join(suite.scratch.as_ref()?))).collect();
        let is_open = |entry: &DirEntry| {
            let path = entry.path();
            let output = path.ancestors().nth(2).filter(|_| entry.depth() > 2);
            let is_deep = output.is_some_and(is_build_output);
            !is_tool_folder(entry) && (!is_deep || scratch.iter().any(|folder| folder == path))
        };
        let places = WalkDir::new(&self.work)
            .min_depth(1)
            .into_iter()
            .filter_entry(is_open)
            .flatten()
            .map(DirEntry::into_path);
        Vec::from_iter(places).into_iter().rev().filter_map(|place| {
            let path = RelativePath::new(place.strip_prefix(&self.work).ok()?);
            Some((place, path))
        })
    }
}
