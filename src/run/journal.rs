//! Verdicts, stored as each is reached, so that the next run on the same project goes on from there.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use super::baseline::Baseline;
use crate::out::Out;
use crate::project::libraries::Libraries;
use crate::results::{SetAside, Status, TestId, Verdict};

const FORMAT: u32 = 1;

/// What a run learnt of the tests.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Suite {
    pub tests: Vec<TestId>,
    pub set_aside: Vec<SetAside>,
    pub notes: Vec<String>,
    pub libraries: Libraries,
}

impl Suite {
    pub fn of(baseline: &Baseline) -> Self {
        Self {
            tests: baseline.tests.iter().map(|test| test.id.clone()).collect(),
            set_aside: baseline.set_aside.clone(),
            notes: baseline.notes.clone(),
            libraries: baseline.libraries.clone(),
        }
    }
}

/// One line of the file.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Entry {
    Header { format: u32, fingerprint: String },
    Suite(Suite),
    Verdict { mutant: String, verdict: Verdict },
}

pub struct Journal {
    path: PathBuf,
    file: File,
    pub suite: Suite,
    verdicts: BTreeMap<String, Verdict>,
}

impl Journal {
    /// Keeps what was stored under the same `fingerprint`, less the verdicts on `forgotten` mutants.
    pub fn open(out: &Out, name: &str, fingerprint: String, forgotten: &[String]) -> Result<Self> {
        let format = FORMAT;
        let mut kept = line(&Entry::Header { format, fingerprint })?;
        let stored = fs::read(out.path().join(name)).unwrap_or_default();
        let stored = stored.strip_prefix(&kept[..]).unwrap_or_default();
        let (mut suite, mut verdicts) = (Suite::default(), BTreeMap::new());
        // A run that was killed, or that filled the disk, may have left half a line.
        for entry in serde_json::Deserializer::from_slice(stored).into_iter().map_while(Result::ok)
        {
            match entry {
                Entry::Suite(found) => suite = found,
                Entry::Verdict { mutant, verdict } => _ = verdicts.insert(mutant, verdict),
                Entry::Header { .. } => break,
            }
        }
        if !suite.libraries.are_unchanged() {
            verdicts.clear();
        }
        // A runtime error says nothing about the mutant, which is tried again.
        verdicts.retain(|_, verdict| verdict.status != Status::RuntimeError);
        for mutant in forgotten {
            verdicts.remove(mutant);
        }

        kept.extend(line(&Entry::Suite(suite.clone()))?);
        for (mutant, verdict) in verdicts.clone() {
            kept.extend(line(&Entry::Verdict { mutant, verdict })?);
        }
        let path = out.write(name, &kept)?;
        let file = File::options().append(true).open(&path);
        Ok(Self {
            file: file.with_context(|| format!("cannot write {}", path.display()))?,
            path,
            suite,
            verdicts,
        })
    }

    /// What an earlier run stored.
    pub fn verdict(&self, mutant: &str) -> Option<&Verdict> {
        self.verdicts.get(mutant)
    }

    pub fn add_suite(&mut self, suite: Suite) -> Result<()> {
        self.suite = suite.clone();
        self.append(&Entry::Suite(suite))
    }

    pub fn add_verdict(&mut self, mutant: String, verdict: Verdict) -> Result<()> {
        self.append(&Entry::Verdict { mutant, verdict })
    }

    fn append(&mut self, entry: &Entry) -> Result<()> {
        let written = self.file.write_all(&line(entry)?);
        written.with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn line(entry: &Entry) -> Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec(entry)?;
    bytes.push(b'\n');
    Ok(bytes)
}
