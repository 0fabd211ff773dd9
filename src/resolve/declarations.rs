//! Questions about the declarations behind types, references and calls.

use super::calls::arguments;
use super::expressions::Meaning;
use super::hierarchy::ClassRef;
use super::{Place, Resolver};
use crate::api;
use crate::syntax::interop::property_name;
use crate::syntax::{Kind, Variable};
use crate::types::Type;

impl<'p> Resolver<'p> {
    /// The project's own variable that a name or member access refers to.
    pub fn own_variable(&self, used: Place<'p>) -> Option<&'p Variable> {
        self.declaration_of(used)?.variable()
    }

    /// Whether a receiver is the name of a class, as before a static method.
    pub fn names_class(&self, receiver: Place<'p>) -> bool {
        matches!(self.receiver_meaning(receiver), Meaning::Class(_))
    }

    /// The type that a simple name stands for at a place.
    pub fn type_named(&self, at: Place<'p>, name: &str) -> Type {
        self.find_type(at, name).map_or(Type::Unknown, |class| self.instantiate(&class, &[]))
    }

    /// The library's method that `receiver::name` stands for, if only one has that name.
    pub fn referenced_method(
        &self,
        reference: Place<'p>,
    ) -> Option<(&'p api::Class, &'p api::Method)> {
        let Kind::MethodReference(name) = reference.kind() else {
            return None;
        };
        let ty = match self.receiver_meaning(reference.children().next()?) {
            Meaning::Class(class) => self.instantiate(&class, &[]),
            other => self.value_type(other),
        };
        let is_named = |method: &&api::Method| {
            let is_getter = reference.is_kotlin() && method.parameters.is_empty();
            method.name == *name
                || is_getter && property_name(&method.name).is_some_and(|own| own == *name)
        };
        let mut classes = self
            .library_classes(&ty)
            .into_iter()
            .filter(|_| self.source_members(&ty, name).is_empty());
        let class = classes.find(|class| class.methods.iter().any(|method| is_named(&method)))?;
        let mut methods = class.methods.iter().filter(is_named);
        Some((class, methods.next().filter(|_| methods.next().is_none())?))
    }

    /// The project's class that a type is.
    pub fn source_class(&self, ty: &Type) -> Option<Place<'p>> {
        match self.lineage(ty).ancestors.first()?.class? {
            ClassRef::Source(class) => Some(class),
            ClassRef::Library(_) => None,
        }
    }

    /// The functions of the project's supertypes that a method may override.
    pub fn overridden(&self, method: Place<'p>) -> Vec<Place<'p>> {
        let (Some(own), Some(class)) = (method.function(), method.parent()) else {
            return Vec::new();
        };
        let is_alike = |other: &Place<'p>| {
            let count = other.function().map(|function| function.parameters.len());
            *other != method && count == Some(own.parameters.len())
        };
        let members = self.source_members(&self.own_type(class), &own.name);
        members.into_iter().map(|(member, _)| member).filter(is_alike).collect()
    }

    /// Each argument of a call of the project's function, with its parameter. The receiver of an
    /// extension comes with the function itself.
    pub fn source_parameters(&self, call: Place<'p>) -> Vec<(Place<'p>, Place<'p>)> {
        let Some(callee) = self.source_callee(call) else {
            return Vec::new();
        };
        let Kind::Function(function) = callee.kind() else {
            return Vec::new();
        };
        let selection = self.selection(call);
        let passed = arguments(call).iter().zip(&selection[0].parameters);
        let passed = passed.filter_map(|(argument, (position, _))| {
            Some((call.at(argument.value), callee.at(*function.parameters.get(*position)?)))
        });
        let receiver = call.receiver().filter(|_| function.receiver.is_some());
        passed.chain(receiver.map(|receiver| (receiver, callee))).collect()
    }
}
