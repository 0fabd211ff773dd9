//! The blocks that each test entered, as it is stored in OUT.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use super::classes::LoadedClasses;
use super::probes::{Block, Probes};
use super::state::SharedState;
use super::surroundings::Surroundings;
use crate::emit::BlockId;
use crate::out::Out;
use crate::project::environment;
use crate::project::libraries::Libraries;
use crate::project::snapshot::{Snapshot, SourceRole};
use crate::results::TestId;
use crate::source::RelativePath;

const FORMAT: u32 = 4;

/// The blocks of one version of a project, and the tests that enter each.
#[derive(Default, Serialize, Deserialize)]
pub struct Coverage {
    format: u32,
    /// Of every file of the project.
    pub fingerprint: String,
    /// All else that it depends on, such as the variant.
    pub settings: String,
    pub libraries: Libraries,
    pub surroundings: Surroundings,
    /// The build may have read more than those, as when it starts a program.
    pub has_unseen_inputs: bool,
    /// See [`environment`].
    pub environment: String,
    /// The kind of tests that ran.
    pub role: SourceRole,
    /// Sorted by start. A source that is absent took no probes.
    pub files: BTreeMap<RelativePath, Vec<Block>>,
    pub tests: Vec<CoveredTest>,
    /// By the places of those tests.
    pub state: SharedState,
    /// `None` unless every test ran in a worker, and so `state` has all that they reach by reflection.
    pub classes: Option<LoadedClasses>,
    /// The suites that ran through the build tool, where nothing tells what their tests use.
    pub unobserved_suites: BTreeSet<SmolStr>,
    /// Blocks that one test enters and others may rely on.
    pub run_once: BTreeSet<BlockId>,
    /// What the build read above the project's folder, as paths from there.
    pub read_above: Vec<PathBuf>,
    pub notes: Vec<String>,
}

/// A test and the blocks that it entered.
#[derive(Serialize, Deserialize)]
pub struct CoveredTest {
    #[serde(flatten)]
    pub id: TestId,
    /// Absent if what it enters is not known, or differs from run to run.
    pub blocks: Option<Vec<BlockId>>,
    pub has_passed: bool,
    /// Its class must run whole.
    pub is_indivisible: bool,
}

impl Coverage {
    /// Of no test yet.
    pub fn new(snapshot: &Snapshot, role: SourceRole, probes: Probes, settings: String) -> Self {
        Self {
            format: FORMAT,
            fingerprint: snapshot.fingerprint(),
            settings,
            role,
            environment: environment(),
            files: probes.into_blocks(),
            ..Self::default()
        }
    }

    /// What is stored under `name`, if it is of this very version under these settings.
    pub fn load(
        out: &Out,
        name: impl AsRef<Path>,
        fingerprint: &str,
        settings: &str,
    ) -> Option<Self> {
        let found: Self = out.read_json(name)?;
        let stamp = (found.format, &*found.fingerprint, &*found.settings);
        (stamp == (FORMAT, fingerprint, settings)).then_some(found)
    }

    /// Whether all that it rests on outside the project is as it was. A build may read any variable.
    pub fn still_holds(&self) -> bool {
        !self.has_unseen_inputs
            && self.environment == environment()
            && self.libraries.are_unchanged()
            && self.surroundings.has_same_files()
    }

    /// The sources that these tests may run and that have no probes.
    pub fn unprobed<'v>(&self, snapshot: &'v Snapshot) -> Vec<&'v RelativePath> {
        let paths = snapshot.sources.keys();
        let lacks =
            |path: &&RelativePath| self.runs(snapshot, path) && !self.files.contains_key(path);
        paths.filter(lacks).collect()
    }

    /// One for each file that should have had probes.
    pub fn warnings(&self, snapshot: &Snapshot) -> impl Iterator<Item = String> {
        let paths = self.unprobed(snapshot).into_iter().filter(|&path| {
            !matches!(
                snapshot.sources[path].origin.role,
                SourceRole::Generated | SourceRole::Processor
            )
        });
        paths.map(|path| {
            format!("{path} does not build with probes, so it counts as reached by every test")
        })
    }

    /// Whether these tests can run a file, which those of another kind are not.
    pub fn runs(&self, snapshot: &Snapshot, path: &RelativePath) -> bool {
        snapshot
            .sources
            .get(path)
            .is_none_or(|source| !source.is_test() || source.origin.role == self.role)
    }
}
