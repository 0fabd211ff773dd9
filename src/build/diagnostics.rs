//! What the log of a failed build says: the errors of javac and kotlinc, and the steps that failed.

use std::path::Path;
use std::sync::LazyLock;

use percent_encoding::percent_decode_str;
use regex::Regex;

use crate::process::last_lines;
use crate::source::RelativePath;

/// In each language that javac has.
const ERROR_LABELS: [&str; 4] = ["error: ", "Fehler: ", "エラー: ", "错误: "];
const WARNING_LABELS: [&str; 3] = ["warning:", "Warnung:", "警告"];

const EXCERPT_LINES: usize = 40;
const SUMMARIES: [&str; 4] =
    ["FAILURE:", "[ERROR]", "Unknown command-line option", "Unable to parse command line"];
const ADVICE: [&str; 6] = [
    "To see help contextual",
    "USAGE: ",
    "usage: ",
    "* Try:",
    "[ERROR] -> [Help 1]",
    "[ERROR] To see the full stack",
];

/// A compiler's error at a line of a source file.
#[derive(Debug, PartialEq)]
pub struct Diagnostic {
    path: String,
    pub line: u32,
    pub message: String,
}

impl Diagnostic {
    pub fn is_in(&self, file: &RelativePath) -> bool {
        let folder = self.path.strip_suffix(file.as_str());
        folder.is_some_and(|folder| folder.is_empty() || folder.ends_with('/'))
    }
}

pub fn errors(log: &str) -> Vec<Diagnostic> {
    log.lines().filter_map(error).collect()
}

/// The error for a mutant that a compiler rejects in a build of its own.
#[derive(Debug, thiserror::Error)]
#[error("{reason}")]
pub struct DoesNotCompile {
    pub reason: String,
    pub log: String,
}

/// The error for a trial whose build in `copy` failed. Of the log it keeps the compilers' errors
/// alone, since the rest may hold the build's command lines and properties.
pub fn trial_error(log: &str, copy: &Path, has_mutant: bool) -> anyhow::Error {
    let errors = errors(log);
    let Some(first) = errors.first().filter(|_| has_mutant) else {
        return anyhow::anyhow!("the build tool failed");
    };
    let copy = format!("{}/", copy.display()).replace('\\', "/");
    let mut lines = Vec::new();
    for error in errors.iter().take(EXCERPT_LINES) {
        let path = error.path.strip_prefix(&copy).unwrap_or(&error.path);
        let line = format!("{path}:{}: {}", error.line, error.message);
        if !lines.contains(&line) {
            lines.push(line);
        }
    }
    DoesNotCompile { reason: first.message.clone(), log: lines.join("\n") }.into()
}

/// What a verdict says of a test JVM that ended under the build tool: at most its exit status.
pub fn crash(log: &str) -> String {
    static STATUS: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?:non-zero exit value|Process Exit Code:) (-?\d+)").expect("is valid")
    });
    match STATUS.captures(log) {
        Some(found) => format!("exit status: {}", &found[1]),
        None => "the build tool lost its test JVM".to_owned(),
    }
}

fn error(line: &str) -> Option<Diagnostic> {
    static ERROR: LazyLock<Regex> = LazyLock::new(|| {
        let file =
            r"^\s*(?:\[ERROR\] |e: )?(?:\[ksp\] )?(file://)?((?:/|\w:[/\\]).*?\.(?:java|kt))";
        Regex::new(&format!(r"{file}: ?[\[(]?(\d+)[\d,: ]*[\])]?:? *(.*)")).expect("is valid")
    });
    let found = ERROR.captures(line)?;
    let path = match found.get(1) {
        Some(_) => percent_decode_str(&found[2]).decode_utf8_lossy(),
        None => found[2].into(),
    };
    let mut message = found[4].trim_end();
    for label in ERROR_LABELS {
        message = message.trim_start_matches(label);
    }
    let is_warning = WARNING_LABELS.iter().any(|label| message.starts_with(label));
    (!is_warning).then_some(Diagnostic {
        path: path.replace('\\', "/"),
        line: found[3].parse().ok()?,
        message: message.to_owned(),
    })
}

/// The lines that say why a build failed, without the tool's general advice. For the terminal only.
pub fn excerpt(log: &str) -> String {
    let is_cause = |line: &&str| {
        let is_summary = SUMMARIES.iter().any(|start| line.starts_with(start));
        is_summary || error(line).is_some()
    };
    let is_advice = |line: &&str| ADVICE.iter().any(|start| line.starts_with(start));
    let lines: Vec<_> = log
        .lines()
        .skip_while(|line| !is_cause(line))
        .take_while(|line| !is_advice(line))
        .take(EXCERPT_LINES)
        .collect();
    if lines.is_empty() {
        last_lines(log, EXCERPT_LINES)
    } else {
        lines.join("\n").trim_end().to_owned()
    }
}

/// The Gradle tasks that failed.
pub fn failed_tasks(log: &str) -> Vec<&str> {
    static FAILED: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"(?m)^> Task (:.*) FAILED$|^Execution failed for task '(:.*?)'")
            .expect("is valid")
    });
    let mut tasks = Vec::new();
    for (_, [task]) in FAILED.captures_iter(log).map(|found| found.extract()) {
        if !tasks.contains(&task) {
            tasks.push(task);
        }
    }
    tasks
}

/// Maven's plugin, goal, execution and module that failed.
pub fn failed_goal(log: &str) -> Option<[&str; 4]> {
    static FAILED: LazyLock<Regex> = LazyLock::new(|| {
        let pattern = r"Failed to execute goal [^:\s]+:([^:\s]+):[^:\s]+:(\S+) \((.*?)\) on project ([^:\s]+)";
        Regex::new(pattern).expect("is valid")
    });
    FAILED.captures(log).map(|found| found.extract().1)
}

/// The module in which either tool failed.
pub fn failed_module(log: &str) -> Option<&str> {
    failed_goal(log)
        .map(|[.., module]| module)
        .or_else(|| Some(failed_tasks(log).first()?.rsplit_once(':')?.0))
}
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_tool_s_errors_are_placed() {
        for (line, file) in [
            ("/w/my app/src/A.java:12: error: bad", "my app/src/A.java"),
            ("C:\\w\\src\\A.java:12: error: bad", "src/A.java"),
            ("[ERROR] /w/src/A.java:[12,7] bad", "src/A.java"),
            ("e: file:///w/my%20app/A.kt:12:7 bad", "my app/A.kt"),
            ("e: /w/src/A.kt: (12, 7): bad", "src/A.kt"),
            ("e: [ksp] /w/src/A.kt:12: bad", "src/A.kt"),
            ("/w/src/A.java:12: Fehler: bad", "src/A.java"),
            ("/w/src/A.java:12: エラー: bad", "src/A.java"),
            ("/w/build/tmp/kapt3/stubs/debug/A.java:12: error: bad", "A.java"),
            ("[ERROR] /w/src/A.kt: (12, 7) bad", "src/A.kt"),
        ] {
            let found = error(line).expect(line);
            assert!(found.is_in(&RelativePath::new(file)), "{found:?}");
            assert_eq!((found.line, found.message.as_str()), (12, "bad"));
        }
    }

    #[test]
    fn a_mistyped_option_is_quoted_and_the_usage_is_not() {
        let log = "\nUnknown command-line option '--ofline'.\n\nUSAGE: gradle [option...]\n-a";
        assert_eq!(excerpt(log), "Unknown command-line option '--ofline'.");
    }

    #[test]
    fn a_verdict_keeps_only_what_compilers_said() {
        let log = "Picked up JAVA_TOOL_OPTIONS: -Dkey=secret\n/w/src/A.java:3: error: bad\n\
                   [ERROR] Command was java -Dkey=secret\n[ERROR] Process Exit Code: 7";
        let error = |log| trial_error(log, Path::new("/w"), true);
        assert_eq!(error(log).downcast::<DoesNotCompile>().unwrap().log, "src/A.java:3: bad");
        assert_eq!(error("FAILURE: -Pkey=secret").to_string(), "the build tool failed");
        assert_eq!(crash(log), "exit status: 7");
    }

    #[test]
    fn warnings_and_stack_frames_are_no_errors() {
        let log = "/w/A.java:3: warning: [cast] redundant\nw: file:///w/A.kt:3:1 unused\n\
                   /w/A.java:3: Warnung: alt\n/w/A.java:3: 警告: [cast]\n\
                   [WARNING] /w/A.java:[3,1] old\n\tat a.A.scan(A.java:3)";
        assert_eq!(errors(log), []);
    }
}
