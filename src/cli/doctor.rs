//! `hazmut doctor`: tries each thing that a run needs, and says how to mend what fails.

use anyhow::Result;
use clap::Args;
use console::style;

use super::arguments::{BuildArgs, ProjectArgs};
use super::devices::DeviceArgs;
use super::{Exit, UsageError, output};
use crate::analysis::{Analysis, Filter, Search};
use crate::coverage::probes::Probes;
use crate::project::snapshot::Snapshot;
use crate::project::{BadSetting, Project, SourceKind};
use crate::run::baseline::ToolBaseline;
use crate::run::build::query::{self, Lookup};
use crate::run::build::{Build, OLDEST_ANDROID_PLUGIN, OLDEST_GRADLE};
use crate::run::device::{DeviceOptions, Remote};
use crate::run::process::{self, Interrupted};
use crate::run::progress::Progress;
use crate::run::runtime::Runtime;
use crate::run::switched::SwitchedBuild;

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
    process::catch_interrupts()?;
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
    let out = args.project.claim_out(&project)?;
    let javac = |runtime: &Runtime| runtime.javac.display().to_string();
    let runtime = checks.check("JDK", Runtime::prepare(&out), javac)?;

    let devices = match args.devices.options(&project).transpose() {
        Some(options) => checks.check("devices", options, describe)?,
        None => {
            if project.sources().any(|it| it.kind == SourceKind::DeviceTest) {
                checks.print("not checked", "devices", "add --device to check them too")?;
            }
            None
        }
    };

    let Some(runtime) = runtime else {
        return Ok(());
    };
    let described = progress.aside(|| query::with_model(project, &out, Lookup::Nowhere));
    let Some(project) = checks.check("build tool", described, versions)? else {
        return Ok(());
    };
    let Analysis { project, mutants, .. } = &search.analyse(project);
    checks.print(style("ok").green(), "mutants", &mutants.len().to_string())?;
    progress.phase("Building with every mutant behind a switch, and running the tests");
    let built = Build::new(project, &out, Snapshot::read(project, out.path()).originals(), None)
        .and_then(|mut build| {
            let switched = SwitchedBuild::make(
                &mut build,
                &runtime,
                mutants,
                &mut Probes::default(),
                progress,
            )?;
            Ok((build, switched.report))
        });
    let tool = |_: &_| format!("{:?} builds the switched sources", project.build);
    let Some((mut build, report)) = checks.check("build", built, tool)? else {
        return Ok(());
    };
    for note in build.notes() {
        checks.print("note", "build", &note)?;
    }
    if !report.order.is_empty() || (devices.is_none() && !args.devices.is_given()) {
        checks.check("JVM tests", ToolBaseline::of(&build, &report), |tests| {
            format!("{} pass, {} fail", tests.passed.len(), tests.set_aside.len())
        })?;
    }
    if let Some(devices) = &devices {
        let probes = &mut Probes::default();
        let proven = Remote::switched(&mut build, devices, mutants, probes, progress).map(drop);
        let shown = |(): &()| "the switch reaches the app, and a forced failure is seen".to_owned();
        checks.check("canary", proven, shown)?;
    }
    Ok(())
}

fn versions(project: &Project) -> String {
    let Some(model) = &project.model else {
        return "none".to_owned();
    };
    let (tool, version) = (project.build, &model.tool_version);
    match model.android_plugin_version() {
        Some(plugin) => format!(
            "{tool:?} {version}, Android Gradle plugin {plugin}; the oldest that work are \
             {OLDEST_GRADLE} and {OLDEST_ANDROID_PLUGIN}"
        ),
        None => format!("{tool:?} {version}"),
    }
}

fn describe(options: &DeviceOptions) -> String {
    let links: Vec<_> = options.links.iter().map(ToString::to_string).collect();
    match options.links.first() {
        Some(link) => format!("{}, through {}", links.join(", "), link.adb.program.display()),
        None => "test_command stands in for them".to_owned(),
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
            Err(error)
                if error.is::<Interrupted>()
                    || error.is::<UsageError>()
                    || error.is::<BadSetting>() =>
            {
                Err(error)
            }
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
