//! Damaged output of the programs that run tests.

use hazmut::backend::device::instrumentation::{self, Event};
use hazmut::backend::jvm::worker::Message;
use hazmut::backend::transcript::{Transcript, by_root};
use hazmut::build::events::Decoder;
use hazmut::build::outcome::Outcome;
use hazmut::build::wire;
use hazmut::emit::Numbering;
use hazmut::results::TestId;

/// Records with `|` between their fields.
const WORKER_RUNS: [&str; 3] = [
    "class|a.OneTest\nstart|a.OneTest|first\nkey|static a.One.count\nseen|test|1:2 7:1|2:1|0|0|0|0|0|0:-5\n\
     pass|a.OneTest|first\nstart|a.OneTest|second\nseen|test|3:4294967295|||||||\n\
     fail|a.OneTest|second|java.lang.AssertionError\tat a.One\nseen|class|3:1|||||||\nclass-end|true\ndone|3|false|false",
    "class|a.OneTest\nclass-fail|no set-up\nclass-end|false\nclass|a.TwoTest\nstart|a.TwoTest|third[0]\n\
     skip|a.TwoTest|third[0]\nseen|suite|9:1|||||||\ninherited|run close\ndone|-1|true|true",
    "ready\nclass|a.TwoTest\nstart|a.TwoTest|third[1]\npass|a.TwoTest|third[1]\nfault|OutOfMemoryError",
];

#[test]
fn worker() {
    let encode =
        |run: &str| -> String { run.lines().map(|line| wire::encode(line.split('|'))).collect() };
    let seeds = WORKER_RUNS.map(|run| encode(run).into_bytes());
    let tests = ["a.OneTest#first", "a.OneTest#second", "a.TwoTest#third[0]"]
        .map(|name| TestId::parse(":app", name));
    let tests = tests.each_ref();
    super::fuzz("worker", seeds.into(), 5000, |input| {
        let text = String::from_utf8_lossy(input);
        let as_field = wire::decode(&wire::encode([&*text, ""]));
        assert_eq!(as_field.unwrap(), [&*text, ""]);

        let records: Vec<_> = text.split_inclusive('\n').filter_map(wire::decode).collect();
        let known = by_root(tests);
        let mut transcript = Transcript::new(&tests, Some(&known));
        let numbering = Numbering { mutant_count: 5, block_count: 5 };
        let mut decoder = Decoder::new(numbering, "/work".into(), "/work/app".into());
        for record in &records {
            if let Message::Event(event) = Message::parse(record, &mut decoder) {
                transcript.note(event);
            }
        }
        assert!(transcript.running().len() <= 2);
        let has_begun = transcript.has_begun();
        // No outcome without a record that says so.
        let says = |word: &str| records.iter().any(|record| record[0] == word);
        for run in transcript.into_tests().into_values() {
            match run.outcome {
                Outcome::Passed => assert!(says("pass")),
                Outcome::Failed(_) => assert!(says("fail") || says("class-fail")),
                Outcome::Skipped => {}
            }
        }
        has_begun
    });
}

/// `%` stands for `INSTRUMENTATION_`.
const DEVICE_RUNS: [&str; 3] = [
    "%STATUS: class=a.OneTest\n%STATUS: stream=\na.OneTest:\n%STATUS: test=first\n%STATUS_CODE: 1\n\
     %STATUS: stack=a=b\n\tat a.One\n\n%STATUS: test=first\n%STATUS_CODE: -2\n%RESULT: stream=\n\nOK\n%CODE: -1\n",
    "linker: noise\r\r\n%STATUS: test=p[é]\r\r\n%STATUS_CODE: 1\r\r\n%RESULT: shortMsg=Process crashed.\r\r\n%CODE: 0",
    "%STATUS: Error=no such runner\n%STATUS_CODE: -1\n%FAILED: a/b\n%ABORTED: System has crashed.\n",
];

#[test]
fn instrumentation() {
    let seeds = DEVICE_RUNS.map(|run| run.replace('%', "INSTRUMENTATION_").into_bytes());
    super::fuzz("instrumentation", seeds.into(), 5000, |input| {
        let events = instrumentation::parse(input);
        // Output that is cut off at a line's end loses events, and invents none.
        let half = input[..input.len() / 2].iter().rposition(|&byte| byte == b'\n');
        assert!(events.starts_with(&instrumentation::parse(&input[..half.unwrap_or(0)])));

        let text = String::from_utf8_lossy(input);
        let through_terminal = text.replace('\n', "\r\n");
        assert_eq!(instrumentation::parse(through_terminal.as_bytes()), events);
        let count = |tag: &str| text.matches(&format!("INSTRUMENTATION_{tag}: ")).count();
        let is_end = |event: &&Event| matches!(event, Event::Result { .. });
        assert!(events.iter().filter(is_end).count() <= count("CODE"));
        !events.is_empty()
    });
}
