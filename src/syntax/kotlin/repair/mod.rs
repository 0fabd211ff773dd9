//! Rewrites what the Kotlin grammar misreads into what it reads well, keeping every offset.
//!
//! `scanner` blanks what the grammar need not see, and lists the tokens that are left. `names`,
//! `forms` and `lines` each make edits by those tokens. Lowering takes all text from the source,
//! so an edit changes only the shape of the tree.

mod edits;
mod forms;
mod lines;
mod names;
mod scanner;
#[cfg(test)]
mod tests;
mod tokens;

pub(super) use lines::part_joined_lines;

use self::edits::Edits;
use self::tokens::Tokens;
use crate::source::Span;
use crate::syntax::Import;
use crate::syntax::parser::Insertion;

/// The text that the grammar gets, and what was taken out of it.
pub(super) struct Repaired {
    pub input: Vec<u8>,
    /// In source order, as are the lists below.
    pub insertions: Vec<Insertion>,
    pub comments: Vec<Span>,
    pub annotations: Vec<Span>,
    pub imports: Vec<Import>,
    /// Each `context(name: Type)`, with its text, in which comments and annotations are blank.
    pub context_lists: Vec<(Span, Vec<u8>)>,
    /// The most strings that lie within one another.
    pub text_depth: usize,
}

pub(super) fn before_parsing(input: Vec<u8>) -> Repaired {
    let scanned = scanner::scan(input);
    let tokens = Tokens::new(&scanned.input, &scanned.tokens, &scanned.annotations);
    let mut edits = Edits::new(scanned.input.clone());
    let mut context_lists = Vec::new();
    for token in tokens.iter() {
        names::repair(token, &mut edits);
        lines::repair(token, &mut edits);
    }
    // These come last, since they blank whole stretches that may hold other edits.
    for token in tokens.iter() {
        forms::repair(token, &mut edits);
        if let Some(list) = forms::hide_context_list(token, &mut edits) {
            context_lists.push((list, scanned.input[list.range()].to_vec()));
        }
    }
    let (input, insertions) = edits.finish();
    Repaired {
        input,
        insertions,
        comments: scanned.comments,
        annotations: scanned.annotations,
        imports: scanned.imports,
        context_lists,
        text_depth: scanned.text_depth,
    }
}
