//! A walk over two versions of one control-flow graph, side by side, as in Rothermel and Harrold's DejaVu.

use rustc_hash::FxHashSet;

use super::cfg::{Edge, Graph, Vertex, VertexId};
use crate::syntax::{Code, NodeId};

/// What a walk through two versions of a graph in step has found.
#[derive(Default)]
pub struct Walk {
    /// Edges of the old graph that lead to other code in the new one, as the offsets of their ends.
    pub dangerous: Vec<(u32, u32)>,
    /// Lambda bodies and classes, the old with the new, which are yet to be compared.
    pub pairs: Vec<(NodeId, NodeId)>,
    /// Those that have no counterpart.
    pub lost: Vec<NodeId>,
}

pub fn walk(old: Code, old_body: NodeId, new: Code, new_body: NodeId) -> Walk {
    let (before, after) = (Graph::of(old, old_body), Graph::of(new, new_body));
    let mut walk = Walk::default();
    let mut pending = vec![(before.entry, after.entry)];
    let mut seen: FxHashSet<(VertexId, VertexId)> = pending.iter().copied().collect();
    while let Some((here, there)) = pending.pop() {
        let (here, there) = (&before.vertices[here], &after.vertices[there]);
        let nested = here.nested.iter().zip(&there.nested);
        walk.pairs.extend(nested.map(|(&old, &new)| (old, new)));
        // A value with no case of its own, in either version, takes the default.
        let follow = |vertex: &Vertex, edge| vertex.follow(edge).or(vertex.follow(Edge::Default));
        for &(edge, _) in here.edges.iter().chain(&there.edges) {
            let Some(next) = follow(here, edge) else {
                walk.dangerous.push((here.at, here.at));
                continue;
            };
            let target = &before.vertices[next];
            match follow(there, edge).filter(|&other| after.vertices[other].label == target.label) {
                Some(other) if seen.insert((next, other)) => pending.push((next, other)),
                Some(_) => {}
                None => walk.dangerous.push((here.at, target.at)),
            }
        }
    }
    walk.dangerous.sort_by_key(|&(from, to)| (to, from));
    walk.dangerous.dedup();
    walk.pairs.sort();
    walk.pairs.dedup();
    walk.pair_by_content(old, &before, new, &after);
    walk
}

impl Walk {
    /// Beyond a dangerous edge, where something stands no longer says what it is. What is
    /// unchanged is paired first, so that an insertion does not shift the rest.
    fn pair_by_content(&mut self, old: Code, before: &Graph, new: Code, after: &Graph) {
        let unpaired = |code: Code, graph: &Graph, paired: FxHashSet<NodeId>| {
            let mut found = Vec::new();
            for vertex in graph.vertices.iter().rev() {
                let nested =
                    vertex.nested.iter().enumerate().filter(|(_, node)| !paired.contains(node));
                found.extend(
                    nested.map(|(at, &node)| (node, (vertex.label, at), code.fingerprint(node))),
                );
            }
            found
        };
        let mut olds = unpaired(old, before, self.pairs.iter().map(|&(old, _)| old).collect());
        let mut news = unpaired(new, after, self.pairs.iter().map(|&(_, new)| new).collect());
        olds.retain(|old| {
            news.iter().position(|new| new.2 == old.2).map(|at| news.remove(at)).is_none()
        });
        for (node, place, _) in olds {
            match news.iter().position(|new| new.1 == place) {
                Some(at) => self.pairs.push((node, news.remove(at).0)),
                None => self.lost.push(node),
            }
        }
    }
}
