//! How each rewrite is spelt in Java.

use std::sync::LazyLock;

use regex::bytes::Regex;
use smol_str::SmolStr;

use super::spelling::{Edit, Layer, Original, RUNTIME, Wrap, code, on};
use super::trap_marker;
use crate::mutate::{Adaptation, Mutant, NullForm, Rewrite};
use crate::source::Span;
use crate::syntax::{Kind, NodeId};

pub(super) fn edits(mutant: &Mutant) -> Vec<Edit> {
    let file = Original(mutant);
    let beside = |node: NodeId, value: &str| {
        // javac leaves out a class in dead code, even where a variable has its type.
        let declares_class =
            mutant.tree.subtree(node).any(|inner| matches!(file.kind(inner), Kind::Class(_)));
        let always = if declares_class { "java.lang.Boolean.TRUE" } else { "true" };
        Edit::around(file.span(node), format!("({always} ? {value} : "), ")")
    };
    match &mutant.rewrite {
        Rewrite::Constant { node, text, keeps_original: true } => beside(*node, text),
        Rewrite::Constant { node, text, .. } | Rewrite::Relabel { label: node, text, .. } => {
            vec![Edit::new(file.span(*node), text.as_str())]
        }
        Rewrite::Null { node, form: NullForm::Bare } => vec![Edit::new(file.span(*node), "null")],
        Rewrite::Null { node, form: NullForm::Typed(ty) } => {
            vec![Edit::new(file.span(*node), format!("({ty}) null"))]
        }
        Rewrite::Null { node, .. } => beside(*node, "null"),
        Rewrite::Negate { node } => file.negation(*node),
        Rewrite::Calculate { node, steps } => file.calculation(*node, steps),
        Rewrite::Rename { node, name, .. } => vec![Edit::new(file.name_span(*node), name.as_str())],
        Rewrite::Skip { calls, links } => without_links(file, links)
            .into_iter()
            .chain(calls.iter().flat_map(|&call| never(file, call)))
            .collect(),
        Rewrite::Move { call, statement, to } => never(file, *call)
            .into_iter()
            .chain([Edit::insert(*to, code![" ", file.flat_span(file.span(*statement))])])
            .collect(),
        Rewrite::Trap { body, has_result } => {
            let marker = trap_marker(mutant);
            let trap = format!(
                "if (true) {{ java.lang.System.err.println(\"{marker}\"); \
                 throw new java.lang.Error(\"{marker}\"); }}"
            );
            let wrap = on_entry(file, *body, *has_result, &trap);
            Edit::around(wrap.span, wrap.before, wrap.after)
        }
        Rewrite::Override { node, value } => file.overriding(*node, *value),
        Rewrite::Throw { body, exception, is_wrapped } => {
            let wrap = on_entry(file, *body, false, &rethrow("true", exception, *is_wrapped));
            Edit::around(wrap.span, wrap.before, wrap.after)
        }
        Rewrite::NewObject { node, class } => vec![Edit::new(file.span(*node), new_object(class))],
        Rewrite::RunAtOnce { call, task } => {
            let [head, tail] = file.margins(*call, *task);
            vec![Edit::new(head, "((Runnable) "), Edit::new(tail, ").run()")]
        }
        Rewrite::Adapt { reference, adaptation } => {
            vec![Edit::new(file.span(*reference), lambda(file, *reference, adaptation))]
        }
        Rewrite::AssertNotNull { .. } | Rewrite::ThrowFailure { .. } => {
            unreachable!("only Kotlin has these constructs")
        }
    }
}

pub(super) fn wraps(mutant: &Mutant, number: u32) -> Option<Vec<Wrap>> {
    let (file, on) = (Original(mutant), on(number));
    let instead = |node: NodeId, value: &[u8]| {
        Wrap::new(file.span(node), Layer::Expression, code!["(", on, " ? ", value, " : "], ")")
    };
    let edited = |node: NodeId, edits: &[Edit]| Some(instead(node, &file.flat_with(node, edits)?));
    let skipped = |&call: &NodeId| guard(file, call, &format!("!{on}"), true);
    Some(match &mutant.rewrite {
        Rewrite::Constant { node, text, .. } => vec![instead(*node, text.as_bytes())],
        Rewrite::Null { node, .. } => vec![instead(*node, b"null")],
        Rewrite::Negate { node } => vec![file.switched_negation(*node, number)],
        Rewrite::Calculate { node, .. } | Rewrite::Rename { node, .. } => {
            vec![edited(*node, &edits(mutant))?]
        }
        // A label must be a constant, so the subject is mapped instead.
        Rewrite::Relabel { label, subject, text } => {
            vec![Wrap::new(
                file.span(*subject),
                Layer::Expression,
                format!("{RUNTIME}.relabel({number}, "),
                code![", ", file.flat(*label)?, ", ", text, ")"],
            )]
        }
        Rewrite::Skip { calls, links } => {
            let chain = links.last().map(|&last| edited(last, &without_links(file, links)));
            chain.into_iter().chain(calls.iter().map(skipped).map(Some)).collect::<Option<_>>()?
        }
        Rewrite::Move { call, statement, to } => {
            vec![
                skipped(call),
                Wrap::insert(
                    *to,
                    Layer::Statement,
                    code![" if (", on, ") { ", file.flat(*statement)?, " }"],
                ),
            ]
        }
        Rewrite::Trap { body, has_result } => {
            vec![on_entry(file, *body, *has_result, &format!("{RUNTIME}.trap({number});"))]
        }
        Rewrite::Override { node, value } => {
            let operator = if *value { "| " } else { "& !" };
            vec![Wrap::new(file.span(*node), Layer::Statement, "((", format!(") {operator}{on})"))]
        }
        Rewrite::Throw { body, exception, is_wrapped } => {
            vec![on_entry(file, *body, false, &rethrow(&on, exception, *is_wrapped))]
        }
        Rewrite::NewObject { node, class } => vec![instead(*node, new_object(class).as_bytes())],
        Rewrite::RunAtOnce { call, task } => {
            let (statement, name) = (mutant.tree.parent(*call)?, format!("hazmutTask{number}"));
            let before = format!("{{ java.lang.Runnable {name} = ");
            let after = code![
                "; if (",
                on,
                ") ",
                name,
                ".run(); else ",
                file.callee(*call),
                "(",
                name,
                "); }"
            ];
            let wrap = Wrap::new(file.span(statement), Layer::Statement, before, after);
            vec![Wrap { dropped: file.margins(statement, *task).into(), ..wrap }]
        }
        Rewrite::Adapt { reference, adaptation } => {
            vec![instead(*reference, lambda(file, *reference, adaptation).as_bytes())]
        }
        Rewrite::AssertNotNull { .. } | Rewrite::ThrowFailure { .. } => return None,
    })
}

/// The `if` keeps the rest of the `catch` reachable for the compiler.
fn rethrow(condition: &str, exception: &Option<SmolStr>, is_wrapped: bool) -> String {
    match exception {
        Some(name) if !is_wrapped => format!("if ({condition}) throw {name};"),
        name => format!(
            "if ({condition}) throw new RuntimeException({});",
            name.as_deref().unwrap_or_default()
        ),
    }
}

fn new_object(class: &Option<String>) -> String {
    format!("new {}()", class.as_deref().unwrap_or("Object"))
}

fn lambda(file: Original, reference: NodeId, adaptation: &Adaptation) -> String {
    match adaptation {
        Adaptation::Skip { parameters } => {
            let names = (1..=*parameters).map(|number| format!("unused{number}"));
            format!("({}) -> {{}}", Vec::from_iter(names).join(", "))
        }
        _ => format!("givenValue -> {}", file.adapted_call(reference, adaptation, "givenValue")),
    }
}

fn without_links(file: Original, links: &[NodeId]) -> Vec<Edit> {
    links.iter().map(|&link| Edit::new(file.link(link), "")).collect()
}

/// Unlike deleting it, this keeps the checked exceptions that a `catch` expects.
fn never(file: Original, call: NodeId) -> Vec<Edit> {
    let wrap = guard(file, call, "false", false);
    Edit::around(wrap.span, wrap.before, wrap.after)
}

/// Braces keep an `else` with its own `if`, and make a block of a lambda's or an arrow's body.
fn guard(file: Original, call: NodeId, condition: &str, always_in_braces: bool) -> Wrap {
    let statement =
        file.0.tree.parent(call).filter(|&parent| matches!(file.kind(parent), Kind::Statement(_)));
    let (span, before, after): (Span, _, _) = match statement {
        Some(statement)
            if !always_in_braces && matches!(file.parent_kind(statement), Kind::Block { .. }) =>
        {
            (file.span(statement), "", "")
        }
        Some(statement) => (file.span(statement), "{ ", " }"),
        None => (file.span(call), "{ ", "; }"),
    };
    Wrap::new(span, Layer::Statement, format!("{before}if ({condition}) "), after)
}

fn on_entry(file: Original, body: NodeId, has_result: bool, statement: &str) -> Wrap {
    match file.kind(body) {
        Kind::Block { open, .. } => Wrap::insert(*open, Layer::Entry, format!(" {statement}")),
        _ => Wrap::new(
            file.span(body),
            Layer::Entry,
            format!("{{ {statement} {}", if has_result { "return " } else { "" }),
            "; }",
        ),
    }
}

/// A module-info.java with the runtime required for compiling alone. The agent does the rest.
pub fn requiring_runtime(declaration: &[u8]) -> Vec<u8> {
    static OPENING: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?m)^[^*/\n]*\bmodule\s+[\w.]+\s*\{").expect("is valid"));
    OPENING.replace(declaration, b"${0} requires static hazmut.runtime;").into_owned()
}
