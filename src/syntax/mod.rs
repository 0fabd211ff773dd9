//! Java and Kotlin lowered to one small model. It is the only module that knows tree-sitter's node
//! names, or reads a source's bytes for their meaning.

mod builder;
mod code;
mod concrete;
mod damage;
mod dialect;
mod fingerprint;
pub mod header;
pub mod interop;
mod java;
mod kotlin;
mod literal;
mod members;
mod model;
mod operators;
mod parser;
mod tokens;
mod tree;

pub use code::Code;
pub use dialect::Dialect;
pub use fingerprint::Fingerprint;
pub use members::MemberId;
pub use model::*;
pub use operators::*;
pub use tokens::words;
pub use tree::{Annotation, Import, NodeId, Tree};

use crate::source::{Language, SourceFile, Span};

/// Larger files are refused unread. The largest hand-written sources are a fiftieth of this.
pub const MAX_FILE_BYTES: usize = 16 << 20;

/// Code nested deeper than this counts as damaged, which bounds every recursion over a tree.
pub const MAX_DEPTH: usize = 1000;

/// Kotlin strings within strings. At 512, the grammar would end the process.
const MAX_TEXT_DEPTH: usize = 100;

/// Never fails: what cannot be read is listed in [`Tree::damage`].
pub fn parse(source: &SourceFile) -> Tree {
    let unread = |reason| builder::Builder::new(source).finish_unread(reason);
    if source.bytes.len() > MAX_FILE_BYTES {
        return unread(DamageReason::TooLarge);
    }
    let lowered = match source.language {
        Language::Java => java::lower(source),
        Language::Kotlin => kotlin::lower(source),
    };
    lowered.unwrap_or_else(|| unread(DamageReason::Unreadable))
}

/// A region that gets no mutant and that no analysis may trust.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Damage {
    pub span: Span,
    pub reason: DamageReason,
}

/// Why some code was left unread.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DamageReason {
    #[error("could not be parsed")]
    Unreadable,
    #[error("is nested more than {MAX_DEPTH} levels deep")]
    TooDeep,
    #[error("is in a file with strings nested more than {MAX_TEXT_DEPTH} levels deep")]
    TextTooDeep,
    #[error("is in a file larger than {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge,
}

#[cfg(test)]
mod tests;
