//! Code reduced to what a compiler reads, so that two versions of it can be compared.

use super::tokens::is_word_byte;
use super::{Code, Kind, NodeId};
use crate::source::{Language, Span};

/// A hash that is equal for code which differs only in comments and formatting.
pub type Fingerprint = blake3::Hash;

const OPEN: u8 = 1;
const CLOSE: u8 = 2;

impl Code<'_> {
    pub fn fingerprint(self, node: NodeId) -> Fingerprint {
        self.fingerprint_without(node, |_| false)
    }

    pub fn fingerprint_without(
        self,
        node: NodeId,
        is_left_out: impl Fn(NodeId) -> bool,
    ) -> Fingerprint {
        let mut text = Vec::new();
        self.write(node, &mut text, &mut |inner, _| is_left_out(inner));
        blake3::hash(&text)
    }

    pub fn fingerprint_of_span(self, span: Span) -> Fingerprint {
        let mut text = Vec::new();
        self.write_tokens(span, &mut text);
        blake3::hash(&text)
    }

    /// Adds a node's tokens to `text`. `stands_in` may write something in a node's place, and then says so.
    pub fn write(
        self,
        node: NodeId,
        text: &mut Vec<u8>,
        stands_in: &mut dyn FnMut(NodeId, &mut Vec<u8>) -> bool,
    ) {
        if stands_in(node, text) {
            return;
        }
        let is_verbatim =
            matches!(self.kind(node), Kind::Literal(_) | Kind::Template | Kind::Damaged);
        let write_gap = |from: u32, to: u32, text: &mut Vec<u8>| {
            if from < to && is_verbatim {
                text.extend(self.source.slice(Span::new(from, to)));
            } else if from < to {
                self.write_tokens(Span::new(from, to), text);
            }
        };
        let mut children = self.tree.children(node);
        children.sort_by_key(|&child| self.start(child));
        let Span { mut start, end } = self.tree.span(node);
        // The brackets keep apart what only spacing does in the source: `a - -b`, or a Kotlin line break.
        text.push(OPEN);
        for child in children {
            write_gap(start, self.start(child), text);
            self.write(child, text, stands_in);
            start = start.max(self.tree.span(child).end);
        }
        write_gap(start, end, text);
        text.push(CLOSE);
    }

    fn write_tokens(self, span: Span, text: &mut Vec<u8>) {
        let bytes = self.tree.without_comments(self.source, span);
        // Annotations and quoted names have no nodes for their strings.
        let is_quote = |byte: &u8| b"\"'`".contains(byte);
        let first = bytes.iter().position(is_quote).unwrap_or(bytes.len());
        let quoted = first..bytes.iter().rposition(is_quote).unwrap_or_default();
        let (mut previous, mut was_space) = (b' ', false);
        for (at, &byte) in bytes.iter().enumerate() {
            if !quoted.contains(&at) {
                if byte.is_ascii_whitespace()
                    || byte == b';' && self.source.language == Language::Kotlin
                {
                    was_space = true;
                    continue;
                }
                if was_space && is_word_byte(previous) && is_word_byte(byte) {
                    text.push(b' ');
                }
                if previous == b',' && b")]}".contains(&byte) {
                    text.pop();
                }
            }
            text.push(byte);
            (previous, was_space) = (byte, false);
        }
    }
}
