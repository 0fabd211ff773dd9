//! Building: the private copy of the project, and Gradle or Maven at work in it.

pub mod diagnostics;
pub mod failure;
mod gradle;
mod invocation;
pub mod junit_xml;
mod maven;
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
