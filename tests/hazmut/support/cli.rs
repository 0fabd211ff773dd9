//! The `hazmut` binary, run to its end.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

pub const HAZMUT: &str = env!("CARGO_BIN_EXE_hazmut");

#[derive(Debug)]
pub struct Ran {
    /// `None` if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// Runs hazmut in `dir`, with `arguments` split at spaces.
pub fn hazmut(dir: &Path, arguments: &str) -> Ran {
    Ran::of(Command::new(HAZMUT).current_dir(dir).args(arguments.split_whitespace()))
}

/// Runs a shell script in `dir`, in which `$0` is hazmut. `wrapper` is a command to start it with.
pub fn script(dir: &Path, wrapper: &str, script: &str) -> Ran {
    let mut command = Command::new("env");
    command.current_dir(dir).args(wrapper.split_whitespace());
    Ran::of(command.args(["bash", "-c", script, HAZMUT]))
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }

    /// What a command that succeeded printed.
    #[track_caller]
    pub fn text(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout
    }

    #[track_caller]
    pub fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    #[track_caller]
    pub fn ends(&self, code: i32, saying: &str) {
        assert!(
            self.code == Some(code) && self.stderr.contains(saying),
            "expected exit code {code} and {saying:?}, got {:?}:\n{}",
            self.code,
            self.stderr
        );
    }
}

/// One field of each object in a JSON list, as text.
pub fn column(list: &Value, field: &str) -> Vec<String> {
    let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
    list.as_array().unwrap().iter().map(|item| text(&item[field])).collect()
}
