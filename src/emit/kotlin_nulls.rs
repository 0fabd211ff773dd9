//! How a guard against null is made to throw in Kotlin, so that the smart casts after it stay.

use super::kotlin::IT;
use super::spelling::{Edit, Layer, Original, Wrap, code};
use crate::source::Span;
use crate::syntax::{BinaryOperator, Equality, Kind, NodeId};

pub(super) fn edits(file: Original, value: NodeId, guard: NodeId) -> Vec<Edit> {
    let (open, close) = file.brackets(value);
    let mut edits = Edit::around(file.span(value), open, format!("{close}!!"));
    match (file.kind(guard), file.0.tree.member(guard)) {
        (Kind::Binary { operator: BinaryOperator::Elvis, .. }, _) => {
            edits.push(Edit::new(file.margins(guard, value)[1], ""));
        }
        (_, Some(member)) => edits.push(Edit::new(Span::new(member.dot, member.dot + 1), "")),
        _ => {}
    }
    edits
}

/// A smart cast needs the guard to name the variable itself, so the switch then goes beside it.
pub(super) fn wrap(
    file: Original,
    value: NodeId,
    guard: NodeId,
    may_be_smart_cast: bool,
    on: &str,
) -> Option<Wrap> {
    let around = |node, before: Vec<u8>, after: &str| {
        Wrap::new(file.span(node), Layer::Statement, before, after)
    };
    let throw = "throw NullPointerException()";
    Some(match (file.kind(guard), statement_that_starts_with(file, value)) {
        (_, Some(body))
            if may_be_smart_cast && !matches!(file.parent_kind(body), Kind::Block { .. }) =>
        {
            around(
                body,
                code!["when { else -> { if (", on, ") ", file.flat(value)?, "!!; "],
                " } }",
            )
        }
        (_, Some(statement)) if may_be_smart_cast => {
            let start = file.0.tree.before_annotations(&file.0.source, file.span(statement).start);
            Wrap::insert(
                start,
                Layer::Statement,
                code!["if (", on, ") ", file.flat(value)?, "!!; "],
            )
        }
        // The left side may also get its type from where it stands.
        (Kind::Binary { operator: BinaryOperator::Elvis, right, .. }, _) => {
            around(*right, code!["(if (", on, ") ", throw, " else "], ")")
        }
        // `a && x != null` still shows what `x != null` does, and so does `a || x == null`.
        (Kind::Binary { operator: BinaryOperator::Equality(kind), .. }, _) if may_be_smart_cast => {
            let is_equal = matches!(kind, Equality::Equal | Equality::Identical);
            let rest = if is_equal { " else false) || " } else { " else true) && " };
            around(
                guard,
                code!["((if (", on, " && ", file.flat(value)?, " == null) ", throw, rest],
                ")",
            )
        }
        _ => {
            let (open, close) = file.brackets(value);
            around(value, open.into(), &format!("{close}.also {{ {IT} -> if ({on}) {IT}!! }}"))
        }
    })
}

/// The statement of a block, or the body of a function, that evaluates a node before anything else.
fn statement_that_starts_with(file: Original, node: NodeId) -> Option<NodeId> {
    let tree = &file.0.tree;
    for (child, parent) in tree.climb(node) {
        let is_first = tree.earlier_siblings(child).next().is_none();
        match file.kind(parent) {
            Kind::Block { .. } => return Some(child),
            Kind::Function(function) if function.body == Some(child) => return Some(child),
            Kind::Assign { target, .. } if tree.is_path(*target) => {}
            Kind::Variable(variable) if variable.value == Some(child) => {}
            Kind::Lambda(_)
            | Kind::Function(_)
            | Kind::Class(_)
            | Kind::Loop(_)
            | Kind::Case(_) => return None,
            _ if is_first => {}
            _ => return None,
        }
    }
    None
}
