//! Building: the private copy of the project, and Gradle or Maven at work in it.

pub mod diagnostics;
pub mod events;
pub mod failure;
mod generated;
mod gradle;
pub mod invocation;
pub mod junit_xml;
mod maven;
pub mod names;
pub mod observed;
pub mod outcome;
mod plan;
pub mod query;
pub mod report;
pub mod request;
pub mod runtime;
pub mod switched;
pub mod tool;
pub mod wire;
pub mod workspace;
