//! The raw output of `am instrument -w -r`, read into events.

use std::collections::BTreeMap;

/// The keys and values of one report.
pub type Bundle = BTreeMap<String, String>;

/// One complete report of `am instrument`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// News from the running instrumentation, such as a test's start or end.
    Status { code: i32, values: Bundle },
    /// The instrumentation has ended. The code says whether it completed, not whether tests passed.
    Result { code: i32, values: Bundle },
    /// It could not be started.
    Failed(String),
    /// The system under it has crashed.
    Aborted(String),
}

/// Every event that is complete in `output`.
pub fn parse(output: &[u8]) -> Vec<Event> {
    let mut parser = Parser::default();
    String::from_utf8_lossy(output).lines().filter_map(|line| parser.read(line)).collect()
}

/// Turns the lines that `am instrument -r` prints into events.
#[derive(Default)]
pub struct Parser {
    values: Bundle,
    /// Values span lines with no escape, so any other line belongs to this key.
    last_key: Option<String>,
}

impl Parser {
    pub fn read(&mut self, line: &str) -> Option<Event> {
        // Devices before Android 7 send their output through a terminal.
        let line = line.trim_end_matches(['\r', '\n']);
        // `am` prints a failure to start as the message of an exception.
        let tagged = match self.last_key {
            None => line.split_once("INSTRUMENTATION_").map(|(_, tagged)| tagged),
            Some(_) => line.strip_prefix("INSTRUMENTATION_"),
        };
        let (tag, rest) = tagged.and_then(|tagged| tagged.split_once(": ")).unzip();
        let rest = rest.unwrap_or_default();
        let event = match (tag, rest.parse(), rest.split_once('=')) {
            (Some("STATUS" | "RESULT"), _, Some((key, value))) => {
                self.values.insert(key.to_owned(), value.to_owned());
                self.last_key = Some(key.to_owned());
                return None;
            }
            (Some("STATUS_CODE"), Ok(code), _) => {
                Event::Status { code, values: std::mem::take(&mut self.values) }
            }
            (Some("CODE"), Ok(code), _) => {
                Event::Result { code, values: std::mem::take(&mut self.values) }
            }
            (Some("FAILED"), ..) if self.last_key.is_none() => Event::Failed(rest.to_owned()),
            (Some("ABORTED"), ..) if self.last_key.is_none() => Event::Aborted(rest.to_owned()),
            _ => {
                self.values.get_mut(self.last_key.as_ref()?)?.extend(["\n", line]);
                return None;
            }
        };
        self.last_key = None;
        Some(event)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bundle(pairs: &[(&str, &str)]) -> Bundle {
        let owned = |&(key, value): &(&str, &str)| (key.to_owned(), value.to_owned());
        pairs.iter().map(owned).collect()
    }

    #[test]
    fn a_value_spans_lines_whatever_they_hold() {
        let output = "WARNING: linker: noise\r\r\n\
            INSTRUMENTATION_STATUS: stack=a=b\r\r\n\
            \r\r\n\
            INSTRUMENTATION_STATUS_CODE: none\r\r\n\
            INSTRUMENTATION_FAILED: quoted\r\r\n\
            INSTRUMENTATION_STATUS_CODE: -2\r\r\n\
            INSTRUMENTATION_RESULT: shortMsg=Process crashed.\n\
            INSTRUMENTATION_CODE: 0";
        let stack = "a=b\n\nINSTRUMENTATION_STATUS_CODE: none\nINSTRUMENTATION_FAILED: quoted";
        let expected = [
            Event::Status { code: -2, values: bundle(&[("stack", stack)]) },
            Event::Result { code: 0, values: bundle(&[("shortMsg", "Process crashed.")]) },
        ];
        assert_eq!(parse(output.as_bytes()), expected);
    }

    #[test]
    fn output_that_is_cut_off_gives_no_event() {
        let output = b"INSTRUMENTATION_STATUS: test=\xff\nINSTRUMENTATION_STATUS_CODE: -";
        assert_eq!(parse(output), []);
    }

    #[test]
    fn faults_of_the_set_up_are_told_apart() {
        let output = b"onError: commandError=true message=INSTRUMENTATION_FAILED: a/b\n\
            INSTRUMENTATION_ABORTED: System has crashed.\n";
        let expected =
            [Event::Failed("a/b".to_owned()), Event::Aborted("System has crashed.".to_owned())];
        assert_eq!(parse(output), expected);
    }
}
