//! A device's method that is named by a reference, such as `Location::getLatitude`, and called elsewhere.

use super::{getters, numbers};
use crate::api::{Class, Method};
use crate::mutate::site::{Site, Subject, Visit};
use crate::mutate::{Adaptation, Rewrite, RuleKind, roles};
use crate::syntax::Kind;
use crate::syntax::interop::property_name;
use crate::types::{Primitive, Type};

pub(super) fn sites(kind: RuleKind, visit: &Visit) -> Option<Vec<Site>> {
    let place = visit.place;
    let is_about_calls = matches!(
        kind,
        RuleKind::SwapGetter
            | RuleKind::NegateArgument
            | RuleKind::ChangeNumber
            | RuleKind::DeleteCall
    );
    let (class, method) = is_about_calls.then(|| visit.resolver.referenced_method(place))??;
    let subject = Subject::member(class, &method.name)
        .filter(|_| !roles::has(&method.roles, roles::IDENTITY))?;
    let receiver = place.children().next()?;
    let is_bound = !visit.resolver.names_class(receiver);
    let has_role = visit.parameters.selects_role(&method.roles);
    let adapted = |adaptation, description| {
        subject.site(
            place.span(),
            Rewrite::Adapt { reference: place.node, adaptation },
            description,
        )
    };
    // The lambda that takes the reference's place evaluates the receiver at each call.
    let only_parameter = match &method.parameters[..] {
        [only] if is_bound && place.tree().is_path(receiver.node) => Some(only),
        _ => None,
    };
    match kind {
        RuleKind::SwapGetter if has_role => other_getters(visit, &subject, class, method),
        RuleKind::DeleteCall if has_role && method.returns == Type::Void => {
            let parameters = method.parameters.len() + usize::from(!is_bound && !method.is_static);
            Some(vec![adapted(
                Adaptation::Skip { parameters },
                format!("{} is never called", method.name),
            )])
        }
        RuleKind::NegateArgument if only_parameter?.ty == Type::Primitive(Primitive::Boolean) => {
            Some(vec![adapted(
                Adaptation::Negate,
                format!("argument 1 of {} is negated", method.name),
            )])
        }
        RuleKind::ChangeNumber => {
            let Type::Primitive(parameter) = only_parameter?.ty else {
                return None;
            };
            let changes = numbers::steps(visit, parameter, only_parameter?.quantity.as_ref()?)?;
            let site = |(steps, direction)| {
                let description = format!("the number given to {} is {direction}", method.name);
                adapted(Adaptation::Calculate { parameter, steps }, description).variant(direction)
            };
            Some(changes.into_iter().zip(numbers::DIRECTIONS).map(site).collect())
        }
        _ => None,
    }
}

fn other_getters(
    visit: &Visit,
    subject: &Subject,
    class: &Class,
    original: &Method,
) -> Option<Vec<Site>> {
    let place = visit.place;
    let Kind::MethodReference(written) = place.kind() else {
        return None;
    };
    let receiver = place.children().next()?.text();
    let site = |other: &Method| {
        let name = if *written == original.name {
            other.name.to_string()
        } else {
            property_name(&other.name)?
        };
        let rewrite = Rewrite::Constant {
            node: place.node,
            text: format!("{receiver}::{name}"),
            keeps_original: false,
        };
        let description = format!("{} instead of {}", other.name, original.name);
        Some(subject.site(place.span(), rewrite, description).variant(&other.name))
    };
    let possible = getters::alike(visit, class, original).map(|other| (other.name.as_str(), other));
    let chosen = visit.choose(subject, &original.confused_with, possible.collect());
    (!receiver.contains('\n')).then(|| chosen.into_iter().filter_map(site).collect())
}
