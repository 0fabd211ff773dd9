//! The tests that share state with selected ones.
//!
//! Coverage shows what each test read and changed in the old version. What a selected test changes
//! in the new one has not been seen, so all that its code can lead to counts.

use std::collections::{BTreeSet, HashMap, HashSet};

use smol_str::SmolStr;

use super::library_calls::{LibraryNames, family, name_of};
use crate::change::affected_tests::{CoverageIndex, Tests};
use crate::change::reachable::{self, Mention, Reachable};
use crate::coverage::probes;
use crate::coverage::state::{Key, Place, Users};
use crate::coverage::store::Coverage;
use crate::project::snapshot::Snapshot;
use crate::results::TestId;
use crate::syntax::{Code, Kind, interop, words};

/// The JDK's methods that change each of its settings, as runtime/hazmut/state/Settings.java watches them.
const SETTERS: [(&str, &[&str]); 5] = [
    ("propert", &["clearProperty", "getProperties", "setProperties", "setProperty"]),
    ("locale", &["setDefault"]),
    ("time zone", &["setDefault"]),
    ("standard streams", &["setErr", "setIn", "setOut"]),
    ("exception handler", &["setDefaultUncaughtExceptionHandler"]),
];

/// What the selected tests may do in the new version.
pub struct Sharing<'a> {
    coverage: &'a Coverage,
    index: &'a CoverageIndex<'a>,
    reachable: Reachable<'a>,
    /// How many of its members have been looked at, and what those spell and assign.
    looked_at: usize,
    spelt: HashSet<String>,
    assigned: HashSet<String>,
    project_classes: HashSet<String>,
    /// By library: what those members call, and what some test called in the old version.
    called: HashMap<SmolStr, HashSet<SmolStr>>,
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
        let classes = old.sources.values().flat_map(|source| {
            let code = source.code();
            code.members(code.tree.root())
                .into_iter()
                .chain([code.tree.root()])
                .filter_map(move |class| interop::holder_name(code, class))
        });
        Self {
            coverage,
            index,
            reachable: Reachable::within(new, coverage.role),
            looked_at: 0,
            spelt: HashSet::new(),
            assigned: HashSet::new(),
            project_classes: classes.collect(),
            called: HashMap::new(),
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
            let classes = test.class.split(['.', '$']).map(|name| Mention::Name(name.into()));
            for mention in classes.chain([Mention::Call(test.declared_method().into())]) {
                self.reachable.add_mention(&mention);
            }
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
            self.look_at_new_members();
            let changing: Vec<_> = coverage
                .state
                .iter()
                .filter(|(key, users)| self.may_change(key, users, &all))
                .collect();
            pending.clear();
            for (key, users) in changing {
                // What a class was initialised with, any test may use.
                let everyone = (0..coverage.tests.len())
                    .filter(|_| users.is_captured && self.is_set(key, users));
                let mut readers: Tests = users.readers.iter().copied().chain(everyone).collect();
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
            || matches!(key.place(), Place::Field(_, name) if self.assigned.contains(name))
    }

    fn look_at_new_members(&mut self) {
        let mut files = HashMap::new();
        for &(code, member) in &self.reachable.members[self.looked_at..] {
            for mention in reachable::mentions(code, member) {
                let (Mention::Call(name) | Mention::Name(name)) = &mention;
                // Java assigns a Kotlin property by its setter.
                let properties = name.starts_with("set").then(|| interop::properties_of(name));
                self.assigned.extend(properties.into_iter().flatten());
                self.spelt.insert(name.to_string());
            }
            // Reflection names a field in a string.
            let literals = code
                .tree
                .subtree(member)
                .filter(|&node| matches!(code.kind(node), Kind::Literal(_)));
            let quoted = literals.map(|literal| code.source.text(code.tree.span(literal)));
            self.assigned.extend(quoted.map(|text| text.trim_matches('"').to_owned()));
            let targets = code.tree.subtree(member).filter_map(|node| code.tree.written_by(node));
            let last_word = |target| words(code.source.slice(code.tree.span(target))).last();
            self.assigned.extend(
                targets
                    .filter_map(last_word)
                    .map(|(_, word)| String::from_utf8_lossy(word).into_owned()),
            );
            let names = files.entry(&code.source.path).or_insert_with(|| LibraryNames::of(code));
            for (call, library) in names.calls(member) {
                self.called
                    .entry(library)
                    .or_default()
                    .extend(name_of(code, call).map(SmolStr::from));
            }
        }
        self.looked_at = self.reachable.members.len();
    }

    fn may_change(&self, key: &Key, users: &Users, selected: &Tests) -> bool {
        let any_selected = |tests: &[usize]| tests.iter().any(|test| selected.contains(test));
        let spells = |word: &str| self.spelt.contains(word);
        let Place::Field(class, name) = key.place() else {
            let is_about_files = |word: &String| word.contains("File") || word.contains("Path");
            let is_used_file = users.is_mutable
                && (any_selected(&users.readers) || self.spelt.iter().any(is_about_files));
            let is_set = |(start, setters): &(&str, &[&str])| {
                key.as_str().starts_with(start) && setters.iter().any(|setter| spells(setter))
            };
            return any_selected(&users.writers) || is_used_file || SETTERS.iter().any(is_set);
        };
        let simple_name = class.rsplit(['.', '$']).next().unwrap_or(class);
        if self.project_classes.contains(class.split('$').next().unwrap_or(class)) {
            // Kotlin keeps a delegated property in `name$delegate`, and an object in `INSTANCE`.
            let name = name.split('$').next().unwrap_or(name);
            let is_used = any_selected(&users.readers)
                || spells(if name == "INSTANCE" { simple_name } else { name });
            return any_selected(&users.writers)
                || self.assigned.contains(name)
                || users.is_mutable && is_used;
        }
        // If only its first user changes it, the library has set itself up.
        let is_changeable =
            users.changers.iter().any(|changer| users.readers.first() != Some(changer));
        any_selected(&users.changers)
            || self.assigned.contains(name) && spells(simple_name)
            || users.is_mutable
                && (is_changeable && any_selected(&users.readers)
                    || self.may_change_library(&family(class), is_changeable))
    }

    /// A call that the old version's tests made is harmless, if they changed nothing.
    fn may_change_library(&self, library: &SmolStr, is_changeable: bool) -> bool {
        let is_harmless = |call| {
            !is_changeable && self.tried.get(library).is_some_and(|tried| tried.contains(call))
        };
        self.edited.contains(library)
            || self.called.get(library).is_some_and(|calls| !calls.iter().all(is_harmless))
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
