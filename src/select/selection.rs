//! The tests to run on a new version, each with the reasons.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use smol_str::SmolStr;

use super::shared_state::{self, Sharing};
use crate::change::affected_tests::{CoverageIndex, Tests};
use crate::change::declared_tests::{self, ANY_METHOD, Conditions, DeclaredTest};
use crate::change::impact::Impact;
use crate::change::modules;
use crate::coverage::store::Coverage;
use crate::project::snapshot::{Snapshot, SourceRole};
use crate::results::TestId;

const NEW_TEST: &str = "new tests, and tests that an edit may switch on";
const LEAVES_STATE: &str = "tests that leave shared state which a selected test reads";

const IS_REQUIRED: &str = "TestNG classes that a selected test requires, or that wait for one";
const UNOBSERVED: &str = "tests that ran through the build tool, which does not tell what they use";

type Declared = BTreeMap<DeclaredTest, Conditions>;

/// The tests that a change selects, with the reasons, and those that it leaves out.
#[derive(Default)]
pub struct Selection {
    /// Each with its places in `reasons`.
    pub selected: BTreeMap<TestId, Vec<usize>>,
    pub left_out: Vec<TestId>,
    /// One for each change, whether or not any test runs it.
    pub reasons: Vec<String>,
    /// The selected tests that the build may rightly not run, as for a tag that it excludes.
    pub optional: HashSet<TestId>,
}

impl Selection {
    /// `coverage` is of the old version.
    pub fn of(impact: &Impact, old: &Snapshot, new: &Snapshot, coverage: &Coverage) -> Self {
        let index = CoverageIndex::new(coverage, old);
        let ids = |places: Tests| places.into_iter().map(|place| coverage.tests[place].id.clone());
        let mut selection = Self::default();
        for change in &impact.changes {
            let (tests, remark) = index.affected_by(change);
            let reason = remark.map_or(change.to_string(), |remark| format!("{change}; {remark}"));
            selection.add(ids(tests), reason);
        }
        if !impact.files.is_empty() && !coverage.unobserved_suites.is_empty() {
            let known = coverage.tests.iter().map(|test| test.id.clone());
            selection.add(
                known.filter(|test| coverage.unobserved_suites.contains(&test.suite)),
                UNOBSERVED.to_owned(),
            );
        }
        let [before, after] = [old, new].map(|snapshot| declared_tests::tests(snapshot, coverage));
        let switched = selection.switched_tests(&before, &after, new, coverage);
        if !switched.is_empty() {
            selection.add(switched, NEW_TEST.to_owned());
        }

        let places = |selection: &Self| -> Tests {
            (0..coverage.tests.len())
                .filter(|&place| selection.selected.contains_key(&coverage.tests[place].id))
                .collect()
        };
        let has_choice =
            !selection.selected.is_empty() && places(&selection).len() < coverage.tests.len();
        if has_choice && coverage.state.iter().next().is_some() {
            let known: HashSet<_> = coverage.tests.iter().map(|test| &test.id).collect();
            let unknown: Vec<_> = selection
                .selected
                .keys()
                .filter(|id| !known.contains(id) || selection.optional.contains(id))
                .collect();
            let readers =
                Sharing::new(old, new, coverage, &index).readers(&places(&selection), &unknown);
            for (key, readers) in readers {
                let reason =
                    format!("tests that read `{}`, which a selected test may change", key.as_str());
                selection.add(ids(readers), reason);
            }
        }
        let mut has_grown = has_choice;
        while has_grown {
            let count = selection.selected.len();
            let writers = shared_state::writers(coverage, &index, &places(&selection));
            if !writers.is_empty() {
                selection.add(ids(writers), LEAVES_STATE.to_owned());
            }
            let mut required = shared_state::required(coverage, &places(&selection));
            required.retain(|test| !selection.selected.contains_key(test));
            if !required.is_empty() {
                selection
                    .optional
                    .extend(required.iter().filter(|test| test.method == ANY_METHOD).cloned());
                selection.add(required, IS_REQUIRED.to_owned());
            }
            has_grown = selection.selected.len() > count;
        }
        let known = coverage.tests.iter().map(|test| &test.id);
        selection.left_out =
            known.filter(|id| !selection.selected.contains_key(id)).cloned().collect();
        selection.drop_absent_tests(&before, &after, old);
        selection
    }

    fn add(&mut self, tests: impl IntoIterator<Item = TestId>, reason: String) {
        for test in tests {
            self.selected.entry(test).or_default().push(self.reasons.len());
        }
        self.reasons.push(reason);
    }

    pub fn total(&self) -> usize {
        self.selected.len() + self.left_out.len()
    }

    /// The selected tests that are not among those which `ran`, and should be. A parameterised test
    /// counts by its method, since a change may rename its cases.
    pub fn not_run<'a>(&self, ran: impl Iterator<Item = &'a TestId>) -> Vec<&TestId> {
        let keys: HashSet<_> = ran.map(TestId::declaration).collect();
        self.selected
            .keys()
            .filter(|test| !keys.contains(&test.declaration()) && !self.optional.contains(test))
            .collect()
    }

    /// The tests that have come, or whose conditions differ, with the rest of any root that must run whole.
    fn switched_tests(
        &mut self,
        before: &Declared,
        after: &Declared,
        new: &Snapshot,
        coverage: &Coverage,
    ) -> BTreeSet<TestId> {
        let mut switched = BTreeSet::new();
        for (test, conditions) in after {
            if conditions.is_off || before.get(test) == Some(conditions) {
                continue;
            }
            let Some(suite) = suite_of(test, new, coverage) else { continue };
            let of_class: Vec<_> = coverage
                .tests
                .iter()
                .filter(|known| known.id.suite == suite && known.id.class == test.class)
                .collect();
            let mut ids: BTreeSet<_> = of_class
                .iter()
                .map(|known| known.id.clone())
                .filter(|id| test.stands_for(id))
                .collect();
            if ids.is_empty() || test.method == ANY_METHOD {
                // It runs wherever the others of its class do.
                let mut roots: BTreeSet<_> =
                    of_class.iter().map(|known| known.id.within.clone()).collect();
                roots.extend(roots.is_empty().then(|| outermost(&test.class)));
                ids.extend(roots.into_iter().map(|within| TestId {
                    suite: suite.clone(),
                    class: test.class.as_str().into(),
                    method: test.method.clone(),
                    within,
                }));
            }
            self.optional.extend(ids.iter().filter(|_| !conditions.is_plain).cloned());
            let whole = coverage.tests.iter().filter(|known| known.is_indivisible);
            let others = whole
                .map(|known| &known.id)
                .filter(|known| ids.iter().any(|id| id.shares_root(known)));
            switched.extend(Vec::from_iter(others.cloned()).into_iter().chain(ids));
        }
        switched
    }

    /// Forgets the tests that have gone, or are switched off.
    fn drop_absent_tests(&mut self, before: &Declared, after: &Declared, old: &Snapshot) {
        let is_absent =
            |test: &&DeclaredTest| after.get(test).is_none_or(|conditions| conditions.is_off);
        let absent: Vec<_> = before.keys().filter(is_absent).collect();
        let is_present = |test: &TestId| {
            after.iter().any(|(own, conditions)| own.stands_for(test) && !conditions.is_off)
        };
        let is_gone = |test: &TestId| {
            let module = modules::module_of_suite(old, &test.suite);
            absent
                .iter()
                .any(|declared| declared.stands_for(test) && module == Some(&declared.module))
                && !is_present(test)
        };
        self.selected.retain(|test, _| !is_gone(test));
        self.left_out.retain(|test| !is_gone(test));
        // A spec may have renamed any of its tests.
        let specs: HashSet<_> = after
            .keys()
            .filter(|test| test.method == ANY_METHOD)
            .map(|test| test.class.as_str())
            .collect();
        let in_specs = self.selected.keys().filter(|test| specs.contains(test.root().as_str()));
        self.optional.extend(in_specs.cloned());
    }
}

/// The class around a nested one, through which that runs. Empty for any other.
fn outermost(class: &str) -> SmolStr {
    class.split_once('$').map_or("", |(outer, _)| outer).into()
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
