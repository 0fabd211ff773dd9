//! PIT, on the classes that hazmut mutates, with the same tests, JVM arguments and threads.

use std::collections::BTreeSet;
use std::process::Command;
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use hazmut::build::observed::Launch;
use hazmut::process;
use hazmut::source::SourceFile;
use hazmut::syntax;

use crate::measure::{Bench, median, row};
use crate::plain::PlainBuild;
use crate::runs::Run;

const PIT: &str = "org.pitest:pitest-command-line:1.30.2";
const JUNIT_5_PLUGIN: &str = "org.pitest:pitest-junit5-plugin:1.2.3";

struct Figures {
    whole_seconds: f64,
    /// After coverage.
    phase_seconds: f64,
    covered: usize,
}

pub fn against(bench: &Bench, plain: &PlainBuild, run: &Run) -> Result<()> {
    let launches = plain.built.report.jvms.iter().flat_map(|jvm| &jvm.launch);
    let launch = launches.last().context("the build started no test JVM")?;
    let runs = bench.repeat(|| once(bench, command(bench, plain, launch, run)?))?;
    let (ours, theirs) = (run.tested, runs[0].covered);
    let per_mutant = median(&runs, |run| run.phase_seconds * 1e3 / run.covered as f64);
    let measure = format!("per covered mutant ({ours}), against PIT ({theirs})");
    row(&measure, "ms", run.milliseconds_per_mutant, per_mutant, "0.5 or less");
    let whole = median(&runs, |run| run.whole_seconds);
    let measure = "a whole run with its build, against PIT without one";
    row(measure, "s", run.whole_seconds, whole, "none");
    Ok(())
}

fn command(bench: &Bench, plain: &PlainBuild, launch: &Launch, run: &Run) -> Result<Command> {
    let is_platform = |jar: &std::path::PathBuf| jar.to_string_lossy().contains("junit-platform");
    let plugin = launch.classpath.iter().any(is_platform).then_some(JUNIT_5_PLUGIN);
    let mut fetch = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/classpath"));
    let fetched = fetch.args(["--transitive", PIT]).args(plugin).output()?;
    ensure!(fetched.status.success(), "cannot fetch {PIT}");
    let own = String::from_utf8(fetched.stdout)?;
    let classpath = launch.classpath.iter().cloned().chain(env::split_paths(own.trim()));

    let targets = run.results.sources.iter().flat_map(|(path, source)| {
        let file = SourceFile::new(path.clone(), source.language, source.text.clone().into());
        let stem = path.name().split('.').next().unwrap_or_default();
        let class = format!("{}.{stem}", syntax::parse(&file).package);
        [format!("{class}$*"), format!("{class}Kt"), class]
    });
    let tests: BTreeSet<_> = run.results.tests.iter().map(|test| test.class.as_str()).collect();

    let mut command = Command::new(launch.java_home.join("bin/java"));
    command.current_dir(&launch.folder).arg("-cp").arg(env::join_paths(classpath)?);
    command.arg("org.pitest.mutationtest.commandline.MutationCoverageReport");
    command.args(["--targetClasses", &Vec::from_iter(targets).join(",")]);
    command.args(["--targetTests", &Vec::from_iter(tests).join(",")]);
    command.args(["--threads", &bench.jobs.to_string(), "--outputFormats", "CSV"]);
    // hazmut's workers get the first of these too.
    let arguments = launch.arguments.iter().map(|argument| format!(",{argument}"));
    command
        .arg("--jvmArgs")
        .arg(format!("-XX:TieredStopAtLevel=1{}", String::from_iter(arguments)));
    command.arg("--sourceDirs").arg(&plain.project.root);
    command.arg("--reportDir").arg(bench.folder("pit"));
    Ok(command)
}

fn once(bench: &Bench, command: Command) -> Result<Figures> {
    let (started, mut phase_started) = (Instant::now(), None);
    let finished = process::run(command, None, |line, _| {
        if line.contains("mutation test units") && !line.contains("pre scan") {
            phase_started = Some(Instant::now());
        }
    })?;
    let phase_started = phase_started
        .filter(|_| finished.success)
        .with_context(|| format!("PIT failed:\n{}", finished.log))?;
    let table = fs::read_to_string(bench.folder("pit/mutations.csv"))?;
    Ok(Figures {
        whole_seconds: started.elapsed().as_secs_f64(),
        phase_seconds: phase_started.elapsed().as_secs_f64(),
        covered: table.lines().filter(|line| !line.contains(",NO_COVERAGE,")).count(),
    })
}
