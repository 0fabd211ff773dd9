//! A failure, crash or hang, and the verdict that it gives if it is confirmed.

use crate::backend::executor::Execution;
use crate::build::outcome::{Ending, first_line};
use crate::results::{Status, TestId, Verdict};

/// What a trial with the mutant on showed, before it is confirmed.
pub struct Detection<'a> {
    /// Those to confirm it with. Never empty.
    pub tests: Vec<&'a TestId>,
    pub verdict: Verdict,
}

impl<'a> Detection<'a> {
    pub fn of(execution: &Execution, asked: &[&'a TestId]) -> Option<Self> {
        let failed: Vec<_> =
            asked.iter().filter(|test| execution.failure(test).is_some()).copied().collect();
        let (status, reason, log, named) = match (failed.first(), &execution.ending) {
            (Some(first), _) => {
                let log = execution.failure(first)?;
                (Status::Killed, first_line(log), log, failed)
            }
            (None, Ending::Finished) => return None,
            (None, Ending::TimedOut { during }) => {
                let reason = "the tests hung, twice".to_owned();
                (Status::Timeout, reason, "", among(asked, during))
            }
            (None, Ending::Crashed { during, log }) => {
                let reason = format!("the test process ended: {}", first_line(log));
                (Status::Killed, reason, log.as_str(), among(asked, during))
            }
        };
        let verdict = Verdict {
            killed_by: named.iter().map(|&test| test.clone()).collect(),
            log: log.to_owned(),
            ..Verdict::because(status, reason)
        };
        let tests = if named.is_empty() { asked.to_vec() } else { named };
        Some(Self { tests, verdict })
    }
}

fn among<'a>(asked: &[&'a TestId], during: &[TestId]) -> Vec<&'a TestId> {
    asked.iter().filter(|test| during.contains(test)).copied().collect()
}
