//! Tests run in workers as the build runs them, whichever framework they use.

use std::sync::LazyLock;

use hazmut::results::Results;
use hazmut::results::Status::{Killed, NoCoverage, Survived};

use super::{Project, chart, expect, killers, mutants};

/// Surefire asks for its parameters twice. A worker that asked once would fail it.
const COUNTED: &str = "package app;
import org.junit.runners.Parameterized;
@org.junit.runner.RunWith(Parameterized.class) public class CountedTest {
    static int asked;
    @Parameterized.Parameter public int count;
    @Parameterized.Parameters public static java.util.List<Integer> counts() { return java.util.List.of(++asked); }
    @org.junit.Test public void isSecond() { org.junit.Assert.assertEquals(2, count); }
}";

static PLATFORM: LazyLock<Results> = LazyLock::new(|| {
    let project = Project::copy("tests/projects/platform");
    project.write("src/test/java/app/CountedTest.java", COUNTED);
    project.run("--jobs 1")
});

#[track_caller]
fn expect_killer(case: &str, killer: &str) {
    assert_eq!(killers(expect(&PLATFORM, case, [Survived, Killed])), [format!("app.{killer}")]);
}

#[test]
fn a_failing_test_leaves_the_others_in_workers_even_its_namesake() {
    assert_eq!(PLATFORM.notes, [""; 0]);
    let names: Vec<_> = PLATFORM.set_aside.iter().map(|aside| &aside.test.method).collect();
    assert_eq!(names, ["twinThatFails"]);
    expect_killer("display name", "PlainTest#twinThatKills");
    expect_killer("class parameter", "ParameterTest#sees[2]");
}

#[test]
fn tests_that_share_an_object_run_together_however_that_is_declared() {
    expect_killer("composed annotation", "SharedInstanceTest#remembers");
    expect_killer("nested", "SharedInstanceTest$Afterwards#remembers");
    expect_killer("root store", "HomeTest#uses");
}

#[test]
fn a_class_whose_tests_share_no_object_is_divided() {
    assert_eq!(mutants(&PLATFORM, "display name")[0].verdict.covered_by.len(), 1);
}

#[test]
fn the_launcher_has_the_build_s_listeners_parameters_and_tags() {
    expect_killer("listener", "VintageTest#reports");
    expect_killer("launcher parameter", "PlainTest#thenLooks");
    expect(&PLATFORM, "tagged", [NoCoverage; 2]);
}

#[test]
fn a_test_that_a_mutant_switches_on_kills_it() {
    expect_killer("wakes", "GateTest#withoutAccuracy");
    let verdict = expect(&PLATFORM, "wakes alone", [NoCoverage, Killed]);
    assert!(PLATFORM.tests.contains(&verdict.killed_by[0]));
}

#[test]
fn kotest_and_spock_run_in_workers() {
    let project = chart::with_gradle(
        "id 'groovy'; id 'org.jetbrains.kotlin.jvm' version '2.3.20'",
        "dependencies {
            testImplementation 'io.kotest:kotest-runner-junit5:5.9.1', 'org.spockframework:spock-core:2.3-groovy-4.0'
            testRuntimeOnly 'org.junit.platform:junit-platform-launcher:1.13.4'
        }
        test.useJUnitPlatform()",
    );
    project.replace(
        "settings.gradle",
        "dependency",
        "pluginManagement.repositories.mavenCentral()\ndependency",
    );
    project.write("gradle.properties", "kotlin.compiler.execution.strategy=in-process");
    project.write(
        "src/test/kotlin/kayak/NorthSpec.kt",
        r#"package kayak
        class NorthSpec : io.kotest.core.spec.style.StringSpec({
            var north = 0.0
            "looks" { north = Chart.checked(android.location.Location()) }
            "is at ${Chart.checked(android.location.Location())}" { check(north == android.location.Location().latitude) }
        })"#,
    );
    project.write(
        "src/test/groovy/kayak/EastSpec.groovy",
        r#"package kayak
        class EastSpec extends spock.lang.Specification {
            def "is more than #least"() { expect: Chart.unchecked(new android.location.Location()) > least; where: least << [-1, 0] }
        }"#,
    );
    let results = project.run("");
    assert_eq!(results.notes, [""; 0]);
    chart::expect_one_of_two_killed(&results);
    for (case, class, count) in
        [("checked", "kayak.NorthSpec", 2), ("unchecked", "kayak.EastSpec", 1)]
    {
        let covering = &mutants(&results, case)[0].verdict.covered_by;
        assert_eq!(
            Vec::from_iter(covering.iter().map(|test| test.class.as_str())),
            vec![class; count]
        );
    }
}

#[test]
fn classes_that_each_get_a_jvm_share_nothing_in_workers_either() {
    let project =
        chart::with_maven("<configuration><reuseForks>false</reuseForks></configuration>");
    for class in ["FirstTest", "SecondTest"] {
        let body = r#"org.junit.Assert.assertNull(System.setProperty("is.used", "yes"));"#;
        let text = format!(
            "package kayak; public class {class} {{ @org.junit.Test public void isAlone() {{ {body} }} }}"
        );
        project.write(&format!("src/test/java/kayak/{class}.java"), &text);
    }
    let results = project.expect_one_switched_build("");
    assert!(results.notes.is_empty() && results.set_aside.is_empty(), "{:?}", results.notes);
}
