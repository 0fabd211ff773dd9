//! Runs tree-sitter, and copies its tree into one that is quick to read.

use std::ops::ControlFlow;

use tree_sitter::{Language, ParseOptions, Parser};

use super::concrete::{Concrete, Entry};
use crate::source::Span;

/// The bytes that the grammar sees. They keep the source's length, so offsets hold for both.
pub(super) fn grammar_input(source: &[u8]) -> Vec<u8> {
    let mut input = Vec::with_capacity(source.len());
    for chunk in source.utf8_chunks() {
        input.extend(chunk.valid().as_bytes());
        // A letter is at home wherever another encoding's bytes are: names, strings and comments.
        input.extend(chunk.invalid().iter().map(|_| b'x'));
    }
    for at in 0..input.len() {
        if input[at] == b'\r' && input.get(at + 1) != Some(&b'\n') {
            input[at] = b'\n';
        }
    }
    input
}

/// Text that the grammar reads before an offset of its input, and that takes no room there.
#[derive(Clone, Copy)]
pub(super) struct Insertion {
    pub at: u32,
    pub text: &'static str,
}

/// With its names at hand, since tree-sitter measures and validates one each time it is asked.
pub(super) struct Grammar {
    language: &'static Language,
    /// By id: the name, and whether it is a rule's and not a token's own text.
    kinds: Vec<(&'static str, bool)>,
    fields: Vec<&'static str>,
}

impl Grammar {
    pub fn new(language: Language) -> Self {
        let language: &'static Language = Box::leak(Box::new(language));
        let kind = |id| {
            let name = language.node_kind_for_id(id).unwrap_or_default();
            (name, language.node_kind_is_named(id))
        };
        let field = |id| language.field_name_for_id(id).unwrap_or_default();
        Self {
            language,
            kinds: (0..language.node_kind_count() as u16).map(kind).collect(),
            fields: (0..=language.field_count() as u16).map(field).collect(),
        }
    }

    /// Gives up where error recovery runs away. The budget counts steps, so every machine agrees.
    pub fn parse(&self, input: &[u8], insertions: &[Insertion]) -> Option<Concrete> {
        let mut parser = Parser::new();
        parser.set_language(self.language).expect("the grammar suits the tree-sitter runtime");
        let mut checks_left = input.len() / 2 + 1000;
        let mut spend = |_: &tree_sitter::ParseState| {
            checks_left = checks_left.saturating_sub(1);
            if checks_left == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        let squeezed = Squeezed::of(input, insertions);
        let tree = parser.parse_with_options(
            &mut |at, _| squeezed.bytes.get(at..).unwrap_or_default(),
            None,
            Some(ParseOptions::new().progress_callback(&mut spend)),
        )?;
        Some(self.copy(&tree, &squeezed))
    }

    fn copy(&self, tree: &tree_sitter::Tree, squeezed: &Squeezed) -> Concrete {
        let root = tree.root_node();
        let is_sound = !root.has_error();
        let mut entries = Vec::<Entry>::with_capacity(root.descendant_count());
        let (mut cursor, mut parent) = (root.walk(), None);
        loop {
            let node = cursor.node();
            let known = self.kinds.get(usize::from(node.kind_id()));
            let (kind, is_named) = known.copied().unwrap_or((Entry::ERROR, true));
            let at = entries.len() as u32;
            entries.push(Entry {
                kind,
                field: self.fields[usize::from(cursor.field_id().map_or(0, u16::from))],
                span: squeezed.span(node.start_byte(), node.end_byte()),
                parent,
                end: at + 1,
                is_named,
                is_comment: node.is_extra() && known.is_some(),
                is_missing: !is_sound && node.is_missing(),
                has_error: !is_sound && node.has_error(),
            });
            if cursor.goto_first_child() {
                parent = Some(at);
                continue;
            }
            while !cursor.goto_next_sibling() {
                let Some(finished) = parent else {
                    return Concrete::new(entries);
                };
                cursor.goto_parent();
                entries[finished as usize].end = entries.len() as u32;
                parent = entries[finished as usize].parent;
            }
        }
    }
}

/// Input with one byte for each run of white space, over which the lexers are slow. No text is
/// read from it, so strings may shrink too.
struct Squeezed {
    bytes: Vec<u8>,
    /// Where each of those, and their end, lies in the input.
    offsets: Vec<u32>,
}

impl Squeezed {
    /// `insertions` are in the order of their offsets.
    fn of(input: &[u8], insertions: &[Insertion]) -> Self {
        let mut squeezed = Self {
            bytes: Vec::with_capacity(input.len()),
            offsets: Vec::with_capacity(input.len() + 1),
        };
        let mut from = 0;
        let end = Insertion { at: input.len() as u32, text: "" };
        for insertion in insertions.iter().chain([&end]) {
            for (at, &byte) in (from..).zip(&input[Span::new(from, insertion.at).range()]) {
                squeezed.push(at, byte);
            }
            for byte in insertion.text.bytes() {
                squeezed.push(insertion.at, byte);
            }
            from = insertion.at;
        }
        squeezed.offsets.push(end.at);
        squeezed
    }

    fn push(&mut self, at: u32, byte: u8) {
        match (self.bytes.last_mut(), byte) {
            (Some(b' ' | b'\n'), b' ' | b'\t' | b'\r') => {}
            (Some(last @ (b' ' | b'\n')), b'\n') => *last = b'\n',
            _ => {
                self.bytes.push(byte);
                self.offsets.push(at);
            }
        }
    }

    fn span(&self, start: usize, end: usize) -> Span {
        Span::new(self.offsets[start], self.offsets[end])
    }
}
