//! What selection learns from the JVM, and the tests that an edit switches on, on tests/projects/platform.

use std::collections::BTreeSet;

use crate::run::{Project, chart};

const TESTS: &str = "src/test/java/app";
const PLUGIN: &str = "src/main/java/app/MapPlugin.java";

const UNNAMED: &str = r#"package app;
import static org.junit.jupiter.api.Assertions.*;
import java.nio.file.*;
import org.junit.jupiter.api.*;
class UnnamedTest {
    @Test void loads() { java.util.ServiceLoader.load(Runnable.class).iterator().next().run(); }
    @Test void reads() throws Exception {
        for (Path file : Files.newDirectoryStream(Path.of("testdata"))) assertEquals("{}", Files.readString(file));
    }
    @Test void sets() { String.valueOf(1); }
    @Test void thenReadsProperty() { assertNull(System.getProperty("app.mode")); }
}"#;

/// One test starts a thread that the next lets go on, and a third reads where it stands in its file.
const RELAY: &str = r#"package app;
import static org.junit.jupiter.api.Assertions.*;
import java.util.concurrent.*;
import org.junit.jupiter.api.*;
@TestMethodOrder(MethodOrderer.MethodName.class)
class RelayTest {
    @Test void begins() throws Exception { new Thread(Relay::work).start(); Relay.OUT.take(); }
    @Test void resumes() throws Exception { Relay.IN.put(1); assertEquals(1, Relay.OUT.take()); }
}
class LineTest { @Test void line() { assertEquals(10, new Throwable().getStackTrace()[0].getLineNumber()); } }"#;

const RELAY_THREAD: &str = "package app;
import java.util.concurrent.*;
class Relay {
    static final BlockingQueue<Integer> IN = new LinkedBlockingQueue<>(), OUT = new LinkedBlockingQueue<>();
    static void work() {
        try {
            OUT.put(0);
            if (IN.take() > 0) { OUT.put(1); }
        } catch (InterruptedException stopped) {}
    }
}";

const OFF: &str = r#"package app;
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.api.condition.*;
class OffTest {
    @Test @java.lang.annotation.Retention(java.lang.annotation.RetentionPolicy.RUNTIME) @interface Check {}
    @Check void composed() {}
    @Test @Tag("slow") void tagged() { fail(); }
    @Test @EnabledOnOs(OS.SOLARIS) void elsewhere() { fail(); }
    class Forgotten { @Test void lost() { fail(); } }
}
@Disabled class DarkTest { @Nested class Room { @Test void off() { fail(); } } }"#;

#[test]
fn tests_are_selected_for_what_they_reach_unnamed_and_when_they_are_switched_on() {
    let copy = || {
        let project = Project::copy("tests/projects/platform");
        project.write(&format!("{TESTS}/UnnamedTest.java"), UNNAMED);
        project.write(&format!("{TESTS}/OffTest.java"), OFF);
        project.write(
            PLUGIN,
            "package app; public class MapPlugin implements Runnable { public void run() {} }",
        );
        project.write("src/main/resources/META-INF/services/java.lang.Runnable", "app.MapPlugin");
        project.write("testdata/notice-lost-signal.json", "{}");
        project.write(&format!("{TESTS}/RelayTest.java"), RELAY);
        project.write(&format!("{TESTS}/Relay.java"), RELAY_THREAD);
        project
    };
    let (old, new) = (copy(), copy());
    // A path in an argument must not have a space here.
    let link = old.root.with_file_name("new");
    hazmut::project::inputs::symlink(&new.root, &link).unwrap();
    let select = |options: &str| old.ran("select", &format!("--new {} {options}", link.display()));
    let selected = |file: &str, from: &str, to: &str| {
        new.replace(file, from, to);
        let json = select("--format json").json();
        new.replace(file, to, from);
        let names = json["selected"].as_array().unwrap().iter();
        BTreeSet::from_iter(names.map(|name| name.as_str().unwrap().replace("app.", "")))
    };
    let only = |names: &[&str]| BTreeSet::from_iter(names.iter().map(ToString::to_string));

    assert_eq!(
        selected(PLUGIN, "public void", "public MapPlugin(int zoom) {} public void"),
        only(&["UnnamedTest#loads"])
    );
    assert_eq!(
        selected(PLUGIN, "public void", "public int getZoom() { return 1; } public void"),
        only(&[])
    );
    // The test that reads it may come to write any file, such as the one that the service loader reads.
    assert_eq!(
        selected("testdata/notice-lost-signal.json", "{}", "{broken"),
        only(&["UnnamedTest#loads", "UnnamedTest#reads"])
    );
    let sets = selected(
        &format!("{TESTS}/UnnamedTest.java"),
        "String.valueOf(1)",
        r#"System.setProperty("app.mode", "a")"#,
    );
    assert_eq!(sets, only(&["UnnamedTest#sets", "UnnamedTest#thenReadsProperty"]));

    let level = "java.util.logging.Logger.getGlobal().setLevel(null)";
    let logs = selected(&format!("{TESTS}/UnnamedTest.java"), "String.valueOf(1)", level);
    assert!(logs.contains("UnnamedTest#thenReadsProperty"), "{logs:?}");

    let relay = selected(&format!("{TESTS}/Relay.java"), "OUT.put(1)", "OUT.put(2)");
    assert_eq!(relay, only(&["RelayTest#begins", "RelayTest#resumes"]));
    let moved =
        selected(&format!("{TESTS}/RelayTest.java"), "class LineTest", "//\nclass LineTest");
    assert_eq!(moved, only(&["LineTest#line"]));

    let off = format!("{TESTS}/OffTest.java");
    let edits = [
        (r#"@Tag("slow") void tagged"#, "void tagged ", "OffTest#tagged"),
        ("@EnabledOnOs(OS.SOLARIS) void elsewhere", "void elsewhere ", "OffTest#elsewhere"),
        ("    class Forgotten", "@Nested class Forgotten", "OffTest$Forgotten#lost"),
        ("@Disabled class DarkTest", "/* on */ class DarkTest", "DarkTest$Room#off"),
        (
            "@Check void composed",
            "@Check void added() { fail(); } @Check void composed",
            "OffTest#added",
        ),
    ];
    for (from, to, test) in edits {
        assert!(selected(&off, from, to).contains(test), "{test}");
    }
    edits.iter().for_each(|(from, to, _)| new.replace(&off, from, to));
    new.replace(
        &off,
        "@Check void composed",
        r#"@Test @Tag("slow") void excluded() {} @Check void composed"#,
    );
    select("--run").ends(3, "1 passed, 5 failed");
}

#[test]
fn a_nested_test_runs_beside_a_class_of_which_some_methods_are_left_out() {
    let project = Project::copy("tests/projects/platform");
    let file = format!("{TESTS}/OffTest.java");
    project.write(&file, OFF);
    project.commit_all();
    project.replace(&file, "@Disabled class DarkTest", "class DarkTest");
    project.replace(&file, r#"@Tag("slow") void tagged"#, "void tagged");
    let ran = project.ran("select", "--since HEAD --run");
    ran.ends(3, "FAILED app.DarkTest$Room#off");
    ran.ends(3, "FAILED app.OffTest#tagged");
}

/// The tests that one edit to a committed project selects, less their package.
fn selected_by(project: &Project, file: &str, from: &str, to: &str) -> Vec<String> {
    project.replace(file, from, to);
    let json = project.ran("select", "--since HEAD --format json").json();
    let names = json["selected"].as_array().unwrap().iter();
    names.map(|name| name.as_str().unwrap().replace("kayak.", "")).collect()
}

fn write_test(project: &Project, imports: &str, class: &str, body: &str) {
    let text = format!("package kayak; import {imports}; public class {class} {{ {body} }}");
    project.write(&format!("src/test/java/kayak/{class}.java"), &text);
}

#[test]
fn a_new_class_selects_the_test_that_lists_its_package() {
    let project = chart::with_maven("");
    let lists = r#"@Test public void lists() throws Exception { new java.io.File(Chart.class.getResource("").toURI()).list(); }"#;
    write_test(&project, "org.junit.Test", "RulesTest", lists);
    project.commit_all();
    assert_eq!(
        selected_by(&project, chart::SOURCE, "public class", "class Added {} public class"),
        ["RulesTest#lists"]
    );
}

#[test]
fn any_change_selects_a_suite_that_ran_through_the_build_tool() {
    let project = chart::with_maven("");
    let differs = r#"@Test public void differs() {
        Assert.assertFalse(System.getProperty("sun.java.command").contains("hazmut.worker"));
    }"#;
    write_test(&project, "org.junit.*", "PickyTest", differs);
    project.write("README.md", "old");
    project.commit_all();
    assert!(
        selected_by(&project, "README.md", "old", "new").contains(&"PickyTest#differs".to_owned())
    );
}

#[test]
fn testng_s_attributes_dependencies_and_suite_set_up_come_with_a_selected_test() {
    let project = chart::with_maven("");
    let junit = "junit</groupId><artifactId>junit</artifactId><version>4.13.2";
    project.replace(
        "pom.xml",
        junit,
        "org.testng</groupId><artifactId>testng</artifactId><version>7.10.2",
    );
    std::fs::remove_file(project.root.join(chart::TEST)).unwrap();
    for (class, body) in [
        ("SetUpTest", "@BeforeSuite public void start() {}"),
        ("SmokeTest", r#"@Test(groups = "smoke") public void first() {}"#),
        (
            "PutTest",
            r#"@Test(dependsOnGroups = "smoke") public void puts(org.testng.ITestContext all) { all.setAttribute("n", 1); }"#,
        ),
        (
            "GetTest",
            r#"@Test public void gets(org.testng.ITestContext all) { all.getAttribute("n"); }"#,
        ),
        ("OtherTest", "@Test public void other() {}"),
    ] {
        write_test(&project, "org.testng.annotations.*", class, body);
    }
    project.commit_all();
    let selected = selected_by(&project, "src/test/java/kayak/PutTest.java", ", 1)", ", 2)");
    assert_eq!(selected, ["GetTest#gets", "PutTest#puts", "SetUpTest#*", "SmokeTest#first"]);
    project.ran("select", "--since HEAD --run").ends(0, "3 passed, 0 failed");
}
