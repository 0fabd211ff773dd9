//! What lies around the project's files: libraries, temporary files, and what an earlier run left.

use std::fs;
use std::path::Path;

use hazmut::results::Status::{Killed, Survived};

use super::{Project, chart, expect, mutants, one_build_at_a_time};
use crate::support::cli::Ran;

const APP: &str = "package app;
class App {
    static boolean exact(android.location.Location fix) {
        return fix.hasAccuracy(); // case: exact
    }
}";

/// It is strict only if a folder on its class path says so. A mutant has it leave a
/// temporary file, and name that in NOTE.
const TEST: &str = r#"package app;
import java.nio.file.*;
public class AppTest {
    @org.junit.Test public void exact() throws Exception {
        org.junit.Assert.assertFalse(new java.io.File("lock").exists());
        boolean isExact = App.exact(new android.location.Location("test"));
        if (isExact) Files.writeString(Path.of(NOTE), Files.createTempFile("a", null).toString());
        org.junit.Assert.assertFalse(isExact && getClass().getResource("/strict") != null);
    }
}"#;

#[test]
fn a_changed_library_is_noticed_and_no_file_of_a_test_outlasts_its_run() {
    let project = Project::copy("tests/projects/verdicts");
    fs::remove_dir_all(project.root.join("src")).unwrap();
    project.write("src/main/java/app/App.java", APP);
    let note = project.root.with_file_name("note");
    project.write("src/test/java/app/AppTest.java", &TEST.replace("NOTE", &format!("{note:?}")));
    let library = project.root.with_file_name(".m2").join("library");
    fs::create_dir_all(&library).unwrap();
    let pom = fs::read_to_string(project.root.join("pom.xml")).unwrap();
    let added = format!(
        "<additionalClasspathElements><element>{}</element></additionalClasspathElements><runOrder>",
        library.display()
    );
    project.write("pom.xml", &pom.replace("<runOrder>", &added));
    expect(&project.run(""), "exact", [Survived; 2]);
    let leftover = fs::read_to_string(note).unwrap();
    assert!(!Path::new(&leftover).exists(), "{leftover} is still there");

    // As a test would have left it whose run was killed.
    fs::write(project.in_copy("lock"), "").unwrap();
    fs::write(library.join("strict"), "").unwrap();
    expect(&project.run(""), "exact", [Killed, Survived]);
}

/// Has the chart's weak test check its value if `condition` holds.
fn make_strict_if(project: &Project, condition: &str) {
    let test = format!(
        "@Test public void strict() throws Exception {{
            double east = Chart.unchecked(new Location());
            org.junit.Assert.assertTrue(east == new Location().getLongitude() || !({condition}));
        }} @Test"
    );
    project.replace(chart::TEST, "@Test", &test);
}

/// Whether the weak test's mutant is killed under these variables, and whether any mutant was tested.
fn is_killed_and_tested(project: &Project, variables: &[(&str, &str)]) -> [bool; 2] {
    let _turn = one_build_at_a_time();
    let ran = Ran::of(project.command("run", "").envs(variables.iter().copied()));
    ran.ends(0, "");
    [
        mutants(&project.results(), "unchecked")[0].verdict.status == Killed,
        ran.stderr.contains("Testing "),
    ]
}

#[test]
fn a_verdict_lasts_as_long_as_the_variables_and_files_that_were_read() {
    let property =
        "<systemPropertyVariables><by.build>${env.BY_BUILD}</by.build></systemPropertyVariables>";
    let project = chart::with_maven(&format!("<configuration>{property}</configuration>"));
    let file = project.root.with_file_name("strict");
    // It asks only once the mutant has changed the value.
    let condition = format!(
        r#"System.getenv("BY_TEST") != null || Boolean.getBoolean("by.build") || new java.io.File({file:?}).exists()"#
    );
    make_strict_if(&project, &condition);
    let run = |variables: &[_]| is_killed_and_tested(&project, variables);
    assert_eq!(run(&[]), [false, true]);
    assert_eq!(run(&[("UNREAD", "1")]), [false, false]);
    assert_eq!(run(&[("BY_TEST", "1")]), [true, true]);
    assert_eq!(run(&[("BY_BUILD", "false")]), [false, true]);
    assert_eq!(run(&[("BY_BUILD", "true")]), [true, true]);
    assert_eq!(run(&[]), [false, true]);
    fs::write(file, "").unwrap();
    assert_eq!(run(&[]), [true, true]);
}

#[test]
fn a_verdict_lasts_as_long_as_what_gradle_makes_of_variables_and_files() {
    let elsewhere = tempfile::tempdir().unwrap();
    let file = elsewhere.path().join("mode");
    fs::write(&file, "lenient").unwrap();
    let script = format!(
        "def mode = System.getenv('MODE') ?: new File('{}').text
        processTestResources {{ inputs.property('mode', mode); expand(mode: mode) }}",
        file.display()
    );
    let project = chart::with_gradle("", &script);
    project.write("src/test/resources/mode", "$mode");
    make_strict_if(&project, r#"getClass().getResourceAsStream("/mode").read() == 's'"#);
    assert_eq!(is_killed_and_tested(&project, &[("MODE", "strict")]), [true, true]);
    assert_eq!(is_killed_and_tested(&project, &[]), [false, true]);
    assert_eq!(is_killed_and_tested(&project, &[]), [false, false]);
    assert!(!project.ran("run", "").stderr.contains("Building"));
    fs::write(&file, "strict").unwrap();
    assert_eq!(is_killed_and_tested(&project, &[]), [true, true]);
}

/// Each way to start a program has `cat` give a resource the content of a file outside the project.
#[test]
fn a_verdict_lasts_as_long_as_what_a_program_in_the_build_makes() {
    let elsewhere = tempfile::tempdir().unwrap();
    let file = elsewhere.path().join("mode");
    let ways = [
        "def mode = cat.execute().text; ".to_owned() + EXPAND,
        "def mode = providers.exec { commandLine cat }.standardOutput.asText.get(); ".to_owned() + EXPAND,
        "interface Injected { @javax.inject.Inject ExecOperations getOperations() }
        def mode = new ByteArrayOutputStream()
        objects.newInstance(Injected).operations.exec { commandLine cat; standardOutput = mode }
        mode = mode.toString(); ".to_owned() + EXPAND,
        "def copy = tasks.register('mode', Exec) { commandLine 'cp', cat[1], 'build/resources/test/mode' }
        copy.configure { dependsOn processTestResources }; test.dependsOn copy".to_owned(),
    ];
    const EXPAND: &str =
        "processTestResources { inputs.property('mode', mode); expand(mode: mode) }";
    let project = chart::with_gradle("", "");
    project.write("src/test/resources/mode", "$mode");
    make_strict_if(&project, r#"getClass().getResourceAsStream("/mode").read() == 's'"#);
    for way in ways {
        chart::add_gradle(&project, "", &format!("def cat = ['cat', '{}']\n{way}", file.display()));
        fs::write(&file, "lenient").unwrap();
        assert_eq!(is_killed_and_tested(&project, &[]), [false, true], "{way}");
        fs::write(&file, "strict").unwrap();
        assert_eq!(is_killed_and_tested(&project, &[]), [true, true], "{way}");
    }
    assert_eq!(is_killed_and_tested(&project, &[]), [true, false]);
}

#[test]
fn a_verdict_lasts_as_long_as_what_a_program_under_maven_makes() {
    let project = chart::with_maven("");
    let file = project.root.with_file_name("mode");
    let plugin = format!(
        "<plugin><groupId>org.codehaus.mojo</groupId><artifactId>exec-maven-plugin</artifactId><version>3.5.0</version>
        <executions><execution><phase>process-test-classes</phase><goals><goal>exec</goal></goals></execution></executions>
        <configuration><executable>cp</executable><commandlineArgs>{} target/test-classes</commandlineArgs></configuration>
        </plugin></plugins>",
        file.display()
    );
    project.replace("pom.xml", "</plugins>", &plugin);
    make_strict_if(&project, r#"getClass().getResourceAsStream("/mode").read() == 's'"#);
    fs::write(&file, "lenient").unwrap();
    assert_eq!(is_killed_and_tested(&project, &[]), [false, true]);
    fs::write(&file, "strict").unwrap();
    assert_eq!(is_killed_and_tested(&project, &[]), [true, true]);
}

#[test]
fn under_gradle_no_temporary_file_of_a_test_outlasts_its_run() {
    let project = chart::with_gradle("", "");
    let name = format!("hazmut-test-{}", fastrand::u64(..));
    let test = format!(
        r#"@Test public void makes() throws Exception {{
            Assert.assertTrue(new java.io.File(System.getProperty("java.io.tmpdir"), "{name}").createNewFile());
        }} @Test"#
    );
    project.replace(chart::TEST, "@Test", &test);
    let results = project.run("");
    assert!(results.notes.is_empty() && results.set_aside.is_empty());
    assert!(!std::env::temp_dir().join(name).exists());
}

#[test]
fn a_survivor_meets_the_test_that_a_variable_has_the_build_run() {
    let filter = "if (!System.getenv('FULL')) test.filter.excludeTestsMatching('*.strict')";
    let project = chart::with_gradle("", filter);
    make_strict_if(&project, "true");
    assert_eq!(is_killed_and_tested(&project, &[]), [false, true]);
    assert_eq!(is_killed_and_tested(&project, &[("FULL", "1")]), [true, true]);
}

#[test]
fn a_logger_s_level_and_the_variables_of_a_process_builder_are_observed() {
    let project = chart::with_maven("");
    let tests = r#"static final java.util.logging.Logger LOG = java.util.logging.Logger.getLogger("chart");
        @Test public void first() {
            boolean isWrong = Chart.unchecked(new Location()) != new Location().getLongitude();
            if (isWrong && new ProcessBuilder().environment().containsKey("LOUD")) LOG.setLevel(java.util.logging.Level.FINE);
        }
        @Test public void second() { Assert.assertFalse(LOG.isLoggable(java.util.logging.Level.FINE)); }
        @Test"#;
    project.replace(chart::TEST, "@Test", tests);
    let order = "@org.junit.FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING)";
    project.replace(chart::TEST, "public class", &format!("{order} public class"));
    assert_eq!(is_killed_and_tested(&project, &[]), [false, true]);
    assert_eq!(is_killed_and_tested(&project, &[("LOUD", "1")]), [true, true]);
}
