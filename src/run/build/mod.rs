//! The project's own build tool, asked to compile the copy and to run its tests.

pub mod diagnostics;
mod gradle;
pub mod junit_xml;
mod maven;
pub mod observed;

use std::collections::{BTreeMap, HashSet};
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use regex::Regex;
use smol_str::SmolStr;

use self::observed::ObservedJvm;
use super::executor::{Ending, Outcome};
use super::runtime::Runtime;
use super::workspace::{Overlay, Workspace};
use crate::out::Out;
use crate::project::{BuildSystem, Project, git};
use crate::results::TestId;
use crate::source::RelativePath;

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
    /// The Android variant, such as `freeDebug`.
    pub variant: Option<String>,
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
    No { log: String },
}

/// A suite is what one kind of test JVM runs: a Gradle test task, or a Maven module.
pub struct Report {
    /// In the order they ran in, each name once.
    pub order: Vec<TestId>,
    pub outcomes: BTreeMap<TestId, Outcome>,
    pub ending: Ending,
    pub saw_marker: bool,
    pub jvms: Vec<ObservedJvm>,
    /// `None` if the build tool does not tell.
    compiled: Option<Compiled>,
    /// Tests that were skipped, though no assumption of theirs failed.
    dropped: Vec<TestId>,
    pub duration: Duration,
    pub log: String,
}

struct Compiled {
    files: HashSet<RelativePath>,
    /// Builds of their own, of whose files nothing is known.
    included_builds: Vec<RelativePath>,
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
            Some(test) if self.ending == Ending::Finished => Ending::Crashed {
                during: vec![test.clone()],
                log: "exit status: 0".to_owned(),
            },
            _ => self.ending.clone(),
        }
    }

    pub fn left_uncompiled(&self, file: &RelativePath) -> bool {
        self.compiled.as_ref().is_some_and(|compiled| {
            let holds = |build| file.starts_with(build);
            !compiled.files.contains(file) && !compiled.included_builds.iter().any(holds)
        })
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
    pub fn new(
        project: &'a Project,
        out: &'a Out,
        originals: Overlay,
        variant: Option<String>,
    ) -> Result<Self> {
        ensure!(
            project.build != BuildSystem::None,
            "{} has no Gradle or Maven build, which running its tests needs",
            project.root.display()
        );
        Ok(Self {
            project,
            out,
            workspace: Workspace::open(project, out, originals)?,
            variant,
            packaging: None,
        })
    }

    /// Builds the user's project with `overlay` on it.
    pub fn run(&mut self, overlay: &Overlay, request: &Request) -> Result<Built> {
        let mut overlay = overlay.clone();
        if request.runtime.is_some() && self.project.build == BuildSystem::Maven {
            overlay.extend(maven::switch_sources(self.project, &overlay));
        }
        if request.is_mutated {
            self.workspace.sweep()?;
        }
        self.workspace.show(&overlay)?;
        let built = self.rerun(request)?;
        if !request.is_mutated {
            self.workspace.settle()?;
        }
        Ok(built)
    }

    /// Builds the copy as it is.
    pub fn rerun(&self, request: &Request) -> Result<Built> {
        let request = &Request {
            compiles_only: request.compiles_only || self.packaging.is_some(),
            ..*request
        };
        // Only its owner can read it, which matters because JVMs report their environment here.
        self.out.remove("exchange")?;
        let exchange = self.out.private_folder("exchange")?;
        let agent = request.runtime.map(|runtime| {
            let mutant = request.mutant.map_or(-1, i64::from);
            let (jar, folder) = (runtime.agent_jar.display(), exchange.display());
            format!("-javaagent:{jar}={mutant},{folder}")
        });
        let started = Instant::now();
        let built = match self.project.build {
            BuildSystem::Maven => maven::run(self, request, agent),
            _ => gradle::run(self, request, agent, &exchange),
        };
        let jvms = observed::read_all(&exchange, self);
        let room = self.out.ensure_room();
        self.out.remove("exchange")?;
        room?;
        let mut built = built?;
        let log = match &mut built {
            Built::No { log } => log,
            Built::Yes(report) => {
                report.jvms = jvms?;
                report.duration = started.elapsed();
                &report.log
            }
        };
        self.out.write("build.log", log.as_bytes())?;
        Ok(built)
    }

    /// The error for a build that fails with no mutant in it.
    pub fn failed(&self, what: &str, log: &str) -> anyhow::Error {
        let whole = self.out.path().join("build.log");
        let (excerpt, whole) = (self.excerpt(log), whole.display());
        BaselineFailed(format!(
            "{what}:\n\n{excerpt}\n\nThe whole log is in {whole}"
        ))
        .into()
    }

    /// The part of a log that says why the build failed, with paths that lead to the user's files.
    fn excerpt(&self, log: &str) -> String {
        let copy = self.workspace.root().to_string_lossy();
        diagnostics::excerpt(log).replace(&*copy, &self.project.root.to_string_lossy())
    }

    /// The project's wrapper script if it has one, or else the installed tool.
    fn command(&self, wrapper: &str, installed: &str) -> Result<Command> {
        let root = self.workspace.root();
        let names = match cfg!(windows) {
            true => vec![format!("{wrapper}.bat"), format!("{wrapper}.cmd")],
            false => vec![wrapper.to_owned()],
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

    fn relative(&self, path: &Path) -> Option<RelativePath> {
        let path = dunce::canonicalize(path).ok()?;
        let path = path.strip_prefix(self.workspace.root()).ok()?;
        Some(RelativePath::new(path))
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
