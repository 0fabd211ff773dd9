//! The questions about a file that its bytes answer and its nodes do not.

use super::{Code, NodeId};
use crate::source::Span;

impl<'a> Code<'a> {
    /// Every word of the file with its offset, those in strings and comments too.
    pub fn words(self) -> impl Iterator<Item = (u32, &'a [u8])> {
        words(&self.source.bytes)
    }

    /// How often a node spells a word itself, outside its children.
    pub fn count_own_word(self, node: NodeId, wanted: &str) -> usize {
        let (span, children) = (self.tree.span(node), self.tree.children(node));
        let is_own = |at: u32| !children.iter().any(|&child| self.tree.span(child).holds(at));
        words(self.source.slice(span))
            .filter(|&(at, word)| word == wanted.as_bytes() && is_own(span.start + at))
            .count()
    }

    /// A node's code up to its first brace, without what formatting, comments or an encoding could change.
    pub fn before_first_brace(self, node: NodeId) -> impl Iterator<Item = u8> {
        let whole = self.tree.without_comments(self.source, self.tree.span(node));
        whole.into_iter().take_while(|&byte| byte != b'{').filter(u8::is_ascii_graphic)
    }

    /// The line that a comment is about: its own if it follows code, or else the next with code.
    pub fn line_commented_by(self, comment: Span) -> u32 {
        let before = self.source.bytes[..comment.start as usize].iter().rev();
        if before.take_while(|byte| !matches!(byte, b'\n' | b'\r')).any(u8::is_ascii_graphic) {
            return self.source.line(comment.start);
        }
        let mut at = self.tree.skip_blanks(self.source, comment.end);
        while let Some(next) = self.tree.annotations.iter().find(|next| next.span.start == at) {
            at = self.tree.skip_blanks(self.source, next.span.end);
        }
        self.source.line(at)
    }

    /// Whether a Kotlin expression surely ends where the grammar says. If it went on, braces
    /// around it would change what it means.
    pub fn surely_ends(self, expression: Span) -> bool {
        let next = self.tree.skip_blanks(self.source, expression.end);
        let rest = &self.source.bytes[next as usize..];
        match (rest.first(), rest.split(|&byte| !is_word_byte(byte)).next()) {
            (None | Some(b'}' | b')' | b']' | b',' | b';'), _) | (_, Some(b"else" | b"while")) => {
                true
            }
            (Some(b'.' | b'?' | b'&' | b'|' | b'{'), _) | (_, Some(b"as")) => false,
            _ => self.source.line(next) > self.source.line(expression.end),
        }
    }
}

pub(super) fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// The words of a text, each with its offset.
pub fn words(text: &[u8]) -> impl Iterator<Item = (u32, &[u8])> {
    let mut next = 0;
    let pieces = text.split(|&byte| !is_word_byte(byte)).map(move |piece| {
        let at = next;
        next += piece.len() as u32 + 1;
        (at, piece)
    });
    pieces.filter(|(_, word)| !word.is_empty())
}
