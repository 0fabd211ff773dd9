//! `hazmut coverage` and `hazmut select`: the tests that a change can affect, and running just those.

pub mod arguments;
pub mod coverage;
pub mod execution;
pub mod selection;
pub mod versions;
