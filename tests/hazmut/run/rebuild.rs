//! Mutants with a build of their own are judged and stored by the same rules as all others.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use hazmut::results::Status::{Killed, Survived};
use hazmut::results::{Results, Status};

use super::{Project, chart, mutants};

/// The chart with one test. In `body`, `once(name)` is true the first time ever that it is asked.
fn with_test(script: &str, body: &str) -> Project {
    let project = chart::with_gradle("", script);
    let beside = project.root.parent().unwrap().display();
    let test = format!(
        r#"package kayak;
        public class ChartTest {{
            static boolean once(String name) throws Exception {{
                return new java.io.File("{beside}", name).createNewFile();
            }}
            @org.junit.Test public void reads() throws Exception {{
                boolean isMutated = Chart.checked(new android.location.Location()) != 1;
                {body}
            }}
        }}"#
    );
    project.write(chart::TEST, &test);
    project.replace(chart::SOURCE, "return fix.getLongitude();", "return 0;");
    project
}

fn status(results: &Results) -> Status {
    mutants(results, "checked")[0].verdict.status
}

#[test]
fn one_chance_failure_is_no_kill() {
    let project = with_test("", r#"if (isMutated && once("failed")) throw new Error("chance");"#);
    assert_eq!(status(&project.run("--strategy rebuild")), Survived);
    assert!(project.root.with_file_name("failed").exists());
    assert_eq!(project.results().device_calls.resolved, 1);
}

#[test]
#[ignore = "slow: scripts/test-slow runs it"]
fn an_error_and_then_one_time_out_are_no_hang() {
    let project = with_test("", r#"if (isMutated && once("hung")) Thread.sleep(600_000);"#);
    let (source, skipped) = (chart::SOURCE, project.root.with_file_name("skipped"));
    let skips_once = format!(
        "test.onlyIf {{ !(file('{source}').text.contains('getLongitude') && file('{}').createNewFile()) }}",
        skipped.display()
    );
    chart::add_gradle(&project, "", &skips_once);
    assert_eq!(status(&project.run("--strategy rebuild")), Survived);
    assert!(skipped.exists() && project.root.with_file_name("hung").exists());
}

/// A jar with one empty file.
fn write_jar(path: &Path, entry: &str) {
    let mut jar = zip::ZipWriter::new(File::create(path).unwrap());
    jar.start_file(entry, zip::write::SimpleFileOptions::default()).unwrap();
    jar.finish().unwrap().flush().unwrap();
}

#[test]
fn a_verdict_does_not_outlast_a_library_that_is_installed_again_under_its_version() {
    let elsewhere = tempfile::tempdir().unwrap();
    let jar = elsewhere.path().join(".m2/repository/kit/1.0/kit-1.0.jar");
    std::fs::create_dir_all(jar.parent().unwrap()).unwrap();
    let script = format!("dependencies {{ testImplementation files('{}') }}", jar.display());
    let check =
        r#"org.junit.Assert.assertFalse(isMutated && getClass().getResource("/strict") != null);"#;
    let project = with_test(&script, check);
    write_jar(&jar, "strict");
    assert_eq!(status(&project.run("--strategy rebuild")), Killed);
    project.ran("run", "--strategy rebuild").ends(0, "Going on from an earlier run");
    write_jar(&jar, "lenient");
    assert_eq!(status(&project.run("--strategy rebuild")), Survived);
}
