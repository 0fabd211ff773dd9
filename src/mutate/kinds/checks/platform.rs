//! Checks of what the phone allows: a permission, or the API level.

use super::{Forced, equality, forced};
use crate::api::Constant;
use crate::mutate::device::Action;
use crate::mutate::guards::Guard;
use crate::mutate::roles;
use crate::mutate::site::{Site, Visit};
use crate::resolve::Place;
use crate::syntax::{BinaryOperator, Kind, Order};

pub(super) fn permission<'p>(visit: &Visit<'_, 'p>, guard: Option<Guard<'p>>) -> Option<Forced> {
    let (resolver, code, place) = (visit.resolver, visit.code, visit.place);
    let Some((sides, if_equal)) = equality(place) else {
        // A function of the project's that checks a permission, and does no more.
        let (guard, effect) = (guard?, code.permission_in(place)?);
        resolver
            .source_callee(place)
            .filter(|_| code.effect_in(place, Action::Command, usize::MAX).is_none())?;
        let acting =
            guard.value_that(code, |own| own.action >= Action::Query).map(|(value, _)| value);
        return Some((effect.subject.clone(), acting?));
    };
    let grant = |side| {
        let (_, field) = resolver.library_field(side)?;
        let has = |role| roles::has(&field.roles, role);
        (has(roles::GRANTED) || has(roles::DENIED)).then(|| has(roles::GRANTED))
    };
    let is_granted = sides.into_iter().find_map(grant)?;
    // The answer may have been kept in a variable.
    let kept = sides.into_iter().filter_map(|side| resolver.declaration_of(side));
    let asked: Vec<_> = kept.flat_map(|variable| code.values_of(variable)).chain([place]).collect();
    let is_text = |inner: Place<'p>| matches!(resolver.constant(inner), Some(Constant::Text(_)));
    let names_permission = asked.iter().flat_map(|own| own.subtree()).any(is_text);
    // A check of a permission that it is given serves those that the code around it names.
    let around = || {
        let is_scope = |outer: &Place| matches!(outer.kind(), Kind::Function(_) | Kind::File);
        let mut scopes = place.ancestors().filter(is_scope);
        scopes.find_map(|scope| code.permission_in(scope)).filter(|_| !names_permission)
    };
    let named = asked.iter().find_map(|&own| code.permission_in(own));
    Some((named.or_else(around)?.subject.clone(), is_granted == if_equal))
}

/// Each branch of a test of the API level that uses a device is taken at every level.
pub(super) fn levels<'p>(visit: &Visit<'_, 'p>, guard: Guard<'p>) -> Option<Vec<Site>> {
    let (resolver, place) = (visit.resolver, visit.place);
    let Kind::Binary { operator: BinaryOperator::Order(order), left, right, .. } = place.kind()
    else {
        return None;
    };
    let is_level = |node| {
        resolver
            .library_field(place.at(node))
            .is_some_and(|(_, field)| roles::has(&field.roles, roles::LEVEL))
    };
    let is_left = is_level(*left);
    if !is_left && !is_level(*right) {
        return None;
    }
    let if_newer = matches!(order, Order::Greater | Order::GreaterOrEqual) == is_left;
    let is_inclusive = matches!(order, Order::GreaterOrEqual | Order::Less) == is_left;
    let is_settled = match resolver.constant(place.at(if is_left { *right } else { *left })) {
        Some(Constant::Integer(level)) => {
            level + i64::from(!is_inclusive) <= i64::from(visit.min_sdk)
        }
        _ => false,
    };
    let effects = |value| {
        let all = guard.governed(value).into_iter().flat_map(|part| visit.code.effects_in(part));
        let direct = all.map(|(_, effect)| effect).filter(|effect| {
            effect.distance == 0
                || effect.distance == 1 && effect.is_wrapped && effect.action == Action::Start
        });
        Vec::from_iter(direct.filter(|effect| effect.action >= Action::Permission))
    };
    let (newer, mut older) = (effects(if_newer), effects(!if_newer));
    // The older way mostly works on, unless it asks for other permissions or starts something else.
    older.retain(|own| {
        !matches!(own.action, Action::Query | Action::Command)
            && newer.iter().all(|other| other.subject.name != own.subject.name)
    });
    let branches = [(if_newer, newer), (!if_newer, older)].into_iter();
    let branches = branches.filter_map(|(value, effects)| Some((value, &effects.first()?.subject)));
    let site = |(value, subject)| {
        let site = forced(visit, subject, value)?;
        Some(site.skipped_if(
            is_settled && value == if_newer,
            "the module's minSdk already decides the check",
        ))
    };
    Some(branches.filter_map(site).collect())
}
