//! `hazmut doctor`: tries each thing that a run needs, and says how to mend what fails.

use anyhow::Result;
use clap::Args;
use console::style;

use super::arguments::{BuildArgs, ProjectArgs};
use super::devices::DeviceArgs;
use super::{Exit, output};
use crate::analysis::{Filter, Search};
use crate::backend::Target;
use crate::build::failure::{BaselineFailed, OLDEST_ANDROID_PLUGIN, OLDEST_GRADLE};
use crate::build::outcome::{Outcome, Outcomes, first_line};
use crate::build::query;
use crate::build::runtime::Runtime;
use crate::build::tool::Build;
use crate::coverage::probes::Probes;
use crate::process::Interrupted;
use crate::progress::Progress;
use crate::project::snapshot::Snapshot;
use crate::project::{Project, SourceKind};
use crate::results::SetAside;
use crate::usage::UsageError;

/// The arguments of `hazmut doctor`.
#[derive(Args, Debug)]
pub struct DoctorArgs {
    #[command(flatten)]
    project: ProjectArgs,

    #[command(flatten)]
    build: BuildArgs,

    #[command(flatten)]
    devices: DeviceArgs,
}

pub fn execute(args: DoctorArgs) -> Result<Exit> {
    let mut checks = Checks { progress: &Progress::start(), has_failure: false };
    examine(&args, &mut checks)?;
    Ok(if checks.has_failure { Exit::Error } else { Exit::Done })
}

/// A check that needs what an earlier one failed to provide is left out.
fn examine(args: &DoctorArgs, checks: &mut Checks) -> Result<()> {
    let progress = checks.progress;
    let search = args.project.discover().and_then(|project| {
        let search = Search::new(&project.config, &Filter::default())?;
        Ok((args.build.apply_to(project), search))
    });
    let sources =
        |(project, _): &(Project, _)| format!("{} source files", project.sources().count());
    let Some((project, search)) = checks.check("project", search, sources)? else {
        return Ok(());
    };
    let out = args.project.claim_out_to_build(&project)?;
    let javac = |runtime: &Runtime| runtime.javac.display().to_string();
    let runtime = checks.check("JDK", Runtime::prepare(&out), javac)?;

    let devices = match args.devices.remote(&project).transpose() {
        Some(options) => checks.check("devices", options, describe)?,
        None => {
            if project.sources().any(|source| source.kind == SourceKind::DeviceTest) {
                checks.print("not checked", "devices", "add --device to check them too")?;
            }
            None
        }
    };

    if runtime.is_none() {
        return Ok(());
    }
    let described = progress.aside(|| query::with_model(project, &out, &[]));
    let Some(project) = checks.check("build tool", described, versions)? else {
        return Ok(());
    };
    let snapshot = Snapshot::read(&project, out.path());
    let analysis = search.analyse_snapshot(project, &snapshot);
    checks.print(style("ok").green(), "mutants", &analysis.mutants.len().to_string())?;
    let build_for = |target: &Target| {
        let build = Build::new(&analysis.project, &snapshot, &out, None)?;
        let notes = build.notes();
        Ok((
            notes,
            target.open(build, progress)?.build(
                &analysis.mutants,
                &mut Probes::default(),
                progress,
            )?,
        ))
    };
    let tool = |_: &_| format!("{} builds the switched sources", analysis.project.build);
    let Some((notes, switched)) = checks.check("build", build_for(&Target::Workers), tool)? else {
        return Ok(());
    };
    for note in notes {
        checks.print("note", "build", &note)?;
    }
    let outcomes = &switched.report.outcomes;
    if outcomes.iter().next().is_some() || (devices.is_none() && !args.devices.is_given()) {
        checks.check("JVM tests", tally(outcomes), String::clone)?;
    }
    if let Some(devices) = &devices {
        let shown = |_: &_| "the switch reaches the app, and a forced failure is seen".to_owned();
        checks.check("canary", build_for(devices), shown)?;
    }
    Ok(())
}

/// Fails unless some test passes.
fn tally(outcomes: &Outcomes) -> Result<String> {
    let passing = outcomes.iter().filter(|(_, outcome)| **outcome == Outcome::Passed).count();
    let failures: Vec<_> =
        outcomes.iter().filter_map(|(test, outcome)| Some((test, outcome.failure()?))).collect();
    match failures.first() {
        _ if passing > 0 => Ok(format!("{passing} pass, {} fail", failures.len())),
        Some((test, message)) => {
            Err(BaselineFailed::NoTestPasses(SetAside::new(test, "fails", &first_line(message)))
                .into())
        }
        None => Err(BaselineFailed::NoTests.into()),
    }
}

fn versions(project: &Project) -> String {
    let Some(model) = &project.model else {
        return "none".to_owned();
    };
    let (tool, version) = (project.build, &model.tool_version);
    match model.android_plugin_version() {
        Some(plugin) => format!(
            "{tool} {version}, Android Gradle plugin {plugin}; the oldest that work are \
             {OLDEST_GRADLE} and {OLDEST_ANDROID_PLUGIN}"
        ),
        None => format!("{tool} {version}"),
    }
}

fn describe(target: &Target) -> String {
    match target {
        Target::Devices(options) => {
            let serials: Vec<_> = options.links.iter().map(ToString::to_string).collect();
            format!("{}, through {}", serials.join(", "), options.links[0].adb.program.display())
        }
        Target::Command(_) => "test_command stands in for them".to_owned(),
        Target::Workers | Target::BuildTool => "none".to_owned(),
    }
}

struct Checks<'a> {
    progress: &'a Progress,
    has_failure: bool,
}

impl Checks<'_> {
    fn check<T>(
        &mut self,
        name: &str,
        result: Result<T>,
        describe: impl FnOnce(&T) -> String,
    ) -> Result<Option<T>> {
        match result {
            Ok(found) => {
                self.print(style("ok").green(), name, &describe(&found))?;
                Ok(Some(found))
            }
            Err(error) if error.is::<Interrupted>() || error.is::<UsageError>() => Err(error),
            Err(error) => {
                self.has_failure = true;
                self.print(style("FAILED").red().bold(), name, &format!("{error:#}"))?;
                Ok(None)
            }
        }
    }

    fn print(&self, mark: impl std::fmt::Display, name: &str, text: &str) -> Result<()> {
        self.progress.aside(|| output::print(format!("{name:<10} {mark}: {text}\n")))
    }
}
