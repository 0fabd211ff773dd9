//! `hazmut check`: loads settings, packs and rule files, and holds each rule to its own examples.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::{Args, ValueHint};
use serde::de::IgnoredAny;

use super::{Exit, output};
use crate::analysis::Rules;
use crate::project::{CONFIG_FILE, Config};
use crate::usage::UsageError;
use crate::{analysis, yaml};

/// The arguments of `hazmut check`.
#[derive(Args)]
pub struct CheckArgs {
    /// A project; or pack and rule files, or folders of them, to check on top of the project in the current folder
    #[arg(default_value = ".", value_name = "DIR|FILE", value_hint = ValueHint::AnyPath)]
    paths: Vec<PathBuf>,
}

pub(super) fn config_of(dir: &Path) -> Result<Config> {
    ensure!(dir.is_dir(), "there is no folder {}", dir.display());
    Config::load(dir)
}

pub fn execute(args: CheckArgs) -> Result<Exit> {
    let config = config_with(&args.paths)?;
    let rules = Rules::load(&config)?;
    let rule_files: Vec<_> =
        yaml::files(&config.rules)?.iter().map(|path| path.display().to_string()).collect();
    let own: Vec<_> = rules
        .operators
        .iter()
        .filter(|operator| rule_files.contains(&operator.file))
        .cloned()
        .collect();
    for operator in own.iter().filter(|operator| operator.examples.is_empty()) {
        output::warning(format_args!("{} has no example to check", operator.file));
    }
    // A built-in operator's examples need not hold under the project's packs, but it still competes for sites.
    let mut checked = rules.operators.clone();
    for operator in checked.iter_mut().filter(|operator| !rule_files.contains(&operator.file)) {
        operator.examples.clear();
    }
    let complaints = analysis::check_examples(&rules.catalog, &checked);
    rules.configured(&config)?;
    if !complaints.is_empty() {
        bail!(complaints.join("\n"));
    }
    let examples: usize = own
        .iter()
        .filter(|operator| operator.is_enabled())
        .map(|operator| operator.examples.len())
        .sum();
    let packs = yaml::files(&config.packs)?.len();
    output::print(format!(
        "No faults. Own packs: {packs}, own operators: {}, examples: {examples}.\n",
        own.len()
    ))?;
    Ok(Exit::Done)
}

/// The settings of the project among `paths`, with the other paths added as packs and rules.
fn config_with(paths: &[PathBuf]) -> Result<Config> {
    let (projects, loose): (Vec<_>, Vec<_>) =
        paths.iter().cloned().partition(|path| project_at(path).is_some());
    if projects.len() > 1 {
        bail!(UsageError("check one project at a time".to_owned()));
    }
    let mut config =
        config_of(projects.first().and_then(|path| project_at(path)).unwrap_or(Path::new(".")))?;
    for file in yaml::files(&loose)? {
        let keys: BTreeMap<String, IgnoredAny> = yaml::read_file(&file)?;
        let is_rule = ["acronym", "kind", "examples"].iter().any(|key| keys.contains_key(*key));
        if is_rule { &mut config.rules } else { &mut config.packs }.push(file);
    }
    Ok(config)
}

fn project_at(path: &Path) -> Option<&Path> {
    if path.file_name().is_some_and(|name| name == CONFIG_FILE) && path.is_file() {
        let parent = path.parent().filter(|parent| !parent.as_os_str().is_empty());
        return Some(parent.unwrap_or(Path::new(".")));
    }
    // Other YAML files may lie in a project's root, so a build's folder is no folder of packs.
    let marks = [CONFIG_FILE, "pom.xml", "settings.gradle", "settings.gradle.kts", "src"];
    (path == Path::new(".") || marks.iter().any(|mark| path.join(mark).exists())).then_some(path)
}
