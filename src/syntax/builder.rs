//! Collects the nodes of a tree as a lowering makes them.

use std::borrow::Cow;

use smol_str::SmolStr;

use super::concrete::{Node, span};
use super::tree::{self, NodeId, Tree};
use super::{Damage, DamageReason, Kind, MAX_DEPTH, TypeRef};
use crate::source::{SourceFile, Span};

/// Where a node's children start.
#[derive(Clone, Copy)]
pub(super) struct Mark(NodeId);

/// One `name: Type` of a Kotlin `context(..)`, read ahead of the declaration that it belongs to.
#[derive(Clone)]
pub(super) struct ContextParameter {
    pub span: Span,
    pub name: SmolStr,
    pub ty: Option<TypeRef>,
}

/// A [`Tree`] under construction, for the lowering of both languages.
pub(super) struct Builder<'s> {
    pub source: &'s SourceFile,
    pub tree: Tree,
    /// In source order.
    pub context_parameters: Vec<ContextParameter>,
    orphans: Vec<NodeId>,
    depth: usize,
}

impl<'s> Builder<'s> {
    pub fn new(source: &'s SourceFile) -> Self {
        Self {
            source,
            tree: Tree::default(),
            context_parameters: Vec::new(),
            orphans: Vec::new(),
            depth: 0,
        }
    }

    pub fn text(&self, node: Node) -> Cow<'s, str> {
        self.source.text(span(node))
    }

    pub fn name(&self, node: Node) -> SmolStr {
        self.text(node).trim_matches('`').into()
    }

    pub fn mark(&self) -> Mark {
        Mark(NodeId(self.tree.nodes.len() as u32))
    }

    /// Adds a node whose children are the parentless nodes made since `mark`.
    pub fn add(&mut self, mark: Mark, span: Span, kind: Kind) -> NodeId {
        let id = self.mark().0;
        while let Some(child) = self.orphans.pop_if(|child| *child >= mark.0) {
            self.tree.nodes[child.0 as usize].parent = id;
        }
        self.tree.nodes.push(tree::Node { kind, span, parent: id, first: mark.0 });
        self.orphans.push(id);
        id
    }

    pub fn leaf(&mut self, span: Span, kind: Kind) -> NodeId {
        self.add(self.mark(), span, kind)
    }

    /// Adds the node that `lower` describes. One that lacks a part it must have is damaged.
    pub fn node(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> Option<Kind>) -> NodeId {
        let mark = self.mark();
        let kind = if self.is_too_deep(1) {
            self.damaged(span, DamageReason::TooDeep)
        } else {
            self.nested(1, lower).unwrap_or_else(|| self.damaged(span, DamageReason::Unreadable))
        };
        self.add(mark, span, kind)
    }

    /// Lowers what will lie up to `levels` deeper in the tree.
    pub fn nested<T>(&mut self, levels: usize, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += levels;
        let lowered = lower(self);
        self.depth -= levels;
        lowered
    }

    pub fn is_too_deep(&self, further: usize) -> bool {
        self.depth + further > MAX_DEPTH
    }

    pub fn damaged(&mut self, span: Span, reason: DamageReason) -> Kind {
        self.tree.damage.push(Damage { span, reason });
        Kind::Damaged
    }

    /// Widens each region to whole lines: recovery may have cut a statement in two.
    pub fn report_unreadable(&mut self, regions: Vec<Span>) {
        for region in regions {
            self.damaged(self.source.whole_lines(region), DamageReason::Unreadable);
        }
    }

    pub fn finish(mut self) -> Tree {
        self.add(Mark(NodeId(0)), self.whole_file(), Kind::File);
        self.tree.damage.sort_by_key(|damage| damage.span);
        self.tree.damage.dedup_by(|next, kept| {
            let touches = next.span.start <= kept.span.end;
            if touches {
                kept.span.end = kept.span.end.max(next.span.end);
            }
            touches
        });
        self.tree.nodes.shrink_to_fit();
        self.tree
    }

    pub fn finish_unread(mut self, reason: DamageReason) -> Tree {
        let kind = self.damaged(self.whole_file(), reason);
        self.leaf(self.whole_file(), kind);
        self.finish()
    }

    fn whole_file(&self) -> Span {
        Span::new(0, self.source.bytes.len() as u32)
    }
}
