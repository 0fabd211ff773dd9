//! The JDKs and build tools that `scripts/setup` provides, and libraries from Maven Central.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

/// What `scripts/setup` provides.
#[derive(Clone, Copy, Debug)]
pub enum Tool {
    Jdk,
    /// The oldest that hazmut supports.
    Jdk8,
    Maven,
    Gradle,
    Kotlin,
    /// With the programs that keep it in namespaces.
    Adb,
    Chromium,
}

/// The Android SDK: the user's own, or a stub.
pub fn android_sdk() -> PathBuf {
    let sdk = Tool::Jdk.link().with_file_name("android");
    assert!(sdk.is_dir(), "this test needs an Android SDK: run scripts/setup");
    sdk
}

impl Tool {
    /// The folder that holds the tool's `bin/`. Panics with the remedy if it is not set up.
    pub fn home(self) -> PathBuf {
        let home = self.link();
        assert!(
            home.join("bin").is_dir(),
            "this test needs {self:?}, which is not at {}: run scripts/setup",
            home.display()
        );
        home
    }

    /// One of the tool's programs, such as `javac`, in the environment of [`command`].
    pub fn command(self, program: &str) -> Command {
        command(self.home().join("bin").join(program), &[])
    }

    fn link(self) -> PathBuf {
        let cache = env::var_os("XDG_CACHE_HOME")
            .filter(|folder| !folder.is_empty())
            .map(PathBuf::from)
            .unwrap_or_else(|| env::home_dir().expect("a home folder").join(".cache"));
        cache.join("hazmut-dev/tools").join(format!("{self:?}").to_lowercase())
    }
}

/// A command that finds the JDK and the tools it `needs` first on its PATH.
pub fn command(program: impl AsRef<OsStr>, needs: &[Tool]) -> Command {
    let inherited = env::var_os("PATH").unwrap_or_default();
    let folders = needs
        .iter()
        .chain([&Tool::Jdk])
        .map(|tool| tool.home().join("bin"))
        .chain(env::split_paths(&inherited));
    let mut command = Command::new(program);
    command.env("JAVA_HOME", Tool::Jdk.home()).env("PATH", join(folders));
    command
}

pub fn java() -> Command {
    Tool::Jdk.command("java")
}

pub fn javac() -> Command {
    Tool::Jdk.command("javac")
}

pub fn mvn() -> Command {
    Tool::Maven.command("mvn")
}

pub fn kotlinc() -> Command {
    Tool::Kotlin.command("kotlinc")
}

/// What the output of [`kotlinc`] needs at run time.
pub fn kotlin_stdlib() -> PathBuf {
    Tool::Kotlin.home().join("lib/kotlin-stdlib.jar")
}

/// The framework classes of API 34, hidden members included.
pub fn android_all() -> PathBuf {
    artifact("android-all")
}

/// The jar of `group:artifact:version`, or the classes of `group:artifact:version:aar`.
pub fn artifact(coordinates: &str) -> PathBuf {
    fetch(&[coordinates]).remove(0)
}

/// The jars of some artifacts and of all that they depend on.
pub fn with_dependencies(coordinates: &[&str]) -> Vec<PathBuf> {
    fetch(&[&["--transitive"], coordinates].concat())
}

/// Paths as one class path or PATH.
pub fn join(paths: impl IntoIterator<Item = impl AsRef<OsStr>>) -> OsString {
    env::join_paths(paths).expect("no path holds the separator")
}

fn fetch(arguments: &[&str]) -> Vec<PathBuf> {
    // Maven 3.8 does not lock its local repository against a second download of the same file.
    static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
    let _turn = ONE_AT_A_TIME.lock().unwrap_or_else(PoisonError::into_inner);

    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("scripts/classpath");
    let output =
        command(script, &[Tool::Maven]).args(arguments).output().expect("scripts/classpath starts");
    assert!(
        output.status.success(),
        "could not fetch {arguments:?}:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    env::split_paths(String::from_utf8_lossy(&output.stdout).trim_end()).collect()
}
