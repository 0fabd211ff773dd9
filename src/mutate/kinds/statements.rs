//! Statements of the app's own, around its device calls, that are left out.

use super::checks;
use super::deletions::{is_removable, statement_span};
use crate::mutate::device::{Action, Nature};
use crate::mutate::guards::Guard;
use crate::mutate::site::{Site, Subject, Visit, quoted};
use crate::mutate::{Rewrite, Target, logging, roles, usage};
use crate::resolve::Place;
use crate::syntax::{FunctionForm, Kind, VariableForm};

pub(super) fn sites(visit: &Visit, target: Target) -> Option<Vec<Site>> {
    let place = visit.place;
    if !matches!(place.kind(), Kind::Call(_) | Kind::Assign { .. }) || !usage::stands_alone(place) {
        return None;
    }
    let (subject, description) = match target {
        Target::Reset => reset(visit),
        Target::Wrapper => wrapper(visit),
        Target::HandOver => hand_over(visit),
        _ => timer(visit),
    }?;
    if matches!(place.kind(), Kind::Call(_)) && !is_removable(visit, place) {
        return None;
    }
    let rewrite = Rewrite::Skip { calls: vec![place.node], links: Vec::new() };
    Some(vec![subject.site(statement_span(visit.place), rewrite, description)])
}

fn never_called(call: Place) -> Option<String> {
    Some(format!("{} is never called", call.last_name()?))
}

fn own_callee<'p>(visit: &Visit<'_, 'p>) -> Option<Place<'p>> {
    let is_super =
        visit.place.receiver().is_some_and(|receiver| matches!(receiver.kind(), Kind::Super));
    visit
        .resolver
        .source_callee(visit.place)
        .filter(|callee| callee.function().is_some() && !is_super)
}

/// A field that gets a fixed value, or is emptied, where a device is released or reports back.
fn reset(visit: &Visit) -> Option<(Subject, String)> {
    let (resolver, code, place) = (visit.resolver, visit.code, visit.place);
    let field = match place.kind() {
        Kind::Assign { target, value, operator: None, .. } if is_fixed(visit, place.at(*value)) => {
            place.at(*target)
        }
        Kind::Call(call) if call.arguments.is_empty() && code.calls_role(place, roles::MODIFY) => {
            place.receiver()?
        }
        _ => return None,
    };
    // A flow or an atomic keeps its value behind a member.
    let is_field =
        |used| resolver.own_variable(used).is_some_and(|own| own.form == VariableForm::Field);
    let is_holder = field.last_name() == Some("value") && field.receiver().is_some_and(is_field);
    let is_own = field.receiver().is_none_or(|receiver| matches!(receiver.kind(), Kind::This(_)))
        && is_field(field);
    let function = place.ancestors().find(|outer| outer.function().is_some())?;
    if !(is_own || is_holder) || function.function()?.form != FunctionForm::Method {
        return None;
    }
    let block = place.ancestors().find(|outer| matches!(outer.kind(), Kind::Block { .. }))?;
    let starts = code.effects_in(block).any(|(_, effect)| effect.action == Action::Start);
    let released = code
        .effect_in(function, Action::Release, 0)
        .or_else(|| code.effect_in(block, Action::Release, 1));
    let released = released.filter(|_| !starts).map(|effect| effect.subject.clone());
    let is_cleared = match place.kind() {
        Kind::Assign { value, .. } => {
            let value = place.at(*value);
            !matches!(value.kind(), Kind::Literal(_))
                || matches!(
                    value.text().trim_end_matches(['L', 'f']),
                    "false" | "0" | "0.0" | "\"\""
                )
        }
        _ => true,
    };
    if !is_used_with_device(visit, if is_holder { field.receiver()? } else { field }, function) {
        return None;
    }
    let subject = released.or_else(|| {
        code.callback_behind(place).or_else(|| found_missing(visit, block)).filter(|_| is_cleared)
    })?;
    Some((subject, format!("{} is not reset", quoted(field))))
}

/// Whether a field holds a device's value, or other device code than `function` uses it.
fn is_used_with_device<'p>(visit: &Visit<'_, 'p>, field: Place<'p>, function: Place<'p>) -> bool {
    let code = visit.code;
    let is_device_code = |used: Place<'p>| {
        let member = used.ancestors().filter(|outer| outer.function().is_some()).last();
        member.is_some_and(|member| code.effects_in(member).next().is_some())
            || code.callback_behind(used).is_some()
    };
    let uses = field.file.root().subtree().filter(|used| used.last_name() == field.last_name());
    code.origin(field).is_some()
        || uses.filter(|used| !used.is_within(function)).any(is_device_code)
        || code.callback_behind(field).is_some()
}

/// The device's object that a block runs without, as in `if (gatt == null) { .. }`.
fn found_missing<'p>(visit: &Visit<'_, 'p>, block: Place<'p>) -> Option<Subject> {
    let is_statement = |outer: &Place| matches!(outer.kind(), Kind::Statement(_));
    let test = block.ancestors().find(|outer| !is_statement(outer))?.children().next()?;
    let ([value, null], if_null) = checks::equality(test)?;
    let is_for_null = matches!(null.kind(), Kind::Null)
        && Guard::of(test)?.branch(if_null).is_some_and(|branch| block.is_within(branch));
    Some(
        visit
            .code
            .origin(value)
            .filter(|origin| is_for_null && origin.nature == Nature::Object)?
            .subject,
    )
}

/// A literal, a constant, an enum's entry or an object.
fn is_fixed<'p>(visit: &Visit<'_, 'p>, value: Place<'p>) -> bool {
    let resolver = visit.resolver;

    matches!(value.kind(), Kind::Null | Kind::Literal(_))
        || value.tree().is_path(value.node)
            && (resolver.constant(value).is_some()
                || resolver.names_class(value)
                || resolver
                    .own_variable(value)
                    .is_some_and(|own| own.form == VariableForm::EnumEntry))
}

/// A call of the project's own function that releases a device, or that starts one on some paths
/// only. Any test of the usual path misses a start that is always due.
fn wrapper(visit: &Visit) -> Option<(Subject, String)> {
    let place = visit.place;
    let is_conditional = || {
        usage::ancestors_in_body(place).any(|outer| {
            matches!(outer.kind(), Kind::If { .. } | Kind::Case(_) | Kind::Catch { .. })
        })
    };
    let own = || {
        visit.code.effects_in(place).filter(|(call, _)| *call == place).map(|(_, effect)| effect)
    };
    // One that stops only to start anew is a start.
    let starts = own().any(|effect| effect.action == Action::Start);
    let effect = own().filter(|effect| effect.is_wrapped).find(|effect| match effect.action {
        Action::Start => effect.distance == 1 && is_conditional(),
        Action::Release => {
            effect.distance > 0 && (!starts || effect.distance == 1 && is_conditional())
        }
        _ => false,
    })?;
    // Removing the only call is as good as removing the device call itself.
    own_callee(visit)
        .filter(|&callee| !is_whole_function(place) && !visit.code.is_called_once(callee))?;
    Some((effect.subject.clone(), never_called(place)?))
}

/// Whether a call is all that a function does, which is then just another name for the callee.
/// An override is not, since a framework decides when that runs.
fn is_whole_function(call: Place) -> bool {
    let is_alone = |(child, parent): &(Place, Place)| {
        matches!(parent.kind(), Kind::Statement(_) | Kind::Block { .. })
            && parent.children().eq([*child])
    };
    let Some((_, holder)) = call.climb().find(|step| !is_alone(step)) else {
        return false;
    };
    let has_supertypes =
        |class: Place| matches!(class.kind(), Kind::Class(class) if !class.supertypes.is_empty());
    holder.function().is_some_and(|function| {
        let may_override = !call.dialect().marks_overrides_and_constants
            && !function.modifiers.is_private()
            && holder.parent().is_some_and(has_supertypes);
        !function.modifiers.is_override && !may_override
    })
}

/// A call in a device's callback that tells the rest of the app: through a listener of the
/// project's, or by resuming what waits for the answer.
fn hand_over(visit: &Visit) -> Option<(Subject, String)> {
    let (code, place) = (visit.code, visit.place);
    let is_listener =
        |callee: Place| callee.function().is_some_and(|function| function.body.is_none());
    let tells = code.calls_role(place, roles::DELIVER)
        || own_callee(visit).is_some_and(is_listener)
            && !logging::is_log_call(visit.resolver, place);
    Some((tells.then(|| code.callback_around(place))??, never_called(place)?))
}

/// A call that sets or cancels a timer whose task starts or releases a device.
fn timer<'p>(visit: &Visit<'_, 'p>) -> Option<(Subject, String)> {
    let (code, invocation) = (visit.code, visit.invocation?);
    let has = |role| roles::has(&invocation.method.roles, role);
    let mut tasks: Vec<_> = invocation
        .arguments
        .iter()
        .filter(|passed| passed.is_reference)
        .map(|passed| passed.value)
        .collect();
    // Any test of the usual path misses a start that is never scheduled.
    let (verb, least) = if has(roles::POST) {
        ("scheduled", Action::Release)
    } else if has(roles::CANCEL) {
        tasks.extend(visit.place.receiver());
        ("cancelled", Action::Start)
    } else {
        return None;
    };
    let subject = tasks.into_iter().find_map(|task| code.call_by_task(task, least))?;
    Some((subject, format!("the task is never {verb}")))
}
