//! The second stage of a run: what the JVM tests left undetected goes to the devices.

use std::time::Instant;

use anyhow::{Result, bail};

use super::{DeviceOptions, Remote};
use crate::coverage::probes::Probes;
use crate::emit;
use crate::mutate::Mutant;
use crate::results::{Status, Verdict};
use crate::run::baseline::{Baseline, NO_TESTS};
use crate::run::build::{BaselineFailed, Build, diagnostics};
use crate::run::executor::{Execution, Executor, Trial};
use crate::run::judge::{Case, Judge};
use crate::run::workspace::Overlay;
use crate::run::{Finished, Run, Suite};

/// `stage` judges some mutants, on the JVM or else on the devices that it is given.
pub fn after_jvm(
    wanted: &[u32],
    devices: &DeviceOptions,
    stage: impl Fn(&[u32], Option<&DeviceOptions>) -> Result<Finished>,
) -> Result<Finished> {
    let has_no_tests = |error: &anyhow::Error| {
        error.downcast_ref().is_some_and(|BaselineFailed(cause)| cause == NO_TESTS)
    };
    let mut all = match stage(wanted, None) {
        Err(error) if has_no_tests(&error) => return stage(wanted, Some(devices)),
        other => other?,
    };
    let is_settled = |it: &Verdict| it.status.is_detected() || it.status == Status::CompileError;
    let left = all.verdicts.extract_if(.., |_, verdict| !is_settled(verdict));
    let (left, on_jvm): (Vec<_>, Vec<_>) = left.unzip();
    if all.was_interrupted || left.is_empty() {
        return Ok(all);
    }
    let mut second = stage(&left, Some(devices))?;
    for (number, first) in left.into_iter().zip(on_jvm) {
        let second = second.verdicts.remove(&number);
        all.verdicts.extend(second.map(|it| (number, combine(first, it))));
    }
    all.suite.tests.extend(second.suite.tests);
    all.suite.set_aside.extend(second.suite.set_aside);
    all.suite.notes.extend(second.suite.notes);
    all.was_interrupted = second.was_interrupted;
    Ok(all)
}

/// The more telling of two verdicts. A mutant survives only if neither kind of test left doubt.
fn combine(on_jvm: Verdict, on_device: Verdict) -> Verdict {
    let weight = |verdict: &Verdict| match verdict.status {
        Status::Killed | Status::Timeout => 4,
        Status::RuntimeError | Status::CompileError => 3,
        Status::Survived => 2,
        Status::NoCoverage => 1,
        Status::Ignored | Status::Pending => 0,
    };
    let (mut kept, other) = if weight(&on_jvm) > weight(&on_device) {
        (on_jvm, on_device)
    } else {
        (on_device, on_jvm)
    };
    kept.covered_by.extend(other.covered_by);
    kept.covered_by.sort();
    kept.is_static |= other.is_static;
    kept.duration_ms += other.duration_ms;
    kept
}

impl Run<'_> {
    pub(in crate::run) fn on_devices<'a>(
        &'a self,
        mut build: Build<'a>,
        options: &'a DeviceOptions,
        open: &[u32],
    ) -> Result<()> {
        let (build, progress) = (&mut build, &self.progress);
        let (mut remote, switched) =
            Remote::switched(build, options, self.mutants, &mut Probes::default(), progress)?;
        let baseline = remote.baseline()?;
        let suite = Suite::of(&baseline);
        let (open, _) = self.begin(build, &switched.report, suite, open)?;
        let (inside, outside): (Vec<u32>, Vec<u32>) =
            open.iter().partition(|it| switched.numbers.contains(it));

        let record = |number, verdict: Verdict| {
            if verdict.status == Status::RuntimeError {
                remote.bench.ensure_open()?;
            }
            self.record(number, verdict)
        };
        let schedule = self.schedule(&baseline, &inside, &record)?;
        if schedule.waiting() > 0 {
            let mut executors = remote.bench.executors(self.options.jobs.map_or(1, usize::from));
            let mut executors: Vec<_> = executors.iter_mut().map(|it| &mut **it as _).collect();
            let how = match &options.links[..] {
                [] => "through test_command".to_owned(),
                [only] => format!("on {only}"),
                several => format!("on {} devices", several.len()),
            };
            progress.testing(schedule.waiting(), &how);
            schedule.run(&mut executors, &record)?;
        }

        if !outside.is_empty() {
            progress.testing(outside.len(), "with a build and an install for each");
        }
        for number in outside {
            let verdict = self.judge_alone(&mut remote, build, &baseline, number)?;
            remote.bench.ensure_open()?;
            self.record(number, verdict)?;
        }
        Ok(())
    }

    /// For a mutant that the switched build could not hold.
    fn judge_alone<'a>(
        &self,
        remote: &mut Remote<'a>,
        build: &mut Build<'a>,
        baseline: &Baseline,
        number: u32,
    ) -> Result<Verdict> {
        let started = Instant::now();
        let mutant = &self.mutants[number as usize];
        if let Some(log) = remote.rebuild(build, &overlay(Some(mutant)))? {
            return Ok(diagnostics::verdict(&log, build.workspace.root()));
        }
        let tests: Vec<_> = baseline.tests.iter().collect();
        let case = Case {
            number,
            covering: tests.clone(),
            suites: tests,
            runs_once: false,
            only_builds_a_value: false,
            statics: &baseline.statics,
        };
        let mut judge = Judge {
            executor: &mut Alone { remote, build, mutant, is_built_in: true },
            floor: None,
            goal: self.goal(),
        };
        let verdict = match judge.first_hearing(&case)? {
            Ok(verdict) if verdict.status == Status::Survived && mutant.is_trap() => {
                let reason = "no test failed, and the app may have caught the trap";
                Verdict::because(Status::RuntimeError, reason)
            }
            Ok(verdict) => verdict,
            Err(doubt) => judge.second_hearing(&case, doubt)?,
        };
        Ok(Verdict { duration_ms: started.elapsed().as_millis() as u64, ..verdict })
    }
}

/// Turns a mutant on and off by building and installing anew.
struct Alone<'r, 'a> {
    remote: &'r mut Remote<'a>,
    build: &'r mut Build<'a>,
    mutant: &'r Mutant,
    is_built_in: bool,
}

impl Executor for Alone<'_, '_> {
    fn execute(&mut self, trial: &Trial) -> Result<Execution> {
        let is_on = trial.mutant.is_some();
        if is_on != self.is_built_in {
            let overlay = overlay(is_on.then_some(self.mutant));
            if self.remote.rebuild(self.build, &overlay)?.is_some() {
                bail!(diagnostics::TOOL_FAILED);
            }
            self.is_built_in = is_on;
        }
        let execution = self.remote.bench.executors(1)[0].execute(trial)?;
        Ok(Execution { echoed: is_on, footprint: None, ..execution })
    }

    fn reset(&mut self) {}

    fn is_remote(&self) -> bool {
        true
    }
}

fn overlay(mutant: Option<&Mutant>) -> Overlay {
    let file = mutant.map(|it| (it.source.path.clone(), emit::mutated_source(it)));
    Overlay::from_iter(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mutant_survives_only_if_neither_stage_left_doubt() {
        use Status::*;
        for (on_jvm, on_device, expected) in [
            (Survived, Killed, Killed),
            (RuntimeError, Timeout, Timeout),
            (Survived, NoCoverage, Survived),
            (NoCoverage, Survived, Survived),
            (RuntimeError, Survived, RuntimeError),
            (Survived, RuntimeError, RuntimeError),
            (NoCoverage, Ignored, NoCoverage),
        ] {
            let combined = combine(Verdict::new(on_jvm), Verdict::new(on_device));
            assert_eq!(combined.status, expected, "{on_jvm} and {on_device}");
        }
    }
}
