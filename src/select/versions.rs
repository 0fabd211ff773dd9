//! The two versions of a project that `select` compares.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

use crate::build::query;
use crate::build::tool::Build;
use crate::change::diff;
use crate::change::impact::Impact;
use crate::coverage::store::Coverage;
use crate::generate;
use crate::out::Out;
use crate::project::inputs::Overlay;
use crate::project::snapshot::Snapshot;
use crate::project::{Project, git, libraries};
use crate::source::RelativePath;

/// Below OUT, where the version that is not DIR is built. DIR's own build stays incremental.
const OTHER_BUILD: &str = "other";

/// A version of a project, and the folder in which it is built.
#[derive(Clone)]
pub struct Checkout {
    pub project: Project,
    pub snapshot: Snapshot,
    pub out: Arc<Out>,
}

impl Checkout {
    /// With `models`, the project is as its build describes it, by a model that is stored in one of
    /// those or else asked for now. Without, no build is started.
    pub fn open(mut project: Project, out: Arc<Out>, models: Option<&[&Out]>) -> Result<Self> {
        if let Some(caches) = models {
            project = query::with_model(project, &out, caches)?;
        }
        Ok(Self { snapshot: Snapshot::read(&project, out.path()), project, out })
    }

    pub fn build(&self) -> Result<Build<'_>> {
        Build::new(&self.project, &self.snapshot, &self.out, None)
    }
}

/// The version to compare a project with.
pub enum Other {
    /// A second checkout, which is the new version.
    Folder(PathBuf),
    /// What `hazmut generate` wrote, by its folder or its id. It is the new version.
    Mutant(PathBuf),
    /// A git revision, which is the old version.
    Revision(String),
}

/// An old and a new version.
pub struct Versions {
    pub old: Checkout,
    pub new: Checkout,
    pub other: Other,
}

impl Versions {
    /// Both are built with the settings of `own`. With `is_fresh`, no stored model of a build is used.
    pub fn open(
        own: Project,
        other: Other,
        out: &Arc<Out>,
        needs_build: bool,
        is_fresh: bool,
    ) -> Result<Self> {
        let open = |project, folder: &Arc<Out>| {
            let caches = if is_fresh { &[][..] } else { &[&**folder, out] };
            Checkout::open(project, folder.clone(), needs_build.then_some(caches))
        };
        let mut project = match &other {
            Other::Mutant(mutant) => {
                let tree = mutant_tree(mutant, out)?;
                let old = open(own, out)?;
                let new = Checkout {
                    snapshot: old.snapshot.clone().with(mutant_files(&tree, &old)?),
                    ..old.clone()
                };
                return Ok(Self { old, new, other });
            }
            Other::Folder(root) => Project::discover(root)?,
            Other::Revision(revision) => Project {
                location: own.location.clone(),
                ..Project::discover(&git::check_out(&own.root, revision, out)?)?
            },
        };
        project.settings.clone_from(&own.settings);
        let here = open(own, out)?;
        let mut there = open(project, &Arc::new(Out::claim(&out.path().join(OTHER_BUILD))?))?;
        there.snapshot = there.snapshot.sharing(&here.snapshot);
        let (old, new) = if let Other::Revision(_) = other { (there, here) } else { (here, there) };
        Ok(Self { old, new, other })
    }

    /// What differs between them. The old one's `coverage` tells what else the build and the tests read.
    pub fn impact(&self, coverage: Option<&Coverage>) -> Impact {
        let mut impact = diff::between(&self.old.snapshot, &self.new.snapshot, coverage);
        for path in coverage.iter().flat_map(|coverage| &coverage.read_above) {
            let [before, after] =
                [&self.old, &self.new].map(|checkout| checkout.project.root.join(path));
            let differs = match &self.other {
                Other::Revision(revision) => {
                    git::has_changed(&self.new.project.root, revision, path)
                }
                _ => before != after && libraries::hash(&before) != libraries::hash(&after),
            };
            if differs {
                impact.add_change_above(path, &self.old.snapshot);
            }
        }
        impact
    }
}

fn mutant_tree(mutant: &Path, out: &Out) -> Result<PathBuf> {
    let by_id = out.path().join(generate::FOLDER).join(mutant);
    [mutant, mutant.parent().unwrap_or(mutant), &by_id]
        .into_iter()
        .map(|folder| folder.join(generate::TREE))
        .find(|tree| tree.is_dir() && (mutant.exists() || tree.starts_with(&by_id)))
        .with_context(|| format!("{} is no mutant that `hazmut generate` wrote", mutant.display()))
}

/// The sources in a mutant's tree that differ from the project's.
fn mutant_files(tree: &Path, of: &Checkout) -> Result<Overlay> {
    let mut overlay = Overlay::new();
    for entry in WalkDir::new(tree) {
        let file = entry?.into_path();
        let path = RelativePath::new(file.strip_prefix(tree)?);
        if let Some(source) = of.snapshot.sources.get(&path) {
            let bytes =
                fs::read(&file).with_context(|| format!("cannot read {}", file.display()))?;
            overlay.extend((bytes != source.file.bytes).then_some((path, bytes)));
        }
    }
    ensure!(
        !overlay.is_empty(),
        "{} changes no source of {}",
        tree.display(),
        of.project.root.display()
    );
    Ok(overlay)
}
