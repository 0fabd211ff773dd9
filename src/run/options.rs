//! What `hazmut run` is asked for, and so which mutants it tests.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use anyhow::Result;

use crate::analysis::Analysis;
use crate::backend::Target;
use crate::change::changed_code::ChangedCode;
use crate::mutate::MutantIndex;
use crate::out::Out;
use crate::project::snapshot::Snapshot;
use crate::project::{Project, git};
use crate::results::Shard;
use crate::usage::UsageError;

/// The options of a run, other than those that choose operators and what to build.
pub struct Options {
    /// Where the JVM tests run.
    pub jvm: Target,
    /// Where to send what they leave undetected.
    pub remote: Option<Target>,
    pub jobs: Option<NonZeroUsize>,
    pub names_all_killers: bool,
    /// Neither stored verdicts nor the stored model of the build are used.
    pub is_fresh: bool,
    /// The only mutants to test, if there are any. They are tested anew.
    pub ids: Vec<String>,
    pub shard: Option<Shard>,
    /// Only the mutants in code that changed since this git revision are tested and reported.
    pub since: Option<String>,
}

impl Options {
    /// The modules whose mutants are meant; `None` for all. An app's instrumented tests are often the
    /// only ones of its libraries, so with those the named modules' dependencies are mutated too.
    pub(super) fn modules(&self, project: &Project) -> Option<BTreeSet<String>> {
        let (model, named) = (project.model.as_ref()?, &project.settings.modules);
        let names =
            named.iter().filter_map(|name| model.module(name)).map(|module| module.name.as_str());
        match self.remote {
            _ if named.is_empty() => None,
            Some(_) => Some(model.with_dependencies(names)),
            None => Some(names.map(str::to_owned).collect()),
        }
    }

    /// The ids of the mutants, ignored ones too, that `since` leaves.
    pub(super) fn reported<'a>(
        &self,
        analysis: &'a Analysis,
        snapshot: &Snapshot,
        out: &Out,
    ) -> Result<BTreeSet<&'a str>> {
        let mut mutants: Vec<_> = analysis
            .mutants
            .iter()
            .chain(analysis.ignored.iter().map(|(mutant, _)| mutant))
            .collect();
        if let Some(id) =
            self.ids.iter().find(|&id| !mutants.iter().any(|mutant| mutant.id.as_str() == id))
        {
            let advice = "`hazmut list` with the same options shows the ids";
            return Err(UsageError(format!("there is no mutant {id}; {advice}")).into());
        }
        if let Some(revision) = &self.since {
            let mut old =
                Project::discover(&git::check_out(&analysis.project.root, revision, out)?)?;
            // Files are compared by their place, so today's model serves for both.
            if let Some(model) = &analysis.project.model {
                old = old.with_model(model.clone());
            }
            let old = Snapshot::read(&old, out.path());
            let changed = ChangedCode::between(&old, snapshot);
            mutants.retain(|mutant| changed.holds(mutant.code(), mutant.span.start));
        }
        Ok(mutants.into_iter().map(|mutant| mutant.id.as_str()).collect())
    }

    /// Those of the `reported` mutants that this run is to test.
    pub(super) fn wanted(
        &self,
        analysis: &Analysis,
        reported: &BTreeSet<&str>,
    ) -> Vec<MutantIndex> {
        let is_wanted = |id: &str| {
            reported.contains(id)
                && (self.ids.is_empty() || self.ids.iter().any(|chosen| chosen == id))
                && self.shard.is_none_or(|shard| shard.holds(id))
        };
        MutantIndex::enumerate(&analysis.mutants)
            .filter(|(_, mutant)| is_wanted(mutant.id.as_str()))
            .map(|(index, _)| index)
            .collect()
    }
}
