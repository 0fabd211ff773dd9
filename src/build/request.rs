//! What one start of the build tool is asked to do.

use std::ffi::OsString;
use std::time::Duration;

use super::runtime::Runtime;
use crate::emit::Numbering;
use crate::mutate::MutantIndex;
use crate::results::TestId;

/// How far a build goes.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Task<'a> {
    /// Builds nothing, and writes the model of the build.
    Describe,
    Compile,
    #[default]
    Test,
    /// Makes the APKs, with these further arguments for Gradle, and runs no test.
    Package(&'a [OsString]),
}

/// One build. The default runs every planned test, as the user would.
#[derive(Clone, Copy, Default)]
pub struct Request<'a> {
    pub task: Task<'a>,
    /// A mutant may be written into the sources, so what the tests leave behind must not last.
    pub is_mutated: bool,
    /// Has the build tool name the libraries that it resolved.
    pub lists_libraries: bool,
    /// Set for a switched build, whose test JVMs are then observed.
    pub runtime: Option<&'a Runtime>,
    pub numbering: Numbering,
    pub mutant: Option<MutantIndex>,
    /// The only suite whose tests matter. Others may run too.
    pub suite: Option<&'a str>,
    pub filter: Filter<'a>,
    /// Text to look for in what the tests print.
    pub marker: Option<&'a str>,
    /// For the tests of one suite; compiling does not count.
    pub timeout: Option<Duration>,
}

/// Leaves some of the tests out. With none excluded, the build's own choice stands.
#[derive(Clone, Copy, Default)]
pub struct Filter<'a> {
    pub wanted: &'a [&'a TestId],
    pub excluded: &'a [TestId],
}
