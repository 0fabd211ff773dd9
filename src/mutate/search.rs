//! Applies the operators to one file.

use std::sync::Arc;

use super::device::{DeviceCode, DeviceIndex};
use super::identity::{self, Ids};
use super::site::{Site, Visit};
use super::twins::Twins;
use super::{Mutant, Operator, OperatorSet, Rewrite, Skipped, kinds, marks, noise};
use crate::api::ApiLevel;
use crate::resolve::{File, Place, Program, Resolver};

/// The settings that decide which mutants a site gives.
#[derive(Clone, Copy)]
pub struct Options {
    pub min_sdk: ApiLevel,
    pub seed: u64,
    pub is_exhaustive: bool,
}

/// In source order.
#[derive(Default)]
pub struct Findings {
    pub mutants: Vec<Mutant>,
    /// Marked as equivalent, with the reason given.
    pub ignored: Vec<(Mutant, String)>,
    /// Not worth a test, with the reason.
    pub noise: Vec<(Mutant, &'static str)>,
    pub skipped: Vec<Skipped>,
}

pub fn search<'p>(
    program: &'p Program<'p>,
    index: &DeviceIndex<'p>,
    file: &'p File,
    operators: &[Operator],
    options: Options,
) -> Findings {
    let resolver = Resolver::new(program, file);
    let mut findings = Findings::default();
    let mut skip = |line: u32, reason: String| {
        findings.skipped.push(Skipped { file: file.source.path.clone(), line, reason })
    };
    for damage in &file.tree.damage {
        let (first, last) =
            (file.source.line(damage.span.start), file.source.line(damage.span.end));
        let region = if first == last {
            "this line".to_owned()
        } else {
            format!("the code from here to line {last}")
        };
        skip(first, format!("{region} {}", damage.reason));
    }
    let mut marks: Vec<_> = marks::read(file, operators)
        .into_iter()
        .filter_map(|mark| mark.map_err(|(line, fault)| skip(line, fault)).ok())
        .map(|mark| (mark, false))
        .collect();

    let mut ids = Ids::default();
    let code = DeviceCode::new(&resolver, index, file);
    for (index, place, site) in sites(&code, file, operators, options) {
        let id = ids.next(&operators[index], place, &site);
        let Site { api, span, rewrite, description, skip_reason, .. } = site;
        let (source, tree) = (Arc::clone(&file.source), Arc::clone(&file.tree));
        let mutant = Mutant {
            id,
            operator: operators[index].acronym.clone(),
            api,
            source,
            tree,
            span,
            description,
            rewrite,
        };
        let lines =
            [mutant.line(), file.source.line(identity::outermost_expression(place).span().start)];
        let mark = marks.iter_mut().find(|(mark, _)| {
            lines.contains(&mark.target)
                && (mark.operators.is_empty() || mark.operators.contains(&index))
        });
        if let Some((mark, is_used)) = mark {
            *is_used = true;
            findings.ignored.push((mutant, mark.reason.clone()));
        } else if let Some(reason) =
            skip_reason.or_else(|| noise::reason(&resolver, place, &mutant.rewrite))
        {
            findings.noise.push((mutant, reason));
        } else {
            findings.mutants.push(mutant);
        }
    }
    let stale = marks.into_iter().filter(|(mark, is_used)| {
        !is_used && mark.operators.iter().all(|&index| operators[index].is_enabled())
    });
    findings.skipped.extend(stale.map(|(mark, _)| Skipped {
        file: file.source.path.clone(),
        line: mark.line,
        reason: "this mark matches no mutant".to_owned(),
    }));
    findings
}

/// Each with the index of its operator, and none twice.
fn sites<'p>(
    code: &DeviceCode<'_, 'p>,
    file: &'p File,
    operators: &[Operator],
    options: Options,
) -> Vec<(usize, Place<'p>, Site)> {
    let resolver = code.resolver;
    let enabled = operators.iter().enumerate().filter(|(_, operator)| operator.is_enabled());
    let (indirect, direct): (Vec<_>, Vec<_>) =
        enabled.partition(|(_, operator)| operator.kind.is_indirect());
    let (filter, is_relevant) = (&resolver.program.name_filter, code.is_relevant(file));
    let mut found = Vec::new();
    for place in file.root().subtree() {
        let may_invoke = if is_relevant {
            code.has_effect_at(place) || filter.may_invoke_supporting(place)
        } else {
            filter.may_tie_to_device(place)
        };
        let invocation = may_invoke.then(|| resolver.invocation(place)).flatten();
        let has_indirect = is_relevant && kinds::may_have_indirect_site(place);
        let indirect = if has_indirect { &indirect[..] } else { &[] };
        let has_direct = invocation.is_some() || kinds::may_have_site(resolver, place);
        let direct = if has_direct { &direct[..] } else { &[] };
        for &(index, operator) in direct.iter().chain(indirect) {
            let parameters = &operator.parameters;
            let Options { min_sdk, seed, is_exhaustive } = options;
            let visit = Visit {
                resolver,
                code,
                parameters,
                place,
                invocation: invocation.as_ref(),
                min_sdk,
                is_exhaustive,
                seed: parameters.seed.unwrap_or(seed),
            };
            let admitted = kinds::sites(operator.kind, &visit)
                .into_iter()
                .filter(|site| parameters.admits(&site.subject));
            found.extend(admitted.map(|site| (index, place, site)));
        }
    }
    // A project that holds a library's own source is not that library's user.
    let defined = resolver.apis_defined_in(file);
    found.retain(|(_, place, site)| !defined.contains(&site.api) && !is_damaged(*place, site));

    // Of twins of one kind, a project's own operator keeps the mutant.
    found.sort_by_key(|(index, ..)| {
        (operators[*index].kind, operators[*index].set != OperatorSet::Own)
    });
    let mut twins = Twins::default();
    found.retain(|(_, _, site)| !twins.is_twin(&file.tree, &site.rewrite));
    // The paper counts each forced query, whatever its neighbours do.
    found.retain(|(index, _, site)| {
        !(twins.decides_alike(&file.tree, &site.rewrite) && operators[*index].kind.is_indirect())
    });
    found.sort_by_key(|(index, _, site)| {
        (site.span.start, std::cmp::Reverse(site.span.end), *index)
    });
    found
}

/// Damage deep inside a long callback does not spoil a change to its first line.
fn is_damaged(place: Place, site: &Site) -> bool {
    let whole_is_changed = !matches!(
        site.rewrite,
        Rewrite::Trap { .. } | Rewrite::Null { .. } | Rewrite::Throw { .. }
    );
    place.tree().damage.iter().any(|damage| {
        let touches_edge =
            [site.span.start, site.span.end - 1].iter().any(|&at| damage.span.holds(at));
        touches_edge || (whole_is_changed && damage.span.overlaps(site.span))
    })
}
