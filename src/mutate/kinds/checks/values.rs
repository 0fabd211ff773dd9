//! Checks of the values in a device's answer, and of the app's own state.

use super::{Forced, equality};
use crate::api::Constant;
use crate::mutate::device::{Action, Nature, Origin};
use crate::mutate::guards::Guard;
use crate::mutate::site::Visit;
use crate::mutate::{families, roles};
use crate::resolve::Place;
use crate::syntax::{BinaryOperator, Kind, VariableForm};
use crate::types::Primitive;

/// A test of a reading's range, of a payload's length or of whether a result is empty.
pub(super) fn reading<'p>(visit: &Visit<'_, 'p>, guard: Guard<'p>) -> Option<Forced> {
    let (code, place) = (visit.code, visit.place);
    let is_number = |side: &Place<'p>| {
        code.origin(*side).filter(|origin| match origin.nature {
            Nature::Reading => true,
            Nature::Code | Nature::Detail => equality(place).is_none(),
            Nature::Object | Nature::Payload => false,
        })
    };
    let origin = match place.kind() {
        Kind::Binary { operator, left, right, .. } if operator.gives_boolean() => {
            let sides = [left, right].map(|side| place.at(*side));
            let is_membership = matches!(operator, BinaryOperator::Contains { .. });
            if sides.iter().any(|side| matches!(side.kind(), Kind::Null)) {
                return None;
            }
            sides[..if is_membership { 1 } else { 2 }]
                .iter()
                .find_map(is_number)
                .filter(|origin| !is_membership || origin.nature == Nature::Reading)?
        }
        // Such as `isNaN()` and `isEmpty()`. A device's own queries are forced by another kind.
        Kind::Call(call)
            if call.arguments.is_empty() && visit.resolver.source_callee(place).is_none() =>
        {
            let is_emptiness = call.callee.name.ends_with("Empty");
            code.origin(place.receiver()?).filter(|origin| match origin.nature {
                Nature::Reading => true,
                Nature::Payload | Nature::Detail => is_emptiness,
                Nature::Object | Nature::Code => false,
            })?
        }
        // The app's own judgement of a reading, which lets it drop one.
        Kind::Call(call) if guard.value_that_avoids_failure(code).is_some() => {
            visit.resolver.source_callee(place)?;
            let mut arguments = call.arguments.iter().map(|argument| place.at(argument.value));
            arguments.find_map(|value| {
                code.origin(value).filter(|origin| is_measured(visit, value, origin))
            })?
        }
        _ => return None,
    };
    Some((origin.subject, guard.passing_value(code)?))
}

/// A number or a payload from a device, or an object that holds its readings.
fn is_measured<'p>(visit: &Visit<'_, 'p>, value: Place<'p>, origin: &Origin) -> bool {
    let classes = visit.resolver.library_classes(&visit.resolver.type_of(value));
    let mut methods = classes.first().into_iter().flat_map(|class| &class.methods);
    matches!(origin.nature, Nature::Reading | Nature::Payload)
        || methods.any(|method| method.reading.is_some())
}

/// A test of which device, service or sensor an answer is from.
pub(super) fn identity<'p>(visit: &Visit<'_, 'p>, guard: Guard<'p>) -> Option<Forced> {
    let (sides, if_equal) = equality(visit.place)?;
    let is_other_check = |side: Place<'p>| {
        let family =
            families::constant_at(visit.resolver, side).map(|(family, _)| family.role.as_str());
        matches!(side.kind(), Kind::Null)
            || visit.resolver.primitive_of(side) == Some(Primitive::Boolean)
            || matches!(family, Some(roles::OUTCOME | roles::STATE))
    };
    let is_identity = |nature| matches!(nature, Nature::Detail | Nature::Object);
    let origin = sides
        .into_iter()
        .find_map(|side| visit.code.origin(side).filter(|origin| is_identity(origin.nature)))?;
    // In a chain of such tests, any test of a later branch notices an earlier one that takes everything.
    let next = guard.otherwise.and_then(|branch| branch.tree().result(branch.node));
    if next.is_some_and(|next| matches!(guard.statement.at(next).kind(), Kind::If { .. })) {
        return None;
    }
    let is_of_answer = visit.code.callback_behind(guard.statement).is_some();
    (is_of_answer && !sides.into_iter().any(is_other_check)).then_some((origin.subject, if_equal))
}

/// A test of the app's own fields that keeps a device call, or a callback's work, from running.
pub(super) fn own_state<'p>(visit: &Visit<'_, 'p>, guard: Guard<'p>) -> Option<Forced> {
    let (resolver, code, place) = (visit.resolver, visit.code, visit.place);
    let tested = equality(place).map_or(place, |([left, _], _)| left);
    // A field is often copied to a local, which cannot change in between.
    let copy = resolver
        .declaration_of(tested)
        .filter(|local| local.variable().is_some_and(|own| own.form == VariableForm::Local));
    let copied = copy.and_then(|local| Some(local.at(local.variable()?.value?)));
    let tested = copied.map_or(tested, |value| match value.kind() {
        Kind::Cast { value: inner, .. } => value.at(*inner),
        _ => value,
    });
    let field = |used| resolver.own_variable(used).filter(|own| own.form == VariableForm::Field);
    let is_state = match tested.kind() {
        Kind::Name(_) | Kind::Member(_) if field(tested).is_some() => {
            field(tested).is_some_and(|own| !own.modifiers.is_final || own.value.is_none())
        }
        Kind::Call(call) if call.callee.receiver.is_none() => {
            call.arguments.is_empty() && resolver.source_callee(tested).is_some()
        }
        // What a collection, a flow or an atomic holds.
        _ => tested.receiver().is_some_and(|holder| {
            let is_fixed = |input| matches!(resolver.constant(input), Some(Constant::Text(_)));
            field(holder).is_some()
                && resolver.source_callee(tested).is_none()
                && !tested.children().any(is_fixed)
        }),
    };
    let is_of_device = || {
        code.effects_in(place).next().is_some()
            || place.subtree().any(|inner| code.origin(inner).is_some())
    };
    // A callback may come when anything that it needs has gone.
    let is_null_test =
        equality(place).is_some_and(|([_, right], _)| matches!(right.kind(), Kind::Null));
    let is_state =
        is_state || is_null_test && copy.is_some() && code.callback_around(place).is_some();
    if !is_state || guard.corrects_what_it_checks() || is_of_device() {
        return None;
    }
    match guard.value_that_acts(code, 1) {
        // A second release is mostly harmless, and a wrapper has its own guard.
        Some((_, effect)) if effect.action == Action::Release && effect.distance > 0 => None,
        Some((value, effect)) => Some((effect.subject, value)),
        None if guard.leaves_early() => {
            Some((code.callback_behind(place)?, guard.passing_value(code)?))
        }
        None if guard.otherwise.is_none() && is_null_test => {
            Some((code.callback_around(place)?, guard.passing_value(code)?))
        }
        None => None,
    }
}
