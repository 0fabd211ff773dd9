//! What each test runs: basic blocks, their probes, stored coverage, and the state that tests share.

pub mod blocks;
pub mod probes;
pub mod shared_state;
pub mod store;
