//! More and less of a number that a device API is given or compared with.

use crate::api::{Constant, Quantity};
use crate::mutate::device::Action;
use crate::mutate::site::{Site, Subject, Visit, device_subject};
use crate::mutate::{Arithmetic, Rewrite, Scale, roles, usage};
use crate::resolve::{Invocation, Place, Resolver, Symbol};
use crate::syntax::{BinaryOperator, Kind, VariableForm};
use crate::types::{Primitive, Type};

pub(super) const DIRECTIONS: [&str; 2] = ["larger", "smaller"];

struct Number<'p> {
    value: Place<'p>,
    quantity: &'p Quantity,
    /// The type that its context takes, if it takes just one.
    expected: Option<Primitive>,
    subject: Subject,
}

pub(super) fn sites(visit: &Visit) -> Option<Vec<Site>> {
    let numbers = match (visit.place.kind(), visit.invocation) {
        (Kind::Binary { operator: BinaryOperator::Order(_), left, right, .. }, _) => {
            let (left, right) = (visit.place.at(*left), visit.place.at(*right));
            // Of two readings compared, neither is a threshold.
            match (reading(visit.resolver, left), reading(visit.resolver, right)) {
                (Some((quantity, subject)), None) => {
                    vec![Number { value: right, quantity, expected: None, subject }]
                }
                (None, Some((quantity, subject))) => {
                    vec![Number { value: left, quantity, expected: None, subject }]
                }
                _ => return None,
            }
        }
        (_, Some(invocation)) if roles::has(&invocation.method.roles, roles::EXTRA) => {
            vec![extra(visit.resolver, invocation)?]
        }
        (_, Some(invocation)) => arguments(visit, invocation),
        _ => return None,
    };
    Some(
        numbers
            .into_iter()
            .enumerate()
            .filter_map(|(index, number)| changes(visit, index, &number))
            .flatten()
            .collect(),
    )
}

/// What a device measured: read right here, or kept in a local that is assigned once.
fn reading<'p>(resolver: &Resolver<'p>, operand: Place<'p>) -> Option<(&'p Quantity, Subject)> {
    let mut operand = operand.without_parentheses();
    if let Some(local) = resolver.declaration_of(operand)
        && let Kind::Variable(variable) = local.kind()
        && variable.form == VariableForm::Local
        && !usage::uses(resolver, local).into_iter().any(usage::is_written)
    {
        operand = local.at(variable.value?);
    }
    let holder = match operand.kind() {
        Kind::Index(array) => operand.at(*array),
        _ => operand,
    };
    if resolver.program.name_filter.may_name_field(holder)
        && let Symbol::Field(class, field) = resolver.symbol(holder)
    {
        return Some((field.reading.as_ref()?, Subject::member(class, &field.name)?));
    }
    let invocation = resolver.invocation(operand)?;
    Some((invocation.method.reading.as_ref()?, device_subject(&invocation)?))
}

fn extra<'p>(resolver: &Resolver<'p>, invocation: &Invocation<'p>) -> Option<Number<'p>> {
    let [key, value] = &invocation.arguments[..] else {
        return None;
    };
    let (class, field) = resolver.library_field(key.value)?;
    Some(Number {
        value: value.value,
        quantity: field.extra.as_ref()?,
        expected: None,
        subject: Subject::member(class, &field.name)?,
    })
}

fn arguments<'p>(visit: &Visit<'_, 'p>, invocation: &Invocation<'p>) -> Vec<Number<'p>> {
    let subject = || {
        if roles::has(&invocation.method.roles, roles::POST) {
            let api = invocation
                .arguments
                .iter()
                .filter(|passed| passed.is_reference)
                .find_map(|task| visit.code.call_by_task(task.value, Action::Mention))?
                .api;
            Some(Subject {
                api,
                name: format!("{}.{}", invocation.class.name, invocation.method.name),
            })
        } else {
            device_subject(invocation)
        }
    };
    let numbers = invocation.arguments.iter().filter_map(|passed| {
        let Type::Primitive(expected) = passed.ty else {
            return None;
        };
        Some(Number {
            value: passed.value,
            quantity: passed.parameter?.quantity.as_ref()?,
            expected: Some(expected),
            subject: subject()?,
        })
    });
    numbers.collect()
}

/// The values that a number may take: within the API's range and its own type's.
struct Range {
    primitive: Primitive,
    min: f64,
    max: f64,
}

impl Range {
    fn new(primitive: Primitive, quantity: &Quantity) -> Option<Self> {
        let limit = match primitive {
            Primitive::Int => f64::from(i32::MAX),
            // Round, and small enough for the arithmetic here to be exact.
            Primitive::Long => 1e15,
            Primitive::Float | Primitive::Double => f64::INFINITY,
            _ => return None,
        };
        Some(Self {
            primitive,
            min: quantity.min.unwrap_or(-limit).max(-limit),
            max: quantity.max.unwrap_or(limit).min(limit),
        })
    }

    fn round(&self, value: f64) -> f64 {
        if matches!(self.primitive, Primitive::Int | Primitive::Long) {
            value.trunc()
        } else {
            value
        }
    }

    fn literal(&self, value: f64) -> String {
        match self.primitive {
            Primitive::Int => format!("{}", value as i64),
            Primitive::Long => format!("{}L", value as i64),
            Primitive::Float => format!("{:?}f", value as f32),
            _ => format!("{:?}", (value * 1e9).round() / 1e9),
        }
    }

    /// More and less than a known value.
    fn around(&self, value: f64, scale: Scale) -> [f64; 2] {
        let [more, less] = match scale.factor.map(f64::from) {
            Some(factor) if value < 0.0 => [value / factor, value * factor],
            Some(factor) => [(value * factor).max(scale.step), value / factor],
            None => [value + scale.step, value - scale.step],
        };
        [self.round(more.min(self.max)), self.round(less.max(self.min))]
    }

    /// The same for a value known only at run time. It is bounded before it grows, so nothing overflows.
    fn steps(&self, scale: Scale, quantity: &Quantity) -> [Vec<Arithmetic>; 2] {
        let literal = |value: f64| self.literal(value);
        let at_most = |bound: f64| bound.is_finite().then(|| Arithmetic::AtMost(literal(bound)));
        let floor = quantity.min.map(|min| Arithmetic::AtLeast(literal(min)));
        let step = if self.round(scale.step) == 0.0 { 1.0 } else { scale.step };
        let [more, less] = match scale.factor.map(f64::from) {
            Some(factor) => [
                vec![
                    at_most(self.max / factor),
                    Some(Arithmetic::Times(literal(factor))),
                    Some(Arithmetic::AtLeast(literal(step.min(self.max)))),
                ],
                vec![
                    Some(Arithmetic::DividedBy(literal(factor))),
                    floor.filter(|_| self.min > 0.0),
                ],
            ],
            None => [
                vec![at_most(self.max - step), Some(Arithmetic::Plus(literal(step)))],
                vec![Some(Arithmetic::Minus(literal(step))), floor],
            ],
        };
        [more, less].map(|steps| steps.into_iter().flatten().collect())
    }
}

/// The ways to more and less of a number that is known only at run time.
pub(super) fn steps(
    visit: &Visit,
    ty: Primitive,
    quantity: &Quantity,
) -> Option<[Vec<Arithmetic>; 2]> {
    let scale = *visit.parameters.scales.get(quantity.unit.as_str())?;
    Some(Range::new(ty, quantity)?.steps(scale, quantity))
}

fn changes<'p>(visit: &Visit<'_, 'p>, index: usize, number: &Number<'p>) -> Option<Vec<Site>> {
    let (resolver, value, node) = (visit.resolver, number.value, number.value.node);
    let scale = *visit.parameters.scales.get(number.quantity.unit.as_str())?;
    // Java widens an argument, so its own type keeps the overload. Kotlin's has the parameter's.
    let own = resolver.primitive_of(value);
    let range = Range::new(
        if value.dialect().widens_numbers {
            own.or(number.expected)
        } else {
            number.expected.or(own)
        }?,
        number.quantity,
    )?;
    let known = match resolver.constant(value) {
        Some(Constant::Integer(known)) => Some(known as f64),
        Some(Constant::Real(known)) => Some(known),
        _ => None,
    };
    let is_unlimited = resolver
        .inlined(value)
        .last_name()
        .is_some_and(|name| matches!(name, "MAX_VALUE" | "INFINITE"))
        || known.is_some_and(|known| known == f64::from(i32::MAX) || known >= i64::MAX as f64);
    let is_too_large = known.is_some_and(|known| known > range.max);
    let [more, less] = match known {
        Some(known) => {
            // A value below the range, such as -1 for "never", is a code. Any real value is a fault then.
            let [more, less] = if known < range.min {
                [range.round(scale.step.clamp(range.min, range.max)), known]
            } else {
                range.around(known, scale)
            };
            let constant = |changed: f64| Rewrite::Constant {
                node,
                text: range.literal(changed),
                keeps_original: false,
            };
            [(more > known).then(|| constant(more)), (less < known).then(|| constant(less))]
        }
        None => range
            .steps(scale, number.quantity)
            .map(|steps| Some(Rewrite::Calculate { node, steps })),
    };
    let member = number.subject.name.rsplit('.').find(|name| *name != crate::api::CONSTRUCTOR)?;
    let relation = if matches!(visit.place.kind(), Kind::Binary { .. }) {
        "compared with"
    } else {
        "given to"
    };
    let arguments = visit.invocation.map_or(&[][..], |invocation| &invocation.arguments);
    let what = match arguments.iter().position(|other| other.value == value) {
        Some(position) if arguments.len() > 1 && number.expected.is_some() => {
            format!("argument {} of {member}", position + 1)
        }
        _ => format!("the number {relation} {member}"),
    };
    let site = |(rewrite, direction): (Option<Rewrite>, &str)| {
        Some(
            number
                .subject
                .site(value.span(), rewrite?, format!("{what} is {direction}"))
                .variant(format!("{index} {direction}"))
                .skipped_if(is_unlimited, "the value means no limit, however it is scaled")
                .skipped_if(is_too_large, "the value is beyond the range that the API accepts"),
        )
    };
    Some([more, less].into_iter().zip(DIRECTIONS).filter_map(site).collect())
}
