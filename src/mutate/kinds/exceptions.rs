//! Handlers of a device's exceptions that pass them on.

use super::deletions::is_removable;
use crate::api;
use crate::mutate::device::{Action, Effect, Nature};
use crate::mutate::site::{Site, Subject, Visit};
use crate::mutate::{Rewrite, logging, roles};
use crate::resolve::Place;
use crate::source::Span;
use crate::syntax::{JumpForm, Kind};

pub(super) fn sites(visit: &Visit) -> Option<Vec<Site>> {
    let site = match visit.place.kind() {
        Kind::Catch { body } => caught(visit, visit.place.at(*body)),
        Kind::Call(call) => {
            let lambda = visit.place.at(call.arguments.last()?.value);
            captured(visit, lambda).or_else(|| listened_for(visit, lambda))
        }
        _ => None,
    };
    Some(vec![site?])
}

fn ends_by_throwing(body: Place) -> bool {
    let last = body.tree().result(body.node).map(|node| body.at(node).kind());
    matches!(last, Some(Kind::Jump(jump)) if jump.form == JumpForm::Throw)
}

/// A device call in some code, or a use of a stream that a device has handed out.
fn device_call_in<'p>(visit: &Visit<'_, 'p>, tried: Place<'p>) -> Option<Subject> {
    let code = visit.code;
    // The getters of readings and settings, in an object or a class, do not reach the device.
    let asks_device = |(call, effect): &&(Place<'p>, Effect)| {
        let holds_values = |class: &api::Class| {
            roles::has(&class.roles, roles::CONFIGURABLE)
                || class.methods.iter().any(|method| method.reading.is_some())
        };
        effect.action == Action::Query
            && code.invocation(*call).is_some_and(|own| {
                !(holds_values(own.class) || own.method.is_static)
                    || roles::has(&own.method.roles, roles::PAYLOAD)
            })
    };
    let effect = code
        .effect_in(tried, Action::Command, usize::MAX)
        .or_else(|| code.effects_in(tried).find(asks_device).map(|(_, effect)| effect));
    effect.map(|effect| effect.subject.clone()).or_else(|| reads_stream(visit, tried))
}

/// The device whose stream or buffer some code calls.
fn reads_stream<'p>(visit: &Visit<'_, 'p>, tried: Place<'p>) -> Option<Subject> {
    let code = visit.code;
    let receivers = tried
        .subtree()
        .filter(|inner| matches!(inner.kind(), Kind::Call(_)))
        .filter_map(Place::receiver);
    let mut origins = receivers.filter_map(|receiver| code.origin(receiver));
    origins.find(|origin| origin.nature == Nature::Payload).map(|origin| origin.subject)
}

fn calls_only_device<'p>(visit: &Visit<'_, 'p>, statement: Place<'p>) -> bool {
    let Kind::Try { body, .. } = statement.kind() else {
        return false;
    };
    let mut calls = statement
        .at(*body)
        .subtree()
        .filter(|inner| matches!(inner.kind(), Kind::Call(_) | Kind::New(_)));
    let is_direct = |call| visit.code.invocation(call).is_some_and(|own| own.class.api.is_some());
    calls.all(|call| is_direct(call) || logging::is_log_call(visit.resolver, call))
}

fn caught<'p>(visit: &Visit<'_, 'p>, body: Place<'p>) -> Option<Site> {
    let (resolver, clause) = (visit.resolver, visit.place);
    let statement = clause.parent()?;
    let mut tried =
        statement.children().take_while(|part| !matches!(part.kind(), Kind::Catch { .. }));
    let subject =
        tried.find_map(|part| device_call_in(visit, part)).filter(|_| !ends_by_throwing(body))?;
    let variable = clause.children().next()?;
    let classes = resolver.library_classes(&resolver.type_of(variable));
    let is_unchecked =
        classes.iter().any(|class| class.name.as_str() == "java.lang.RuntimeException");
    let may_come_from_device = |class: &api::Class| {
        let is_declared = |inner| {
            let invocation = visit.code.invocation(inner).filter(|call| call.class.api.is_some());
            invocation.is_some_and(|call| call.method.throws.contains(&class.name))
        };
        // A checked exception must come from a call that declares it, or from the app's code or a stream.
        let is_general = is_unchecked
            || matches!(class.name.as_str(), "java.lang.Exception" | "java.lang.Throwable");
        let is_passed_on = visit.code.effect_in(statement, Action::Command, usize::MAX).is_some()
            || reads_stream(visit, statement).is_some();
        roles::has(&class.roles, roles::FAILURE)
            && !roles::has(&class.roles, roles::UNRELATED)
            && (is_general || is_passed_on)
            || statement.subtree().any(is_declared)
    };
    let is_possible = match classes.first() {
        _ if resolver.source_class(&resolver.type_of(variable)).is_some() => true,
        Some(class) => may_come_from_device(class),
        // An unknown exception is the device's if nothing else in the `try` can throw it.
        None => variable.text().contains('|') || calls_only_device(visit, statement),
    };
    if !is_possible {
        return None;
    }
    let name = &variable.variable()?.name;
    let rewrite = Rewrite::Throw {
        body: body.node,
        exception: (name != "_").then(|| name.clone()),
        is_wrapped: clause.dialect().checks_flow && !is_unchecked,
    };
    let what = resolver
        .type_of(variable)
        .class_name()
        .map_or("exception".to_owned(), |name| name.simple().to_owned());
    Some(subject.site(
        Span::new(clause.span().start, body.span().start + 1),
        rewrite,
        format!("the {what} is not handled"),
    ))
}

/// Kotlin's `runCatching { .. }`, unless its failure is thrown again at once.
fn captured<'p>(visit: &Visit<'_, 'p>, lambda: Place<'p>) -> Option<Site> {
    let place = visit.place;
    let mut chain = std::iter::successors(place.selected_by(), |link| link.selected_by());
    if place.last_name()? != "runCatching"
        || visit.resolver.standard_function(place).is_none()
        || chain.any(|link| link.last_name() == Some("getOrThrow"))
    {
        return None;
    }
    let rewrite = Rewrite::ThrowFailure { call: place.node };
    Some(device_call_in(visit, lambda)?.site(
        place.span(),
        rewrite,
        "the exception is not handled".to_owned(),
    ))
}

/// A listener to the failure of a device's task or stream, such as `catch` on a flow.
fn listened_for<'p>(visit: &Visit<'_, 'p>, listener: Place<'p>) -> Option<Site> {
    let place = visit.place;
    let method = visit.invocation?.method;
    let subject =
        roles::has(&method.roles, roles::RECOVER).then(|| visit.code.source_of_chain(place))??;
    let rethrows = matches!(listener.kind(), Kind::Lambda(lambda) if ends_by_throwing(listener.at(lambda.body)));
    // Without its only link, a statement would be a bare name.
    let is_whole = is_removable(visit, place) && place.tree().is_path(place.receiver()?.node);
    let (calls, links) =
        if is_whole { (vec![place.node], Vec::new()) } else { (Vec::new(), vec![place.node]) };
    let rewrite = Rewrite::Skip { calls, links };
    let span = Span::new(place.tree().member(place.node)?.dot, place.span().end);
    (!rethrows).then(|| {
        subject.site(span, rewrite, format!("the failure is not handled by {}", method.name))
    })
}
