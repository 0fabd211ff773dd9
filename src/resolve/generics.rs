//! Binding and substituting type variables.

use smol_str::SmolStr;

use super::Resolver;
use crate::types::Type;

/// Variables that are not listed stand for themselves.
#[derive(Clone, Default)]
pub(super) struct Bindings(Vec<(SmolStr, Type)>);

impl Bindings {
    /// Parameters that lack an argument are unknown until inferred. They hide earlier ones.
    pub fn declare(&mut self, parameters: impl IntoIterator<Item = SmolStr>, arguments: &[Type]) {
        let arguments = arguments.iter().cloned().chain(std::iter::repeat(Type::Unknown));
        self.0.extend(parameters.into_iter().zip(arguments));
    }

    pub fn substitute(&self, ty: &Type) -> Type {
        match ty {
            Type::Variable(name) => self
                .0
                .iter()
                .rfind(|(bound, _)| bound == name)
                .map_or(ty, |(_, value)| value)
                .clone(),
            Type::Class(name, arguments) if !arguments.is_empty() => Type::Class(
                name.clone(),
                arguments.iter().map(|argument| self.substitute(argument)).collect(),
            ),
            Type::Array(element) => Type::Array(self.substitute(element).into()),
            _ => ty.clone(),
        }
    }
}

impl Resolver<'_> {
    /// Learns what the variables in `formal` must be for it to accept `actual`.
    pub(super) fn infer(&self, bindings: &mut Bindings, formal: &Type, actual: &Type) {
        match (formal, actual) {
            (_, Type::Unknown | Type::Null) => {}
            (Type::Variable(name), _) => {
                if let Some((_, value @ Type::Unknown)) =
                    bindings.0.iter_mut().rfind(|(bound, _)| bound == name)
                {
                    *value = actual.clone();
                }
            }
            (Type::Array(formal), Type::Array(actual)) => self.infer(bindings, formal, actual),
            (Type::Class(name, formals), _) if !formals.is_empty() => {
                for (formal, actual) in
                    formals.iter().zip(self.arguments_as(actual, name.as_str()).iter())
                {
                    self.infer(bindings, formal, actual);
                }
            }
            _ => {}
        }
    }
}
