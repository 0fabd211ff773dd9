//! Asks the build tool for its model, and keeps the answer in OUT until a build file changes.

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::report::Built;
use super::request::{Request, Task};
use super::runtime::Runtime;
use super::tool::Build;
use crate::out::Out;
use crate::progress::Progress;
use crate::project::inputs::{Inputs, Overlay};
use crate::project::libraries::Libraries;
use crate::project::model::Model;
use crate::project::snapshot::Snapshot;
use crate::project::{BuildSystem, CONFIG_FILE, Project, environment};
use crate::usage::UsageError;

const MODEL_FILE: &str = "model.json";

#[derive(Serialize, Deserialize)]
struct Stored {
    key: String,
    read_above: Libraries,
    model: Model,
}

/// The project as its build describes it. One with no build stays as it is. The build is not asked
/// if one of the `caches` holds its answer.
pub fn with_model(project: Project, out: &Out, caches: &[&Out]) -> Result<Project> {
    if project.build == BuildSystem::None {
        return Ok(project);
    }
    let key = key(&project, out);
    let mut stored = caches.iter().filter_map(|cache| cache.read_json::<Stored>(MODEL_FILE));
    let model = match stored.find(|stored| stored.key == key && stored.read_above.are_unchanged()) {
        Some(stored) => stored.model,
        None => ask(&project, out, key)?,
    };
    model.check(&project.settings)?;
    let project = project.with_model(model);
    // A module that only holds others has no mutant, and would pass every gate.
    for name in &project.settings.modules {
        let known = project.modules.iter().map(|module| &module.name);
        if !known.clone().any(|known| known.trim_start_matches(':') == name.trim_start_matches(':'))
        {
            return Err(UsageError::unknown("module with sources called", name, known).into());
        }
    }
    Ok(project)
}

/// Changes with the settings, the environment, and every file but the sources of the app and its tests.
fn key(project: &Project, out: &Out) -> String {
    let inputs = Inputs::scan(&project.root, out.path());
    let hashes: Vec<_> = inputs
        .files
        .par_iter()
        .filter(|(path, _)| project.source(path).is_none() && path.as_str() != CONFIG_FILE)
        .map(|(path, _)| (path, inputs.hash(&project.root, path)))
        .collect();
    project.cache_key((project.location.as_os_str(), hashes, environment()))
}

fn ask(project: &Project, out: &Out, key: String) -> Result<Model> {
    let (progress, no_sources) = (Progress::start(), Snapshot::default());
    progress.phase("Asking the build for its modules and test tasks");
    let mut build = Build::new(project, &no_sources, out, None)?;
    let runtime = Runtime::locate(out)?;
    let request = Request { task: Task::Describe, ..Request::default() };
    // The build tool takes a while to start, and the next step needs the runtime.
    let (built, compiled) = std::thread::scope(|scope| {
        let compiling = scope.spawn(|| runtime.compile(out));
        (build.run(&Overlay::new(), &request), compiling.join().expect("compiling does not panic"))
    });
    let report = match built? {
        Built::Yes(report) => compiled.map(|()| report)?,
        Built::No { log, .. } => return build.explain(&log, request.task),
    };
    let mut model = Model::default();
    for answer in report.models {
        let part: Model =
            serde_json::from_slice(&answer).context("cannot read the build's model")?;
        model.tool_version = part.tool_version;
        model.modules.extend(part.modules);
    }
    let read_above = Libraries::of(build.workspace.read_above());
    let stored = Stored { key, read_above, model: model.within(build.workspace.root()) };
    out.write_json(MODEL_FILE, &stored).map(|()| stored.model)
}
