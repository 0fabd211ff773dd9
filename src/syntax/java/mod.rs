//! Lowers Java.

mod declarations;
mod expressions;
mod patterns;
mod statements;
mod types;

use std::sync::LazyLock;

use super::builder::Builder;
use super::concrete::{Node, child, parts, span};
use super::damage::{self, Layout};
use super::parser::{self, Grammar};
use super::{Annotation, Import, Tree};
use crate::source::SourceFile;

static GRAMMAR: LazyLock<Grammar> =
    LazyLock::new(|| Grammar::new(tree_sitter_java_orchard::LANGUAGE.into()));

const LAYOUT: Layout = Layout {
    lists: &[
        "program",
        "block",
        "constructor_body",
        "class_body",
        "interface_body",
        "enum_body",
        "enum_body_declarations",
        "switch_block",
        "switch_block_statement_group",
    ],
    classes: &[
        "class_declaration",
        "interface_declaration",
        "enum_declaration",
        "record_declaration",
    ],
    salvageable: &[
        "package_declaration",
        "import_declaration",
        "class_declaration",
        "method_declaration",
        "constructor_declaration",
        "field_declaration",
    ],
};

pub(super) fn lower(source: &SourceFile) -> Option<Tree> {
    let input = parser::grammar_input(&source.bytes);
    let parsed = GRAMMAR.parse(&input, &[])?;
    let root = parsed.root();
    let mut b = Builder::new(source);
    collect_comments_and_annotations(&mut b, root);
    let members = if root.is_error() { vec![root] } else { parts(root) };
    for member in members {
        declarations::member(&mut b, member);
    }
    // A compact source file has methods outside any class, and imports this module unasked.
    if !root.has_error() && child(root, "method_declaration").is_some() {
        b.tree.modules.push("java.base".into());
    }
    b.report_unreadable(damage::regions(root, &input, &LAYOUT));
    Some(b.finish())
}

fn collect_comments_and_annotations(b: &mut Builder, root: Node) {
    for node in root.subtree() {
        match node.kind() {
            "line_comment" | "block_comment" => b.tree.comments.push(span(node)),
            "annotation" | "marker_annotation" => {
                b.tree.annotations.push(Annotation::at(b.source, span(node)))
            }
            _ => {}
        }
    }
}

fn dotted_name(b: &Builder, declaration: Node) -> Vec<smol_str::SmolStr> {
    let parts = declaration.children().filter(|part| !part.kind().ends_with("annotation"));
    let names = parts.flat_map(Node::subtree).filter(|node| node.kind() == "identifier");
    names.map(|name| b.name(name)).collect()
}

fn import(b: &mut Builder, node: Node) {
    if child(node, "module").is_some() {
        b.tree.modules.push(dotted_name(b, node).join(".").into());
        return;
    }
    let import = Import {
        path: dotted_name(b, node),
        alias: None,
        is_wildcard: child(node, "asterisk").is_some(),
    };
    b.tree.imports.push(import);
}
