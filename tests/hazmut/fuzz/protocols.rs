//! Damaged output of the programs that run tests.

use hazmut::backend::device::instrumentation::{self, Event};
use hazmut::backend::jvm::worker::Message;
use hazmut::backend::transcript::Transcript;
use hazmut::build::outcome::Outcome;
use hazmut::build::wire;
use hazmut::emit::Numbering;
use hazmut::results::TestId;

/// Records with `|` between their fields.
const WORKER_RUNS: [&str; 3] = [
    "class|a.OneTest\nclass-info|false|true\nstart|first\npass|first|1:2 7:1\nstart|second\n\
     fail|second|3:4294967295|java.lang.AssertionError\tat a.One\nclass-hits|3:1\ndone|3|false",
    "class|a.OneTest\nclass-fail|no set-up\nclass|a.TwoTest\nclass-info|true|false\nstart|third[0]\n\
     skip|third[0]|\nlate-hits|9:1\ndone|-1|true",
    "ready\nclass|a.OneTest\nclass-skip\nclass|a.TwoTest\nstart|third[0]\nfault|OutOfMemoryError",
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
        let mut transcript = Transcript::new(vec![&tests[..2], &tests[2..]]);
        for record in &records {
            if let Message::Event(event) =
                Message::parse(record, Numbering { mutant_count: 5, block_count: 5 })
            {
                transcript.note(event);
            }
        }
        assert!(transcript.running().len() <= 2);
        let has_begun = transcript.has_begun();
        // No outcome without a record that says so.
        for (test, run) in transcript.into_tests() {
            let says = |word: &str| {
                let name = test.method.as_str();
                records.iter().any(|record| record.starts_with(&[word.into(), name.into()]))
            };
            match run.outcome {
                Outcome::Passed => assert!(says("pass")),
                Outcome::Failed(_) => {
                    assert!(says("fail") || records.iter().any(|record| record[0] == "class-fail"))
                }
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
