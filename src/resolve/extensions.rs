//! The extension functions and properties of libraries, and the receivers that they apply to.

use super::expressions::{Resolved, Symbol};
use super::generics::Bindings;
use super::hierarchy::OBJECT;
use super::library_index::Imported;
use super::overloads::{Callee, Candidate, distance, unboxed};
use super::{Place, Resolver};
use crate::api::{self, ClassForm};
use crate::types::{Type, TypeName};

impl<'p> Resolver<'p> {
    /// Those of a name that are in scope and accept the receiver. `is_explicit` if no other
    /// receiver can be meant.
    pub(super) fn library_extensions(
        &self,
        at: Place<'p>,
        receiver: &Type,
        name: &str,
        is_explicit: bool,
        type_arguments: &[Type],
    ) -> Vec<Candidate<'p>> {
        let mut in_scope = self.imported(&self.program.library.methods, at.file, name);
        in_scope.extend(self.member_extensions(at, name));
        let applicable = in_scope.into_iter().filter_map(|extension| {
            let Imported { class, member, is_asked_for } = extension;
            let callee = Callee::Library(class, member);
            let mut candidate = self.candidate(callee, Bindings::default(), type_arguments);
            // An import is good evidence for a receiver of unknown type, but no ground for a mutant.
            let is_likely = is_explicit && is_asked_for && class.api.is_none();
            candidate.distance =
                self.receiver_distance(member, receiver, is_likely, &mut candidate.bindings)?;
            Some(candidate)
        });
        applicable.collect()
    }

    /// The extensions that the class of an implicit receiver declares.
    fn member_extensions(&self, at: Place<'p>, name: &str) -> Vec<Imported<'p, api::Method>> {
        let listed = self.program.library.methods.get(name).filter(|_| at.is_kotlin());
        let members = listed.into_iter().flatten().filter(|(class, _)| {
            class.form != ClassForm::Facade
                && self.implicit_receivers(at).iter().any(|receiver| {
                    self.library_classes(&receiver.ty).iter().any(|own| own.name == class.name)
                })
        });
        members.map(|&(class, member)| Imported { class, member, is_asked_for: false }).collect()
    }

    /// How well an extension fits a receiver, learning its type variables.
    fn receiver_distance(
        &self,
        extension: &api::Method,
        receiver: &Type,
        is_likely: bool,
        bindings: &mut Bindings,
    ) -> Option<u32> {
        let formal = extension.receiver.as_ref()?;
        let required = extension.receiver_bound.as_ref().unwrap_or(formal);
        // Kotlin repeats a list's functions for each kind of array. The signatures have them once.
        let (actual, detour) = match (receiver, required) {
            (Type::Array(element), Type::Class(..)) => {
                let element = [Type::clone(element)].into();
                (&Type::Class(TypeName::new("java.util.List"), element), distance::BOXED / 2)
            }
            _ => (receiver, 0),
        };
        self.infer(bindings, formal, actual);
        self.infer(bindings, required, actual);
        let steps = match (actual, required) {
            (_, Type::Variable(_)) => distance::TO_ANYTHING,
            (_, Type::Class(name, _)) if name.as_str() == OBJECT => distance::TO_ANYTHING,
            (Type::Unknown | Type::Null | Type::Variable(_), _) => distance::UNPROVEN,
            _ => self
                .distance(actual, required)
                .filter(|_| self.has_same_numbers(actual, required))?,
        };
        match steps {
            ..distance::UNPROVEN => Some(steps + detour),
            _ if is_likely => Some(distance::UNPROVEN),
            _ => extension.receiver_bound.is_some().then_some(distance::UNPROVEN + 1),
        }
    }

    /// Tells `Iterable<Int>.sum()` from `Iterable<Double>.sum()`.
    fn has_same_numbers(&self, actual: &Type, formal: &Type) -> bool {
        let Type::Class(name, formals) = formal else {
            return true;
        };
        formals.iter().enumerate().all(|(index, formal)| match formal {
            Type::Primitive(wanted) => {
                self.arguments_as(actual, name.as_str()).get(index).and_then(unboxed)
                    == Some(*wanted)
            }
            _ => true,
        })
    }

    pub(super) fn library_extension_property(
        &self,
        at: Place<'p>,
        receiver: &Type,
        name: &str,
        is_explicit: bool,
    ) -> Option<Resolved<'p>> {
        let candidates = self.library_extensions(at, receiver, name, is_explicit, &[]);
        let getters = candidates.iter().filter_map(|candidate| match candidate.callee {
            Callee::Library(class, getter)
                if getter.property.is_some() && getter.parameters.is_empty() =>
            {
                Some((candidate, class, getter))
            }
            _ => None,
        });
        let (candidate, class, getter) =
            getters.min_by_key(|(candidate, ..)| candidate.distance)?;
        let ty = candidate.bindings.substitute(&getter.returns);
        Some(Resolved::value(ty, Symbol::Getter(class, getter)))
    }
}
