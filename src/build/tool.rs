//! A project's build tool, with the copy that it works in.

use std::collections::BTreeMap;
use std::process::Command;

use anyhow::{Context, Result, bail};

use super::plan::Plan;
use super::runtime::{self, SWITCH_SOURCE};
use super::workspace::Workspace;
use crate::emit;
use crate::mutate::Mutant;
use crate::out::Out;
use crate::project::inputs::Overlay;
use crate::project::snapshot::Snapshot;
use crate::project::{BuildSystem, Project, git};
use crate::source::{RelativePath, SourceFile};

/// One version of a project, ready to be built any number of times.
pub struct Build<'a> {
    pub project: &'a Project,
    pub snapshot: &'a Snapshot,
    pub out: &'a Out,
    pub workspace: Workspace<'a>,
    pub plan: Plan<'a>,
    /// Steps of the build that pass on the user's sources and fail on changed ones, as a style
    /// check does. They are left out from then on.
    pub(super) skipped: Vec<String>,
}

impl<'a> Build<'a> {
    /// Of the modules that hold or test one of the `mutants`; without any, of all that have tests.
    pub fn new(
        project: &'a Project,
        snapshot: &'a Snapshot,
        out: &'a Out,
        mutants: Option<&[Mutant]>,
    ) -> Result<Self> {
        if project.build == BuildSystem::None {
            let builds: Vec<_> =
                project.inner_builds().into_iter().map(|dir| dir.under(&project.root)).collect();
            let hint = match builds.first() {
                Some(dir) => format!("; give the folder of one, such as {}", dir.display()),
                None => String::new(),
            };
            bail!(
                "{} has no Gradle or Maven build, which running its tests needs{hint}",
                project.root.display()
            );
        }
        let model = project.model.as_ref();
        let plan = model.map(|model| Plan::new(project, model, mutants));
        Ok(Self {
            project,
            snapshot,
            out,
            workspace: Workspace::open(project, out, snapshot.originals())?,
            plan: plan.unwrap_or_default(),
            skipped: Vec::new(),
        })
    }

    /// What is tested, and what is left out.
    pub fn notes(&self) -> Vec<String> {
        self.project.model.as_ref().map_or_else(Vec::new, |model| self.plan.notes(model))
    }

    /// The module-info.java files, whose code sees the runtime only if they require it.
    pub(super) fn named_modules(&self) -> impl Iterator<Item = &SourceFile> {
        let files = self.snapshot.sources.values().map(|source| &*source.file);
        files.filter(|file| file.path.name() == "module-info.java")
    }

    /// Lets the switched files in `overlay` see the runtime. Under Maven its source goes beside those
    /// of each module, so that a `test_command` can build the copy with a Maven of its own.
    pub(super) fn add_runtime(&self, overlay: &mut Overlay) {
        let mut roots = BTreeMap::new();
        if self.project.build == BuildSystem::Maven && self.named_modules().next().is_none() {
            for source in overlay.keys().filter_map(|path| self.snapshot.sources.get(path)) {
                roots
                    .entry(&source.origin.module)
                    .or_insert(source.file.path.source_root(&source.tree().package));
            }
        }
        for root in roots.into_values() {
            overlay.insert(
                root.and(&RelativePath::new(SWITCH_SOURCE)),
                runtime::source(SWITCH_SOURCE).to_vec(),
            );
        }
        for file in self.named_modules() {
            let text = emit::requiring_runtime(overlay.get(&file.path).unwrap_or(&file.bytes));
            overlay.insert(file.path.clone(), text);
        }
    }

    /// The project's wrapper script if it has one, or else the installed tool.
    pub(super) fn command(&self, wrapper: &str, installed: &str) -> Result<Command> {
        let root = self.workspace.root();
        let names = if cfg!(windows) {
            vec![format!("{wrapper}.bat"), format!("{wrapper}.cmd")]
        } else {
            vec![wrapper.to_owned()]
        };
        let script = names.iter().map(|name| root.join(name)).find(|path| path.is_file());
        let mut command = match script {
            Some(script) if which::which(&script).is_ok() => Command::new(script),
            // Archives and Windows checkouts lose the permission to execute.
            Some(script) => {
                let mut shell = Command::new(which::which("bash").unwrap_or("sh".into()));
                shell.arg(script);
                shell
            }
            None => Command::new(which::which(installed).ok().with_context(|| {
                format!("the project has no {wrapper}, and {installed} is not on PATH")
            })?),
        };
        command.current_dir(root);
        git::hide_git_variables(&mut command);
        Ok(command)
    }
}

impl Drop for Build<'_> {
    /// A check in the user's own build may read every source file below its root, and so those of
    /// the copy. Maven's do not, and it would compile them all again.
    fn drop(&mut self) {
        if self.project.build == BuildSystem::Gradle {
            let _ = self.workspace.remove_overlay();
        }
    }
}
