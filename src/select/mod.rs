//! `hazmut coverage` and `hazmut select`: the tests that a change can affect, and running just those.

pub mod arguments;
pub mod coverage;
pub mod execution;
mod library_calls;
mod possible_writes;
pub mod selection;
mod shared_state;
pub mod versions;
