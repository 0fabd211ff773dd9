//! Mutants as source text: one as a file or patch, or all of a file's behind a switch, with probes.
//!
//! No rewrite moves a line, so stack traces and compiler messages fit the user's own files.

mod counters;
mod java;
mod java_lambda;
mod kotlin;
mod kotlin_nulls;
mod probes;
mod spelling;
mod standalone;
mod switched;

pub use self::counters::{BlockId, Counter, Hits, Numbering, Switch};
pub use self::java::requiring_runtime;
pub use self::probes::Probe;
pub use self::standalone::{changed_lines, mutated_file, mutated_source, patch, replacement};
pub use self::switched::{Switched, switched_source};
use crate::mutate::Mutant;

/// The line that a trap prints to standard error in its own tree, where the app may catch what it throws.
pub fn trap_marker(mutant: &Mutant) -> String {
    format!("hazmut trap {}", mutant.id)
}
