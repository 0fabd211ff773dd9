//! A mutant: what changes and where, in terms that hold for both languages.

use std::fmt;
use std::ops::RangeInclusive;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::source::{RelativePath, SourceFile, Span};
use crate::syntax::{Code, Kind, NodeId, Tree};
use crate::types::Primitive;

/// An operator's short name, such as `NDID`.
#[derive(
    Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(transparent)]
pub struct Acronym(#[schemars(with = "String")] pub(super) SmolStr);

/// The acronym and a hash. It stays the same across runs, machines and edits elsewhere in the file.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct MutantId(pub(super) SmolStr);

/// A mutant's place in the list of one run's mutants. Unlike its id, it means nothing in another run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct MutantIndex(pub u32);

impl MutantIndex {
    /// Each mutant of a list with its index.
    pub fn enumerate(mutants: &[Mutant]) -> impl Iterator<Item = (Self, &Mutant)> {
        (0..).map(Self).zip(mutants)
    }
}

impl std::ops::Index<MutantIndex> for [Mutant] {
    type Output = Mutant;

    fn index(&self, index: MutantIndex) -> &Mutant {
        &self[index.0 as usize]
    }
}

impl Acronym {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl MutantId {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for Acronym {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

impl fmt::Display for MutantId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// One fault: an operator's rewrite of one site.
#[derive(Clone)]
pub struct Mutant {
    pub id: MutantId,
    pub operator: Acronym,
    /// The name of the pack that the site belongs to.
    pub api: SmolStr,
    pub source: Arc<SourceFile>,
    pub tree: Arc<Tree>,
    pub span: Span,
    pub description: String,
    pub rewrite: Rewrite,
}

impl Mutant {
    /// The file that it is in, without the mutant.
    pub fn code(&self) -> Code<'_> {
        Code { source: &self.source, tree: &self.tree }
    }

    pub fn is_trap(&self) -> bool {
        matches!(self.rewrite, Rewrite::Trap { .. })
    }

    /// The lines of the outermost function that it is in, or else of its file.
    pub fn lines_of_member(&self) -> RangeInclusive<u32> {
        let outwards = self.tree.outwards(self.code().node_at(self.span.start));
        let function =
            outwards.filter(|&node| matches!(self.tree.kind(node), Kind::Function(_))).last();
        let span = self.tree.span(function.unwrap_or(self.tree.root()));
        self.source.line(span.start)..=self.source.line(span.end)
    }

    pub fn line(&self) -> u32 {
        self.source.line(self.span.start)
    }
}

impl fmt::Debug for Mutant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at {}:{}: {}", self.id, self.source.path, self.line(), self.description)
    }
}

/// What a mutant does to the code, in terms of nodes. `emit` spells it in each language.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Rewrite {
    /// An expression becomes a constant. With `keeps_original` it stays as dead code, because
    /// something else compiles only beside it.
    Constant {
        node: NodeId,
        text: String,
        keeps_original: bool,
    },
    Null {
        node: NodeId,
        form: NullForm,
    },
    Negate {
        node: NodeId,
    },
    /// A number goes through these steps, first to last.
    Calculate {
        node: NodeId,
        steps: Vec<Arithmetic>,
    },
    /// A call or property gets another name. A static one has no instance.
    Rename {
        node: NodeId,
        name: String,
        has_instance: bool,
    },
    /// The label of a Java `case` becomes another constant.
    Relabel {
        label: NodeId,
        subject: NodeId,
        text: String,
    },
    /// Calls or assignments that stand alone do not run, and `links` drop out of their chain.
    Skip {
        calls: Vec<NodeId>,
        links: Vec<NodeId>,
    },
    /// `call` does not run where it is. A copy of `statement`, which holds it, runs at offset `to`.
    Move {
        call: NodeId,
        statement: NodeId,
        to: u32,
    },
    /// The body of a function or lambda fails on entry.
    Trap {
        body: NodeId,
        has_result: bool,
    },
    /// A boolean is still evaluated, for what that does, and then counts as `value`.
    Override {
        node: NodeId,
        value: bool,
    },
    /// Kotlin's `guard`, which lets `value` be null, throws if it is. With `may_be_smart_cast`, later
    /// code may rely on what the guard shows.
    AssertNotNull {
        value: NodeId,
        guard: NodeId,
        may_be_smart_cast: bool,
    },
    /// The body of a `catch` throws on entry: its exception if that has a name, and inside an
    /// unchecked one if it `is_wrapped`.
    Throw {
        body: NodeId,
        exception: Option<SmolStr>,
        is_wrapped: bool,
    },
    /// The failure in the `Result` of a Kotlin call is thrown.
    ThrowFailure {
        call: NodeId,
    },
    /// A lock becomes a new object: of a class, or else a plain one.
    NewObject {
        node: NodeId,
        class: Option<String>,
    },
    /// The `Runnable` that a call hands to another thread runs in the call's place.
    RunAtOnce {
        call: NodeId,
        task: NodeId,
    },
    /// A method reference becomes a lambda.
    Adapt {
        reference: NodeId,
        adaptation: Adaptation,
    },
}

/// What a lambda does in the place of a method reference.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Adaptation {
    /// It takes this many parameters, and does nothing.
    Skip { parameters: usize },
    /// It passes on its boolean negated.
    Negate,
    /// It passes on its number after these steps.
    Calculate { parameter: Primitive, steps: Vec<Arithmetic> },
}

/// How a `null` must be written to compile in its place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum NullForm {
    /// The context fixes the type.
    Bare,
    /// The type must be given, so that an overload or an inferred type stays.
    Typed(String),
    /// The original stays as dead code, for its type or its checked exceptions.
    BesideOriginal,
    /// A Kotlin lambda or reference, which must become an object first.
    Converted(Conversion),
}

/// The interface that a Kotlin lambda is converted to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Conversion {
    pub interface: String,
    /// For a trailing lambda that moves into the brackets, past parameters with defaults.
    pub parameter: Option<SmolStr>,
}

/// Each holds a literal of the number's own type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    Plus(String),
    Minus(String),
    Times(String),
    DividedBy(String),
    AtMost(String),
    AtLeast(String),
}

/// A place that gives no mutant, or a mark that matches none.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Skipped {
    pub file: RelativePath,
    pub line: u32,
    pub reason: String,
}
