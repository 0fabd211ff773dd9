//! Lowers Kotlin.

mod contexts;
mod declarations;
mod expressions;
mod repair;
mod statements;
mod types;

use std::sync::LazyLock;

use super::builder::Builder;
use super::concrete::parts;
use super::damage::{self, Layout};
use super::parser::{self, Grammar};
use super::{Annotation, DamageReason, MAX_TEXT_DEPTH, Tree};
use crate::source::SourceFile;

static GRAMMAR: LazyLock<Grammar> =
    LazyLock::new(|| Grammar::new(tree_sitter_kotlin_sg::LANGUAGE.into()));

const LAYOUT: Layout = Layout {
    lists: &["source_file", "import_list", "statements", "class_body", "enum_class_body"],
    classes: &["class_declaration", "object_declaration", "companion_object"],
    salvageable: &[
        "package_header",
        "import_list",
        "import_header",
        "class_declaration",
        "object_declaration",
        "companion_object",
        "function_declaration",
        "property_declaration",
    ],
};

pub(super) fn lower(source: &SourceFile) -> Option<Tree> {
    let mut repaired = repair::before_parsing(parser::grammar_input(&source.bytes));
    if repaired.text_depth > MAX_TEXT_DEPTH {
        return Some(Builder::new(source).finish_unread(DamageReason::TextTooDeep));
    }
    let mut parsed = GRAMMAR.parse(&repaired.input, &repaired.insertions)?;
    if repair::part_joined_lines(parsed.root(), &mut repaired.input) {
        parsed = GRAMMAR.parse(&repaired.input, &repaired.insertions)?;
    }
    let root = parsed.root();
    let mut b = Builder::new(source);
    b.tree.comments = repaired.comments;
    b.tree.annotations =
        repaired.annotations.iter().map(|&span| Annotation::at(source, span)).collect();
    b.tree.imports = repaired.imports;
    contexts::read(&mut b, &GRAMMAR, &repaired.context_lists);
    declarations::members(&mut b, if root.is_error() { vec![root] } else { parts(root) });
    b.report_unreadable(damage::regions(root, &repaired.input, &LAYOUT));
    Some(b.finish())
}
