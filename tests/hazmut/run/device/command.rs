//! `test_command`, as a small device farm would be driven: tests/device/farm.

use hazmut::results::Status::{Killed, Survived};

use super::simulator::Network;
use super::{CASES, output, small_app, verdict};
use crate::run::{killers, stderr};

#[test]
fn a_test_command_gives_verdicts_once_it_passes_the_switch_on() {
    let (project, network) = (small_app(), Network::start(&[(34, &[])]));
    let log = project.root.with_file_name("ids");
    let farm = format!(
        "env FARM_LOG='{}' '{}/tests/device/farm'",
        log.display(),
        env!("CARGO_MANIFEST_DIR")
    );
    project.write("hazmut.yaml", &format!("test_command: HAZMUT_MUTANT=-1 {farm}"));
    let refused = output(&network, &project, "run", CASES);
    assert_eq!(refused.status.code(), Some(1));
    let said = stderr(&refused);
    assert!(said.contains("the switch does not reach the app"), "{said}");

    project
        .write("hazmut.yaml", &format!("hang_seconds: 2\nset: paper\ntest_command: exec {farm}"));
    let results = project.finish(network.hazmut(&project, "run", CASES));
    for case in ["first", "second"] {
        let verdict = verdict(&results, case);
        assert_eq!(verdict.status, Killed);
        assert_eq!(killers(verdict), [format!("app.AppTest#{case}")]);
    }
    assert_eq!(verdict(&results, "unchecked").status, Survived);
    let ids = std::fs::read_to_string(log).unwrap();
    assert!(results.mutants.iter().all(|mutant| ids.contains(&*mutant.id)), "{ids}");
}
