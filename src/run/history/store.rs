//! The file of verdicts. Each is appended as it is reached, so a run that is killed loses none.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::coverage::state::Key;
use crate::coverage::surroundings::Surroundings;
use crate::out::Out;
use crate::project::libraries::Libraries;
use crate::results::{DeviceCalls, SetAside, Status, TestId, Verdict};
use crate::syntax::MemberId;

/// What a run learnt of the tests and from their build, for its report.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TestSummary {
    pub tests: Vec<TestId>,
    pub set_aside: Vec<SetAside>,
    pub notes: Vec<String>,
    pub device_calls: DeviceCalls,
}

/// The first line of the file: what all of its verdicts rest on.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Header {
    /// See [`crate::project::Project::cache_key`].
    pub settings: String,
    /// The fingerprint of the project's files.
    pub snapshot: String,
    /// Those that were planned, which depends on the modules that a run's mutants lie in.
    pub suites: Vec<String>,
    pub libraries: Libraries,
    pub surroundings: Surroundings,
    /// See [`crate::coverage::store::Coverage::has_unseen_inputs`].
    pub has_unseen_inputs: bool,
    /// See [`crate::project::environment`].
    pub environment: String,
    /// See [`crate::build::switched::SwitchedBuild::generated`].
    pub generated: Option<String>,
    pub summary: TestSummary,
}

/// A stored verdict.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub verdict: Verdict,
    /// The members that ran with the mutant on, if that is known. Unlike blocks, these mean the
    /// same in the next version.
    pub footprint: Option<BTreeSet<MemberId>>,
    /// See [`crate::run::judge::footprint::Footprint`].
    pub reads: BTreeSet<Key>,
    pub changes: BTreeSet<Key>,
    /// Of those reads that lie outside the project, if there are any.
    pub surroundings: Option<Surroundings>,
}

/// The content of one file.
#[derive(Default)]
pub struct Store {
    pub header: Header,
    /// By the key of their mutants.
    pub entries: BTreeMap<String, Entry>,
}

impl Store {
    /// Keeps all that comes before any damage: a run that was killed, or that filled the disk, may
    /// have left half a line. A runtime error says nothing about its mutant, and is left out.
    pub fn read(file: &Path) -> Option<Self> {
        let bytes = fs::read(file).ok()?;
        let mut lines = bytes.split(|&byte| byte == b'\n');
        let header = serde_json::from_slice(lines.next()?).ok()?;
        let mut entries: BTreeMap<_, Entry> =
            lines.map_while(|line| serde_json::from_slice(line).ok()).collect();
        entries.retain(|_, entry| entry.verdict.status != Status::RuntimeError);
        Some(Self { header, entries })
    }

    /// Replaces the file in one step.
    pub fn write(&self, out: &Out, name: &Path) -> Result<PathBuf> {
        let mut bytes = line(&self.header)?;
        for entry in &self.entries {
            bytes.extend(line(&entry)?);
        }
        out.write(name, &bytes)
    }

    /// Adds to a file that has been written in this run.
    pub fn append(file: &Path, key: &str, entry: &Entry) -> Result<()> {
        let bytes = line(&(key, entry))?;
        let appended =
            fs::File::options().append(true).open(file).and_then(|mut file| file.write_all(&bytes));
        appended.with_context(|| format!("cannot write {}", file.display()))
    }
}

fn line(value: &impl Serialize) -> Result<Vec<u8>> {
    Ok((serde_json::to_string(value)? + "\n").into_bytes())
}
