//! Two snapshots, compared file by file and member by member.

use std::collections::{BTreeMap, BTreeSet};

use smol_str::SmolStr;

use super::data_files;
use super::dependents::{Dependents, has_effect};
use super::impact::{Impact, Region};
use super::outline::{outline, type_fingerprint};
use super::walk::walk;
use crate::coverage::store::Coverage;
use crate::project::snapshot::{Snapshot, Source, SourceRole};
use crate::syntax::{Code, Fingerprint, FunctionForm, Import, Kind, NodeId};

/// Kotlin calls these without naming them.
const CONVENTIONS: &str = "compareTo component contains dec div get hasNext inc invoke iterator \
    minus next not plus provideDelegate range rem set times unary";

/// All that differs between two snapshots. With the `coverage` of the old one, less has to be assumed.
pub fn between(old: &Snapshot, new: &Snapshot, coverage: Option<&Coverage>) -> Impact {
    let (mut dependents, mut files) = (Dependents::new(old, new, coverage), BTreeSet::new());
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    let mut pairs = Vec::new();
    let paths: BTreeSet<_> = old.hashes.keys().chain(new.hashes.keys()).collect();
    for path in paths {
        let hashes = [old, new].map(|snapshot| snapshot.hashes.get(path));
        let sources = [old, new].map(|snapshot| snapshot.sources.get(path));
        if hashes[0] != hashes[1] {
            let keys =
                data_files::keys(path, hashes.contains(&None), sources[0].or(sources[1]).is_some());
            if coverage
                .is_some_and(|coverage| keys.iter().any(|key| coverage.state.get(key).is_some()))
            {
                dependents.begin(path, None, "changed, and tests read it".to_owned());
                dependents.mark_keys(keys.clone());
            }
            files.extend(keys);
        }
        let mut roles = sources.iter().flatten().map(|source| source.origin.role);
        if hashes[0] != hashes[1] && roles.any(|role| role == SourceRole::Processor) {
            dependents.begin(path, None, "changed, and runs in a compiler".to_owned());
            dependents.mark_modules(path);
            continue;
        }
        match (sources[0], sources[1]) {
            (Some(before), Some(after)) if before.origin == after.origin => {
                pairs.extend((hashes[0] != hashes[1]).then_some((&**before, &**after)));
            }
            (Some(before), None) if hashes[1].is_none() => removed.push(&**before),
            (None, Some(after)) if hashes[0].is_none() => added.push(&**after),
            (None, None) if hashes[0] == hashes[1] => {}
            (None, None)
                if [old, new]
                    .iter()
                    .all(|version| data_files::is_no_build_input(version, path, coverage)) => {}
            (None, None) => {
                let what = "changed, and is not source that can be analysed";
                dependents.begin(path, None, what.to_owned());
                dependents.mark_modules(path);
            }
            _ => {
                dependents.begin(path, None, "belongs to another source set".to_owned());
                dependents.mark_modules(path);
            }
        }
    }
    let mut arrivals = BTreeMap::<_, Vec<&Source>>::new();
    for source in added {
        arrivals.entry(identity(source)).or_default().push(source);
    }
    removed.retain(|&before| {
        let after = arrivals.get_mut(&identity(before)).and_then(Vec::pop);
        pairs.extend(after.map(|after| (before, after)));
        after.is_none()
    });

    let compared = pairs.iter().map(|(old, _)| old.file.path.clone()).collect();
    for (old, new) in pairs {
        let dependents = &mut dependents;
        Comparison { old, new, dependents }.files();
    }
    for source in removed {
        dependents.begin(&source.file.path, None, "was removed".to_owned());
        dependents.mark_old_file(source);
    }
    for source in arrivals.into_values().flatten() {
        dependents.begin(&source.file.path, None, "is new".to_owned());
        dependents.mark_new_file(source);
    }
    Impact { compared, files, ..dependents.finish() }
}

/// A file that has moved is the same to the compiler if all of this is.
fn identity(source: &Source) -> (&str, &str, &str, &str) {
    let (origin, name) = (&source.origin, source.file.path.name());
    (&origin.module, &origin.set, &source.code().tree.package, name)
}

/// Two versions of one file.
struct Comparison<'a, 's> {
    old: &'a Source,
    new: &'a Source,
    dependents: &'s mut Dependents<'a>,
}

impl<'a> Comparison<'a, '_> {
    fn files(&mut self) {
        let (old, new) = (self.old.code(), self.new.code());
        let path = &old.source.path;
        if !damage(old).eq(damage(new)) {
            let (code, found) = [new, old]
                .into_iter()
                .find_map(|code| Some((code, code.tree.damage.first()?)))
                .expect("one of them is damaged");
            let line = Some(code.source.line(found.span.start));
            let what = format!("changed in code that {}", found.reason);
            self.dependents.begin(path, line, what);
            return self.dependents.mark_modules(path);
        }
        let has_other_modules = old.tree.modules != new.tree.modules;
        if file_header(old) != file_header(new) || has_other_modules || self.rebinds_unknown_names()
        {
            let what = "its package, annotations or imports may give any name another meaning";
            self.dependents.begin(path, None, what.to_owned());
            self.dependents.mark_old_file(self.old);
            self.dependents.mark_new_file(self.new);
            return;
        }
        let (before, after) = (imported(old), imported(new));
        let names: BTreeSet<_> = before.keys().chain(after.keys()).collect();
        for name in names {
            if before.get(name) != after.get(name) {
                let what = format!("the import of {name} changed");
                self.dependents.begin(path, None, what);
                self.dependents.mark_name(name, Some(self.old));
            }
        }
        self.members(old.tree.root(), new.tree.root());
    }

    fn rebinds_unknown_names(&self) -> bool {
        let (old, new) = (self.old.code(), self.new.code());
        let only_in = |a: Code<'a>, b: Code<'a>| {
            a.tree.imports.iter().filter(move |import| !b.tree.imports.contains(import))
        };
        // Java refuses a class name that two packages offer, so one must go and another come.
        // But a package hides what an imported module offers.
        let is_package = |import: &Import| {
            let last = import.path.last();
            old.dialect().rejects_ambiguous_imports
                && old.tree.modules.is_empty()
                && last.is_some_and(|name| name.starts_with(char::is_lowercase))
        };
        let is_convention = |name: &SmolStr| {
            let ends = ["", "Assign", "Value", "To", "Until", "Plus", "Minus"];
            let mut rests = CONVENTIONS
                .split(' ')
                .filter_map(|convention| name.strip_prefix(convention))
                .map(|rest| rest.trim_end_matches(char::is_numeric));
            old.dialect().has_implicit_calls && rests.any(|rest| ends.contains(&rest))
        };
        let swaps = [only_in(old, new), only_in(new, old)]
            .map(|mut imports| imports.any(|import| import.is_wildcard));
        let mut differing = only_in(old, new).chain(only_in(new, old));
        differing.any(|import| match import.name() {
            Some(name) => is_convention(name),
            None => !is_package(import) || swaps == [true; 2],
        })
    }

    fn members(&mut self, old_holder: NodeId, new_holder: NodeId) {
        let (old, new) = (self.old.code(), self.new.code());
        let describe = |code: Code, holder| -> Vec<_> {
            code.members(holder)
                .into_iter()
                .map(|member| (member, code.signature(member), code.fingerprint(member)))
                .collect()
        };
        let (mut olds, mut news) = (describe(old, old_holder), describe(new, new_holder));
        let mut pairs = Vec::new();
        // Initialiser blocks have no names, so the unchanged ones are paired first.
        for needs_same_code in [true, false] {
            olds.retain(|(member, key, fingerprint)| {
                let at = news.iter().position(|other| {
                    other.1 == *key && (!needs_same_code || other.2 == *fingerprint)
                });
                pairs.extend(at.map(|at| (*member, news.remove(at).0, needs_same_code)));
                at.is_none()
            });
        }
        pairs.sort();

        let in_order: Vec<_> =
            pairs.iter().filter(|(member, ..)| has_order(old, *member)).collect();
        if let Some(pair) = in_order.windows(2).find(|pair| pair[0].1 > pair[1].1) {
            self.begin(old, pair[1].0, "is initialised in another order");
            for &&(member, ..) in &in_order {
                self.dependents.mark_declaration(self.old, member, old_holder);
            }
        }
        for (before, after, _) in pairs.into_iter().filter(|(_, _, is_same)| !is_same) {
            self.member(before, after, old_holder);
        }
        for (member, ..) in olds {
            self.begin(old, member, "was removed");
            self.dependents.mark_declaration(self.old, member, old_holder);
        }
        for (member, ..) in news {
            self.begin(new, member, "was added");
            self.dependents.mark_addition(self.new, member, self.old, old_holder);
        }
    }

    fn member(&mut self, before: NodeId, after: NodeId, old_holder: NodeId) {
        let (old, new) = (self.old.code(), self.new.code());
        let (was, is) = (outline(old, before, |_| false), outline(new, after, |_| false));
        if was.fingerprint != is.fingerprint {
            if without_value(old, before) == without_value(new, after) {
                self.begin(old, before, "has another initial value");
                self.dependents.mark_value(self.old, before, old_holder);
                self.dependents.mark_initialiser(new, after, self.old, old_holder);
            } else {
                self.begin(old, before, "is declared differently");
                self.dependents.mark_declaration(self.old, before, old_holder);
                self.dependents.mark_addition(self.new, after, self.old, old_holder);
            }
            if matches!(old.kind(before), Kind::Class(_)) {
                self.members(before, after);
            }
            return;
        }
        if inferred_type(old, before) != inferred_type(new, after) {
            self.begin(old, before, "may have another inferred type");
            self.dependents.mark_names_of(old, before, self.old);
        }
        for (before, after) in was.nested.into_iter().zip(is.nested) {
            self.nested(before, after);
        }
    }

    /// Two bodies, or two classes with the same header.
    fn nested(&mut self, before: NodeId, after: NodeId) {
        let (old, new) = (self.old.code(), self.new.code());
        if old.fingerprint(before) == new.fingerprint(after) {
            return;
        }
        if matches!(old.kind(before), Kind::Class(_)) {
            return self.members(before, after);
        }
        let walk = walk(old, before, new, after);
        let what = format!("{} changed", old.title(before));
        for &(from, to) in &walk.dangerous {
            // The end of a construct has the offset of its start, which says less.
            let line = old.source.line(from.max(to));
            self.dependents.begin(&old.source.path, Some(line), what.clone());
            self.dependents.mark_code(self.old, Region::Edge(from, to));
        }
        if !walk.dangerous.is_empty() {
            self.dependents.mark_static_writes(new, after, self.old);
        }
        for node in walk.lost {
            let line = old.source.line(old.start(node));
            self.dependents.begin(&old.source.path, Some(line), what.clone());
            self.dependents.mark_code(self.old, Region::Within(old.tree.span(node)));
        }
        for (before, after) in walk.pairs {
            self.nested(before, after);
        }
    }

    fn begin(&mut self, code: Code, member: NodeId, what: &str) {
        let line = code.source.line(code.start(member));
        let what = format!("{} {what}", code.title(member));
        self.dependents.begin(&code.source.path, Some(line), what);
    }
}

/// What did not parse, and where it stands among what did.
fn damage(code: Code<'_>) -> impl Iterator<Item = (String, &[u8])> {
    code.tree.damage.iter().map(move |damage| {
        let place = code.title(code.node_at(damage.span.start));
        (place, code.source.slice(damage.span).trim_ascii())
    })
}

/// The package, and whatever stands outside the members: `@file:JvmName`, a `module` declaration.
fn file_header(code: Code<'_>) -> (&SmolStr, Vec<Fingerprint>) {
    let (members, others): (Vec<_>, Vec<_>) =
        code.tree.children(code.tree.root()).into_iter().partition(|&child| code.is_member(child));
    let is_free = |span| !members.iter().any(|&member| code.tree.span(member).contains(span));
    let annotations = code
        .tree
        .annotations
        .iter()
        .map(|annotation| annotation.span)
        .filter(|&span| is_free(span));
    let fingerprints = annotations
        .map(|span| code.fingerprint_of_span(span))
        .chain(others.into_iter().map(|child| code.fingerprint(child)));
    (&code.tree.package, fingerprints.collect())
}

fn imported(code: Code<'_>) -> BTreeMap<&SmolStr, BTreeSet<&[SmolStr]>> {
    let mut imported = BTreeMap::<_, BTreeSet<_>>::new();
    for import in &code.tree.imports {
        if let Some(name) = import.name() {
            imported.entry(name).or_default().insert(&import.path[..]);
        }
    }
    imported
}

/// Initialisers run, and reflection lists fields, in the order of the source.
fn has_order(code: Code, member: NodeId) -> bool {
    match code.kind(member) {
        Kind::Function(function) => function.form == FunctionForm::Initializer,
        Kind::Declaration { .. } => {
            let is_constant = code.is_static(member) && code.modifiers(member).is_const;
            !is_constant || has_effect(code, member)
        }
        other => matches!(other, Kind::Variable(_)),
    }
}

fn without_value(code: Code, member: NodeId) -> Fingerprint {
    code.fingerprint_without(member, |node| {
        let is_field = code.tree.parent(node).and_then(|parent| code.tree.parent(parent)) == Some(member)
            && matches!(code.kind(member), Kind::Declaration { .. });
        is_field && matches!(code.parent_kind(node), Kind::Variable(variable) if variable.value == Some(node))
    })
}

fn inferred_type(code: Code, member: NodeId) -> Vec<Fingerprint> {
    let functions = match code.kind(member) {
        Kind::Declaration { .. }
            if code.variables(member).iter().all(|variable| variable.ty.is_none()) =>
        {
            code.tree
                .children(member)
                .into_iter()
                .flat_map(|variable| code.tree.children(variable))
                .collect()
        }
        _ => vec![member],
    };
    let inferred = |node| match code.kind(node) {
        Kind::Function(function) if function.returns.is_none() => function.body,
        _ => None,
    };
    functions.into_iter().filter_map(inferred).map(|body| type_fingerprint(code, body)).collect()
}
