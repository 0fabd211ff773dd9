//! Devices that are missing, broken, lost or someone's own, and `hazmut doctor` on them.

use std::collections::BTreeMap;
use std::fs;
use std::process::{Command, Output, Stdio};
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};

use hazmut::results::Status::{self, Killed, Pending, Survived};

use super::simulator::{Network, wait_for};
use super::{CASES, output, small_app, statuses, verdict};
use crate::run::{Project, one_build_at_a_time, stderr};

const APP: &str = "com.example.app";
const BOTH: &str = "--device emulator-5554,emulator-5556";

/// One copy for all tests, so that its build stays incremental.
struct Shared {
    project: Project,
    /// On one sound device.
    statuses: BTreeMap<String, Status>,
}

fn shared() -> MutexGuard<'static, Shared> {
    static SHARED: LazyLock<Mutex<Shared>> = LazyLock::new(|| {
        let (project, network) = (small_app(), Network::start(&[(34, &[])]));
        let results = project.finish(network.hazmut(&project, "run", &format!("{CASES} --device")));
        let found = ["first", "second", "unchecked"].map(|case| verdict(&results, case).status);
        assert_eq!(found, [Killed, Killed, Survived]);
        let statuses =
            statuses(&results).into_iter().map(|(id, status)| (id.to_owned(), status)).collect();
        Mutex::new(Shared { project, statuses })
    });
    let shared = SHARED.lock().unwrap_or_else(PoisonError::into_inner);
    fs::write(shared.project.out().join("history/devices/verdicts.jsonl"), "").unwrap();
    shared
}

impl Shared {
    fn run(&self, network: &Network, arguments: &str) -> Output {
        output(network, &self.project, "run", &format!("{CASES} {arguments}"))
    }

    #[track_caller]
    fn expect_same_verdicts(&self, output: &Output) {
        assert!(output.status.success(), "{}", stderr(output));
        let results = self.project.results();
        let expected = self.statuses.iter().map(|(id, status)| (id.as_str(), *status));
        assert_eq!(statuses(&results), expected.collect());
    }
}

#[track_caller]
fn expect_error(output: &Output, parts: &[&str]) {
    let all = stderr(output) + &String::from_utf8_lossy(&output.stdout);
    assert_eq!(output.status.code(), Some(1), "{all}");
    for part in parts {
        assert!(all.contains(part), "{part:?} is not in: {all}");
    }
}

#[test]
fn devices_that_are_not_named_or_not_ready_are_left_alone() {
    let project = small_app();
    let network = Network::start(&[(34, &[]), (34, &["unauthorized"]), (34, &["offline"])]);
    let run = |arguments| network.hazmut(&project, "run", arguments).output().unwrap();
    let listed = ["emulator-5554 (device)", "emulator-5556 (unauthorized)", "--device SERIAL"];
    expect_error(&run("--device"), &listed);
    expect_error(&run(BOTH), &["emulator-5556 is unauthorized", "allow USB debugging"]);
    expect_error(&run("--device emulator-5558"), &["emulator-5558 is offline"]);
    expect_error(&run("--device pixel"), &["no device is called pixel"]);
    assert_eq!(run("--module app").status.code(), Some(2));
    assert_eq!(run("--device --strategy rebuild").status.code(), Some(2));

    let named = network
        .hazmut(&project, "run", "--device")
        .env("ANDROID_SERIAL", "emulator-5558")
        .output()
        .unwrap();
    expect_error(&named, &["emulator-5558 is offline"]);
    assert!(!network.devices[0].has("journal"));
}

#[test]
fn adb_is_found_in_the_sdk() {
    let (project, network) = (small_app(), Network::start(&[]));
    let run = |sdk_variable: &str| {
        let mut command = network.hazmut(&project, "run", "--device");
        command.env("PATH", "").env_remove("ANDROID_SDK_ROOT");
        command.env_remove("ANDROID_HOME").env(sdk_variable, network.sdk());
        command.output().unwrap()
    };
    expect_error(&run("UNRELATED"), &["found no adb", "platform-tools"]);
    expect_error(&run("ANDROID_HOME"), &["no device is attached"]);
    let setting = format!("sdk.dir={}\n", network.sdk().display());
    project.write("local.properties", &setting);
    expect_error(&run("UNRELATED"), &["no device is attached"]);
}

#[test]
fn two_devices_give_the_verdicts_of_one_even_if_one_is_lost_mid_test() {
    let shared = shared();
    let network = Network::start(&[(34, &["loose"]), (34, &[])]);
    let output = shared.run(&network, BOTH);
    shared.expect_same_verdicts(&output);
    assert!(network.devices[0].has("unplugged"));
    let said = stderr(&output);
    assert!(said.contains("emulator-5554 is out of reach"), "{said}");
    assert!(said.contains(&format!("Could not remove {APP}")), "{said}");
    assert!(!format!("{:?}", shared.project.results()).contains("the system has died"));
}

#[test]
fn when_the_only_device_is_lost_the_run_stops_and_later_goes_on() {
    let shared = shared();
    let network = Network::start(&[(34, &["loose"])]);
    let device = &network.devices[0];
    let stopped = shared.run(&network, "--device --device-wait 0");
    expect_error(&stopped, &["no device is left"]);
    assert!(device.traces().contains(&APP.to_owned()));

    // The app that it left is known to be hazmut's own. This time the device comes back.
    device.set("unplugged", false);
    device.set("loose", true);
    network.wait_until(device, "device");
    let resumed = std::thread::scope(|scope| {
        let run = scope.spawn(|| shared.run(&network, "--device"));
        wait_for("the loss", || device.has("unplugged") || run.is_finished());
        let is_gone = || !network.run_adb(&["devices"]).contains("\tdevice");
        wait_for("adb to notice", || is_gone() || run.is_finished());
        device.set("unplugged", false);
        run.join().unwrap()
    });
    shared.expect_same_verdicts(&resumed);
    assert!(stderr(&resumed).contains("emulator-5554 is back"));
    assert_eq!(device.traces(), [""; 0]);
}

#[test]
fn a_failed_install_is_an_error_with_its_remedy() {
    let (shared, network) = (shared(), Network::start(&[(21, &["full"])]));
    let parts = ["INSTALL_FAILED_INSUFFICIENT_STORAGE", "free some space"];
    expect_error(&shared.run(&network, "--device"), &parts);
}

#[test]
fn an_app_that_ignores_the_switch_gets_no_verdict() {
    let (shared, network) = (shared(), Network::start(&[(34, &["deaf"])]));
    let output = shared.run(&network, "--device");
    expect_error(&output, &["the switch does not reach com.example.app"]);
    assert!(!shared.project.out().join("report.json").exists());
    assert_eq!(network.devices[0].traces(), [""; 0]);
}

#[test]
fn the_owner_s_app_stays_unless_replacing_is_allowed() {
    let (shared, network) = (shared(), Network::start(&[(34, &[]), (34, &[])]));
    let apk = "build/outputs/apk/debug/my app-debug.apk";
    let apk = shared.project.in_copy(apk);
    network.run_adb(&["-s", "emulator-5556", "install", apk.to_str().unwrap()]);
    let refused = shared.run(&network, BOTH);
    expect_error(&refused, &["com.example.app is on emulator-5556", "--replace-app"]);
    assert_eq!(network.devices[1].traces(), [APP]);
    assert!(!network.devices[0].has("journal"));

    let arguments = "--device emulator-5556 --replace-app";
    let checked = output(&network, &shared.project, "doctor", arguments);
    let printed = String::from_utf8_lossy(&checked.stdout);
    assert!(checked.status.success(), "{printed}");
    assert!(printed.contains("canary     ok"), "{printed}");
    assert_eq!(network.devices[1].traces(), [""; 0]);
}

#[test]
fn ctrl_c_takes_the_app_and_the_switch_off_the_device() {
    let (shared, network) = (shared(), Network::start(&[(34, &["stuck"])]));
    let (device, _turn) = (&network.devices[0], one_build_at_a_time());
    let mut command = network.hazmut(&shared.project, "run", &format!("{CASES} --device"));
    let running = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    wait_for("a mutant", || device.journal("process").contains(&"0".to_owned()));
    let second = network.hazmut(&small_app(), "run", "--device").output().unwrap();
    let id = running.id().to_string();
    assert!(Command::new("kill").args(["-INT", &id]).status().unwrap().success());

    expect_error(&running.wait_with_output().unwrap(), &["Interrupted"]);
    expect_error(&second, &["another hazmut is using emulator-5554"]);
    assert_eq!(verdict(&shared.project.results(), "unchecked").status, Pending);
    assert_eq!(device.traces(), [""; 0]);
}

#[test]
fn doctor_names_each_fault_with_its_remedy() {
    let (project, network) = (small_app(), Network::start(&[(34, &["unauthorized"])]));
    let mut command = network.hazmut(&project, "doctor", "--device");
    command.env("PATH", network.sdk().join("platform-tools"));
    let output = command.env_remove("JAVA_HOME").output().unwrap();
    let faults = [
        "project    ok",
        "JDK        FAILED: found no JDK: set JAVA_HOME",
        "devices    FAILED: emulator-5554 is unauthorized: unlock it",
    ];
    expect_error(&output, &faults);
}
