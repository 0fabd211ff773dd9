//! Maven, asked and steered through runtime/hazmut/maven, and read through Surefire's reports.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use super::outcome::{Ending, Outcomes};
use super::report::{Built, ClassFolder, Report};
use super::request::{Filter, Request, Task};
use super::tool::Build;
use super::{diagnostics, junit_xml, runtime, wire};
use crate::change::declared_tests::ANY_METHOD;
use crate::process;
use crate::project::model::Suite;
use crate::project::snapshot::Source;
use crate::results::TestId;
use crate::source::RelativePath;
use crate::syntax::interop;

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
pub fn describe(build: &Build, exchange: &Path) -> Result<process::Finished> {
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

pub fn run(
    build: &Build,
    request: &Request,
    agent: Option<String>,
    exchange: &Path,
) -> Result<Built> {
    let (mut records, mut folders) = (String::new(), Vec::new());
    for suite in &build.plan.suites {
        let is_wanted =
            request.task == Task::Test && request.suite.is_none_or(|wanted| wanted == suite.name);
        if let Some(filter) = filter(suite, request.filter).filter(|_| is_wanted) {
            let folder = exchange.join(format!("reports-{}", folders.len()));
            records += &wire::encode(["suite", &suite.name, &folder.to_string_lossy(), &filter]);
            folders.push((&suite.name, folder));
        }
    }
    let listing = exchange.join("libraries");
    records += &wire::encode(["libraries", &listing.to_string_lossy()]);
    let classes = exchange.join("classes");
    records += &wire::encode(["classes", &classes.to_string_lossy()]);
    records += &wire::encode(["steps", &build.workspace.steps_file().to_string_lossy()]);
    for check in &build.skipped {
        records += &wire::encode(["skip", check]);
    }
    // Named modules cannot each hold a copy of the switch's package.
    if let Some(runtime) = request.runtime
        && build.named_modules().next().is_some()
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
            let limit = request.timeout.filter(|_| is_testing);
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
        let check = diagnostics::failed_goal(&log)
            .filter(is_check)
            .map(|[plugin, _, id, module]| format!("{plugin} ({id}) @ {module}"));
        let checks = Vec::from_iter(check);
        return Ok(Built::No { log, checks });
    };

    let mut outcomes = Outcomes::default();
    for (suite, folder) in folders {
        for path in reports(&folder) {
            let bytes =
                fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
            let text = String::from_utf8_lossy(&bytes);
            saw_marker |= request.marker.is_some_and(|marker| text.contains(marker));
            // A run that was cut short may have left half a report.
            if path.extension().is_some_and(|end| end == "xml")
                && let Err(error) = junit_xml::read(suite, &text, &mut outcomes)
                && ending == Ending::Finished
            {
                return Err(error.context(format!("cannot read {}", path.display())));
            }
        }
    }
    let libraries =
        fs::read_to_string(listing).ok().map(|text| text.lines().map(PathBuf::from).collect());
    let compiled = Some(compiled(build));
    Ok(Built::Yes(Box::new(Report {
        outcomes,
        ending,
        saw_marker,
        libraries,
        compiled,
        class_folders: class_folders(build, &fs::read_to_string(classes).unwrap_or_default()),
        log,
        ..Report::default()
    })))
}

/// Each line of the `listing` has a module's name, a space, and the folder of its app's classes.
fn class_folders(build: &Build, listing: &str) -> Vec<ClassFolder> {
    let class_folder = |line: &str| {
        let (name, path) = line.split_once(' ')?;
        let module = build.project.modules.iter().find(|module| module.name == name)?;
        let sources = module.sources.iter().map(|source| source.path.clone()).collect();
        Some(ClassFolder { path: path.into(), sources })
    };
    listing.lines().filter_map(class_folder).collect()
}

/// Maven does not say what it compiled. A file was left out if no class file is named for any of
/// the classes that it makes.
fn compiled(build: &Build) -> HashSet<RelativePath> {
    let walk = WalkDir::new(build.workspace.root()).into_iter().flatten();
    let names = walk
        .filter_map(|entry| Some(entry.file_name().to_str()?.strip_suffix(".class")?.to_owned()));
    let classes: HashSet<_> = names.collect();
    let was_compiled = |source: &&Arc<Source>| {
        let is_found = |name: &str| classes.contains(name);
        is_found(source.file.path.name().split('.').next().unwrap_or_default()) || {
            let made = interop::class_names(source.code());
            made.is_empty() || made.iter().any(|name| is_found(name))
        }
    };
    build
        .snapshot
        .sources
        .values()
        .filter(was_compiled)
        .map(|source| source.file.path.clone())
        .collect()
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
fn filter(suite: &Suite, filter: Filter) -> Option<String> {
    if filter.excluded.iter().all(|test| test.suite != suite.name) {
        return Some(String::new());
    }
    let wanted = || filter.wanted.iter().filter(|test| test.suite == suite.name);
    let roots: BTreeSet<_> = wanted().map(|test| test.root()).collect();
    let mut patterns: BTreeSet<_> = roots.iter().map(|class| class.to_string()).collect();
    // Once the filter names a method, Surefire runs no class that the filter does not name, be it
    // nested in one that it does, or a member of such a suite.
    let is_in_root = |test: &&TestId| test.within.is_empty() && test.method != ANY_METHOD;
    if suite.filters_methods() && (filter.is_exact || wanted().all(is_in_root)) {
        for test in filter.excludable().filter(|test| test.suite == suite.name) {
            if !test.method.is_empty() && roots.contains(test.root()) {
                // These characters have a meaning in the pattern, where `?` stands for any one.
                let method = test.method.replace([',', '+', '#', '!', '%'], "?");
                patterns.insert(format!("!{}#{method}", test.class));
            }
        }
    }
    if patterns.len() > roots.len() {
        patterns.extend(wanted().map(|test| test.class.to_string()));
    }
    (!patterns.is_empty()).then(|| Vec::from_iter(patterns).join(","))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_suite_gets_a_filter_that_its_surefire_reads() {
        let wanted = [&TestId::parse("one", "a.B#scans")];
        let excluded = [TestId::parse("one", "a.B#stops"), TestId::parse("two", "a.B#scans")];
        let filter = |name: &str, version: &str| {
            let suite = Suite {
                name: name.into(),
                surefire_version: Some(version.into()),
                ..Suite::default()
            };
            filter(&suite, Filter { wanted: &wanted, excluded: &excluded, is_exact: false })
        };
        assert_eq!(filter("one", "3.0.0-M5").unwrap(), "!a.B#stops,a.B");
        assert_eq!(filter("one", "2.12.4").unwrap(), "a.B");
        assert_eq!(filter("two", "3.5.2"), None);
        assert_eq!(filter("three", "3.5.2").unwrap(), "");
    }

    #[test]
    fn a_filter_that_names_a_method_names_each_nested_class() {
        let nested = TestId { within: "a.B".into(), ..TestId::parse("one", "a.B$C#scans") };
        let excluded = [TestId::parse("one", "a.B#stops")];
        let suite = Suite {
            name: "one".into(),
            surefire_version: Some("3.5.2".into()),
            ..Suite::default()
        };
        let filter =
            |is_exact| filter(&suite, Filter { wanted: &[&nested], excluded: &excluded, is_exact });
        assert_eq!(filter(false).unwrap(), "a.B");
        assert_eq!(filter(true).unwrap(), "!a.B#stops,a.B,a.B$C");
    }
}
