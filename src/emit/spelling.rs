//! What spelling a rewrite takes in either language.

use crate::mutate::{Adaptation, Arithmetic, Mutant};
use crate::source::Span;
use crate::syntax::{Kind, NodeId};

/// Joins strings and source bytes, which may be in any encoding.
macro_rules! code {
    ($($part:expr),* $(,)?) => {
        [$(AsRef::<[u8]>::as_ref(&$part)),*].concat()
    };
}
pub(super) use code;

pub(super) const RUNTIME: &str = "hazmut.runtime.Hazmut";

/// New text for a span of a mutant's own file.
pub(super) struct Edit {
    pub span: Span,
    pub text: Vec<u8>,
}

impl Edit {
    pub fn new(span: Span, text: impl Into<Vec<u8>>) -> Self {
        Self { span, text: text.into() }
    }

    pub fn insert(at: u32, text: impl Into<Vec<u8>>) -> Self {
        Self::new(Span::empty_at(at), text)
    }

    pub fn around(span: Span, before: impl Into<Vec<u8>>, after: impl Into<Vec<u8>>) -> Vec<Self> {
        vec![Self::insert(span.start, before), Self::insert(span.end, after)]
    }
}

/// Of two wraps around the same span, the earlier layer is outside.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Layer {
    Entry,
    Probe,
    Statement,
    Expression,
}

/// Text around a span of the switched file. The span's own text stays, once, with the wraps inside it.
pub(super) struct Wrap {
    pub span: Span,
    pub layer: Layer,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
    /// The parts of the span that `before` and `after` stand for, and that become blanks.
    pub dropped: Vec<Span>,
}

impl Wrap {
    pub fn new(
        span: Span,
        layer: Layer,
        before: impl Into<Vec<u8>>,
        after: impl Into<Vec<u8>>,
    ) -> Self {
        Self { span, layer, before: before.into(), after: after.into(), dropped: Vec::new() }
    }

    pub fn insert(at: u32, layer: Layer, text: impl Into<Vec<u8>>) -> Self {
        Self::new(Span::empty_at(at), layer, text, "")
    }
}

pub(super) fn on(number: u32) -> String {
    format!("{RUNTIME}.on({number})")
}

/// A mutant's file, for copying parts of it.
#[derive(Clone, Copy)]
pub(super) struct Original<'m>(pub &'m Mutant);

impl<'m> Original<'m> {
    pub fn kind(self, node: NodeId) -> &'m Kind {
        self.0.tree.kind(node)
    }

    pub fn span(self, node: NodeId) -> Span {
        self.0.tree.span(node)
    }

    pub fn parent_kind(self, node: NodeId) -> &'m Kind {
        self.kind(self.0.tree.parent(node).unwrap_or(node))
    }

    pub fn has_line_break(self, span: Span) -> bool {
        self.0.source.line(span.start) != self.0.source.line(span.end)
    }

    /// A copy on one line. Only for parts of a node that fits on one.
    pub fn flat_span(self, span: Span) -> Vec<u8> {
        let code = self.0.tree.without_comments(&self.0.source, span);
        if !self.has_line_break(span) {
            return code;
        }
        let lines: Vec<&[u8]> = code
            .split(|byte| matches!(byte, b'\n' | b'\r'))
            .map(<[u8]>::trim_ascii)
            .filter(|line| !line.is_empty())
            .collect();
        lines.join(&b' ')
    }

    pub fn flat(self, node: NodeId) -> Option<Vec<u8>> {
        self.flat_with(node, &[])
    }

    /// A copy of a node on one line, with edits that are in order and inside it.
    pub fn flat_with(self, node: NodeId, edits: &[Edit]) -> Option<Vec<u8>> {
        self.0.tree.fits_one_line(&self.0.source, node).then(|| {
            let (mut from, end) = (self.span(node).start, self.span(node).end);
            let mut copy = Vec::new();
            for edit in edits {
                copy.extend(code![self.flat_span(Span::new(from, edit.span.start)), edit.text]);
                from = edit.span.end;
            }
            code![copy, self.flat_span(Span::new(from, end))]
        })
    }

    /// The part of a chain that one call adds: from its dot to its end.
    pub fn link(self, call: NodeId) -> Span {
        Span::new(
            self.0.tree.member(call).map_or(self.span(call).start, |member| member.dot),
            self.span(call).end,
        )
    }

    pub fn name_span(self, node: NodeId) -> Span {
        self.0.tree.member(node).map_or(self.span(node), |member| member.name_span)
    }

    /// Brackets, unless the node binds tighter than any operator.
    pub fn brackets(self, node: NodeId) -> (&'static str, &'static str) {
        match self.kind(node) {
            Kind::Name(_)
            | Kind::Literal(_)
            | Kind::Member(_)
            | Kind::Call(_)
            | Kind::Parentheses(_)
            | Kind::Index(_)
            | Kind::NotNull(_) => ("", ""),
            _ => ("(", ")"),
        }
    }

    pub fn negation(self, node: NodeId) -> Vec<Edit> {
        let (open, close) = self.brackets(node);
        Edit::around(self.span(node), format!("!{open}"), close)
    }

    /// `a != b` on booleans is exclusive or, so the operand is written once.
    pub fn switched_negation(self, node: NodeId, number: u32) -> Wrap {
        Wrap::new(self.span(node), Layer::Expression, format!("({} != (", on(number)), "))")
    }

    /// `(a || true)` or `(a && false)`, which still evaluates `a`.
    pub fn overriding(self, node: NodeId, value: bool) -> Vec<Edit> {
        Edit::around(self.span(node), "(", if value { " || true)" } else { " && false)" })
    }

    /// What stands before and after a node within an outer one.
    pub fn margins(self, outer: NodeId, inner: NodeId) -> [Span; 2] {
        let (outer, inner) = (self.span(outer), self.span(inner));
        [Span::new(outer.start, inner.start), Span::new(inner.end, outer.end)]
    }

    /// A call up to the end of its name.
    pub fn callee(self, call: NodeId) -> Vec<u8> {
        self.flat_span(Span::new(self.span(call).start, self.name_span(call).end))
    }

    /// The call that a lambda makes of its parameter `name`, in the place of a method reference.
    pub fn adapted_call(self, reference: NodeId, adaptation: &Adaptation, name: &str) -> String {
        let argument = match adaptation {
            Adaptation::Skip { .. } => return String::new(),
            Adaptation::Negate => format!("!{name}"),
            Adaptation::Calculate { steps, .. } => {
                let (before, after) = calculation(("", ""), steps);
                format!("{before}{name}{after}")
            }
        };
        let callee = self.flat_span(self.span(reference));
        format!("{}({argument})", String::from_utf8_lossy(&callee).replace("::", "."))
    }

    pub fn calculation(self, node: NodeId, steps: &[Arithmetic]) -> Vec<Edit> {
        let (before, after) = calculation(self.brackets(node), steps);
        Edit::around(self.span(node), before, after)
    }
}

/// What goes before and after an operand. Each list of steps has at most one operator.
pub(super) fn calculation(brackets: (&str, &str), steps: &[Arithmetic]) -> (String, String) {
    let (mut before, mut after) = (brackets.0.to_owned(), brackets.1.to_owned());
    for step in steps {
        let (prefix, suffix) = match step {
            Arithmetic::Plus(value) => ("", format!(" + {value}")),
            Arithmetic::Minus(value) => ("", format!(" - {value}")),
            Arithmetic::Times(value) => ("", format!(" * {value}")),
            Arithmetic::DividedBy(value) => ("", format!(" / {value}")),
            Arithmetic::AtMost(value) => ("java.lang.Math.min(", format!(", {value})")),
            Arithmetic::AtLeast(value) => ("java.lang.Math.max(", format!(", {value})")),
        };
        before.insert_str(0, prefix);
        after += &suffix;
    }
    (before, after)
}
