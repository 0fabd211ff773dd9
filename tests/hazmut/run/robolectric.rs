//! Robolectric, Java 8 and several Maven modules: tests/projects/robolectric.

use hazmut::results::Status::{Killed, Survived};

use super::{Project, expect, killers};
use crate::support::tools::Tool;

#[test]
fn hits_and_the_switch_pass_through_robolectric_s_sandbox() {
    let project = Project::copy("tests/projects/robolectric");
    let mut command = project.command("run", "--operator SCDM");
    command.env("JAVA_8_HOME", Tool::Jdk8.home());
    let results = project.finish(command);

    let filter = "Only the mutants of --operator SCDM are here.";
    assert_eq!(results.notes, [filter]);
    let verdict = expect(&results, "sandbox", [Killed, Survived]);
    assert_eq!(verdict.covered_by.len(), 1);
    expect(&results, "stale static", [Survived, Killed]);
    let verdict = expect(&results, "other module", [Survived, Killed]);
    assert_eq!(killers(verdict), ["app.ScreenTest#seesTheRadioComeOn"]);
}
