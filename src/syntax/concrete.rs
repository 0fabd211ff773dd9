//! The tree that a grammar gives, with every token, and the ways to read it.

use crate::source::Span;

/// Each node stands before its children.
pub(super) struct Concrete(Vec<Entry>);

/// One node of tree-sitter's tree, in the flat array.
pub(super) struct Entry {
    pub kind: &'static str,
    /// What its parent calls it, if anything.
    pub field: &'static str,
    pub span: Span,
    pub parent: Option<u32>,
    /// The place after its last descendant.
    pub end: u32,
    pub is_named: bool,
    pub is_comment: bool,
    pub is_missing: bool,
    pub has_error: bool,
}

impl Entry {
    pub const ERROR: &str = "ERROR";
}

impl Concrete {
    pub fn new(entries: Vec<Entry>) -> Self {
        Self(entries)
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, at: 0 }
    }
}

/// A handle to an [`Entry`].
#[derive(Clone, Copy)]
pub(super) struct Node<'t> {
    tree: &'t Concrete,
    at: u32,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.at == other.at
    }
}

impl<'t> Node<'t> {
    fn entry(&self) -> &'t Entry {
        &self.tree.0[self.at as usize]
    }

    pub fn kind(&self) -> &'static str {
        self.entry().kind
    }

    pub fn is_named(&self) -> bool {
        self.entry().is_named
    }

    pub fn is_error(&self) -> bool {
        self.kind() == Entry::ERROR
    }

    pub fn is_missing(&self) -> bool {
        self.entry().is_missing
    }

    pub fn has_error(&self) -> bool {
        self.entry().has_error
    }

    pub fn parent(&self) -> Option<Self> {
        self.entry().parent.map(|at| Self { at, ..*self })
    }

    /// All but comments.
    pub fn children(self) -> impl Iterator<Item = Self> {
        let within = move |at| (at < self.entry().end).then_some(Self { at, ..self });
        std::iter::successors(within(self.at + 1), move |child| within(child.entry().end))
            .filter(|child| !child.entry().is_comment)
    }

    /// The node and all within it, in source order.
    pub fn subtree(self) -> impl Iterator<Item = Self> {
        (self.at..self.entry().end).map(move |at| Self { at, ..self })
    }
}

pub(super) fn span(node: Node) -> Span {
    node.entry().span
}

pub(super) fn tokens_and_parts(node: Node) -> Vec<Node> {
    node.children().collect()
}

/// The named children.
pub(super) fn parts(node: Node) -> Vec<Node> {
    node.children().filter(Node::is_named).collect()
}

pub(super) fn child<'t>(node: Node<'t>, kind: &str) -> Option<Node<'t>> {
    node.children().find(|child| child.kind() == kind)
}

pub(super) fn fields<'t>(node: Node<'t>, name: &str) -> impl Iterator<Item = Node<'t>> {
    node.children().filter(move |child| child.entry().field == name)
}

pub(super) fn field<'t>(node: Node<'t>, name: &str) -> Option<Node<'t>> {
    fields(node, name).next()
}
