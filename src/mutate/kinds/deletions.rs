//! Calls that are left out.

use crate::mutate::site::{Site, Subject, Visit, called, device_subject};
use crate::mutate::{Rewrite, roles, usage};
use crate::resolve::Place;
use crate::source::Span;
use crate::syntax::Kind;
use crate::types::{Primitive, Type};

/// A call with a role that the operator selects, whose result nothing needs.
pub(super) fn removable_call(visit: &Visit) -> Option<Subject> {
    let invocation = visit
        .invocation
        .filter(|invocation| visit.parameters.selects_role(&invocation.method.roles))?;
    let is_needed =
        invocation.method.returns != Type::Void && usage::is_used(visit.resolver, visit.place);
    if !matches!(visit.place.kind(), Kind::Call(_))
        || !usage::stands_alone(visit.place)
        || is_needed
    {
        return None;
    }
    if !roles::has(&invocation.method.roles, roles::MODIFY) {
        return device_subject(invocation);
    }
    // A collection is the device's only when a device method hands it out to be changed.
    let source = visit.resolver.invocation(visit.place.receiver()?)?;
    device_subject(&source).filter(|_| roles::has(&source.method.roles, roles::EXPOSE))
}

/// A call with its semicolon, if it has one.
pub(super) fn statement_span(call: Place) -> Span {
    call.parent()
        .filter(|parent| matches!(parent.kind(), Kind::Statement(_)))
        .unwrap_or(call)
        .span()
}

pub(super) fn sites(visit: &Visit) -> Option<Vec<Site>> {
    let never = format!("{} is never called", called(visit.invocation?));
    let skip = |call: Place| Rewrite::Skip { calls: vec![call.node], links: Vec::new() };
    if let Some(subject) = removable_call(visit).or_else(|| registration(visit)) {
        return Some(vec![subject.site(statement_span(visit.place), skip(visit.place), never)]);
    }
    let (resolver, place) = (visit.resolver, visit.place);
    let (_, subject) = visit.device_call().filter(|_| matches!(place.kind(), Kind::Call(_)))?;
    let chain = std::iter::successors(Some(place), |link| link.selected_by()).last()?;
    if matches!(chain.kind(), Kind::Call(_)) && is_removable(visit, chain) {
        return Some(vec![subject.site(statement_span(chain), skip(chain), never)]);
    }
    let is_safe = place.tree().member(place.node)?.is_safe;
    (resolver.primitive_of(place) == Some(Primitive::Boolean) && !is_safe).then(|| {
        let keeps_original = usage::is_needed_to_compile(resolver, place)
            || (place.dialect().checks_flow && usage::is_in_loop_condition(place));
        let rewrite =
            Rewrite::Constant { node: place.node, text: true.to_string(), keeps_original };
        vec![subject.site(place.span(), rewrite, format!("{never}, and seems to succeed"))]
    })
}

/// Whether a call is a whole statement, or a whole body whose value nothing needs.
pub(super) fn is_removable<'p>(visit: &Visit<'_, 'p>, call: Place<'p>) -> bool {
    usage::stands_alone(call)
        && (visit.resolver.type_of(call) == Type::Void || !usage::is_used(visit.resolver, call))
}

/// A call that registers or unregisters a receiver of a device's broadcasts.
fn registration(visit: &Visit) -> Option<Subject> {
    let invocation = visit.invocation?;
    let own = &invocation.method.roles;
    if !roles::has(own, roles::REGISTER)
        || !visit.parameters.selects_role(own)
        || !is_removable(visit, visit.place)
    {
        return None;
    }
    let api = visit.code.registered_by(invocation)?.api;
    Some(Subject { api, name: format!("{}.{}", invocation.class.name, invocation.method.name) })
}
