//! Slips in reading a device's payloads, and in converting its numbers.

use crate::api::Constant;
use crate::mutate::device::{Nature, Origin};
use crate::mutate::site::{Site, Visit, device_subject, quoted};
use crate::mutate::{Arithmetic, Rewrite, Target, families, roles, usage};
use crate::resolve::{Passed, Place, Symbol};
use crate::syntax::{BinaryOperator, Bitwise, Kind};
use crate::types::Primitive;

pub(super) fn sites(visit: &Visit, target: Target) -> Option<Vec<Site>> {
    let site = match target {
        Target::Offset => offset(visit),
        Target::Order => byte_order(visit),
        _ => operand(visit).or_else(|| bound(visit)),
    };
    Some(vec![site?])
}

fn payload<'p>(visit: &Visit<'_, 'p>, value: Place<'p>) -> Option<Origin> {
    visit.code.origin(value).filter(|origin| origin.nature == Nature::Payload)
}

fn offset(visit: &Visit) -> Option<Site> {
    let (resolver, place) = (visit.resolver, visit.place);
    let (subject, position) = match (place.kind(), visit.invocation) {
        (Kind::Index(bytes), _) if !usage::is_written(place) => {
            (payload(visit, place.at(*bytes))?.subject, place.children().nth(1)?)
        }
        (_, Some(invocation)) => {
            let is_offset = |passed: &&Passed| {
                passed
                    .parameter
                    .and_then(|own| own.quantity.as_ref())
                    .is_some_and(|own| own.unit == roles::OFFSET)
            };
            let position = invocation.arguments.iter().find(is_offset)?.value;
            let read = || {
                place
                    .children()
                    .find_map(|input| payload(visit, input))
                    .map(|origin| origin.subject)
            };
            (device_subject(invocation).or_else(read)?, position)
        }
        _ => return None,
    };
    // A loop over all the bytes has no offset to get wrong.
    let is_counter = resolver.declaration_of(position).is_some_and(|variable| {
        variable
            .ancestors()
            .take(2)
            .any(|outer| matches!(outer.kind(), Kind::Loop(_) | Kind::ForEach { .. }))
    });
    if is_counter && matches!(place.kind(), Kind::Index(_)) {
        return None;
    }
    let rewrite = match (position.kind(), resolver.constant(position)) {
        (Kind::Literal(_), Some(Constant::Integer(known))) => Rewrite::Constant {
            node: position.node,
            text: known.saturating_add(1).to_string(),
            keeps_original: false,
        },
        _ => Rewrite::Calculate {
            node: position.node,
            steps: vec![Arithmetic::Plus("1".to_owned())],
        },
    };
    Some(subject.site(
        position.span(),
        rewrite,
        format!("the offset {} is one too large", quoted(position)),
    ))
}

fn byte_order(visit: &Visit) -> Option<Site> {
    let invocation =
        visit.invocation.filter(|call| roles::has(&call.method.roles, roles::BYTE_ORDER))?;
    let order = invocation.arguments.first()?.value;
    let Symbol::Field(class, field) = visit.resolver.symbol(order) else {
        return None;
    };
    let other = class
        .fields
        .iter()
        .find(|other| other.is_static && other.ty == field.ty && other.name != field.name)?;
    let text = format!("{}.{}", visit.resolver.spell_class(order, &class.name), other.name);
    let rewrite = Rewrite::Constant { node: order.node, text, keeps_original: false };
    let origin = payload(visit, visit.place.receiver()?)?;
    Some(origin.subject.site(
        order.span(),
        rewrite,
        format!("{} instead of {}", other.name, field.name),
    ))
}

fn number<'p>(visit: &Visit<'_, 'p>, value: Place<'p>) -> Option<Origin> {
    let is_number = |origin: &Origin| match origin.nature {
        Nature::Reading | Nature::Code => true,
        Nature::Detail => visit.resolver.primitive_of(value).is_some(),
        Nature::Object | Nature::Payload => false,
    };
    visit.code.origin(value).filter(is_number)
}

/// A constant factor, offset, shift or mask beside a device's number.
fn operand(visit: &Visit) -> Option<Site> {
    use BinaryOperator::{Add, Divide, Multiply, Subtract};
    let (resolver, place) = (visit.resolver, visit.place);
    let Kind::Binary { operator, left, right, .. } = *place.kind() else {
        return None;
    };
    let (mut value, mut constant) = (place.at(left), place.at(right));
    if resolver.constant(constant).is_none()
        && matches!(operator, Add | Multiply | BinaryOperator::Bitwise(Bitwise::And))
    {
        (value, constant) = (constant, value);
    }
    let known = match resolver.constant(constant)? {
        Constant::Integer(known) => known as f64,
        Constant::Real(known) => known,
        Constant::Boolean(_) | Constant::Text(_) => return None,
    };
    let is_flag = families::constant_at(resolver, constant).is_some();
    if is_flag || resolver.type_of(place).is_reference() || constant.text().ends_with(['u', 'U']) {
        return None;
    }
    let origin = number(visit, value)?;
    let is_byte = |inner: Place| {
        matches!(inner.kind(), Kind::Index(_))
            || resolver.primitive_of(value.at(inner.node)) == Some(Primitive::Byte)
    };
    let (changed, what) = match operator {
        Add | Subtract => (0.0, "offset"),
        Multiply | Divide => (1.0, "factor"),
        BinaryOperator::Bitwise(
            Bitwise::ShiftLeft | Bitwise::ShiftRight | Bitwise::UnsignedShiftRight,
        ) => (0.0, "shift"),
        // Without this mask a byte keeps its sign.
        BinaryOperator::Bitwise(Bitwise::And) if known == 255.0 && value.subtree().any(is_byte) => {
            (-1.0, "mask")
        }
        BinaryOperator::Bitwise(Bitwise::And) if known > 0.0 && known < f64::from(1 << 30) => {
            (known * 2.0, "mask")
        }
        _ => return None,
    };
    let text = match resolver.primitive_of(constant)? {
        Primitive::Int => format!("{changed}"),
        Primitive::Long => format!("{changed}L"),
        Primitive::Float => format!("{changed}f"),
        Primitive::Double => format!("{changed:?}"),
        _ => return None,
    };
    let fate = if changed > 1.0 { "is off by one bit" } else { "is left out" };
    let rewrite = Rewrite::Constant { node: constant.node, text, keeps_original: false };
    (changed != known).then(|| {
        origin.subject.site(
            constant.span(),
            rewrite,
            format!("the {what} {} {fate}", quoted(constant)),
        )
    })
}

/// A call such as `min(mtu, 512)`, which becomes the device's number alone.
fn bound(visit: &Visit) -> Option<Site> {
    let (resolver, place) = (visit.resolver, visit.place);
    visit.invocation.filter(|call| roles::has(&call.method.roles, roles::BOUND))?;
    let mut inputs = place.children().filter(|&input| !resolver.names_class(input));
    let (value, origin) = inputs.find_map(|input| Some((input, number(visit, input)?)))?;
    let keeps_type =
        resolver.primitive_of(value).is_some_and(|own| Some(own) == resolver.primitive_of(place));
    let text = if value.tree().is_path(value.node) {
        value.text().into_owned()
    } else {
        format!("({})", value.text())
    };
    let is_plain = keeps_type && !text.contains('\n') && !text.contains("//");
    let rewrite = Rewrite::Constant { node: place.node, text, keeps_original: false };
    is_plain.then(|| {
        origin.subject.site(place.span(), rewrite, format!("{} is not bounded", quoted(value)))
    })
}
