//! A Maven build of several modules.

use std::fs;

use hazmut::results::Status::{Killed, Survived};

use super::{Project, expect};

const MODULES: &str = "<packaging>pom</packaging>
    <modules><module>first</module><module>second</module></modules>";

const MODULE: &str = "<project>
    <modelVersion>4.0.0</modelVersion>
    <parent><groupId>fixture</groupId><artifactId>verdicts</artifactId><version>1</version></parent>
    <artifactId>NAME</artifactId>
</project>";

const FAILING_TEST: &str = "package first;
public class FirstTest {
    @org.junit.Test public void fails() { org.junit.Assert.fail(); }
}";

const APP: &str = "package app;
class App {
    static boolean exact(android.location.Location fix) {
        return fix.hasAccuracy(); // case: later module
    }
}";

const TEST: &str = r#"package app;
public class AppTest {
    @org.junit.Test public void exact() {
        org.junit.Assert.assertFalse(App.exact(new android.location.Location("test")));
    }
}"#;

#[test]
fn a_module_is_tested_though_the_pom_stops_at_an_earlier_one_s_failing_test() {
    let project = Project::copy("tests/projects/verdicts");
    fs::remove_dir_all(project.root.join("src")).unwrap();
    let strict = "<testFailureIgnore>false</testFailureIgnore><runOrder>";
    let pom = fs::read_to_string(project.root.join("pom.xml"))
        .unwrap()
        .replace("<properties>", &format!("{MODULES}<properties>"));
    project.write("pom.xml", &pom.replace("<runOrder>", strict));
    for name in ["first", "second"] {
        project.write(&format!("{name}/pom.xml"), &MODULE.replace("NAME", name));
    }
    project.write("first/src/test/java/first/FirstTest.java", FAILING_TEST);
    let mutated = APP.replace("app;", "first;").replace("later", "earlier");
    project.write("first/src/main/java/first/App.java", &mutated);
    project.write("second/src/main/java/app/App.java", APP);
    project.write("second/src/test/java/app/AppTest.java", TEST);

    let results = project.run("--operator SCDM");
    expect(&results, "later module", [Killed, Survived]);
    assert_eq!(results.set_aside[0].test.to_string(), "first.FirstTest#fails");
}
