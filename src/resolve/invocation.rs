//! A use of a library method, however the language lets it be written.

use super::calls::{agreed, arguments};
use super::overloads::{Callee, Match};
use super::{Place, Resolver, Symbol};
use crate::api;
use crate::syntax::interop::{accessor_name, property_name};
use crate::syntax::{ArgumentForm, Kind};
use crate::types::Type;

/// How source code invokes a method.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InvocationForm {
    Call,
    /// Kotlin's `x.name` for `x.getName()`.
    Getter,
    /// Kotlin's `x.name = v` for `x.setName(v)`.
    Setter,
}

/// A resolved call of a library's method.
pub struct Invocation<'p> {
    pub class: &'p api::Class,
    /// Where overloads cannot be told apart, the first of them.
    pub method: &'p api::Method,
    pub form: InvocationForm,
    pub arguments: Vec<Passed<'p>>,
}

/// An argument, with the parameter that takes it.
pub struct Passed<'p> {
    pub value: Place<'p>,
    /// Absent where the possible overloads disagree on it.
    pub parameter: Option<&'p api::Parameter>,
    /// The parameter's declared type, or a vararg's element. Unknown where overloads disagree.
    pub ty: Type,
    /// Holds for every possible overload.
    pub is_reference: bool,
}

impl Invocation<'_> {
    /// How Kotlin code that wrote this invocation as it did would write another method's name.
    pub fn respell(&self, other: &api::Method) -> String {
        match self.form {
            InvocationForm::Getter => match &other.property {
                Some(property) => property.to_string(),
                None => property_name(&other.name).unwrap_or_else(|| format!("{}()", other.name)),
            },
            _ => other.name.to_string(),
        }
    }
}

fn library<'p>(found: &Match<'p>) -> Option<(&'p api::Class, &'p api::Method)> {
    match found.callee {
        Callee::Library(class, method) => Some((class, method)),
        _ => None,
    }
}

impl<'p> Resolver<'p> {
    pub fn invocation(&self, place: Place<'p>) -> Option<Invocation<'p>> {
        match place.kind() {
            Kind::Call(_) | Kind::New(_) => self.called(place),
            Kind::Name(_) | Kind::Member(_) if place.is_kotlin() => {
                let is_written = place
                    .parent()
                    .is_some_and(|parent| place.tree().written_by(parent.node) == Some(place.node));
                match self.symbol(place) {
                    Symbol::Getter(class, method) if !is_written => Some(Invocation {
                        class,
                        method,
                        form: InvocationForm::Getter,
                        arguments: Vec::new(),
                    }),
                    _ => None,
                }
            }
            Kind::Assign { target, value, operator: None, .. } if place.is_kotlin() => {
                self.assigned(place.at(*target), place.at(*value))
            }
            _ => None,
        }
    }

    fn called(&self, call: Place<'p>) -> Option<Invocation<'p>> {
        let selection = self.selection(call);
        let (class, method) = library(selection.first()?)?;
        let methods: Vec<_> =
            selection.iter().map(|found| Some(library(found)?.1)).collect::<Option<_>>()?;
        let passed = |(position, argument): (usize, &crate::syntax::Argument)| {
            let types = || selection.iter().map(move |found| found.parameters[position].1.clone());
            let mut parameters = methods
                .iter()
                .zip(selection.iter())
                .map(|(method, found)| &method.parameters[found.parameters[position].0]);
            let first = parameters.next()?;
            let is_agreed = parameters.all(|other| {
                (&other.ty, &other.quantity, other.family)
                    == (&first.ty, &first.quantity, first.family)
            });
            (argument.form != ArgumentForm::Spread).then(|| Passed {
                value: call.at(argument.value),
                parameter: is_agreed.then_some(first),
                ty: agreed(types()),
                is_reference: types().all(|ty| self.can_be_null(&ty)),
            })
        };
        Some(Invocation {
            class,
            method,
            form: InvocationForm::Call,
            arguments: arguments(call).iter().enumerate().filter_map(passed).collect(),
        })
    }

    fn can_be_null(&self, ty: &Type) -> bool {
        let class = ty.class_name().and_then(|name| self.program.catalog.classes.get(name));
        ty.is_reference() && class.is_none_or(|class| class.form != api::ClassForm::Value)
    }

    fn assigned(&self, target: Place<'p>, value: Place<'p>) -> Option<Invocation<'p>> {
        let Symbol::Getter(class, getter) = self.symbol(target) else {
            return None;
        };
        let name = accessor_name(
            "set",
            getter.name.strip_prefix("get").or(getter.name.strip_prefix("is"))?,
        );
        let is_setter = |method: &&api::Method| {
            (&*method.name, &method.property, &method.receiver)
                == (&name, &getter.property, &getter.receiver)
                && matches!(&method.parameters[..], [only] if only.ty == getter.returns)
        };
        let method = class.methods.iter().find(is_setter)?;
        let parameter = &method.parameters[0];
        let passed = Passed {
            value,
            parameter: Some(parameter),
            ty: parameter.ty.clone(),
            is_reference: self.can_be_null(&parameter.ty),
        };
        Some(Invocation { class, method, form: InvocationForm::Setter, arguments: vec![passed] })
    }
}
