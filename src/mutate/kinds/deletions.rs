//! Calls that are left out.

use crate::mutate::site::{Site, Subject, Visit, called, device_subject};
use crate::mutate::{Rewrite, roles, usage};
use crate::source::Span;
use crate::syntax::Kind;
use crate::types::Type;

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

/// The call with its semicolon, if it has one.
pub(super) fn statement_span(visit: &Visit) -> Span {
    visit
        .place
        .parent()
        .filter(|parent| matches!(parent.kind(), Kind::Statement(_)))
        .unwrap_or(visit.place)
        .span()
}

pub(super) fn sites(visit: &Visit) -> Option<Vec<Site>> {
    let subject = removable_call(visit)?;
    let rewrite = Rewrite::Skip { calls: vec![visit.place.node], links: Vec::new() };
    Some(vec![subject.site(
        statement_span(visit),
        rewrite,
        format!("{} is never called", called(visit.invocation?)),
    )])
}
