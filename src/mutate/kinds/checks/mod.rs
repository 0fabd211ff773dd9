//! Checks of a device's answer, or before a device call, that always come out the same.

mod codes;
mod null_guards;
mod platform;
mod values;

use crate::mutate::device::Action;
use crate::mutate::guards::{Guard, may_be_smart_cast};
use crate::mutate::site::{Site, Subject, Visit, quoted};
use crate::mutate::{Rewrite, Target, usage};
use crate::resolve::Place;
use crate::syntax::{BinaryOperator, Equality, Kind};

const ONLY_LOGS: &str = "the check only decides what is logged";

/// What a check is about, and the value that it is forced to.
type Forced = (Subject, bool);

pub(super) fn sites(visit: &Visit, target: Target) -> Option<Vec<Site>> {
    if let Kind::Switch { subject } = visit.place.kind() {
        return codes::switched_on(visit, visit.place.at((*subject)?), target)
            .map(|site| vec![site]);
    }
    let guard = Guard::of(visit.place);
    let (subject, value) = match target {
        Target::Null => return null_guards::sites(visit),
        Target::Outcome => codes::outcome(visit, guard),
        Target::State => codes::state(visit, guard),
        Target::Permission => platform::permission(visit, guard),
        Target::Level => return platform::levels(visit, guard?),
        Target::Reading => values::reading(visit, guard?),
        Target::Identity => values::identity(visit, guard?),
        _ => values::own_state(visit, guard?),
    }?;
    Some(vec![forced(visit, &subject, value)?])
}

/// The check here, with one value for good.
fn forced(visit: &Visit, subject: &Subject, value: bool) -> Option<Site> {
    let (resolver, place) = (visit.resolver, visit.place);
    let tested = place.subtree().filter_map(|inner| match inner.kind() {
        Kind::TypeTest { value, .. } => *value,
        Kind::Call(call) if call.callee.name.starts_with("isNullOr") => call.callee.receiver,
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
    Some(site.variant(value).skipped_if(only_logs, ONLY_LOGS))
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
