//! A trap on entry to each method of a callback or listener.

use crate::api;
use crate::mutate::site::{Site, Subject, Visit};
use crate::mutate::{Rewrite, roles};
use crate::resolve::Place;
use crate::source::Span;
use crate::syntax::{Function, FunctionForm, Kind};
use crate::types::Type;

pub(super) fn sites(visit: &Visit) -> Option<Vec<Site>> {
    let (resolver, place) = (visit.resolver, visit.place);
    let (ty, body, start) = match place.kind() {
        Kind::Function(function)
            if function.form == FunctionForm::Method
                && !function.modifiers.is_static
                && function.receiver.is_none() =>
        {
            (resolver.own_type(place.parent()?), function.body?, function.signature)
        }
        Kind::Lambda(lambda) => (resolver.expected_type(place), lambda.body, place.span().start),
        _ => return None,
    };
    let classes = resolver
        .library_classes(&ty)
        .into_iter()
        .filter(|class| visit.parameters.selects_role(&class.roles));
    let mut methods =
        classes.flat_map(|class| class.methods.iter().map(move |method| (class, method)));
    let (class, method) = methods.find(|(_, method)| match place.kind() {
        _ if method.is_static || roles::has(&method.roles, roles::IDENTITY) => false,
        Kind::Function(function) => overrides(visit, place, function, method),
        _ => method.is_abstract,
    })?;
    let rewrite = Rewrite::Trap { body, has_result: method.returns != Type::Void };
    let description = format!("{}.{} fails when it is reached", class.name.simple(), method.name);
    Some(vec![Subject::member(class, &method.name)?.site(
        Span::new(start, place.span().end),
        rewrite,
        description,
    )])
}

fn overrides<'p>(
    visit: &Visit<'_, 'p>,
    place: Place<'p>,
    function: &Function,
    method: &api::Method,
) -> bool {
    let is_same = |(&own, theirs): (&crate::syntax::NodeId, &api::Parameter)| match (
        &visit.resolver.type_of(place.at(own)),
        &theirs.ty,
    ) {
        (Type::Unknown, _) | (_, Type::Variable(_)) => true,
        (Type::Class(own, _), Type::Class(theirs, _)) => own == theirs,
        (Type::Array(_), Type::Array(_)) => true,
        (own, theirs) => own == theirs,
    };
    function.name == method.name
        && function.parameters.len() == method.parameters.len()
        && function.parameters.iter().zip(&method.parameters).all(is_same)
}
