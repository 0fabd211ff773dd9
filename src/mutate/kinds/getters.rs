//! One getter in the place of another of the same type.

use crate::api::{Class, Field, Method};
use crate::mutate::site::{Site, Subject, Visit};
use crate::mutate::{Rewrite, roles, usage};
use crate::resolve::{InvocationForm, Symbol};
use crate::syntax::Kind;
use crate::types::{Primitive, Type};

pub(super) fn sites(visit: &Visit) -> Option<Vec<Site>> {
    let (invocation, subject) = visit.device_call()?;
    let (class, original, place) = (invocation.class, invocation.method, visit.place);
    let is_super = place.receiver().is_some_and(|receiver| matches!(receiver.kind(), Kind::Super));
    let is_ambiguous = invocation.arguments.iter().any(|passed| passed.parameter.is_none());
    if is_ambiguous || !usage::is_used(visit.resolver, place) {
        return None;
    }
    let possible = alike(visit, class, original).map(|other| (other.name.as_str(), other));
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

/// The getters that could take the place of `original`.
pub(super) fn alike<'c>(
    visit: &Visit,
    class: &'c Class,
    original: &Method,
) -> impl Iterator<Item = &'c Method> {
    let has_value = !matches!(original.returns, Type::Void | Type::Primitive(Primitive::Boolean));
    let is_alike = move |other: &&Method| {
        other.can_replace(original)
            && other.throws == original.throws
            && other.name != original.name
    };
    let is_usable = move |other: &&Method| {
        other.is_public
            && visit.parameters.selects_role(&other.roles)
            && !roles::has(&other.roles, roles::IDENTITY)
            && visit.is_available(class, other.since)
    };
    class.methods.iter().filter(move |_| has_value).filter(is_alike).filter(is_usable)
}

/// The same for a reading that is a field.
pub(super) fn fields(visit: &Visit) -> Option<Vec<Site>> {
    let (resolver, place) = (visit.resolver, visit.place);
    let may_be_field =
        place.receiver().is_some() && resolver.program.name_filter.may_name_field(place);
    let Symbol::Field(class, original) = may_be_field.then(|| resolver.symbol(place))? else {
        return None;
    };
    let is_read = |field: &Field| !field.is_static && visit.parameters.selects_role(&field.roles);
    if !is_read(original)
        || usage::is_written(place)
        || original.ty == Type::Primitive(Primitive::Boolean)
    {
        return None;
    }
    let subject = Subject::member(class, &original.name)?;
    let possible = class.fields.iter().filter(|other| {
        is_read(other)
            && other.ty == original.ty
            && other.name != original.name
            && visit.is_available(class, other.since)
    });
    let possible = possible.map(|other| (other.name.as_str(), other));
    let site = |other: &Field| {
        let rewrite =
            Rewrite::Rename { node: place.node, name: other.name.to_string(), has_instance: true };
        let description = format!("{} instead of {}", other.name, original.name);
        subject.site(place.span(), rewrite, description).variant(&other.name)
    };
    Some(
        visit
            .choose(&subject, &original.confused_with, possible.collect())
            .into_iter()
            .map(site)
            .collect(),
    )
}
