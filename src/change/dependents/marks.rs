//! The record of what has been marked as affected, and by which change.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::owners::Owner;
use crate::change::impact::{AffectedCode, Change, Impact, Region};
use crate::change::modules;
use crate::coverage::state::Key;
use crate::coverage::store::Coverage;
use crate::project::snapshot::{Snapshot, Source};
use crate::source::RelativePath;
use crate::syntax::{Code, NodeId, interop};

/// How much about a class may have changed. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Depth {
    /// What its subclasses inherit.
    Heritage,
    /// What making or using an instance does.
    Behaviour,
    /// Its fields, supertypes or annotations, which reflection finds from a class that holds one.
    Shape,
}

/// Something that has changed, and whose mentions are yet to be followed.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Task<'a> {
    /// The name has another value, type or overload, as a member of this class if one is known.
    Name(SmolStr, Scope<'a>, Option<Owner>),
    Class(&'a RelativePath, NodeId, Depth),
}

/// The files in which a name is looked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Scope<'a> {
    All,
    File(&'a RelativePath),
    /// Those of the language that has properties, or of the one that has none.
    Dialect {
        has_properties: bool,
    },
}

/// An [`Impact`] in the making: the changes so far, and the names and classes still to be followed.
pub struct Dependents<'a> {
    pub(super) old: &'a Snapshot,
    pub(super) new: &'a Snapshot,
    /// Of the old version. Without it, nothing is known of what tests read or classes inherit.
    pub(super) coverage: Option<&'a Coverage>,
    pub(super) has_processors: bool,
    pub(super) impact: Impact,
    /// Each task with the change that it stems from, and [`AffectedCode::initialises`].
    pub(super) pending: VecDeque<(Task<'a>, usize, bool)>,
    seen: FxHashSet<(Task<'a>, bool)>,
    pub(super) change: usize,
    pub(super) initialises: bool,
}

impl<'a> Dependents<'a> {
    pub fn new(old: &'a Snapshot, new: &'a Snapshot, coverage: Option<&'a Coverage>) -> Self {
        Self {
            coverage,
            old,
            new,
            has_processors: modules::has_processors(old) || modules::has_processors(new),
            impact: Impact::default(),
            pending: VecDeque::new(),
            seen: FxHashSet::default(),
            change: 0,
            initialises: false,
        }
    }

    /// What follows is put down to this change.
    pub fn begin(&mut self, file: &RelativePath, line: Option<u32>, what: String) {
        let changes = &mut self.impact.changes;
        let is_same = |last: &Change| (&last.file, last.line, &last.what) == (file, line, &what);
        if !changes.last().is_some_and(is_same) {
            changes.push(Change { file: file.clone(), line, what, ..Change::default() });
        }
        self.change = changes.len() - 1;
    }

    pub fn mark_code(&mut self, source: &Source, region: Region) {
        self.impact.changes[self.change].affected.push(AffectedCode {
            file: source.file.path.clone(),
            region,
            initialises: self.initialises,
        });
    }

    pub fn mark_keys(&mut self, keys: impl IntoIterator<Item = Key>) {
        self.impact.changes[self.change].keys.extend(keys);
    }

    /// `kind` is what tests read of a class or file: `class`, `fields` or `methods`.
    pub(super) fn mark_reflected(&mut self, kind: &str, code: Code, holder: NodeId) {
        self.mark_keys(interop::holder_name(code, holder).map(|class| Key::of(kind, class)));
    }

    pub fn mark_modules(&mut self, path: &RelativePath) {
        let affected = [self.old, self.new].map(|snapshot| modules::affected_by(snapshot, path));
        let modules = &mut self.impact.changes[self.change].modules;
        modules.extend(affected.into_iter().flatten().map(str::to_owned));
    }

    pub fn mark_name(&mut self, name: &str, within: Option<&'a Source>) {
        self.mark_name_in(
            name,
            within.map_or(Scope::All, |source| Scope::File(&source.file.path)),
            None,
        );
    }

    pub(super) fn mark_name_in(&mut self, name: &str, scope: Scope<'a>, owner: Option<Owner>) {
        self.impact.names.insert(name.to_owned());
        self.push(Task::Name(name.into(), scope, owner));
    }

    pub(super) fn mark_class(&mut self, source: &'a Source, class: NodeId, depth: Depth) {
        self.push(Task::Class(&source.file.path, class, depth));
    }

    fn push(&mut self, task: Task<'a>) {
        if self.seen.insert((task.clone(), self.initialises)) {
            self.pending.push_back((task, self.change, self.initialises));
        }
    }
}
