//! The integration tests: one binary, with a module a topic.

mod blind_spots;
mod differential;
mod discovery;
mod fuzz;
mod layout;
mod libraries;
mod mutation;
mod mutation_points;
mod packs;
mod project_commands;
mod public_api;
mod reports;
mod rule_commands;
mod run;
mod select;
mod support;
mod trust;
