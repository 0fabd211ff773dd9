//! How each rewrite is spelt in Kotlin, so that types, smart casts and precedence stay.

use smol_str::SmolStr;

use super::spelling::{Edit, Layer, Original, RUNTIME, Wrap, calculation, code, on};
use super::{kotlin_nulls, trap_marker};
use crate::mutate::{Adaptation, Mutant, NullForm, Rewrite};
use crate::source::{SourceFile, Span};
use crate::syntax::{ArgumentForm, BinaryOperator, Kind, NodeId};
use crate::types::Primitive;

/// A lambda parameter that hides nothing of the user's. A label does the same for `return@let`.
pub(super) const IT: &str = "hazmutIt";

/// A plain `null` would change an expression's type, and with it what the code around may do. This
/// function gives a null of its argument's own type. Public inline functions may call it too.
const NULL: &str = "hazmutNull";
const HELPER: &str =
    "@Suppress(\"UNCHECKED_CAST\", \"UNUSED_PARAMETER\") @PublishedApi internal fun <T>";

/// What a mutant's own file needs after its last line.
pub(super) fn appendix(mutant: &Mutant) -> Option<String> {
    matches!(mutant.rewrite, Rewrite::Null { .. })
        .then(|| format!("{HELPER} {NULL}(original: T): T = null as T"))
}

pub(super) fn switched_appendix(source: &SourceFile) -> String {
    format!(
        "{HELPER} {}(number: Int, original: T): T = \
         if ({RUNTIME}.on(number)) null as T else original",
        switched_null(source)
    )
}

/// Files of one package must not declare the same function.
fn switched_null(source: &SourceFile) -> String {
    format!("{NULL}{}", &blake3::hash(source.path.as_str().as_bytes()).to_hex()[..8])
}

pub(super) fn edits(mutant: &Mutant) -> Vec<Edit> {
    let file = Original(mutant);
    let never = |call: NodeId| Edit::new(file.span(call), replacing(file, call, "Unit"));
    match &mutant.rewrite {
        Rewrite::Constant { node, text, .. } if ends_in_safe_call(file, *node) => {
            vec![Edit::insert(file.span(*node).end, format!("?.let {{ {text} }}"))]
        }
        Rewrite::Constant { node, text, .. } | Rewrite::Relabel { label: node, text, .. } => {
            let (span, (open, close)) = (file.span(*node), braces_in_string(file, *node));
            let value = code![open, replacing(file, *node, text), close];
            // The line breaks that the old text leaves behind must not end the expression.
            if file.has_line_break(span) {
                vec![Edit::new(span, code!["(", value]), Edit::insert(span.end, ")")]
            } else {
                vec![Edit::new(span, value)]
            }
        }
        Rewrite::Null { node, form } => {
            let wrap = null(file, *node, form, &format!("{NULL}("));
            wrap.dropped
                .iter()
                .map(|&span| Edit::new(span, ""))
                .chain(Edit::around(wrap.span, wrap.before, wrap.after))
                .collect()
        }
        Rewrite::Negate { node } => file.negation(*node),
        Rewrite::Calculate { node, steps } => file.calculation(*node, steps),
        Rewrite::Rename { node, name, .. } => {
            let (open, close) = braces_in_string(file, *node);
            vec![Edit::new(file.name_span(*node), format!("{open}{name}{close}"))]
        }
        Rewrite::Skip { calls, links } => links
            .iter()
            .map(|&link| Edit::new(file.link(link), ""))
            .chain(calls.iter().map(|&call| never(call)))
            .collect(),
        Rewrite::Move { call, statement, to } => vec![
            never(*call),
            Edit::insert(*to, inserted(file, *to, &file.flat_span(file.span(*statement)))),
        ],
        Rewrite::Trap { body, .. } => {
            let marker = trap_marker(mutant);
            let wrap = on_entry(
                file,
                *body,
                &format!(
                    "if (true) {{ java.lang.System.err.println(\"{marker}\"); \
                     throw kotlin.Error(\"{marker}\") }}"
                ),
            );
            Edit::around(wrap.span, wrap.before, wrap.after)
        }
        Rewrite::Override { node, value } => file.overriding(*node, *value),
        Rewrite::AssertNotNull { value, guard, .. } => kotlin_nulls::edits(file, *value, *guard),
        Rewrite::Throw { body, exception, .. } => {
            let wrap = on_entry(file, *body, &rethrow("true", exception));
            Edit::around(wrap.span, wrap.before, wrap.after)
        }
        Rewrite::ThrowFailure { call } => {
            vec![Edit::insert(
                file.span(*call).end,
                format!("{}onFailure {{ throw it }}", dot_after(file, *call)),
            )]
        }
        Rewrite::NewObject { node, class } => vec![Edit::new(file.span(*node), new_object(class))],
        Rewrite::RunAtOnce { call, task } => {
            let [head, tail] = file.margins(*call, *task);
            vec![Edit::new(head, runnable(file, *call, *task)), Edit::new(tail, ".run()")]
        }
        Rewrite::Adapt { reference, adaptation } => {
            vec![Edit::new(file.span(*reference), lambda(file, *reference, adaptation))]
        }
    }
}

pub(super) fn wraps(mutant: &Mutant, number: u32) -> Option<Vec<Wrap>> {
    let (file, on) = (Original(mutant), on(number));
    let instead = |node: NodeId, value: &[u8]| {
        let (open, close) = braces_in_string(file, node);
        Wrap::new(
            file.span(node),
            Layer::Expression,
            code![open, "(if (", on, ") { ", value, " } else "],
            code![")", close],
        )
    };
    let skipped = |&call: &NodeId| {
        Wrap::new(
            file.span(call),
            Layer::Statement,
            code!["if (", on, ") { ", assertions(file, call), "Unit } else { "],
            " }",
        )
    };
    // `a.b` becomes `a.let { if (on) it.c else it.b }`: the receiver is written and evaluated once.
    let relinked = |call: NodeId, other: &[u8]| {
        let dot = dot_after(file, call);
        Wrap::new(
            file.link(call),
            Layer::Expression,
            code![dot, "let hazmut@{ ", IT, " -> if (", on, ") ", IT, other, " else ", IT],
            " }",
        )
    };
    Some(match &mutant.rewrite {
        Rewrite::Constant { node, text, .. } if ends_in_safe_call(file, *node) => {
            vec![Wrap::new(
                file.span(*node),
                Layer::Expression,
                "",
                format!("?.let {{ {IT} -> if ({on}) {text} else {IT} }}"),
            )]
        }
        Rewrite::Constant { node, text, .. } | Rewrite::Relabel { label: node, text, .. } => {
            vec![instead(*node, &code![assertions(file, *node), text])]
        }
        Rewrite::Null { node, form } => {
            vec![null(file, *node, form, &format!("{}({number}, ", switched_null(&mutant.source)))]
        }
        Rewrite::Negate { node } => vec![file.switched_negation(*node, number)],
        Rewrite::Calculate { node, steps } => {
            let (before, after) = calculation(("", ""), steps);
            vec![Wrap::new(
                file.span(*node),
                Layer::Expression,
                "(",
                format!(").let {{ {IT} -> if ({on}) {before}{IT}{after} else {IT} }}"),
            )]
        }
        Rewrite::Rename { node, name, has_instance: true } => {
            let arguments = mutant
                .tree
                .children(*node)
                .into_iter()
                .skip(1)
                .all(|argument| mutant.tree.fits_one_line(&mutant.source, argument));
            let rest = arguments.then(|| {
                file.flat_span(Span::new(file.name_span(*node).end, file.span(*node).end))
            })?;
            vec![relinked(*node, &code![".", name, rest])]
        }
        Rewrite::Rename { node, name, .. } => vec![instead(
            *node,
            &file.flat_with(*node, &[Edit::new(file.name_span(*node), name.as_str())])?,
        )],
        Rewrite::Skip { calls, links } => {
            links.iter().map(|&link| relinked(link, b"")).chain(calls.iter().map(skipped)).collect()
        }
        Rewrite::Move { call, statement, to } => {
            vec![
                skipped(call),
                Wrap::insert(
                    *to,
                    Layer::Statement,
                    inserted(file, *to, &code!["if (", on, ") { ", file.flat(*statement)?, " }"]),
                ),
            ]
        }
        Rewrite::Trap { body, .. } => {
            vec![on_entry(file, *body, &format!("{RUNTIME}.trap({number})"))]
        }
        Rewrite::Override { node, value } => {
            let operator = if *value { "or " } else { "and !" };
            vec![Wrap::new(file.span(*node), Layer::Statement, "((", format!(") {operator}{on})"))]
        }
        Rewrite::AssertNotNull { value, guard, may_be_smart_cast } => {
            vec![kotlin_nulls::wrap(file, *value, *guard, *may_be_smart_cast, &on)?]
        }
        Rewrite::Throw { body, exception, .. } => {
            vec![on_entry(file, *body, &rethrow(&on, exception))]
        }
        Rewrite::ThrowFailure { call } => {
            let link =
                format!("{}onFailure {{ {IT} -> if ({on}) throw {IT} }}", dot_after(file, *call));
            vec![Wrap::new(file.span(*call), Layer::Expression, "", link)]
        }
        Rewrite::NewObject { node, class } => vec![instead(*node, new_object(class).as_bytes())],
        Rewrite::RunAtOnce { call, task } => {
            let after = code![
                ".let { ",
                IT,
                " -> if (",
                on,
                ") ",
                IT,
                ".run() else ",
                file.callee(*call),
                "(",
                IT,
                ") }"
            ];
            let wrap =
                Wrap::new(file.span(*call), Layer::Expression, runnable(file, *call, *task), after);
            vec![Wrap { dropped: file.margins(*call, *task).into(), ..wrap }]
        }
        Rewrite::Adapt { reference, adaptation } => {
            vec![instead(*reference, lambda(file, *reference, adaptation).as_bytes())]
        }
    })
}

fn rethrow(condition: &str, exception: &Option<SmolStr>) -> String {
    format!("if ({condition}) throw {}", exception.as_deref().unwrap_or("RuntimeException()"))
}

fn new_object(class: &Option<String>) -> String {
    format!("{}()", class.as_deref().unwrap_or("Any"))
}

/// What makes a `Runnable` of a task. A lambda keeps the label that its `return@` statements use.
fn runnable(file: Original, call: NodeId, task: NodeId) -> String {
    let code = file.0.code();
    match (file.kind(task), code.tree.member(call)) {
        (Kind::Lambda(lambda), Some(callee))
            if lambda.label.is_none() && code.holds(task, |kind| matches!(kind, Kind::Jump(_))) =>
        {
            format!("Runnable {}@", callee.name)
        }
        (Kind::Lambda(_), _) => "Runnable ".to_owned(),
        _ => String::new(),
    }
}

fn lambda(file: Original, reference: NodeId, adaptation: &Adaptation) -> String {
    let ty = match adaptation {
        Adaptation::Skip { parameters: 0 | 1 } => return "{ }".to_owned(),
        Adaptation::Skip { parameters } => {
            return format!("{{ {} -> }}", vec!["_"; *parameters].join(", "));
        }
        Adaptation::Negate => Primitive::Boolean,
        Adaptation::Calculate { parameter, .. } => *parameter,
    };
    format!(
        "{{ givenValue: {ty:?} -> {} }}",
        file.adapted_call(reference, adaptation, "givenValue")
    )
}

fn dot_after(file: Original, call: NodeId) -> &'static str {
    if ends_in_safe_call(file, call) { "?." } else { "." }
}

/// `x?.isOn == true` tells the compiler that `x` is not null. It still does with `?.let` added.
fn ends_in_safe_call(file: Original, node: NodeId) -> bool {
    file.0.tree.member(node).is_some_and(|member| member.is_safe)
}

/// `"$name"` needs braces to hold anything but a name.
fn braces_in_string(file: Original, node: NodeId) -> (&'static str, &'static str) {
    let is_bare = matches!(file.parent_kind(node), Kind::Template)
        && file.0.source.bytes[file.span(node).start as usize - 1] == b'$';
    if is_bare { ("{", "}") } else { ("", "") }
}

/// The `x!!`, `x as T` and `x ?: return` that evaluating a node surely performs, as statements.
/// Code that takes the node's place repeats them, since later code may rely on their smart casts.
fn assertions(file: Original, node: NodeId) -> Vec<u8> {
    let tree = &file.0.tree;
    let asserts = |&inner: &NodeId| match file.kind(inner) {
        Kind::NotNull(value) | Kind::Cast { value, is_safe: false, .. } => tree.is_path(*value),
        Kind::Binary { operator: BinaryOperator::Elvis, left, right, .. } => {
            tree.is_path(*left) && tree.always_jumps(*right)
        }
        _ => false,
    };
    let is_sure = |&inner: &NodeId| {
        tree.climb(inner).take_while(|(child, _)| *child != node).all(|(child, parent)| match file
            .kind(parent)
        {
            Kind::Call(call) => !call.callee.is_safe || call.callee.receiver == Some(child),
            Kind::Binary { operator, left, .. } if operator.short_circuits() => child == *left,
            other => !matches!(
                other,
                Kind::Lambda(_)
                    | Kind::Class(_)
                    | Kind::If { .. }
                    | Kind::Switch { .. }
                    | Kind::Try { .. }
            ),
        })
    };
    tree.subtree(node)
        .filter(asserts)
        .filter(is_sure)
        .filter_map(|inner| file.flat(inner))
        .flat_map(|assertion| code![assertion, "; "])
        .collect()
}

fn replacing(file: Original, node: NodeId, value: &str) -> Vec<u8> {
    match assertions(file, node) {
        none if none.is_empty() => value.into(),
        // Unlike a lambda, a `when` lets its smart casts out.
        some => code!["when { else -> { ", some, value, " } }"],
    }
}

/// A statement put at the start of a block, or after another statement.
fn inserted(file: Original, at: u32, statement: &[u8]) -> Vec<u8> {
    let tree = &file.0.tree;
    let opens_block =
        tree.nodes().any(|node| matches!(file.kind(node), Kind::Block { open, .. } if *open == at));
    if opens_block { code![" ", statement, ";"] } else { code!["; ", statement] }
}

fn on_entry(file: Original, body: NodeId, statement: &str) -> Wrap {
    match file.kind(body) {
        Kind::Block { open, .. } => Wrap::insert(*open, Layer::Entry, format!(" {statement};")),
        _ => Wrap::new(file.span(body), Layer::Entry, format!("kotlin.run {{ {statement}; "), " }"),
    }
}

/// `call` opens the call of the function that gives the null.
fn null(file: Original, node: NodeId, form: &NullForm, call: &str) -> Wrap {
    let (Original(mutant), mut span) = (file, file.span(node));
    // An annotation that suits an object or a function does not suit a call around it.
    if matches!(file.parent_kind(node), Kind::Variable(_) | Kind::Assign { .. } | Kind::Call(_)) {
        span.start = mutant.tree.before_annotations(&mutant.source, span.start);
    }
    let wrap = |before: String, after: &str| Wrap::new(span, Layer::Expression, before, after);
    let NullForm::Converted(conversion) = form else {
        return if ends_in_safe_call(file, node) {
            wrap(String::new(), &format!("?.let {{ {IT} -> {call}{IT}) }}"))
        } else {
            wrap(call.to_owned(), ")")
        };
    };
    let passed_to = match file.parent_kind(node) {
        Kind::Call(outer) => outer
            .arguments
            .iter()
            .find(|argument| argument.value == node)
            .map(|argument| (&outer.callee.name, argument.form)),
        _ => None,
    };
    // The lambda keeps the label that its `return@` statements use.
    let label = match (file.kind(node), passed_to) {
        (Kind::Lambda(lambda), Some((callee, _)))
            if lambda.label.is_none() && !lambda.is_function =>
        {
            format!("{callee}@")
        }
        _ => String::new(),
    };
    let converted = format!("{call}{}({label}", conversion.interface);
    let Some((_, ArgumentForm::Trailing { closing_bracket, needs_comma })) = passed_to else {
        return wrap(converted, "))");
    };
    let opening = match closing_bracket {
        None => "(",
        Some(_) if needs_comma => ", ",
        Some(_) => "",
    };
    let name = conversion.parameter.as_ref().map(|name| format!("`{name}` = ")).unwrap_or_default();
    Wrap {
        dropped: Vec::from_iter(closing_bracket.map(|at| Span::new(at, at + 1))),
        ..wrap(format!("{opening}{name}{converted}"), ")))")
    }
}
