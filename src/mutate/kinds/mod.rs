//! The kinds of rewrite that rule files can choose from. None of them knows the name of an API.

mod booleans;
mod configuration;
mod constants;
mod deletions;
mod getters;
mod moves;
mod nulls;
mod numbers;
mod traps;

use super::RuleKind;
use super::site::{Site, Visit};
use crate::resolve::{Place, Resolver};
use crate::syntax::Kind;

/// Whether any kind looks at a node that invokes nothing of a library.
pub(super) fn may_have_site(resolver: &Resolver, place: Place) -> bool {
    let filter = &resolver.program.name_filter;
    match place.kind() {
        Kind::Name(_) | Kind::Member(_) => filter.may_name_constant(place),
        Kind::Call(_) => filter.may_create(place),
        other => {
            !matches!(other, Kind::Statement(_) | Kind::Block { .. } | Kind::Declaration { .. })
        }
    }
}

pub(super) fn sites(kind: RuleKind, visit: &Visit) -> Vec<Site> {
    let found = match kind {
        RuleKind::NullCreation => nulls::creation(visit),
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
        RuleKind::SwapGetter => getters::sites(visit),
    };
    found.unwrap_or_default()
}
