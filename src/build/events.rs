//! What a test framework did, step by step. The other side is runtime/hazmut/events/Recorder.java.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use smol_str::SmolStr;

use super::names::Name;
use super::outcome::Outcome;
use super::wire;
use crate::coverage::classes::LoadedClasses;
use crate::coverage::state::{Access, Key};
use crate::emit::{Counter, Hits, Numbering};

/// One step of a test run.
pub enum Event {
    /// The tests of this [root](crate::results::TestId::root) begin.
    Root(SmolStr),
    RootEnded {
        /// Running only some of its tests may hide a failure.
        is_indivisible: bool,
    },
    /// It failed outside any one test, as in its set-up.
    RootFailed(String),
    RootSkipped,
    Started(Name),
    Ended(Name, Outcome),
    Seen(Scope, Observation),
}

/// The tests to which an observation is credited.
#[derive(Clone, Copy)]
pub enum Scope {
    /// The one that ends next.
    Test,
    /// Those of the root that is running, or that ran last.
    Root,
    Suite,
}

/// What was seen between two steps.
#[derive(Clone, Debug, Default)]
pub struct Observation {
    pub hits: Hits,
    /// Those of them that were reached in a static initialiser.
    pub in_initialisers: BTreeSet<Counter>,
    pub access: Access,
}

impl Observation {
    pub fn of_hits(hits: Hits) -> Self {
        Self { hits, ..Self::default() }
    }

    pub fn add(&mut self, later: &Self) {
        for (&counter, &count) in &later.hits {
            let total = self.hits.entry(counter).or_default();
            *total = total.saturating_add(count);
        }
        self.in_initialisers.extend(&later.in_initialisers);
        self.access.add(&later.access);
    }
}

/// Reads the records of one JVM.
#[derive(Clone, Default)]
pub struct Decoder {
    numbering: Numbering,
    /// OUT/work, and the project's root in it.
    copy: PathBuf,
    root: PathBuf,
    /// A key is sent once, and is known by its place from then on.
    keys: Vec<Key>,
    /// The state that the JVM has said it cannot put back.
    pub lasting: BTreeSet<Key>,
    pub classes: LoadedClasses,
}

impl Decoder {
    pub fn new(numbering: Numbering, copy: PathBuf, root: PathBuf) -> Self {
        Self { numbering, copy, root, ..Self::default() }
    }

    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// `None` for a record that is no step. One that only this takes note of is an empty observation.
    pub fn read(&mut self, record: &[&str]) -> Option<Event> {
        let name = |class: &str, method: &str| Name { class: class.into(), method: method.into() };
        Some(match *record {
            ["class", root] => Event::Root(root.into()),
            ["class-end", whole] => Event::RootEnded { is_indivisible: whole == "true" },
            ["class-fail", trace] => Event::RootFailed(trace.into()),
            ["start", class, method] => Event::Started(name(class, method)),
            ["pass", class, method] => Event::Ended(name(class, method), Outcome::Passed),
            ["skip", class, method] => Event::Ended(name(class, method), Outcome::Skipped),
            ["fail", class, method, trace] => {
                Event::Ended(name(class, method), Outcome::Failed(trace.into()))
            }
            ["key", text] => {
                self.keys.push(Key::reported(text, &self.copy, &self.root));
                Event::Seen(Scope::Test, Observation::default())
            }
            ["inherited", names] => {
                self.classes.inherited.extend(names.split_whitespace().map(SmolStr::from));
                Event::Seen(Scope::Test, Observation::default())
            }
            ["initialiser", class, hits, keys] => {
                let (hits, keys) = (wire::hits(hits, self.numbering), self.keys_in(keys));
                let run = self.classes.initialisers.entry(class.into()).or_default();
                run.blocks.extend(hits.keys().filter_map(Counter::block));
                run.keys.extend(keys);
                Event::Seen(Scope::Test, Observation::default())
            }
            [
                "seen",
                scope,
                hits,
                in_initialisers,
                reads,
                writes,
                captures,
                mutable,
                lasting,
                changes,
            ] => {
                let scope = match scope {
                    "test" => Scope::Test,
                    "class" => Scope::Root,
                    _ => Scope::Suite,
                };
                let mut seen = Observation::of_hits(wire::hits(hits, self.numbering));
                let once = wire::hits(in_initialisers, self.numbering);
                seen.in_initialisers = once.keys().copied().collect();
                seen.add(&Observation::of_hits(once));
                let change = |pair: &str| {
                    let (number, hash) = pair.split_once(':')?;
                    Some((self.key(number)?, hash.parse().ok()?))
                };
                seen.access = Access {
                    reads: self.keys_in(reads),
                    writes: self.keys_in(writes),
                    captures: self.keys_in(captures),
                    mutable: self.keys_in(mutable),
                    changes: changes.split(' ').filter_map(change).collect(),
                    set_up: BTreeMap::new(),
                };
                self.lasting.extend(self.keys_in(lasting));
                Event::Seen(scope, seen)
            }
            _ => return None,
        })
    }

    fn key(&self, number: &str) -> Option<Key> {
        self.keys.get(number.parse::<usize>().ok()?).cloned()
    }

    fn keys_in(&self, field: &str) -> BTreeSet<Key> {
        field.split(' ').filter_map(|number| self.key(number)).collect()
    }
}
