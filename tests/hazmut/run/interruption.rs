//! Runs that are cut short, and runs that follow others.

use std::fs;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use hazmut::results::Status::{Killed, Pending, Survived};

use super::{Project, expect, one_build_at_a_time, stderr};

const OPTIONS: &str = "--operator SCDM --jobs 1";

const APP: &str = "package app;
class App {
    static boolean early(android.location.Location fix) {
        return fix.hasAccuracy(); // case: early
    }
    static boolean late(android.location.Location fix) {
        return fix.hasAccuracy(); // case: late
    }
}";

/// While the file `hold` exists, the last mutant starts a child process, names both, and waits.
const TEST: &str = r#"package app;
import java.nio.file.*;
public class AppTest {
    final android.location.Location fix = new android.location.Location("test");
    @org.junit.Test public void early() {
        org.junit.Assert.assertFalse(App.early(fix));
    }
    @org.junit.Test public void late() throws Exception {
        Path hold = Path.of(System.getenv("HOLD"));
        if (App.late(fix) && Files.exists(hold)) {
            long child = new ProcessBuilder("sleep", "600").start().pid();
            Files.writeString(hold, ProcessHandle.current().pid() + " " + child);
            Thread.sleep(600_000);
        }
    }
}"#;

fn wait_for<T>(what: &str, mut look: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(300);
    loop {
        if let Some(found) = look() {
            return found;
        }
        assert!(Instant::now() < deadline, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

fn is_running(pid: &str) -> bool {
    let listed = Command::new("ps").args(["-o", "stat=", "-p", pid]).output();
    let state = String::from_utf8(listed.unwrap().stdout).unwrap();
    !state.trim().is_empty() && !state.trim().starts_with('Z')
}

/// Sends a run `signal` while a test hangs, and sees every process end.
fn cut_short(project: &Project, signal: &str) {
    let _turn = one_build_at_a_time();
    let hold = project.root.with_file_name("hold");
    fs::write(&hold, "").unwrap();
    let mut command = project.command("run", OPTIONS);
    command.env("HOLD", &hold).stdout(Stdio::null()).stderr(Stdio::null());
    let mut run: Child = command.spawn().unwrap();
    let pids = wait_for("the test to hang", || {
        assert!(run.try_wait().unwrap().is_none(), "the run ended early");
        fs::read_to_string(&hold).ok().filter(|text| !text.is_empty())
    });
    let killed =
        Command::new("sh").args(["-c", &format!("kill -s {signal} {}", run.id())]).status();
    assert!(killed.unwrap().success());
    assert!(!run.wait().unwrap().success());
    wait_for("its processes to end", || (!pids.split(' ').any(is_running)).then_some(()));
    fs::remove_file(hold).unwrap();
}

#[test]
fn a_run_that_is_cut_short_leaves_no_process_and_the_next_goes_on_from_there() {
    let project = Project::copy("tests/projects/verdicts");
    fs::remove_dir_all(project.root.join("src")).unwrap();
    project.write("src/main/java/app/App.java", APP);
    project.write("src/test/java/app/AppTest.java", TEST);
    let run = || {
        let _turn = one_build_at_a_time();
        let mut command = project.command("run", OPTIONS);
        let output = command.env("HOLD", project.root.with_file_name("hold")).output().unwrap();
        assert!(output.status.success(), "{}", stderr(&output));
        stderr(&output)
    };

    cut_short(&project, "KILL");
    cut_short(&project, "INT");
    let partial = project.results();
    expect(&partial, "early", [Killed, Survived]);
    assert_eq!(super::answering(&partial, "late", true).verdict.status, Pending);

    assert!(run().contains("an earlier run, which judged"));
    let whole = project.results();
    assert_eq!(
        expect(&whole, "early", [Killed, Survived]),
        expect(&partial, "early", [Killed, Survived])
    );
    expect(&whole, "late", [Survived; 2]);

    // With nothing changed, nothing is built.
    assert!(!run().contains("Building"));
    assert_eq!((project.results().mutants, project.results().tests), (whole.mutants, whole.tests));

    // A change to any file, even one that keeps its length, makes the verdicts stale.
    project
        .write("src/test/java/app/AppTest.java", &TEST.replace("App.early(fix)", "App.late(fix) "));
    run();
    expect(&project.results(), "late", [Killed, Survived]);
}
