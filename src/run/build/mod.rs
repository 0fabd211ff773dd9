//! The project's own build tool, asked to compile the copy and to run its tests.

pub mod diagnostics;
mod failure;
mod gradle;
pub mod junit_xml;
mod maven;
mod named_modules;
pub mod observed;
mod plan;
pub mod query;

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use regex::Regex;
use smol_str::SmolStr;

pub use self::failure::{OLDEST_ANDROID_PLUGIN, OLDEST_GRADLE};
use self::observed::ObservedJvm;
use self::plan::Plan;
use super::executor::{Ending, Outcome};
use super::runtime::Runtime;
use super::workspace::{Overlay, Workspace};
use crate::mutate::Mutant;
use crate::out::Out;
use crate::project::{BuildSystem, Project, git};
use crate::results::TestId;
use crate::source::RelativePath;

const LOG_FILE: &str = "build.log";

/// The parts of a test's name that vary between tools or runs: an object's identity hash, and
/// JUnit 5's parameter types and invocation numbers. Each match is replaced by its first group.
/// Java reads this pattern too.
pub const NAME_NOISE: &str = r"@[0-9a-f]{4,8}\b|(\S)[({][\w.$\[\], ]*[)}](?:\[\d+\])*$";

pub fn test_id(suite: &str, class: &str, reported_name: &str) -> TestId {
    static NOISE: LazyLock<Regex> = LazyLock::new(|| Regex::new(NAME_NOISE).expect("is valid"));
    let name = NOISE.replace_all(reported_name, "$1");
    TestId::new(suite, format!("{class}#{name}"))
}

/// The unmutated project does not build, or has no passing test.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BaselineFailed(pub String);

pub struct Build<'a> {
    pub project: &'a Project,
    pub out: &'a Out,
    pub workspace: Workspace<'a>,
    pub plan: Plan<'a>,
    /// Steps of the build that pass on the user's sources and fail on changed ones, as a style
    /// check does. They are left out from then on.
    skipped: Vec<String>,
    /// Gradle's arguments to package the app. While this is set, no build runs a test.
    pub packaging: Option<Vec<OsString>>,
}

#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    pub compiles_only: bool,
    /// A mutant is written into the sources, so what the tests leave behind must not last.
    pub is_mutated: bool,
    /// Set for a switched build, whose test JVMs are then observed.
    pub runtime: Option<&'a Runtime>,
    pub mutant: Option<u32>,
    /// The only suite whose tests matter. Others may run too.
    pub suite: Option<&'a str>,
    pub filter: Filter<'a>,
    /// Text to look for in what the tests print.
    pub marker: Option<&'a str>,
    /// For the tests of one suite; compiling does not count.
    pub limit: Option<Duration>,
}

/// Leaves some of the tests out. With none excluded, the build's own choice stands.
#[derive(Clone, Copy, Default)]
pub struct Filter<'a> {
    pub wanted: &'a [TestId],
    pub excluded: &'a [TestId],
}

pub enum Built {
    Yes(Box<Report>),
    No {
        log: String,
        /// The steps that failed, if all of them may be mere checks.
        checks: Vec<String>,
    },
}

/// A suite is what one kind of test JVM runs: a Gradle test task, or a Surefire execution.
pub struct Report {
    /// In the order they ran in, each name once.
    pub order: Vec<TestId>,
    pub outcomes: BTreeMap<TestId, Outcome>,
    pub ending: Ending,
    pub saw_marker: bool,
    pub jvms: Vec<ObservedJvm>,
    /// `None` if the build tool does not tell.
    compiled: Option<HashSet<RelativePath>>,
    /// Tests that were skipped, though no assumption of theirs failed.
    dropped: Vec<TestId>,
    pub duration: Duration,
    pub log: String,
}

impl Built {
    /// All that may say what the build or a test missed, if either failed.
    fn failure(&self) -> Option<String> {
        let report = match self {
            Self::No { log, .. } => return Some(log.clone()),
            Self::Yes(report) => report,
        };
        let messages = report.outcomes.values().filter_map(|outcome| match outcome {
            Outcome::Failed(message) => Some(message.as_str()),
            _ => None,
        });
        Some(Vec::from_iter(messages).join("\n")).filter(|text| !text.is_empty())
    }
}

impl Report {
    fn new(cases: Vec<(TestId, Outcome)>, ending: Ending, log: String) -> Self {
        let (mut order, mut outcomes) = (Vec::new(), BTreeMap::new());
        for (test, outcome) in cases {
            let known = outcomes.entry(test).or_insert_with_key(|test| {
                order.push(test.clone());
                Outcome::Skipped
            });
            *known = outcome.max(std::mem::take(known));
        }
        Self {
            order,
            outcomes,
            ending,
            saw_marker: false,
            jvms: Vec::new(),
            compiled: None,
            dropped: Vec::new(),
            duration: Duration::ZERO,
            log,
        }
    }

    /// How the run ended, given the tests that pass with no mutant. When a JVM exits with status 0,
    /// Gradle calls the running test skipped, leaves out the rest, and succeeds.
    pub fn ending_for(&self, trusted: &[TestId]) -> Ending {
        let any_missing = trusted.iter().any(|test| !self.outcomes.contains_key(test));
        let was_cut_short = |test: &&TestId| {
            self.outcomes.get(test) == Some(&Outcome::Skipped)
                && (any_missing || self.dropped.contains(test))
        };
        match trusted.iter().find(was_cut_short) {
            Some(test) if self.ending == Ending::Finished => {
                Ending::Crashed { during: vec![test.clone()], log: "exit status: 0".to_owned() }
            }
            _ => self.ending.clone(),
        }
    }

    pub fn left_uncompiled(&self, file: &RelativePath) -> bool {
        self.compiled.as_ref().is_some_and(|files| !files.contains(file))
    }

    pub fn suites(&self) -> Vec<SmolStr> {
        let mut seen = HashSet::new();
        let suites = self.order.iter().map(|test| test.module.clone());
        suites.filter(|suite| seen.insert(suite.clone())).collect()
    }

    /// How long a suite may take under a mutant, given this run with none.
    pub fn time_limit(&self) -> Duration {
        self.duration * 3 + Duration::from_secs(10)
    }
}

impl<'a> Build<'a> {
    /// Of the modules that hold or test one of the `mutants`; without any, of all that have tests.
    pub fn new(
        project: &'a Project,
        out: &'a Out,
        originals: Overlay,
        mutants: Option<&[Mutant]>,
    ) -> Result<Self> {
        if project.build == BuildSystem::None {
            let builds: Vec<_> =
                project.inner_builds().into_iter().map(|dir| dir.under(&project.root)).collect();
            let hint = match builds.first() {
                Some(dir) => format!("; give the folder of one, such as {}", dir.display()),
                None => String::new(),
            };
            bail!(
                "{} has no Gradle or Maven build, which running its tests needs{hint}",
                project.root.display()
            );
        }
        let model = project.model.as_ref();
        let plan = model.map(|model| Plan::new(project, model, mutants));
        Ok(Self {
            project,
            out,
            workspace: Workspace::open(project, out, originals)?,
            plan: plan.unwrap_or_default(),
            skipped: Vec::new(),
            packaging: None,
        })
    }

    /// What is tested, and what is left out.
    pub fn notes(&self) -> Vec<String> {
        let model = self.project.model.as_ref();
        model.map_or_else(Vec::new, |model| self.plan.notes(model))
    }

    /// Builds the user's project with `overlay` on it.
    pub fn run(&mut self, overlay: &Overlay, request: &Request) -> Result<Built> {
        loop {
            let built = self.run_with_all_files(overlay, request)?;
            match &built {
                Built::No { checks, .. } if !overlay.is_empty() && self.may_skip(checks)? => {}
                Built::No { log, .. } => {
                    self.keep_log(log)?;
                    return Ok(built);
                }
                Built::Yes(_) => return Ok(built),
            }
        }
    }

    /// Whether some failed steps object only to what hazmut changed. If so, they are now skipped.
    fn may_skip(&mut self, checks: &[String]) -> Result<bool> {
        if checks.iter().all(|check| self.skipped.contains(check)) {
            return Ok(false);
        }
        let plain = Request { compiles_only: true, ..Request::default() };
        // The app's packaging needs the runtime, and is not what failed.
        let packaging = self.packaging.take();
        let built = self.run_with_all_files(&Overlay::new(), &plain);
        self.packaging = packaging;
        let passes = matches!(built?, Built::Yes(_));
        if passes {
            self.skipped.extend_from_slice(checks);
        }
        Ok(passes)
    }

    /// Builds again whenever the copy lacked something that the build looked for.
    fn run_with_all_files(&mut self, overlay: &Overlay, request: &Request) -> Result<Built> {
        let mut overlay = overlay.clone();
        if request.runtime.is_some() {
            let additions = match named_modules::requiring_runtime(self.project, &overlay) {
                none if none.is_empty() && self.project.build == BuildSystem::Maven => {
                    maven::switch_sources(self.project, &overlay)
                }
                declarations => declarations,
            };
            overlay.extend(additions);
        }
        loop {
            if request.is_mutated {
                self.workspace.sweep()?;
            }
            self.workspace.show(&overlay)?;
            self.workspace.watch_deferred()?;
            let built = self.rerun(request)?;
            let is_broken = matches!(built, Built::No { .. }) && overlay.is_empty();
            if self.workspace.copy_missed(built.failure().as_deref())?
                || is_broken && self.workspace.copy_repository()?
            {
                continue;
            }
            if !request.is_mutated {
                self.workspace.settle()?;
            }
            return Ok(built);
        }
    }

    /// Builds the copy as it is.
    pub fn rerun(&self, request: &Request) -> Result<Built> {
        let request = &Request {
            compiles_only: request.compiles_only || self.packaging.is_some(),
            ..*request
        };
        let started = Instant::now();
        let built = self.with_exchange(|exchange| {
            let agent = request.runtime.map(|runtime| {
                let mutant = request.mutant.map_or(-1, i64::from);
                let (jar, folder) = (runtime.agent_jar.display(), exchange.display());
                format!("-javaagent:{jar}={mutant},{folder}")
            });
            let mut built = match self.project.build {
                BuildSystem::Maven => maven::run(self, request, agent, exchange)?,
                _ => gradle::run(self, request, agent, exchange)?,
            };
            if let Built::Yes(report) = &mut built {
                report.jvms = observed::read_all(exchange, self.project.build)?;
                report.duration = started.elapsed();
            }
            Ok(built)
        })?;
        self.keep_log(match &built {
            Built::No { log, .. } => log,
            Built::Yes(report) => &report.log,
        })?;
        Ok(built)
    }

    /// Lends `work` a folder in which hazmut and the build tool exchange files. Only its owner can
    /// read it, which matters because JVMs report their environment there.
    fn with_exchange<T>(&self, work: impl FnOnce(&Path) -> Result<T>) -> Result<T> {
        self.out.remove("exchange")?;
        let result = work(&self.out.private_folder("exchange")?);
        let room = self.out.ensure_room();
        self.out.remove("exchange")?;
        room.and(result)
    }

    fn keep_log(&self, log: &str) -> Result<()> {
        self.out.write(LOG_FILE, log.as_bytes()).map(drop)
    }

    /// The project's wrapper script if it has one, or else the installed tool.
    fn command(&self, wrapper: &str, installed: &str) -> Result<Command> {
        let root = self.workspace.root();
        let names = if cfg!(windows) {
            vec![format!("{wrapper}.bat"), format!("{wrapper}.cmd")]
        } else {
            vec![wrapper.to_owned()]
        };
        let script = names.iter().map(|it| root.join(it)).find(|it| it.is_file());
        let mut command = match script {
            Some(script) if which::which(&script).is_ok() => Command::new(script),
            // Archives and Windows checkouts lose the permission to execute.
            Some(script) => {
                let mut shell = Command::new(which::which("bash").unwrap_or("sh".into()));
                shell.arg(script);
                shell
            }
            None => Command::new(which::which(installed).ok().with_context(|| {
                format!("the project has no {wrapper}, and {installed} is not on PATH")
            })?),
        };
        command.current_dir(root);
        git::hide_git_variables(&mut command);
        Ok(command)
    }
}

impl Drop for Build<'_> {
    /// A check in the user's own build may read every source file below its root, and so those of
    /// the copy. Maven's do not, and it would compile them all again.
    fn drop(&mut self) {
        if self.project.build == BuildSystem::Gradle {
            let _ = self.workspace.remove_overlay();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_has_one_name_under_every_tool() {
        for (reported, name) in [
            ("scans()", "scans"),
            ("scans(String, int[])[12]", "scans"),
            ("scans{String}[1]", "scans"),
            ("scans()[1][2]", "scans"),
            ("scans[23]", "scans[23]"),
            ("scans[Device@1b6d3586]", "scans[Device]"),
            ("stops (at last)", "stops (at last)"),
            ("stops (at last)()", "stops (at last)"),
        ] {
            assert_eq!(test_id(":test", "a.B", reported).method(), name);
        }
    }
}
