//! Test results in the XML format that Ant began and most test runners write.

use anyhow::Result;
use roxmltree::{Document, Node};

use super::test_id;
use crate::results::TestId;
use crate::run::executor::Outcome;

/// A test that passed only when Surefire tried it again has failed as well.
const FAILURES: [&str; 4] = ["failure", "error", "flakyFailure", "flakyError"];
const LONGEST_MESSAGE: usize = 4000;

pub fn read(suite: &str, xml: &str) -> Result<Vec<(TestId, Outcome)>> {
    let document = Document::parse(xml)?;
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    let read_case = |case: Node| {
        let attribute = |name| case.attribute(name).unwrap_or_default();
        let id = test_id(suite, attribute("classname"), attribute("name"));
        (id, outcome(case))
    };
    Ok(cases.map(read_case).collect())
}

fn outcome(case: Node) -> Outcome {
    let is_failure = |node: &Node| FAILURES.contains(&node.tag_name().name());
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
