//! `hazmut run`: from a project to results with verdicts. The stages are in [`pipeline`].

pub mod baseline;
pub mod effort;
#[cfg(test)]
mod fake_executor;
pub mod history;
mod judge;
pub mod options;
mod pipeline;
mod schedule;
mod secrets;

use std::collections::BTreeSet;

use anyhow::{Result, ensure};

use self::options::Options;
use self::pipeline::{Finished, Pipeline};
use crate::analysis::Search;
use crate::backend::executor::Goal;
use crate::build::failure::BaselineFailed;
use crate::build::query;
use crate::mutate::MutantIndex;
use crate::out::Out;
use crate::project::snapshot::Snapshot;
use crate::project::{CONFIG_FILE, Project, SourceKind};
use crate::report;
use crate::results::{Results, Status, Verdict};
use crate::usage::UsageError;

/// Where a run of chosen mutants is reported, since it must leave the report of the whole run alone.
pub const CHOSEN_FILE: &str = "chosen.json";

/// Finds the mutants and tests them. Also says whether the run was interrupted.
pub fn run(
    project: Project,
    search: Search,
    out: &Out,
    options: &Options,
) -> Result<(Results, bool)> {
    // A build that fails leaves no older score to be taken for its own. A slip in the arguments costs none.
    let remove_last =
        || if options.ids.is_empty() { report::remove(out) } else { out.remove(CHOSEN_FILE) };
    let project =
        match query::with_model(project, out, (!options.is_fresh).then_some(out).as_slice()) {
            Err(error) if !error.is::<UsageError>() => return remove_last().and(Err(error)),
            other => other?,
        };
    // A mistyped path would otherwise pass every gate.
    ensure!(
        project.sources().any(|source| source.kind == SourceKind::Main),
        "{} has no Java or Kotlin app source, or {CONFIG_FILE} leaves all of it out",
        project.root.display()
    );
    let snapshot = &Snapshot::read(&project, out.path());
    let mut analysis = search.analyse_snapshot(project, snapshot);
    let modules = options.modules(&analysis.project);
    if let Some(modules) = &modules {
        analysis.keep_modules(modules);
    }
    let reported = options.reported(&analysis, snapshot, out)?;
    let wanted = options.wanted(&analysis, &reported);
    remove_last()?;

    let pipeline = Pipeline {
        project: &analysis.project,
        snapshot,
        mutants: &analysis.mutants,
        out,
        goal: if options.names_all_killers { Goal::AllOutcomes } else { Goal::FirstFailure },
        jobs: options.jobs,
        is_fresh: options.is_fresh || !options.ids.is_empty(),
    };
    let finished = if wanted.is_empty() {
        Finished::default()
    } else {
        on_each_backend(&pipeline, options, &wanted)?
    };

    let mut results = report::pending(&analysis);
    for (MutantIndex(place), verdict) in finished.verdicts {
        results.mutants[place as usize].verdict = verdict;
    }
    (results.tests, results.set_aside) = (finished.summary.tests, finished.summary.set_aside);
    // A test that is skipped with no mutant may have killed one.
    let killers = results.mutants.iter().flat_map(|mutant| &mutant.verdict.killed_by);
    results.tests =
        Vec::from_iter(BTreeSet::from_iter(results.tests.iter().chain(killers).cloned()));
    (results.shard, results.has_kill_matrix) = (options.shard, options.names_all_killers);
    let (settings, remote) =
        (&analysis.project.settings, options.remote.as_ref().map(|target| target.name()));
    results.setup = serde_json::to_string(&(
        &settings.variant,
        &modules,
        &settings.tasks,
        options.jvm.name(),
        remote,
        &options.since,
    ))?;
    results.notes.extend(modules.map(|modules| {
        format!("Only the mutants and tests of {} are here.", Vec::from_iter(modules).join(", "))
    }));
    results.notes.extend(finished.summary.notes);
    results.notes.extend(analysis.wrappers.iter().map(ToString::to_string));
    results.device_calls = finished.summary.device_calls;
    if let Some(revision) = &options.since {
        results.mutants.retain(|mutant| reported.contains(mutant.id.as_str()));
        results.sources.retain(|file, _| results.mutants.iter().any(|mutant| mutant.file == *file));
        results
            .notes
            .push(format!("Only the mutants in code that changed since {revision} are here."));
    }
    Ok((results, finished.was_interrupted))
}

/// Runs the pipeline on the JVM, and then on any remote back end for what is left undetected.
fn on_each_backend(
    pipeline: &Pipeline,
    options: &Options,
    wanted: &[MutantIndex],
) -> Result<Finished> {
    let on_jvm = pipeline.run(&options.jvm, wanted);
    let Some(remote) = &options.remote else { return on_jvm };
    let mut all = match on_jvm {
        Err(error) if matches!(error.downcast_ref(), Some(BaselineFailed::NoTests)) => {
            return pipeline.run(remote, wanted);
        }
        other => other?,
    };
    let is_settled =
        |verdict: &Verdict| verdict.status.is_detected() || verdict.status == Status::CompileError;
    let (left, on_jvm): (Vec<_>, Vec<_>) =
        all.verdicts.extract_if(.., |_, verdict| !is_settled(verdict)).unzip();
    if all.was_interrupted || left.is_empty() {
        return Ok(all);
    }
    let mut second = pipeline.run(remote, &left)?;
    for (index, first) in left.into_iter().zip(on_jvm) {
        all.verdicts
            .extend(second.verdicts.remove(&index).map(|second| (index, combine(first, second))));
    }
    all.summary.tests.extend(second.summary.tests);
    all.summary.set_aside.extend(second.summary.set_aside);
    all.summary.notes.extend(second.summary.notes);
    Ok(Finished { was_interrupted: second.was_interrupted, ..all })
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
