//! What becomes of an expression's value, and what else depends on the expression being there.

use crate::resolve::{Place, Resolver};
use crate::syntax::Kind;

/// Kotlin's functions whose result is their lambda's, or wraps it.
const PASS_RESULT_ON: [&str; 9] = [
    "let",
    "run",
    "with",
    "use",
    "runCatching",
    "synchronized",
    "withLock",
    "withContext",
    "withTimeout",
];

pub(super) fn is_used<'p>(resolver: &Resolver<'p>, place: Place<'p>) -> bool {
    let Some(parent) = place.parent() else {
        return false;
    };
    let passes_on = || is_used(resolver, parent);
    let is_block = matches!(place.kind(), Kind::Block { .. });
    match parent.kind() {
        Kind::Statement(_) | Kind::Parentheses(_) | Kind::Catch { .. } | Kind::Labeled(_) => {
            passes_on()
        }
        Kind::Block { .. } => {
            place.dialect().blocks_have_values
                && place.tree().last_child(parent.node) == Some(place.node)
                && passes_on()
        }
        Kind::If { condition, .. } => place.node == *condition || passes_on(),
        Kind::Switch { subject } => Some(place.node) == *subject || passes_on(),
        Kind::Case(case) => {
            !case.body.contains(&place.node) || (!case.falls_through && passes_on())
        }
        Kind::Try { finally, .. } => Some(place.node) != *finally && passes_on(),
        Kind::Loop(repeat) => Some(place.node) == repeat.condition,
        Kind::ForEach { iterable, .. } => place.node == *iterable,
        Kind::Function(_) | Kind::Synchronized { .. } => !is_block,
        Kind::Lambda(lambda) if lambda.is_function && is_block => false,
        Kind::Lambda(_) if resolver.lambda_returns_nothing(parent) => false,
        Kind::Lambda(_) => {
            match parent.parent().filter(|call| matches!(call.kind(), Kind::Call(_))) {
                Some(call)
                    if resolver
                        .standard_function(call)
                        .is_some_and(|name| PASS_RESULT_ON.contains(&name)) =>
                {
                    is_used(resolver, call)
                }
                _ => true,
            }
        }
        _ => true,
    }
}

/// Whether an expression is a whole statement, or the whole body of a function or lambda.
pub(super) fn stands_alone(place: Place) -> bool {
    place.parent().is_some_and(|parent| {
        matches!(parent.kind(), Kind::Statement(_) | Kind::Lambda(_) | Kind::Function(_))
    })
}

/// The ancestors up to the function, lambda or class that a node runs in.
pub(super) fn ancestors_in_body(place: Place<'_>) -> impl Iterator<Item = Place<'_>> {
    place.ancestors().take_while(|outer| {
        !matches!(outer.kind(), Kind::Function(_) | Kind::Lambda(_) | Kind::Class(_))
    })
}

/// The calls that evaluating a node makes itself, not those in its lambdas and classes.
fn own_calls(place: Place<'_>) -> impl Iterator<Item = Place<'_>> {
    let is_call = |inner: &Place| matches!(inner.kind(), Kind::Call(_) | Kind::New(_));
    place
        .subtree()
        .filter(is_call)
        .filter(move |&call| call == place || ancestors_in_body(call).any(|outer| outer == place))
}

pub(super) fn may_throw_checked<'p>(resolver: &Resolver<'p>, place: Place<'p>) -> bool {
    let throws = |call: Place<'p>| match call.kind() {
        Kind::New(new) if new.body.is_some() && new.arguments.is_empty() => false,
        _ => !resolver.throws_nothing_checked(call),
    };
    place.dialect().checks_flow && own_calls(place).any(throws)
}

/// Whether Java may reject the code around an expression once the expression is gone: a `catch` of
/// what only it throws, a variable that only it assigns or binds, or a guard, which must not be constant.
pub(super) fn is_needed_to_compile<'p>(resolver: &Resolver<'p>, place: Place<'p>) -> bool {
    let catches_checked = |clause: Place<'p>| {
        let caught = clause
            .children()
            .next()
            .map(|variable| resolver.library_classes(&resolver.type_of(variable)))
            .unwrap_or_default();
        let is = |name: &str, depth: usize| {
            caught.iter().take(depth).any(|class| class.name.as_str() == name)
        };
        !(is("java.lang.Exception", 1)
            || is("java.lang.Throwable", 1)
            || is("java.lang.RuntimeException", usize::MAX))
    };
    let tries = ancestors_in_body(place).filter(|outer| matches!(outer.kind(), Kind::Try { .. }));
    let is_guarded = tries
        .flat_map(Place::children)
        .filter(|clause| matches!(clause.kind(), Kind::Catch { .. }))
        .any(catches_checked);
    let defines = |inner: Place| {
        matches!(inner.kind(), Kind::Assign { .. } | Kind::Variable(_))
            && (inner == place || ancestors_in_body(inner).any(|outer| outer == place))
    };
    let is_guard = |(child, parent): (Place, Place)| matches!(parent.kind(), Kind::Case(case) if case.guard == Some(child.node));
    place.dialect().checks_flow
        && (place.subtree().any(defines)
            || place.climb().any(is_guard)
            || (is_guarded && may_throw_checked(resolver, place)))
}

/// A constant there can make the loop's body, or what follows the loop, unreachable.
pub(super) fn is_in_loop_condition(place: Place) -> bool {
    place.climb().any(|(child, parent)| match parent.kind() {
        Kind::Loop(repeat) => repeat.condition == Some(child.node),
        _ => false,
    })
}

/// The places that read or write a local variable.
pub(super) fn uses<'p>(resolver: &Resolver<'p>, variable: Place<'p>) -> Vec<Place<'p>> {
    let Kind::Variable(declared) = variable.kind() else {
        return Vec::new();
    };
    let scope = variable
        .ancestors()
        .find(|outer| !matches!(outer.kind(), Kind::Declaration { .. } | Kind::Case(_)))
        .unwrap_or(variable);
    let is_named =
        |inner: &Place| matches!(inner.kind(), Kind::Name(name) if *name == declared.name);
    scope
        .subtree()
        .filter(is_named)
        .filter(|&name| resolver.declaration_of(name) == Some(variable))
        .collect()
}

pub(super) fn is_written(used: Place) -> bool {
    used.tree().is_written(used.node)
}
