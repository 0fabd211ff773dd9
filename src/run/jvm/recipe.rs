//! How to start a worker that is like one suite's own test JVM.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::run::build::Build;
use crate::run::build::observed::{Launch, is_junit};
use crate::run::runtime::Runtime;
use crate::run::wire;

pub struct Recipe {
    launch: Launch,
    /// Classes of `hazmut.junit`.
    frameworks: Vec<&'static str>,
    /// The part of the class path that the build made.
    project_classes: Vec<PathBuf>,
    /// Holds the class path, which may be too long for a command line. Java 8 reads no such file.
    argument_file: Option<PathBuf>,
}

impl Recipe {
    pub fn new(mut launch: Launch, suite: &str, build: &Build, runtime: &Runtime) -> Result<Self> {
        let junit = launch.classpath.iter().filter(|jar| is_junit(jar));
        let junit: Vec<_> = junit.cloned().collect();
        let has = |starts: &[&str]| {
            let mut names = junit.iter().filter_map(|jar| jar.file_name()?.to_str());
            names.any(|name| starts.iter().any(|start| name.starts_with(start)))
        };
        let mut frameworks = Vec::new();
        frameworks.extend(has(&["junit-4", "junit.jar"]).then_some("JUnit4"));
        frameworks.extend(has(&["junit-platform-launcher"]).then_some("Platform"));
        ensure!(!frameworks.is_empty(), "they use neither JUnit 4 nor 5");
        let adapters = runtime.adapters(build.out, &frameworks, &launch.java_home, &junit)?;

        let workspace = &build.workspace;
        let is_built = |path: &&PathBuf| {
            path.starts_with(workspace.root()) && path.exists() && !workspace.is_copied(path)
        };
        let project_classes = launch.classpath.iter().filter(is_built).cloned().collect();
        launch
            .classpath
            .extend([runtime.agent_jar.clone(), adapters]);

        let mut argument_file = None;
        if !launch.is_java_8 {
            let classpath = env::join_paths(&launch.classpath)?;
            let quoted = classpath.to_string_lossy().replace('\\', "\\\\");
            let text = format!("-cp \"{}\"\n", quoted.replace('"', "\\\""));
            let name = &blake3::hash(suite.as_bytes()).to_hex()[..12];
            let name = format!("runtime/classpath-{name}.txt");
            argument_file = Some(build.out.write(name, text.as_bytes())?);
        }
        Ok(Self {
            launch,
            frameworks,
            project_classes,
            argument_file,
        })
    }

    pub(super) fn command(&self, scratch: &Path) -> Result<Command> {
        let launch = &self.launch;
        let mut command = Command::new(launch.java_home.join("bin/java"));
        command.current_dir(&launch.folder).env_clear();
        command.envs(launch.variables.iter().map(|(key, value)| (key, value)));
        command.args(self.tuning());
        command.arg(format!("-Djava.io.tmpdir={}", scratch.display()));
        // Last, so that they win.
        command.args(&launch.arguments);
        match &self.argument_file {
            Some(file) => command.arg(format!("@{}", file.display())),
            None => command.arg("-cp").arg(env::join_paths(&launch.classpath)?),
        };
        command.arg("hazmut.worker.Worker");
        Ok(command)
    }

    /// Tests are too short for the second compiler or a concurrent collector to pay, and a mocking
    /// library would start another JVM to attach its agent.
    fn tuning(&self) -> impl Iterator<Item = &str> {
        let is_collector = |it: &String| it.starts_with("-XX:+Use") && it.ends_with("GC");
        let has_collector = self.launch.arguments.iter().any(is_collector);
        let always = [
            "-XX:TieredStopAtLevel=1",
            "-Djdk.attach.allowAttachSelf=true",
        ];
        always
            .into_iter()
            .chain((!has_collector).then_some("-XX:+UseSerialGC"))
    }

    /// The records that a new worker gets first.
    pub(super) fn setup(&self) -> String {
        let mut records = String::new();
        for (key, value) in &self.launch.properties {
            records += &wire::encode(["property", key, value]);
        }
        for path in &self.project_classes {
            records += &wire::encode(["project-classes", &path.to_string_lossy()]);
        }
        for name in &self.frameworks {
            records += &wire::encode(["framework", &format!("hazmut.junit.{name}")]);
        }
        records
    }
}
