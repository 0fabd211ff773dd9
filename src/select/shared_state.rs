//! The tests that share state with selected ones.
//!
//! Coverage shows what each test read and changed in the old version. What a selected test changes
//! in the new one has not been seen, so all that its code can lead to counts.

use std::collections::{BTreeSet, HashMap, HashSet};

use smol_str::SmolStr;

use super::library_calls::{LibraryNames, family, name_of};
use super::possible_writes::{Field, PossibleWrites};
use crate::change::affected_tests::{CoverageIndex, Tests};
use crate::change::declared_tests::ANY_METHOD;
use crate::change::reachable::{self, Reachable};
use crate::coverage::probes;
use crate::coverage::state::{Key, Place, Users};
use crate::coverage::store::Coverage;
use crate::project::snapshot::Snapshot;
use crate::results::TestId;
use crate::syntax::{Code, interop};

/// What the selected tests may do in the new version.
pub struct Sharing<'a> {
    coverage: &'a Coverage,
    index: &'a CoverageIndex<'a>,
    reachable: Reachable<'a>,
    writes: PossibleWrites,
    project_classes: HashSet<String>,
    /// By library, what some test called in the old version.
    tried: HashMap<SmolStr, HashSet<SmolStr>>,
    /// The libraries of which the edit adds, removes or changes a call.
    edited: HashSet<SmolStr>,
}

impl<'a> Sharing<'a> {
    pub fn new(
        old: &'a Snapshot,
        new: &'a Snapshot,
        coverage: &'a Coverage,
        index: &'a CoverageIndex<'a>,
    ) -> Self {
        let classes = old.sources.values().flat_map(|source| interop::top_holders(source.code()));
        Self {
            coverage,
            index,
            reachable: Reachable::within(new, coverage.role),
            writes: PossibleWrites::default(),
            project_classes: classes.collect(),
            tried: tried_calls(old, coverage, index),
            edited: edited_libraries(old, new),
        }
    }

    /// The tests that read what the `selected` ones or the `new` ones may change, also by way of each other.
    /// Each is given once, under the first key that it was found for.
    pub fn readers(mut self, selected: &Tests, new: &[&TestId]) -> Vec<(&'a Key, Tests)> {
        let (coverage, mut all, mut found) = (self.coverage, selected.clone(), Vec::new());
        let members: HashMap<_, _> =
            coverage.files.values().flatten().map(|block| (block.id, block.member)).collect();
        for test in new {
            self.reachable.add_test(&test.class, test.declared_method());
        }
        let mut suites: HashSet<_> = new.iter().map(|test| &test.suite).collect();
        let mut pending = Vec::from_iter(all.iter().copied());

        loop {
            for test in pending.iter().map(|&place| &coverage.tests[place]) {
                suites.insert(&test.id.suite);
                test.blocks
                    .iter()
                    .flatten()
                    .for_each(|block| self.reachable.add_id(members[block]));
            }
            self.writes.add(&std::mem::take(&mut self.reachable.members), &self.reachable);
            let changing: Vec<_> = coverage
                .state
                .iter()
                .filter(|(key, users)| self.may_change(key, users, &all))
                .collect();
            pending.clear();
            for (key, users) in changing {
                let capturing =
                    if self.is_set(key, users) { self.index.capturing(key) } else { Vec::new() };
                let mut readers = self.index.users_of(capturing);
                readers.extend(&users.readers);
                readers.retain(|&place| suites.contains(&coverage.tests[place].id.suite));
                let readers = &self.index.with_whole_classes(readers) - &all;
                if !readers.is_empty() {
                    pending.extend(&readers);
                    all.extend(&readers);
                    found.push((key, readers));
                }
            }
            if pending.is_empty() {
                return found;
            }
        }
    }

    /// Whether some code is known to set it, where [`Sharing::may_change`] only cannot rule that out.
    fn is_set(&self, key: &Key, users: &Users) -> bool {
        !users.writers.is_empty()
            || self.own_field(key).is_some_and(|field| self.writes.assigned_fields.contains(&field))
    }

    fn own_field(&self, key: &Key) -> Option<Field> {
        let Place::Field(class, name) = key.place() else { return None };
        // Kotlin keeps a delegated property in `name$delegate`.
        let [top, name] = [class, name].map(|text| text.split('$').next().unwrap_or(text));
        self.project_classes.contains(top).then(|| (top.to_owned(), name.into()))
    }

    fn may_change(&self, key: &Key, users: &Users, selected: &Tests) -> bool {
        let any_selected = |tests: &[usize]| tests.iter().any(|test| selected.contains(test));
        let (writes, spells) = (&self.writes, |word: &str| self.writes.spelt.contains(word));
        let simple_name =
            |class: &'_ str| class.rsplit(['.', '$']).next().map(SmolStr::from).unwrap_or_default();
        match (key.place(), self.own_field(key)) {
            (Place::Field(class, name), Some(field)) => {
                let is_used = any_selected(&users.readers)
                    || writes.used_fields.contains(&field)
                    || name == "INSTANCE" && spells(&simple_name(class));
                any_selected(&users.writers)
                    || writes.assigned_fields.contains(&field)
                    || users.is_mutable && is_used
            }
            (Place::Field(class, name), None) => {
                // If only its first user changes it, the library has set itself up.
                let is_changeable =
                    users.changers.iter().any(|changer| users.readers.first() != Some(changer));
                let may_be_changed = is_changeable && any_selected(&users.readers)
                    || self.may_change_library(&family(class), is_changeable);
                any_selected(&users.changers)
                    || writes.assigned.contains(name) && spells(&simple_name(class))
                    || users.is_mutable && may_be_changed
            }
            _ if any_selected(&users.writers) => true,
            (Place::Property(name), _) => {
                writes.sets_any_property || writes.properties.contains(name)
            }
            (Place::AllProperties, _) => writes.sets_any_property || !writes.properties.is_empty(),
            (Place::Unseen(package), _) => writes.library_calls.contains_key(package),
            _ if users.is_mutable => {
                let is_about_files =
                    |word: &SmolStr| word.contains("File") || word.contains("Path");
                any_selected(&users.readers) || writes.spelt.iter().any(is_about_files)
            }
            _ => writes.may_set(key),
        }
    }

    /// A call that the old version's tests made is harmless, if they changed nothing.
    fn may_change_library(&self, library: &SmolStr, is_changeable: bool) -> bool {
        let is_harmless = |call| {
            !is_changeable && self.tried.get(library).is_some_and(|tried| tried.contains(call))
        };
        self.edited.contains(library)
            || self
                .writes
                .library_calls
                .get(library)
                .is_some_and(|calls| !calls.iter().all(is_harmless))
    }
}

/// The earlier tests that leave what some tests read. Without them, those may not do what they do in a whole run.
pub fn writers(coverage: &Coverage, index: &CoverageIndex, selected: &Tests) -> Tests {
    let mut all = selected.clone();
    loop {
        let mut found = all.clone();
        for (_, users) in coverage.state.iter() {
            for &reader in users.readers.iter().filter(|reader| all.contains(reader)) {
                let is_before = |&&changer: &&usize| {
                    changer < reader
                        && coverage.tests[changer].id.suite == coverage.tests[reader].id.suite
                };
                found.extend(users.changers.iter().filter(is_before));
            }
        }
        found = index.with_whole_classes(found);
        if found == all {
            return &all - selected;
        }
        all = found;
    }
}

/// The classes without which TestNG does not run the `selected` tests as it does in a whole run, and
/// the tests that it skipped and may run once a selected one passes.
pub fn required(coverage: &Coverage, selected: &Tests) -> BTreeSet<TestId> {
    let mut found = BTreeSet::new();
    for (key, users) in coverage.state.iter() {
        let Place::Required(class) = key.place() else { continue };
        for &reader in &users.readers {
            let test = &coverage.tests[reader];
            let is_of_class = |other: &TestId| other.suite == test.id.suite && other.class == class;
            let own =
                coverage.tests.iter().map(|other| &other.id).filter(|other| is_of_class(other));
            if selected.contains(&reader) {
                // A class that only sets a suite up has no test to name it by.
                let whole =
                    TestId { class: class.into(), method: ANY_METHOD.into(), ..test.id.clone() };
                found.extend(own.clone().next().is_none().then_some(whole));
                found.extend(own.cloned());
            } else if !test.has_passed
                && selected.iter().any(|&other| is_of_class(&coverage.tests[other].id))
            {
                found.insert(test.id.clone());
            }
        }
    }
    found
}

/// By library, the names of the calls in blocks that some test entered.
fn tried_calls(
    old: &Snapshot,
    coverage: &Coverage,
    index: &CoverageIndex,
) -> HashMap<SmolStr, HashSet<SmolStr>> {
    let mut tried = HashMap::<_, HashSet<_>>::new();
    for (path, blocks) in &coverage.files {
        let code = old.sources[path].code();
        for (call, library) in LibraryNames::of(code).calls(code.tree.root()) {
            let block = probes::innermost(blocks, code.start(call));
            if block.is_some_and(|block| !index.entering(&blocks[block]).is_empty()) {
                tried.entry(library).or_default().extend(name_of(code, call).map(SmolStr::from));
            }
        }
    }
    tried
}

fn edited_libraries(old: &Snapshot, new: &Snapshot) -> HashSet<SmolStr> {
    let mut counts = HashMap::<_, i32>::new();
    let mut count = |code: Code, step| {
        let names = LibraryNames::of(code);
        for member in reachable::members(code) {
            for (call, library) in names.calls(member) {
                *counts
                    .entry((library, code.member_id(member), code.fingerprint(call)))
                    .or_default() += step;
            }
        }
    };
    let paths: BTreeSet<_> = old.sources.keys().chain(new.sources.keys()).collect();
    for path in paths.into_iter().filter(|&path| old.hashes.get(path) != new.hashes.get(path)) {
        old.sources.get(path).inspect(|source| count(source.code(), -1));
        new.sources.get(path).inspect(|source| count(source.code(), 1));
    }
    counts.into_iter().filter(|&(_, count)| count != 0).map(|((library, ..), _)| library).collect()
}
