//! One getter in the place of another of the same type.

use crate::api::Method;
use crate::mutate::site::{Site, Visit};
use crate::mutate::{Rewrite, roles, usage};
use crate::resolve::InvocationForm;
use crate::syntax::Kind;
use crate::types::{Primitive, Type};

pub(super) fn sites(visit: &Visit) -> Option<Vec<Site>> {
    let (invocation, subject) = visit.device_call()?;
    let (class, original, place) = (invocation.class, invocation.method, visit.place);
    let is_super = place.receiver().is_some_and(|receiver| matches!(receiver.kind(), Kind::Super));
    let is_ambiguous = invocation.arguments.iter().any(|passed| passed.parameter.is_none());
    if matches!(original.returns, Type::Void | Type::Primitive(Primitive::Boolean))
        || is_ambiguous
        || !usage::is_used(visit.resolver, place)
    {
        return None;
    }
    let is_alike = |other: &&Method| {
        other.can_replace(original)
            && other.throws == original.throws
            && other.name != original.name
    };
    let is_usable = |other: &&Method| {
        other.is_public
            && visit.parameters.selects_role(&other.roles)
            && !roles::has(&other.roles, roles::IDENTITY)
            && visit.is_available(class, other.since)
    };
    let possible = class
        .methods
        .iter()
        .filter(is_alike)
        .filter(is_usable)
        .map(|other| (other.name.as_str(), other));
    // Without a receiver, a name means the object's member only if nothing nearer has that name.
    let in_reach = possible.filter(|(_, other)| {
        place.receiver().is_some()
            || (!other.is_static && visit.resolver.is_free_name(place, &invocation.respell(other)))
    });
    let must_not_be_null = invocation.form == InvocationForm::Getter
        && !original.is_nullable
        && !place.tree().member(place.node).is_some_and(|member| member.is_safe);
    let site = |other: &Method| {
        let assertion = if must_not_be_null && other.is_nullable { "!!" } else { "" };
        let rewrite = Rewrite::Rename {
            node: place.node,
            name: invocation.respell(other) + assertion,
            has_instance: !original.is_static && !is_super && place.receiver().is_some(),
        };
        subject
            .site(place.span(), rewrite, format!("{} instead of {}", other.name, original.name))
            .variant(&other.name)
    };
    Some(
        visit
            .choose(&subject, &original.confused_with, in_reach.collect())
            .into_iter()
            .map(site)
            .collect(),
    )
}
