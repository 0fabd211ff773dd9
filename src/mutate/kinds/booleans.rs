//! Boolean queries forced to a value, and boolean arguments negated.

use crate::mutate::site::{Site, Visit, called};
use crate::mutate::{Rewrite, usage};
use crate::syntax::Kind;
use crate::types::{Primitive, Type};

const BOOLEAN: Type = Type::Primitive(Primitive::Boolean);

pub(super) fn forced_results(visit: &Visit) -> Option<Vec<Site>> {
    let (invocation, subject) = visit.device_call()?;
    let (resolver, place) = (visit.resolver, visit.place);
    if resolver.primitive_of(place) != Some(Primitive::Boolean) || !usage::is_used(resolver, place)
    {
        return None;
    }
    let keeps_original = usage::is_needed_to_compile(resolver, place)
        || (place.dialect().checks_flow && usage::is_in_loop_condition(place));
    let forced = |value: &bool| {
        let rewrite =
            Rewrite::Constant { node: place.node, text: value.to_string(), keeps_original };
        subject
            .site(place.span(), rewrite, format!("{} is always {value}", called(invocation)))
            .variant(value)
    };
    Some(visit.parameters.values.iter().map(forced).collect())
}

pub(super) fn negated_arguments(visit: &Visit) -> Option<Vec<Site>> {
    let (invocation, subject) = visit.device_call()?;
    let booleans =
        invocation.arguments.iter().enumerate().filter(|(_, passed)| passed.ty == BOOLEAN);
    let sites = booleans.map(|(index, passed)| {
        let node = passed.value.node;
        let rewrite = match passed.value.kind() {
            Kind::Literal(_) => Rewrite::Constant {
                node,
                text: (passed.value.text() != "true").to_string(),
                keeps_original: false,
            },
            _ => Rewrite::Negate { node },
        };
        subject
            .site(
                passed.value.span(),
                rewrite,
                format!("argument {} of {} is negated", index + 1, called(invocation)),
            )
            .variant(index)
    });
    Some(sites.collect())
}
