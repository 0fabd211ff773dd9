//! Values that only reach a log, which no test should be asked to check.

use super::{roles, usage};
use crate::resolve::{Invocation, Place, Resolver};
use crate::syntax::{Kind, VariableForm};
use crate::types::Type;

/// How many of the project's own wrappers, or local variables, a value is followed through.
const MAX_STEPS: usize = 3;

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
    let is_action = |inner: &Place| {
        usage::stands_alone(*inner)
            && !matches!(
                inner.kind(),
                Kind::Block { .. }
                    | Kind::If { .. }
                    | Kind::Switch { .. }
                    | Kind::Jump(_)
                    | Kind::Variable(_)
            )
    };
    let mut actions = body.subtree().filter(is_action).peekable();
    let has_no_result = function.returns.is_none() || resolver.type_of(wrapper) == Type::Void;
    has_no_result
        && actions.peek().is_some()
        && actions.all(|action| logs(resolver, action, steps_left - 1))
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
                // A device method that is not a query acts on what it is given.
                let acts = |invocation: Invocation| {
                    invocation.class.api.is_some()
                        && !roles::has(&invocation.method.roles, roles::QUERY)
                };
                if resolver.invocation(parent).is_some_and(acts) {
                    return false;
                }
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
