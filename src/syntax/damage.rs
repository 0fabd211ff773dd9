//! How far the harm of a parse error reaches.

use super::concrete::{Node, parts, span, tokens_and_parts};
use crate::source::Span;

/// What a grammar calls its lists of statements or members, and its declarations.
pub(super) struct Layout {
    pub lists: &'static [&'static str],
    pub classes: &'static [&'static str],
    /// Declarations that can be trusted when found whole in an unreadable region.
    pub salvageable: &'static [&'static str],
}

/// An error spoils the statement or member that holds it, since recovery may have reshaped all of it.
pub(super) fn regions(root: Node, input: &[u8], layout: &Layout) -> Vec<Span> {
    let mut regions = Vec::new();
    let mut pending = vec![(root, None)];
    while let Some((node, holder)) = pending.pop() {
        let is_list = layout.lists.contains(&node.kind());
        let children = tokens_and_parts(node);
        if node.is_error() || node.is_missing() {
            match holder {
                Some(holder) if holder != node => regions.push(span(holder)),
                _ => regions.extend(around_salvage(node, layout)),
            }
        } else if !children.iter().any(Node::has_error) && node.has_error() {
            // A hidden token is missing: in a list, the separator between two items on one line.
            let items = parts(node);
            let crowded = items.windows(2).filter(|pair| {
                !input[Span::new(span(pair[0]).end, span(pair[1]).start).range()].contains(&b'\n')
            });
            match holder {
                Some(holder) if !is_list => regions.push(span(holder)),
                _ => regions
                    .extend(crowded.map(|pair| Span::new(span(pair[0]).start, span(pair[1]).end))),
            }
        } else {
            let holds_little = is_list || layout.classes.contains(&node.kind());
            let broken = children.into_iter().filter(Node::has_error);
            pending.extend(
                broken.map(|child| (child, if holds_little { Some(child) } else { holder })),
            );
        }
    }
    regions
}

pub(super) fn salvage<'t>(error: Node<'t>, layout: &Layout) -> Vec<Node<'t>> {
    let is_whole = |part: &Node| layout.salvageable.contains(&part.kind()) && !part.has_error();
    parts(error).into_iter().filter(is_whole).collect()
}

fn around_salvage(error: Node, layout: &Layout) -> Vec<Span> {
    let whole = salvage(error, layout);
    if whole.is_empty() {
        return vec![span(error)];
    }
    let children = tokens_and_parts(error);
    let runs = children.split(|child| whole.contains(child));
    runs.filter_map(|run| Some(Span::new(span(*run.first()?).start, span(*run.last()?).end)))
        .collect()
}
