//! Gradle, steered through runtime/init.gradle.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use serde::Deserialize;
use serde_json::json;

use super::{Build, Built, Compiled, Report, Request, diagnostics, test_id};
use crate::run::executor::{Ending, Outcome};
use crate::run::{process, runtime};

/// Gradle itself stops a test task at its limit. This much more allows for all else that it does.
const GRACE: Duration = Duration::from_secs(30 * 60);

const OPTIONS: [&str; 10] = [
    "--console=plain",
    "--warning-mode=none",
    "--continue",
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
    },
    Test {
        suite: String,
        #[serde(rename = "className")]
        class: String,
        name: String,
        result: String,
        message: String,
        unexplained: bool,
    },
    Marker,
    Compiled {
        files: Option<Vec<PathBuf>>,
        included: Vec<PathBuf>,
    },
    NoVariant {
        known: Vec<String>,
    },
}

pub fn run(
    build: &Build,
    request: &Request,
    agent: Option<String>,
    exchange: &Path,
) -> Result<Built> {
    let (events, request_file) = (exchange.join("events.json"), exchange.join("request.json"));
    let excluded = request.filter.excluded.iter().map(
        |test| json!({ "suite": test.module, "className": test.class(), "method": test.method() }),
    );
    let settings = json!({
        "events": events,
        "runtime": request.runtime.map(|runtime| &runtime.switch_jar),
        "agent": agent,
        "variant": build.variant,
        "runsTests": !request.compiles_only,
        "suite": request.suite,
        "excluded": excluded.collect::<Vec<_>>(),
        "marker": request.marker,
        "timeoutMillis": request.limit.map(|limit| limit.as_millis() as u64),
    });
    fs::write(&request_file, settings.to_string())?;
    fs::write(&events, "")?;
    let script = (build.out).write("init.gradle", runtime::source("init.gradle"))?;

    let mut command = build.command("gradlew", "gradle")?;
    command.args(OPTIONS).arg("--init-script").arg(script);
    command.arg(format!("-Phazmut.request={}", request_file.display()));
    command.args(build.packaging.iter().flatten());
    command.arg(":hazmutTest");
    let deadline = request.limit.map(|limit| Instant::now() + limit + GRACE);
    let mut failed_tasks = Vec::new();
    let finished = process::run(command, deadline, |line, _| {
        let task = line.trim_end().strip_prefix("> Task ");
        failed_tasks.extend(task.and_then(|it| Some(it.strip_suffix(" FAILED")?.to_owned())));
    })?;

    let (mut suites, mut cases, mut saw_marker, mut compiled) = (vec![], vec![], false, None);
    let mut dropped = Vec::new();
    for line in fs::read_to_string(&events)?.lines() {
        match serde_json::from_str(line).context("cannot read what Gradle reported")? {
            Event::Suite { suite } => suites.push(suite),
            Event::Test {
                suite,
                class,
                name,
                result,
                message,
                unexplained,
            } => {
                let (test, outcome) = (test_id(&suite, &class, &name), outcome(&result, message));
                if unexplained && outcome == Outcome::Skipped {
                    dropped.push(test.clone());
                }
                cases.push((test, outcome));
            }
            Event::Marker => saw_marker = true,
            Event::Compiled { files, included } => {
                let relative = |path: &PathBuf| build.relative(path);
                compiled = files.map(|files| Compiled {
                    files: files.iter().filter_map(relative).collect(),
                    included_builds: included.iter().filter_map(relative).collect(),
                });
            }
            Event::NoVariant { known } => bail!(
                "no module has the variant {}; {}",
                build.variant.as_deref().unwrap_or_default(),
                match known.is_empty() {
                    true => "this is no Android build".to_owned(),
                    false => format!("there are {}", known.join(", ")),
                }
            ),
        }
    }

    let log = finished.log;
    let only_tests_failed = failed_tasks.iter().all(|task| suites.contains(task));
    let ending = if finished.success {
        Ending::Finished
    } else if finished.timed_out || failed_tasks.is_empty() || !only_tests_failed {
        return Ok(Built::No { log });
    } else if log.contains("Timeout has been exceeded") {
        Ending::TimedOut { during: Vec::new() }
    } else if CRASH_SIGNS.iter().any(|sign| log.contains(sign)) {
        Ending::Crashed {
            during: Vec::new(),
            log: diagnostics::crash(&log),
        }
    } else {
        return Ok(Built::No { log });
    };
    Ok(Built::Yes(Box::new(Report {
        saw_marker,
        compiled,
        dropped,
        ..Report::new(cases, ending, log)
    })))
}

fn outcome(result: &str, message: String) -> Outcome {
    match result {
        "SUCCESS" => Outcome::Passed,
        "FAILURE" => Outcome::Failed(message),
        _ => Outcome::Skipped,
    }
}
