//! How to start a worker that is like one suite's own test JVM.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result};

use crate::build::invocation::EXCHANGE;
use crate::build::observed::Launch;
use crate::build::runtime::{Runtime, class_path_jar};
use crate::build::switched::SwitchedBuild;
use crate::build::tool::Build;
use crate::build::wire;

/// What tests keep in these folders must not outlast their JVM.
const SCRATCH_PROPERTIES: [&str; 2] = ["java.io.tmpdir", "java.util.prefs.userRoot"];

/// The command line and the first records of a suite's workers.
pub struct WorkerCommand {
    launch: Launch,
    /// The class that starts its test framework.
    framework: String,
    agent_jar: PathBuf,
    /// The part of the class path that the build made.
    reloadable: Vec<PathBuf>,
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
            forks.next().context("the build tool started no JVM with a test framework for them")?;
        for fork in forks {
            launch.switched.extend(fork.switched);
            launch.settings.extend(Vec::from_iter(
                fork.settings.into_iter().filter(|setting| !launch.settings.contains(setting)),
            ));
        }
        drop_scratch_folders(&mut launch, suite, build);

        let frameworks = launch.settings.iter().filter(|setting| setting[0] == "framework");
        let [name] =
            Vec::from_iter(frameworks.map(|setting| setting[1].clone()))
                .try_into()
                .ok()
                .context("they do not use just one of JUnit 4, the JUnit Platform and TestNG")?;
        let junit: Vec<_> = launch.junit.values().cloned().collect();
        let adapter = runtime.adapter(build.out, &name, &launch.java_home, &junit)?;

        let is_built = |path: &&PathBuf| {
            build.workspace.is_built(path)
                || dunce::canonicalize(path).is_ok_and(|path| launch.switched.contains(&path))
        };
        let mut reloadable: Vec<_> = launch.classpath.iter().filter(is_built).cloned().collect();
        // Classes on a module path cannot be loaded anew, so none is.
        if launch.arguments.iter().any(|word| word.starts_with("--module-path")) {
            reloadable.clear();
        }
        // Libraries that scan for classes read this.
        let class_path = env::join_paths(&launch.classpath)?.display().to_string();
        launch.properties.push(("java.class.path".to_owned(), class_path));
        launch.classpath.push(adapter);

        let hash = &blake3::hash(suite.as_bytes()).to_hex()[..12];
        let jar = format!("runtime/classpath-{hash}.jar");
        Ok(Self {
            class_path_jar: build.out.write(jar, &class_path_jar(&launch.classpath)?)?,
            launch,
            framework: format!("hazmut.frameworks.{name}"),
            agent_jar: runtime.agent_jar.clone(),
            reloadable,
        })
    }

    pub(super) fn command(&self, scratch: &Path) -> Result<Command> {
        let launch = &self.launch;
        // The build tool makes it for the tests, so it may have gone with what they left.
        fs::create_dir_all(&launch.folder)?;
        let mut command = Command::new(launch.java_home.join("bin/java"));
        command.current_dir(&launch.folder).env_clear();
        command.envs(launch.variables.iter().map(|(key, value)| (key, value)));
        command.args(self.tuning());
        command.args(SCRATCH_PROPERTIES.map(|name| format!("-D{name}={}", scratch.display())));
        command.arg(format!("-javaagent:{}", self.agent_jar.display()));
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
        for path in BTreeSet::from_iter(self.reloadable.iter().chain(&self.launch.switched)) {
            records += &wire::encode(["project-classes", &path.to_string_lossy()]);
        }
        for path in &self.reloadable {
            records += &wire::encode(["reloadable", &path.to_string_lossy()]);
        }
        for setting in &self.launch.settings {
            records +=
                &wire::encode(["setting"].into_iter().chain(setting.iter().map(String::as_str)));
        }
        records + &wire::encode(["framework", &self.framework])
    }
}

/// Takes out the folders that the build tool or hazmut gave the build's JVM. Each worker has its own.
fn drop_scratch_folders(launch: &mut Launch, suite: &str, build: &Build) {
    let suites = build.plan.suites.iter().filter(|own| own.name == suite);
    let of_tool = suites.filter_map(|own| Some(build.workspace.root().join(own.scratch.as_ref()?)));
    let folders: Vec<_> = of_tool.chain([build.out.path().join(EXCHANGE)]).collect();
    let is_scratch = |name: &str, value: &str| {
        SCRATCH_PROPERTIES.contains(&name)
            && folders.iter().any(|folder| Path::new(value).starts_with(folder))
    };
    launch.properties.retain(|(name, value)| !is_scratch(name, value));
    launch.arguments.retain(|argument| {
        let property = argument.strip_prefix("-D").and_then(|rest| rest.split_once('='));
        !property.is_some_and(|(name, value)| is_scratch(name, value))
    });
}
