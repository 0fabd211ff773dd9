//! From a name or class that has changed to each place that mentions it.

use std::cell::LazyCell;

use rustc_hash::{FxHashMap, FxHashSet};

use super::declarations::is_annotated;
use super::marks::{Dependents, Depth, Scope, Task};
use super::owners::Classes;
use crate::change::impact::{Impact, Region};
use crate::project::snapshot::{Snapshot, Source};
use crate::source::RelativePath;
use crate::syntax::{ClassForm, Code, FunctionForm, JumpForm, Kind, NodeId, words};

type Mentions<'a> = FxHashMap<&'a [u8], Vec<(&'a Source, u32)>>;

impl<'a> Dependents<'a> {
    /// Follows all that has been marked, until nothing more is affected.
    pub fn finish(mut self) -> Impact {
        let (old, new) = (self.old, self.new);
        let (index, classes) =
            (LazyCell::new(|| mentions(old)), LazyCell::new(|| Classes::of(old, new)));
        let unparsed = unparsed_mentions(old);
        while let Some((task, change, initialises)) = self.pending.pop_front() {
            (self.change, self.initialises) = (change, initialises);
            let (name, scope, depth, owner) = match task {
                Task::Name(name, scope, owner) => (Some(name), scope, None, owner),
                Task::Class(path, class, depth) => {
                    let source = &*old.sources[path];
                    let code = source.code();
                    self.mark_instances(source, class, depth);
                    let scope = if code.is_member(class) && !code.modifiers(class).is_private() {
                        Scope::All
                    } else {
                        Scope::File(path)
                    };
                    (code.names(class).pop(), scope, Some(depth), None)
                }
            };
            let Some(name) = name else { continue };
            let first_word = words(name.as_bytes()).next().unwrap_or_default().1;
            if !matches!(scope, Scope::File(_)) {
                unparsed
                    .get(first_word)
                    .into_iter()
                    .flatten()
                    .for_each(|path| self.mark_modules(path));
            }
            for &(source, at) in index.get(first_word).into_iter().flatten() {
                let is_in_scope = match scope {
                    Scope::All => true,
                    Scope::File(path) => source.file.path == *path,
                    Scope::Dialect { has_properties } => {
                        source.code().dialect().has_properties == has_properties
                    }
                };
                let may_mean = |owner| classes.may_mean(source.code(), at, &name, owner);
                if is_in_scope && owner.as_ref().is_none_or(may_mean) {
                    self.mark_mention(source, at, &name, depth);
                }
            }
        }
        self.impact
    }

    /// Whatever runs code of a class, or of a file, is affected.
    fn mark_instances(&mut self, source: &'a Source, class: NodeId, depth: Depth) {
        let code = source.code();
        if depth == Depth::Heritage {
            return;
        }
        self.mark_code(source, Region::Within(code.tree.span(class)));
        self.mark_reflected("class", code, class);
        if depth == Depth::Shape {
            self.mark_reflected("fields", code, class);
            self.mark_reflected("methods", code, class);
        }
        match (code.kind(class), code.tree.parent(class)) {
            (Kind::Class(class), Some(outer)) if class.form == ClassForm::Companion => {
                self.mark_class(source, outer, depth);
            }
            (Kind::Class(_), Some(creation)) if !code.is_member(class) => {
                self.mark_use(source, creation, code.start(class), Some(Depth::Behaviour));
            }
            // Reading a property of a file runs none of its blocks.
            (Kind::File, _) => {
                let fields = code
                    .members(class)
                    .into_iter()
                    .filter(|&member| matches!(code.kind(member), Kind::Declaration { .. }));
                fields.for_each(|field| self.mark_names_of(code, field, source));
            }
            _ => {}
        }
        let classes = &mut self.impact.changes[self.change].classes;
        classes.extend(code.binary_name(class).filter(|_| source.is_test()));
    }

    /// `depth` is absent where the name itself has another meaning.
    fn mark_mention(&mut self, source: &'a Source, at: u32, name: &str, depth: Option<Depth>) {
        let code = source.code();
        if code.tree.is_in_comment(at) {
            return;
        }
        let path = &source.file.path;
        if code.tree.damage.iter().any(|damage| damage.span.holds(at)) {
            return self.mark_modules(path);
        }
        let node = code.node_at(at);
        if only_declares(code, node, name) {
            return;
        }
        if node != code.tree.root() {
            return self.mark_use(source, node, at, depth);
        }
        // An import may bring in the thing under another name, or its members under their own.
        for import in &code.tree.imports {
            let is_last = import.path.last().is_some_and(|part| part == name);
            match import.name() {
                _ if !import.path.iter().any(|part| part == name) => {}
                Some(own) if !is_last && depth > Some(Depth::Heritage) => {
                    self.mark_name(own, Some(source))
                }
                Some(own) if is_last && own != name => self.mark_name(own, Some(source)),
                None if is_last && depth > Some(Depth::Heritage) => {
                    self.mark_class(source, node, Depth::Behaviour);
                }
                _ => {}
            }
        }
    }

    fn mark_use(&mut self, source: &'a Source, node: NodeId, at: u32, depth: Option<Depth>) {
        let code = source.code();
        let member = code.member_around(node);
        let mut outwards = code.tree.outwards(node).take_while(|&outer| outer != member);
        // A call of another constructor runs before any probe of its own.
        let precedes =
            |body| code.delegation(body).is_some_and(|call| code.tree.is_within(node, call));
        if !outwards.any(|outer| code.is_body(outer) && !precedes(outer)) {
            return self.mark_header(source, member, node, at, depth);
        }
        let is_subclass = match code.kind(node) {
            Kind::New(new) => new.body.is_some() || new.is_delegation,
            other => matches!(other, Kind::Class(_)),
        };
        if depth != Some(Depth::Heritage) || is_subclass {
            self.mark_code(source, Region::Edge(at, at));
        }
        if depth.is_none() {
            self.mark_inferred_types(source, member, node);
        }
    }

    /// The name may have another type, which then decides that of code which runs without it.
    fn mark_inferred_types(&mut self, source: &'a Source, member: NodeId, node: NodeId) {
        let code = source.code();
        for (inner, outer) in code.tree.climb(node) {
            if !takes_type(code, inner, outer) {
                return;
            }
            if outer == member {
                return self.mark_names_of(code, member, source);
            }
            let is_value = code.branches(inner) && !matches!(code.kind(outer), Kind::Statement(_));
            let mut around = code.tree.outwards(outer);
            if (is_value || code.is_body(inner)) && around.any(|outer| code.is_body(outer)) {
                self.mark_code(source, Region::Edge(code.start(outer), code.start(outer)));
            }
        }
    }

    /// A mention in a member, outside any body: the member has changed in its turn.
    fn mark_header(
        &mut self,
        source: &'a Source,
        member: NodeId,
        node: NodeId,
        at: u32,
        depth: Option<Depth>,
    ) {
        let code = source.code();
        let holder = code.tree.parent(member).unwrap_or(member);
        let in_annotation = code.tree.is_in_annotation(at);
        let is_variable = matches!(code.kind(node), Kind::Variable(_));
        // As against a declared type, which only reflection acts on.
        let runs = node != member && !is_variable;
        let Some(depth) = depth else {
            return match code.kind(member) {
                Kind::File => self.mark_class(source, member, Depth::Behaviour),
                Kind::Declaration { .. } if runs => self.mark_value(source, member, holder),
                _ => self.mark_declaration(source, member, holder),
            };
        };
        let outer = depth.max(Depth::Behaviour);
        match code.kind(member) {
            Kind::TypeAlias(_) => self.mark_declaration(source, member, holder),
            Kind::File => self.mark_class(source, member, outer),
            _ if in_annotation && depth == Depth::Shape => {
                self.mark_declaration(source, member, holder)
            }
            Kind::Class(_)
                if is_variable && depth < Depth::Shape && !is_annotated(code, member) => {}
            Kind::Class(_) => self.mark_class(source, member, outer),
            Kind::Function(function) => {
                match function.form {
                    FunctionForm::Constructor if runs => {
                        self.mark_class(source, holder, Depth::Behaviour)
                    }
                    _ if runs => self.mark_names_of(code, member, source),
                    _ => {}
                }
                if runs || is_annotated(code, member) {
                    self.mark_code(source, Region::Within(code.tree.span(member)));
                }
            }
            Kind::Declaration { .. } if code.is_static(member) && !is_annotated(code, member) => {
                if runs {
                    self.mark_names_of(code, member, source);
                }
            }
            Kind::Declaration { .. }
                if !runs && depth < Depth::Shape && !is_annotated(code, member) => {}
            _ => self.mark_class(source, holder, outer),
        }
    }
}

/// Whether a node has the name as its own, and spells it nowhere else outside its parts.
fn only_declares(code: Code, node: NodeId, name: &str) -> bool {
    let declares =
        matches!(code.kind(node), Kind::Variable(_) | Kind::Function(_) | Kind::Class(_));
    declares && code.names(node) == [name] && code.count_own_word(node, name) == 1
}

/// Whether the type of `outer` may depend on that of its child.
fn takes_type(code: Code, inner: NodeId, outer: NodeId) -> bool {
    let dialect = code.dialect();
    let gives_value = |kind: &Kind| match kind {
        Kind::Jump(jump) if jump.form == JumpForm::Return => jump.label.is_some(),
        Kind::Jump(jump) => jump.form == JumpForm::Yield,
        _ => false,
    };
    match code.kind(outer) {
        Kind::Block { .. } => {
            let is_used =
                code.tree.last_child(outer) == Some(inner) || !code.names(inner).is_empty();
            is_used && dialect.blocks_have_values || code.holds(inner, gives_value)
        }
        Kind::Statement(_) => {
            dialect.blocks_have_values
                || matches!(code.parent_kind(outer), Kind::Case(case) if !case.falls_through)
        }
        Kind::Jump(_) => gives_value(code.kind(outer)),
        Kind::If { condition, .. } => *condition != inner,
        Kind::Binary { operator, .. } => !operator.gives_boolean(),
        Kind::Function(function) => function.returns.is_none(),
        Kind::Variable(variable) => variable.ty.is_none(),
        Kind::Lambda(_) => dialect.lambdas_have_own_types,
        _ => true,
    }
}

/// Words in strings count, since reflection and templates find things by them.
fn mentions(snapshot: &Snapshot) -> Mentions<'_> {
    let mut mentions = Mentions::default();
    for source in snapshot.sources.values() {
        for (at, word) in words(&source.file.bytes) {
            mentions.entry(word).or_default().push((source, at));
        }
    }
    mentions
}

/// By word, the sources in other languages that spell it. They have no probes, so a mention affects their module.
fn unparsed_mentions(old: &Snapshot) -> FxHashMap<&[u8], FxHashSet<&RelativePath>> {
    let mut found = FxHashMap::<_, FxHashSet<_>>::default();
    for (path, text) in &old.unparsed {
        words(text.as_bytes())
            .for_each(|(_, word)| _ = found.entry(word).or_default().insert(path));
    }
    found
}
