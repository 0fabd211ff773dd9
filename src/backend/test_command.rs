//! `test_command` in hazmut.yaml: the user's own way to run tests, for device farms and other runners.

use std::fs;
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use regex::Regex;
use walkdir::WalkDir;

use super::contract::{Backend, Capabilities, Suite};
use super::executor::{Execution, Executor, Goal, TestRun, Trial};
use super::packager::{self, Packager};
use crate::build::events::Observation;
use crate::build::failure::BaselineFailed;
use crate::build::junit_xml;
use crate::build::outcome::{Ending, Outcomes};
use crate::build::switched::SwitchedBuild;
use crate::build::tool::Build;
use crate::coverage::probes::Probes;
use crate::emit::{Hits, Numbering, Switch};
use crate::mutate::{Mutant, MutantId};
use crate::process::{self, last_lines};
use crate::progress::Progress;
use crate::project::git;
use crate::results::TestId;

/// The suite of a project that builds no APK.
const PLAIN_SUITE: &str = "test_command";
/// `Hazmut.ALL_FAIL`. No test of hazmut's is in the app, so its canary is that all mutated code throws.
const ALL_FAIL: i64 = -2;

/// The back end that calls the user's script for every trial.
pub struct TestCommand<'a> {
    script: &'a str,
    packager: Packager<'a>,
    ids: Vec<MutantId>,
    numbering: Numbering,
    /// Its run of all tests with no mutant.
    reference: Outcomes,
}

/// What one call of the command left.
#[derive(Default)]
struct Call {
    outcomes: Outcomes,
    hits: Hits,
    /// The app reported the setting of the switch that it was given.
    has_echo: bool,
    success: bool,
    timed_out: bool,
    duration: Duration,
    log: String,
}

impl<'a> TestCommand<'a> {
    pub fn new(build: Build<'a>, script: &'a str) -> Result<Self> {
        let (ids, numbering, reference) = Default::default();
        Ok(Self { script, packager: Packager::new(build, false)?, ids, numbering, reference })
    }

    fn suite_names(&self) -> Vec<&str> {
        match &self.packager.apks[..] {
            [] => vec![PLAIN_SUITE],
            all => all.iter().map(|apks| apks.settings.name.as_str()).collect(),
        }
    }

    /// No `tests` means all.
    fn call(
        &self,
        suite: &str,
        switch: Switch,
        tests: &[&TestId],
        timeout: Option<Duration>,
    ) -> Result<Call> {
        let Packager { build, runtime, apks, .. } = &self.packager;
        let folder = tempfile::tempdir_in(build.out.path().join(packager::FOLDER))?;
        let (list, reports) = (folder.path().join("tests"), folder.path().join("reports"));
        fs::write(&list, tests.iter().map(|test| format!("{test}\n")).collect::<String>())?;
        fs::create_dir(&reports)?;

        let (number, id) = match switch {
            Switch::Canary => (ALL_FAIL, ""),
            Switch::Mutant(index) => {
                (self.numbering.of_switch(switch), self.ids[index.0 as usize].as_str())
            }
            Switch::Off => (self.numbering.of_switch(switch), ""),
        };
        let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("/bin/sh", "-c") };
        let mut command = Command::new(shell);
        command.args([flag, self.script]).current_dir(build.workspace.root());
        git::hide_git_variables(&mut command);
        command.env("HAZMUT_MUTANT", number.to_string()).env("HAZMUT_MUTANT_ID", id);
        command.env("HAZMUT_TESTS", list).env("HAZMUT_REPORTS", &reports);
        command.env("HAZMUT_RUNTIME", &runtime.switch_jar);
        if let Some(apks) = apks.iter().find(|apks| apks.settings.name == suite) {
            command.envs(apks.app.as_ref().map(|app| ("HAZMUT_APP_APK", app.apk(&[]))));
            command.env("HAZMUT_TEST_APK", apks.tests.apk(&[]));
        }

        let (started, mut call) = (Instant::now(), Call::default());
        let deadline = timeout.map(|timeout| started + timeout);
        let finished =
            process::run(command, deadline, |line, _| call.listen(line, number, self.numbering))?;
        crate::log::keep("test-command", &finished.log);
        let files = WalkDir::new(&reports).sort_by_file_name().into_iter().flatten();
        for entry in files.filter(|entry| entry.path().is_file()) {
            let text = String::from_utf8_lossy(&fs::read(entry.path())?).into_owned();
            call.listen(&text, number, self.numbering);
            // A command that was stopped may have left half a report.
            if entry.path().extension().is_some_and(|end| end == "xml")
                && let error @ Err(_) = junit_xml::read(suite, &text, &mut call.outcomes)
                && !finished.timed_out
            {
                let name = entry.file_name().display();
                error
                    .with_context(|| format!("test_command wrote {name}, which cannot be read"))?;
            }
        }
        let process::Finished { success, timed_out, log } = finished;
        Ok(Call {
            success,
            timed_out,
            duration: started.elapsed(),
            log: last_lines(&log, 20),
            ..call
        })
    }

    /// Fails unless the switch reaches the app and a forced failure is seen.
    fn check_canary(&self) -> Result<()> {
        let (mut log, mut has_arrived) = (String::new(), false);
        for suite in self.suite_names() {
            let call = self.call(suite, Switch::Canary, &[], None)?;
            let has_failure = call.outcomes.iter().any(|(_, outcome)| outcome.failure().is_some());
            ensure!(
                !call.has_echo || has_failure || !call.success,
                "test_command reported no failure while all mutated code threw. It has to put the \
                 JUnit XML of this call, and no older one, in $HAZMUT_REPORTS"
            );
            has_arrived |= call.has_echo;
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

    fn execute_in_one_call(&self, trial: &Trial) -> Result<Execution> {
        let call = self.call(
            &trial.tests[0].suite,
            trial.mutant.into(),
            trial.tests,
            Some(trial.time_limit()),
        )?;
        let outcomes = call.outcomes.of(trial.tests, &self.reference);
        let mutant_activated = trial.mutant.is_some() && call.has_echo;
        let during =
            trial.tests.iter().copied().filter(|_| trial.goal == Goal::Coverage).cloned().collect();
        // Without the echo, a command that broke cannot be told from a test that crashed.
        let ending = if call.timed_out {
            Ending::TimedOut { during }
        } else if mutant_activated && !call.success && outcomes.len() < trial.tests.len() {
            // What it printed may hold its command lines.
            Ending::Crashed {
                during,
                log: "test_command failed before it had run every test".to_owned(),
            }
        } else {
            Ending::Finished
        };
        let duration = call.duration / trial.tests.len() as u32;
        let all = TestRun {
            seen: Observation::of_hits(call.hits),
            duration,
            is_indivisible: true,
            ..TestRun::default()
        };
        Ok(Execution { mutant_activated, ..Execution::of_whole(outcomes, &all, ending) })
    }
}

impl Call {
    /// Notes what the runtime printed, whose switch was set to `switch`.
    fn listen(&mut self, text: &str, switch: i64, numbering: Numbering) {
        static SAID: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"hazmut (reached|switched) (-?\d+);").expect("is valid"));
        for (_, [verb, number]) in SAID.captures_iter(text).map(|found| found.extract()) {
            if verb == "switched" {
                self.has_echo = number.parse() == Ok(switch);
            } else if let Some(counter) =
                number.parse().ok().and_then(|number| numbering.counter(number))
            {
                self.hits.insert(counter, 1);
            }
        }
    }
}

impl Backend for TestCommand<'_> {
    fn capabilities(&self) -> Capabilities {
        Capabilities { has_switch: true, is_remote: true, ..Capabilities::default() }
    }

    fn build(
        &mut self,
        mutants: &[Mutant],
        probes: &mut Probes,
        progress: &Progress,
    ) -> Result<SwitchedBuild> {
        let switched = self.packager.build_switched(mutants, probes, progress)?;
        self.ids = mutants.iter().map(|mutant| mutant.id.clone()).collect();
        self.numbering = switched.numbering;
        self.check_canary().map(|()| switched)
    }

    fn suites(&mut self) -> Result<Vec<Suite>> {
        let (mut suites, mut reference) = (Vec::new(), Outcomes::default());
        for name in self.suite_names() {
            let Call { outcomes, duration, log, .. } = self.call(name, Switch::Off, &[], None)?;
            let suite = Suite::all_in(&outcomes, duration).pop().ok_or_else(|| {
                BaselineFailed::Broken(format!("test_command left no JUnit XML with tests in $HAZMUT_REPORTS. It printed:\n\n{log}"))
            })?;
            suites.push(suite);
            outcomes
                .iter()
                .for_each(|(test, outcome)| reference.add(test.clone(), outcome.clone()));
        }
        self.reference = reference;
        Ok(suites)
    }

    fn executors(&mut self, jobs: usize) -> Vec<Box<dyn Executor + Send + '_>> {
        let shared = &*self;
        (0..jobs).map(|_| Box::new(shared) as _).collect()
    }

    fn execute_in_own_build(
        &mut self,
        mutant: Option<&Mutant>,
        trial: &Trial,
    ) -> Result<Execution> {
        self.packager.build_own(mutant)?;
        (&*self).execute(trial)
    }
}

impl Executor for &TestCommand<'_> {
    /// For coverage each class gets a call of its own, and so reaches all that it relies on.
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        let shares_call = |a: &TestId, b: &TestId| {
            a.suite == b.suite && (a.class == b.class || trial.goal != Goal::Coverage)
        };
        trial.in_parts(shares_call, |part| self.execute_in_one_call(part))
    }
}
