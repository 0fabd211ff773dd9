//! All of a project's files, with an index of what they declare.

use std::borrow::Cow;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, format_smolstr};

use super::library_index::LibraryIndex;
use super::name_filter::NameFilter;
use crate::api::Catalog;
use crate::source::{Language, SourceFile, Span};
use crate::syntax::{
    self, ClassForm, Code, Dialect, Function, FunctionForm, Kind, NodeId, Tree, Variable,
    VariableForm, interop,
};
use crate::types::TypeName;

/// The role of a method whose result is of the class that it is given.
const LOOKUP: &str = "lookup";

/// A parsed source file, with its declarations indexed by name.
pub struct File {
    pub source: Arc<SourceFile>,
    pub tree: Arc<Tree>,
    /// Members by their class, or by the root for top-level ones.
    members: FxHashMap<(NodeId, SmolStr), Vec<NodeId>>,
    class_names: FxHashMap<NodeId, TypeName>,
}

impl File {
    pub fn parse(source: SourceFile) -> Self {
        let tree = syntax::parse(&source);
        Self::new(Arc::new(source), Arc::new(tree))
    }

    pub fn new(source: Arc<SourceFile>, tree: Arc<Tree>) -> Self {
        let mut file =
            Self { source, tree, members: FxHashMap::default(), class_names: FxHashMap::default() };
        let tree = Arc::clone(&file.tree);
        for node in tree.nodes().rev() {
            file.index(&tree, node);
        }
        file.members.values_mut().for_each(|overloads| overloads.reverse());
        file
    }

    /// Outer nodes must come first, since a class's name builds on its owner's.
    fn index(&mut self, tree: &Tree, node: NodeId) {
        let name = match tree.kind(node) {
            Kind::Class(class) => &class.name,
            Kind::TypeAlias(alias) => &alias.name,
            Kind::Function(function) if function.form == FunctionForm::Method => &function.name,
            Kind::Variable(variable)
                if matches!(variable.form, VariableForm::Field | VariableForm::EnumEntry) =>
            {
                &variable.name
            }
            _ => return,
        };
        let holder = tree
            .ancestors(node)
            .find(|&outer| !matches!(tree.kind(outer), Kind::Declaration { .. } | Kind::Damaged));
        let owner =
            holder.filter(|&holder| matches!(tree.kind(holder), Kind::Class(_) | Kind::File));
        if let Some(owner) = owner {
            self.members.entry((owner, name.clone())).or_default().push(node);
        }
        match tree.kind(node) {
            Kind::Class(class) if class.form == ClassForm::Companion && class.name != COMPANION => {
                self.members.extend(owner.map(|owner| ((owner, COMPANION.into()), vec![node])));
            }
            Kind::Class(_) | Kind::TypeAlias(_) => {}
            _ => return,
        }
        let full_name = match owner.map(|owner| self.class_names.get(&owner)) {
            Some(Some(outer)) => qualified(outer.as_str(), name),
            Some(None) => qualified(&tree.package, name),
            None => format_smolstr!("{}#{}", self.source.path, tree.span(node).start),
        };
        self.class_names.insert(node, TypeName::new(full_name));
    }

    pub fn at(&self, node: NodeId) -> Place<'_> {
        Place { file: self, node }
    }

    pub fn code(&self) -> Code<'_> {
        Code { source: &self.source, tree: &self.tree }
    }

    pub fn root(&self) -> Place<'_> {
        self.at(self.tree.root())
    }

    pub fn class_names(&self) -> impl Iterator<Item = &TypeName> {
        self.class_names.values()
    }
}

pub(super) const COMPANION: &str = "Companion";

pub(super) fn qualified(prefix: &str, name: &str) -> SmolStr {
    if prefix.is_empty() { name.into() } else { [prefix, name].join(".").into() }
}

/// A node with its file.
#[derive(Clone, Copy)]
pub struct Place<'p> {
    pub file: &'p File,
    pub node: NodeId,
}

impl<'p> Place<'p> {
    pub fn tree(self) -> &'p Tree {
        &self.file.tree
    }

    pub fn at(self, node: NodeId) -> Self {
        self.file.at(node)
    }

    pub fn kind(self) -> &'p Kind {
        self.tree().kind(self.node)
    }

    pub fn function(self) -> Option<&'p Function> {
        match self.kind() {
            Kind::Function(function) => Some(function),
            _ => None,
        }
    }

    pub fn variable(self) -> Option<&'p Variable> {
        match self.kind() {
            Kind::Variable(variable) => Some(variable),
            _ => None,
        }
    }

    pub fn span(self) -> Span {
        self.tree().span(self.node)
    }

    pub fn text(self) -> Cow<'p, str> {
        self.file.source.text(self.span())
    }

    pub fn dialect(self) -> Dialect {
        self.file.code().dialect()
    }

    pub(super) fn is_kotlin(self) -> bool {
        self.file.source.language == Language::Kotlin
    }

    pub fn parent(self) -> Option<Self> {
        self.tree().parent(self.node).map(|node| self.at(node))
    }

    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        self.tree().ancestors(self.node).map(move |node| self.at(node))
    }

    /// Each step outwards, as (child, parent).
    pub fn climb(self) -> impl Iterator<Item = (Self, Self)> {
        self.tree().climb(self.node).map(move |(child, parent)| (self.at(child), self.at(parent)))
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        self.tree().children(self.node).into_iter().map(move |node| self.at(node))
    }

    pub fn earlier_siblings(self) -> impl Iterator<Item = Self> {
        self.tree().earlier_siblings(self.node).map(move |node| self.at(node))
    }

    pub fn subtree(self) -> impl Iterator<Item = Self> {
        self.tree().subtree(self.node).map(move |node| self.at(node))
    }

    pub fn is_within(self, outer: Self) -> bool {
        std::ptr::eq(self.file, outer.file) && self.tree().is_within(self.node, outer.node)
    }

    pub fn without_parentheses(self) -> Self {
        self.at(self.tree().without_parentheses(self.node))
    }

    /// The receiver of a call or member access.
    pub fn receiver(self) -> Option<Self> {
        Some(self.at(self.tree().member(self.node)?.receiver?))
    }

    /// The name that this is, or that it selects from its receiver.
    pub fn last_name(self) -> Option<&'p str> {
        match self.kind() {
            Kind::Name(name) => Some(name),
            _ => Some(&self.tree().member(self.node)?.name),
        }
    }

    pub fn selected_by(self) -> Option<Self> {
        self.tree().selected_by(self.node).map(|node| self.at(node))
    }

    /// What this class or file declares under a name.
    pub fn members(self, name: &str) -> impl Iterator<Item = Self> + use<'p> {
        self.file
            .members
            .get(&(self.node, name.into()))
            .into_iter()
            .flatten()
            .map(move |&node| self.at(node))
    }

    pub fn class_name(self) -> Option<&'p TypeName> {
        self.file.class_names.get(&self.node)
    }
}

impl PartialEq for Place<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.file, other.file) && self.node == other.node
    }
}

impl Eq for Place<'_> {}

impl Hash for Place<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (std::ptr::from_ref(self.file), self.node).hash(state);
    }
}

/// The declarations of all source files and packs, indexed by name.
pub struct Program<'p> {
    pub catalog: &'p Catalog,
    /// Classes and type aliases.
    pub(super) types: FxHashMap<TypeName, Vec<Place<'p>>>,
    /// Kotlin's top-level functions and properties, by full name.
    pub(super) top_level: FxHashMap<SmolStr, Vec<Place<'p>>>,
    /// The classes through which Java reaches those: `ScannerKt` for Scanner.kt.
    pub(super) facades: FxHashMap<TypeName, Place<'p>>,
    pub(super) library: LibraryIndex<'p>,
    pub(super) lookups: FxHashSet<&'p str>,
    pub name_filter: NameFilter,
}

impl<'p> Program<'p> {
    pub fn new(catalog: &'p Catalog, files: impl IntoIterator<Item = &'p File>) -> Self {
        let methods = catalog.classes.values().flat_map(|class| &class.methods);
        let lookups = methods
            .filter(|method| method.roles.iter().any(|role| role == LOOKUP))
            .map(|method| method.name.as_str())
            .collect();
        let files: Vec<&File> = files.into_iter().collect();
        let mut program = Self {
            catalog,
            types: FxHashMap::default(),
            top_level: FxHashMap::default(),
            facades: FxHashMap::default(),
            library: LibraryIndex::new(catalog),
            lookups,
            name_filter: NameFilter::new(catalog, &files),
        };
        files.into_iter().for_each(|file| program.index(file));
        program
    }

    fn index(&mut self, file: &'p File) {
        for (&node, name) in &file.class_names {
            self.types.entry(name.clone()).or_default().push(file.at(node));
        }
        if file.source.language != Language::Kotlin {
            return;
        }
        for ((_, name), nodes) in
            file.members.iter().filter(|((owner, _), _)| *owner == file.tree.root())
        {
            self.top_level
                .entry(qualified(&file.tree.package, name))
                .or_default()
                .extend(nodes.iter().map(|&node| file.at(node)));
        }
        let facade = qualified(&file.tree.package, &interop::facade_name(file.code()));
        self.facades.insert(TypeName::new(facade), file.root());
    }
}
