//! `test_command` in hazmut.yaml: the user's own way to run tests, for device farms and other runners.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use regex::Regex;
use smol_str::SmolStr;
use walkdir::WalkDir;

use super::Bench;
use super::apks::Suite;
use crate::mutate::Mutant;
use crate::project::git;
use crate::results::{SetAside, TestId};
use crate::run::baseline::{self, Baseline};
use crate::run::build::{BaselineFailed, Build, junit_xml};
use crate::run::executor::{
    Ending, Execution, Executor, Hits, Outcome, State, TestRun, Trial, first_line,
};
use crate::run::process::{self, last_lines};
use crate::run::runtime::Runtime;

/// The suite of a project that builds no APK.
const PLAIN_SUITE: &str = "test_command";
/// `Hazmut.NONE` and `Hazmut.ALL_FAIL`.
const NONE: i64 = -1;
const ALL_FAIL: i64 = -2;

pub struct TestCommand<'a> {
    script: &'a str,
    mutants: &'a [Mutant],
    copy: PathBuf,
    scratch: PathBuf,
    switch_jar: PathBuf,
    suites: Vec<Suite>,
}

/// What one call of the command left.
#[derive(Default)]
struct Call {
    /// In the order of the reports.
    cases: Vec<(TestId, Outcome)>,
    hits: Hits,
    echo: Option<i64>,
    success: bool,
    timed_out: bool,
    duration: Duration,
    log: String,
}

impl<'a> TestCommand<'a> {
    pub fn new(script: &'a str, mutants: &'a [Mutant], build: &Build, runtime: &Runtime) -> Self {
        Self {
            script,
            mutants,
            copy: build.workspace.root().to_owned(),
            scratch: build.out.path().join("device"),
            switch_jar: runtime.switch_jar.clone(),
            suites: Vec::new(),
        }
    }

    fn suite_names(&self) -> Vec<SmolStr> {
        match &self.suites[..] {
            [] => vec![PLAIN_SUITE.into()],
            suites => suites.iter().map(|it| it.settings.name.clone()).collect(),
        }
    }

    /// No `tests` means all.
    fn call(
        &self,
        suite: &str,
        switch: i64,
        tests: &[&TestId],
        limit: Option<Duration>,
    ) -> Result<Call> {
        let folder = tempfile::tempdir_in(&self.scratch)?;
        let (list, reports) = (folder.path().join("tests"), folder.path().join("reports"));
        let lines = tests.iter().map(|test| format!("{test}\n"));
        fs::write(&list, lines.collect::<String>())?;
        fs::create_dir(&reports)?;

        let mut command = self.shell();
        let mutant = usize::try_from(switch).ok().and_then(|it| self.mutants.get(it));
        command.env("HAZMUT_MUTANT", switch.to_string());
        command.env("HAZMUT_MUTANT_ID", mutant.map(|it| it.id.to_string()).unwrap_or_default());
        command.env("HAZMUT_TESTS", list);
        command.env("HAZMUT_REPORTS", &reports);
        command.env("HAZMUT_RUNTIME", &self.switch_jar);
        if let Some(suite) = self.suites.iter().find(|it| it.settings.name == suite) {
            command.envs(suite.app.as_ref().map(|it| ("HAZMUT_APP_APK", it.apk(&[]))));
            command.env("HAZMUT_TEST_APK", suite.tests.apk(&[]));
        }

        let (started, mut call) = (Instant::now(), Call::default());
        let deadline = limit.map(|limit| started + limit);
        let finished = process::run(command, deadline, |line, _| call.listen(line))?;
        let files = WalkDir::new(&reports).sort_by_file_name().into_iter();
        for entry in files.flatten().filter(|it| it.path().is_file()) {
            let read = call.read(suite, entry.path());
            // A command that was stopped may have left half a report.
            if !finished.timed_out {
                let name = entry.file_name().display();
                read.with_context(|| format!("test_command wrote {name}, which cannot be read"))?;
            }
        }
        Ok(Call {
            success: finished.success,
            timed_out: finished.timed_out,
            duration: started.elapsed(),
            log: last_lines(&finished.log, 20),
            ..call
        })
    }

    fn shell(&self) -> Command {
        let (program, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("/bin/sh", "-c") };
        let mut command = Command::new(program);
        command.args([flag, self.script]).current_dir(&self.copy);
        git::hide_git_variables(&mut command);
        command
    }

    /// All tests once, then each class in a call of its own, which so reaches all that it relies on.
    fn survey(&self, suite: &str) -> Result<Baseline> {
        let whole = self.call(suite, NONE, &[], None)?;
        ensure!(
            !whole.cases.is_empty(),
            BaselineFailed(format!(
                "test_command left no JUnit XML with tests in $HAZMUT_REPORTS. It printed:\n\n{}",
                whole.log
            ))
        );
        let (mut classes, mut baseline) = (BTreeMap::<_, Vec<_>>::new(), Baseline::default());
        for (test, _) in &whole.cases {
            let class = classes.entry(test.class()).or_default();
            match whole.outcome(test) {
                Some(Outcome::Passed) if !class.contains(&test) => class.push(test),
                Some(Outcome::Failed(message)) => baseline.set_aside.push(SetAside {
                    test: test.clone(),
                    reason: format!("fails with no mutant: {}", first_line(&message)),
                }),
                _ => {}
            }
        }
        let patience = whole.duration * 3 + Duration::from_secs(10);
        for tests in classes.values().filter(|it| !it.is_empty()) {
            let alone = self.call(suite, NONE, tests, Some(patience))?;
            for &test in tests {
                match alone.outcome(test) {
                    Some(Outcome::Passed) => baseline.tests.push(baseline::Test {
                        id: test.clone(),
                        reaches: alone.hits.keys().copied().collect(),
                        duration: alone.duration / tests.len() as u32,
                        patience,
                        is_reloadable: false,
                        is_indivisible: true,
                    }),
                    Some(Outcome::Failed(message)) => {
                        baseline.set_aside.push(baseline::flaky(test, Some(&message)));
                    }
                    _ => baseline.set_aside.push(baseline::flaky(test, None)),
                }
            }
        }
        Ok(baseline)
    }
}

impl Call {
    /// Notes what the switch printed.
    fn listen(&mut self, text: &str) {
        static SAID: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"hazmut (reached|switched) (-?\d+);").expect("is valid"));
        for (_, [verb, number]) in SAID.captures_iter(text).map(|it| it.extract()) {
            match verb {
                "reached" => self.hits.extend(number.parse().map(|number| (number, 1))),
                _ => self.echo = number.parse().ok(),
            }
        }
    }

    fn read(&mut self, suite: &str, file: &Path) -> Result<()> {
        let bytes = fs::read(file)?;
        let text = String::from_utf8_lossy(&bytes);
        self.listen(&text);
        if file.extension().is_some_and(|it| it == "xml") {
            self.cases.extend(junit_xml::read(suite, &text)?);
        }
        Ok(())
    }

    /// A class that fails in its set-up is reported under a name that is no test's.
    fn outcome(&self, test: &TestId) -> Option<Outcome> {
        let of_class = ["", "null", "classMethod", "initializationError", test.class()];
        let speaks = |case: &&(TestId, Outcome)| {
            case.0 == *test
                || (case.0.class() == test.class() && of_class.contains(&case.0.method()))
        };
        self.cases.iter().filter(speaks).map(|it| &it.1).max().cloned()
    }
}

impl Bench for TestCommand<'_> {
    fn load(&mut self, suites: Vec<Suite>) -> Result<()> {
        self.suites = suites;
        Ok(())
    }

    fn prove(&self) -> Result<()> {
        let mut log = String::new();
        let mut has_arrived = false;
        for suite in self.suite_names() {
            let call = self.call(&suite, ALL_FAIL, &[], None)?;
            let has_failure = call.cases.iter().any(|it| matches!(it.1, Outcome::Failed(_)));
            let echoed = call.echo == Some(ALL_FAIL);
            ensure!(
                !echoed || has_failure || !call.success,
                "test_command reported no failure while all mutated code threw. It has to put the \
                 JUnit XML of this call, and no older one, in $HAZMUT_REPORTS"
            );
            has_arrived |= echoed;
            log = call.log;
        }
        ensure!(
            has_arrived,
            "the switch does not reach the app under test_command, or no test reaches mutated code. \
             The command has to hand $HAZMUT_MUTANT to the app, and to print the app's standard \
             error or logcat, or save it in $HAZMUT_REPORTS. It printed:\n\n{log}"
        );
        Ok(())
    }

    fn list(&self) -> Result<Vec<TestId>> {
        let mut tests = Vec::new();
        for suite in self.suite_names() {
            let cases = self.call(&suite, NONE, &[], None)?.cases;
            tests.extend(cases.into_iter().map(|(test, _)| test));
        }
        Ok(tests)
    }

    fn baseline(&self) -> Result<Baseline> {
        let mut all = Baseline::default();
        for suite in self.suite_names() {
            all.merge(self.survey(&suite)?);
        }
        Ok(all)
    }

    fn executors(&self, jobs: usize) -> Vec<Box<dyn Executor + '_>> {
        (0..jobs).map(|_| Box::new(self) as _).collect()
    }

    fn ensure_open(&self) -> Result<()> {
        Ok(())
    }
}

impl Executor for &TestCommand<'_> {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        let switch = trial.mutant.map_or(NONE, i64::from);
        trial.by_suite(|suite, trial| {
            let call = self.call(suite, switch, trial.tests, Some(trial.patience))?;
            let run = |&test: &&TestId| {
                let outcome = call.outcome(test)?;
                let run = TestRun { outcome, ..TestRun::default() };
                Some((test.clone(), run))
            };
            let tests: BTreeMap<_, _> = trial.tests.iter().filter_map(run).collect();
            let echoed = trial.mutant.is_some() && call.echo == Some(switch);
            let during = Vec::new();
            // Without the echo, a command that broke cannot be told from a test that crashed.
            let ending = if call.timed_out {
                Ending::TimedOut { during }
            } else if echoed && !call.success && tests.len() < trial.tests.len() {
                // What it printed may hold its command lines.
                let log = "test_command failed before it had run every test".to_owned();
                Ending::Crashed { during, log }
            } else {
                Ending::Finished
            };
            Ok(Execution { tests, ending, echoed, footprint: None, state: State::NewProcess })
        })
    }

    fn reset(&mut self) {}

    fn is_remote(&self) -> bool {
        true
    }
}
