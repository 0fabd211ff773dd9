//! How to start a worker that is like one suite's own test JVM.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::build::observed::Launch;
use crate::build::runtime::{Runtime, class_path_jar};
use crate::build::switched::SwitchedBuild;
use crate::build::tool::Build;
use crate::build::wire;

/// The command line and the first records of a suite's workers.
pub struct WorkerCommand {
    launch: Launch,
    /// Classes of `hazmut.junit`.
    frameworks: Vec<&'static str>,
    /// The part of the class path that the build made.
    project_classes: Vec<PathBuf>,
    class_path_jar: PathBuf,
}

impl WorkerCommand {
    pub fn new(
        suite: &str,
        switched: &SwitchedBuild,
        build: &Build,
        runtime: &Runtime,
    ) -> Result<Self> {
        let jvms = switched.report.jvms.iter().filter(|jvm| jvm.suite.as_deref() == Some(suite));
        let mut forks = jvms.filter_map(|jvm| jvm.launch.clone());
        let mut launch =
            forks.next().context("the build tool started no JVM with JUnit for them")?;
        launch.switched.extend(forks.flat_map(|fork| fork.switched));

        let has = |class| launch.junit.contains_key(class);
        let mut frameworks = Vec::new();
        frameworks.extend(has("org/junit/runner/Runner").then_some("JUnit4"));
        frameworks.extend(has("org/junit/platform/launcher/Launcher").then_some("Platform"));
        let junit: Vec<_> = launch.junit.values().cloned().collect();
        ensure!(!frameworks.is_empty(), "they use neither JUnit 4 nor 5");
        let adapters = runtime.adapters(build.out, &frameworks, &launch.java_home, &junit)?;

        let is_built = |path: &&PathBuf| {
            build.workspace.is_built(path)
                || dunce::canonicalize(path).is_ok_and(|path| launch.switched.contains(&path))
        };
        let mut project_classes: Vec<_> =
            launch.classpath.iter().filter(is_built).cloned().collect();
        // Classes on a module path cannot be loaded anew, so none is.
        if launch.arguments.iter().any(|word| word.starts_with("--module-path")) {
            project_classes.clear();
        }
        // Libraries that scan for classes read this.
        let class_path = env::join_paths(&launch.classpath)?.display().to_string();
        launch.properties.push(("java.class.path".to_owned(), class_path));
        launch.classpath.extend([runtime.agent_jar.clone(), adapters]);

        let name = &blake3::hash(suite.as_bytes()).to_hex()[..12];
        let name = format!("runtime/classpath-{name}.jar");
        Ok(Self {
            class_path_jar: build.out.write(name, &class_path_jar(&launch.classpath)?)?,
            launch,
            frameworks,
            project_classes,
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
        command.arg("-cp").arg(&self.class_path_jar);
        command.arg("hazmut.worker.Worker");
        Ok(command)
    }

    /// Tests are too short for the second compiler or a concurrent collector to pay, and a mocking
    /// library would start another JVM to attach its agent.
    fn tuning(&self) -> impl Iterator<Item = &str> {
        let is_collector =
            |argument: &String| argument.starts_with("-XX:+Use") && argument.ends_with("GC");
        let has_collector = self.launch.arguments.iter().any(is_collector);
        let always = [
            "-XX:TieredStopAtLevel=1",
            // The option above would cut this to a fifth, which a large suite fills.
            "-XX:ReservedCodeCacheSize=240m",
            "-Djdk.attach.allowAttachSelf=true",
        ];
        always.into_iter().chain((!has_collector).then_some("-XX:+UseSerialGC"))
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
