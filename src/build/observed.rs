//! What runtime/hazmut/agent/Agent.java saw inside the build tool's test JVMs.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use percent_encoding::percent_decode_str;

use smol_str::SmolStr;
use tracing::debug;
use walkdir::WalkDir;

use super::events::{Decoder, Event};
use super::names::{Name, Namer};
use super::outcome::Outcome;
use super::wire;
use crate::coverage::state::Key;
use crate::coverage::surroundings::OPTION_VARIABLES;
use crate::emit::Hits;
use crate::project::BuildSystem;
use crate::results::TestId;

/// Options that tie a JVM to the build tool, a debugger or a coverage tool.
const FOREIGN_ARGUMENTS: [&str; 7] = [
    "hazmut-agent.jar",
    "intellij-coverage-agent",
    "kover-jvm-agent",
    "jacocoagent",
    "org.jacoco.agent",
    "-agentlib:jdwp",
    "-Djava.security.manager=worker.org.gradle",
];

const TOOL_PROPERTIES: [&str; 3] =
    ["java.class.path", "java.security.manager", "surefire.real.class.path"];

/// One JVM that the build tool started.
#[derive(Default)]
pub struct ObservedJvm {
    /// `None` for a JVM that is no suite's own, such as Maven's.
    pub suite: Option<String>,
    /// `None` if it never loaded a test framework.
    pub launch: Option<Launch>,
    /// Its tests by their framework's own names, in the order in which they ended.
    pub tests: Vec<(TestId, Outcome)>,
    /// The test that began and never ended.
    pub unfinished: Option<TestId>,
    /// It was ended because that test hung.
    pub has_hung: bool,
    pub hits: Hits,
    /// The files, variables and properties that it read.
    pub reads: BTreeSet<Key>,
    /// The setting of the switch that the code under test reported.
    pub echo: Option<i64>,
}

/// The root that a JVM's events are about, and the namers of all so far.
#[derive(Default)]
struct Roots {
    current: SmolStr,
    namers: HashMap<SmolStr, Namer>,
    failures: Vec<(SmolStr, String)>,
}

impl ObservedJvm {
    fn note(&mut self, event: Event, roots: &mut Roots) {
        let id = |root: &SmolStr, name: Name| TestId {
            suite: self.suite.as_deref().unwrap_or_default().into(),
            within: if *root == name.class { SmolStr::default() } else { root.clone() },
            class: name.class,
            method: name.method,
        };
        match event {
            Event::Root(root) => roots.current = root,
            Event::RootFailed(trace) => roots.failures.push((roots.current.clone(), trace)),
            Event::Started(name) => self.unfinished = Some(id(&roots.current, name)),
            Event::Ended(name, outcome) => {
                let method = roots.namers.entry(roots.current.clone()).or_default().unique(&name);
                self.tests.push((id(&roots.current, Name { method, ..name }), outcome));
                self.unfinished = None;
            }
            Event::Seen(_, seen) => self.reads.extend(&seen.access.reads - &seen.access.writes),
            Event::RootEnded { .. } | Event::RootSkipped => {}
        }
    }

    /// A failure outside any one test counts against all of its root's, or stands for them.
    fn fail_root(&mut self, root: &SmolStr, trace: String) {
        if !self.tests.iter().any(|(test, _)| test.root() == root) {
            let suite = self.suite.as_deref().unwrap_or_default();
            self.tests.push((TestId::parse(suite, root), Outcome::Skipped));
        }
        for (_, outcome) in self.tests.iter_mut().filter(|(test, _)| test.root() == root) {
            if outcome.failure().is_none() {
                *outcome = Outcome::Failed(trace.clone());
            }
        }
    }
}

/// All that it takes to start a JVM like the build tool's. It holds the environment, and so is
/// neither stored nor printed.
#[derive(Clone, Default)]
pub struct Launch {
    pub java_home: PathBuf,
    pub folder: PathBuf,
    pub arguments: Vec<String>,
    pub variables: Vec<(String, String)>,
    /// Set after the JVM had started.
    pub properties: Vec<(String, String)>,
    pub classpath: Vec<PathBuf>,
    /// The jars in which the JVM found some of JUnit's classes, by the class.
    pub junit: BTreeMap<String, PathBuf>,
    /// The jars and folders from which it loaded classes with a mutant or a probe.
    pub switched: Vec<PathBuf>,
    /// How the build tool set the test framework up: each is a kind, such as `framework`, and its values.
    pub settings: Vec<Vec<String>>,
}

impl Launch {
    /// Properties that came from a variable stay in it. They may hold a password, and any user can
    /// read a command line.
    fn keep_in_variable(&mut self, key: &str, value: &str) {
        let is_from_there = |argument: &mut String| {
            argument.starts_with("-D") && value.split_whitespace().any(|word| word == argument)
        };
        let properties: Vec<_> = self.arguments.extract_if(.., is_from_there).collect();
        if !properties.is_empty() {
            self.variables.push((key.to_owned(), properties.join(" ")));
        }
    }
}

/// In the order in which they started.
pub(super) fn read_all(
    folder: &Path,
    tool: BuildSystem,
    decoder: &Decoder,
) -> Result<Vec<ObservedJvm>> {
    let mut jvms = Vec::new();
    for entry in WalkDir::new(folder).max_depth(1).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            let mut jvm = read(&String::from_utf8_lossy(&fs::read(path)?), decoder.clone());
            // Surefire turns assertions on through its class loader.
            if let (Some(launch), BuildSystem::Maven) = (&mut jvm.launch, tool) {
                launch.arguments.insert(0, "-ea".to_owned());
            }
            jvms.push(jvm);
        }
    }
    Ok(jvms)
}

fn read(text: &str, mut decoder: Decoder) -> ObservedJvm {
    let (mut jvm, mut launch, mut roots) = <(ObservedJvm, Launch, Roots)>::default();
    for record in text.lines().filter_map(wire::decode) {
        let pair = |key: &str, value: &str| (key.to_owned(), value.to_owned());
        let fields: Vec<_> = record.iter().map(String::as_str).collect();
        match fields[..] {
            ["home", home] => launch.java_home = home.into(),
            ["folder", folder] => launch.folder = folder.into(),
            ["argument", text]
                if !FOREIGN_ARGUMENTS.iter().any(|foreign| text.contains(foreign)) =>
            {
                launch.arguments.push(text.to_owned());
            }
            ["variable", key, value] if OPTION_VARIABLES.contains(&key) => {
                launch.keep_in_variable(key, value);
            }
            ["variable", key, value] => launch.variables.push(pair(key, value)),
            ["property", key, value] if !TOOL_PROPERTIES.contains(&key) => {
                launch.properties.push(pair(key, value));
            }
            ["classpath", paths] => {
                let is_own = |path: &PathBuf| {
                    !path.as_os_str().is_empty() && !path.ends_with("gradle-worker.jar")
                };
                launch.classpath = env::split_paths(paths).filter(is_own).collect();
            }
            ["jar", jar] => {
                let jar = PathBuf::from(jar);
                let mut known = launch.classpath.iter();
                if !known.any(|path| path.file_name() == jar.file_name()) && holds_junit(&jar) {
                    launch.classpath.push(jar);
                }
            }
            ["junit", class, jar] => _ = launch.junit.insert(class.to_owned(), jar.into()),
            ["switched", url] => launch.switched.extend(path_of(url)),
            ["setting", ..] => launch.settings.push(record[1..].to_vec()),
            ["suite", name] if !name.is_empty() => jvm.suite = Some(name.to_owned()),
            ["hits", field] => jvm.hits = wire::hits(field, decoder.numbering()),
            ["echo", number] => jvm.echo = number.parse().ok(),
            ["fault", cause] => {
                debug!("the agent failed: {cause}");
                (launch.classpath, jvm.tests, jvm.unfinished) = Default::default();
            }
            ["hung"] => jvm.has_hung = true,
            _ => decoder.read(&fields).into_iter().for_each(|event| jvm.note(event, &mut roots)),
        }
    }
    for (root, trace) in roots.failures.into_iter().filter(|(root, _)| !root.is_empty()) {
        jvm.fail_root(&root, trace);
    }
    ObservedJvm { launch: (!launch.classpath.is_empty()).then_some(launch), ..jvm }
}

fn path_of(url: &str) -> Option<PathBuf> {
    let path = percent_decode_str(url.strip_prefix("file:")?).decode_utf8_lossy();
    let drive = path.strip_prefix('/').filter(|_| cfg!(windows));
    dunce::canonicalize(drive.unwrap_or(&path)).ok()
}

/// Whether a jar that the build tool added is JUnit or something that JUnit needs, and not a part
/// of the tool itself.
fn holds_junit(jar: &Path) -> bool {
    let packages =
        ["org/junit/", "org/opentest4j/", "org/apiguardian/", "org/hamcrest/", "org/jspecify/"];
    let archive = fs::File::open(jar).ok().and_then(|file| zip::ZipArchive::new(file).ok());
    archive.is_some_and(|archive| {
        let mut names = archive.file_names().flatten();
        names.any(|name| packages.iter().any(|package| name.starts_with(package)))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_password_in_a_variable_stays_off_the_command_line() {
        let records = [
            wire::encode(["argument", "-Dproxy.password=secret"]),
            wire::encode(["argument", "-Xss2m"]),
            wire::encode(["variable", "JAVA_TOOL_OPTIONS", "-Dproxy.password=secret -Xss2m"]),
            wire::encode(["classpath", "junit.jar"]),
        ];
        let launch = read(&records.concat(), Decoder::default()).launch.unwrap();
        assert_eq!(launch.arguments, ["-Xss2m"]);
        assert_eq!(launch.variables[0].1, "-Dproxy.password=secret");
    }
}
