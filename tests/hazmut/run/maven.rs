//! What Maven builds configure beyond one compiler and one run of Surefire.

use hazmut::results::Status::{Killed, NoCoverage};

use super::chart::{self, SOURCE, TEST, expect_one_of_two_killed};
use super::{Project, mutants};
use crate::support::tools::Tool;

/// The chart in the module `core`, and its test in `app`, which names `core` through a property.
pub fn two_modules() -> Project {
    let project = chart::with_maven("");
    project.rename("src/main", "core/src/main");
    project.rename("src/test", "app/src/test");
    let modules =
        "<packaging>pom</packaging><modules><module>core</module><module>app</module></modules>";
    project.write("pom.xml", &chart::pom("all", modules, ""));
    project.write("core/pom.xml", &chart::pom("core", "", ""));
    project.write("app/pom.xml", &chart::pom("app", "", ""));
    let core = "<dependencies><dependency><groupId>kayak</groupId><artifactId>${library}</artifactId><version>1</version></dependency>";
    project.replace("app/pom.xml", "<dependencies>", core);
    project
}

#[test]
fn named_modules_run_on_the_module_path() {
    let project = two_modules();
    let exports = "module core { exports kayak; exports android.location; }";
    project.write("core/src/main/java/module-info.java", exports);
    project.write("app/src/main/java/module-info.java", "open module app {\n requires core;\n}");
    project.write(
        "app/src/main/java/app/App.java",
        "package app; class App { int one() { return 1; } }",
    );
    project.replace(&format!("app/{TEST}"), "package kayak;", "package app; import kayak.Chart;");
    project.rename("app/src/test/java/kayak", "app/src/test/java/app");
    assert_eq!(project.expect_one_switched_build("").notes, [""; 0]);
}

#[test]
fn each_execution_is_a_suite_and_a_late_one_runs_when_it_is_named() {
    let execution = |id, phase, unit| {
        format!(
            "<execution><id>{id}</id><phase>{phase}</phase><goals><goal>test</goal></goals><configuration>
            <systemPropertyVariables><unit>{unit}</unit></systemPropertyVariables></configuration></execution>"
        )
    };
    let executions =
        execution("feet", "test", "feet") + &execution("late", "integration-test", "miles");
    let project = chart::with_maven(&format!("<executions>{executions}</executions>"));
    let strict = "double east = Chart.unchecked(new Location());
        if (System.getProperty(\"unit\") != null) Assert.assertEquals(2, east, 0);";
    project.replace(TEST, "Chart.unchecked(new Location());", strict);
    for (arguments, killer, left_out) in
        [("", "chart@feet", "chart@late."), ("--task late", "chart@late", "chart, chart@feet.")]
    {
        let results = project.run(arguments);
        let verdict = &mutants(&results, "unchecked")[0].verdict;
        assert_eq!((verdict.status, &*verdict.killed_by[0].suite), (Killed, killer));
        assert!(results.notes[0].contains(left_out), "{:?}", results.notes);
    }

    project.commit_all();
    project.replace(SOURCE, "fix.getLatitude()", "1");
    let ran = project.ran("select", "--since HEAD --format maven --run");
    ran.ends(0, "cannot filter several Surefire executions");
    ran.ends(0, "2 passed, 0 failed");
    assert_eq!(ran.stdout, "\n");
}

#[test]
fn a_module_that_holds_no_mutant_and_tests_none_is_not_built() {
    let project = two_modules();
    project.replace("pom.xml", "<modules>", "<modules><module>broken</module>");
    project.write("broken/pom.xml", &chart::pom("broken", "", ""));
    project.write("broken/src/main/java/Broken.java", "class Broken { Missing field; }");
    project.expect_one_switched_build("");
    let known = "no module `cor`; there are all, app, broken, core";
    project.ran("run", "--module cor").ends(2, known);
}

#[test]
fn a_check_that_only_changed_sources_fail_is_skipped() {
    let project = chart::with_maven("");
    let size = std::fs::metadata(project.root.join(SOURCE)).unwrap().len();
    let check = format!(
        "<plugins><plugin><artifactId>maven-enforcer-plugin</artifactId><version>3.5.0</version>
        <executions><execution><id>size</id><goals><goal>enforce</goal></goals><configuration><rules>
        <requireFilesSize><maxsize>{size}</maxsize><files><file>{SOURCE}</file></files></requireFilesSize>
        </rules></configuration></execution></executions></plugin>"
    );
    project.replace("pom.xml", "<plugins>", &check);
    project.expect_one_switched_build("");
}

#[test]
fn tests_run_on_java_8() {
    let java = Tool::Jdk8.home().join("bin/java");
    let project =
        chart::with_maven(&format!("<configuration><jvm>{}</jvm></configuration>", java.display()));
    project.replace("pom.xml", "release>11<", "release>8<");
    let on_8 = "Assert.assertEquals(\"1.8\", System.getProperty(\"java.specification.version\"));\nChart.unchecked(";
    project.replace(TEST, "Chart.unchecked(", on_8);
    assert_eq!(project.expect_one_switched_build("").notes, [""; 0]);
}

#[test]
fn classes_are_loaded_anew_in_a_folder_with_accents() {
    let project = Project::copy_to("tests/projects/chart", "Jürgen + Zoë");
    project.write("pom.xml", &chart::pom("chart", "", ""));
    let note = project.root.with_file_name("loaders");
    let noting = format!(
        "public class ChartTest {{ static final double FIRST = Chart.checked(new Location()); static {{
            try (java.io.Writer file = new java.io.FileWriter({note:?}, true)) {{
                file.write(Chart.class.getClassLoader().getClass().getName());
                file.write(java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().toString());
            }} catch (java.io.IOException error) {{ throw new Error(error); }}
        }}"
    );
    project.replace(TEST, "public class ChartTest {", &noting);
    let mut command = project.command("run", "");
    command.env("LC_ALL", "C.UTF-8");
    expect_one_of_two_killed(&project.finish(command));
    let noted = std::fs::read_to_string(note).unwrap();
    assert!(
        noted.contains("Reloader[-XX:TieredStopAtLevel=1, -XX:ReservedCodeCacheSize=240m"),
        "{noted}"
    );
}

#[test]
fn code_that_only_a_second_run_in_one_jvm_reaches_has_no_coverage() {
    let project = chart::with_maven("");
    let again = "if (System.setProperty(\"ran\", \"yes\") != null) Chart.unchecked(";
    project.replace(TEST, "Chart.unchecked(", again);
    let results = project.run("");
    let verdict = &mutants(&results, "unchecked")[0].verdict;
    assert_eq!((verdict.status, verdict.covered_by.len()), (NoCoverage, 0));
}

#[test]
fn a_test_that_passes_when_the_build_tries_it_again_kills_nothing() {
    let project = chart::with_maven(
        "<configuration><rerunFailingTestsCount>1</rerunFailingTestsCount></configuration>",
    );
    let once = "static boolean hasRun; @Test public void once() {
        if (hasRun) return;
        hasRun = true;
        Assert.assertEquals(new Location().getLongitude(), Chart.unchecked(new Location()), 0);
    } @Test";
    project.replace(TEST, "@Test", once);
    project.ran("run", "").ends(0, "Testing 1 mutant with a build for each");
    expect_one_of_two_killed(&project.results());
}
