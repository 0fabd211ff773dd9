//! Checks of a device's answer, or before a device call, that always come out the same.

use super::null_guards;
use crate::api::{Constant, Family, FamilyMember};
use crate::mutate::device::{Action, Nature};
use crate::mutate::guards::{Guard, may_be_smart_cast};
use crate::mutate::site::{Site, Subject, Visit, quoted};
use crate::mutate::{Rewrite, Target, families, logging, roles, usage};
use crate::resolve::Place;
use crate::syntax::{BinaryOperator, Equality, Kind, Order, VariableForm};
use crate::types::Primitive;

/// What a check is about, and the value that it is forced to.
type Forced = (Subject, bool);

pub(super) fn sites(visit: &Visit, target: Target) -> Option<Vec<Site>> {
    if let Kind::Switch { subject } = visit.place.kind() {
        return switched_on(visit, visit.place.at((*subject)?), target).map(|site| vec![site]);
    }
    let guard = Guard::of(visit.place);
    let (subject, value) = match target {
        Target::Null => return null_guards::sites(visit),
        Target::Outcome => outcome(visit, guard),
        Target::State => state(visit, guard),
        Target::Permission => permission(visit, guard),
        Target::Level => return levels(visit, guard?),
        Target::Reading => reading(visit, guard?),
        Target::Identity => identity(visit, guard?),
        _ => own_state(visit, guard?),
    }?;
    Some(vec![forced(visit, &subject, value)?])
}

/// The check here, with one value for good.
pub(super) fn forced(visit: &Visit, subject: &Subject, value: bool) -> Option<Site> {
    let (resolver, place) = (visit.resolver, visit.place);
    let tested = place.subtree().filter_map(|inner| match inner.kind() {
        Kind::TypeTest { value, .. } => *value,
        _ => inner.tree().member(inner.node).filter(|member| member.is_safe)?.receiver,
    });
    let compared = equality(place).filter(|([_, right], _)| matches!(right.kind(), Kind::Null));
    if let Some(([variable, _], if_null)) = compared
        && may_be_smart_cast(resolver, variable, place)
    {
        return (value != if_null).then(|| null_guards::asserted(visit, subject, variable));
    }
    let mut tested = tested.map(|node| place.at(node));
    if usage::is_in_loop_condition(place)
        || tested.any(|variable| may_be_smart_cast(resolver, variable, place))
    {
        return None;
    }
    let acts = visit.code.effect_in(place, Action::Command, usize::MAX).is_some()
        || place.subtree().any(|inner| inner.tree().written_by(inner.node).is_some());
    let rewrite = if acts {
        Rewrite::Override { node: place.node, value }
    } else {
        let keeps_original = usage::is_needed_to_compile(resolver, place);
        Rewrite::Constant { node: place.node, text: value.to_string(), keeps_original }
    };
    let site = subject.site(place.span(), rewrite, format!("{} is always {value}", quoted(place)));
    let only_logs = Guard::of(place).is_some_and(|guard| guard.only_logs(resolver));
    Some(site.variant(value).skipped_if(only_logs, "the check only decides what is logged"))
}

/// The two sides of a test of equality, and the test's value if they are equal.
pub(super) fn equality(test: Place<'_>) -> Option<([Place<'_>; 2], bool)> {
    match test.kind() {
        Kind::Binary { operator: BinaryOperator::Equality(kind), left, right, .. } => {
            let if_equal = matches!(kind, Equality::Equal | Equality::Identical);
            Some(([left, right].map(|side| test.at(*side).without_parentheses()), if_equal))
        }
        Kind::Call(call)
            if matches!(&*call.callee.name, "equals" | "equalsIgnoreCase" | "contentEquals") =>
        {
            Some(([test.receiver()?, test.at(call.arguments.first()?.value)], true))
        }
        _ => None,
    }
}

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
fn switched_on<'p>(visit: &Visit<'_, 'p>, value: Place<'p>, target: Target) -> Option<Site> {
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
    Some(site.skipped_if(only_logs, "the check only decides what is logged"))
}

fn outcome<'p>(visit: &Visit<'_, 'p>, guard: Option<Guard<'p>>) -> Option<Forced> {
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

fn state<'p>(visit: &Visit<'_, 'p>, guard: Option<Guard<'p>>) -> Option<Forced> {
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

fn permission<'p>(visit: &Visit<'_, 'p>, guard: Option<Guard<'p>>) -> Option<Forced> {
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
    let is_text = |inner: Place<'p>| matches!(resolver.constant(inner), Some(Constant::Text(_)));
    // A check of a permission that it is given serves those that the code around it names.
    let around = || {
        let is_scope = |outer: &Place| matches!(outer.kind(), Kind::Function(_) | Kind::File);
        let mut scopes = place.ancestors().filter(is_scope);
        scopes.find_map(|scope| code.permission_in(scope)).filter(|_| !place.subtree().any(is_text))
    };
    Some((code.permission_in(place).or_else(around)?.subject.clone(), is_granted == if_equal))
}

/// Each branch of a test of the API level that uses a device is taken at every level.
fn levels<'p>(visit: &Visit<'_, 'p>, guard: Guard<'p>) -> Option<Vec<Site>> {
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

/// A test of a reading's range, of a payload's length or of whether a result is empty.
fn reading<'p>(visit: &Visit<'_, 'p>, guard: Guard<'p>) -> Option<Forced> {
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
        _ => return None,
    };
    Some((origin.subject, guard.passing_value(code)?))
}

/// A test of which device, service or sensor an answer is from.
fn identity<'p>(visit: &Visit<'_, 'p>, guard: Guard<'p>) -> Option<Forced> {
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
    let is_of_answer = visit.code.callback_around(guard.statement).is_some()
        || visit.resolver.constant(sides[1]).is_none()
            && visit.resolver.primitive_of(sides[1]).is_none();
    (is_of_answer && !sides.into_iter().any(is_other_check)).then_some((origin.subject, if_equal))
}

/// A test of the app's own fields that keeps a device call, or a callback's work, from running.
fn own_state<'p>(visit: &Visit<'_, 'p>, guard: Guard<'p>) -> Option<Forced> {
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
            field(holder).is_some() && resolver.source_callee(tested).is_none()
        }),
    };
    let is_of_device = || {
        code.effects_in(place).next().is_some()
            || place.subtree().any(|inner| code.origin(inner).is_some())
    };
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
        None if guard.otherwise.is_none() => {
            Some((code.callback_around(place)?, guard.passing_value(code)?))
        }
        None => None,
    }
}
