//! One constant of a family in the place of another.

use smol_str::SmolStr;

use crate::api::{Constant, Family, FamilyMember};
use crate::mutate::site::{Site, Subject, Visit};
use crate::mutate::{Rewrite, families, roles, usage};
use crate::resolve::{Place, Symbol};
use crate::syntax::{Kind, VariableForm};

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
        let is_minor =
            matches!(&*family.role, roles::OPTION | roles::ACCESS) && is_one_of_many(visit, family);
        return (!is_definition && !is_minor)
            .then(|| swaps(visit, visit.place, family, Some(member)));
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

fn constant_at<'p>(
    visit: &Visit<'_, 'p>,
    place: Place<'p>,
) -> Option<(&'p Family, &'p FamilyMember)> {
    let has_role = |(family, _): &(&Family, _)| visit.parameters.roles.contains(&family.role);
    // Each family's constant is known as an effect, but for the platform's own flags.
    let may_be_one = visit.code.has_effect_at(place)
        || roles::has(&visit.parameters.roles, roles::FLAG)
            && matches!(place.kind(), Kind::Name(_) | Kind::Member(_));
    may_be_one.then(|| families::constant_at(visit.resolver, place))?.filter(has_role)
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
    // Another entry of an enum would leave a `switch` without a case for this one.
    if switch.is_some()
        && resolver.library_field(value).is_some_and(|(_, field)| field.value.is_none())
    {
        return Vec::new();
    }
    let labels =
        switch.into_iter().flat_map(Place::children).filter_map(|case| match case.kind() {
            Kind::Case(labelled) => Some(
                labelled.labels.iter().filter_map(move |&label| resolver.constant(case.at(label))),
            ),
            _ => None,
        });
    let taken: Vec<Constant> =
        labels.flatten().chain(original.map(|member| member.value.clone())).collect();
    // Code that names an option is written for a level that has the others of that age.
    let is_option =
        matches!(&*family.role, roles::OPTION | roles::FLAG | roles::FORMAT | roles::ACCESS);
    let age = original.filter(|_| is_option).map_or(0, |own| own.since);
    let is_available = |member: &FamilyMember| {
        member.since <= age
            || resolver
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
    let mut subject = Subject::constant(family, known_by);
    if family.role == roles::FLAG {
        let Some(api) = device_of_flag(visit, value) else {
            return Vec::new();
        };
        subject.api = api;
    }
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

/// Whether another site stands for an option or a permission: an earlier one of its family in the same function
/// or, for an option, in the same file. One that is given to a device stands for itself, and one that
/// only fills the app's own enum for nothing.
fn is_one_of_many<'p>(visit: &Visit<'_, 'p>, family: &Family) -> bool {
    let place = visit.place;
    let is_entry =
        |outer: Place| outer.variable().is_some_and(|own| own.form == VariableForm::EnumEntry);
    let is_given = place.parent().is_some_and(|call| visit.code.has_effect_at(call));
    let is_earlier = |(other, _): &(Place<'p>, _)| {
        other.node < place.node
            && constant_at(visit, *other).is_some_and(|(own, _)| std::ptr::eq(own, family))
    };
    let is_member = |outer: &Place| {
        outer.function().is_some()
            || outer.variable().is_some_and(|own| own.form == VariableForm::Field)
    };
    let member = if family.role == roles::OPTION {
        Some(place.file.root())
    } else {
        place.ancestors().find(is_member)
    };
    place.ancestors().take(2).any(is_entry)
        || !is_given
            && !visit.is_exhaustive
            && member.is_some_and(|member| visit.code.effects_in(member).any(is_earlier))
}

/// The API whose call, or whose receiver's registration, a flag of the platform's goes into.
fn device_of_flag<'p>(visit: &Visit<'_, 'p>, flag: Place<'p>) -> Option<SmolStr> {
    let registration =
        usage::ancestors_in_body(flag).find(|&outer| visit.code.calls_role(outer, roles::REGISTER));
    let subject = match registration {
        Some(call) => visit.code.registered_by(&visit.code.invocation(call)?),
        None => visit.code.call_given(flag),
    };
    Some(subject?.api)
}
