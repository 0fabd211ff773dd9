//! Maven, asked and steered through runtime/hazmut/maven, and read through Surefire's reports.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result};
use regex::Regex;
use walkdir::WalkDir;

use super::{Build, Built, Report, Request, diagnostics, junit_xml, named_modules};
use crate::analysis;
use crate::project::model::Suite;
use crate::project::{Project, SourcePath};
use crate::results::TestId;
use crate::run::executor::Ending;
use crate::run::workspace::Overlay;
use crate::run::{process, runtime, wire};
use crate::source::RelativePath;
use crate::syntax::{self};

const OPTIONS: [&str; 3] =
    ["--batch-mode", "-Dstyle.color=never", "-Dmaven.build.cache.enabled=false"];

/// Checks of style and coverage, which say nothing about the tests. The list only saves time: any
/// other check is found when it fails on sources that hazmut changed.
const CHECKS: [&str; 10] = [
    "-Danimal.sniffer.skip",
    "-Dcheckstyle.skip",
    "-Ddetekt.skip",
    "-Djacoco.skip",
    "-Dktlint.skip",
    "-Dlicense.skip",
    "-Dpmd.skip",
    "-Drat.skip",
    "-Dspotless.apply.skip",
    "-Dspotless.check.skip",
];

const CRASH_SIGNS: [&str; 2] =
    ["The forked VM terminated without", "There was an error in the forked process"];

/// The switch's source, beside the switched files of each module. That way a `test_command` can
/// build the copy with a Maven of its own.
pub fn switch_sources(project: &Project, switched: &Overlay) -> Overlay {
    let mut roots = BTreeMap::new();
    for (path, bytes) in switched {
        let module = project.module_of(path).map(|module| &module.dir);
        roots.entry(module).or_insert(source_root(path, bytes));
    }
    let source = || runtime::source(runtime::SWITCH_SOURCE).to_vec();
    let places = roots.into_values().map(|it| it.join(runtime::SWITCH_SOURCE));
    places.map(|it| (RelativePath::new(it), source())).collect()
}

fn source_root(file: &RelativePath, bytes: &[u8]) -> PathBuf {
    static PACKAGE: LazyLock<regex::bytes::Regex> = LazyLock::new(|| {
        regex::bytes::Regex::new(r"(?m)^\W?\s*package\s+([\w.]+)").expect("is valid")
    });
    let package = PACKAGE.captures(bytes).map(|found| found[1].to_vec());
    let package = String::from_utf8_lossy(&package.unwrap_or_default()).into_owned();
    let mut folder = PathBuf::from(file.as_str());
    folder.pop();
    for name in package.rsplit('.') {
        if !name.is_empty() && folder.ends_with(name) {
            folder.pop();
        }
    }
    folder
}

/// Maven with the user's own settings and the planned modules, and no goal yet.
fn command(build: &Build) -> Result<Command> {
    let mut command = build.command("mvnw", "mvn")?;
    command.args(OPTIONS).args(&build.project.settings.arguments);
    let modules = &build.plan.modules;
    let all = build.project.model.as_ref().map(|model| model.modules.len());
    if !modules.is_empty() && Some(modules.len()) != all {
        let names = modules.iter().map(|module| format!(":{}", module.name));
        command.args(["--also-make", "--projects", &Vec::from_iter(names).join(",")]);
    }
    Ok(command)
}

/// The same with the extension, which reads the `request`.
fn steered(build: &Build, request: &str, exchange: &Path) -> Result<Command> {
    let file = exchange.join("request");
    fs::write(&file, request)?;
    let extension = runtime::maven_extension(build.out, || home(build))?;
    let mut command = command(build)?;
    command.arg(format!("-Dmaven.ext.class.path={}", extension.display()));
    command.arg(format!("-Dhazmut.request={}", file.display()));
    Ok(command)
}

/// The folder in which the project's Maven is installed.
fn home(build: &Build) -> Result<PathBuf> {
    let mut command = build.command("mvnw", "mvn")?;
    let program = dunce::canonicalize(command.get_program()).unwrap_or_default();
    let installed = program.ancestors().nth(2);
    if let Some(home) = installed.filter(|home| home.join("bin/m2.conf").is_file()) {
        return Ok(home.to_owned());
    }
    command.args(["--batch-mode", "--version"]);
    let log = process::run_plainly(command)?.log;
    let home = log.lines().find_map(|line| line.split_once("Maven home: "));
    match home {
        Some((_, home)) => Ok(home.trim().into()),
        None => Err(build.failed("Maven does not start", &log)),
    }
}

/// Has Maven write its model into `exchange`.
pub fn ask(build: &Build, exchange: &Path) -> Result<process::Finished> {
    let answer = exchange.join("model.json");
    let answer = answer.to_string_lossy();
    let tasks = build.project.settings.tasks.iter().map(String::as_str);
    let request = wire::encode(["model", &answer].into_iter().chain(tasks));
    let mut command = steered(build, &request, exchange)?;
    command.arg("validate");
    process::run_plainly(command)
}

/// Goes as far as the build in `log` did, with no extension.
pub fn bare_command(build: &Build, log: &str) -> Result<Command> {
    let mut command = command(build)?;
    command.arg(match build.project.model {
        None => "validate",
        Some(_) if log.lines().any(starts_tests) => last_phase(build),
        Some(_) => "test-compile",
    });
    command.arg("-Dmaven.test.failure.ignore=true");
    Ok(command)
}

fn last_phase(build: &Build) -> &'static str {
    let is_late = build.plan.suites.iter().any(|suite| suite.is_late);
    if is_late { "verify" } else { "test" }
}

fn starts_tests(line: &str) -> bool {
    line.starts_with("[INFO] --- ") && (line.contains("surefire") || line.contains("failsafe"))
}

/// The plugin, goal, execution and module that failed.
fn failed_goal(log: &str) -> Option<[&str; 4]> {
    static FAILED: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"Failed to execute goal [^:\s]+:([^:\s]+):[^:\s]+:(\S+) \((.*?)\) on project ([^:\s]+)";
        Regex::new(pattern).expect("is valid")
    });
    FAILED.captures(log).map(|found| found.extract().1)
}

pub fn failed_module(log: &str) -> Option<String> {
    failed_goal(log).map(|[.., module]| module.to_owned())
}

pub fn run(
    build: &Build,
    request: &Request,
    agent: Option<String>,
    exchange: &Path,
) -> Result<Built> {
    let (mut records, mut folders) = (String::new(), Vec::new());
    for suite in &build.plan.suites {
        let is_wanted = !request.compiles_only && request.suite.is_none_or(|it| it == suite.name);
        if let Some(filter) = filter(suite, request).filter(|_| is_wanted) {
            let folder = exchange.join(format!("reports-{}", folders.len()));
            records += &wire::encode(["suite", &suite.name, &folder.to_string_lossy(), &filter]);
            folders.push((&suite.name, folder));
        }
    }
    for check in &build.skipped {
        records += &wire::encode(["skip", check]);
    }
    // Named modules cannot each hold a copy of the switch's package.
    if let Some(runtime) = request.runtime
        && named_modules::declarations(build.project).next().is_some()
    {
        records += &wire::encode(["dependency", &runtime.switch_jar.to_string_lossy()]);
    }
    let mut command = steered(build, &records, exchange)?;
    command.args(CHECKS).arg(last_phase(build));
    command.args(["-DfailIfNoTests=false", "-Dsurefire.failIfNoSpecifiedTests=false"]);
    // Not through argLine, which may be a property that another plugin sets.
    if let Some(agent) = agent {
        let own = env::var("JAVA_TOOL_OPTIONS").unwrap_or_default();
        command.env("JAVA_TOOL_OPTIONS", format!("{own} \"{agent}\""));
    }
    let (mut is_testing, mut saw_marker, mut crashed) = (false, false, false);
    let finished = process::run(command, None, |line, deadline| {
        saw_marker |= request.marker.is_some_and(|marker| line.contains(marker));
        crashed |= CRASH_SIGNS.iter().any(|sign| line.contains(sign));
        if line.starts_with("[INFO] --- ") || line.starts_with("[INFO] BUILD ") {
            is_testing = starts_tests(line);
            let limit = request.limit.filter(|_| is_testing);
            *deadline = limit.map(|limit| Instant::now() + limit);
        }
    })?;

    let log = finished.log;
    // Tests that run in Maven's own JVM take it with them.
    let ending = if finished.timed_out {
        Ending::TimedOut { during: Vec::new() }
    } else if crashed || is_testing {
        Ending::Crashed { during: Vec::new(), log: diagnostics::crash(&log) }
    } else if finished.success {
        Ending::Finished
    } else {
        let is_check =
            |[_, goal, ..]: &[&str; 4]| !goal.to_lowercase().contains("compile") && *goal != "test";
        let check = failed_goal(&log)
            .filter(is_check)
            .map(|[plugin, _, id, module]| format!("{plugin} ({id}) @ {module}"));
        let checks = Vec::from_iter(check);
        return Ok(Built::No { log, checks });
    };

    let mut cases = Vec::new();
    for (suite, folder) in folders {
        for path in reports(&folder) {
            let bytes =
                fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            let text = String::from_utf8_lossy(&bytes);
            saw_marker |= request.marker.is_some_and(|marker| text.contains(marker));
            if path.extension().is_some_and(|it| it == "xml") {
                match junit_xml::read(suite, &text) {
                    Ok(found) => cases.extend(found),
                    Err(_) if ending != Ending::Finished => {}
                    Err(error) => {
                        return Err(error.context(format!("cannot read {}", path.display())));
                    }
                }
            }
        }
    }
    Ok(Built::Yes(Box::new(Report {
        saw_marker,
        compiled: Some(compiled(build)),
        ..Report::new(cases, ending, log)
    })))
}

/// Maven does not say what it compiled. A file was left out if no class file is named for any of
/// the classes that it makes.
fn compiled(build: &Build) -> HashSet<RelativePath> {
    let walk = WalkDir::new(build.workspace.root()).into_iter().flatten();
    let names =
        walk.filter_map(|it| Some(it.file_name().to_str()?.strip_suffix(".class")?.to_owned()));
    let classes: HashSet<_> = names.collect();
    let was_left_out = |source: &SourcePath| {
        let stem = source.path.name().split('.').next().unwrap_or_default();
        if classes.contains(stem) || classes.contains(&format!("{stem}Kt")) {
            return false;
        }
        let made = analysis::read_source(build.project, source).map(|source| {
            syntax::interop::class_names(syntax::Code {
                source: &source,
                tree: &syntax::parse(&source),
            })
        });
        made.is_ok_and(|made| !made.is_empty() && !made.iter().any(|it| classes.contains(it)))
    };
    let sources = build.project.sources().filter(|it| !was_left_out(it));
    sources.map(|source| source.path.clone()).collect()
}

/// Surefire's result files and redirected output, oldest first.
fn reports(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name().to_string_lossy().into_owned();
        if name.starts_with("TEST-") && name.ends_with(".xml") || name.ends_with("-output.txt") {
            let modified = entry.metadata().and_then(|file| file.modified());
            found.push((modified.ok(), entry.path()));
        }
    }
    found.sort();
    found.into_iter().map(|(_, path)| path).collect()
}

/// Surefire's `test` parameter for one suite: empty if no test is left out, and `None` if all are.
/// It overrides the project's includes and excludes, so it has to name every class to run.
fn filter(suite: &Suite, request: &Request) -> Option<String> {
    let is_own = |test: &&TestId| test.module == suite.name;
    let mut excluded = request.filter.excluded.iter().filter(is_own).peekable();
    if excluded.peek().is_none() {
        return Some(String::new());
    }
    let wanted = request.filter.wanted.iter().filter(is_own);
    let classes: BTreeSet<_> = wanted.map(TestId::class).collect();
    let mut patterns: BTreeSet<_> = classes.iter().map(|class| class.to_string()).collect();
    for test in excluded.filter(|_| suite.filters_methods()) {
        if !test.method().is_empty() && classes.contains(test.class()) {
            // These characters have a meaning in the pattern, where `?` stands for any one.
            let method = test.method().replace([',', '+', '#', '!', '%'], "?");
            patterns.insert(format!("!{}#{method}", test.class()));
        }
    }
    (!patterns.is_empty()).then(|| Vec::from_iter(patterns).join(","))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::build::Filter;

    #[test]
    fn each_suite_gets_a_filter_that_its_surefire_reads() {
        let request = Request {
            filter: Filter {
                wanted: &[TestId::new("one", "a.B#scans")],
                excluded: &[TestId::new("one", "a.B#stops"), TestId::new("two", "a.B#scans")],
            },
            ..Request::default()
        };
        let filter = |name: &str, version: &str| {
            let suite = Suite {
                name: name.into(),
                surefire_version: Some(version.into()),
                ..Suite::default()
            };
            filter(&suite, &request)
        };
        assert_eq!(filter("one", "3.0.0-M5").unwrap(), "!a.B#stops,a.B");
        assert_eq!(filter("one", "2.12.4").unwrap(), "a.B");
        assert_eq!(filter("two", "3.5.2"), None);
        assert_eq!(filter("three", "3.5.2").unwrap(), "");
    }
}
