//! Which stored verdicts outlast an edit, because nothing that their tests ran is touched by it.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::store::Entry;
use crate::backend::executor::Goal;
use crate::change::affected_tests::CoverageIndex;
use crate::change::diff;
use crate::coverage::state::Key;
use crate::coverage::store::Coverage;
use crate::emit;
use crate::mutate::Mutant;
use crate::project::snapshot::Snapshot;
use crate::results::{Status, TestId};
use crate::run::baseline::suite::Test;
use crate::run::baseline::{Baseline, covered_by};
use crate::run::judge::mutant_tests::MutantTests;
use crate::syntax::{MemberId, words};

/// What has become of the version that the stored verdicts are about.
pub struct ChangesSinceLastRun {
    /// No code has changed, and the same tests pass.
    is_empty: bool,
    /// Those whose meaning may have changed.
    names: BTreeSet<String>,
    /// The files and classes that have changed, as tests read them.
    keys: BTreeSet<Key>,
    affected_members: HashSet<MemberId>,
    /// The tests that end as they did then, and that no change affects.
    unaffected_tests: HashSet<TestId>,
    /// A file has probes that had none, so old footprints would miss the next change to it.
    pub has_new_probes: bool,
}

impl ChangesSinceLastRun {
    /// `coverage` is of the `old` snapshot, and `baseline` of the `new`. `None` if affected code had no probe.
    pub fn between(
        old: &Snapshot,
        coverage: &Coverage,
        new: &Snapshot,
        baseline: &Baseline,
    ) -> Option<Self> {
        let (impact, index) =
            (diff::between(old, new, Some(coverage)), CoverageIndex::new(coverage, old));
        let passed: HashMap<_, _> =
            coverage.tests.iter().map(|test| (&test.id, test.has_passed)).collect();
        let mut unaffected_tests: HashSet<_> = baseline
            .coverage
            .tests
            .iter()
            .filter(|test| passed.get(&test.id) == Some(&test.has_passed))
            .map(|test| test.id.clone())
            .collect();
        let mut affected_members = HashSet::new();
        for change in &impact.changes {
            for place in index.affected_by(change).0 {
                unaffected_tests.remove(&coverage.tests[place].id);
            }
            for code in &change.affected {
                affected_members
                    .extend(index.pairs(code)?.into_iter().flatten().map(|block| block.member));
            }
        }
        let has_same_tests = [passed.len(), baseline.tests.len()] == [unaffected_tests.len(); 2];
        let unprobed = baseline.coverage.unprobed(new);
        Some(Self {
            is_empty: impact.changes.is_empty() && has_same_tests,
            keys: impact
                .changes
                .iter()
                .flat_map(|change| change.keys.clone())
                .chain(impact.files)
                .collect(),
            names: impact.names,
            affected_members,
            unaffected_tests,
            has_new_probes: coverage.unprobed(old).iter().any(|path| !unprobed.contains(path)),
        })
    }

    /// Whether a stored verdict still holds. `tests` are those that its mutant would meet now.
    pub fn spares(&self, mutant: &Mutant, entry: &Entry, tests: &MutantTests, goal: Goal) -> bool {
        let (verdict, Some(footprint)) = (&entry.verdict, &entry.footprint) else {
            return self.is_empty && entry.reads.is_disjoint(&self.keys);
        };
        let is_unaffected = |test: &&Test| self.unaffected_tests.contains(&test.id);
        let with_dependencies = |some: &[&Test]| {
            if tests.runs_once { tests.suites.clone() } else { tests.with_dependencies(some) }
        };
        let covers_as_before = covered_by(tests.index, &tests.covering)
            .iter()
            .all(|test| verdict.covered_by.contains(test));
        let all_were_tried = || {
            with_dependencies(&tests.covering).iter().all(is_unaffected)
                && (tests.runs_once || covers_as_before)
        };
        let tests_hold = match verdict.status {
            Status::Killed if !verdict.killed_by.is_empty() => {
                let met = with_dependencies(&tests.covering);
                let killers: Vec<_> =
                    met.into_iter().filter(|test| verdict.killed_by.contains(&test.id)).collect();
                killers.len() == verdict.killed_by.len()
                    && tests.with_dependencies(&killers).iter().all(is_unaffected)
                    && (goal == Goal::FirstFailure || all_were_tried())
            }
            Status::Survived => !tests.covering.is_empty() && all_were_tried(),
            _ => false,
        };
        let shares_state = |test: &&Test| {
            let access = &test.access;
            !access.reads.is_disjoint(&entry.changes)
                || entry.reads.iter().any(|key| access.changes.contains_key(key))
        };
        // A survivor that is static because its tests share state also met tests that its verdict
        // does not name, so it is never kept. And a mutant may spell names that its site does not.
        tests_hold
            && tests.runs_once == verdict.is_static
            && entry.reads.is_disjoint(&self.keys)
            && !tests.suites.iter().any(|test| !is_unaffected(test) && shares_state(test))
            && !footprint.iter().any(|member| self.affected_members.contains(member))
            && !words(emit::replacement(mutant).as_bytes())
                .any(|(_, word)| self.names.contains(&*String::from_utf8_lossy(word)))
    }
}
