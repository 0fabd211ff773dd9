//! Null in the place of a new callback, a variable's value or an argument.

use crate::api::ClassForm;
use crate::mutate::site::{Site, Subject, Visit, called};
use crate::mutate::{Conversion, NullForm, Rewrite, roles, usage};
use crate::resolve::{Place, Symbol};
use crate::syntax::{BinaryOperator, Kind, VariableForm};
use crate::types::Type;

const RULED_OUT: &str = "Kotlin's types rule this null out";

fn is_function(value: Place) -> bool {
    matches!(value.kind(), Kind::Lambda(_) | Kind::MethodReference(_))
}

/// `ty` is the type that the null must have where its context does not say.
fn null<'p>(visit: &Visit<'_, 'p>, value: Place<'p>, ty: &Type) -> Option<Rewrite> {
    let resolver = visit.resolver;
    let holder = value.parent()?;
    let inner = value.without_parentheses();
    let is_already_null = match inner.kind() {
        Kind::Cast { value, .. } => matches!(inner.at(*value).kind(), Kind::Null),
        other => matches!(other, Kind::Null | Kind::Jump(_)),
    };
    let form = if is_already_null {
        return None;
    } else if value.dialect().lambdas_have_own_types && is_function(inner) {
        NullForm::Converted(Conversion {
            interface: resolver.spell_type(value, ty)?,
            parameter: resolver.last_parameter_name(holder),
        })
    } else if usage::is_needed_to_compile(resolver, value) {
        NullForm::BesideOriginal
    } else {
        match holder.kind() {
            Kind::Variable(variable) if variable.ty.is_some() => NullForm::Bare,
            Kind::Assign { .. } | Kind::Jump(_) => NullForm::Bare,
            _ => resolver.spell_type(value, ty).map_or(NullForm::BesideOriginal, NullForm::Typed),
        }
    };
    Some(Rewrite::Null { node: value.node, form })
}

pub(super) fn creation(visit: &Visit) -> Option<Vec<Site>> {
    let (resolver, mut place) = (visit.resolver, visit.place);
    let ty = match place.kind() {
        _ if is_function(place) && !resolver.is_conversion(place.parent()?) => {
            resolver.expected_type(place)
        }
        _ if resolver.program.name_filter.may_create(place) && resolver.is_creation(place) => {
            resolver.type_of(place)
        }
        _ => return None,
    };
    let class = resolver
        .library_classes(&ty)
        .into_iter()
        .find(|class| visit.parameters.selects_role(&class.roles))?;
    // Java lets a lambda be cast, but not a conditional that holds one.
    if let Some(cast) = place
        .parent()
        .filter(|parent| matches!(parent.kind(), Kind::Cast { .. }) && is_function(place))
    {
        place = cast;
    }
    let is_own_receiver = !place.dialect().can_type_any_null && place.selected_by().is_some();
    if is_own_receiver || !usage::is_used(resolver, place) {
        return None;
    }
    let expected = if is_function(visit.place) { ty } else { resolver.expected_type(place) };
    let description = format!("the {} is null", class.name.simple());
    Some(vec![Subject::class(class)?.site(
        place.span(),
        null(visit, place, &expected)?,
        description,
    )])
}

pub(super) fn variable(visit: &Visit) -> Option<Vec<Site>> {
    let (resolver, place) = (visit.resolver, visit.place);
    let (holder, name, value) = match place.kind() {
        Kind::Variable(variable)
            if matches!(variable.form, VariableForm::Field | VariableForm::Local) =>
        {
            let value = variable
                .value
                .map(|value| place.at(value))
                .or_else(|| lazy_value(visit, place.at(variable.delegate?)))?;
            (place, variable.name.as_str(), value)
        }
        Kind::Assign { target, value, operator: None, .. } => {
            let target = place.at(*target);
            let name = match (target.kind(), resolver.symbol(target)) {
                // A setter is a call, but the `value` of a state holder is as good as a variable.
                (_, Symbol::Getter(class, getter))
                    if class.api.is_some() || getter.property.is_none() =>
                {
                    return None;
                }
                (Kind::Name(name), _) => name,
                (Kind::Member(member), _) => &member.name,
                _ => return None,
            };
            (target, name.as_str(), place.at(*value))
        }
        _ => return None,
    };
    let ty = resolver.type_of(holder);
    let class = resolver.program.catalog.classes.get(ty.class_name()?)?;
    if !visit.parameters.roles.is_empty() && !visit.parameters.selects_role(&class.roles) {
        return None;
    }
    let description = format!("the {} `{name}` is null", class.name.simple());
    let site = Subject::class(class)?.site(value.span(), null(visit, value, &ty)?, description);
    Some(vec![site.skipped_if(cannot_be_null(visit, value), RULED_OUT)])
}

/// A value that Kotlin has checked, or that has just been made.
fn cannot_be_null<'p>(visit: &Visit<'_, 'p>, value: Place<'p>) -> bool {
    let value = value.without_parentheses();
    let is_certain = match value.kind() {
        Kind::NotNull(_) => true,
        Kind::Cast { is_safe, .. } => !is_safe && !value.text().ends_with('?'),
        Kind::Binary { operator: BinaryOperator::Elvis, right, .. } => {
            value.tree().always_jumps(*right)
        }
        _ if value.tree().member(value.node).is_some_and(|member| member.is_safe) => false,
        _ => visit.code.calls_role(value, roles::FINISH) || visit.resolver.is_creation(value),
    };
    value.dialect().has_smart_casts && is_certain
}

/// The result of the lambda in Kotlin's `by lazy { .. }`.
fn lazy_value<'p>(visit: &Visit<'_, 'p>, delegate: Place<'p>) -> Option<Place<'p>> {
    let Kind::Call(call) = delegate.kind() else {
        return None;
    };
    let Kind::Lambda(lambda) = delegate.at(call.arguments.last()?.value).kind() else {
        return None;
    };
    let result = delegate.tree().result(lambda.body)?;
    (visit.resolver.standard_function(delegate)? == "lazy").then(|| delegate.at(result))
}

pub(super) fn arguments(visit: &Visit) -> Option<Vec<Site>> {
    let (invocation, subject) = visit.device_call()?;
    // An extension that reads a value out of bytes asks nothing of the device.
    if invocation.method.receiver.is_some() && roles::has(&invocation.method.roles, roles::PAYLOAD)
    {
        return None;
    }
    let references = invocation.arguments.iter().enumerate().filter(|(_, passed)| {
        passed.is_reference && !matches!(visit.resolver.type_of(passed.value), Type::Primitive(_))
    });
    let is_kotlin_constant = |value| {
        invocation.class.form != ClassForm::Java
            && visit.place.dialect().has_smart_casts
            && visit.resolver.library_field(value).is_some()
    };
    let sites = references.filter_map(|(index, passed)| {
        let description = format!("argument {} of {} is null", index + 1, called(invocation));
        Some(
            subject
                .site(passed.value.span(), null(visit, passed.value, &passed.ty)?, description)
                .variant(index)
                .skipped_if(is_kotlin_constant(passed.value), RULED_OUT),
        )
    });
    Some(sites.collect())
}
