//! A trap on entry to each method of a callback or listener.

use crate::api;
use crate::mutate::Rewrite;
use crate::mutate::device::implemented_method;
use crate::mutate::site::{Site, Subject, Visit};
use crate::source::Span;
use crate::syntax::Kind;
use crate::types::Type;

pub(super) fn sites(visit: &Visit) -> Option<Vec<Site>> {
    let (resolver, place) = (visit.resolver, visit.place);
    let (body, start) = match place.kind() {
        Kind::Function(function) => (function.body?, function.signature),
        Kind::Lambda(lambda) => (lambda.body, place.span().start),
        _ => return None,
    };
    let has_role = |class: &api::Class| visit.parameters.selects_role(&class.roles);
    let (class, method) = implemented_method(resolver, place, has_role)?;
    let rewrite = Rewrite::Trap { body, has_result: method.returns != Type::Void };
    let description = format!("{}.{} fails when it is reached", class.name.simple(), method.name);
    Some(vec![Subject::member(class, &method.name)?.site(
        Span::new(start, place.span().end),
        rewrite,
        description,
    )])
}
