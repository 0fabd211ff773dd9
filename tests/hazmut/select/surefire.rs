//! `select --run`, and the printed arguments, on the Surefire that a project has.

use crate::run::chart::{self, SOURCE, TEST};
use crate::run::{maven, one_build_at_a_time};
use crate::support::cli::Ran;
use crate::support::tools;

#[test]
fn a_selected_test_that_the_build_does_not_run_is_a_failure() {
    let project = chart::with_maven("");
    project.commit_all();
    let skip = "<configuration><skipTests>true</skipTests></configuration></plugin>\n";
    project.replace("pom.xml", "3.5.2</version></plugin>", &format!("3.5.2</version>{skip}"));
    let ran = project.ran("select", "--since HEAD --run");
    ran.ends(3, "kayak.ChartTest#checked: it was selected, but the build did not run it");
}

#[test]
fn an_old_surefire_runs_every_selected_test() {
    let project = chart::with_maven("");
    project.replace("pom.xml", "3.5.2", "2.12.4");
    let more = "public class ChartTest {
        @Test public void again() { Chart.checked(new Location()); }
        @Test public void other() { Chart.checked(new Location()); }";
    project.replace(TEST, "public class ChartTest {", more);
    project.commit_all();
    project.replace(SOURCE, "fix.getLatitude()", "fix.getLatitude() + 1");
    let ran = project.ran("select", "--since HEAD --run --format maven");
    ran.ends(3, "FAILED kayak.ChartTest#checked: java.lang.AssertionError");
    ran.ends(3, "3 passed, 1 failed");

    let mut maven = tools::mvn();
    maven.current_dir(&project.root).args(["--batch-mode", "test"]);
    let _turn = one_build_at_a_time();
    let log = Ran::of(maven.args(ran.stdout.split_whitespace())).stdout;
    assert!(log.contains("Tests run: 4, Failures: 1"), "{log}");
}

#[test]
fn a_dependency_that_is_named_through_a_property_is_followed() {
    let project = maven::two_modules();
    let resource = "core/src/main/resources/chart.properties";
    project.write(resource, "scale=1");
    // It enters no code of the other module, so only the dependency ties it to the resource.
    let reads = r#"package kayak; public class ChartTest {
        @org.junit.Test public void reads() throws Exception {
            getClass().getResource("/chart.properties").openStream().close();
        }
    }"#;
    project.write(&format!("app/{TEST}"), reads);
    project.commit_all();
    project.write(resource, "scale=2");
    let printed = project.ran("select", "--since HEAD").text();
    assert!(printed.contains("Selected 1 of 1"), "{printed}");
}
