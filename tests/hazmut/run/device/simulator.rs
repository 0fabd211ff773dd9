//! Simulated devices behind the real adb, in namespaces of their own: see tests/device.

use std::fs;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use walkdir::WalkDir;

use crate::run::{Project, stderr};
use crate::support::tools::{self, Tool};

const SERVER_PORT: &str = "5137";
const JVM_OPTIONS: &str = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xverify:none";

fn sources() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/device")
}

/// The folder with the compiled `boot` and `system`.
static CLASSES: LazyLock<PathBuf> = LazyLock::new(|| {
    let java = |folder: &str| {
        let files = WalkDir::new(sources().join(folder))
            .sort_by_file_name()
            .into_iter()
            .map(|entry| entry.unwrap().into_path());
        files.filter(|path| path.is_file()).collect::<Vec<_>>()
    };
    let texts: Vec<_> = [java("boot"), java("system")]
        .concat()
        .into_iter()
        .flat_map(|path| fs::read(path).unwrap())
        .collect();
    let name = format!("device-{}", &blake3::hash(&texts).to_hex()[..12]);
    let classes = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if classes.exists() {
        return classes;
    }
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let mut libraries = tools::with_dependencies(&["junit:junit:4.13.2"]);
    libraries.push(tools::android_all());
    for part in ["boot", "system"] {
        let mut javac = tools::javac();
        javac.args(["-J-XX:TieredStopAtLevel=1", "-Xlint:all,-classfile,-path,-try", "-Werror"]);
        javac.args(["-proc:none", "-cp"]).arg(tools::join(&libraries));
        let output =
            javac.arg("-d").arg(folder.path().join(part)).args(java(part)).output().unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
    }
    fs::rename(folder.keep(), &classes).unwrap();
    classes
});

/// Dropping it ends adb's server, the devices and their apps.
pub struct Network {
    holder: Child,
    folder: TempDir,
    pub devices: Vec<Device>,
}

pub struct Device {
    pub serial: String,
    folder: PathBuf,
}

impl Network {
    /// Each device has an API level and some faults.
    pub fn start(devices: &[(u32, &[&str])]) -> Self {
        Self::with_jvm_options(devices, "")
    }

    pub fn with_jvm_options(devices: &[(u32, &[&str])], jvm_options: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let devices: Vec<_> = devices
            .iter()
            .enumerate()
            .map(|(index, (level, faults))| {
                let serial = format!("emulator-{}", 5554 + 2 * index);
                let device = Device { folder: folder.path().join(&serial), serial };
                device.boot(*level);
                faults.iter().for_each(|fault| device.set(fault, true));
                device
            })
            .collect();

        let (boot, system) = (CLASSES.join("boot"), CLASSES.join("system"));
        let boot = format!("-Xbootclasspath/a:{}", boot.display());
        let mut holder = tools::command("unshare", &[Tool::Adb])
            .args(["--map-root-user", "--net", "--pid", "--mount-proc", "--kill-child"])
            .arg(sources().join("network"))
            .arg(&system)
            .args(devices.iter().map(|device| &device.folder))
            .envs(adb_environment(folder.path()))
            .env_remove("ADB_SERVER_SOCKET")
            .env("COMMANDS", sources().join("commands.sh"))
            .env("JVM_OPTIONS", format!("{JVM_OPTIONS} \"{boot}\" {jvm_options}"))
            .env("SYSTEM_CLASSES", tools::join([system, tools::android_all()]))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let ready = BufReader::new(holder.stdout.take().unwrap()).lines().next();
        assert!(ready.is_some(), "these tests need user and network namespaces");

        let network = Self { holder, folder, devices };
        network.write_adb();
        for device in &network.devices {
            let state = ["unauthorized", "offline"]
                .into_iter()
                .find(|state| device.has(state))
                .unwrap_or("device");
            network.wait_until(device, state);
        }
        network
    }

    /// The Android SDK of this network. Gradle stays outside it, and only adb's client goes in.
    pub fn sdk(&self) -> PathBuf {
        self.folder.path().join("sdk")
    }

    fn write_adb(&self) {
        let (tools, holder) = (Tool::Adb.home().join("bin"), self.holder.id());
        let variables =
            adb_environment(self.folder.path()).map(|(key, value)| format!("{key}='{value}'"));
        let script = format!(
            "#!/bin/sh\nunset ADB_SERVER_SOCKET\nexport {}\n\
             exec '{1}/nsenter' --target {holder} --user --net --mount --preserve-credentials '{1}/adb' \"$@\"\n",
            variables.join(" "),
            tools.display()
        );
        fs::create_dir_all(self.adb().parent().unwrap()).unwrap();
        fs::write(self.adb(), script).unwrap();
        fs::set_permissions(self.adb(), fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn adb(&self) -> PathBuf {
        self.sdk().join("platform-tools/adb")
    }

    pub fn run_adb(&self, arguments: &[&str]) -> String {
        let output = Command::new("sh").arg(self.adb()).args(arguments).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    pub fn wait_until(&self, device: &Device, state: &str) {
        let row = format!("{}\t{state}", device.serial);
        wait_for(&row, || self.run_adb(&["devices"]).contains(&row));
    }

    /// hazmut, with this network's adb first on PATH, where it hides any other.
    pub fn hazmut(&self, project: &Project, subcommand: &str, arguments: &str) -> Command {
        let mut command = project.command(subcommand, arguments);
        let path = command.get_envs().find(|(key, _)| *key == "PATH");
        let path = std::env::split_paths(path.unwrap().1.unwrap());
        let path = tools::join([self.sdk().join("platform-tools")].into_iter().chain(path));
        command.env("PATH", path).env_remove("ANDROID_SERIAL");
        // hazmut locks a serial there, and every network has the same serials.
        command.env("TMPDIR", self.folder.path());
        command
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        // Waiting closes its input first.
        self.holder.wait().unwrap();
    }
}

fn adb_environment(home: &Path) -> [(&'static str, String); 5] {
    let home = home.display().to_string();
    [
        ("ANDROID_ADB_SERVER_PORT", SERVER_PORT.to_owned()),
        ("ADB_MDNS", "0".to_owned()),
        // For its key and its log.
        ("HOME", home.clone()),
        ("ANDROID_SDK_HOME", home.clone()),
        ("TMPDIR", home),
    ]
}

impl Device {
    fn boot(&self, api_level: u32) {
        for folder in ["properties", "data/app", "data/local/tmp"] {
            fs::create_dir_all(self.folder.join(folder)).unwrap();
        }
        for (name, value) in [
            ("ro.build.version.sdk", api_level.to_string().as_str()),
            ("ro.build.fingerprint", "simulated"),
            ("ro.product.cpu.abilist", "x86_64,x86"),
            ("sys.boot_completed", "1"),
        ] {
            fs::write(self.folder.join("properties").join(name), value).unwrap();
        }
    }

    pub fn set(&self, fault: &str, is_on: bool) {
        if is_on {
            fs::write(self.folder.join(fault), "").unwrap()
        } else {
            fs::remove_file(self.folder.join(fault)).unwrap()
        }
    }

    pub fn has(&self, path: &str) -> bool {
        self.folder.join(path).exists()
    }

    /// The rest of each line of its journal that starts with `kind`.
    pub fn journal(&self, kind: &str) -> Vec<String> {
        let journal = fs::read_to_string(self.folder.join("journal")).unwrap_or_default();
        let entries =
            journal.lines().filter_map(|line| line.split_once(' ')).filter(|entry| entry.0 == kind);
        entries.map(|entry| entry.1.to_owned()).collect()
    }

    /// Apps, files and properties that it did not boot with.
    pub fn traces(&self) -> Vec<String> {
        let folders = ["data/app", "data/local/tmp", "properties"];
        let entries = folders
            .iter()
            .flat_map(|folder| fs::read_dir(self.folder.join(folder)).unwrap())
            .map(Result::unwrap);
        let mut names: Vec<_> = entries
            .filter(|entry| entry.path().is_dir() || entry.metadata().unwrap().len() > 0)
            .map(|entry| entry.file_name().into_string().unwrap())
            .collect();
        names.retain(|name| !name.starts_with("ro.") && !name.starts_with("sys."));
        names.sort();
        names
    }
}

pub fn wait_for(what: &str, mut is_there: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(600);
    while !is_there() {
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
