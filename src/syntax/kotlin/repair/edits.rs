//! The changes that a repair can make to the grammar's input. None moves an offset.

use super::tokens::Token;
use crate::source::Span;
use crate::syntax::parser::Insertion;

/// The input under repair.
pub(super) struct Edits {
    input: Vec<u8>,
    insertions: Vec<Insertion>,
}

impl Edits {
    pub fn new(input: Vec<u8>) -> Self {
        Self { input, insertions: Vec::new() }
    }

    /// Writes spaces over a span, line breaks included.
    pub fn blank(&mut self, span: Span) {
        self.input[span.range()].fill(b' ');
    }

    pub fn overwrite(&mut self, at: u32, text: &[u8]) {
        self.input[at as usize..][..text.len()].copy_from_slice(text);
    }

    /// Makes a plain name of a keyword.
    pub fn respell(&mut self, word: Token) {
        self.overwrite(word.span().start, b"_");
    }

    pub fn insert(&mut self, at: u32, text: &'static str) {
        self.insertions.push(Insertion { at, text });
    }

    pub fn break_line_before(&mut self, token: Token) {
        if !token.starts_line() {
            self.insert(token.span().start, "\n");
        }
    }

    pub fn join_line_before(&mut self, token: Token) {
        if token.starts_line() {
            self.blank(token.gap_before());
        }
    }

    pub fn finish(mut self) -> (Vec<u8>, Vec<Insertion>) {
        self.insertions.sort_by_key(|insertion| insertion.at);
        (self.input, self.insertions)
    }
}
