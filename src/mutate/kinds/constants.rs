//! One constant of a family in the place of another.

use crate::api::{Constant, Family, FamilyMember};
use crate::mutate::site::{Site, Subject, Visit};
use crate::mutate::{Rewrite, usage};
use crate::resolve::{Place, Symbol};
use crate::syntax::Kind;

pub(super) fn sites(visit: &Visit) -> Option<Vec<Site>> {
    let catalog = visit.resolver.program.catalog;
    if let Some((family, member)) = constant_at(visit, visit.place) {
        let is_definition = visit.place.ancestors().find(|outer| {
            !matches!(outer.kind(), Kind::Parentheses(_) | Kind::Binary { .. } | Kind::Cast { .. })
        });
        // A compile-time constant must stay one, so its uses are mutated instead.
        let is_definition = is_definition.is_some_and(|outer| {
            outer.variable().is_some_and(|declared| declared.modifiers.is_const)
        });
        return (!is_definition).then(|| swaps(visit, visit.place, family, Some(member)));
    }
    let arguments = visit.invocation?.arguments.iter().filter_map(|passed| {
        let family = &catalog.families[passed.parameter?.family?.0];
        let holds_constant =
            passed.value.subtree().any(|inner| constant_at(visit, inner).is_some());
        if holds_constant
            || matches!(passed.value.kind(), Kind::Null)
            || !visit.parameters.roles.contains(&family.role)
        {
            return None;
        }
        let value = visit.resolver.constant(passed.value);
        Some(swaps(
            visit,
            passed.value,
            family,
            family.members.iter().find(|member| Some(&member.value) == value.as_ref()),
        ))
    });
    Some(arguments.flatten().collect())
}

/// A family's constant: by name, through the project's own constants, or spelt out where its text
/// is a qualified name that can mean nothing else.
fn constant_at<'p>(
    visit: &Visit<'_, 'p>,
    place: Place<'p>,
) -> Option<(&'p Family, &'p FamilyMember)> {
    let filter = &visit.resolver.program.name_filter;
    if !matches!(place.kind(), Kind::Literal(_)) && !filter.may_name_constant(place) {
        return None;
    }
    let (resolver, families) = (visit.resolver, &visit.resolver.program.catalog.families);
    let found = match resolver.inlined(place).kind() {
        Kind::Literal(literal) => {
            let value = literal
                .value
                .as_ref()
                .filter(|value| matches!(value, Constant::Text(text) if text.contains('.')))?;
            families.iter().find_map(|family| {
                Some((family, family.members.iter().find(|member| member.value == *value)?))
            })?
        }
        _ => {
            let (_, field) = resolver.library_field(place)?;
            let family = &families[field.family?.0];
            (family, family.members.iter().find(|member| member.field == field.name)?)
        }
    };
    visit.parameters.roles.contains(&found.0.role).then_some(found)
}

fn swaps<'p>(
    visit: &Visit<'_, 'p>,
    value: Place<'p>,
    family: &'p Family,
    original: Option<&'p FamilyMember>,
) -> Vec<Site> {
    let resolver = visit.resolver;
    let switch = value
        .parent()
        .filter(|case| matches!(case.kind(), Kind::Case(case) if case.labels.contains(&value.node)))
        .and_then(Place::parent);
    let labels =
        switch.into_iter().flat_map(Place::children).filter_map(|case| match case.kind() {
            Kind::Case(labelled) => Some(
                labelled.labels.iter().filter_map(move |&label| resolver.constant(case.at(label))),
            ),
            _ => None,
        });
    let taken: Vec<Constant> =
        labels.flatten().chain(original.map(|member| member.value.clone())).collect();
    let is_available = |member: &FamilyMember| {
        resolver
            .program
            .catalog
            .classes
            .get(&member.class)
            .is_some_and(|class| visit.is_available(class, member.since))
    };
    // A constant of a class that is not known most likely has the value that its name says.
    let name = value.last_name().unwrap_or_default();
    let possible = family
        .members
        .iter()
        .filter(|member| member.field != name)
        .filter(|member| !taken.contains(&member.value) && is_available(member));

    let Some(known_by) = original.or(family.members.first()) else {
        return Vec::new();
    };
    let subject =
        Subject { api: family.api.clone(), name: format!("{}.{}", known_by.class, known_by.field) };
    let likely = original.map_or(&[][..], |member| &member.confused_with);
    let chosen = visit.choose(
        &subject,
        likely,
        possible.map(|member| (member.field.as_str(), member)).collect(),
    );
    let site = |member: &FamilyMember| {
        let text = spell(visit, value, member);
        let rewrite = match switch.map(Place::kind) {
            Some(Kind::Switch { subject: Some(subject) }) if value.dialect().has_jump_tables => {
                Rewrite::Relabel { label: value.node, subject: *subject, text }
            }
            _ => Rewrite::Constant {
                node: value.node,
                text,
                keeps_original: usage::is_needed_to_compile(resolver, value),
            },
        };
        let was = original.map_or_else(
            || format!("the {} given", family.role),
            |original| original.field.to_string(),
        );
        subject
            .site(value.span(), rewrite, format!("{} instead of {was}", member.field))
            .variant(&member.field)
    };
    chosen.into_iter().map(site).collect()
}

/// As the original was written, as far as that can be done.
fn spell<'p>(visit: &Visit<'_, 'p>, original: Place<'p>, member: &FamilyMember) -> String {
    let is_of_same_class = || match visit.resolver.symbol(original) {
        Symbol::Field(class, _) => class.name == member.class,
        _ => false,
    };
    let named_class = original.receiver().filter(|_| is_of_same_class());
    match (original.kind(), &member.value, named_class) {
        (Kind::Literal(_), Constant::Text(text), _)
            if text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._".contains(&byte)) =>
        {
            format!("\"{text}\"")
        }
        (_, _, Some(class)) if !class.text().contains(['\n', '\r', '(']) => {
            format!("{}.{}", class.text(), member.field)
        }
        _ => format!("{}.{}", visit.resolver.spell_class(original, &member.class), member.field),
    }
}
