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
use crate::mutate::OperatorSet;
use crate::source::{Language, Position, RelativePath};

const UNBUILT: &str = "the tested build does not compile this file";

/// A run as plain data, from which every report is made.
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
    #[serde(default, skip_serializing_if = "DeviceCalls::is_empty")]
    pub device_calls: DeviceCalls,
}

impl Results {
    /// An interrupted run, or one shard of several: some mutants have no verdict.
    pub fn is_partial(&self) -> bool {
        let is_pending = |mutant: &MutantRecord| mutant.verdict.status == Status::Pending;
        self.mutants.iter().any(is_pending)
    }

    pub fn operator(&self, acronym: &str) -> Option<&OperatorRecord> {
        self.operators.iter().find(|operator| operator.acronym == acronym)
    }

    /// Every test that the results speak of, sorted, so that reports can number them.
    pub fn all_tests(&self) -> Vec<&TestId> {
        let verdicts = self.mutants.iter().map(|mutant| &mutant.verdict);
        let named =
            verdicts.flat_map(|verdict| verdict.covered_by.iter().chain(&verdict.killed_by));
        let distinct: FxHashSet<_> = self.tests.iter().chain(named).collect();
        Vec::from_iter(BTreeSet::from_iter(distinct))
    }
}

/// An operator as reports describe it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OperatorRecord {
    pub acronym: SmolStr,
    /// Other acronyms that it answers to.
    pub aliases: Vec<SmolStr>,
    pub name: String,
    pub category: String,
    /// Absent in results from before there were sets.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub set: Option<OperatorSet>,
    /// The real fault that its mutants stand for.
    pub fault: String,
    /// What a test should assert to kill them.
    pub advice: String,
}

/// The text of a mutated file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceRecord {
    pub language: Language,
    /// Without a byte-order mark, which positions do not count.
    pub text: String,
}

/// A mutant as reports describe it, with its verdict.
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

/// The calls of device APIs in the app's class files. It is empty if nothing was built.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct DeviceCalls {
    /// How many of them analysis had found in the source.
    pub resolved: usize,
    pub unresolved: Vec<UnresolvedCall>,
}

impl DeviceCalls {
    pub fn total(&self) -> usize {
        self.resolved.saturating_add(self.unresolved.len())
    }

    pub fn is_empty(&self) -> bool {
        self.total() == 0
    }
}

/// A device call that the compiler saw and analysis did not, so that no operator could mutate it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct UnresolvedCall {
    pub file: RelativePath,
    pub line: u32,
    /// `pkg.Class.method`, or `pkg.Class.new`.
    pub member: String,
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

    /// Its name in the schema.
    pub fn name(self) -> String {
        self.to_string()
            .split(' ')
            .flat_map(|word| [word[..1].to_uppercase(), word[1..].to_owned()])
            .collect()
    }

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

/// What testing a mutant showed, and the evidence.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub status: Status,
    /// One line: the failed assertion, the compiler's complaint, or why the mutant is ignored.
    pub reason: Option<String>,
    pub covered_by: Vec<TestId>,
    pub killed_by: Vec<TestId>,
    /// Tests that do not reach the mutant had to run too: it lies in code that runs once, or it
    /// survived tests that leave shared state behind.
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

/// One test method, or one case of a parameterised one. It is shown as `pkg.Class#method`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "StoredTestId", into = "StoredTestId")]
pub struct TestId {
    /// The Gradle task or Surefire execution that runs it. Two may each have a test of one name.
    pub suite: SmolStr,
    pub class: SmolStr,
    pub method: SmolStr,
    /// The class through which the build runs it, such as a suite. Empty if that is its own.
    pub within: SmolStr,
}

/// A [`TestId`] as format 1 of results.json has it.
#[derive(Serialize, Deserialize)]
struct StoredTestId {
    module: SmolStr,
    name: String,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    within: SmolStr,
}

impl TestId {
    /// `name` is `pkg.Class#method`. Any other name is kept whole, as the class.
    pub fn parse(suite: &str, name: &str) -> Self {
        let parts = name.split_once('#').filter(|(_, method)| !method.is_empty());
        let (class, method) = parts.unwrap_or((name, ""));
        Self {
            suite: suite.into(),
            class: class.into(),
            method: method.into(),
            within: SmolStr::default(),
        }
    }

    /// The class that the build hands to the test framework for it.
    pub fn root(&self) -> &SmolStr {
        if self.within.is_empty() { &self.class } else { &self.within }
    }

    pub fn shares_root(&self, other: &Self) -> bool {
        self.suite == other.suite && self.root() == other.root()
    }

    /// What the cases of one method share, through whichever root they run.
    pub fn declaration(&self) -> (&str, &str, &str) {
        (&self.suite, &self.class, self.declared_method())
    }

    /// Whether it runs through a class that is neither its own nor one around that.
    pub fn is_in_suite(&self) -> bool {
        let rest = self.class.strip_prefix(self.root().as_str());
        rest.is_none_or(|rest| !rest.is_empty() && !rest.starts_with('$'))
    }

    /// Its name without the part that tells the cases of one method apart.
    pub fn declared_method(&self) -> &str {
        without_case(&self.method)
    }
}

impl From<StoredTestId> for TestId {
    fn from(stored: StoredTestId) -> Self {
        Self { within: stored.within, ..Self::parse(&stored.module, &stored.name) }
    }
}

impl From<TestId> for StoredTestId {
    fn from(test: TestId) -> Self {
        Self { name: test.to_string(), module: test.suite, within: test.within }
    }
}

impl fmt::Display for TestId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator = if self.method.is_empty() { "" } else { "#" };
        write!(f, "{}{separator}{}", self.class, self.method)
    }
}

pub fn without_case(name: &str) -> &str {
    name.split('[').next().unwrap_or_default()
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

impl SetAside {
    /// `verb` says what the test does, such as "fails".
    pub fn new(test: &TestId, verb: &str, cause: &str) -> Self {
        Self { test: test.clone(), reason: format!("{verb} with no mutant: {cause}") }
    }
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
