//! How a probe is spelt, so that it runs first in its block and changes no type or value.

use super::java_lambda;
use super::spelling::{Layer, RUNTIME, Wrap, code};
use crate::source::{Language, SourceFile, Span};
use crate::syntax::{Code, Kind, NodeId};

/// The place and form of a call that counts how often a block is entered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// Before the statement at this offset.
    Statement(u32),
    /// On the line of a Kotlin contract, which ends here.
    AfterContract(u32),
    /// An initialiser block, before the member at this offset.
    Initializer(u32),
    /// A statement with no braces gets some.
    Braces(Span),
    /// The value after the arrow of a Java `switch`.
    Yield(Span),
    /// A Kotlin expression.
    Value(Span),
    /// The call that is a Java lambda's body and gives no value.
    VoidCall(Span),
    /// A Java name or literal, which can be written twice.
    Operand(Span),
    /// Before the right operand at this offset.
    AfterAnd(u32),
    AfterOr(u32),
    /// The condition of a Java `?:`, when it has this value.
    Arm(Span, bool),
}

/// Each of these gives `None` where no probe can go without changing what the code means.
impl Probe {
    /// For an expression that is the body of a function or lambda, or the right side of Kotlin's `?:`.
    pub fn for_expression(code: Code, node: NodeId) -> Option<Self> {
        let span = code.tree.span(node);
        match code.parent_kind(node) {
            Kind::Lambda(lambda) if code.source.language == Language::Java => {
                java_lambda::probe(code, lambda)
            }
            _ => code.surely_ends(span).then_some(Self::Value(span)),
        }
    }

    /// For a block, or the single statement that is a branch, a case or a loop's body.
    pub fn for_branch(code: Code, node: NodeId) -> Option<Self> {
        let (span, is_java) = (code.tree.span(node), code.source.language == Language::Java);
        if let Kind::Block { open, .. } = *code.kind(node) {
            let end = |statement| code.tree.span(statement).end;
            return Some(match code.tree.children(node).first() {
                Some(&first) if code.is_contract(first) => Self::AfterContract(end(first)),
                _ => Self::Statement(code.delegation(node).map_or(open, end)),
            });
        }
        if is_java && is_value_of_switch(code, node) {
            return Some(Self::Yield(span));
        }
        let fits = is_java || !code.source.slice(span).starts_with(b"{") && code.surely_ends(span);
        let start = code.tree.before_annotations(code.source, span.start);
        fits.then_some(Self::Braces(Span::new(start, span.end)))
    }
}

/// Whether a node is an expression after the arrow of a `switch` whose value is used.
fn is_value_of_switch(code: Code, node: NodeId) -> bool {
    let follows_arrow =
        |inner| matches!(code.parent_kind(inner), Kind::Case(case) if !case.falls_through);
    let is_used =
        |holder| !matches!(code.kind(holder), Kind::Statement(_)) || follows_arrow(holder);
    matches!(code.kind(node), Kind::Statement(_))
        && follows_arrow(node)
        && code.tree.ancestors(node).nth(2).is_none_or(is_used)
}

pub(super) fn wrap(source: &SourceFile, probe: Probe, number: u32) -> Wrap {
    let hit = format!("{RUNTIME}.hit({number});");
    let passes = format!("{RUNTIME}.passes({number})");
    let insert = |at, text: String| Wrap::insert(at, Layer::Probe, text);
    let around = |span, before: String, after: &str| Wrap::new(span, Layer::Probe, before, after);
    match probe {
        Probe::Statement(at) => insert(at, format!(" {hit} ")),
        Probe::AfterContract(at) => insert(at, format!("; {hit} ")),
        Probe::Initializer(at) => match source.language {
            Language::Java => insert(at, format!("{{ {hit} }} ")),
            Language::Kotlin => insert(at, format!("init {{ {hit} }}; ")),
        },
        Probe::Braces(span) => around(span, format!("{{ {hit} "), " }"),
        Probe::Yield(span) => around(span, format!("{{ {hit} yield "), " }"),
        // Unlike `run`, this keeps tail calls, `break` and `continue`.
        Probe::Value(span) => around(span, format!("when {{ else -> {{ {hit} "), " } }"),
        Probe::VoidCall(span) => around(span, format!("{{ {hit} "), "; }"),
        // The operand in its place is the one that is evaluated, since it may hold a mutant.
        Probe::Operand(span) => {
            let after = code![" : ", source.slice(span), ")"];
            Wrap::new(span, Layer::Probe, format!("({passes} ? "), after)
        }
        Probe::AfterAnd(at) => insert(at, format!("{passes} && ")),
        Probe::AfterOr(at) => insert(at, format!("!{passes} || ")),
        Probe::Arm(span, when) => around(span, format!("{RUNTIME}.arm({number}, {when}, "), ")"),
    }
}
