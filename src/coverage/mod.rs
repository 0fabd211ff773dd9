//! What each test runs: basic blocks, their probes, stored coverage, and the state that tests share.

pub mod blocks;
pub mod classes;
pub mod probes;
pub mod state;
pub mod store;
pub mod surroundings;
