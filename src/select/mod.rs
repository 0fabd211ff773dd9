//! Test selection: the tests to run on a new version, and the arguments that run them.

pub mod arguments;
pub mod selection;
