//! Maven, steered by its command line and read through Surefire's reports.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Instant, SystemTime};
use std::{env, fs};

use anyhow::{Context, Result};
use regex::bytes::Regex;
use walkdir::WalkDir;

use super::{Build, Built, Compiled, Report, Request, diagnostics, junit_xml};
use crate::analysis;
use crate::project::{Project, SourcePath};
use crate::results::TestId;
use crate::run::executor::Ending;
use crate::run::workspace::Overlay;
use crate::run::{process, runtime};
use crate::source::{RelativePath, SourceFile};
use crate::syntax::{self, Kind};

const OPTIONS: [&str; 13] = [
    "--batch-mode",
    "-Dstyle.color=never",
    "-Dmaven.test.failure.ignore=true",
    "-DdisableXmlReport=false",
    "-Dmaven.build.cache.enabled=false",
    // A mutant may well be code that a compiler or a checker objects to.
    "-Dmaven.compiler.failOnWarning=false",
    "-Dcheckstyle.skip",
    "-Dpmd.skip",
    "-Drat.skip",
    "-Dlicense.skip",
    "-Dspotless.check.skip",
    "-Dspotless.apply.skip",
    "-Danimal.sniffer.skip",
];

const FAILED_GOAL: &str = "[ERROR] Failed to execute goal";

const CRASH_SIGNS: [&str; 2] = [
    "The forked VM terminated without",
    "There was an error in the forked process",
];

/// Maven takes no dependency from its command line, so each module that has switched files gets
/// the switch's source beside them.
pub fn switch_sources(project: &Project, switched: &Overlay) -> Overlay {
    let mut roots = BTreeMap::new();
    for (path, bytes) in switched {
        let module = project.module_of(path).map(|module| &module.dir);
        roots.entry(module).or_insert(source_root(path, bytes));
    }
    let source = || runtime::source(runtime::SWITCH_SOURCE).to_vec();
    let places = roots
        .into_values()
        .map(|it| it.join(runtime::SWITCH_SOURCE));
    places.map(|it| (RelativePath::new(it), source())).collect()
}

fn source_root(file: &RelativePath, bytes: &[u8]) -> PathBuf {
    static PACKAGE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^\W?\s*package\s+([\w.]+)").expect("is valid"));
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

pub fn run(build: &Build, request: &Request, agent: Option<String>) -> Result<Built> {
    match invoke(build, request, agent.as_deref(), false)? {
        Built::Yes(report) if stopped_at_a_test(&report) => {
            invoke(build, request, agent.as_deref(), true)
        }
        built => Ok(built),
    }
}

/// A POM may forbid failures to be ignored. The modules after a failing test are then not built.
fn stopped_at_a_test(report: &Report) -> bool {
    let is_skipped = |line: &str| line.starts_with("[INFO] ") && line.ends_with(" SKIPPED");
    report.ending == Ending::Finished
        && report.log.contains(FAILED_GOAL)
        && report.log.lines().any(is_skipped)
}

/// With `goes_on`, Maven tries every module and succeeds whatever fails.
fn invoke(build: &Build, request: &Request, agent: Option<&str>, goes_on: bool) -> Result<Built> {
    for (_, stale) in reports(build) {
        fs::remove_file(&stale).with_context(|| format!("cannot remove {}", stale.display()))?;
    }
    let mut command = build.command("mvnw", "mvn")?;
    command.args(OPTIONS).args(selection(request));
    command.args(goes_on.then_some("--fail-never"));
    command.arg(match request.compiles_only {
        true => "test-compile",
        false => "test",
    });
    // Not through argLine, which the project's own setting would override.
    if let Some(agent) = agent {
        let own = env::var("JAVA_TOOL_OPTIONS").unwrap_or_default();
        command.env("JAVA_TOOL_OPTIONS", format!("{own} \"{agent}\""));
    }
    let (mut is_testing, mut saw_marker, mut crashed) = (false, false, false);
    let finished = process::run(command, None, |line, deadline| {
        saw_marker |= request.marker.is_some_and(|marker| line.contains(marker));
        crashed |= CRASH_SIGNS.iter().any(|sign| line.contains(sign));
        if line.starts_with("[INFO] --- ") || line.starts_with("[INFO] BUILD ") {
            is_testing = line.contains("surefire");
            let limit = request.limit.filter(|_| is_testing);
            *deadline = limit.map(|limit| Instant::now() + limit);
        }
    })?;

    let log = finished.log;
    let is_no_test = |line: &str| line.starts_with(FAILED_GOAL) && !line.contains("surefire");
    if goes_on && log.lines().any(is_no_test) {
        return Ok(Built::No { log });
    }
    // Tests that run in Maven's own JVM take it with them.
    let ending = if finished.timed_out {
        Ending::TimedOut { during: Vec::new() }
    } else if crashed || is_testing {
        Ending::Crashed {
            during: Vec::new(),
            log: diagnostics::crash(&log),
        }
    } else if finished.success
        || log.contains("There are test failures") && !log.contains("COMPILATION ERROR")
    {
        Ending::Finished
    } else {
        return Ok(Built::No { log });
    };

    let mut cases = Vec::new();
    for (_, path) in reports(build) {
        let bytes = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let text = String::from_utf8_lossy(&bytes);
        saw_marker |= request.marker.is_some_and(|marker| text.contains(marker));
        if path.extension().is_some_and(|it| it == "xml") {
            match junit_xml::read(&suite_of(build, &path), &text) {
                Ok(found) => cases.extend(found),
                Err(_) if ending != Ending::Finished => {}
                Err(error) => return Err(error.context(format!("cannot read {}", path.display()))),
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
fn compiled(build: &Build) -> Compiled {
    let walk = WalkDir::new(build.workspace.root()).into_iter().flatten();
    let names =
        walk.filter_map(|it| Some(it.file_name().to_str()?.strip_suffix(".class")?.to_owned()));
    let classes: HashSet<_> = names.collect();
    let was_left_out = |source: &SourcePath| {
        let stem = source.path.name().split('.').next().unwrap_or_default();
        if classes.contains(stem) || classes.contains(&format!("{stem}Kt")) {
            return false;
        }
        let made = analysis::read_source(build.project, source).map(|it| class_names(&it));
        made.is_ok_and(|made| !made.is_empty() && !made.iter().any(|it| classes.contains(it)))
    };
    let sources = build.project.sources().filter(|it| !was_left_out(it));
    Compiled {
        files: sources.map(|source| source.path.clone()).collect(),
        included_builds: Vec::new(),
    }
}

/// Those of the top-level classes, and of the one that holds Kotlin's top-level functions.
fn class_names(source: &SourceFile) -> Vec<String> {
    let tree = syntax::parse(source);
    let mut annotations = tree.annotations.iter().map(|&it| source.text(it));
    let renamed = annotations.find(|it| it.starts_with("@file:") && it.contains("JvmName"));
    let name = |member| match tree.kind(member) {
        Kind::Class(class) => Some(class.name.to_string()),
        Kind::Function(_) | Kind::Declaration { .. } => match &renamed {
            Some(annotation) => Some(annotation.split('"').nth(1)?.to_owned()),
            None => {
                let stem = source.path.name().trim_end_matches(".kt");
                let mut name = stem.replace(|it: char| !it.is_alphanumeric(), "_") + "Kt";
                name.get_mut(..1)?.make_ascii_uppercase();
                Some(name)
            }
        },
        _ => None,
    };
    let members = tree.children(tree.root()).into_iter();
    members.filter_map(name).collect()
}

/// The name of the module that `path` lies in.
pub fn suite_of(build: &Build, path: &Path) -> String {
    let folder = path.ancestors().find(|it| it.join("pom.xml").is_file());
    let folder = folder.and_then(|it| build.relative(it)).unwrap_or_default();
    let mut modules = build.project.modules.iter();
    let module = modules.find(|module| module.dir == folder);
    module.map_or(folder.to_string(), |module| module.name.clone())
}

/// Surefire's result files and redirected output, wherever it put them, oldest first.
fn reports(build: &Build) -> Vec<(Option<SystemTime>, PathBuf)> {
    let walk = WalkDir::new(build.workspace.root()).into_iter();
    let walk = walk.filter_entry(|it| !it.file_name().to_string_lossy().ends_with("classes"));
    let mut found = Vec::new();
    for entry in walk.flatten() {
        let name = entry.file_name().to_string_lossy();
        let is_result = name.starts_with("TEST-") && name.ends_with(".xml");
        if (is_result || name.ends_with("-output.txt")) && !build.workspace.is_copied(entry.path())
        {
            let modified = entry.metadata().ok().and_then(|it| it.modified().ok());
            found.push((modified, entry.into_path()));
        }
    }
    found.sort();
    found
}

/// `-Dtest` overrides the project's includes and excludes, so it has to name every class to run.
fn selection(request: &Request) -> Vec<String> {
    let filter = request.filter;
    if filter.excluded.is_empty() {
        return Vec::new();
    }
    let classes = filter.wanted.iter().map(|test| test.class().to_owned());
    let classes: BTreeSet<_> = classes.collect();
    // These characters have a meaning in the pattern, where `?` stands for any one.
    let method = |test: &TestId| test.method().replace([',', '+', '#', '!', '%'], "?");
    // A pattern holds in every module, so it would take a wanted namesake out too. That is the
    // lesser harm only where a marker is looked for, which any test that runs may print.
    let spared = filter.wanted.iter().filter(|_| request.marker.is_none());
    let spared: HashSet<_> = spared.map(|test| &test.name).collect();
    let excluded = filter
        .excluded
        .iter()
        .filter(|it| !spared.contains(&it.name));
    let excluded = excluded.filter(|it| !it.method().is_empty() && classes.contains(it.class()));
    let excluded = excluded.map(|test| format!("!{}#{}", test.class(), method(test)));
    let patterns: BTreeSet<_> = classes.iter().cloned().chain(excluded).collect();
    vec![
        format!("-Dtest={}", Vec::from_iter(patterns).join(",")),
        "-Dsurefire.failIfNoSpecifiedTests=false".to_owned(),
        "-DfailIfNoTests=false".to_owned(),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::run::build::Filter;

    #[test]
    fn a_kotlin_file_is_known_by_the_classes_that_it_makes() {
        for (text, expected) in [
            ("class Scan\nobject Radio", &["Scan", "Radio"][..]),
            ("fun scan() {}", &["Radio_toolsKt"]),
            ("@file:JvmName(\"Tools\")\nval range = 1", &["Tools"]),
            ("typealias Range = Int", &[]),
        ] {
            let path = RelativePath::new("radio-tools.kt");
            let source = SourceFile::new(path, crate::source::Language::Kotlin, text.into());
            assert_eq!(class_names(&source), expected);
        }
    }

    #[test]
    fn a_test_runs_though_its_namesake_in_another_module_is_left_out() {
        let request = Request {
            filter: Filter {
                wanted: &[TestId::new("one", "a.B#scans")],
                excluded: &[
                    TestId::new("one", "a.B#stops"),
                    TestId::new("two", "a.B#scans"),
                ],
            },
            ..Request::default()
        };
        assert_eq!(selection(&request)[0], "-Dtest=!a.B#stops,a.B");
    }
}
