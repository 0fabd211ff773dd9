//! A generated project on disk, with its build.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

use hazmut::build::outcome::Outcome;
use hazmut::build::{junit_xml, outcome};
use walkdir::WalkDir;

use super::grammar::Island;
use super::render::{self, Values};
use crate::run::Project;
use crate::support::cli::{HAZMUT, Ran};
use crate::support::tools::{self, Tool};

/// The worst outcome of each `pkg.Class#method`.
pub type Outcomes = BTreeMap<String, Outcome>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Framework {
    JUnit4,
    Platform,
    TestNg,
}

/// What all islands of a project have in common.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub framework: Framework,
    pub is_gradle: bool,
    pub has_kotlin: bool,
    /// One island keeps its number there. Every test reads it, so most mutants then meet whole suites.
    pub sets_time_zone: bool,
    /// How many classes a JVM runs, or 0 for all.
    fork_every: u64,
}

impl Setup {
    pub fn of(seed: u64) -> Self {
        let framework =
            [Framework::JUnit4, Framework::Platform, Framework::TestNg][(seed % 3) as usize];
        let is_gradle = !(seed / 3).is_multiple_of(3);
        let fork_every =
            if is_gradle && seed % 4 == 3 && framework != Framework::TestNg { 29 } else { 0 };
        let (has_kotlin, sets_time_zone) = (seed / 3 % 3 == 2, seed.is_multiple_of(4));
        Self { framework, is_gradle, has_kotlin, sets_time_zone, fork_every }
    }

    pub fn has_forks(self) -> bool {
        self.fork_every > 0
    }

    fn libraries(self) -> Vec<&'static str> {
        let mut libraries = match self.framework {
            Framework::JUnit4 => vec!["junit:junit:4.13.2"],
            Framework::TestNg => vec!["org.testng:testng:7.10.2"],
            Framework::Platform => vec![
                "junit:junit:4.13.2",
                "org.junit.jupiter:junit-jupiter:5.13.4",
                "org.junit.vintage:junit-vintage-engine:5.13.4",
                "org.junit.platform:junit-platform-launcher:1.13.4",
            ],
        };
        libraries.push("org.greenrobot:eventbus-java:3.3.1");
        let has_specs = self.has_kotlin && self.framework == Framework::Platform;
        libraries.extend(has_specs.then_some("io.kotest:kotest-runner-junit5:5.9.1"));
        libraries
    }

    fn gradle_script(self) -> String {
        let kotlin =
            if self.has_kotlin { "; id 'org.jetbrains.kotlin.jvm' version '2.3.20'" } else { "" };
        let framework = match self.framework {
            Framework::JUnit4 => "useJUnit { excludeCategories 'support.Slow' }",
            Framework::Platform => "useJUnitPlatform { excludeTags 'support.Slow' }",
            Framework::TestNg => "useTestNG { excludeGroups 'support.Slow'; preserveOrder = true }",
        };
        format!(
            "plugins {{ id 'java'{kotlin} }}
            repositories.mavenCentral()
            dependencies {{ implementation '{}' }}
            test {{ {framework}; forkEvery = {}; include '**/*Test.class'; ignoreFailures = true; jvmArgs '-XX:TieredStopAtLevel=1' }}
            if (hasProperty('scratch')) test.systemProperty('java.io.tmpdir', scratch)",
            self.libraries().join("', '"),
            self.fork_every
        )
    }

    fn pom(self) -> String {
        let dependency = |library: &str| {
            let [group, name, version] = library.split(':').collect::<Vec<_>>()[..] else {
                unreachable!()
            };
            format!(
                "<dependency><groupId>{group}</groupId><artifactId>{name}</artifactId><version>{version}</version></dependency>"
            )
        };
        format!(
            "<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>islands</artifactId><version>1</version>
            <properties><maven.compiler.release>17</maven.compiler.release></properties>
            <dependencies>{}</dependencies>
            <build><plugins>
              <plugin><artifactId>maven-resources-plugin</artifactId><version>3.3.1</version></plugin>
              <plugin><artifactId>maven-compiler-plugin</artifactId><version>3.13.0</version></plugin>
              <plugin><artifactId>maven-surefire-plugin</artifactId><version>3.5.2</version><configuration>
                <runOrder>alphabetical</runOrder><excludedGroups>support.Slow</excludedGroups>
                <testFailureIgnore>true</testFailureIgnore><argLine>-XX:TieredStopAtLevel=1</argLine>
              </configuration></plugin>
            </plugins></build></project>",
            String::from_iter(self.libraries().into_iter().map(dependency))
        )
    }
}

pub struct Checkout {
    pub project: Project,
    is_gradle: bool,
}

impl Checkout {
    /// Without `values`, each check records what it sees.
    pub fn of(setup: Setup, islands: &[Island], values: Option<&Values>) -> Self {
        let project = Project::copy_to("tests/projects/islands", "project");
        if setup.is_gradle {
            project.write("build.gradle", &setup.gradle_script());
            project.write("settings.gradle", "pluginManagement.repositories.mavenCentral()");
            project.write("gradle.properties", "kotlin.compiler.execution.strategy=in-process");
        } else {
            project.write("pom.xml", &setup.pom());
        }
        for (path, text) in islands.iter().flat_map(|island| render::files(island, values)) {
            project.write(&path, &text);
        }
        Self { project, is_gradle: setup.is_gradle }
    }

    pub fn replace_island(&self, island: &Island, values: &Values) {
        for top in ["src/main/java", "src/main/kotlin", "src/test/java", "src/test/kotlin", "data"]
        {
            _ = fs::remove_dir_all(self.project.root.join(top).join(island.name()));
        }
        for (path, text) in render::files(island, Some(values)) {
            self.project.write(&path, &text);
        }
    }

    /// Runs the build's own tests, with nothing of hazmut's, and with nothing left from another run.
    pub fn test(&self) -> Outcomes {
        let mut build =
            if self.is_gradle { tools::command("gradle", &[Tool::Gradle]) } else { tools::mvn() };
        let scratch = tempfile::tempdir().unwrap();
        build.current_dir(&self.project.root).args(["--quiet", "test"]);
        Project::tune(&mut build);
        let option = if self.is_gradle { "-Pscratch" } else { "-Djava.io.tmpdir" };
        build.arg(format!("{option}={}", scratch.path().display()));
        let ran = Ran::of(&mut build);
        assert_eq!(ran.code, Some(0), "{}{}", ran.stdout, ran.stderr);
        let mut all = outcome::Outcomes::default();
        for entry in WalkDir::new(&self.project.root).into_iter().flatten() {
            let name = entry.file_name().to_str().unwrap();
            if name.starts_with("TEST-")
                && name.ends_with(".xml")
                && !entry.path().parent().unwrap().ends_with("junitreports")
            {
                junit_xml::read("", &fs::read_to_string(entry.path()).unwrap(), &mut all).unwrap();
            }
        }
        let mut outcomes = Outcomes::new();
        // Gradle reports a class that is switched off under a name of its own.
        for (test, outcome) in all.iter().filter(|(test, _)| test.class.contains("island")) {
            let known = outcomes.entry(declared(&test.to_string())).or_default();
            *known = outcome.clone().max(known.clone());
        }
        outcomes
    }

    pub fn recorded_values(&self) -> Values {
        let mut values = Values::new();
        for line in fs::read_to_string(self.project.root.join("recorded.txt")).unwrap().lines() {
            let (check, value) = line.split_once(' ').unwrap();
            values.entry(check.parse().unwrap()).or_default().insert(value.to_owned());
        }
        values
    }

    /// `HAZMUT_BINARY` names another hazmut to look for faults in.
    pub fn hazmut(&self, subcommand: &str, arguments: &str) -> Ran {
        let binary = env::var_os("HAZMUT_BINARY").unwrap_or(HAZMUT.into());
        let mut command: Command = tools::command(binary, &[Tool::Maven, Tool::Gradle]);
        command.arg(subcommand).arg(&self.project.root).args(arguments.split_whitespace());
        Project::tune(&mut command);
        Ran::of(&mut command)
    }

    pub fn keep(self) -> PathBuf {
        self.project.keep()
    }
}

/// A test's name without its case. Every generated test is `test` and a number, whatever its report adds.
pub fn declared(test: &str) -> String {
    let (class, method) = test.split_once('#').unwrap_or((test, ""));
    let class = class.split('[').next().unwrap();
    let end = method
        .find(|letter: char| !letter.is_alphanumeric() && letter != '*')
        .unwrap_or(method.len());
    format!("{class}#{}", &method[..end])
}
