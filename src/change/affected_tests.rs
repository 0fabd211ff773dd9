//! From a change to the tests that it affects, by the coverage of the old version.

use crate::coverage::state::{Key, Place, Users};
use crate::source::RelativePath;
use crate::syntax::interop;
use std::cell::OnceCell;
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
    /// By the binary name of a class: its static fields and itself as tests use them, and its source.
    keys_of_class: FxHashMap<&'a str, Vec<(&'a Key, &'a Users)>>,
    files_of_class: OnceCell<FxHashMap<String, Vec<&'a RelativePath>>>,
}

impl<'a> CoverageIndex<'a> {
    pub fn new(coverage: &'a Coverage, snapshot: &'a Snapshot) -> Self {
        let mut entered_by = FxHashMap::<BlockId, Vec<usize>>::default();
        for (index, test) in coverage.tests.iter().enumerate() {
            for &block in test.blocks.iter().flatten() {
                entered_by.entry(block).or_default().push(index);
            }
        }
        let mut keys_of_class = FxHashMap::<_, Vec<_>>::default();
        for (key, users) in coverage.state.iter() {
            if let Place::Field(class, _) | Place::Class(class) = key.place() {
                keys_of_class.entry(class).or_default().push((key, users));
            }
        }
        Self { coverage, snapshot, entered_by, keys_of_class, files_of_class: OnceCell::new() }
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
        let (mut tests, mut suites, mut initialised) = (Tests::new(), HashSet::new(), Vec::new());
        for code in &change.affected {
            let Some(pairs) = self.pairs(code) else {
                let remark = format!("affected code in {} has no probe", code.file);
                return (all().map(|(place, _)| place).collect(), Some(remark));
            };
            for [from, to] in pairs {
                for block in [from, to] {
                    let runs_once = coverage.run_once.contains(&block.id);
                    // Workers see who uses a class. Elsewhere, any test may depend on its initialiser.
                    let is_explained =
                        coverage.classes.as_ref().filter(|_| runs_once).map(|classes| {
                            let found =
                                classes.initialised_with(|run| run.blocks.contains(&block.id));
                            initialised.extend(&found);
                            !found.is_empty()
                        });
                    if is_explained
                        .map_or(runs_once || code.initialises && coverage.classes.is_none(), |is| {
                            !is
                        })
                    {
                        let entering = self.entering(block).iter();
                        suites.extend(entering.map(|&place| &coverage.tests[place].id.suite));
                    }
                }
                let also = |test: &&usize| self.entering(to).binary_search(test).is_ok();
                tests.extend(self.entering(from).iter().filter(also));
                tests.extend(self.across_tests(&coverage.files[&code.file], from, to));
            }
        }
        for key in &change.keys {
            tests.extend(coverage.state.get(key).iter().flat_map(|users| &users.readers));
            initialised.extend(self.capturing(key));
            if let (Place::Class(class), true) = (key.place(), change.initialises()) {
                initialised.push(class);
            }
        }
        tests.extend(self.users_of(initialised));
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

    /// The tests between which a thread or a coroutine may have gone from one block to another:
    /// one entered only the first, and a later one only the second.
    fn across_tests(&self, blocks: &[Block], from: &Block, to: &Block) -> Tests {
        let only = |block, other| -> Vec<usize> {
            let tests = self.entering(block).iter().copied();
            tests.filter(|test| self.entering(other).binary_search(test).is_err()).collect()
        };
        let (starting, ending) = (only(from, to), only(to, from));
        if starting.first().zip(ending.last()).is_none_or(|(first, last)| first > last) {
            return Tests::new();
        }
        // Every run of that code enters this block on its way to either.
        let holds = |block: &Block, inner: &Block| (block.start..block.end).contains(&inner.start);
        let around = blocks.iter().rfind(|block| holds(block, from) && holds(block, to));
        let has_come_midway =
            |test: &usize| around.is_some_and(|block| !self.entering(block).contains(test));
        let mut pairs =
            vec![(starting.clone(), ending.iter().copied().filter(has_come_midway).collect())];
        // A test may also run that code anew. What it takes over then lies in state that both use.
        for (_, users) in self.coverage.state.iter().filter(|(_, users)| !users.changers.is_empty())
        {
            let among = |tests: &[usize], all: &[usize]| -> Vec<usize> {
                tests.iter().copied().filter(|test| all.binary_search(test).is_ok()).collect()
            };
            pairs.push((among(&starting, &users.changers), among(&ending, &users.readers)));
        }
        let mut tests = Tests::new();
        for (starting, ending) in pairs {
            tests.extend(starting.iter().filter(|&first| ending.last() > Some(first)));
            tests.extend(
                ending.iter().filter(|&last| starting.first().is_some_and(|first| first < last)),
            );
        }
        tests
    }

    /// The classes whose static initialisers used some state.
    pub fn capturing(&self, key: &Key) -> Vec<&'a str> {
        self.coverage
            .classes
            .iter()
            .flat_map(|classes| classes.initialised_with(|run| run.keys.contains(key)))
            .collect()
    }

    /// The tests that depend on how some classes were initialised. They use a field, an instance or any
    /// code of one of them, or of a class that was initialised from those fields.
    pub fn users_of<'c>(&self, mut pending: Vec<&'c str>) -> Tests
    where
        'a: 'c,
    {
        let (mut tests, mut seen) = (Tests::new(), HashSet::new());
        while let Some(class) = pending.pop() {
            if !seen.insert(class) {
                continue;
            }
            for &(key, users) in self.keys_of_class.get(class).into_iter().flatten() {
                tests.extend(users.readers.iter().chain(&users.writers));
                pending.extend(self.capturing(key));
            }
            let outermost = class.split('$').next().unwrap_or(class);
            let files = self.files_of_class.get_or_init(|| self.files_by_class()).get(outermost);
            let blocks = files.into_iter().flatten().flat_map(|&path| &self.coverage.files[path]);
            for block in blocks {
                tests.extend(self.entering(block));
                if self.coverage.run_once.contains(&block.id) {
                    pending.extend(self.coverage.classes.iter().flat_map(|all| {
                        all.initialised_with(|run| run.blocks.contains(&block.id))
                    }));
                }
            }
        }
        tests
    }

    fn files_by_class(&self) -> FxHashMap<String, Vec<&'a RelativePath>> {
        let mut files = FxHashMap::<_, Vec<_>>::default();
        for path in self.coverage.files.keys() {
            for class in self
                .snapshot
                .sources
                .get(path)
                .into_iter()
                .flat_map(|source| interop::top_holders(source.code()))
            {
                files.entry(class).or_default().push(path);
            }
        }
        files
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
