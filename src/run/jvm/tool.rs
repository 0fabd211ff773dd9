//! Runs a suite of the switched build through the build tool: slow, but the same as the user's run.

use std::collections::{BTreeMap, HashSet};
use std::time::Duration;

use anyhow::{Result, bail};

use crate::results::TestId;
use crate::run::build::{Build, Built, Filter, Report, Request, diagnostics};
use crate::run::executor::{Execution, Executor, Goal, Hits, Outcome, State, TestRun, Trial};
use crate::run::runtime::Runtime;

#[derive(Clone)]
pub struct ToolExecutor<'a> {
    build: &'a Build<'a>,
    runtime: &'a Runtime,
    /// Every test that the build tool runs, passing or not.
    known: Vec<TestId>,
    limit: Duration,
}

impl<'a> ToolExecutor<'a> {
    pub fn new(build: &'a Build<'a>, runtime: &'a Runtime, baseline: &Report) -> Self {
        Self { build, runtime, known: baseline.order.clone(), limit: baseline.time_limit() }
    }
}

impl Executor for ToolExecutor<'_> {
    /// Runs the whole suite, and credits each wanted test with all that any of them reached.
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        let suite = trial.tests.first().map(|test| test.module.as_str());
        let asked: HashSet<_> = trial.tests.iter().copied().collect();
        let in_suite = self.known.iter().filter(|it| Some(&*it.module) == suite);
        let (wanted, excluded): (Vec<_>, Vec<_>) =
            in_suite.cloned().partition(|test| asked.contains(test));
        let request = Request {
            runtime: Some(self.runtime),
            mutant: trial.mutant,
            suite,
            // What a failing test reaches is not covered.
            filter: match trial.goal {
                Goal::Coverage => Filter { wanted: &wanted, excluded: &excluded },
                _ => Filter::default(),
            },
            limit: Some(self.limit),
            ..Request::default()
        };
        let report = match self.build.rerun(&request)? {
            Built::Yes(report) => report,
            Built::No { .. } => bail!(diagnostics::TOOL_FAILED),
        };
        let jvms: Vec<_> = report
            .jvms
            .iter()
            .filter(|jvm| jvm.suite.is_none() || jvm.suite.as_deref() == suite)
            .collect();
        let hits: Hits = jvms.iter().flat_map(|jvm| jvm.hits.clone()).collect();

        // A class that fails in its set-up is reported under a name that is no test's.
        let class_failures: BTreeMap<_, _> = report
            .outcomes
            .iter()
            .filter(|(test, it)| matches!(it, Outcome::Failed(_)) && !self.known.contains(test))
            .map(|(test, outcome)| ((&test.module, test.class()), outcome))
            .collect();
        let run = |test: TestId| {
            let class_failure = class_failures.get(&(&test.module, test.class())).copied();
            let run = TestRun {
                outcome: class_failure.or(report.outcomes.get(&test))?.clone(),
                hits: hits.clone(),
                ..TestRun::default()
            };
            Some((test.clone(), run))
        };
        Ok(Execution {
            tests: wanted.iter().cloned().filter_map(run).collect(),
            ending: report.ending_for(&wanted),
            echoed: trial.mutant.is_some() && jvms.iter().any(|jvm| jvm.echo == trial.mutant),
            footprint: None,
            state: State::NewProcess,
        })
    }

    fn reset(&mut self) {}
}
