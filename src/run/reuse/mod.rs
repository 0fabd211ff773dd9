//! Verdicts that outlast a change, because nothing that their tests ran is touched by it.

mod trace;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::fs;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use self::trace::Traces;
use super::baseline::{Baseline, Test};
use super::executor::Goal;

use crate::change::{affected_tests::CoverageIndex, diff};
use crate::coverage::probes::{self, Probes};
use crate::coverage::shared_state::SharedState;
use crate::coverage::store::Coverage;
use crate::emit;
use crate::mutate::Mutant;
use crate::out::Out;
use crate::project::snapshot::{Snapshot, SourceRole};
use crate::results::{Status, TestId, Verdict};
use crate::syntax::{MemberId, words};

const FORMAT: u32 = 1;
const FOLDER: &str = "reuse";
const SOURCES: &str = "reuse/sources.zip";
const COVERAGE: &str = "reuse/coverage.json";
const EVIDENCE: &str = "reuse/verdicts.json";

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    fingerprint: String,
    settings: String,
    verdicts: BTreeMap<String, Evidence>,
}

impl Stored {
    fn read(out: &Out) -> Option<Self> {
        serde_json::from_slice(&fs::read(out.path().join(EVIDENCE)).ok()?).ok()
    }
}

#[derive(Clone, Serialize, Deserialize)]
struct Evidence {
    verdict: Verdict,
    /// The members that ran with the mutant on, if that is known. Unlike the numbers of blocks,
    /// these mean the same in the next version.
    footprint: Option<BTreeSet<MemberId>>,
}

pub struct Reuse<'a> {
    version: &'a Snapshot,
    mutants: &'a [Mutant],
    pub coverage: Coverage,
    pub traces: Traces,
    /// By place in the list of mutants.
    carried: BTreeMap<u32, Evidence>,
}

/// What has become of the version that the stored verdicts are about.
struct Since {
    has_changes: bool,
    names: BTreeSet<String>,
    touched: HashSet<MemberId>,
    /// The tests that passed then, and that no change affects.
    untouched_tests: HashSet<TestId>,
    /// A file has probes that had none, so old footprints would miss the next change to it.
    has_new_probes: bool,
}

impl<'a> Reuse<'a> {
    /// Takes the probes' numbers out of `baseline`, which then speaks of mutants alone.
    pub fn new(
        version: &'a Snapshot,
        mutants: &'a [Mutant],
        probes: Probes,
        baseline: &mut Baseline,
        settings: String,
    ) -> Self {
        let mut coverage = baseline.coverage(version, SourceRole::UnitTest, probes);
        coverage.settings = settings;
        baseline.statics = SharedState::find(version, &coverage);
        let is_mutant = |number: &u32| (*number as usize) < mutants.len();
        let reached = baseline.tests.iter().flat_map(|test| &test.reaches);
        let usual = reached.copied().chain(0..mutants.len() as u32).collect();
        baseline.run_once.retain(is_mutant);
        for test in &mut baseline.tests {
            test.reaches.retain(is_mutant);
        }
        Self { version, mutants, coverage, traces: Traces::new(usual), carried: BTreeMap::new() }
    }

    /// Drops the stored verdicts on some mutants, so that no later run takes them up.
    pub fn forget<'m>(out: &Out, mutants: impl Iterator<Item = &'m Mutant>) -> Result<()> {
        let Some(mut stored) = Stored::read(out) else {
            return Ok(());
        };
        for mutant in mutants {
            stored.verdicts.remove(&key(mutant));
        }
        out.write(EVIDENCE, &serde_json::to_vec(&stored)?).map(drop)
    }

    /// Finds the stored verdicts that still hold.
    pub fn carry(&mut self, out: &Out, baseline: &Baseline, goal: Goal) {
        let Some((mut stored, since)) = self.load(out) else {
            return;
        };
        let covering = baseline.covering();
        for (number, mutant) in (0..).zip(self.mutants) {
            let Some(mut evidence) = stored.verdicts.remove(&key(mutant)) else {
                continue;
            };
            let covering = covering.get(&number).map_or(&[][..], Vec::as_slice);
            let is_static = baseline.run_once.contains(&number);
            let shares_suite =
                |test: &&Test| covering.iter().any(|it| it.id.module == test.id.module);
            let tests: Vec<_> = if is_static {
                baseline.tests.iter().filter(shares_suite).collect()
            } else {
                covering.to_vec()
            };
            let holds = match evidence.footprint {
                Some(_) => {
                    is_static == evidence.verdict.is_static
                        && since.spares(mutant, &evidence, &tests, goal)
                }
                None => !since.has_changes && since.has_all(baseline),
            };
            if holds {
                if evidence.footprint.is_some() {
                    evidence.verdict.covered_by = covering.iter().map(|it| it.id.clone()).collect();
                    evidence.verdict.covered_by.sort();
                }
                evidence.footprint.take_if(|_| since.has_new_probes);
                self.carried.insert(number, evidence);
            }
        }
    }

    pub fn verdict(&self, number: u32) -> Option<&Verdict> {
        self.carried.get(&number).map(|it| &it.verdict)
    }

    /// Stores the carried verdicts, and those that were reached on this version.
    pub fn save(mut self, out: &Out, verdicts: &BTreeMap<u32, Verdict>) -> Result<()> {
        let blocks = self.coverage.files.values().flatten();
        let owners: HashMap<_, _> = blocks.map(|it| (it.number, it.member)).collect();
        let is_sure = |verdict: &Verdict| verdict.status != Status::RuntimeError;
        for (&number, verdict) in verdicts.iter().filter(|it| is_sure(it.1)) {
            let footprint = self.traces.take(number).map(|reached| {
                let reached = reached.iter().filter_map(|it| owners.get(it).copied());
                reached.chain(self.own(&self.mutants[number as usize])).collect()
            });
            let verdict = verdict.clone();
            self.carried.entry(number).or_insert(Evidence { verdict, footprint });
        }
        let keyed =
            self.carried.into_iter().map(|(number, it)| (key(&self.mutants[number as usize]), it));
        let stored = Stored {
            format: FORMAT,
            fingerprint: self.coverage.fingerprint.clone(),
            settings: self.coverage.settings.clone(),
            verdicts: keyed.collect(),
        };
        // The copies must not be more open than the files that they are of.
        out.private_folder(FOLDER)?;
        out.write(SOURCES, &self.version.pack()?)?;
        self.coverage.save(out, COVERAGE)?;
        out.write(EVIDENCE, &serde_json::to_vec(&stored)?).map(drop)
    }

    /// A mutant may run a copy of its site, which has no probes.
    fn own(&self, mutant: &Mutant) -> Vec<MemberId> {
        let code = mutant.code();
        let member = code.tree.span(code.member_at(mutant.span.start));
        let blocks = self.coverage.files.get(&mutant.source.path).into_iter();
        blocks.flat_map(|blocks| probes::within(blocks, member)).map(|block| block.member).collect()
    }

    /// Whatever is missing, damaged or of another version means that nothing is reused.
    fn load(&self, out: &Out) -> Option<(Stored, Since)> {
        let stored = Stored::read(out)?;
        let old = Snapshot::unpack(&out.path().join(SOURCES)).ok()?;
        let (fingerprint, settings) = (old.fingerprint(), &self.coverage.settings);
        let coverage = Coverage::load(out, COVERAGE, &fingerprint, settings)?;
        if (stored.format, &stored.fingerprint, &stored.settings)
            != (FORMAT, &fingerprint, settings)
            || coverage.libraries != self.coverage.libraries
        {
            return None;
        }
        let impact = diff::between(&old, self.version);
        let lookup = CoverageIndex::new(&coverage, &old);
        let mut untouched: BTreeSet<_> = (0..coverage.tests.len()).collect();
        let mut touched = HashSet::new();
        for change in &impact.changes {
            untouched = &untouched - &lookup.affected_by(change).0;
            for touch in &change.affected {
                let blocks = lookup.pairs(touch)?.into_iter().flatten();
                touched.extend(blocks.map(|block| block.member));
            }
        }
        let mut unprobed = coverage.unprobed(&old).into_iter();
        let since = Since {
            has_changes: !impact.changes.is_empty(),
            names: impact.names,
            touched,
            untouched_tests: untouched.iter().map(|&it| coverage.tests[it].id.clone()).collect(),
            has_new_probes: unprobed
                .any(|path| !self.coverage.unprobed(self.version).contains(&path)),
        };
        Some((stored, since))
    }
}

impl Since {
    /// `tests` are those that the mutant would meet now.
    fn spares(&self, mutant: &Mutant, evidence: &Evidence, tests: &[&Test], goal: Goal) -> bool {
        let verdict = &evidence.verdict;
        let is_untouched = |test: &TestId| self.untouched_tests.contains(test);
        let still_kills =
            |killer: &TestId| is_untouched(killer) && tests.iter().any(|it| it.id == *killer);
        let was_tried = |test: &&Test| {
            is_untouched(&test.id) && (verdict.is_static || verdict.covered_by.contains(&test.id))
        };
        let tests_hold = match verdict.status {
            Status::Killed if !verdict.killed_by.is_empty() => {
                verdict.killed_by.iter().all(still_kills)
                    && (goal == Goal::FirstFailure || tests.iter().all(was_tried))
            }
            Status::Survived => !tests.is_empty() && tests.iter().all(was_tried),
            _ => false,
        };
        // The mutant may spell names that the code around it does not.
        let text = emit::replacement(mutant);
        let mut spelt = words(text.as_bytes()).map(|it| String::from_utf8_lossy(it.1));
        tests_hold
            && !evidence.footprint.iter().flatten().any(|it| self.touched.contains(it))
            && !spelt.any(|word| self.names.contains(&*word))
    }

    fn has_all(&self, baseline: &Baseline) -> bool {
        baseline.tests.len() == self.untouched_tests.len()
            && baseline.tests.iter().all(|test| self.untouched_tests.contains(&test.id))
    }
}

/// Equal statements of one member are told apart by their order, so an id holds only with its member.
fn key(mutant: &Mutant) -> String {
    let code = mutant.code();
    let member = code.fingerprint(code.member_at(mutant.span.start));
    let change = emit::changed_lines(mutant).concat();
    let hash = blake3::hash(format!("{member}{change}").as_bytes()).to_hex();
    format!("{} {}", mutant.id, &hash[..16])
}
