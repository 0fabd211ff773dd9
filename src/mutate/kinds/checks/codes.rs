//! Checks of a status or a state that a device reports.

use super::{Forced, ONLY_LOGS, equality};
use crate::api::{Constant, Family, FamilyMember};
use crate::mutate::device::{Action, Nature};
use crate::mutate::guards::Guard;
use crate::mutate::site::{Site, Subject, Visit, quoted};
use crate::mutate::{Rewrite, Target, families, logging, roles, usage};
use crate::resolve::Place;
use crate::syntax::{Kind, VariableForm};

fn is_first(family: &Family, member: &FamilyMember) -> bool {
    family.members.first().is_some_and(|first| first.value == member.value)
}

fn constant_of_role<'p>(
    visit: &Visit<'_, 'p>,
    place: Place<'p>,
    role: &str,
) -> Option<(&'p Family, &'p FamilyMember)> {
    families::constant_at(visit.resolver, place).filter(|(family, _)| family.role == role)
}

/// A comparison with a constant of a family, as it comes out for the family's first.
fn as_if_first(visit: &Visit, role: &str) -> Option<Forced> {
    let (sides, if_equal) = equality(visit.place)?;
    let (family, member) =
        sides.into_iter().find_map(|side| constant_of_role(visit, side, role))?;
    Some((Subject::constant(family, member), is_first(family, member) == if_equal))
}

/// A `switch` on a status or a state, which always takes the case of the family's first constant.
pub(super) fn switched_on<'p>(
    visit: &Visit<'_, 'p>,
    value: Place<'p>,
    target: Target,
) -> Option<Site> {
    let role = match target {
        Target::Outcome => roles::OUTCOME,
        Target::State => roles::STATE,
        _ => return None,
    };
    let cases: Vec<_> = visit
        .place
        .children()
        .filter_map(|case| match case.kind() {
            Kind::Case(own) => Some((case, own)),
            _ => None,
        })
        .collect();
    let mut labels =
        cases.iter().flat_map(|(case, own)| own.labels.iter().map(|&label| case.at(label)));
    let (label, family, member) = labels.find_map(|label| {
        let (family, member) = constant_of_role(visit, label, role)?;
        is_first(family, member).then_some((label, family, member))
    })?;
    let is_qualified = label.receiver().is_some() || matches!(member.value, Constant::Integer(_));
    if !is_qualified || !value.tree().is_path(value.node) && !matches!(value.kind(), Kind::Call(_))
    {
        return None;
    }
    let keeps_original = usage::is_needed_to_compile(visit.resolver, value);
    let rewrite =
        Rewrite::Constant { node: value.node, text: label.text().into_owned(), keeps_original };
    let description = format!("{} is always taken for {}", quoted(value), member.field);
    let mut bodies =
        cases.iter().flat_map(|(case, own)| own.body.iter().map(|&part| case.at(part)));
    let only_logs = bodies.all(|part| logging::only_logs(visit.resolver, part));
    let site = Subject::constant(family, member).site(value.span(), rewrite, description);
    Some(site.skipped_if(only_logs, ONLY_LOGS))
}

pub(super) fn outcome<'p>(visit: &Visit<'_, 'p>, guard: Option<Guard<'p>>) -> Option<Forced> {
    let (code, place) = (visit.code, visit.place);
    as_if_first(visit, roles::OUTCOME).or_else(|| {
        let guard = guard?;
        let Some((sides, if_equal)) = equality(place) else {
            // What a command returns, or whether its task has succeeded.
            let subject = match visit.invocation {
                Some(call) if roles::has(&call.method.roles, roles::SUCCESS) => {
                    code.origin(place.receiver()?)?.subject
                }
                _ => code.origin(place).filter(|origin| origin.nature == Nature::Code)?.subject,
            };
            return Some((subject, true));
        };
        let is_code = |side| code.origin(side).filter(|origin| origin.nature == Nature::Code);
        let (origin, other) = [sides, [sides[1], sides[0]]]
            .into_iter()
            .find_map(|[own, other]| Some((is_code(own)?, other)))?;
        let entry = visit.resolver.declaration_of(other).filter(|declared| {
            declared.variable().is_some_and(|own| own.form == VariableForm::EnumEntry)
        });
        let value = match (entry, &*other.text()) {
            // The app's own enum of the codes starts with success, as the codes do.
            (Some(entry), _) => {
                entry
                    .earlier_siblings()
                    .all(|own| own.variable().is_none_or(|own| own.form != VariableForm::EnumEntry))
                    == if_equal
            }
            (_, "true") => if_equal,
            (_, "false") => !if_equal,
            _ if families::constant_at(visit.resolver, other).is_some() => return None,
            _ => visit.resolver.constant(other).and(guard.value_that_avoids_failure(code))?,
        };
        Some((origin.subject, value))
    })
}

pub(super) fn state<'p>(visit: &Visit<'_, 'p>, guard: Option<Guard<'p>>) -> Option<Forced> {
    let (resolver, code, place) = (visit.resolver, visit.code, visit.place);
    if let Kind::TypeTest { value: Some(value), .. } = place.kind() {
        let classes = resolver.library_classes(&resolver.type_of(place.at(*value)));
        let class = classes.first().filter(|class| class.api.is_some())?;
        return Some((Subject::class(class)?, guard?.passing_value(code)?));
    }
    let (subject, if_ready) = as_if_first(visit, roles::STATE)?;
    let acting = guard.and_then(|guard| guard.value_that_acts(code, usize::MAX));
    let starting = acting.filter(|(_, effect)| effect.action != Action::Release);
    Some((subject, starting.map_or(if_ready, |(value, _)| value)))
}
