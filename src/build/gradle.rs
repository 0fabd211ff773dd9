//! Gradle, asked and steered through the init scripts in runtime/gradle.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use serde::Deserialize;
use serde_json::{Value, json};

use super::diagnostics::{self, failed_tasks};
use super::names::test_id;
use super::outcome::{Ending, Outcome};
use super::report::{Built, ClassFolder, Report};
use super::request::{Request, Task};
use super::runtime;
use super::tool::Build;
use crate::coverage::state::{CHILD_PROCESSES, Key};
use crate::process;
use crate::source::RelativePath;

/// Gradle itself stops a test task at its limit. This much more allows for all else that it does.
const GRACE: Duration = Duration::from_secs(30 * 60);

const OPTIONS: [&str; 9] = [
    "--console=plain",
    "--warning-mode=none",
    "--no-scan",
    // As properties, which a Gradle that lacks the feature ignores. A cached configuration would
    // leave the init script out.
    "-Dorg.gradle.configuration-cache=false",
    "-Dorg.gradle.unsafe.configuration-cache=false",
    "-Dorg.gradle.isolated-projects=false",
    "-Dorg.gradle.unsafe.isolated-projects=false",
    "-Dorg.gradle.configureondemand=false",
    "-Dorg.gradle.logging.level=lifecycle",
];

/// From release 9, the Android plugin otherwise gives unit tests to one build type alone.
const EVERY_BUILD_TYPE: &str = "-Pandroid.onlyEnableUnitTestForTheTestedBuildType=false";

const CRASH_SIGNS: [&str; 3] = [
    "finished with non-zero exit value",
    "Test process encountered an unexpected problem",
    "Could not complete execution for Gradle Test Executor",
];

#[derive(Deserialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
enum Event {
    Suite {
        suite: String,
        finalizers: Vec<String>,
    },
    /// The tasks that could be left out with no effect on what is tested.
    Checks {
        tasks: Vec<String>,
    },
    Test {
        suite: String,
        #[serde(rename = "className")]
        class: String,
        name: String,
        result: TestResult,
        message: String,
        unexplained: bool,
    },
    Marker,
    /// Those of one configuration, or `None` if it cannot be resolved.
    Libraries {
        files: Option<Vec<PathBuf>>,
    },
    /// Files that a script or a task has read, and folders that it has listed.
    Reads {
        files: Vec<String>,
        folders: Vec<String>,
    },
    /// It has started a program, or this Gradle does not tell what it reads.
    UnseenInputs,
    /// All that hazmut asked of one build has been done.
    Finished {
        #[serde(rename = "isRoot")]
        is_root: bool,
        compilations: Option<Vec<Compilation>>,
    },
}

/// What one compile task reads, and where it writes.
#[derive(Deserialize)]
struct Compilation {
    sources: Vec<PathBuf>,
    folder: Option<PathBuf>,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
enum TestResult {
    Success,
    Failure,
    Skipped,
}

/// What run.gradle reported.
#[derive(Default)]
struct Events {
    suites: Vec<String>,
    finalizers: Vec<String>,
    checks: Vec<String>,
    /// What is known of the tests and the libraries.
    report: Report,
    has_finished: bool,
    /// One for each build that finished.
    compilations: Vec<Option<Vec<Compilation>>>,
}

/// Gradle with the user's own settings, and no task yet.
fn command(build: &Build) -> Result<Command> {
    let settings = &build.project.settings;
    let mut command = build.command("gradlew", "gradle")?;
    command.args(&settings.arguments).args(OPTIONS);
    if settings.variant.is_some() || !settings.tasks.is_empty() {
        command.arg(EVERY_BUILD_TYPE);
    }
    Ok(command)
}

/// The same with one of the init scripts, which reads `request`.
fn steered(build: &Build, script: &str, request: &Value, exchange: &Path) -> Result<Command> {
    let file = exchange.join("request.json");
    fs::write(&file, request.to_string())?;
    let mut command = command(build)?;
    command.arg("--init-script").arg(runtime::script(build.out, script)?);
    command.arg(format!("-Phazmut.request={}", file.display()));
    Ok(command)
}

/// Has each build write its model into `exchange`.
pub fn describe(build: &Build, exchange: &Path) -> Result<process::Finished> {
    let settings = &build.project.settings;
    let request = json!({
        "exchange": exchange,
        "variant": settings.variant,
        "modules": settings.modules,
        "tasks": settings.tasks,
    });
    let mut command = steered(build, "model.gradle", &request, exchange)?;
    // One task looks into every project, which parallel projects forbid.
    command.args(["-Dorg.gradle.parallel=false", ":hazmutModel"]);
    process::run_plainly(command)
}

/// Runs the tasks that failed in `log`, or else all that are planned, with no init script.
pub fn bare_command(build: &Build, log: &str, task: Task) -> Result<Command> {
    let mut tasks = failed_tasks(log);
    tasks.retain(|task| !task.contains(":hazmut"));
    if tasks.is_empty() {
        tasks = planned_tasks(build, task);
    }
    let mut command = command(build)?;
    command.arg(":help").args(tasks);
    Ok(command)
}

fn planned_tasks<'a>(build: &'a Build, task: Task) -> Vec<&'a str> {
    let suites = build
        .plan
        .suites
        .iter()
        .filter(|_| !matches!(task, Task::Package(_)))
        .map(|suite| suite.name.as_str());
    suites.chain(build.plan.compile_tasks.iter().copied()).collect()
}

pub fn run(
    build: &Build,
    request: &Request,
    agent: Option<String>,
    exchange: &Path,
) -> Result<Built> {
    let events = exchange.join("events.json");
    fs::write(&events, "")?;
    let excluded =
        request.filter.excludable().filter(|test| !test.method.is_empty()).map(
            |test| json!({ "suite": test.suite, "className": test.class, "method": test.method }),
        );
    let modules = build.project.model.iter().flat_map(|model| &model.modules);
    let settings = json!({
        "events": events,
        "steps": build.workspace.steps_file(),
        "scratch": exchange,
        "runtime": request.runtime.map(|runtime| &runtime.switch_jar),
        "agent": agent,
        "modules": Vec::from_iter(modules.map(|module| &module.name)),
        "tasks": planned_tasks(build, request.task),
        "listsLibraries": request.lists_libraries,
        "skipped": build.skipped,
        "runsTests": request.task == Task::Test,
        "suite": request.suite,
        "excluded": Vec::from_iter(excluded),
        "marker": request.marker,
        "timeoutMillis": request.timeout.map(|limit| limit.as_millis() as u64),
    });
    let mut command = steered(build, "run.gradle", &settings, exchange)?;
    let packaging = if let Task::Package(arguments) = request.task { arguments } else { &[] };
    command.args(packaging);
    command.args(["--continue", ":hazmutTest"]);
    let deadline = request.timeout.map(|limit| Instant::now() + limit + GRACE);
    let finished = process::run(command, deadline, |_, _| {})?;
    let events = Events::read(&fs::read_to_string(&events)?)?;

    let log = finished.log;
    let mut failed = failed_tasks(&log);
    // What follows the tests, such as a coverage gate, does not change what they found. If it
    // fails, so may what it depends on, but hazmut's own task still runs.
    let is_suite = |task: &&str| events.suites.iter().any(|suite| suite == task);
    let is_done = events.has_finished && packaging.is_empty() && !failed.iter().any(is_suite);
    failed.retain(|task| !events.finalizers.iter().any(|other| other == task));
    let only_tests_failed =
        !finished.timed_out && !failed.is_empty() && failed.iter().all(is_suite);
    let ending = if finished.success || is_done {
        Ending::Finished
    } else if only_tests_failed && log.contains("Timeout has been exceeded") {
        Ending::TimedOut { during: Vec::new() }
    } else if only_tests_failed && CRASH_SIGNS.iter().any(|sign| log.contains(sign)) {
        Ending::Crashed { during: Vec::new(), log: diagnostics::crash(&log) }
    } else {
        if !failed.iter().all(|task| events.checks.iter().any(|check| check == task)) {
            failed.clear();
        }
        let checks = failed.into_iter().map(str::to_owned).collect();
        return Ok(Built::No { log, checks });
    };
    let (compiled, class_folders) = (events.compiled_sources(build), events.class_folders(build));
    Ok(Built::Yes(Box::new(Report { compiled, class_folders, ending, log, ..events.report })))
}

impl Events {
    fn read(lines: &str) -> Result<Self> {
        let mut all = Self::default();
        all.report.libraries = Some(Vec::new());
        for line in lines.lines() {
            match serde_json::from_str(line).context("cannot read what Gradle reported")? {
                Event::Suite { suite, finalizers } => {
                    all.suites.push(suite);
                    all.finalizers.extend(finalizers);
                }
                Event::Checks { tasks } => all.checks.extend(tasks),
                Event::Test { suite, class, name, result, message, unexplained } => {
                    let test = test_id(&suite, &class, &name);
                    let outcome = match result {
                        TestResult::Success => Outcome::Passed,
                        TestResult::Failure => Outcome::Failed(message),
                        TestResult::Skipped => Outcome::Skipped,
                    };
                    if unexplained && outcome == Outcome::Skipped {
                        all.report.dropped.push(test.clone());
                    }
                    all.report.outcomes.add(test, outcome);
                }
                Event::Reads { files, folders } => {
                    all.report.reads.extend(files.iter().map(|file| Key::of("file", file)));
                    all.report.reads.extend(folders.iter().map(|folder| Key::of("folder", folder)));
                }
                Event::UnseenInputs => all.report.reads.push(Key::new(CHILD_PROCESSES)),
                Event::Marker => all.report.saw_marker = true,
                Event::Libraries { files: None } => all.report.libraries = None,
                Event::Libraries { files: Some(files) } => all
                    .report
                    .libraries
                    .iter_mut()
                    .for_each(|known| known.extend_from_slice(&files)),
                Event::Finished { is_root, compilations } => {
                    all.has_finished |= is_root;
                    all.compilations.push(compilations);
                }
            }
        }
        // A suite that follows another is a suite all the same.
        all.finalizers.retain(|task| !all.suites.contains(task));
        Ok(all)
    }

    fn class_folders(&self, build: &Build) -> Vec<ClassFolder> {
        let within = |path: &PathBuf| RelativePath::within(build.workspace.root(), path);
        let class_folder = |Compilation { sources, folder }: &Compilation| {
            let sources = sources.iter().filter_map(within).collect();
            Some(ClassFolder { path: folder.clone()?, sources })
        };
        self.compilations.iter().flatten().flatten().filter_map(class_folder).collect()
    }

    fn compiled_sources(&self, build: &Build) -> Option<HashSet<RelativePath>> {
        let (project, root) = (build.project, build.workspace.root());
        let mut files = HashSet::new();
        for compilations in &self.compilations {
            let paths = compilations.as_ref()?.iter().flat_map(|compilation| &compilation.sources);
            files.extend(paths.filter_map(|path| RelativePath::within(root, path)));
        }
        // A build may compile a copy of a source, as when it fills in a template.
        let made: HashSet<_> = files
            .iter()
            .filter(|path| project.source(path).is_none())
            .map(|path| path.name().to_owned())
            .collect();
        let sources = project.sources().map(|source| &source.path);
        files.extend(sources.filter(|path| made.contains(path.name())).cloned());
        self.has_finished.then_some(files)
    }
}
