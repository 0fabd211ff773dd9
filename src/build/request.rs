//! What one start of the build tool is asked to do.

use std::collections::HashMap;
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

    /// Has the build tool name the libraries that it resolved.
    pub lists_libraries: bool,
    /// Set for a switched build, whose test JVMs are then observed.
    pub runtime: Option<&'a Runtime>,
    /// Set to observe those of any other build.
    pub agent: Option<&'a Runtime>,
    /// The report names tests as the build tool does, even where they were observed.
    pub keeps_tool_names: bool,
    /// How long an observed test may go on before it counts as hanging.
    pub hang_limit: Option<Duration>,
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
    /// No excluded test may run, even if wanted ones then run a second time, outside their roots.
    pub is_exact: bool,
}

impl Filter<'_> {
    /// The tests that a build tool can be told to leave out. It knows them by class and method, which
    /// a wanted test may share: another case, or the same test in a suite.
    pub fn excludable(&self) -> impl Iterator<Item = &TestId> {
        let is_plain =
            |test: &TestId| test.within.is_empty() && test.method == test.declared_method();
        let mut shared = HashMap::<_, bool>::new();
        for &test in self.wanted {
            *shared.entry(test.declaration()).or_default() |=
                is_plain(test) || !test.within.is_empty();
        }
        // A case of JUnit 4 has a name of its own there too.
        let is_own_case = move |test: &TestId| !is_plain(test) && test.within.is_empty();
        self.excluded.iter().filter(move |test| {
            shared.get(&test.declaration()).is_none_or(|&by_name| !by_name && is_own_case(test))
        })
    }
}
