//! The tests to run on a new version, each with the reasons.

use std::collections::{BTreeMap, HashSet};

use smol_str::SmolStr;

use crate::change::affected_tests::CoverageIndex;
use crate::change::declared_tests::{self, ANY_METHOD, DeclaredTest};
use crate::change::impact::Impact;
use crate::change::modules;
use crate::coverage::shared_state::SharedState;
use crate::coverage::store::Coverage;
use crate::project::snapshot::{Snapshot, SourceRole};
use crate::results::TestId;

const NEW_TEST: &str = "new tests";
const SHARES_STATE: &str =
    "tests that use a static variable, library or file which a selected test may change";

/// The tests that a change selects, with the reasons, and those that it leaves out.
pub struct Selection {
    /// Each with its places in `reasons`.
    pub selected: BTreeMap<TestId, Vec<usize>>,
    pub left_out: Vec<TestId>,
    /// One for each change, whether or not any test runs it.
    pub reasons: Vec<String>,
}

impl Selection {
    /// `coverage` is of the old version.
    pub fn of(impact: &Impact, old: &Snapshot, new: &Snapshot, coverage: &Coverage) -> Self {
        let index = CoverageIndex::new(coverage, old);
        let (mut selected, mut reasons) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
        for change in &impact.changes {
            let (tests, remark) = index.affected_by(change);
            for test in tests {
                let id = coverage.tests[test].id.clone();
                selected.entry(id).or_default().push(reasons.len());
            }
            reasons.push(match remark {
                Some(remark) => format!("{change}; {remark}"),
                None => change.to_string(),
            });
        }
        if !selected.is_empty() && selected.len() < coverage.tests.len() {
            let shared_state = SharedState::find(old, coverage);
            let sharing = shared_state.downstream(selected.keys());
            let places = (0..).zip(&coverage.tests).filter(|(_, test)| sharing.contains(&test.id));
            let reason = reasons.len();
            for test in index.with_whole_classes(places.map(|(place, _)| place).collect()) {
                selected.entry(coverage.tests[test].id.clone()).or_insert_with(|| {
                    reasons.resize(reason + 1, SHARES_STATE.to_owned());
                    vec![reason]
                });
            }
        }
        let known = coverage.tests.iter().map(|test| &test.id);
        let left_out = known.filter(|id| !selected.contains_key(id)).cloned();
        let mut selection = Self { left_out: left_out.collect(), selected, reasons };
        let differs = |a: &Snapshot, b: &Snapshot| {
            let mut tests =
                a.sources.iter().filter(|(_, source)| source.origin.role == coverage.role);
            tests.any(|(path, _)| a.hashes.get(path) != b.hashes.get(path))
        };
        if differs(old, new) || differs(new, old) {
            selection.follow_declarations(old, new, coverage);
        }
        selection
    }

    pub fn total(&self) -> usize {
        self.selected.len() + self.left_out.len()
    }

    /// The selected tests that are not among those which `ran`. A parameterised test counts by its
    /// method, since a change may rename its cases, and a new one is known by no more than that.
    pub fn not_run<'a>(&self, ran: impl Iterator<Item = &'a TestId>) -> Vec<&TestId> {
        fn key(test: &TestId) -> (&str, &str, &str) {
            let method = test.method.split('[').next().unwrap_or_default();
            (&test.suite, &test.class, method)
        }
        let mut keys = HashSet::new();
        for (suite, class, method) in ran.map(key) {
            keys.extend([(suite, class, method), (suite, class, ANY_METHOD)]);
        }
        self.selected.keys().filter(|test| !keys.contains(&key(test))).collect()
    }

    /// Adds the tests that have come, and forgets those that have gone.
    fn follow_declarations(&mut self, old: &Snapshot, new: &Snapshot, coverage: &Coverage) {
        let [before, after] =
            [old, new].map(|snapshot| declared_tests::tests(snapshot, coverage.role));
        let gone: Vec<_> = before.difference(&after).collect();
        let is_gone = |test: &TestId| {
            let module = modules::module_of_suite(old, &test.suite);
            gone.iter()
                .any(|declared| declared.stands_for(test) && module == Some(&declared.module))
        };
        self.selected.retain(|test, _| !is_gone(test));
        self.left_out.retain(|test| !is_gone(test));

        let reason = self.reasons.len();
        for test in after.difference(&before) {
            let Some(suite) = suite_of(test, new, coverage) else {
                continue;
            };
            let id =
                TestId { suite, class: test.class.as_str().into(), method: test.method.clone() };
            let mut known = coverage.tests.iter();
            let is_whole = test.method == ANY_METHOD
                || known.any(|other| other.is_indivisible && id.shares_class(&other.id));
            let joined = self
                .left_out
                .extract_if(.., |other| *other == id || is_whole && id.shares_class(other));
            for test in Vec::from_iter(joined).into_iter().chain([id.clone()]) {
                let reasons = self.selected.entry(test).or_default();
                reasons.push(reason);
                reasons.dedup();
            }
            self.reasons.resize(reason + 1, NEW_TEST.to_owned());
        }
    }
}

/// The suite that will run a new test; `None` if no chosen suite does.
fn suite_of(test: &DeclaredTest, new: &Snapshot, coverage: &Coverage) -> Option<SmolStr> {
    if let Some(model) = &new.model {
        let module = model.module(&test.module)?;
        if !model.is_among(module, &new.named_modules) {
            return None;
        }
        if coverage.role == SourceRole::UnitTest {
            return module.suite_for(&test.set).map(SmolStr::from);
        }
        let variant = module.android.as_ref()?.device_variant.as_ref()?;
        let (first, rest) = variant.split_at_checked(1)?;
        let (module, first) = (module.name.trim_end_matches(':'), first.to_uppercase());
        return Some(format!("{module}:connected{first}{rest}AndroidTest").into());
    }
    let mut suites = coverage.tests.iter().map(|known| &known.id.suite);
    let known = suites.find(|suite| modules::module_of_suite(new, suite) == Some(&test.module));
    Some(known.cloned().unwrap_or(test.module.as_str().into()))
}
