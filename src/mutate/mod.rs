//! Operators from YAML, matched to sites, giving mutants.

mod device;
mod families;
mod guards;
mod identity;
mod kinds;
mod logging;
mod marks;
mod mutant;
mod noise;
mod operator;
mod parameters;
mod roles;
mod search;
mod site;
mod twins;
mod usage;

pub use self::device::DeviceIndex;
pub use self::marks::Mark;
pub use self::mutant::{
    Acronym, Adaptation, Arithmetic, Conversion, Mutant, MutantId, MutantIndex, NullForm, Rewrite,
    Skipped,
};
pub use self::operator::{Category, Example, Operator, OperatorSet, RuleKind};
pub use self::parameters::{OperatorSettings, Scale, Target};
pub use self::search::{Findings, Options, search};
