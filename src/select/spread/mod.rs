//! Follows a change outside any body to the code that it affects.
//!
//! Code is found by the names that it spells, with no regard to types. That can only find too much.

mod declarations;

use std::cell::LazyCell;
use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::SmolStr;

pub use self::declarations::Effect;
use super::code::{Code, words};
use super::impact::{Change, Impact, Site, Touch};
use super::version::{Source, Version};
use crate::source::{Language, RelativePath, Span};
use crate::syntax::{BinaryOperator, ClassForm, FunctionForm, JumpForm, Kind, NodeId};

/// How much about a class may have changed. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Depth {
    /// What its subclasses inherit.
    Heritage,
    /// What making or using an instance does.
    Behaviour,
    /// Its fields, supertypes or annotations, which reflection finds from a class that holds one.
    Shape,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Task<'a> {
    /// The name has another value, type or overload.
    Name(SmolStr, Scope<'a>),
    Class(&'a RelativePath, NodeId, Depth),
}

/// The files in which a name is looked for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Scope<'a> {
    All,
    File(&'a RelativePath),
    NotIn(Language),
}

type Mentions<'a> = FxHashMap<&'a [u8], Vec<(&'a Source, u32)>>;

pub struct Spread<'a> {
    old: &'a Version,
    new: &'a Version,
    has_processors: bool,
    impact: Impact,
    /// Each task with the change that it stems from, and [`Touch::initialises`].
    pending: VecDeque<(Task<'a>, usize, bool)>,
    seen: FxHashSet<(Task<'a>, bool)>,
    change: usize,
    initialises: bool,
}

impl<'a> Spread<'a> {
    pub fn new(old: &'a Version, new: &'a Version) -> Self {
        Self {
            old,
            new,
            has_processors: old.has_processors() || new.has_processors(),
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

    pub fn touch(&mut self, source: &Source, site: Site) {
        self.impact.changes[self.change].touches.push(Touch {
            file: source.file.path.clone(),
            site,
            initialises: self.initialises,
        });
    }

    pub fn whole_modules(&mut self, path: &RelativePath) {
        let affected = [self.old, self.new].map(|version| version.modules_affected_by(path));
        let modules = &mut self.impact.changes[self.change].modules;
        modules.extend(affected.into_iter().flatten().map(str::to_owned));
    }

    pub fn name(&mut self, name: &str, within: Option<&'a Source>) {
        self.name_in(name, within.map_or(Scope::All, |it| Scope::File(&it.file.path)));
    }

    fn name_in(&mut self, name: &str, scope: Scope<'a>) {
        self.impact.names.insert(name.to_owned());
        self.push(Task::Name(name.into(), scope));
    }

    fn class(&mut self, source: &'a Source, class: NodeId, depth: Depth) {
        self.push(Task::Class(&source.file.path, class, depth));
    }

    fn push(&mut self, task: Task<'a>) {
        if self.seen.insert((task.clone(), self.initialises)) {
            self.pending.push_back((task, self.change, self.initialises));
        }
    }

    pub fn finish(mut self) -> Impact {
        let old = self.old;
        let index = LazyCell::new(|| mentions(old));
        while let Some((task, change, initialises)) = self.pending.pop_front() {
            (self.change, self.initialises) = (change, initialises);
            let (name, scope, depth) = match task {
                Task::Name(name, scope) => (Some(name), scope, None),
                Task::Class(path, class, depth) => {
                    let source = &*old.sources[path];
                    let code = source.code();
                    self.instances(source, class, depth);
                    let scope = if code.is_member(class) && !code.modifiers(class).is_private {
                        Scope::All
                    } else {
                        Scope::File(path)
                    };
                    (code.names(class).pop(), scope, Some(depth))
                }
            };
            let Some(name) = name else { continue };
            let first_word = words(name.as_bytes()).next().unwrap_or_default().1;
            for &(source, at) in index.get(first_word).into_iter().flatten() {
                let is_in_scope = match scope {
                    Scope::All => true,
                    Scope::File(path) => source.file.path == *path,
                    Scope::NotIn(language) => source.file.language != language,
                };
                if is_in_scope {
                    self.mention(source, at, &name, depth);
                }
            }
        }
        self.impact
    }

    /// Whatever runs code of a class, or of a file, is affected.
    fn instances(&mut self, source: &'a Source, class: NodeId, depth: Depth) {
        let code = source.code();
        if depth == Depth::Heritage {
            return;
        }
        self.touch(source, Site::Within(code.tree.span(class)));
        match (code.kind(class), code.tree.parent(class)) {
            (Kind::Class(it), Some(outer)) if it.form == ClassForm::Companion => {
                self.class(source, outer, depth);
            }
            (Kind::Class(_), Some(creation)) if !code.is_member(class) => {
                self.place(source, creation, code.start(class), Some(Depth::Behaviour));
            }
            // Reading a property of a file runs none of its blocks.
            (Kind::File, _) => {
                let fields = code
                    .members(class)
                    .into_iter()
                    .filter(|&it| matches!(code.kind(it), Kind::Declaration { .. }));
                fields.for_each(|field| self.names_of(code, field, source));
            }
            _ => {}
        }
        let classes = &mut self.impact.changes[self.change].classes;
        classes.extend(code.binary_name(class).filter(|_| source.is_test()));
    }

    /// `depth` is absent where the name itself has another meaning.
    fn mention(&mut self, source: &'a Source, at: u32, name: &str, depth: Option<Depth>) {
        let code = source.code();
        let holds = |span: Span| span.range().contains(&(at as usize));
        if code.tree.comments.iter().copied().any(holds) {
            return;
        }
        let path = &source.file.path;
        if code.tree.damage.iter().any(|it| holds(it.span)) {
            return self.whole_modules(path);
        }
        let node = code.node_at(at);
        if only_declares(code, node, name) {
            return;
        }
        if node != code.tree.root() {
            return self.place(source, node, at, depth);
        }
        // An import may bring in the thing under another name, or its members under their own.
        for import in &code.tree.imports {
            let is_last = import.path.last().is_some_and(|it| it == name);
            match import.name() {
                _ if !import.path.iter().any(|it| it == name) => {}
                Some(own) if !is_last && depth > Some(Depth::Heritage) => {
                    self.name(own, Some(source))
                }
                Some(own) if is_last && own != name => self.name(own, Some(source)),
                None if is_last && depth > Some(Depth::Heritage) => {
                    self.class(source, node, Depth::Behaviour);
                }
                _ => {}
            }
        }
    }

    fn place(&mut self, source: &'a Source, node: NodeId, at: u32, depth: Option<Depth>) {
        let code = source.code();
        let member = code.member_around(node);
        let mut outwards =
            std::iter::once(node).chain(code.tree.ancestors(node)).take_while(|&it| it != member);
        // A call of another constructor runs before any probe of its own.
        let precedes = |body| code.delegation(body).is_some_and(|it| code.tree.is_within(node, it));
        if !outwards.any(|it| code.is_body(it) && !precedes(it)) {
            return self.header(source, member, node, at, depth);
        }
        let is_subclass = match code.kind(node) {
            Kind::New(new) => new.body.is_some() || new.is_delegation,
            other => matches!(other, Kind::Class(_)),
        };
        if depth != Some(Depth::Heritage) || is_subclass {
            self.touch(source, Site::Edge(at, at));
        }
        if depth.is_none() {
            self.follow_type(source, member, node);
        }
    }

    /// The name may have another type, which then decides that of code which runs without it.
    fn follow_type(&mut self, source: &'a Source, member: NodeId, node: NodeId) {
        let code = source.code();
        for (inner, outer) in code.tree.climb(node) {
            if !takes_type(code, inner, outer) {
                return;
            }
            if outer == member {
                return self.names_of(code, member, source);
            }
            let is_value = code.branches(inner) && !matches!(code.kind(outer), Kind::Statement(_));
            let mut around = std::iter::once(outer).chain(code.tree.ancestors(outer));
            if (is_value || code.is_body(inner)) && around.any(|it| code.is_body(it)) {
                self.touch(source, Site::Edge(code.start(outer), code.start(outer)));
            }
        }
    }

    /// A mention in a member, outside any body: the member has changed in its turn.
    fn header(
        &mut self,
        source: &'a Source,
        member: NodeId,
        node: NodeId,
        at: u32,
        depth: Option<Depth>,
    ) {
        let code = source.code();
        let holder = code.tree.parent(member).unwrap_or(member);
        let in_annotation =
            code.tree.annotations.iter().any(|it| it.range().contains(&(at as usize)));
        let is_variable = matches!(code.kind(node), Kind::Variable(_));
        // As against a declared type, which only reflection acts on.
        let runs = node != member && !is_variable;
        let Some(depth) = depth else {
            return match code.kind(member) {
                Kind::File => self.class(source, member, Depth::Behaviour),
                Kind::Declaration { .. } if runs => self.value(source, member, holder),
                _ => self.declaration(source, member, holder),
            };
        };
        let outer = depth.max(Depth::Behaviour);
        match code.kind(member) {
            Kind::TypeAlias(_) => self.declaration(source, member, holder),
            Kind::File => self.class(source, member, outer),
            _ if in_annotation && depth == Depth::Shape => self.declaration(source, member, holder),
            Kind::Class(_) if is_variable && depth < Depth::Shape && !code.is_annotated(member) => {
            }
            Kind::Class(_) => self.class(source, member, outer),
            Kind::Function(function) => {
                match function.form {
                    FunctionForm::Constructor if runs => {
                        self.class(source, holder, Depth::Behaviour)
                    }
                    _ if runs => self.names_of(code, member, source),
                    _ => {}
                }
                if runs || code.is_annotated(member) {
                    self.touch(source, Site::Within(code.tree.span(member)));
                }
            }
            Kind::Declaration { .. } if code.is_static(member) && !code.is_annotated(member) => {
                if runs {
                    self.names_of(code, member, source);
                }
            }
            Kind::Declaration { .. }
                if !runs && depth < Depth::Shape && !code.is_annotated(member) => {}
            _ => self.class(source, holder, outer),
        }
    }
}

/// Whether a node has the name as its own, and spells it nowhere else outside its parts.
fn only_declares(code: Code, node: NodeId, name: &str) -> bool {
    let declares =
        matches!(code.kind(node), Kind::Variable(_) | Kind::Function(_) | Kind::Class(_));
    if !declares || code.names(node) != [name] {
        return false;
    }
    let (span, parts) = (code.tree.span(node), code.tree.children(node));
    let is_own =
        |at: u32| !(parts.iter()).any(|&it| code.tree.span(it).range().contains(&(at as usize)));
    let spelt = words(code.source.slice(span)).filter(|it| it.1 == name.as_bytes());
    spelt.filter(|it| is_own(span.start + it.0)).count() == 1
}

/// Whether the type of `outer` may depend on that of its child.
fn takes_type(code: Code, inner: NodeId, outer: NodeId) -> bool {
    use BinaryOperator::{And, Contains, Equal, NotEqual, Or, Order};
    let gives_value = |kind: &Kind| match kind {
        Kind::Jump(it) if it.form == JumpForm::Return => it.label.is_some(),
        Kind::Jump(it) => it.form == JumpForm::Yield,
        _ => false,
    };
    match code.kind(outer) {
        Kind::Block { .. } => {
            let is_used =
                code.tree.last_child(outer) == Some(inner) || !code.names(inner).is_empty();
            is_used && !code.is_java() || code.holds(inner, gives_value)
        }
        Kind::Statement(_) => {
            !code.is_java()
                || matches!(code.parent_kind(outer), Kind::Case(it) if !it.falls_through)
        }
        Kind::Jump(_) => gives_value(code.kind(outer)),
        Kind::If { condition, .. } => *condition != inner,
        Kind::Binary { operator, .. } => {
            !matches!(operator, And | Or | Equal | NotEqual | Order | Contains)
        }
        Kind::Function(function) => function.returns.is_none(),
        Kind::Variable(variable) => variable.ty.is_none(),
        Kind::Lambda(_) => !code.is_java(),
        _ => true,
    }
}

/// Words in strings count, since reflection and templates find things by them.
fn mentions(version: &Version) -> Mentions<'_> {
    let mut mentions = Mentions::default();
    for source in version.sources.values() {
        for (at, word) in words(&source.file.bytes) {
            mentions.entry(word).or_default().push((source, at));
        }
    }
    mentions
}
