//! Mutants that are written differently and do the same.

use rustc_hash::FxHashSet;

use super::Rewrite;
use crate::syntax::{BinaryOperator, Kind, NodeId, Tree, UnaryOperator};

/// What a rewrite comes to.
#[derive(PartialEq, Eq, Hash)]
enum Effect {
    Null(NodeId),
    /// A condition always has this value.
    Decides(NodeId, bool),
    Other(Rewrite),
}

/// The rewrites of one file so far.
#[derive(Default)]
pub(super) struct Twins(FxHashSet<Effect>);

impl Twins {
    /// Notes a rewrite, and tells whether an earlier one does the same.
    pub fn is_twin(&mut self, tree: &Tree, rewrite: &Rewrite) -> bool {
        !self.0.insert(match rewrite {
            Rewrite::Null { node, .. } => Effect::Null(tree.without_parentheses(*node)),
            other => Effect::Other(other.clone()),
        })
    }

    /// Notes a rewrite, and tells whether an earlier one decides the same condition in the same way,
    /// as forcing either side of `a || b` to true does.
    pub fn decides_alike(&mut self, tree: &Tree, rewrite: &Rewrite) -> bool {
        let Rewrite::Constant { node, text, .. } = rewrite else {
            return false;
        };
        let (mut node, Ok(mut value)) = (*node, text.parse::<bool>()) else {
            return false;
        };
        for parent in tree.ancestors(node) {
            match tree.kind(parent) {
                Kind::Parentheses(_) => {}
                Kind::Unary { operator: UnaryOperator::Not, .. } => value = !value,
                Kind::Binary { operator: BinaryOperator::Or, .. } if value => {}
                Kind::Binary { operator: BinaryOperator::And, .. } if !value => {}
                _ => break,
            }
            node = parent;
        }
        !self.0.insert(Effect::Decides(node, value))
    }
}
