//! Guards against a device's null that are gone.

use super::{equality, forced};
use crate::mutate::device::{Action, Nature};
use crate::mutate::guards::{Guard, is_stable};
use crate::mutate::site::{Site, Subject, Visit, device_subject, quoted};
use crate::mutate::{Rewrite, roles};
use crate::resolve::Place;
use crate::source::Span;
use crate::syntax::{BinaryOperator, JumpForm, Kind, VariableForm};

pub(super) fn sites(visit: &Visit) -> Option<Vec<Site>> {
    let place = visit.place;
    let value = guarded_value(place)?;
    let subject = source_of(visit, value).or_else(|| taken_by(visit, value))?;
    let scope = place
        .ancestors()
        .find(|outer| matches!(outer.kind(), Kind::Function(_) | Kind::Class(_) | Kind::File))?;
    // One test with a null meets every guard of that value in a function.
    let is_earlier = |other: Place| {
        other.span().start < place.span().start
            && guarded_value(other).is_some_and(|own| own.text() == value.text())
    };
    if scope.subtree().any(is_earlier) {
        return None;
    }
    if !place.dialect().has_smart_casts {
        return Some(vec![forced(visit, &subject, !equality(place)?.1)?]);
    }
    Some(vec![asserted(visit, &subject, value)])
}

/// Kotlin's guard here, throwing if `value` is null. Without the guard the code would not compile.
pub(super) fn asserted<'p>(visit: &Visit<'_, 'p>, subject: &Subject, value: Place<'p>) -> Site {
    let place = visit.place;
    let may_be_smart_cast = is_stable(visit.resolver, value);
    let rewrite =
        Rewrite::AssertNotNull { value: value.node, guard: place.node, may_be_smart_cast };
    let span = match place.tree().member(place.node) {
        Some(member) => Span::new(place.span().start, member.name_span.end),
        None => place.span(),
    };
    subject.site(span, rewrite, format!("{} is taken to be never null", quoted(value)))
}

/// The value that `?.`, `?:` or a comparison in an `if` lets be null. Not one that is created when
/// it is null, nor one whose null is an error anyway.
fn guarded_value(guard: Place<'_>) -> Option<Place<'_>> {
    let throws = |code: Place| {
        let last = code.tree().result(code.node).map(|node| code.at(node).kind());
        matches!(last, Some(Kind::Jump(jump)) if jump.form == JumpForm::Throw)
    };
    match guard.kind() {
        Kind::Binary { operator: BinaryOperator::Elvis, left, right, .. } => {
            let value = guard.at(*left);
            let is_guarded_again =
                value.tree().member(value.node).is_some_and(|member| member.is_safe);
            (!throws(guard.at(*right)) && !is_guarded_again).then_some(value)
        }
        Kind::Binary { .. } => {
            let ([value, null], if_null) = equality(guard)?;
            let (value, null) =
                if matches!(value.kind(), Kind::Null) { (null, value) } else { (value, null) };
            let test = Guard::of(guard).filter(|_| matches!(null.kind(), Kind::Null))?;
            let on_null = test.branch(if_null);
            let creates =
                |inner: Place| inner.tree().is_written(inner.node) && inner.text() == value.text();
            let is_handled =
                on_null.is_none_or(|branch| !throws(branch) && !branch.subtree().any(creates));
            let is_only_for_null = on_null.is_some() && test.governed(!if_null).is_empty();
            (is_handled && !is_only_for_null).then_some(value)
        }
        _ => {
            let value = guard
                .receiver()
                .filter(|_| guard.tree().member(guard.node).is_some_and(|member| member.is_safe))?;
            // The first `?.` of a chain stands for the others.
            value.tree().member(value.node).is_none_or(|member| !member.is_safe).then_some(value)
        }
    }
}

/// What a value is of, if a device can leave it null.
fn source_of<'p>(visit: &Visit<'_, 'p>, value: Place<'p>) -> Option<Subject> {
    let (resolver, code) = (visit.resolver, visit.code);
    // The null of `as?`, `takeIf` or `find` is the app's own doing.
    let is_cast = matches!(value.without_parentheses().kind(), Kind::Cast { is_safe: true, .. });
    if is_cast && code.origin(value.without_parentheses().children().next()?).is_none()
        || resolver.standard_function(value).is_some()
    {
        return None;
    }
    let Some(origin) = code.origin(value) else {
        // The app's own wrapper of a device is null whenever that is gone.
        let mut own = code.effects_in(visit.place).filter(|(call, _)| *call == visit.place);
        let (_, effect) = own.find(|(_, own)| own.is_wrapped && own.action >= Action::Command)?;
        return resolver.own_variable(value).map(|_| effect.subject.clone());
    };
    let declared = resolver.declaration_of(value);
    // Kotlin's tools declare a callback's parameters as nullable, though the platform passes no null.
    let is_given = declared.is_some_and(|declared| {
        declared.variable().is_some_and(|own| own.form == VariableForm::Parameter)
            && declared
                .parent()
                .is_some_and(|function| code.implemented_callback(function).is_some())
    });
    let is_apps_own =
        resolver.library_classes(&resolver.type_of(value)).first().is_some_and(|class| {
            [roles::CALLBACK, roles::LISTENER, roles::CONFIGURABLE]
                .iter()
                .any(|role| roles::has(&class.roles, role))
                && !class.methods.iter().any(|method| method.reading.is_some())
        });
    // A boxed number in a field is null until the app has stored one.
    let is_remembered = resolver.primitive_of(value).is_some()
        && resolver.own_variable(value).is_some_and(|own| own.form == VariableForm::Field);
    let is_answer = matches!(origin.nature, Nature::Object | Nature::Payload)
        || declared.is_some() && !is_remembered
        || matches!(value.kind(), Kind::Assign { .. })
        || code.invocation(value).is_some_and(|call| {
            device_subject(&call).is_some() || roles::has(&call.method.roles, roles::READ_EXTRA)
        });
    (is_answer && !is_apps_own && !(is_given && value.dialect().has_smart_casts))
        .then_some(origin.subject)
}

/// The device call that is given a value if that is not null, and does nothing else.
fn taken_by<'p>(visit: &Visit<'_, 'p>, value: Place<'p>) -> Option<Subject> {
    let branch = Guard::of(visit.place)?.branch(!equality(visit.place)?.1)?;
    let call = branch.at(branch.tree().result(branch.node)?);
    let invocation = visit.code.invocation(call)?;
    let is_given = invocation.arguments.iter().any(|passed| passed.value.text() == value.text());
    let is_alone = !matches!(branch.kind(), Kind::Block { .. }) || branch.children().count() == 1;
    device_subject(&invocation).filter(|_| is_given && is_alone)
}
