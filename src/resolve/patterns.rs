//! The types that `var` takes in Java's record patterns.

use super::generics::Bindings;
use super::hierarchy::ClassRef;
use super::variables::components;
use super::{Place, Resolver};
use crate::syntax::Kind;
use crate::types::Type;

impl<'p> Resolver<'p> {
    /// The type of the record's component that a binding or an inner pattern stands for.
    pub(super) fn matched_component(&self, part: Place<'p>) -> Option<Type> {
        let pattern = part.parent()?;
        let Kind::TypeTest { value, ty, .. } = pattern.kind() else {
            return None;
        };
        let written = self.resolve_type(pattern, ty);
        let name = written.class_name()?.as_str();
        let class @ ClassRef::Source(record) = self.class(name)? else {
            return None;
        };
        let mut bindings = Bindings::default();
        bindings.declare(class.type_parameters(), &self.arguments_as(&written, name));
        // `Ok(var fix)` takes its type arguments from what it tests, such as a `Result<Location>`.
        if let Some(Type::Class(tested, actuals)) = self.tested_by(pattern) {
            let formals = self.arguments_as(&self.own_type(record), tested.as_str());
            for (formal, actual) in formals.iter().zip(actuals.iter()) {
                self.infer(&mut bindings, formal, actual);
            }
        }
        let position = part.earlier_siblings().filter(|other| Some(other.node) != *value).count();
        Some(bindings.substitute(&self.type_of(components(record).nth(position)?)))
    }

    /// The type of the value that a pattern is matched against.
    fn tested_by(&self, pattern: Place<'p>) -> Option<Type> {
        if let Kind::TypeTest { value: Some(value), .. } = pattern.kind() {
            return Some(self.type_of(pattern.at(*value)));
        }
        match pattern.ancestors().nth(1)?.kind() {
            Kind::Switch { subject } if matches!(pattern.parent()?.kind(), Kind::Case(_)) => {
                Some(self.type_of(pattern.at((*subject)?)))
            }
            _ => self.matched_component(pattern),
        }
    }
}
