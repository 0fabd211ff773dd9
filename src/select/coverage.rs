//! The blocks that each test entered, and the tests that a change therefore affects.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::impact::{Change, RUNS_ONCE, Site, Touch};
use super::probes::{self, Block, Probes};
use super::version::{Role, Version};
use crate::out::Out;
use crate::project::libraries::Libraries;
use crate::results::TestId;
use crate::source::RelativePath;

const FORMAT: u32 = 2;

#[derive(Serialize, Deserialize)]
pub struct Coverage {
    format: u32,
    /// Of every file of the project.
    pub fingerprint: String,
    /// All else that it depends on, such as the variant.
    pub settings: String,
    pub libraries: Libraries,
    /// The kind of tests that ran.
    pub role: Role,
    /// Sorted by start. A source that is absent took no probes.
    pub files: BTreeMap<RelativePath, Vec<Block>>,
    pub tests: Vec<CoveredTest>,
    /// Blocks that one test enters and others may rely on.
    pub run_once: BTreeSet<u32>,
    /// What the build read above the project's folder, as paths from there.
    pub read_above: Vec<PathBuf>,
    pub notes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct CoveredTest {
    #[serde(flatten)]
    pub id: TestId,
    /// Absent if what it enters is not known, or differs from run to run.
    pub blocks: Option<Vec<u32>>,
    pub has_passed: bool,
    /// Its class must run whole.
    pub is_indivisible: bool,
}

/// Places in [`Coverage::tests`].
pub type Tests = BTreeSet<usize>;

impl Coverage {
    /// Of no test yet.
    pub fn new(version: &Version, role: Role, probes: Probes) -> Self {
        Self {
            format: FORMAT,
            fingerprint: version.fingerprint(),
            settings: String::new(),
            libraries: Libraries::default(),
            role,
            files: probes.into_blocks(),
            tests: Vec::new(),
            run_once: BTreeSet::new(),
            read_above: Vec::new(),
            notes: Vec::new(),
        }
    }

    /// What is stored under `name`, if it is of this very version under these settings.
    pub fn load(out: &Out, name: &str, fingerprint: &str, settings: &str) -> Option<Self> {
        let found: Self = serde_json::from_slice(&fs::read(out.path().join(name)).ok()?).ok()?;
        let stamp = (found.format, &*found.fingerprint, &*found.settings);
        (stamp == (FORMAT, fingerprint, settings) && found.libraries.are_unchanged())
            .then_some(found)
    }

    pub fn save(&self, out: &Out, name: &str) -> Result<()> {
        out.write(name, &serde_json::to_vec(self)?).map(drop)
    }

    /// The sources that these tests may run and that have no probes.
    pub fn unprobed<'v>(&self, version: &'v Version) -> Vec<&'v RelativePath> {
        let paths = version.sources.keys();
        let lacks =
            |path: &&RelativePath| self.runs(version, path) && !self.files.contains_key(path);
        paths.filter(lacks).collect()
    }

    /// One for each file that should have had probes.
    pub fn warnings(&self, version: &Version) -> impl Iterator<Item = String> {
        let paths = self.unprobed(version).into_iter().filter(|&it| {
            !matches!(version.sources[it].home.role, Role::Generated | Role::Processor)
        });
        paths.map(|it| {
            format!("{it} does not build with probes, so it counts as reached by every test")
        })
    }

    fn runs(&self, version: &Version, path: &RelativePath) -> bool {
        version.sources.get(path).is_none_or(|it| !it.is_test() || it.home.role == self.role)
    }

    /// A test is affected by a touch if it enters both blocks of any one pair. `None` if there
    /// is no probe to tell.
    pub fn pairs(&self, version: &Version, touch: &Touch) -> Option<Vec<[&Block; 2]>> {
        if !self.runs(version, &touch.file) {
            return Some(Vec::new());
        }
        let blocks = self.files.get(&touch.file)?;
        let around = |at| Some(&blocks[probes::innermost(blocks, at)?]);
        Some(match touch.site {
            Site::Edge(from, to) => vec![[around(from)?, around(to)?]],
            Site::Within(span) => probes::within(blocks, span).map(|it| [it, it]).collect(),
        })
    }
}

/// Coverage by block, for the `version` that it is of.
pub struct Lookup<'a> {
    coverage: &'a Coverage,
    version: &'a Version,
    entered_by: FxHashMap<u32, Vec<usize>>,
}

impl<'a> Lookup<'a> {
    pub fn new(coverage: &'a Coverage, version: &'a Version) -> Self {
        let mut entered_by = FxHashMap::<u32, Vec<usize>>::default();
        for (index, test) in coverage.tests.iter().enumerate() {
            for &number in test.blocks.iter().flatten() {
                entered_by.entry(number).or_default().push(index);
            }
        }
        Self { coverage, version, entered_by }
    }

    fn entering(&self, block: &Block) -> &[usize] {
        self.entered_by.get(&block.number).map_or(&[], Vec::as_slice)
    }

    /// The tests that a change affects, and a remark if that is more than those which run it.
    pub fn affected_by(&self, change: &Change) -> (Tests, Option<String>) {
        let Self { coverage, version, .. } = self;
        let all = || coverage.tests.iter().enumerate();
        let (mut tests, mut suites) = (Tests::new(), HashSet::new());
        for touch in &change.touches {
            let Some(pairs) = coverage.pairs(version, touch) else {
                let remark = format!("affected code in {} has no probe", touch.file);
                return (all().map(|it| it.0).collect(), Some(remark));
            };
            for [from, to] in pairs {
                for block in [from, to] {
                    if touch.initialises || coverage.run_once.contains(&block.number) {
                        let entering = self.entering(block).iter();
                        suites.extend(entering.map(|&it| &coverage.tests[it].id.module));
                    }
                }
                let also = |test: &&usize| self.entering(to).binary_search(test).is_ok();
                tests.extend(self.entering(from).iter().filter(also));
            }
        }
        for (path, blocks) in &coverage.files {
            let home = version.sources.get(path).map(|it| &it.home.module);
            if home.is_some_and(|it| change.modules.contains(it)) {
                tests.extend(blocks.iter().flat_map(|block| self.entering(block)));
            }
        }
        let is_in_modules = |suite: &str| {
            let module = version.module_of_suite(suite);
            !change.modules.is_empty() && module.is_none_or(|it| change.modules.contains(it))
        };
        let has_effect = !change.touches.is_empty() || !change.modules.is_empty();
        let is_affected = |test: &CoveredTest| {
            let is_inside = |class: &String| {
                let rest = test.id.class().strip_prefix(class.as_str());
                rest.is_some_and(|it| it.is_empty() || it.starts_with('$'))
            };
            suites.contains(&test.id.module)
                || test.blocks.is_none() && has_effect
                || is_in_modules(&test.id.module)
                || change.classes.iter().any(is_inside)
        };
        tests.extend(all().filter(|it| is_affected(it.1)).map(|it| it.0));

        let remark = (!suites.is_empty()).then(|| RUNS_ONCE.to_owned());
        (self.with_whole_classes(tests), remark)
    }

    /// Adds the rest of each class that must run whole.
    pub fn with_whole_classes(&self, mut tests: Tests) -> Tests {
        let all = &self.coverage.tests;
        let class = |&place: &usize| (&all[place].id.module, all[place].id.class());
        let chosen = tests.iter().filter(|&&it| all[it].is_indivisible);
        let whole: HashSet<_> = chosen.map(class).collect();
        tests.extend((0..all.len()).filter(|it| whole.contains(&class(it))));
        tests
    }
}
