//! Kotlin's context parameters. The grammar lacks them, so each list is parsed apart from its file.

use super::types::type_in;
use crate::source::Span;
use crate::syntax::builder::{Builder, ContextParameter};
use crate::syntax::concrete::{Node, child, span};
use crate::syntax::parser::Grammar;
use crate::syntax::{Kind, Variable, VariableForm};

/// Parses each `context(a: A)` as the function `fun ext(a: A)`, at the same offsets.
pub(super) fn read(b: &mut Builder, grammar: &Grammar, lists: &[(Span, Vec<u8>)]) {
    if lists.is_empty() {
        return;
    }
    let mut input = vec![b'\n'; b.source.bytes.len()];
    for (list, text) in lists {
        let place = &mut input[list.range()];
        place.copy_from_slice(text);
        place[..4].copy_from_slice(b"fun ");
    }
    let Some(parsed) = grammar.parse(&input, &[]) else {
        return;
    };
    let parameter = |node: Node| {
        let is_declared = node.parent()?.kind() == "function_value_parameters";
        let name = child(node, "simple_identifier").filter(|_| is_declared)?;
        Some(ContextParameter { span: span(node), name: b.name(name), ty: type_in(b, node) })
    };
    let nodes = parsed.root().subtree().filter(|node| node.kind() == "parameter");
    b.context_parameters = nodes.filter_map(parameter).collect();
}

/// Adds the context parameters among a declaration's modifiers. They are variables of its body, but
/// no caller passes them.
pub(super) fn parameters(b: &mut Builder, declaration: Node) {
    let is_keyword = |part: &Node| matches!(part.kind(), "fun" | "binding_pattern_kind");
    let Some(keyword) = declaration.children().find(is_keyword) else {
        return;
    };
    let before = |at: u32| b.context_parameters.partition_point(|known| known.span.start < at);
    for index in before(span(declaration).start)..before(span(keyword).start) {
        let ContextParameter { span, name, ty } = b.context_parameters[index].clone();
        b.leaf(span, Kind::Variable(Box::new(Variable::new(name, VariableForm::Parameter, ty))));
    }
}
