//! Mutants as JUnit XML, which every CI system shows: a suite a file, and a case a mutant.

use std::io;

use anyhow::Result;
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};

use super::wording::{self, printable, printable_lines};
use crate::results::{MutantRecord, Results, Status, Tally};

type Xml = Writer<Vec<u8>>;

pub fn render(results: &Results) -> Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    suite(&mut xml, "testsuites", "hazmut", &results.tally(), |xml| {
        for file in results.by_file() {
            let mut mutants =
                results.mutants.iter().filter(|mutant| mutant.file.as_str() == file.name);
            suite(xml, "testsuite", file.name, &file.tally, |xml| {
                mutants.try_for_each(|mutant| case(xml, results, mutant))
            })?;
        }
        Ok(())
    })?;
    Ok(xml.into_inner())
}

fn suite(
    xml: &mut Xml,
    tag: &str,
    name: &str,
    tally: &Tally,
    content: impl FnOnce(&mut Xml) -> io::Result<()>,
) -> io::Result<()> {
    xml.create_element(tag)
        .with_attributes([
            ("name", &*printable(name)),
            ("tests", &tally.total().to_string()),
            ("failures", &tally.undetected().to_string()),
            ("errors", "0"),
            ("skipped", &tally.unscored().to_string()),
        ])
        .write_inner_content(content)
        .map(drop)
}

fn case(xml: &mut Xml, results: &Results, mutant: &MutantRecord) -> io::Result<()> {
    let verdict = &mutant.verdict;
    let file = printable(mutant.file.as_str());
    let case = xml.create_element("testcase").with_attributes([
        ("name", &*printable(&format!("{}: {}", mutant.id, mutant.description))),
        ("classname", &file),
        ("file", &file),
        ("line", &mutant.start.line.to_string()),
        ("time", &format!("{:.3}", verdict.duration_ms as f64 / 1000.0)),
    ]);
    if verdict.status.is_detected() {
        return case.write_empty().map(drop);
    }
    let outcome = |xml: &mut Xml| match verdict.status {
        Status::Survived | Status::NoCoverage => {
            let diff = wording::changed_lines(&mutant.diff).join("\n");
            let text = [wording::place(mutant), diff, wording::finding(results, mutant)].join("\n");
            xml.create_element("failure")
                .with_attribute(("message", &*verdict.status.to_string()))
                .write_text_content(BytesText::new(&printable_lines(&text)))
                .map(drop)
        }
        status => {
            let reason = verdict.reason.as_ref().map(|reason| format!(": {reason}"));
            let message = printable(&format!("{status}{}", reason.unwrap_or_default()));
            xml.create_element("skipped")
                .with_attribute(("message", &*message))
                .write_empty()
                .map(drop)
        }
    };
    case.write_inner_content(outcome).map(drop)
}
