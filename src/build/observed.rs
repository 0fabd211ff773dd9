//! What runtime/hazmut/agent/Agent.java saw inside the build tool's test JVMs.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::Result;
use percent_encoding::percent_decode_str;

use super::wire;
use crate::emit::{Hits, Numbering};
use crate::project::BuildSystem;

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

/// The JVM lists what these hold among its arguments.
const OPTION_VARIABLES: [&str; 3] = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

const TOOL_PROPERTIES: [&str; 3] =
    ["java.class.path", "java.security.manager", "surefire.real.class.path"];

/// One JVM that the build tool started.
pub struct ObservedJvm {
    /// `None` for a JVM that is no suite's own, such as Maven's.
    pub suite: Option<String>,
    /// `None` if it never loaded JUnit.
    pub launch: Option<Launch>,
    pub hits: Hits,
    /// The setting of the switch that the code under test reported.
    pub echo: Option<i64>,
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

pub(super) fn read_all(
    folder: &Path,
    tool: BuildSystem,
    numbering: Numbering,
) -> Result<Vec<ObservedJvm>> {
    let mut jvms = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "txt") {
            let mut jvm = read(&String::from_utf8_lossy(&fs::read(path)?), numbering);
            // Surefire turns assertions on through its class loader.
            if let (Some(launch), BuildSystem::Maven) = (&mut jvm.launch, tool) {
                launch.arguments.insert(0, "-ea".to_owned());
            }
            jvms.push(jvm);
        }
    }
    Ok(jvms)
}

fn read(text: &str, numbering: Numbering) -> ObservedJvm {
    let (mut launch, mut hits, mut suite, mut echo) = (Launch::default(), Hits::new(), None, None);
    for record in text.lines().filter_map(wire::decode) {
        let pair = |key: &str, value: &str| (key.to_owned(), value.to_owned());
        match record.iter().map(String::as_str).collect::<Vec<_>>()[..] {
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
            ["suite", name] if !name.is_empty() => suite = Some(name.to_owned()),
            ["hits", field] => hits = wire::hits(field, numbering),
            ["echo", number] => echo = number.parse().ok(),
            _ => {}
        }
    }
    ObservedJvm { suite, launch: (!launch.classpath.is_empty()).then_some(launch), hits, echo }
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
        let launch = read(&records.concat(), Numbering::default()).launch.unwrap();
        assert_eq!(launch.arguments, ["-Xss2m"]);
        assert_eq!(launch.variables[0].1, "-Dproxy.password=secret");
    }
}
