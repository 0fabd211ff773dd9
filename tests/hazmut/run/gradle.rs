//! What Gradle builds hang on their tests, and how they arrange their code.

use hazmut::results::Status::{Killed, NoCoverage, Survived};

use super::chart::{self, SOURCE, TEST, expect_one_of_two_killed};
use super::{Project, mutants};
use crate::support::cli::{Ran, column, hazmut};

const LINE_LENGTH: &str = r#"<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker"><module name="LineLength"><property name="max" value="90"/></module></module>"#;

const GATES: &str = "
test.dependsOn checkstyleMain
test.finalizedBy jacocoTestCoverageVerification, tasks.register('ownGate') {
    doLast { assert file('build/reports/jacoco').exists() || !gradle.startParameter.initScripts }
}
jacocoTestCoverageVerification.violationRules.rule { limit { minimum = 0.5 } }";

#[test]
fn style_checks_coverage_gates_and_test_fixtures_cost_no_further_build() {
    let plugins = "id 'checkstyle'; id 'jacoco'; id 'java-test-fixtures'";
    let project = chart::with_gradle(plugins, GATES);
    project.write("config/checkstyle/checkstyle.xml", LINE_LENGTH);
    let fixture = "package kayak; public class Fixes { static int one() { return 1; } }";
    project.write("src/testFixtures/java/kayak/Fixes.java", fixture);
    project.replace(TEST, "assertEquals(1,", "assertEquals(Fixes.one(),");
    project.expect_one_switched_build("");
    // The user's own checks may read every source file below the root, and so those of the copy.
    let [copy, own] = [project.in_copy(SOURCE), project.root.join(SOURCE)].map(std::fs::read);
    assert!(copy.unwrap() == own.unwrap());
}

#[test]
fn a_check_of_the_project_s_own_is_skipped_once_it_has_passed_on_the_real_sources() {
    let check = format!(
        "compileJava.dependsOn tasks.register('pin') {{
            doLast {{ assert file('{SOURCE}').text.contains('return fix.getLongitude(); // case: unchecked') }}
        }}"
    );
    let project = chart::with_gradle("", &check);
    project.expect_one_switched_build("");
    expect_one_of_two_killed(&project.run("--strategy rebuild"));

    project.replace(SOURCE, "return fix.getLongitude();", "return  fix.getLongitude();");
    project.ran("run", "").ends(4, "the project does not build, even with no mutant");
}

#[test]
fn a_failing_task_whose_output_the_tests_use_is_never_skipped() {
    let script = "
        def packed = tasks.register('pack', Jar) {
            from sourceSets.main.output
            archiveFileName = 'packed.jar'
            doFirst { assert !source.any { it.text.contains('hazmut') } }
        }
        test.classpath = files(packed) + test.classpath";
    expect_one_of_two_killed(&chart::with_gradle("", script).run(""));
}

#[test]
fn declared_suites_run_and_other_test_tasks_are_named_and_can_be_chosen() {
    let script = "
        testing.suites { endToEnd(JvmTestSuite) { useJUnit(); dependencies { implementation project() } } }
        tasks.register('strict', Test) {
            testClassesDirs = sourceSets.endToEnd.output.classesDirs
            classpath = sourceSets.endToEnd.runtimeClasspath
        }
        tasks.withType(Test).configureEach { systemProperty 'east', findProperty('east')?.with { 'key ' + it } ?: '' }";
    let project = chart::with_gradle("", script);
    let strict = "double east = Chart.unchecked(new Location());
        if (!System.getProperty(\"east\").isEmpty()) Assert.assertEquals(System.getProperty(\"east\").substring(4), 2, east, 0);";
    project.replace(TEST, "Chart.unchecked(new Location());", strict);
    project.rename("src/test", "src/endToEnd");
    let results = project.expect_one_switched_build("");
    assert_eq!(results.tests[0].suite, ":endToEnd");
    let note = "These tests were not run: :strict. --task names the ones to run.";
    assert_eq!(results.notes, [note]);

    for (settings, arguments) in [
        ("", "--task strict -- --project-prop=east=hunter2"),
        ("tasks: ':strict'\nbuild_args: [-P, east=hunter2]", "--fresh"),
    ] {
        project.write("hazmut.yaml", settings);
        let results = project.run(arguments);
        let verdict = &mutants(&results, "unchecked")[0].verdict;
        assert_eq!(verdict.killed_by[0].suite, ":strict");
        assert!(!String::from_utf8(results.to_bytes().unwrap()).unwrap().contains("hunter2"));
    }
    let known = "no test task `nightly`; there are :endToEnd, :strict, :test";
    project.ran("run", "--task nightly").ends(2, known);
    let known = "no variant `debug`, nor any other";
    project.ran("run", "--variant debug").ends(2, known);
    assert!(project.out().join("report.json").exists());
}

/// As screenshot tests do, which compare their pictures only under a task of their own.
#[test]
fn a_named_task_may_run_the_usual_tests_more_strictly() {
    let script = "
        tasks.register('verifyPictures') { dependsOn test }
        gradle.taskGraph.whenReady { test.systemProperty 'verify', it.hasTask(':verifyPictures') }";
    let project = chart::with_gradle("", script);
    let verifying = "if (Boolean.getBoolean(\"verify\")) Assert.assertEquals(";
    project.replace(TEST, "Assert.assertEquals(", verifying);
    let results = project.expect_one_switched_build("--task verifyPictures");
    assert_eq!(results.notes, [""; 0]);
}

#[test]
fn an_included_build_is_listed_and_mutated() {
    let project = chart::with_gradle("", "dependencies { implementation 'kayak:geo' }");
    project.rename("src/main", "geo/src/main");
    project.write("geo/build.gradle", "plugins { id 'java' }\ngroup = 'kayak'");
    project.write("geo/settings.gradle", "");
    project.replace("settings.gradle", "\n", "\nincludeBuild 'geo'");
    let listed = hazmut(&project.root, "list --format json").json();
    let file = format!("geo/{SOURCE}");
    assert_eq!(column(&listed["mutants"], "file"), [&*file, &file]);
    project.expect_one_switched_build("");
}

const PROCESSOR: &str = r#"package proc;
import javax.annotation.processing.*;
@SupportedAnnotationTypes("*")
public class Marker extends AbstractProcessor {
    public boolean process(java.util.Set<? extends javax.lang.model.element.TypeElement> types, RoundEnvironment round) {
        return types.size() > 100;
    }
}"#;

#[test]
fn the_project_s_own_processor_takes_no_probes_and_a_change_to_it_selects_its_users() {
    let project = chart::with_gradle("", "dependencies { annotationProcessor project(':proc') }");
    project.replace("settings.gradle", "\n", "\ninclude ':proc'");
    project.write("proc/build.gradle", "plugins { id 'java' }");
    let source = "proc/src/main/java/proc/Marker.java";
    project.write(source, PROCESSOR);
    let service = "proc/src/main/resources/META-INF/services/javax.annotation.processing.Processor";
    project.write(service, "proc.Marker");
    project.commit_all();
    project.expect_one_switched_build("");

    project.replace(source, "100", "200");
    let printed = project.ran("select", "--since HEAD").text();
    assert!(printed.contains("runs in a compiler") && printed.contains("Selected 2 of 2"));
}

/// The chart in `:chart`, a module with a mutant and no test, and one that does not build.
fn three_modules() -> Project {
    let project = chart::with_gradle("", "");
    project.rename("src", "chart/src");
    project.rename("build.gradle", "chart/build.gradle");
    project.replace("settings.gradle", "\n", "\ninclude ':chart', ':extra', ':broken'");
    let script = "plugins { id 'java' }\ndependencies { compileOnly project(':chart') }";
    project.write("extra/build.gradle", script);
    let source = "class Extra { double high(android.location.Location fix) { return fix.getLatitude(); } } // case: extra";
    project.write("extra/src/main/java/Extra.java", source);
    project.write("broken/build.gradle", "plugins { id 'java' }");
    project.write("broken/src/main/java/Broken.java", "class Broken { Missing field; }");
    project
}

#[test]
fn a_module_is_built_only_if_it_holds_or_tests_a_mutant_and_a_failure_names_the_way_around() {
    let project = three_modules();
    let results = project.expect_one_switched_build("");
    assert_eq!(mutants(&results, "extra")[0].verdict.status, NoCoverage);

    let results = project.run("--module extra");
    assert_eq!(results.tally().count(NoCoverage), results.mutants.len());

    project.replace("extra/build.gradle", "compileOnly", "compileOnly project(':broken'),");
    let ran = project.ran("run", "");
    ran.ends(4, "the project does not build, even with no mutant");
    ran.ends(4, "--module :chart leaves :broken out");
    let tally = project.run("--module :chart").tally();
    assert_eq!([Killed, Survived, NoCoverage].map(|status| tally.count(status)), [1, 1, 0]);
    let known = "no module `:cart`; there are :, :broken, :chart, :extra";
    project.ran("run", "--module :cart").ends(2, known);
}

#[test]
fn tests_count_that_reach_a_module_with_no_declared_dependency_and_by_way_of_a_copy() {
    let script = "
        evaluationDependsOn ':chart'
        dependencies { testImplementation project(':chart').sourceSets.main.output }";
    let project = chart::with_gradle("", script);
    project.rename("src/main", "chart/src/template");
    let copying = "plugins { id 'java' }
        sourceSets.main.java.srcDir tasks.register('fill', Copy) { from 'src/template/java'; into 'build/filled' }";
    project.write("chart/build.gradle", copying);
    project.replace("settings.gradle", "\n", "\ninclude ':chart', ':group:inner'");
    project.write("group/inner/build.gradle", "");
    project.expect_one_switched_build("");
    let known = "no module with sources called `:group`; there are :, :chart";
    project.ran("run", "--module :group").ends(2, known);
    project.ran("run", "--task jar").ends(2, "no test task `jar`");
}

#[test]
fn the_build_is_asked_again_when_the_environment_changes() {
    let script = "tasks.register('nightly', Test) {
            testClassesDirs = sourceSets.test.output.classesDirs
            classpath = sourceSets.test.runtimeClasspath
        }
        if (System.getenv('NIGHT')) check.dependsOn nightly";
    let project = chart::with_gradle("", script);
    assert_eq!(project.run("").tests.len(), 2);
    let mut at_night = project.command("run", "");
    at_night.env("NIGHT", "1");
    assert_eq!(project.finish(at_night).tests.len(), 4);
}

#[test]
fn a_failure_that_only_hazmut_causes_is_called_hazmut_s() {
    let script = "compileJava.doFirst { assert classpath.files.isEmpty() }";
    let ran = chart::with_gradle("", script).ran("run", "");
    ran.ends(1, "The fault is hazmut's");
    ran.ends(1, "--strategy rebuild");
}

#[test]
fn the_wrong_jdk_is_named() {
    let project = chart::with_gradle("", "compileJava.options.release = 99");
    let ran = project.ran("run", "");
    ran.ends(4, "The build needs another JDK than /");
    ran.ends(4, "Set JAVA_HOME");
    let mut command = project.command("run", "");
    let ran = Ran::of(command.env("JAVA_HOME", "/nowhere"));
    ran.ends(4, "JAVA_HOME is /nowhere, which holds no JDK");
}

/// In Gradle's forks, each test waits for its twin in the other class, so their reports alternate.
const TAKES_TURNS: &str = r#"package kayak;
import static org.mockito.Mockito.*;
@org.junit.runner.RunWith(org.mockito.junit.MockitoJUnitRunner.class)
public class OWN {
    static int turn;
    @org.junit.Before public void meet() throws Exception {
        if (!System.getProperty("sun.java.command").contains("Gradle")) return;
        new java.io.File("OWN" + ++turn).createNewFile();
        while (!new java.io.File("OTHER" + turn).exists()) Thread.sleep(10);
        Thread.sleep(200);
    }
    @org.junit.Test public void a() {}
    @org.junit.Test public void b() {
        android.location.Location fix = mock(android.location.Location.class);
        when(fix.getLatitude()).thenReturn(1.0);
        Chart.checked(fix);
    }
    @org.junit.Test public void c() {}
}"#;

#[test]
fn a_class_runs_whole_though_parallel_forks_report_it_in_pieces() {
    let script = "dependencies { testImplementation 'org.mockito:mockito-core:4.11.0' }
        test.maxParallelForks = 2";
    let project = chart::with_gradle("", script);
    for [own, other] in [["ChartTest", "TwinTest"], ["TwinTest", "ChartTest"]] {
        let text = TAKES_TURNS.replace("OWN", own).replace("OTHER", other);
        project.write(&TEST.replace("ChartTest", own), &text);
    }
    let results = project.run("-- --max-workers=2");
    let verdict = &mutants(&results, "checked")[0].verdict;
    assert_eq!(verdict.status, Killed);
    assert!(verdict.log.contains("UnnecessaryStubbingException"), "{}", verdict.log);
    assert_eq!(results.notes, [""; 0]);
}

#[test]
fn a_test_that_passes_in_the_retry_plugin_s_new_jvm_kills_nothing() {
    let project =
        chart::with_gradle("", "apply plugin: 'org.gradle.test-retry'; test.retry.maxRetries = 1");
    let plugin = "buildscript { repositories.mavenCentral(); dependencies.classpath 'org.gradle:test-retry-gradle-plugin:1.6.2' }";
    project.replace("build.gradle", "plugins", &format!("{plugin}\nplugins"));
    let tests = "package kayak; import android.location.Location; import org.junit.*;
        @FixMethodOrder(org.junit.runners.MethodSorters.NAME_ASCENDING) public class OrderTest {
            static boolean isWrong;
            @Test public void first() { isWrong = Chart.unchecked(new Location()) != new Location().getLongitude(); }
            @Test public void second() { Assert.assertFalse(isWrong); }
        }";
    project.write("src/test/java/kayak/OrderTest.java", tests);
    project.ran("run", "").ends(0, "Testing 1 mutant with a build for each");
    chart::expect_one_of_two_killed(&project.results());
}
