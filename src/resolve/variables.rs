//! The types of variables, and the fields and properties of a type.

use super::calls::agreed;
use super::expressions::{Meaning, Resolved, Symbol};
use super::generics::Bindings;
use super::hierarchy::ClassRef;
use super::{Place, Resolver};
use crate::api;
use crate::syntax::interop::{accessor_name, property_name};
use crate::syntax::{FunctionForm, Kind, Variable, VariableForm};
use crate::types::{Primitive, Type, TypeName};

pub(super) fn is_private(member: Place) -> bool {
    match member.kind() {
        Kind::Variable(variable) => variable.modifiers.is_private(),
        Kind::Function(function) => function.modifiers.is_private(),
        _ => false,
    }
}

fn is_getter_of(class: &api::Class, method: &api::Method, property: &str) -> bool {
    if class.form != api::ClassForm::Java {
        return method.reads(property) && method.receiver.is_none();
    }
    let rest = method.name.strip_prefix("get").unwrap_or(&method.name);
    let is_getter =
        method.parameters.is_empty() && !method.is_static && rest.eq_ignore_ascii_case(property);
    is_getter && property_name(&method.name).is_some_and(|name| name == property)
}

/// The variables of a primary constructor or a record's header, in order.
pub(super) fn components(class: Place<'_>) -> impl Iterator<Item = Place<'_>> {
    class.children().filter(|child| {
        child.variable().is_some_and(|declared| declared.form != VariableForm::EnumEntry)
    })
}

impl<'p> Resolver<'p> {
    pub(super) fn variable_type(&self, place: Place<'p>, variable: &'p Variable) -> Option<Type> {
        let written = variable.ty.as_ref().map(|ty| self.resolve_type(place, ty));
        if let Some(ty) = written.filter(|ty| place.is_kotlin() || !self.asks_for_inference(ty)) {
            return Some(ty);
        }
        if variable.form == VariableForm::EnumEntry {
            return Some(self.own_type(place.parent()?));
        }
        if let Some(value) = variable.value {
            return Some(self.type_of(place.at(value)));
        }
        if let Some(delegate) = variable.delegate {
            let delegate = self.type_of(place.at(delegate));
            let value = self.property(place, &delegate, "value");
            return value
                .map(|value| self.value_type(value.meaning))
                .or_else(|| self.method_result(&delegate, "getValue"));
        }
        let is_getter = |child: &Place| {
            child.function().is_some_and(|function| function.form == FunctionForm::Getter)
        };
        place
            .children()
            .find(is_getter)
            .map(|getter| self.type_of(getter))
            .or_else(|| self.bound_type(place))
    }

    /// The type that a variable or destructuring gets from where it stands.
    fn bound_type(&self, binding: Place<'p>) -> Option<Type> {
        let (holder, position) = (binding.parent()?, binding.earlier_siblings().count());
        match holder.kind() {
            Kind::ForEach { iterable, .. } => {
                Some(self.element_type(&self.type_of(holder.at(*iterable))))
            }
            Kind::Lambda(_) => self.shape_of_lambda(holder)?.parameters.get(position).cloned(),
            Kind::Function(function) if function.form == FunctionForm::Setter => {
                Some(self.type_of(holder.parent()?))
            }
            Kind::TypeTest { .. } => self.matched_component(binding),
            Kind::Declaration { source } => {
                let whole = match source {
                    Some(source) => self.type_of(holder.at(*source)),
                    None => self.bound_type(holder)?,
                };
                match binding.variable().and_then(|declared| declared.taken_property.as_ref()) {
                    Some(name) => {
                        Some(self.value_type(self.property(binding, &whole, name)?.meaning))
                    }
                    None => self.component_type(&whole, position),
                }
            }
            _ => None,
        }
    }

    fn component_type(&self, whole: &Type, position: usize) -> Option<Type> {
        let lineage = self.lineage(whole);
        match lineage.ancestors.first().map(|own| (own.class, own)) {
            Some((Some(ClassRef::Source(class)), own)) => {
                Some(own.bindings.substitute(&self.type_of(components(class).nth(position)?)))
            }
            _ => self
                .arguments_as(whole, "java.util.Map.Entry")
                .get(position)
                .cloned()
                .or_else(|| self.method_result(whole, &format!("component{}", position + 1)))
                .or_else(|| Some(self.element_type(whole))),
        }
    }

    /// The result of a method that is known by its name alone, such as a delegate's `getValue`.
    /// Unknown where its overloads disagree.
    pub(super) fn method_result(&self, ty: &Type, name: &str) -> Option<Type> {
        self.lineage(ty).ancestors.iter().find_map(|ancestor| {
            let results: Vec<_> = match ancestor.class? {
                ClassRef::Library(class) => {
                    let methods = class.methods.iter().filter(|method| method.name == name);
                    methods.map(|method| method.returns.clone()).collect()
                }
                ClassRef::Source(class) => {
                    let functions =
                        class.members(name).filter(|member| member.function().is_some());
                    functions.map(|function| self.type_of(function)).collect()
                }
            };
            let results = Some(results).filter(|results| !results.is_empty())?;
            Some(ancestor.bindings.substitute(&agreed(results.into_iter())))
        })
    }

    /// The members of a name that the project declares in a type or its supertypes.
    pub(super) fn source_members(&self, ty: &Type, name: &str) -> Vec<(Place<'p>, Bindings)> {
        let mut members = Vec::new();
        for ancestor in &self.lineage(ty).ancestors {
            if let Some(ClassRef::Source(class)) = ancestor.class {
                members
                    .extend(class.members(name).map(|member| (member, ancestor.bindings.clone())));
            }
        }
        members
    }

    /// A field, a Kotlin property, or from Kotlin a Java getter.
    pub(super) fn property(&self, at: Place<'p>, ty: &Type, name: &str) -> Option<Resolved<'p>> {
        if matches!(ty, Type::Array(_)) && matches!(name, "length" | "size") {
            return Some(Meaning::Value(Type::Primitive(Primitive::Int)).into());
        }
        self.lineage(ty).ancestors.iter().find_map(|ancestor| {
            let (ty, symbol) = match ancestor.class? {
                ClassRef::Library(class) => library_property(class, name, at.is_kotlin())?,
                ClassRef::Source(class) => {
                    let member = source_property(at, class, name).or_else(|| {
                        class.members(name).find(|&field| self.has_generated_getter(field))
                    })?;
                    (self.type_of(member), Symbol::Variable(member))
                }
            };
            Some(Resolved::value(ancestor.bindings.substitute(&ty), symbol))
        })
    }

    /// A property reached through a class's name: a static field, or a member of an object or companion.
    pub(super) fn static_property(
        &self,
        at: Place<'p>,
        class: &TypeName,
        name: &str,
    ) -> Option<Resolved<'p>> {
        let ty = self.instantiate(class, &[]);
        let is_singleton = self.is_library_singleton(class);
        let own = self
            .property(at, &ty, name)
            .filter(|found| is_singleton || !matches!(found.symbol, Symbol::Getter(..)));
        // A companion's constants are fields of the class around it.
        let outer = || {
            let (outer, _) = class.as_str().rsplit_once('.').filter(|_| is_singleton)?;
            let found = self.property(at, &Type::named(outer), name)?;
            matches!(found.symbol, Symbol::Field(..)).then_some(found)
        };
        let instance = || (name == "INSTANCE").then(|| Meaning::Value(ty.clone()).into());
        own.or_else(|| {
            self.companions(&ty).iter().find_map(|companion| self.property(at, companion, name))
        })
        .or_else(instance)
        .or_else(outer)
    }

    pub(super) fn extension_property(
        &self,
        at: Place<'p>,
        receiver: &Type,
        name: &str,
        is_explicit: bool,
    ) -> Option<Resolved<'p>> {
        let own = self.extensions(at, name).into_iter().find_map(|extension| {
            let Kind::Variable(variable) = extension.kind() else {
                return None;
            };
            let mut bindings = Bindings::default();
            bindings.declare(
                variable.type_parameters.iter().map(|parameter| parameter.name.clone()),
                &[],
            );
            self.accepts_receiver(extension, receiver, is_explicit, &mut bindings).then(|| {
                Resolved::value(
                    bindings.substitute(&self.type_of(extension)),
                    Symbol::Variable(extension),
                )
            })
        });
        own.or_else(|| self.library_extension_property(at, receiver, name, is_explicit))
    }
}

fn library_property<'p>(
    class: &'p api::Class,
    name: &str,
    sees_getters: bool,
) -> Option<(Type, Symbol<'p>)> {
    let field = class
        .fields
        .iter()
        .find(|field| field.name == name)
        .map(|field| (field.ty.clone(), Symbol::Field(class, field)));
    field.or_else(|| {
        let getter = class
            .methods
            .iter()
            .filter(|_| sees_getters)
            .find(|method| is_getter_of(class, method, name))?;
        Some((getter.returns.clone(), Symbol::Getter(class, getter)))
    })
}

fn source_property<'p>(at: Place<'p>, class: Place<'p>, name: &str) -> Option<Place<'p>> {
    let is_visible = |member: &Place| !is_private(*member) || std::ptr::eq(member.file, at.file);
    let is_plain =
        |member: &Place| member.variable().is_some_and(|declared| declared.receiver.is_none());
    let is_getter = |member: &Place| match member.kind() {
        Kind::Function(function) => function.parameters.is_empty(),
        _ => false,
    };
    let java_getter = || {
        let names = [name.to_owned(), accessor_name("get", name)];
        let gives_name =
            |getter: &&String| property_name(getter).is_some_and(|property| property == name);
        class.members(names.iter().find(gives_name)?).find(is_getter)
    };
    let declared = class.members(name).filter(is_visible).find(is_plain);
    declared.or_else(|| (at.is_kotlin() && !class.is_kotlin()).then(java_getter)?)
}
