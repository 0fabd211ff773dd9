//! The debug log, and the log of each build.

use std::fs;

use super::{chart, mutants};

#[test]
fn the_debug_log_has_each_command_and_trial_and_each_build_keeps_its_own_log() {
    let project = chart::with_gradle("", "");
    let logs = project.out().join("logs");
    let read = |name: &str| fs::read_to_string(logs.join(name)).unwrap();
    let ran = project.ran("run", "-v");
    let (results, log) = (project.results(), read("debug.log"));
    assert!(log.lines().all(|line| ran.stderr.contains(line)), "{}", ran.stderr);
    for program in ["gradle", "java"] {
        let starts = |line: &str| line.contains("starting ") && line.contains(program);
        assert!(log.lines().any(starts), "{log}");
    }
    let killed = mutants(&results, "checked")[0].id.as_str();
    let of_killed: Vec<_> = log.lines().filter(|line| line.contains(killed)).collect();
    let expected = ["mutant on", "mutant off", "mutant on", "killed"];
    assert_eq!(of_killed.len(), expected.len(), "{log}");
    assert!(of_killed.iter().zip(expected).all(|(line, part)| line.contains(part)), "{log}");
    assert!(of_killed[0].contains("kayak.ChartTest#checked failed"), "{log}");
    assert!(read("002-build.log").contains("BUILD SUCCESSFUL"));
    assert_ne!(read("001-build.log"), read("002-build.log"));
    #[cfg(unix)]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(fs::metadata(&logs).unwrap().permissions().mode() & 0o077, 0);
    }

    project.write("build.gradle", "throw new GradleException('no licence')");
    let ran = project.ran("run", "");
    ran.ends(4, &format!("Debug log: {}", logs.join("debug.log").display()));
    assert!(!ran.stderr.contains("starting ") && read("debug.log").contains("starting "));
    assert!(read("001-build.log").contains("no licence"));
    assert!(!read("002-build.log").contains("BUILD SUCCESSFUL"));
}
