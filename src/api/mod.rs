//! Device API signatures and roles, loaded from data. See docs/packs.md.

mod annotate;
mod built_in;
mod class_file;
mod dormant;
mod draft;
mod inheritance;
mod jvm_signature;
mod kotlin;
mod library;
mod load;
mod model;
mod pack;
mod pattern;
mod selection;
mod signatures;

pub use draft::Draft;
pub use model::*;
pub use pack::{PackFile, Vocabulary};
pub use selection::Selection;
