//! The names of tests: how a runner's become ids, and which known test a name in a later run stands for.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;
use smol_str::{SmolStr, format_smolstr};

use crate::results::{TestId, without_case};

/// The parts of a name in a build tool's or a device's report that vary between tools or runs: an
/// object's identity hash, and JUnit 5's parameter types and invocation numbers. Each match is
/// replaced by its first group. Java reads this pattern too.
pub const NAME_NOISE: &str = r"@[0-9a-f]{4,8}\b|(\S)[({][\w.$\[\], ]*[)}](?:\[\d+\])*$";

/// The id of a test in such a report.
pub fn test_id(suite: &str, class: &str, reported_name: &str) -> TestId {
    static NOISE: LazyLock<Regex> = LazyLock::new(|| Regex::new(NAME_NOISE).expect("is valid"));
    TestId {
        suite: suite.into(),
        class: class.into(),
        method: NOISE.replace_all(reported_name, "$1").into(),
        within: SmolStr::default(),
    }
}

/// A test as its framework calls it.
pub struct Name {
    pub class: SmolStr,
    pub method: SmolStr,
}

/// Names the tests of one run of one root, in the order in which they end.
#[derive(Default)]
pub struct Namer {
    by_name: HashMap<(SmolStr, SmolStr), usize>,
    by_method: HashMap<(SmolStr, SmolStr), usize>,
    pub count: usize,
}

impl Namer {
    /// The framework's name without identity hashes, and with a number if an earlier test had it too.
    pub fn unique(&mut self, name: &Name) -> SmolStr {
        static HASH: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"@[0-9a-f]{4,8}\b").expect("is valid"));
        let method = SmolStr::from(HASH.replace_all(&name.method, ""));
        self.count += 1;
        match next(&mut self.by_name, &name.class, &method) {
            0 => method,
            earlier => format_smolstr!("{method}[{}]", earlier + 1),
        }
    }

    /// The one of a root's `known` tests that a name stands for. A mutant may change the names of
    /// cases, which are then known by their places. `None` for one more than there were.
    pub fn find<'t>(&mut self, name: &Name, known: &[&'t TestId]) -> Option<&'t TestId> {
        let (place, unique) = (self.count, self.unique(name));
        let method = without_case(&unique);
        let case = next(&mut self.by_method, &name.class, method);
        let is_case =
            |test: &&&TestId| test.class == name.class && test.declared_method() == method;
        let cases: Vec<_> = known.iter().filter(is_case).copied().collect();
        if cases.is_empty() {
            return known.get(place).copied();
        }
        cases.iter().find(|test| test.method == unique).or(cases.get(case)).copied()
    }
}

/// How often a name has come before.
fn next(counts: &mut HashMap<(SmolStr, SmolStr), usize>, class: &str, name: &str) -> usize {
    let count = counts.entry((class.into(), name.into())).or_default();
    *count += 1;
    *count - 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_test_has_one_name_under_every_tool() {
        for (reported, name) in [
            ("scans()", "scans"),
            ("scans(String, int[])[12]", "scans"),
            ("scans{String}[1]", "scans"),
            ("scans()[1][2]", "scans"),
            ("scans[23]", "scans[23]"),
            ("scans[Device@1b6d3586]", "scans[Device]"),
            ("stops (at last)", "stops (at last)"),
            ("stops (at last)()", "stops (at last)"),
        ] {
            assert_eq!(test_id(":test", "a.B", reported).method, name);
        }
    }

    #[test]
    fn a_case_is_known_by_its_name_or_else_by_its_place() {
        let known = ["A#a[1]", "A#a[2]", "A#a[2][2]", "A#b"].map(|name| TestId::parse("", name));
        let found = |reported: &str| {
            let mut namer = Namer::default();
            let find = |method: &str| {
                let name = Name { class: "A".into(), method: method.into() };
                namer.find(&name, &known.each_ref()).map_or("none", |test| test.method.as_str())
            };
            Vec::from_iter(reported.split(' ').map(find)).join(" ")
        };
        assert_eq!(found("a[2] a[2] b"), "a[2] a[2][2] b");
        assert_eq!(found("a[7] a[8] a[9] a[0]"), "a[1] a[2] a[2][2] none");
        assert_eq!(found("a[1] c"), "a[1] a[2]");
    }
}
