//! One phone or emulator: its app processes, started one at a time through `am instrument`.

use std::collections::{BTreeMap, HashSet};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use smol_str::SmolStr;

use super::adb::{Link, quote};
use super::apks::Suite;
use super::installation::{Installation, MUTANT_PROPERTY, PLACES_PROPERTY, PLAN_FILE};
use super::instrumentation::{self, Event, Parser};
use super::logcat::Logcat;
use super::plan::{self, Plan, Reading};
use crate::results::TestId;
use crate::run::build::{BaselineFailed, test_id};
use crate::run::executor::{Ending, Execution, Goal, Outcome, State, TestRun, Trial, first_line};
use crate::run::process::{self, Log, Next, Process};

/// How long a process may take to start or a test to end, while nothing is known of either.
pub const FIRST_PATIENCE: Duration = Duration::from_secs(5 * 60);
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

pub struct Phone {
    pub link: Link,
    pub installation: Installation,
    /// One more than the highest number in the app. The canary has this number.
    places: u32,
    api_level: u32,
    /// For each suite, the instrumentation as `package/class`.
    components: BTreeMap<SmolStr, String>,
    /// The longest that a process has taken to reach its first test with no mutant.
    start_up: Option<Duration>,
}

/// What came of one process.
pub struct Session {
    /// The tests of each pass that began.
    pub passes: Vec<BTreeMap<TestId, TestRun>>,
    pub ending: Ending,
    echo: Option<u32>,
}

impl Phone {
    pub fn new(link: Link, places: u32, may_replace: bool) -> Self {
        Self {
            installation: Installation::new(link.clone(), may_replace),
            link,
            places,
            api_level: 0,
            components: BTreeMap::new(),
            start_up: None,
        }
    }

    pub fn has_booted(&self) -> bool {
        let reply = self.link.shell_within("getprop sys.boot_completed", Duration::from_secs(10));
        reply.is_ok_and(|reply| reply.text.trim() == "1")
    }

    pub fn install(&mut self, suites: &[Suite]) -> Result<()> {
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

    /// The canary: proves that the switch reaches the app, and that a failure comes back as one.
    pub fn prove(&mut self, suite: &Suite) -> Result<()> {
        let name = |method| format!("{OWN_PACKAGE}Canary#{method}");
        let [passes, fails] =
            ["passes", "failsWhenOn"].map(|it| TestId::new(suite.settings.name.clone(), name(it)));
        let execution = self.execute(
            suite,
            &Trial {
                mutant: Some(self.places),
                tests: &[&passes, &fails],
                has_lead: false,
                state: State::NewProcess,
                goal: Goal::AllOutcomes,
                patience: FIRST_PATIENCE,
            },
        )?;
        let (link, target) = (&self.link, suite.target());
        match &execution.ending {
            Ending::Finished => {}
            Ending::TimedOut { .. } => bail!("{target} hangs on {link} as it starts"),
            Ending::Crashed { log, .. } => bail!(BaselineFailed(format!(
                "{target} crashes on {link} as it starts, with no mutant:\n\n{log}"
            ))),
        }
        ensure!(
            execution.passed(&passes) && execution.failure(&fails).is_some() && execution.echoed,
            "on {link}, the runner of {target} did not report one pass and one forced failure; \
             use AndroidJUnitRunner or a subclass that leaves results as they are"
        );
        Ok(())
    }

    /// The tests that the build would run, in its order.
    pub fn list(&mut self, suite: &Suite) -> Result<Vec<TestId>> {
        self.installation.clear(suite)?;
        let script = self.script(suite, None, &["-e log true"], &[]);
        let output = self.link.shell_within(&script, FIRST_PATIENCE)?.text;
        let (mut tests, mut seen) = (Vec::new(), HashSet::new());
        let mut is_complete = false;
        for event in instrumentation::parse(output.as_bytes()) {
            match event {
                Event::Status { code, values } if code == plan::STARTED => {
                    let named = values
                        .get("class")
                        .zip(values.get("test"))
                        .filter(|it| !it.0.starts_with(OWN_PACKAGE) && it.1 != "null");
                    let test = named.map(|it| test_id(&suite.settings.name, it.0, it.1));
                    tests.extend(test.filter(|test| seen.insert(test.clone())));
                }
                Event::Status { code, values } if plan::FAILED.contains(&code) => {
                    // A class that cannot be set up is listed under the name of its error.
                    let is_class = values.get("test").is_some_and(|it| plan::is_class(it));
                    let stack = values.get("stack").map(|it| first_line(it));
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

    /// Runs tests of one suite, on an app whose data is as after its install.
    pub fn execute(&mut self, suite: &Suite, trial: &Trial) -> Result<Execution> {
        let mut is_first = true;
        let shares_process = |_: &TestId, _: &TestId| !suite.is_isolated();
        trial.in_parts(shares_process, |part| {
            if std::mem::take(&mut is_first) || suite.clears_between_tests() {
                self.installation.clear(suite)?;
            }
            let plan = Plan::new(&[part.tests], part.has_lead, part.goal);
            let session = self.run(suite, &plan, part.mutant, part.patience)?;
            Ok(Execution {
                tests: session.passes.into_iter().flatten().collect(),
                ending: session.ending,
                echoed: part.mutant.is_some() && session.echo == part.mutant,
                footprint: None,
                state: State::NewProcess,
            })
        })
    }

    /// Runs a plan in a new process.
    pub fn run(
        &mut self,
        suite: &Suite,
        plan: &Plan,
        mutant: Option<u32>,
        patience: Duration,
    ) -> Result<Session> {
        self.link.push(plan.text().as_bytes(), PLAN_FILE)?;
        let logcat = Logcat::new(suite.target());
        let own = [&format!("-e class {OWN_PACKAGE}Plan -e hazmutPlan {PLAN_FILE}")[..]];
        let script = self.script(suite, mutant, &own, &FILTERS);
        let mut process = self.link.start(&format!("{}; {script}", logcat.mark()))?;
        let mut reading = Reading::of(plan);
        let watched = self.watch(&mut process, &mut reading, patience);
        if !matches!(watched, Ok(Ending::Finished | Ending::Crashed { .. })) {
            // The app outlives the connection. That it can be stopped also shows that the device is there.
            let stop = format!("am force-stop {}", quote(suite.target()));
            let stopped = process::despite_interrupt(|| self.link.shell(&stop));
            process::check_interrupt()?;
            stopped?;
        }
        let mut ending = watched?;
        self.check_switch(suite, &reading, &ending, mutant)?;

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
            let lines = logcat.read(&self.link, start.map(|it| it.process))?;
            logs.into_iter().for_each(|log| log.push_str(&lines));
        }
        Ok(Session { passes, ending, echo })
    }

    fn watch(
        &mut self,
        process: &mut Process,
        reading: &mut Reading,
        patience: Duration,
    ) -> Result<Ending> {
        let (mut parser, mut log) = (Parser::default(), Log::default());
        let started = Instant::now();
        let start_up = self.start_up.map_or(FIRST_PATIENCE, |it| it * 3 + Duration::from_secs(10));
        let (mut deadline, mut has_begun) = (started + start_up + patience, false);
        loop {
            let line = match process.next(Some(deadline))? {
                Next::Line(line) => line,
                Next::Ended { .. } => return Err(self.link.lost(&log.into_text())),
                Next::TimedOut => {
                    let during = reading.running();
                    return Ok(Ending::TimedOut { during });
                }
            };
            if ["error:", "adb:", "onError:"].iter().any(|it| line.starts_with(it)) {
                log.push(&line);
            }
            match parser.read(&line) {
                Some(Event::Status { code, values }) if reading.read(code, &values) => {
                    deadline = Instant::now() + patience;
                    let is_plain = reading.start.as_ref().is_some_and(|it| it.mutant.is_none());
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
        suite: &Suite,
        reading: &Reading,
        ending: &Ending,
        mutant: Option<u32>,
    ) -> Result<()> {
        let (link, target) = (&self.link, suite.target());
        match &reading.start {
            Some(start) => ensure!(
                start.mutant == mutant && start.shares_counts,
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
    fn script(
        &self,
        suite: &Suite,
        mutant: Option<u32>,
        own: &[&str],
        left_out: &[&str],
    ) -> String {
        let mut words = vec!["am instrument -w -r".to_owned()];
        if suite.settings.disables_animations && self.api_level >= OREO {
            words.push("--no-window-animation".to_owned());
        }
        for (key, value) in &suite.settings.arguments {
            if !UNWANTED.contains(&key.as_str()) && !left_out.contains(&key.as_str()) {
                words.push(format!("-e {} {}", quote(key), quote(value)));
            }
        }
        words.extend(own.iter().map(|&it| it.to_owned()));
        words.push(quote(&self.components[&suite.settings.name]).into_owned());
        format!(
            "setprop {MUTANT_PROPERTY} {}; setprop {PLACES_PROPERTY} {}; {}",
            mutant.map_or(-1, i64::from),
            self.places + 1,
            words.join(" ")
        )
    }
}

/// The instrumentation that the test APK's manifest declares, from `pm list instrumentation`.
fn component(suite: &Suite, listed: &str) -> Result<String> {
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
