//! Operators from YAML, matched to sites, giving mutants.

mod identity;
mod kinds;
mod logging;
mod marks;
mod mutant;
mod operator;
mod parameters;
mod roles;
mod search;
mod site;
mod usage;

pub use self::marks::Mark;
pub use self::mutant::{
    Acronym, Arithmetic, Conversion, Mutant, MutantId, MutantIndex, NullForm, Rewrite, Skipped,
};
pub use self::operator::{Category, Example, Operator, OperatorSet, RuleKind};
pub use self::parameters::{OperatorSettings, Scale};
pub use self::search::{Findings, Options, search};
