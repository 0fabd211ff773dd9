//! The one store of verdicts, in OUT/history, from which a run goes on after an interruption or an edit.
//!
//! Each back end has a folder there. It holds the verdicts, and where blocks are traced, the sources
//! and the coverage that they are about.

mod changes;
pub mod store;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::Result;

use self::changes::ChangesSinceLastRun;
use self::store::{Entry, Header, Store, TestSummary};
use super::baseline::{Baseline, covered_by};
use super::judge::footprint::Footprint;
use super::judge::mutant_tests::MutantTests;
use crate::backend::executor::Goal;
use crate::build::switched::SwitchedBuild;
use crate::coverage::probes;
use crate::coverage::store::Coverage;
use crate::coverage::surroundings::Surroundings;
use crate::emit::{self, BlockId};
use crate::mutate::{Mutant, MutantIndex};
use crate::out::Out;
use crate::project::environment;
use crate::project::snapshot::Snapshot;
use crate::results::Verdict;
use crate::syntax::MemberId;

const FOLDER: &str = "history";
const VERDICTS: &str = "verdicts.jsonl";
const SOURCES: &str = "sources.zip";
const COVERAGE: &str = "coverage.json";

/// The stored verdicts of one back end.
pub struct History<'a> {
    out: &'a Out,
    /// Below OUT.
    folder: PathBuf,
    mutants: &'a [Mutant],
    snapshot: &'a Snapshot,
    /// What verdicts rest on in this run, as far as that is known before the build.
    now: Header,
    store: Store,
    /// Only a new build can tell whether its verdicts hold.
    needs_build: bool,
    /// The member that each block lies in.
    members: HashMap<BlockId, MemberId>,
}

impl<'a> History<'a> {
    /// Reads what `backend` stored, unless that was under other `settings`, or with other files outside the project.
    pub fn open(
        out: &'a Out,
        backend: &str,
        mutants: &'a [Mutant],
        snapshot: &'a Snapshot,
        settings: String,
        suites: Vec<String>,
    ) -> Result<Self> {
        // The copies of sources must not be more open than the files that they are of.
        out.private_folder(FOLDER)?;
        let folder = Path::new(FOLDER).join(backend);
        let store = Store::read(&out.path().join(&folder).join(VERDICTS));
        let holds = |Store { header, .. }: &Store| {
            header.settings == settings
                && header.libraries.are_unchanged()
                && header.surroundings.has_same_files()
        };
        let mut store = store.filter(holds).unwrap_or_default();
        store.entries.retain(|_, entry| {
            entry.surroundings.as_ref().is_none_or(Surroundings::has_same_files)
        });
        let now = Header {
            settings,
            snapshot: snapshot.fingerprint(),
            suites,
            environment: environment(),
            ..Header::default()
        };
        let needs_build = store.header.has_unseen_inputs;
        Ok(Self {
            out,
            folder,
            mutants,
            snapshot,
            now,
            store,
            needs_build,
            members: HashMap::new(),
        })
    }

    /// Drops the verdicts on some mutants, so that no later run takes them up either.
    pub fn forget(&mut self, indices: &[MutantIndex]) -> Result<()> {
        for &index in indices {
            self.store.entries.remove(&key(&self.mutants[index]));
        }
        self.store.write(self.out, &self.folder.join(VERDICTS)).map(drop)
    }

    /// The stored verdict on a mutant, if it is about the project and the environment as they are now.
    pub fn verdict(&self, index: MutantIndex) -> Option<&Verdict> {
        self.is_current()
            .then(|| self.store.entries.get(&key(&self.mutants[index])))?
            .map(|entry| &entry.verdict)
    }

    pub fn summary(&self) -> TestSummary {
        if self.is_current() { self.store.header.summary.clone() } else { TestSummary::default() }
    }

    fn is_current(&self) -> bool {
        !self.needs_build
            && self.has_same_project()
            && self.store.header.environment == self.now.environment
    }

    fn has_same_project(&self) -> bool {
        (&self.store.header.snapshot, &self.store.header.suites)
            == (&self.now.snapshot, &self.now.suites)
    }

    /// Drops the verdicts for which this build gives the tests something other than they had. Under
    /// other variables, or with inputs that were not seen, it has to show that it has made the same of them.
    fn check_against(&mut self, switched: &SwitchedBuild, coverage: &Coverage) {
        let (header, jvms) = (&self.store.header, switched.launches());
        self.now.generated = switched.generated(self.snapshot, &coverage.state);
        let has_same_build = !self.needs_build && header.environment == self.now.environment
            || header.generated.is_some() && header.generated == self.now.generated;
        let holds = has_same_build
            && header.libraries == switched.libraries
            && header.surroundings.has_same_settings(&jvms);
        self.store.entries.retain(|_, entry| {
            holds && entry.surroundings.as_ref().is_none_or(|own| own.has_same_settings(&jvms))
        });
        self.needs_build = false;
    }

    /// Makes the store about the project as it is now, with the verdicts that still hold.
    pub fn update(
        &mut self,
        switched: &SwitchedBuild,
        baseline: &Baseline,
        summary: TestSummary,
        traces_blocks: bool,
        goal: Goal,
    ) -> Result<()> {
        self.check_against(switched, &baseline.coverage);
        let changes = traces_blocks.then(|| self.changes(baseline)).flatten();
        let mut carried =
            changes.map(|changes| self.carry_over(&changes, baseline, goal)).unwrap_or_default();
        if self.is_current() {
            // These hold for this very version, though the new baseline may not show why.
            carried.extend(
                std::mem::take(&mut self.store.entries)
                    .into_iter()
                    .map(|(key, entry)| (key, Entry { footprint: None, ..entry })),
            );
        }
        if traces_blocks {
            self.out.write(self.folder.join(SOURCES), &self.snapshot.pack()?)?;
            self.out.write_json(self.folder.join(COVERAGE), &baseline.coverage)?;
            self.members = baseline
                .coverage
                .files
                .values()
                .flatten()
                .map(|block| (block.id, block.member))
                .collect();
        }
        let header = Header {
            libraries: baseline.coverage.libraries.clone(),
            surroundings: baseline.coverage.surroundings.clone(),
            has_unseen_inputs: baseline.coverage.has_unseen_inputs,
            summary,
            ..self.now.clone()
        };
        self.store = Store { header, entries: carried.into_iter().collect() };
        self.store.write(self.out, &self.folder.join(VERDICTS)).map(drop)
    }

    /// Stores a verdict, with what its tests did while its mutant was on.
    pub fn add(
        &self,
        mutant: &Mutant,
        verdict: Verdict,
        footprint: Footprint,
        coverage: &Coverage,
        surroundings: Surroundings,
    ) -> Result<()> {
        let Footprint { blocks, reads, changes } = footprint;
        let footprint = blocks.map(|blocks| {
            // A mutant may run a copy of its site, which has no probes.
            let member = mutant.tree.span(mutant.code().member_at(mutant.span.start));
            let own = coverage
                .files
                .get(&mutant.source.path)
                .into_iter()
                .flat_map(|all| probes::within(all, member));
            blocks
                .iter()
                .filter_map(|block| self.members.get(block).copied())
                .chain(own.map(|block| block.member))
                .collect()
        });
        Store::append(
            &self.out.path().join(&self.folder).join(VERDICTS),
            &key(mutant),
            &Entry {
                verdict,
                footprint,
                reads,
                changes,
                surroundings: (!surroundings.is_empty()).then_some(surroundings),
            },
        )
    }

    /// Whatever is missing, damaged or of another version means that nothing is carried over.
    fn changes(&self, baseline: &Baseline) -> Option<ChangesSinceLastRun> {
        let Header { settings, snapshot, .. } = &self.store.header;
        let coverage = Coverage::load(self.out, self.folder.join(COVERAGE), snapshot, settings)?;
        let old = Snapshot::unpack(&self.out.path().join(&self.folder).join(SOURCES))
            .ok()
            .filter(|old| old.fingerprint() == *snapshot)?;
        ChangesSinceLastRun::between(
            &old.sharing(self.snapshot),
            &coverage,
            self.snapshot,
            baseline,
        )
    }

    /// Takes the entries that outlast the `changes` out of the store.
    fn carry_over(
        &mut self,
        changes: &ChangesSinceLastRun,
        baseline: &Baseline,
        goal: Goal,
    ) -> Vec<(String, Entry)> {
        let (mut covering, mut carried) = (baseline.covering(), Vec::new());
        for (index, mutant) in MutantIndex::enumerate(self.mutants) {
            let (key, covering) = (key(mutant), covering.remove(&index).unwrap_or_default());
            let tests = MutantTests {
                index,
                suites: baseline.suites_of(&covering),
                covering,
                is_trap: mutant.is_trap(),
                runs_once: baseline.runs_once(index),
            };
            if self
                .store
                .entries
                .get(&key)
                .is_some_and(|entry| changes.spares(mutant, entry, &tests, goal))
                && let Some(mut entry) = self.store.entries.remove(&key)
            {
                if entry.footprint.is_some() {
                    entry.verdict.covered_by = covered_by(index, &tests.covering);
                }
                entry.footprint.take_if(|_| changes.has_new_probes);
                carried.push((key, entry));
            }
        }
        carried
    }
}

/// What a verdict is stored under. An id alone is not enough: equal statements of one member are
/// told apart by their order, and rules from outside the project may change what an id stands for.
fn key(mutant: &Mutant) -> String {
    let member = mutant.code().fingerprint(mutant.code().member_at(mutant.span.start));
    let hash = blake3::hash(format!("{member}{}", emit::changed_lines(mutant).concat()).as_bytes());
    format!("{} {}", mutant.id, &hash.to_hex()[..16])
}
