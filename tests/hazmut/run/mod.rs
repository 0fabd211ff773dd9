//! `hazmut run`, on the samples and on the small projects in tests/projects.
//!
//! Each place in those projects that a test is about ends in `// case: NAME`. Builds are slow, so
//! the tests of a module share one run where they can.

mod agreement;
mod android;
mod bad_input;
pub mod chart;
mod copy;
mod device;
mod frameworks;
mod gradle;
mod interruption;
mod logs;
pub mod maven;
mod parts;
mod plugins;
mod reactor;
mod rebuild;
mod secrets;
mod surroundings;
mod verdicts;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::{Mutex, MutexGuard, PoisonError};

use hazmut::results::{MutantRecord, RESULTS_FILE, Results, Status, Verdict};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::support::cli::Ran;
use crate::support::tools::{self, Tool};

const MAVEN_OPTIONS: &str = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC";
/// Every project gets the same daemon, which lasts from one module of tests to the next.
const GRADLE_OPTIONS: &str = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC \
    -Dorg.gradle.daemon.idletimeout=360000 \
    \"-Dorg.gradle.jvmargs=-Xmx4g -XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=400m -XX:+UseSerialGC\"";

/// A copy of a project, in a folder with a space in its name.
pub struct Project {
    folder: TempDir,
    pub root: PathBuf,
}

impl Project {
    pub fn copy(from: &str) -> Self {
        Self::copy_to(from, "my app")
    }

    pub fn copy_to(from: &str, place: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = dunce::canonicalize(folder.path()).unwrap().join(place);
        let from = Path::new(env!("CARGO_MANIFEST_DIR")).join(from);
        let is_output = |name: &str| ["target", "build", ".gradle", "hazmut-out"].contains(&name);
        let walk = WalkDir::new(&from).into_iter();
        for entry in walk.filter_entry(|entry| !is_output(entry.file_name().to_str().unwrap())) {
            let path = entry.unwrap().into_path();
            let copy = root.join(path.strip_prefix(&from).unwrap());
            if path.is_dir() {
                fs::create_dir_all(copy).unwrap()
            } else {
                _ = fs::copy(path, copy).unwrap()
            }
        }
        Self { folder, root }
    }

    pub fn write(&self, path: &str, text: &str) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn out(&self) -> PathBuf {
        self.root.join("hazmut-out")
    }

    /// A path in hazmut's copy of the project, which lies below those of the folders above it.
    pub fn in_copy(&self, path: &str) -> PathBuf {
        let manifest = fs::read(self.out().join("work.json")).unwrap();
        let manifest: serde_json::Value = serde_json::from_slice(&manifest).unwrap();
        self.out().join("work").join(manifest["prefix"].as_str().unwrap()).join(path)
    }

    #[track_caller]
    pub fn replace(&self, file: &str, old: &str, new: &str) {
        let text = fs::read_to_string(self.root.join(file)).unwrap();
        assert!(text.contains(old), "{file} lacks {old:?}");
        self.write(file, &text.replacen(old, new, 1));
    }

    #[track_caller]
    pub fn git(&self, arguments: &str) {
        let mut git = Command::new("git");
        git.current_dir(&self.root);
        git.args("-c user.name=a -c user.email=a@example.com -c commit.gpgsign=false -c tag.gpgsign=false".split(' '));
        let output = git.args(arguments.split(' ')).output().unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
    }

    pub fn commit_all(&self) {
        for step in ["init -q", "add .", "commit -qm all"] {
            self.git(step);
        }
    }

    /// One of hazmut's commands, run to its end.
    pub fn ran(&self, subcommand: &str, arguments: &str) -> Ran {
        let _turn = one_build_at_a_time();
        Ran::of(&mut self.command(subcommand, arguments))
    }

    pub fn command(&self, subcommand: &str, arguments: &str) -> Command {
        let mut command =
            tools::command(env!("CARGO_BIN_EXE_hazmut"), &[Tool::Maven, Tool::Gradle]);
        command.arg(subcommand).arg(&self.root);
        command.args(arguments.split_whitespace());
        command.env("ANDROID_HOME", tools::android_sdk());
        Self::tune(&mut command);
        command
    }

    /// Has the build tools that a command starts start quickly.
    pub fn tune(command: &mut Command) {
        command.env("MAVEN_OPTS", MAVEN_OPTIONS).env("GRADLE_OPTS", GRADLE_OPTIONS);
    }

    /// Leaves the copy on disk, and says where.
    pub fn keep(self) -> PathBuf {
        _ = self.folder.keep();
        self.root
    }

    fn try_run(&self, arguments: &str) -> Output {
        let _turn = one_build_at_a_time();
        self.command("run", arguments).output().unwrap()
    }

    fn run(&self, arguments: &str) -> Results {
        self.finish(self.command("run", arguments))
    }

    fn finish(&self, mut command: Command) -> Results {
        let _turn = one_build_at_a_time();
        let output = command.output().unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
        self.results()
    }

    pub fn results(&self) -> Results {
        Results::load(&self.out().join(RESULTS_FILE)).unwrap()
    }

    /// The statuses that `--strategy rebuild` gives some mutants, by id.
    fn rebuild(&self, arguments: &str, mutants: &[&MutantRecord]) -> BTreeMap<String, Status> {
        let ids: Vec<_> = mutants.iter().map(|mutant| mutant.id.as_str()).collect();
        let output =
            self.try_run(&format!("{arguments} --strategy rebuild --mutant {}", ids.join(",")));
        assert!(output.status.success(), "{}", stderr(&output));
        let report = fs::read(self.out().join("chosen.json")).unwrap();
        let report: serde_json::Value = serde_json::from_slice(&report).unwrap();
        let mutants = report["files"]
            .as_object()
            .unwrap()
            .values()
            .flat_map(|file| file["mutants"].as_array().unwrap());
        let entry = |mutant: &serde_json::Value| {
            let status = serde_json::from_value(mutant["status"].clone()).unwrap();
            (mutant["id"].as_str().unwrap().to_owned(), status)
        };
        mutants.map(entry).collect()
    }

    /// Every file outside OUT, with its content.
    pub fn snapshot(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = WalkDir::new(&self.root)
            .into_iter()
            .filter_entry(|entry| entry.path() != self.out())
            .map(|entry| entry.unwrap().into_path());
        paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
    }
}

/// Maven 3.8 does not lock its repository, and each Gradle build at once would need a daemon.
pub fn one_build_at_a_time() -> MutexGuard<'static, ()> {
    static TURN: Mutex<()> = Mutex::new(());
    TURN.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn stderr(output: &Output) -> String {
    String::from_utf8_lossy(&output.stderr).into_owned()
}

/// The mutants on the line of a case.
fn mutants<'a>(results: &'a Results, case: &str) -> Vec<&'a MutantRecord> {
    let is_on_line = |mutant: &&MutantRecord| {
        let line =
            results.sources[&mutant.file].text.lines().nth(mutant.start.line as usize - 1).unwrap();
        line.ends_with(&format!("// case: {case}"))
    };
    let found: Vec<_> = results.mutants.iter().filter(is_on_line).collect();
    assert!(!found.is_empty(), "the case {case:?} has no mutant");
    found
}

/// The mutant of a case in which a query gives `answer`.
fn answering<'a>(results: &'a Results, case: &str, answer: bool) -> &'a MutantRecord {
    let found = mutants(results, case)
        .into_iter()
        .find(|mutant| mutant.replacement.contains(&answer.to_string()));
    found.unwrap_or_else(|| panic!("the case {case:?} has no mutant {answer}"))
}

/// Checks the case's mutants `true` and `false`, and returns the verdict on the second.
#[track_caller]
fn expect<'a>(results: &'a Results, case: &str, statuses: [Status; 2]) -> &'a Verdict {
    let verdicts = [true, false].map(|answer| &answering(results, case, answer).verdict);
    assert_eq!(verdicts.map(|verdict| verdict.status), statuses, "{case}: {verdicts:#?}");
    verdicts[1]
}

fn killers(verdict: &Verdict) -> Vec<String> {
    verdict.killed_by.iter().map(ToString::to_string).collect()
}
