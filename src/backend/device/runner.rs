//! One phone or emulator: its app processes, started one at a time through `am instrument`.

use std::collections::{BTreeMap, HashSet};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use smol_str::SmolStr;

use super::adb::Link;
use super::installation::{COUNTERS_PROPERTY, Installation, MUTANT_PROPERTY, PLAN_FILE};
use super::instrumentation::{self, Event, Parser};
use super::logcat::Logcat;
use super::plan::{self, Plan, Reading};
use crate::backend::apks::TestApks;
use crate::backend::executor::{Execution, Goal, Isolation, Trial};
use crate::backend::timeouts::{self, FIRST_ON_DEVICE};
use crate::build::failure::BaselineFailed;
use crate::build::names::test_id;
use crate::build::outcome::{Ending, Outcome, first_line};
use crate::emit::{Numbering, Switch};
use crate::process::{self, Log, Next, Process, quote};
use crate::results::TestId;

const OWN_PACKAGE: &str = "hazmut.device.";
/// The first API level whose `am` is sure to know `--no-window-animation`.
const OREO: u32 = 26;

/// The runner's arguments that choose tests. They apply when tests are listed, and a plan names the result.
const FILTERS: [&str; 13] = [
    "annotation",
    "class",
    "filter",
    "notAnnotation",
    "notClass",
    "notPackage",
    "notTestFile",
    "numShards",
    "package",
    "shardIndex",
    "size",
    "testFile",
    "tests_regex",
];
/// These would wait for a debugger, run nothing, or need a service that hazmut does not install.
const UNWANTED: [&str; 4] = ["coverage", "debug", "log", "useTestStorageService"];

/// One device, with what hazmut has installed on it.
pub struct Device {
    pub link: Link,
    pub installation: Installation,
    pub numbering: Numbering,
    api_level: u32,
    /// For each suite, the instrumentation as `package/class`.
    components: BTreeMap<SmolStr, String>,
    /// The longest that a process has taken to reach its first test with no mutant.
    start_up: Option<Duration>,
}

impl Device {
    pub fn new(link: Link, may_replace: bool) -> Self {
        Self {
            installation: Installation::new(link.clone(), may_replace),
            link,
            numbering: Numbering::default(),
            api_level: 0,
            components: BTreeMap::new(),
            start_up: None,
        }
    }

    pub fn has_booted(&self) -> bool {
        let reply = self.link.shell_within("getprop sys.boot_completed", Duration::from_secs(10));
        reply.is_ok_and(|reply| reply.text.trim() == "1")
    }

    pub fn install(&mut self, suites: &[TestApks]) -> Result<()> {
        let level = self.link.ask("getprop ro.build.version.sdk")?;
        let parsed = level.trim().parse();
        self.api_level = parsed.with_context(|| format!("{} has no API level", self.link))?;
        self.installation.install(suites, self.api_level)?;
        let listed = self.link.ask("pm list instrumentation")?;
        for suite in suites {
            let component = component(suite, &listed)?;
            self.components.insert(suite.settings.name.clone(), component);
        }
        Ok(())
    }

    /// Fails unless the switch reaches the app, and a forced failure comes back as one.
    pub fn check_canary(&mut self, suite: &TestApks) -> Result<()> {
        let [passes, fails] = ["passes", "failsWhenOn"]
            .map(|method| test_id(&suite.settings.name, &format!("{OWN_PACKAGE}Canary"), method));
        let tests = [&passes, &fails];
        self.installation.clear(suite)?;
        let [execution, _] = self.run(
            suite,
            Switch::Canary,
            &[&Trial::unmutated(&tests, Goal::AllOutcomes, FIRST_ON_DEVICE)],
        )?;
        let (link, target) = (&self.link, suite.target());
        match &execution.ending {
            Ending::Finished => {}
            Ending::TimedOut { .. } => bail!("{target} hangs on {link} as it starts"),
            Ending::Crashed { log, .. } => bail!(BaselineFailed::Broken(format!(
                "{target} crashes on {link} as it starts, with no mutant:\n\n{log}"
            ))),
        }
        ensure!(
            execution.passed(&passes)
                && execution.failure(&fails).is_some()
                && execution.mutant_activated,
            "on {link}, the runner of {target} did not report one pass and one forced failure; \
             use AndroidJUnitRunner or a subclass that leaves results as they are"
        );
        Ok(())
    }

    /// The tests that the build would run, in its order.
    pub fn list(&mut self, suite: &TestApks) -> Result<Vec<TestId>> {
        self.installation.clear(suite)?;
        let script = self.script(suite, Switch::Off, &["-e log true"], &[]);
        let output = self.link.shell_within(&script, FIRST_ON_DEVICE)?.text;
        let (mut tests, mut seen) = (Vec::new(), HashSet::new());
        let mut is_complete = false;
        for event in instrumentation::parse(output.as_bytes()) {
            match event {
                Event::Status { code, values } if code == plan::STARTED => {
                    let named =
                        values.get("class").zip(values.get("test")).filter(|(class, method)| {
                            !class.starts_with(OWN_PACKAGE) && *method != "null"
                        });
                    let test =
                        named.map(|(class, method)| test_id(&suite.settings.name, class, method));
                    tests.extend(test.filter(|test| seen.insert(test.clone())));
                }
                Event::Status { code, values } if plan::FAILED.contains(&code) => {
                    // A class that cannot be set up is listed under the name of its error.
                    let is_class = values.get("test").is_some_and(|name| plan::is_class(name));
                    let stack = values.get("stack").map(|stack| first_line(stack));
                    ensure!(is_class, "cannot list the tests: {}", stack.unwrap_or_default());
                }
                Event::Result { values, .. } => is_complete = !values.contains_key("shortMsg"),
                _ => {}
            }
        }
        let end = process::last_lines(&output, 5);
        ensure!(is_complete, "cannot list the tests on {}:\n{end}", self.link);
        Ok(tests)
    }

    /// Runs tests of one suite, on an app whose data is as after its install. For coverage, a test
    /// with a process of its own gets new data too, and so reaches all that it relies on.
    pub fn execute(&mut self, suite: &TestApks, trial: &Trial) -> Result<Execution> {
        let mut is_first = true;
        trial.in_parts(
            |_, _| !suite.is_isolated(),
            |part| {
                if std::mem::take(&mut is_first)
                    || suite.clears_between_tests()
                    || trial.goal == Goal::Coverage
                {
                    self.installation.clear(suite)?;
                }
                self.run(suite, part.mutant.into(), &[part]).map(|[execution, _]| execution)
            },
        )
    }

    /// Runs two trials with no mutant, in one process unless the suite gives each test its own.
    pub fn execute_twice(
        &mut self,
        suite: &TestApks,
        passes: [&Trial; 2],
    ) -> Result<[Execution; 2]> {
        if suite.is_isolated() {
            return Ok([self.execute(suite, passes[0])?, self.execute(suite, passes[1])?]);
        }
        self.installation.clear(suite)?;
        self.run(suite, Switch::Off, &passes)
    }

    /// Runs one or two passes in a new process.
    fn run(
        &mut self,
        suite: &TestApks,
        switch: Switch,
        passes: &[&Trial],
    ) -> Result<[Execution; 2]> {
        let (plan, timeout) = (&Plan::new(passes), passes[0].time_limit());
        self.link.push(plan.text().as_bytes(), PLAN_FILE)?;
        let logcat = Logcat::new(suite.target());
        let own = [&format!("-e class {OWN_PACKAGE}Plan -e hazmutPlan {PLAN_FILE}")[..]];
        let script = self.script(suite, switch, &own, &FILTERS);
        let mut process = self.link.start(&format!("{}; {script}", logcat.mark()))?;
        let mut reading = Reading::of(plan, self.numbering);
        let watched = self.watch(&mut process, &mut reading, timeout);
        if !matches!(watched, Ok(Ending::Finished | Ending::Crashed { .. })) {
            // The app outlives the connection. That it can be stopped also shows that the device is there.
            let stop = format!("am force-stop {}", quote(suite.target()));
            let stopped = process::despite_interrupt(|| self.link.shell(&stop));
            process::check_interrupt()?;
            stopped?;
        }
        let mut ending = watched?;
        self.check_switch(suite, &reading, &ending, switch)?;

        let (echo, start) = (reading.echo, reading.start.take());
        let mut passes = reading.into_passes();
        let runs = passes.iter_mut().flat_map(BTreeMap::values_mut);
        let mut logs: Vec<_> = runs
            .filter_map(|run| match &mut run.outcome {
                Outcome::Failed(message) => Some(message),
                _ => None,
            })
            .collect();
        if let Ending::Crashed { log, .. } = &mut ending {
            logs.push(log);
        }
        if !logs.is_empty() {
            let lines = logcat.read(&self.link, start.map(|start| start.process))?;
            logs.into_iter().for_each(|log| log.push_str(&lines));
        }
        let mutant_activated =
            switch != Switch::Off && echo == Some(self.numbering.of_switch(switch));
        let mut executions = [Isolation::NewProcess, Isolation::Warm].map(|isolation| Execution {
            mutant_activated,
            isolation,
            ..Execution::default()
        });
        executions[passes.len().saturating_sub(1)].ending = ending;
        for (execution, tests) in executions.iter_mut().zip(passes) {
            execution.tests = tests;
        }
        Ok(executions)
    }

    fn watch(
        &mut self,
        process: &mut Process,
        reading: &mut Reading,
        timeout: Duration,
    ) -> Result<Ending> {
        let (mut parser, mut log) = (Parser::default(), Log::default());
        let started = Instant::now();
        let start_up = self.start_up.map_or(FIRST_ON_DEVICE, timeouts::for_suite);
        let (mut deadline, mut has_begun) = (started + start_up + timeout, false);
        loop {
            let line = match process.next(Some(deadline))? {
                Next::Line(line) => line,
                Next::Ended { .. } => return Err(self.link.lost(&log.into_text())),
                Next::TimedOut => {
                    let during = reading.running();
                    return Ok(Ending::TimedOut { during });
                }
            };
            if ["error:", "adb:", "onError:"].iter().any(|start| line.starts_with(start)) {
                log.push(&line);
            }
            match parser.read(&line) {
                Some(Event::Status { code, values }) if reading.read(code, &values) => {
                    deadline = Instant::now() + timeout;
                    let is_plain = reading.start.as_ref().is_some_and(|start| {
                        start.switch == Some(self.numbering.of_switch(Switch::Off))
                    });
                    if !std::mem::replace(&mut has_begun, true) && is_plain {
                        self.start_up = self.start_up.max(Some(started.elapsed()));
                    }
                }
                Some(Event::Result { values, .. }) => {
                    // `am` has settings to restore before it ends.
                    while let Next::Line(_) = process.next(Some(deadline))? {}
                    let Some(message) = values.get("longMsg").or(values.get("shortMsg")) else {
                        return Ok(Ending::Finished);
                    };
                    return Ok(Ending::Crashed {
                        during: reading.running(),
                        log: reading.stray_failure.take().unwrap_or(message.clone()),
                    });
                }
                Some(Event::Failed(component)) => {
                    let cause = reading.stray_failure.take().unwrap_or(component);
                    bail!("cannot start the tests on {}: {cause}", self.link)
                }
                Some(Event::Aborted(cause)) => return Err(self.link.lost(&cause)),
                _ => {}
            }
        }
    }

    /// Each process says which mutant it found on, unless it ended before it could.
    fn check_switch(
        &self,
        suite: &TestApks,
        reading: &Reading,
        ending: &Ending,
        switch: Switch,
    ) -> Result<()> {
        let (link, target) = (&self.link, suite.target());
        match &reading.start {
            Some(start) => ensure!(
                start.switch == Some(self.numbering.of_switch(switch)) && start.shares_counts,
                "the switch does not reach {target} on {link}: the app has to read the property \
                 {MUTANT_PROPERTY} and write to its own data folder. Unlock the device, and stop \
                 whatever else sets that property"
            ),
            None => ensure!(
                *ending != Ending::Finished,
                "the runner of {target} did not run hazmut's suite on {link}: {}",
                reading
                    .stray_failure
                    .as_deref()
                    .map_or("it has to be AndroidJUnitRunner or a subclass".to_owned(), first_line)
            ),
        }
        Ok(())
    }

    /// Sets the switch and starts the instrumentation, which first stops all of the app's processes.
    fn script(&self, suite: &TestApks, switch: Switch, own: &[&str], left_out: &[&str]) -> String {
        let mut words = vec!["am instrument -w -r".to_owned()];
        if suite.settings.disables_animations && self.api_level >= OREO {
            words.push("--no-window-animation".to_owned());
        }
        for (key, value) in &suite.settings.arguments {
            if !UNWANTED.contains(&key.as_str()) && !left_out.contains(&key.as_str()) {
                words.push(format!("-e {} {}", quote(key), quote(value)));
            }
        }
        words.extend(own.iter().map(|&word| word.to_owned()));
        words.push(quote(&self.components[&suite.settings.name]));
        format!(
            "setprop {MUTANT_PROPERTY} {}; setprop {COUNTERS_PROPERTY} {}; {}",
            self.numbering.of_switch(switch),
            self.numbering.of_switch(Switch::Canary) + 1,
            words.join(" ")
        )
    }
}

/// The instrumentation that the test APK's manifest declares, from `pm list instrumentation`.
fn component(suite: &TestApks, listed: &str) -> Result<String> {
    let package = &suite.tests.id;
    let declared = listed.lines().filter_map(|line| {
        let (component, _) = line.strip_prefix("instrumentation:")?.split_once(' ')?;
        let class = component.strip_prefix(package)?.strip_prefix('/')?;
        let prefix = if class.starts_with('.') { package } else { "" };
        Some(format!("{prefix}{class}"))
    });
    let class = declared
        .max_by_key(|class| Some(class) == suite.settings.runner.as_ref())
        .with_context(|| format!("{package} declares no instrumentation"))?;
    Ok(format!("{package}/{class}"))
}
