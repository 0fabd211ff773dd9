//! `select --run`, and the printed arguments, on the Surefire that a project has.

use super::commit_all;
use crate::run::{chart, one_build_at_a_time};
use crate::support::cli::Ran;

#[test]
fn a_selected_test_that_the_build_does_not_run_is_a_failure() {
    let project = chart::with_maven("");
    commit_all(&project);
    let skip = "<configuration><skipTests>true</skipTests></configuration></plugin>\n";
    project.replace(
        "pom.xml",
        "3.5.2</version></plugin>",
        &format!("3.5.2</version>{skip}"),
    );
    let _turn = one_build_at_a_time();
    let ran = Ran::of(&mut project.command("select", "--since HEAD --run"));
    ran.ends(
        3,
        "kayak.ChartTest#checked: it was selected, but the build did not run it",
    );
}
