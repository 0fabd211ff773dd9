//! From a change to the tests that it affects, by the coverage of the old version.

use std::collections::{BTreeSet, HashSet};

use rustc_hash::FxHashMap;

use super::impact::{AffectedCode, Change, RUNS_ONCE, Region};
use super::modules;
use crate::coverage::probes::{self, Block};
use crate::coverage::store::{Coverage, CoveredTest};
use crate::emit::BlockId;
use crate::project::snapshot::Snapshot;

/// Places in [`Coverage::tests`].
pub type Tests = BTreeSet<usize>;

/// Coverage by block, for the `version` that it is of.
pub struct CoverageIndex<'a> {
    coverage: &'a Coverage,
    snapshot: &'a Snapshot,
    entered_by: FxHashMap<BlockId, Vec<usize>>,
}

impl<'a> CoverageIndex<'a> {
    pub fn new(coverage: &'a Coverage, snapshot: &'a Snapshot) -> Self {
        let mut entered_by = FxHashMap::<BlockId, Vec<usize>>::default();
        for (index, test) in coverage.tests.iter().enumerate() {
            for &block in test.blocks.iter().flatten() {
                entered_by.entry(block).or_default().push(index);
            }
        }
        Self { coverage, snapshot, entered_by }
    }

    /// A test is affected by some code if it enters both blocks of any one pair. `None` if there
    /// is no probe to tell.
    pub fn pairs(&self, code: &AffectedCode) -> Option<Vec<[&Block; 2]>> {
        if !self.coverage.runs(self.snapshot, &code.file) {
            return Some(Vec::new());
        }
        let blocks = self.coverage.files.get(&code.file)?;
        let around = |at| Some(&blocks[probes::innermost(blocks, at)?]);
        Some(match code.region {
            Region::Edge(from, to) => vec![[around(from)?, around(to)?]],
            Region::Within(span) => {
                probes::within(blocks, span).map(|block| [block, block]).collect()
            }
        })
    }

    pub fn entering(&self, block: &Block) -> &[usize] {
        self.entered_by.get(&block.id).map_or(&[], Vec::as_slice)
    }

    /// The tests that a change affects, and a remark if that is more than those which run it.
    pub fn affected_by(&self, change: &Change) -> (Tests, Option<String>) {
        let Self { coverage, snapshot, .. } = self;
        let all = || coverage.tests.iter().enumerate();
        let (mut tests, mut suites) = (Tests::new(), HashSet::new());
        for code in &change.affected {
            let Some(pairs) = self.pairs(code) else {
                let remark = format!("affected code in {} has no probe", code.file);
                return (all().map(|(place, _)| place).collect(), Some(remark));
            };
            for [from, to] in pairs {
                for block in [from, to] {
                    if code.initialises || coverage.run_once.contains(&block.id) {
                        let entering = self.entering(block).iter();
                        suites.extend(entering.map(|&place| &coverage.tests[place].id.suite));
                    }
                }
                let also = |test: &&usize| self.entering(to).binary_search(test).is_ok();
                tests.extend(self.entering(from).iter().filter(also));
            }
        }
        for users in change.keys.iter().filter_map(|key| coverage.state.get(key)) {
            tests.extend(&users.readers);
            if users.is_captured || change.initialises() {
                suites.extend(users.readers.iter().map(|&place| &coverage.tests[place].id.suite));
            }
        }
        for (path, blocks) in &coverage.files {
            let module = snapshot.sources.get(path).map(|source| &source.origin.module);
            if module.is_some_and(|module| change.modules.contains(module)) {
                tests.extend(blocks.iter().flat_map(|block| self.entering(block)));
            }
        }
        let is_in_modules = |suite: &str| {
            let module = modules::module_of_suite(snapshot, suite);
            !change.modules.is_empty()
                && module.is_none_or(|module| change.modules.contains(module))
        };
        let has_effect = !change.affected.is_empty() || !change.modules.is_empty();
        let is_affected = |test: &CoveredTest| {
            let is_inside = |class: &String| {
                let rest = test.id.class.strip_prefix(class.as_str());
                test.id.within == class
                    || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('$'))
            };
            suites.contains(&test.id.suite)
                || test.blocks.is_none() && has_effect
                || is_in_modules(&test.id.suite)
                || change.classes.iter().any(is_inside)
        };
        tests.extend(all().filter(|(_, test)| is_affected(test)).map(|(place, _)| place));

        let remark = (!suites.is_empty()).then(|| RUNS_ONCE.to_owned());
        (self.with_whole_classes(tests), remark)
    }

    /// Adds the rest of each class that must run whole.
    pub fn with_whole_classes(&self, mut tests: Tests) -> Tests {
        let all = &self.coverage.tests;
        let class = |&place: &usize| (&all[place].id.suite, all[place].id.root());
        let chosen = tests.iter().filter(|&&place| all[place].is_indivisible);
        let whole: HashSet<_> = chosen.map(class).collect();
        tests.extend((0..all.len()).filter(|place| whole.contains(&class(place))));
        tests
    }
}
