//! What the build knows stays out of the files that users upload.

use std::fs;

use super::{chart, mutants};

const TEST: &str = r#"package kayak;
import android.location.Location;
public class ChartTest {
    static final boolean IS_FORKED = System.getProperty("sun.java.command").contains("surefire");
    @org.junit.Test public void checked() {
        org.junit.Assume.assumeTrue(IS_FORKED == Boolean.getBoolean("needs.tool"));
        org.junit.Assert.assertEquals(System.getProperty("maps.key"), 1, Chart.checked(new Location()), 0);
    }
    @org.junit.Test public void unchecked() {
        if (Chart.unchecked(new Location()) != 2) System.exit(7);
    }
    @org.junit.Test public void fails() {
        org.junit.Assert.fail(System.getenv("MAPS_KEY"));
    }
}"#;

#[test]
fn neither_a_command_line_nor_a_test_s_message_gives_a_secret_away() {
    expect_no_secret("switch", "workers");
}

#[test]
#[ignore = "slow: scripts/test-slow runs it"]
fn rebuild_gives_no_secret_away_either() {
    expect_no_secret("rebuild", "build-tool");
}

fn expect_no_secret(strategy: &str, backend: &str) {
    let line = "-Dmaps.key=${env.MAPS_KEY} -Dpin=s3c -Dneeds.tool=true";
    let project =
        chart::with_maven(&format!("<configuration><argLine>{line}</argLine></configuration>"));
    project.write(chart::TEST, TEST);
    let mut command = project.command("run", &format!("--strategy {strategy}"));
    command.env("MAPS_KEY", "FAKESECRET123");
    let results = project.finish(command);
    let verdict = |case| &mutants(&results, case)[0].verdict;
    assert!(verdict("checked").log.contains("${MAPS_KEY} expected"));
    assert_eq!(verdict("unchecked").log, "exit status: 7");
    assert!(results.set_aside[0].reason.contains("${MAPS_KEY}"));
    let verdicts = format!("history/{backend}/verdicts.jsonl");
    for name in ["report.html", "report.json", "results.json", "logs/debug.log", &verdicts] {
        let text = fs::read_to_string(project.out().join(name)).unwrap();
        assert!(!text.contains("FAKESECRET") && !text.contains("pin=s3c"));
    }
}
