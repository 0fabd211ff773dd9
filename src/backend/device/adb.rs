//! The adb program: where it is, which devices it sees, and commands to one of them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};
use std::{env, fmt};

use anyhow::{Context, Result, anyhow, bail, ensure};
use tracing::debug;

use crate::process::{self, Next, Process, last_lines};

/// For a command that a working device answers at once.
const TIMEOUT: Duration = Duration::from_secs(120);
const INSTALL_TIMEOUT: Duration = Duration::from_secs(15 * 60);
/// Old devices report no exit status, and none does when the link breaks, so the shell prints it.
const STATUS: &str = "hazmut-status:";

/// The device has stopped answering. This says nothing about a mutant.
#[derive(Debug, thiserror::Error)]
#[error("{serial} is out of reach: {cause}")]
pub struct Lost {
    serial: String,
    cause: String,
}

/// The adb program.
#[derive(Clone, Debug)]
pub struct Adb {
    pub program: PathBuf,
}

impl Adb {
    pub fn find(project_root: &Path) -> Result<Self> {
        let variables = ["ANDROID_HOME", "ANDROID_SDK_ROOT"].map(env::var_os);
        let sdks = variables.into_iter().flatten().map(PathBuf::from);
        let in_sdks = sdks.chain(local_sdk(project_root)).map(|sdk| sdk.join("platform-tools/adb"));
        let mut places = std::iter::once(PathBuf::from("adb")).chain(in_sdks);
        let program = places.find_map(|place| which::which(place).ok()).context(
            "found no adb: install the Android SDK's platform-tools, then put adb on PATH, \
             set ANDROID_HOME, or set sdk.dir in local.properties",
        )?;
        Ok(Self { program })
    }

    /// The named devices, or else those in ANDROID_SERIAL, or else the only one.
    pub fn choose(&self, named: &[String]) -> Result<Vec<Link>> {
        let attached = self.attached()?;
        let list: String =
            attached.iter().map(|(serial, state)| format!("\n  {} ({})", serial, state)).collect();
        let variable = env::var("ANDROID_SERIAL").unwrap_or_default();
        let mut serials: Vec<_> = match named {
            [] => variable.split(',').map(str::trim).collect(),
            _ => named.iter().map(|serial| serial.trim()).collect(),
        };
        let mut seen = std::collections::HashSet::new();
        serials.retain(|serial| !serial.is_empty() && seen.insert(*serial));
        match &attached[..] {
            [] => bail!(
                "no device is attached: start an emulator, or plug in a phone with USB debugging on"
            ),
            [(only, _)] if serials.is_empty() => serials.push(only),
            _ => ensure!(
                !serials.is_empty(),
                "several devices are attached; name those to use with --device SERIAL,..{list}"
            ),
        }
        let link = |serial: &str| {
            let found = attached.iter().find(|(own, _)| own == serial);
            match found.map(|(_, state)| state.as_str()) {
                Some("device") => Link::claim(self, serial),
                Some(state) => bail!("{serial} is {state}: {}", remedy(state)),
                None => bail!("no device is called {serial}; these are attached:{list}"),
            }
        };
        serials.into_iter().map(link).collect()
    }

    /// Each serial with its state.
    pub fn attached(&self) -> Result<Vec<(String, String)>> {
        let mut command = Command::new(&self.program);
        command.arg("devices");
        let finished = process::run(command, Some(Instant::now() + TIMEOUT), |_, _| {})?;
        let log = finished.log;
        ensure!(finished.success, "adb failed: {}", last_lines(&log, 5));
        debug!("{}", log.trim_end());
        let rows = log.lines().filter_map(|line| line.split_once('\t'));
        Ok(rows.map(|(a, b)| (a.to_owned(), b.to_owned())).collect())
    }
}

fn remedy(state: &str) -> &'static str {
    match state {
        "unauthorized" | "authorizing" => "unlock it and allow USB debugging from this computer",
        "offline" | "connecting" => "wait until it has started, or run `adb reconnect offline`",
        _ if state.starts_with("no permissions") => "give your user access to it with a udev rule",
        _ => "start Android on it",
    }
}

fn local_sdk(project_root: &Path) -> Option<PathBuf> {
    let bytes = fs::read(project_root.join("local.properties")).ok()?;
    let text = String::from_utf8_lossy(&bytes);
    let value = text.lines().rev().find_map(|line| {
        line.trim().strip_prefix("sdk.dir")?.trim_start().strip_prefix(['=', ':'])
    })?;
    let parts: Vec<_> =
        value.trim_start().split("\\\\").map(|part| part.replace('\\', "")).collect();
    Some(project_root.join(parts.join("\\")))
}

/// One device, which no other hazmut on this computer uses meanwhile.
#[derive(Clone, Debug)]
pub struct Link {
    pub adb: Adb,
    serial: String,
    _lock: Arc<File>,
}

/// What an adb command printed, and whether it succeeded.
pub struct Reply {
    pub success: bool,
    pub text: String,
}

impl Link {
    fn claim(adb: &Adb, serial: &str) -> Result<Self> {
        let name = &blake3::hash(serial.as_bytes()).to_hex()[..16];
        let path = env::temp_dir().join(format!("hazmut-device-{name}.lock"));
        // Another user's file can be read, which is enough to lock it.
        let lock = File::open(&path)
            .or_else(|_| File::create_new(&path))
            .with_context(|| format!("cannot open {}", path.display()))?;
        ensure!(
            lock.try_lock().is_ok(),
            "another hazmut is using {serial}; wait for it, or name another device"
        );
        Ok(Self { adb: adb.clone(), serial: serial.to_owned(), _lock: Arc::new(lock) })
    }

    pub fn shell(&self, script: &str) -> Result<Reply> {
        self.shell_within(script, TIMEOUT)
    }

    pub fn shell_within(&self, script: &str, timeout: Duration) -> Result<Reply> {
        let mut process = self.start(&format!("{script}; echo {STATUS}$?"))?;
        let deadline = Instant::now() + timeout;
        let mut text = String::new();
        loop {
            match process.next(Some(deadline))? {
                Next::Line(line) => text.extend([line.trim_end_matches(['\r', '\n']), "\n"]),
                Next::Ended { .. } => break,
                Next::TimedOut => return Err(self.lost("it does not answer")),
            }
        }
        match text.rsplit_once(STATUS) {
            Some((text, status)) => {
                let success = status.starts_with('0');
                if !success {
                    debug!("it failed: {}", last_lines(text, 5));
                }
                Ok(Reply { success, text: text.to_owned() })
            }
            None => Err(self.lost(&text)),
        }
    }

    /// The output of a script that has to succeed.
    pub fn ask(&self, script: &str) -> Result<String> {
        let Reply { success, text } = self.shell(script)?;
        ensure!(success, "`{script}` failed on {self}: {}", last_lines(&text, 5));
        Ok(text)
    }

    /// Names its model and its build of Android.
    pub fn system(&self) -> Result<String> {
        self.ask("getprop ro.build.fingerprint")
    }

    pub fn start(&self, script: &str) -> Result<Process> {
        let mut command = self.command("shell");
        command.arg(script);
        Process::start(command, Stdio::null())
    }

    pub fn push(&self, bytes: &[u8], to: &str) -> Result<()> {
        let file = tempfile::NamedTempFile::new()?;
        fs::write(&file, bytes)?;
        let mut command = self.command("push");
        command.arg(file.path()).arg(to);
        let finished = process::run(command, Some(Instant::now() + TIMEOUT), |_, _| {})?;
        if finished.success {
            Ok(())
        } else {
            Err(self.refusal(&format!("write {to}"), &finished.log))
        }
    }

    pub fn install(&self, apk: &Path, options: &[&str]) -> Result<()> {
        let mut command = self.command("install");
        command.args(options).arg(apk);
        let deadline = Instant::now() + INSTALL_TIMEOUT;
        let log = process::run(command, Some(deadline), |_, _| {})?.log;
        crate::log::keep("install", &log);
        // With an old device, adb's exit status is 0 either way.
        if log.lines().any(|line| line == "Success") {
            return Ok(());
        }
        let name = apk.file_name().unwrap_or_default().display();
        let log = format!("{}{}", log.trim_end(), install_remedy(&log));
        Err(self.refusal(&format!("install {name}"), &log))
    }

    pub fn lost(&self, output: &str) -> anyhow::Error {
        let cause = match last_lines(output, 1) {
            line if line.is_empty() => "the connection broke".to_owned(),
            line => line,
        };
        let serial = self.serial.clone();
        Lost { serial, cause }.into()
    }

    /// [`Lost`], unless the device still answers.
    fn refusal(&self, what: &str, log: &str) -> anyhow::Error {
        let refused = |_| anyhow!("cannot {what} on {self}: {}", last_lines(log, 1));
        self.shell("true").map_or_else(|lost| lost, refused)
    }

    fn command(&self, subcommand: &str) -> Command {
        let mut command = Command::new(&self.adb.program);
        command.args(["-s", &self.serial, subcommand]);
        command
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.serial)
    }
}

fn install_remedy(log: &str) -> &'static str {
    const REMEDIES: [(&str, &str); 5] = [
        ("INSUFFICIENT_STORAGE", "; free some space on it"),
        ("OLDER_SDK", "; use a device that meets the app's minSdk"),
        ("NO_MATCHING_ABIS", "; build the app for its processor"),
        ("USER_RESTRICTED", "; allow installing over USB on it"),
        ("NO_CERTIFICATES", "; choose a signed variant with --variant"),
    ];
    REMEDIES.iter().find(|(code, _)| log.contains(code)).map_or("", |(_, remedy)| remedy)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sdk_is_read_from_local_properties() {
        let root = tempfile::tempdir().unwrap();
        let text = "#sdk.dir=/old\nsdk.directory=/other\nsdk.dir = C\\:\\\\Users\\\\my sdk\n";
        fs::write(root.path().join("local.properties"), text).unwrap();
        let expected = root.path().join(r"C:\Users\my sdk");
        assert_eq!(local_sdk(root.path()), Some(expected));
    }
}
