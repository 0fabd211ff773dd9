//! Mutation testing for the device APIs of Android apps. See docs/architecture.md for the stages.

pub mod analysis;
pub mod api;
pub mod backend;
pub mod build;
pub mod change;
pub mod cli;
pub mod coverage;
mod embedded;
pub mod emit;
pub mod generate;
pub mod log;
pub mod mutate;
pub mod out;
pub mod process;
pub mod progress;
pub mod project;
pub mod reference;
pub mod report;
pub mod resolve;
pub mod results;
pub mod run;
pub mod select;
pub mod source;
pub mod syntax;
pub mod types;
pub mod usage;
pub mod yaml;
