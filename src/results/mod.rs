//! The outcome of a run as plain data: everything that any report needs, with no project at hand.

mod merge;
mod score;
mod store;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::str::FromStr;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

pub use self::merge::merge;
pub use self::score::{Group, Score, Tally};
pub use self::store::RESULTS_FILE;
use crate::source::{Language, Position, RelativePath};

const UNBUILT: &str = "the tested build does not compile this file";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Results {
    /// The name of the project's folder.
    pub project: String,
    /// A hash of the project's app and test sources, by which shards know that they belong together.
    pub fingerprint: String,
    /// The options that verdicts depend on, on which shards must agree too.
    pub setup: String,
    /// Set when this run tested only its share of the mutants and left the others Pending.
    pub shard: Option<Shard>,
    /// Every covering test ran, so `killed_by` names all killers and not just the first.
    pub has_kill_matrix: bool,
    /// What a reader should know about how the verdicts were reached.
    pub notes: Vec<String>,
    pub duration_ms: u64,
    /// The operators that were applied, with or without mutants.
    pub operators: Vec<OperatorRecord>,
    /// The files that have mutants.
    pub sources: BTreeMap<RelativePath, SourceRecord>,
    /// The tests that passed with no mutant.
    pub tests: Vec<TestId>,
    pub set_aside: Vec<SetAside>,
    pub mutants: Vec<MutantRecord>,
    pub skipped: Vec<SkippedRecord>,
}

impl Results {
    /// An interrupted run, or one shard of several: some mutants have no verdict.
    pub fn is_partial(&self) -> bool {
        let is_pending = |mutant: &MutantRecord| mutant.verdict.status == Status::Pending;
        self.mutants.iter().any(is_pending)
    }

    pub fn operator(&self, acronym: &str) -> Option<&OperatorRecord> {
        self.operators.iter().find(|it| it.acronym == acronym)
    }

    /// Every test that the results speak of, sorted, so that reports can number them.
    pub fn all_tests(&self) -> Vec<&TestId> {
        let verdicts = self.mutants.iter().map(|mutant| &mutant.verdict);
        let named = verdicts.flat_map(|it| it.covered_by.iter().chain(&it.killed_by));
        let distinct: FxHashSet<_> = self.tests.iter().chain(named).collect();
        Vec::from_iter(BTreeSet::from_iter(distinct))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OperatorRecord {
    pub acronym: SmolStr,
    /// Other acronyms that it answers to.
    pub aliases: Vec<SmolStr>,
    pub name: String,
    pub category: String,
    /// The real fault that its mutants stand for.
    pub fault: String,
    /// What a test should assert to kill them.
    pub advice: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceRecord {
    pub language: Language,
    /// Without a byte-order mark, which positions do not count.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MutantRecord {
    pub id: SmolStr,
    pub operator: SmolStr,
    pub api: SmolStr,
    pub file: RelativePath,
    pub start: Position,
    /// Exclusive.
    pub end: Position,
    pub original: String,
    pub replacement: String,
    pub description: String,
    /// The lines that change, each after `-` or `+`.
    pub diff: String,
    pub verdict: Verdict,
}

/// A place that gave no mutants, or a mark that matched none.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SkippedRecord {
    pub file: RelativePath,
    pub line: u32,
    pub reason: String,
}

/// The statuses of the mutation-testing-report-schema, spelt as it spells them.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub enum Status {
    Killed,
    Timeout,
    Survived,
    NoCoverage,
    CompileError,
    RuntimeError,
    Ignored,
    #[default]
    Pending,
}

impl Status {
    pub const ALL: [Self; 8] = [
        Self::Killed,
        Self::Timeout,
        Self::Survived,
        Self::NoCoverage,
        Self::CompileError,
        Self::RuntimeError,
        Self::Ignored,
        Self::Pending,
    ];

    pub fn is_detected(self) -> bool {
        matches!(self, Self::Killed | Self::Timeout)
    }

    pub fn is_undetected(self) -> bool {
        matches!(self, Self::Survived | Self::NoCoverage)
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Killed => "killed",
            Self::Timeout => "timeout",
            Self::Survived => "survived",
            Self::NoCoverage => "no coverage",
            Self::CompileError => "compile error",
            Self::RuntimeError => "runtime error",
            Self::Ignored => "ignored",
            Self::Pending => "pending",
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub status: Status,
    /// One line: the failed assertion, the compiler's complaint, or why the mutant is ignored.
    pub reason: Option<String>,
    pub covered_by: Vec<TestId>,
    pub killed_by: Vec<TestId>,
    /// The mutant lies in code that runs once, and so was tested with fresh state.
    pub is_static: bool,
    /// What the tests or the compiler printed.
    pub log: String,
    pub duration_ms: u64,
}

impl Verdict {
    pub fn new(status: Status) -> Self {
        Self { status, ..Self::default() }
    }

    /// On a mutant in a file that the tested build leaves out, such as another flavour's.
    pub fn unbuilt() -> Self {
        Self::because(Status::Ignored, UNBUILT)
    }

    /// Stored results tell this from a user's mark by the reason alone.
    pub fn is_unbuilt(&self) -> bool {
        self.status == Status::Ignored && self.reason.as_deref() == Some(UNBUILT)
    }

    pub fn because(status: Status, reason: impl Into<String>) -> Self {
        Self { reason: Some(reason.into()), ..Self::new(status) }
    }
}

/// Two modules may each have a test of the same name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct TestId {
    pub module: SmolStr,
    /// `pkg.Class#method`
    pub name: SmolStr,
}

impl TestId {
    pub fn new(module: impl Into<SmolStr>, name: impl Into<SmolStr>) -> Self {
        Self { module: module.into(), name: name.into() }
    }

    pub fn class(&self) -> &str {
        self.name.split('#').next().unwrap_or_default()
    }

    pub fn method(&self) -> &str {
        self.name.split_once('#').map_or("", |(_, method)| method)
    }
}

impl fmt::Display for TestId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

/// The places of some tests in [`Results::all_tests`].
pub fn test_numbers(all: &[&TestId], some: &[TestId]) -> Vec<usize> {
    some.iter().filter_map(|test| all.binary_search(&test).ok()).collect()
}

/// A test that failed or was flaky with no mutant, and so kills nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetAside {
    pub test: TestId,
    pub reason: String,
}

/// Share `number` of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    pub number: u32,
    pub count: u32,
}

impl Shard {
    /// Whether the mutant with this id is this shard's. Nothing but the id decides it, so machines
    /// agree, and the slow mutants of one file are spread over all shards.
    pub fn holds(self, id: &str) -> bool {
        let [a, b, c, d, ..] = *blake3::hash(id.as_bytes()).as_bytes();
        u32::from_le_bytes([a, b, c, d]) % self.count + 1 == self.number
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (number, count) = text.split_once('/').unwrap_or_default();
        match (number.trim().parse(), count.trim().parse()) {
            (Ok(number), Ok(count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            _ => Err("expected K/N with K from 1 to N, such as 2/3"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
