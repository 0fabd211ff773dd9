//! The copy of the project in which all builds happen, kept between runs so that they are incremental.
//!
//! OUT/work stands for a folder above the project, since a build may read files there. Paths in
//! this module start at that folder, unless a public method takes them.

mod copy;
mod deferred;
mod leftovers;
mod mirror;

pub use self::copy::Workspace;
