//! Asks the build tool for its model, and keeps the answer in OUT until a build file changes.

use std::{env, fs};

use anyhow::{Context, Result};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Build, gradle, maven};
use crate::out::Out;
use crate::project::inputs::{Inputs, Overlay};
use crate::project::libraries::Libraries;
use crate::project::model::Model;
use crate::project::{BadSetting, BuildSystem, CONFIG_FILE, Project};
use crate::run::options::settings;
use crate::run::progress::Progress;
use crate::run::runtime::Runtime;

const MODEL_FILE: &str = "model.json";

/// A shell changes these from one command to the next.
const SHELL_VARIABLES: [&str; 4] = ["_", "OLDPWD", "PWD", "SHLVL"];

#[derive(Serialize, Deserialize)]
struct Stored {
    key: String,
    read_above: Libraries,
    model: Model,
}

/// Where to look for a stored model before asking.
#[derive(Clone, Copy)]
pub enum Lookup<'a> {
    Nowhere,
    Own,
    /// Also in the OUT of another version, whose build files may well be the same.
    AlsoIn(&'a Out),
}

/// The project as its build describes it. One with no build stays as it is.
pub fn with_model(project: Project, out: &Out, lookup: Lookup) -> Result<Project> {
    if project.build == BuildSystem::None {
        return Ok(project);
    }
    let key = key(&project, out);
    let stores = match lookup {
        Lookup::Nowhere => vec![],
        Lookup::Own => vec![out],
        Lookup::AlsoIn(other) => vec![out, other],
    };
    let load = |store: &Out| {
        let stored = fs::read(store.path().join(MODEL_FILE)).ok()?;
        let stored: Stored = serde_json::from_slice(&stored).ok()?;
        (stored.key == key && stored.read_above.are_unchanged()).then_some(stored.model)
    };
    let model = match stores.into_iter().find_map(load) {
        Some(model) => model,
        None => {
            let (model, read_above) = ask(&project, out)?;
            let stored = Stored { key, read_above, model };
            out.write(MODEL_FILE, &serde_json::to_vec(&stored)?)?;
            stored.model
        }
    };
    model.check(&project.settings)?;
    let project = project.with_model(model);
    // A module that only holds others has no mutant, and would pass every gate.
    for name in &project.settings.modules {
        let known = project.modules.iter().map(|module| &module.name);
        let is_named =
            |known: &String| known.trim_start_matches(':') == name.trim_start_matches(':');
        if !known.clone().any(is_named) {
            return Err(BadSetting::unknown("module with sources called", name, known).into());
        }
    }
    Ok(project)
}

/// Changes with the settings, the environment, and every file but the sources of the app and its tests.
fn key(project: &Project, out: &Out) -> String {
    let inputs = Inputs::scan(&project.root, out.path());
    let paths = inputs.files.par_iter().map(|(path, _)| path);
    let hashes: Vec<_> = paths
        .filter(|path| project.source(path).is_none() && path.as_str() != CONFIG_FILE)
        .map(|path| (path, inputs.hash(&project.root, path)))
        .collect();
    let mut variables: Vec<_> = env::vars_os().collect();
    variables.retain(|(name, _)| !SHELL_VARIABLES.iter().any(|own| name == own));
    variables.sort();
    settings(project, (&project.location, hashes, variables))
}

fn ask(project: &Project, out: &Out) -> Result<(Model, Libraries)> {
    Progress::start().phase("Asking the build for its modules and test tasks");
    let mut build = Build::new(project, out, Overlay::new(), None)?;
    let runtime = Runtime::locate(out)?;
    let answers = std::thread::scope(|scope| {
        // The build tool takes a while to start, and the next step needs the runtime.
        let compiling = scope.spawn(|| runtime.compile(out));
        let answers = answers(&mut build);
        let compiled = compiling.join().expect("compiling does not panic");
        answers.and_then(|answers| compiled.map(|()| answers))
    })?;
    let mut model = Model::default();
    for answer in answers {
        let part: Model =
            serde_json::from_slice(&answer).context("cannot read the build's model")?;
        model.tool_version = part.tool_version;
        model.modules.extend(part.modules);
    }
    let mut read_above = Libraries::default();
    read_above.add(&build.workspace.read_above());
    Ok((model.within(build.workspace.root()), read_above))
}

/// One for the build, and one for each that it includes.
fn answers(build: &mut Build) -> Result<Vec<Vec<u8>>> {
    loop {
        build.workspace.show(&Overlay::new())?;
        build.workspace.watch_deferred()?;
        let (finished, answers) = build.with_exchange(|exchange| {
            let finished = match build.project.build {
                BuildSystem::Maven => maven::ask(build, exchange)?,
                _ => gradle::ask(build, exchange)?,
            };
            let mut answers = Vec::new();
            for entry in fs::read_dir(exchange)? {
                let entry = entry?;
                if entry.file_name().to_string_lossy().starts_with("model") {
                    answers.push(fs::read(entry.path())?);
                }
            }
            Ok((finished, answers))
        })?;
        build.keep_log(&finished.log)?;
        let failure = (!finished.success || answers.is_empty()).then_some(finished.log.as_str());
        if build.workspace.copy_missed(failure)? {
            continue;
        }
        match failure {
            None => return build.workspace.settle().map(|()| answers),
            Some(_) if build.workspace.copy_repository()? => {}
            Some(log) => return Err(build.explain(log)),
        }
    }
}
