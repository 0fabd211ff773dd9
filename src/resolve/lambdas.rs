//! The type that a lambda is converted to, and what that makes of its parameters.

use smol_str::SmolStr;

use super::expressions::Meaning;
use super::hierarchy::ClassRef;
use super::{Place, Resolver};
use crate::syntax::{FunctionForm, JumpForm, Kind};
use crate::types::{EXTENSION_FUNCTION, FUNCTION, Type};

/// A function type, or the one abstract method of an interface.
pub(super) struct Shape {
    pub receiver: Option<Type>,
    pub parameters: Vec<Type>,
    pub result: Type,
}

/// What `return@` and `this@` call a Kotlin lambda.
pub(super) fn label(lambda: Place) -> Option<SmolStr> {
    let Kind::Lambda(own) = lambda.kind() else {
        return None;
    };
    own.label.clone().or_else(|| Some(lambda.tree().member(lambda.parent()?.node)?.name.clone()))
}

impl<'p> Resolver<'p> {
    pub(super) fn shape(&self, ty: &Type) -> Option<Shape> {
        let Type::Class(name, arguments) = ty else {
            return None;
        };
        if matches!(name.as_str(), FUNCTION | EXTENSION_FUNCTION) {
            let mut parameters = arguments.to_vec();
            let result = parameters.pop()?;
            let receiver = (name.as_str() == EXTENSION_FUNCTION && !parameters.is_empty())
                .then(|| parameters.remove(0));
            return Some(Shape { receiver, parameters, result });
        }
        let lineage = self.lineage(ty);
        lineage.ancestors.first()?.class.filter(|class| class.is_interface())?;
        lineage.ancestors.iter().find_map(|ancestor| {
            let (parameters, result) = self.abstract_method(ancestor.class?)?;
            let parameters = parameters.iter().map(|ty| ancestor.bindings.substitute(ty)).collect();
            Some(Shape {
                receiver: None,
                parameters,
                result: ancestor.bindings.substitute(&result),
            })
        })
    }

    fn abstract_method(&self, class: ClassRef<'p>) -> Option<(Vec<Type>, Type)> {
        match class {
            ClassRef::Library(class) => {
                let method = class.methods.iter().find(|method| {
                    method.is_abstract && method.property.is_none() && method.name != "equals"
                })?;
                Some((
                    method.parameters.iter().map(|parameter| parameter.ty.clone()).collect(),
                    method.returns.clone(),
                ))
            }
            ClassRef::Source(class) => class.children().find_map(|member| match member.kind() {
                Kind::Function(function)
                    if function.form == FunctionForm::Method && function.body.is_none() =>
                {
                    Some((
                        function
                            .parameters
                            .iter()
                            .map(|&parameter| self.type_of(member.at(parameter)))
                            .collect(),
                        self.type_of(member),
                    ))
                }
                _ => None,
            }),
        }
    }

    pub(super) fn shape_of_lambda(&self, lambda: Place<'p>) -> Option<Shape> {
        self.shape(&self.expected_type(lambda))
    }

    /// Whether a lambda's value is thrown away. Unknown where its type is.
    pub fn lambda_returns_nothing(&self, lambda: Place<'p>) -> bool {
        self.shape_of_lambda(lambda).is_some_and(|shape| shape.result == Type::Void)
    }

    /// The type that an expression's context asks for.
    pub fn expected_type(&self, value: Place<'p>) -> Type {
        let Some(holder) = value.parent() else {
            return Type::Unknown;
        };
        match holder.kind() {
            Kind::Call(_) | Kind::New(_) => self.parameter_type(holder, value),
            Kind::Variable(variable)
                if variable.ty.is_some() && variable.value == Some(value.node) =>
            {
                self.type_of(holder)
            }
            Kind::Assign { target, .. } if *target != value.node => {
                self.type_of(holder.at(*target))
            }
            Kind::Cast { ty, .. } => self.resolve_type(holder, ty),
            Kind::Parentheses(_) => self.expected_type(holder),
            Kind::If { condition, .. } if *condition != value.node => self.expected_type(holder),
            Kind::Function(function) if function.returns.is_some() => self.type_of(holder),
            Kind::Jump(jump) if jump.form == JumpForm::Return && jump.label.is_none() => {
                let left = holder.ancestors().find(|outer| match outer.kind() {
                    Kind::Lambda(lambda) => lambda.is_function,
                    other => matches!(other, Kind::Function(_)),
                });
                left.filter(|left| matches!(left.kind(), Kind::Function(_)))
                    .map_or(Type::Unknown, |function| self.type_of(function))
            }
            _ => Type::Unknown,
        }
    }

    /// The result of what `receiver::name` refers to. `first` is the type of the first value that
    /// it is called with, which is the receiver if a class's name stands before the `::`.
    pub(super) fn reference_result(
        &self,
        reference: Place<'p>,
        name: &str,
        first: Option<Type>,
    ) -> Option<Type> {
        let member_of = |ty: &Type| {
            let property = self.property(reference, ty, name).filter(|_| reference.is_kotlin());
            property
                .map(|found| self.value_type(found.meaning))
                .or_else(|| self.method_result(ty, name))
        };
        let text = reference.text();
        let written = text.rsplit_once("::")?.0.trim();
        if written.is_empty() || written == "this" {
            let receivers = self.implicit_receivers(reference);
            return receivers.iter().find_map(|receiver| member_of(&receiver.ty)).or_else(|| {
                let [only] = self.top_level(reference.file, name)[..] else { return None };
                Some(self.type_of(only))
            });
        }
        match self.name(reference, written).meaning {
            Meaning::Class(class) => {
                let is_instance = |ty: &Type| ty.class_name() == Some(&class);
                member_of(
                    &first.filter(is_instance).unwrap_or_else(|| self.instantiate(&class, &[])),
                )
            }
            other => member_of(&self.value_type(other)),
        }
    }

    pub(super) fn lambda_result(&self, lambda: Place<'p>) -> Type {
        let Kind::Lambda(own) = lambda.kind() else {
            return Type::Unknown;
        };
        let result = lambda.tree().result(own.body).map(|result| lambda.at(result));
        match result.map(|result| (result, result.kind())) {
            Some((result, Kind::Jump(jump))) if own.is_function || jump.label.is_some() => jump
                .value
                .filter(|_| jump.form == JumpForm::Return)
                .map_or(Type::Unknown, |value| self.type_of(result.at(value))),
            Some((result, _)) => self.type_of(result),
            None => Type::Void,
        }
    }
}
