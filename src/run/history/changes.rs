//! Which stored verdicts outlast an edit, because nothing that their tests ran is touched by it.

use std::collections::{BTreeSet, HashSet};

use super::store::Entry;
use crate::backend::executor::Goal;
use crate::change::affected_tests::CoverageIndex;
use crate::change::diff;
use crate::coverage::store::Coverage;
use crate::emit;
use crate::mutate::Mutant;
use crate::project::snapshot::Snapshot;
use crate::results::{Status, TestId};
use crate::run::baseline::Baseline;
use crate::run::baseline::suite::Test;
use crate::syntax::{MemberId, words};

/// What has become of the version that the stored verdicts are about.
pub struct ChangesSinceLastRun {
    /// No code has changed, and the same tests pass.
    is_empty: bool,
    /// Those whose meaning may have changed.
    names: BTreeSet<String>,
    affected_members: HashSet<MemberId>,
    /// The tests that passed then, and that no change affects.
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
        let (impact, index) = (diff::between(old, new), CoverageIndex::new(coverage, old));
        let mut unaffected_tests: HashSet<_> =
            coverage.tests.iter().map(|test| test.id.clone()).collect();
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
        let has_same_tests =
            unaffected_tests == baseline.tests.iter().map(|test| test.id.clone()).collect();
        let unprobed = baseline.coverage.unprobed(new);
        Some(Self {
            is_empty: impact.changes.is_empty() && has_same_tests,
            names: impact.names,
            affected_members,
            unaffected_tests,
            has_new_probes: coverage.unprobed(old).iter().any(|path| !unprobed.contains(path)),
        })
    }

    /// Whether a stored verdict still holds. `tests` are those that its mutant would meet now.
    pub fn spares(
        &self,
        mutant: &Mutant,
        entry: &Entry,
        runs_once: bool,
        tests: &[&Test],
        goal: Goal,
    ) -> bool {
        let (verdict, Some(footprint)) = (&entry.verdict, &entry.footprint) else {
            return self.is_empty;
        };
        let is_unaffected = |test: &TestId| self.unaffected_tests.contains(test);
        let still_kills =
            |killer: &TestId| is_unaffected(killer) && tests.iter().any(|test| test.id == *killer);
        let was_tried = |test: &&Test| {
            is_unaffected(&test.id) && (runs_once || verdict.covered_by.contains(&test.id))
        };
        let tests_hold = match verdict.status {
            Status::Killed if !verdict.killed_by.is_empty() => {
                verdict.killed_by.iter().all(still_kills)
                    && (goal == Goal::FirstFailure || tests.iter().all(was_tried))
            }
            Status::Survived => !tests.is_empty() && tests.iter().all(was_tried),
            _ => false,
        };
        // A survivor that is static because its tests share state also met tests that its verdict
        // does not name, so it is never kept. And a mutant may spell names that its site does not.
        tests_hold
            && runs_once == verdict.is_static
            && !footprint.iter().any(|member| self.affected_members.contains(member))
            && !words(emit::replacement(mutant).as_bytes())
                .any(|(_, word)| self.names.contains(&*String::from_utf8_lossy(word)))
    }
}
