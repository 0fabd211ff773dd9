//! Change analysis: what differs between two snapshots, and which code and tests that affects.

pub mod affected_tests;
mod cfg;
pub mod changed_code;
mod data_files;
pub mod declared_tests;
mod dependents;
pub mod diff;
pub mod impact;
pub mod modules;
mod outline;
pub mod reachable;
mod walk;
