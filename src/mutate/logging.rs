//! Values that only reach a log, which no test should be asked to check.

use super::{roles, usage};
use crate::resolve::{Place, Resolver};
use crate::syntax::{Kind, NodeId, VariableForm};
use crate::types::Type;

/// How many of the project's own wrappers, or local variables, a value is followed through.
const MAX_STEPS: usize = 4;

pub(super) fn is_log_call<'p>(resolver: &Resolver<'p>, call: Place<'p>) -> bool {
    logs(resolver, call, MAX_STEPS)
}

/// A library's log method, or a function of the project that does nothing else.
fn logs<'p>(resolver: &Resolver<'p>, call: Place<'p>, steps_left: usize) -> bool {
    if !matches!(call.kind(), Kind::Call(_)) {
        return false;
    }
    if let Some(invocation) = resolver.invocation(call) {
        return roles::has(&invocation.method.roles, roles::LOG);
    }
    let Some(wrapper) = resolver.source_callee(call).filter(|_| steps_left > 0) else {
        return false;
    };
    let Kind::Function(function) = wrapper.kind() else {
        return false;
    };
    let Some(body) = function.body.map(|body| wrapper.at(body)) else {
        return false;
    };
    let has_no_result = function.returns.is_none() || resolver.type_of(wrapper) == Type::Void;
    has_no_result
        && actions(body).next().is_some()
        && actions(body).all(|action| logs(resolver, action, steps_left - 1))
}

/// The expressions in some code that are there for what they do. Those in a log call's lambda only
/// make its message.
fn actions(code: Place<'_>) -> impl Iterator<Item = Place<'_>> {
    let is_action = |inner: Place| {
        usage::stands_alone(inner)
            && !matches!(
                inner.kind(),
                Kind::Block { .. }
                    | Kind::If { .. }
                    | Kind::Switch { .. }
                    | Kind::Jump(_)
                    | Kind::Variable(_)
            )
    };
    let is_nested = move |inner: Place| {
        inner.ancestors().take_while(|outer| outer.is_within(code)).any(is_action)
    };
    code.subtree().filter(move |&inner| is_action(inner) && !is_nested(inner))
}

/// Whether some statements do nothing but log.
pub(super) fn only_logs<'p>(resolver: &Resolver<'p>, code: Place<'p>) -> bool {
    let has_call = |value: Option<NodeId>| {
        value.is_some_and(|value| {
            code.at(value).subtree().any(|inner| matches!(inner.kind(), Kind::Call(_)))
        })
    };
    let does_more = |inner: Place| match inner.kind() {
        Kind::Jump(_) => true,
        Kind::Variable(variable) => has_call(variable.value),
        _ => false,
    };
    !code.subtree().any(does_more) && actions(code).all(|action| is_log_call(resolver, action))
}

/// Whether a call does nothing with its arguments but compute its result. What is unknown may.
fn only_computes<'p>(resolver: &Resolver<'p>, call: Place<'p>, steps_left: usize) -> bool {
    if let Some(function) = resolver.source_callee(call) {
        let is_harmless = |inner: Place<'p>| match inner.kind() {
            Kind::Call(_) => steps_left > 0 && only_computes(resolver, inner, steps_left - 1),
            _ if usage::is_written(inner) => {
                let variable = resolver.declaration_of(inner).and_then(Place::variable);
                variable.is_some_and(|own| own.form == VariableForm::Local)
            }
            _ => true,
        };
        let is_abstract = function.function().is_some_and(|own| own.body.is_none());
        return !is_abstract && function.subtree().all(is_harmless);
    }
    let has_no_arguments = matches!(call.kind(), Kind::Call(own) if own.arguments.is_empty());
    let is_on_value = call.receiver().is_none_or(|receiver| {
        resolver.names_class(receiver)
            || resolver.type_of(receiver) == Type::named("java.lang.String")
    });
    match resolver.invocation(call) {
        Some(own) if own.class.api.is_some() => roles::has(&own.method.roles, roles::QUERY),
        Some(own) => own.method.returns != Type::Void && (is_on_value || has_no_arguments),
        None => {
            resolver.standard_function(call).is_some()
                || has_no_arguments
                || call.receiver().is_some() && is_on_value
        }
    }
}

pub(super) fn only_reaches_log<'p>(resolver: &Resolver<'p>, value: Place<'p>) -> bool {
    reaches_only_log(resolver, value, MAX_STEPS)
}

fn reaches_only_log<'p>(resolver: &Resolver<'p>, value: Place<'p>, steps_left: usize) -> bool {
    for (child, parent) in value.climb() {
        match parent.kind() {
            Kind::Call(call) if call.callee.receiver != Some(child.node) => {
                if is_log_call(resolver, parent) {
                    return true;
                }
                if !only_computes(resolver, parent, MAX_STEPS) {
                    return false;
                }
            }
            // The message of a log call may be the result of a lambda.
            Kind::Statement(_) | Kind::Block { .. } if is_in_message(resolver, parent) => {
                return true;
            }
            Kind::Variable(variable) if variable.form == VariableForm::Local && steps_left > 0 => {
                let uses = usage::uses(resolver, parent);
                return !uses.is_empty()
                    && uses
                        .into_iter()
                        .all(|used| reaches_only_log(resolver, used, steps_left - 1));
            }
            Kind::If { then: Some(then), .. }
                if !usage::is_used(resolver, parent)
                    || matches!(parent.at(*then).kind(), Kind::Block { .. }) =>
            {
                return false;
            }
            Kind::Statement(_)
                if parent
                    .parent()
                    .is_some_and(|holder| matches!(holder.kind(), Kind::If { .. })) => {}
            Kind::Call(_)
            | Kind::Member(_)
            | Kind::If { .. }
            | Kind::Template
            | Kind::Parentheses(_)
            | Kind::NotNull(_)
            | Kind::Cast { .. } => {}
            Kind::Binary { right, .. } if !matches!(parent.at(*right).kind(), Kind::Jump(_)) => {}
            Kind::Unary { .. } | Kind::Index(_) | Kind::New(_) | Kind::NewArray(_) => {}
            _ => return false,
        }
    }
    false
}

fn is_in_message<'p>(resolver: &Resolver<'p>, place: Place<'p>) -> bool {
    let lambda = place.ancestors().take(2).find(|outer| matches!(outer.kind(), Kind::Lambda(_)));
    lambda.and_then(Place::parent).is_some_and(|call| is_log_call(resolver, call))
}
