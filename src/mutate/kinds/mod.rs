//! The kinds of rewrite that rule files can choose from. None of them knows the name of an API.

mod booleans;
mod checks;
mod concurrency;
mod configuration;
mod constants;
mod decoding;
mod deletions;
mod exceptions;
mod getters;
mod moves;

mod nulls;
mod numbers;
mod references;
mod statements;
mod traps;

use super::guards::Guard;
use super::site::{Site, Visit};
use super::{RuleKind, Target};
use crate::resolve::{Place, Resolver};
use crate::syntax::Kind;

/// Whether any kind whose sites are a library's members looks at a node that invokes nothing of a library.
pub(super) fn may_have_site(resolver: &Resolver, place: Place) -> bool {
    let filter = &resolver.program.name_filter;
    match place.kind() {
        Kind::Name(_) | Kind::Member(_) => {
            filter.may_name_constant(place) || filter.may_name_field(place)
        }
        Kind::Call(_) => filter.may_create(place),
        other => {
            !matches!(other, Kind::Statement(_) | Kind::Block { .. } | Kind::Declaration { .. })
        }
    }
}

pub(super) fn sites(kind: RuleKind, visit: &Visit) -> Vec<Site> {
    let aimed = |sites: fn(&Visit, Target) -> Option<Vec<Site>>| {
        let targets = visit.parameters.targets.iter();
        Some(targets.filter_map(|&target| sites(visit, target)).flatten().collect())
    };
    let is_reference = matches!(visit.place.kind(), Kind::MethodReference(_));
    let found = match kind {
        RuleKind::NullCreation => nulls::creation(visit),
        _ if is_reference => references::sites(kind, visit),
        RuleKind::NullVariable => nulls::variable(visit),
        RuleKind::NullArgument => nulls::arguments(visit),
        RuleKind::Trap => traps::sites(visit),
        RuleKind::ForceResult => booleans::forced_results(visit),
        RuleKind::NegateArgument => booleans::negated_arguments(visit),
        RuleKind::DeleteCall => deletions::sites(visit),
        RuleKind::MoveCall => moves::sites(visit),
        RuleKind::ChangeNumber => numbers::sites(visit),
        RuleKind::StripConfiguration => configuration::sites(visit),
        RuleKind::SwapConstant => constants::sites(visit),
        RuleKind::SwapGetter => getters::sites(visit).or_else(|| getters::fields(visit)),
        RuleKind::ForceCheck => aimed(checks::sites),
        RuleKind::Rethrow => exceptions::sites(visit),
        RuleKind::DeleteStatement => aimed(statements::sites),
        RuleKind::Bypass => aimed(concurrency::sites),
        RuleKind::Misread => aimed(decoding::sites),
    };
    found.unwrap_or_default()
}

/// Whether any kind whose sites are the app's own code looks at a node.
pub(super) fn may_have_indirect_site(place: Place) -> bool {
    match place.kind() {
        Kind::Member(member) if member.is_safe => true,
        Kind::Name(_) | Kind::Member(_) | Kind::TypeTest { .. } => Guard::of(place).is_some(),
        Kind::Call(_) | Kind::Assign { .. } | Kind::Binary { .. } | Kind::Index(_) => true,
        other => {
            matches!(other, Kind::Switch { .. } | Kind::Catch { .. } | Kind::Synchronized { .. })
        }
    }
}
