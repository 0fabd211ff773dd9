//! Choosing among the methods that a call may mean.

use smol_str::SmolStr;

use super::generics::Bindings;
use super::hierarchy::{ITERABLE, OBJECT};
use super::variables::components;
use super::{Place, Resolver};
use crate::api;
use crate::syntax::{Argument, ArgumentForm, Kind};
use crate::types::{EXTENSION_FUNCTION, FUNCTION, Primitive, Type};

/// What a call may invoke.
#[derive(Clone, Copy)]
pub(super) enum Callee<'p> {
    Library(&'p api::Class, &'p api::Method),
    /// A function, a primary constructor's class, or a Kotlin property called from Java.
    Source(Place<'p>),
    /// A value of function type.
    Value,
    /// An interface, called to convert a lambda to it.
    Conversion,
}

/// A parameter of a candidate.
pub(super) struct Formal {
    pub ty: Type,
    pub name: Option<SmolStr>,
    pub is_optional: bool,
    pub is_vararg: bool,
}

impl Formal {
    pub fn plain(ty: Type) -> Self {
        Self { ty, name: None, is_optional: false, is_vararg: false }
    }
}

/// One overload that a call may mean.
pub(super) struct Candidate<'p> {
    pub callee: Callee<'p>,
    pub formals: Vec<Formal>,
    pub bindings: Bindings,
    /// Overrides the callee's own result, for all but methods.
    pub result: Option<Type>,
    /// How far the receiver is from the one that an extension asks for.
    pub distance: u32,
}

/// A candidate that accepts a call's arguments.
pub(super) struct Match<'p> {
    pub callee: Callee<'p>,
    pub bindings: Bindings,
    pub result: Option<Type>,
    /// For each argument, the index and declared type of its parameter.
    pub parameters: Vec<(usize, Type)>,
}

/// How far an argument is from its parameter's type. The order follows the languages' own phases.
pub(super) mod distance {
    pub const TO_ANYTHING: u32 = 40;
    pub const BOXED: u32 = 100;
    pub const UNPROVEN: u32 = 200;
    pub const VARARG: u32 = 1000;
}

pub(super) fn unboxed(ty: &Type) -> Option<Primitive> {
    match ty {
        Type::Primitive(primitive) => Some(*primitive),
        Type::Class(name, _) => match name.as_str().strip_prefix("java.lang.")? {
            "Integer" => Some(Primitive::Int),
            "Character" => Some(Primitive::Char),
            other => Primitive::from_keyword(&other.to_ascii_lowercase()),
        },
        _ => None,
    }
}

fn widening(from: Primitive, to: Primitive) -> Option<u32> {
    match (from, to) {
        _ if from == to => Some(0),
        (Primitive::Boolean, _) | (_, Primitive::Boolean | Primitive::Char) => None,
        // Kotlin takes an integer literal for a narrower type.
        (Primitive::Int, Primitive::Byte | Primitive::Short) => Some(distance::UNPROVEN),
        _ => (to as u32).checked_sub(from as u32),
    }
}

impl<'p> Resolver<'p> {
    pub(super) fn candidate(
        &self,
        callee: Callee<'p>,
        mut bindings: Bindings,
        type_arguments: &[Type],
    ) -> Candidate<'p> {
        let formals = match callee {
            Callee::Library(_, method) => {
                bindings.declare(method.type_parameters.iter().cloned(), type_arguments);
                let formal = |parameter: &api::Parameter| Formal {
                    ty: parameter.ty.clone(),
                    name: parameter.name.clone(),
                    is_optional: parameter.has_default,
                    is_vararg: parameter.is_vararg,
                };
                method.parameters.iter().map(formal).collect()
            }
            Callee::Source(place) => match place.kind() {
                Kind::Function(function) => {
                    bindings.declare(
                        function.type_parameters.iter().map(|parameter| parameter.name.clone()),
                        type_arguments,
                    );
                    function
                        .parameters
                        .iter()
                        .filter_map(|&parameter| self.formal(place.at(parameter)))
                        .collect()
                }
                Kind::Class(_) => {
                    components(place).filter_map(|parameter| self.formal(parameter)).collect()
                }
                _ => Vec::new(),
            },
            Callee::Value | Callee::Conversion => Vec::new(),
        };
        Candidate { callee, formals, bindings, result: None, distance: 0 }
    }

    fn formal(&self, parameter: Place<'p>) -> Option<Formal> {
        let Kind::Variable(variable) = parameter.kind() else {
            return None;
        };
        Some(Formal {
            ty: self.type_of(parameter),
            name: Some(variable.name.clone()),
            is_optional: variable.value.is_some(),
            is_vararg: variable.is_vararg,
        })
    }

    /// The candidates that fit best: several where an argument's type is unknown.
    pub(super) fn best(
        &self,
        call: Place<'p>,
        arguments: &[Argument],
        candidates: Vec<Candidate<'p>>,
    ) -> Vec<Match<'p>> {
        let mut fitting: Vec<_> = candidates
            .into_iter()
            .filter_map(|candidate| self.fit(call, arguments, candidate))
            .collect();
        let nearest = fitting.iter().map(|(distance, _)| *distance).min();
        fitting.retain(|(distance, _)| Some(*distance) == nearest);
        let mut matches: Vec<Match> = Vec::new();
        for (_, found) in fitting {
            let types = |found: &Match| {
                found
                    .parameters
                    .iter()
                    .map(|(_, ty)| found.bindings.substitute(ty))
                    .collect::<Vec<_>>()
            };
            let is_overridden = matches.iter().any(|earlier| types(earlier) == types(&found));
            if !is_overridden {
                matches.push(found);
            }
        }
        matches
    }

    fn fit(
        &self,
        call: Place<'p>,
        arguments: &[Argument],
        candidate: Candidate<'p>,
    ) -> Option<(u32, Match<'p>)> {
        let Candidate { callee, formals, mut bindings, result, distance: mut total } = candidate;
        let vararg = formals.iter().position(|formal| formal.is_vararg);
        let mut parameters = Vec::new();
        for (position, argument) in arguments.iter().enumerate() {
            let index = match (&argument.name, argument.form) {
                (Some(name), _) => {
                    formals.iter().position(|formal| formal.name.as_ref() == Some(name))?
                }
                (_, ArgumentForm::Trailing { .. }) => formals.len().checked_sub(1)?,
                _ => vararg.map_or(position, |vararg| position.min(vararg)),
            };
            let formal = formals.get(index).filter(|formal| {
                formal.is_vararg || parameters.iter().all(|(taken, _)| *taken != index)
            })?;
            if argument.form == ArgumentForm::Spread && !formal.is_vararg {
                return None;
            }
            let value = call.at(argument.value).without_parentheses();
            let is_function = matches!(value.kind(), Kind::Lambda(_) | Kind::MethodReference(_));
            let actual = if is_function {
                Type::Unknown
            } else {
                self.upper_bound(value, self.type_of(value))
            };
            // Kotlin passes an array as all of a vararg only if it is spread or named.
            let is_whole = argument.form == ArgumentForm::Spread
                || (matches!(actual, Type::Array(_))
                    && (!call.is_kotlin() || argument.name.is_some()));
            let ty = match &formal.ty {
                Type::Array(element) if formal.is_vararg && !is_whole => element,
                whole => whole,
            };
            total += if is_function {
                self.function_distance(value, ty)?
            } else {
                self.distance(&actual, ty)?
            };
            self.infer(&mut bindings, ty, &actual);
            parameters.push((index, ty.clone()));
        }
        let is_satisfied = |(index, formal): (usize, &Formal)| {
            formal.is_optional
                || formal.is_vararg
                || parameters.iter().any(|(taken, _)| *taken == index)
        };
        let total = total + vararg.map_or(0, |_| distance::VARARG);
        formals
            .iter()
            .enumerate()
            .all(is_satisfied)
            .then_some((total, Match { callee, bindings, result, parameters }))
    }

    fn function_distance(&self, function: Place<'p>, formal: &Type) -> Option<u32> {
        let Some(shape) = self.shape(formal) else {
            let is_opaque = |name: &str| name == OBJECT || self.class(name).is_none();
            let may_accept = matches!(formal, Type::Unknown | Type::Variable(_))
                || formal.class_name().is_some_and(|name| is_opaque(name.as_str()));
            return may_accept.then_some(distance::UNPROVEN);
        };
        let Kind::Lambda(lambda) = function.kind() else {
            return Some(0);
        };
        let has_implicit_it =
            lambda.parameters.is_empty() && shape.parameters.len() == 1 && !lambda.is_function;
        (has_implicit_it || lambda.parameters.len() == shape.parameters.len()).then_some(0)
    }

    pub(super) fn distance(&self, actual: &Type, formal: &Type) -> Option<u32> {
        match (actual, formal) {
            (Type::Unknown | Type::Variable(_), _) => Some(0),
            (_, Type::Unknown) => Some(distance::UNPROVEN),
            (Type::Null, _) => formal.is_reference().then_some(0),
            (Type::Primitive(from), Type::Primitive(to)) => widening(*from, *to),
            (_, Type::Primitive(to)) => Some(distance::BOXED + widening(unboxed(actual)?, *to)?),
            (Type::Primitive(from), _) => {
                let boxed = if unboxed(formal) == Some(*from) {
                    0
                } else {
                    self.distance(&Type::named("java.lang.Number"), formal)?
                };
                Some(distance::BOXED + boxed)
            }
            (_, Type::Variable(_)) => Some(distance::TO_ANYTHING),
            (Type::Void, Type::Void) => Some(0),
            (_, Type::Class(name, _)) if name.as_str() == OBJECT => Some(distance::TO_ANYTHING),
            (Type::Array(actual), Type::Array(formal)) => match (&**actual, &**formal) {
                (Type::Primitive(_), Type::Primitive(_)) => (actual == formal).then_some(0),
                _ => self.distance(actual, formal),
            },
            (Type::Array(_), Type::Class(name, _)) => {
                matches!(name.as_str(), ITERABLE | "java.io.Serializable")
                    .then_some(distance::TO_ANYTHING)
            }
            (Type::Class(..), Type::Class(name, _)) => {
                let lineage = self.lineage(actual);
                let proven = lineage
                    .ancestors
                    .iter()
                    .position(|ancestor| ancestor.name == *name)
                    .map(|steps| steps as u32);
                // Signatures leave out supertypes that they have no class for.
                let is_function = matches!(name.as_str(), FUNCTION | EXTENSION_FUNCTION);
                let is_unproven =
                    !lineage.is_complete || (self.class(name.as_str()).is_none() && !is_function);
                proven.or(is_unproven.then_some(distance::UNPROVEN))
            }
            _ => None,
        }
    }

    /// Whether the project's extension applies to a receiver, learning its type variables if so.
    pub(super) fn accepts_receiver(
        &self,
        extension: Place<'p>,
        receiver: &Type,
        is_explicit: bool,
        bindings: &mut Bindings,
    ) -> bool {
        let formal = self.receiver_type(extension);
        self.infer(bindings, &formal, receiver);
        let is_proven = *receiver != Type::Unknown
            && self.distance(receiver, &formal).is_some_and(|steps| steps < distance::UNPROVEN);
        // The project's own extension, imported and called by name, is what an unknown receiver gets.
        let is_likely = is_explicit && self.distance(receiver, &formal).is_some();
        is_proven || is_likely || matches!(formal, Type::Variable(_))
    }
}
