//! A file together with its tree.

use super::{Dialect, Kind, NodeId, Tree};
use crate::source::{Language, SourceFile};

/// A parsed file: its bytes and its tree, with the questions that need both.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub source: &'a SourceFile,
    pub tree: &'a Tree,
}

impl<'a> Code<'a> {
    pub fn kind(self, node: NodeId) -> &'a Kind {
        self.tree.kind(node)
    }

    pub fn parent_kind(self, node: NodeId) -> &'a Kind {
        self.kind(self.tree.parent(node).unwrap_or(node))
    }

    pub fn start(self, node: NodeId) -> u32 {
        self.tree.span(node).start
    }

    pub fn dialect(self) -> Dialect {
        Dialect::of(self.source.language)
    }

    pub fn holds(self, node: NodeId, is_wanted: impl Fn(&Kind) -> bool) -> bool {
        self.tree.subtree(node).any(|inner| is_wanted(self.kind(inner)))
    }

    pub fn is_body(self, node: NodeId) -> bool {
        match self.parent_kind(node) {
            Kind::Function(function) => function.body == Some(node),
            Kind::Lambda(lambda) => lambda.body == node,
            _ => false,
        }
    }

    pub fn branches(self, node: NodeId) -> bool {
        match self.kind(node) {
            Kind::If { .. } | Kind::Switch { .. } | Kind::Try { .. } | Kind::Jump(_) => true,
            Kind::Binary { operator, .. } => operator.short_circuits(),
            _ => false,
        }
    }

    /// The `this(..)` or `super(..)` that opens the body of a Java constructor.
    pub fn delegation(self, body: NodeId) -> Option<NodeId> {
        let first = *self.tree.children(body).first()?;
        let Kind::Statement(call) = self.kind(first) else {
            return None;
        };
        matches!(self.kind(*call), Kind::New(new) if new.is_delegation).then_some(first)
    }

    /// Whether a statement is a Kotlin contract, which the compiler reads and wants first in its function.
    pub fn is_contract(self, node: NodeId) -> bool {
        self.source.language == Language::Kotlin
            && matches!(self.kind(node), Kind::Statement(call) if self.tree.member(*call).is_some_and(|callee| callee.name == "contract"))
    }

    /// The deepest node at an offset.
    pub fn node_at(self, offset: u32) -> NodeId {
        let inner = |&node: &NodeId| {
            self.tree.children(node).into_iter().find(|&child| self.tree.span(child).holds(offset))
        };
        let root = self.tree.root();
        std::iter::successors(Some(root), inner).last().unwrap_or(root)
    }
}
