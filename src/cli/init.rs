//! `hazmut init`: a short hazmut.yaml to start from, and what hazmut sees in the project.

use std::fs::File;
use std::io::{ErrorKind, Write};

use anyhow::{Context, Result, bail};
use clap::Args;

use super::arguments::ProjectArgs;
use super::{Exit, output};
use crate::project::{CONFIG_FILE, Module, SourceKind};

const TEMPLATE: &str = include_str!("init.yaml");

/// Write a short, commented hazmut.yaml, and show the modules that hazmut finds
#[derive(Args, Debug)]
#[command(mut_arg("out", |out| out.hide(true)))]
pub struct InitArgs {
    #[command(flatten)]
    project: ProjectArgs,
}

pub fn execute(args: InitArgs) -> Result<Exit> {
    let project = args.project.discover()?;
    output::print(project.modules.iter().map(describe).collect::<String>())?;
    let lowest = project.modules.iter().filter_map(|module| module.min_sdk).min();
    let text =
        TEMPLATE.replace("MIN_SDK", &lowest.map_or("none".into(), |level| level.to_string()));
    let path = args.project.dir.join(CONFIG_FILE);
    match File::create_new(&path).and_then(|mut file| file.write_all(text.as_bytes())) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => {
            bail!("{} already exists, and is left as it is", path.display())
        }
        other => other.with_context(|| format!("cannot write {}", path.display()))?,
    }
    output::note(format_args!("Wrote {}. Next: `hazmut list`, then `hazmut run`.", path.display()));
    Ok(Exit::Done)
}

fn describe(module: &Module) -> String {
    let count = |kind| module.sources.iter().filter(|source| source.kind == kind).count();
    format!(
        "{}  source files: {} app, {} unit test, {} device test{}\n",
        module.name,
        count(SourceKind::Main),
        count(SourceKind::UnitTest),
        count(SourceKind::DeviceTest),
        module.min_sdk.map(|level| format!("; minSdk {level}")).unwrap_or_default()
    )
}
