//! A build of its own for a mutant, with every test run through the build tool.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::baseline::{self, ToolBaseline};
use super::build::{Build, Built, Filter, Report, Request, diagnostics};
use super::executor::{Ending, Goal, Outcome, first_line};
use super::workspace::Overlay;
use crate::emit;
use crate::mutate::Mutant;
use crate::results::{Status, TestId, Verdict};

/// Builds the plain project and runs its tests twice, which shows some of the flaky ones.
pub fn baseline(build: &mut Build) -> Result<(Box<Report>, ToolBaseline)> {
    let mut run = || match build.run(&Overlay::new(), &Request::default())? {
        Built::Yes(report) => Ok((ToolBaseline::of(build, &report)?, report)),
        Built::No { log, .. } => Err(build.explain(&log)),
    };
    let (mut first, _) = run()?;
    let (_, report) = run()?;
    first.passed.retain(|test| {
        let failure = match report.outcomes.get(test) {
            Some(Outcome::Passed) => return true,
            Some(Outcome::Failed(message)) => Some(message.as_str()),
            _ => None,
        };
        first.set_aside.push(baseline::flaky(test, failure));
        false
    });
    baseline::ensure_tested(build, first.passed.len(), &first.set_aside)?;
    Ok((report, first))
}

pub struct Rebuilder {
    /// The tests that pass with no mutant.
    trusted: Vec<TestId>,
    /// The others that the build tool knows of.
    untrusted: Vec<TestId>,
    limit: Duration,
    goal: Goal,
}

impl Rebuilder {
    pub fn new(
        report: &Report,
        trusted: &[TestId],
        set_aside: impl Iterator<Item = TestId>,
        goal: Goal,
    ) -> Self {
        let known: HashSet<_> = report.order.iter().cloned().chain(set_aside).collect();
        let is_trusted: HashSet<_> = trusted.iter().collect();
        Self {
            trusted: trusted.to_vec(),
            untrusted: known.into_iter().filter(|it| !is_trusted.contains(it)).collect(),
            limit: report.time_limit(),
            goal,
        }
    }

    pub fn judge(&self, build: &mut Build, mutant: &Mutant) -> Result<Verdict> {
        let started = Instant::now();
        let mut verdict = self.try_once(build, mutant)?;
        if matches!(verdict.status, Status::Timeout | Status::RuntimeError) {
            verdict = self.try_once(build, mutant)?;
        }
        if self.goal == Goal::FirstFailure {
            verdict.killed_by.truncate(1);
        }
        verdict.duration_ms = started.elapsed().as_millis() as u64;
        Ok(verdict)
    }

    fn try_once(&self, build: &mut Build, mutant: &Mutant) -> Result<Verdict> {
        let overlay = Overlay::from([(mutant.source.path.clone(), emit::mutated_source(mutant))]);
        let marker = mutant.is_trap().then(|| emit::trap_marker(mutant));
        let request = Request {
            is_mutated: true,
            marker: marker.as_deref(),
            // The marker does not tell which test reached the trap, so only trusted ones may run.
            filter: match marker {
                Some(_) => Filter { wanted: &self.trusted, excluded: &self.untrusted },
                None => Filter::default(),
            },
            limit: Some(self.limit),
            ..Request::default()
        };
        Ok(match build.run(&overlay, &request)? {
            Built::Yes(report) => self.verdict(&report),
            Built::No { log, .. } => diagnostics::verdict(&log, build.workspace.root()),
        })
    }

    fn verdict(&self, report: &Report) -> Verdict {
        // A class that fails in its set-up does so under a name that the baseline did not have.
        let failures: Vec<_> = report
            .order
            .iter()
            .filter(|it| !self.untrusted.contains(it))
            .filter_map(|test| match &report.outcomes[test] {
                Outcome::Failed(message) => Some((test, message)),
                _ => None,
            })
            .collect();
        let missing = self.trusted.iter().find(|it| !report.outcomes.contains_key(it));
        match (failures.first(), &report.ending_for(&self.trusted), missing) {
            (Some((_, message)), ..) => Verdict {
                killed_by: self.killers(failures.iter().map(|it| it.0)),
                log: (*message).clone(),
                ..Verdict::because(Status::Killed, first_line(message))
            },
            _ if report.saw_marker => Verdict::because(Status::Killed, super::SPRUNG_TRAP),
            (_, Ending::TimedOut { .. }, _) => {
                Verdict::because(Status::Timeout, "the tests hung, twice")
            }
            (_, Ending::Crashed { log, .. }, _) => Verdict {
                log: log.clone(),
                ..Verdict::because(Status::Killed, "the test process ended")
            },
            (.., Some(test)) => {
                Verdict::because(Status::RuntimeError, format!("{test} did not run"))
            }
            _ => Verdict::new(Status::Survived),
        }
    }

    /// The failure of a whole class stands for that of its tests.
    fn killers<'a>(&self, failed: impl Iterator<Item = &'a TestId>) -> Vec<TestId> {
        let (tests, classes): (Vec<_>, Vec<_>) = failed.partition(|it| self.trusted.contains(it));
        let is_killer = |test: &&TestId| {
            let mut classes = classes.iter();
            tests.contains(test)
                || classes.any(|it| it.module == test.module && it.class() == test.class())
        };
        self.trusted.iter().filter(is_killer).cloned().collect()
    }
}
