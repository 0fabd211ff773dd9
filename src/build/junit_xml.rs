//! Test results in the XML format that Ant began and most test runners write.

use anyhow::Result;
use roxmltree::{Document, Node};

use super::names::test_id;
use super::outcome::{Outcome, Outcomes};

const FAILURES: [&str; 2] = ["failure", "error"];
/// Those of a test that passed when Surefire tried it again.
const FLAKES: [&str; 2] = ["flakyFailure", "flakyError"];
const LONGEST_MESSAGE: usize = 4000;

/// Adds the test cases of one file to `outcomes`.
pub fn read(suite: &str, xml: &str, outcomes: &mut Outcomes) -> Result<()> {
    for case in Document::parse(xml)?.descendants().filter(|node| node.has_tag_name("testcase")) {
        let attribute = |name| case.attribute(name).unwrap_or_default();
        let test = test_id(suite, attribute("classname"), attribute("name"));
        outcomes.add(test.clone(), outcome(case));
        if case.children().any(|node| FLAKES.contains(&node.tag_name().name())) {
            outcomes.add(test, Outcome::Passed);
        }
    }
    Ok(())
}

fn outcome(case: Node) -> Outcome {
    let is_failure =
        |node: &Node| [FAILURES, FLAKES].as_flattened().contains(&node.tag_name().name());
    if let Some(failure) = case.children().find(is_failure) {
        let trace = failure.text().filter(|text| !text.trim().is_empty());
        let message = trace.or(failure.attribute("message")).unwrap_or_default();
        Outcome::Failed(message.chars().take(LONGEST_MESSAGE).collect())
    } else if case.children().any(|node| node.has_tag_name("skipped")) {
        Outcome::Skipped
    } else {
        Outcome::Passed
    }
}
