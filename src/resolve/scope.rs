//! What a plain name refers to: a local, a member of something implicit, or an import.

use smol_str::SmolStr;

use super::expressions::{Meaning, Resolved, Symbol};
use super::flow::tests_holding;
use super::hierarchy::ClassRef;
use super::library_index::Imported;
use super::program::{COMPANION, qualified};
use super::type_names::default_packages;
use super::{File, Place, Resolver};
use crate::api::ClassForm;
use crate::syntax::{self, FunctionForm, Kind, VariableForm};
use crate::types::{Type, TypeName};

/// An object whose members are in scope without being named.
pub(super) struct ImplicitReceiver {
    pub ty: Type,
    /// What `this@` calls it.
    pub label: Option<SmolStr>,
    /// An inner receiver has members that we cannot see, and one of them may be what is meant.
    pub may_be_hidden: bool,
}

fn variable_named<'p>(place: Place<'p>, name: &str) -> Option<Place<'p>> {
    match place.kind() {
        Kind::Variable(variable) if variable.name == name => Some(place),
        Kind::Declaration { .. } | Kind::TypeTest { value: None, .. } => {
            place.children().find_map(|child| variable_named(child, name))
        }
        Kind::Case(case) if case.falls_through => {
            case.body.iter().find_map(|&statement| variable_named(place.at(statement), name))
        }
        Kind::Damaged
            if syntax::words(place.text().as_bytes()).any(|(_, word)| word == name.as_bytes()) =>
        {
            Some(place)
        }
        _ => None,
    }
}

/// A local or parameter of `scope` that is visible in its `child`, or a damaged region that may declare one.
fn local_in<'p>(child: Place<'p>, scope: Place<'p>, name: &str) -> Option<Place<'p>> {
    let sees_siblings = match scope.kind() {
        Kind::Block { .. }
        | Kind::Case(_)
        | Kind::Switch { .. }
        | Kind::Loop(_)
        | Kind::Catch { .. }
        | Kind::Function(_)
        | Kind::Lambda(_) => true,
        Kind::Declaration { source } => source.is_none() && !scope.is_kotlin(),
        Kind::ForEach { body, .. } => Some(child.node) == *body,
        Kind::Try { body, .. } => child.node <= *body,
        Kind::Class(_) if scope.is_kotlin() => {
            let is_method =
                child.function().is_some_and(|function| function.form != FunctionForm::Initializer);
            let is_parameter = |place: &Place| {
                place.variable().is_some_and(|declared| {
                    declared.form == VariableForm::Parameter && declared.name == name
                })
            };
            return if is_method { None } else { child.earlier_siblings().find(is_parameter) };
        }
        Kind::Variable(_) if name == "field" && matches!(child.kind(), Kind::Function(_)) => {
            return Some(scope);
        }
        _ => false,
    };
    let declared = sees_siblings
        .then(|| child.earlier_siblings().find_map(|sibling| variable_named(sibling, name)))
        .flatten();
    let bound_by_pattern = || {
        tests_holding(child, scope)
            .into_iter()
            .flat_map(Place::children)
            .find_map(|part| variable_named(part, name))
    };
    declared.or_else(|| if scope.is_kotlin() { None } else { bound_by_pattern() })
}

impl<'p> Resolver<'p> {
    pub(super) fn name(&self, at: Place<'p>, name: &str) -> Resolved<'p> {
        let variable = self.variable_in_scope(at, name);
        variable
            .or_else(|| self.find_type(at, name).map(|class| Meaning::Class(class).into()))
            .unwrap_or_else(|| Meaning::Package(name.into()).into())
    }

    pub(super) fn variable_in_scope(&self, at: Place<'p>, name: &str) -> Option<Resolved<'p>> {
        for (child, scope) in at.climb() {
            if let Some(local) = local_in(child, scope, name) {
                return Some(Resolved::value(self.type_of(local), Symbol::Variable(local)));
            }
            let found = match scope.kind() {
                Kind::Class(_) if !at.is_kotlin() => self.property(at, &self.own_type(scope), name),
                Kind::Lambda(lambda)
                    if name == "it" && lambda.parameters.is_empty() && at.is_kotlin() =>
                {
                    match self.shape_of_lambda(scope) {
                        Some(shape) => {
                            shape.parameters.first().map(|ty| Meaning::Value(ty.clone()).into())
                        }
                        None => Some(Resolved::default()),
                    }
                }
                _ => None,
            };
            if found.is_some() {
                return found;
            }
        }
        // Kotlin prefers any local to any member.
        let receivers = if at.is_kotlin() { self.implicit_receivers(at) } else { Vec::new() };
        for receiver in receivers {
            if let Some(found) = self
                .property(at, &receiver.ty, name)
                .or_else(|| self.extension_property(at, &receiver.ty, name, false))
            {
                let is_guess = receiver.may_be_hidden
                    && matches!(found.symbol, Symbol::Getter(class, getter)
                        if class.api.is_some() || getter.property.is_none());
                return Some(if is_guess { Resolved::default() } else { found });
            }
        }
        let is_plain =
            |place: &Place| place.variable().is_some_and(|declared| declared.receiver.is_none());
        let top_level = self
            .top_level(at.file, name)
            .into_iter()
            .find(is_plain)
            .map(|place| Resolved::value(self.type_of(place), Symbol::Variable(place)));
        top_level.or_else(|| self.library_variable(at.file, name)).or_else(|| {
            self.imported_from(at.file, name)
                .into_iter()
                .find_map(|(class, name)| self.static_property(at, &class, name))
        })
    }

    /// A library's top-level property or constant.
    fn library_variable(&self, file: &'p File, name: &str) -> Option<Resolved<'p>> {
        let library = &self.program.library;
        let getter = self.imported(&library.methods, file, name).into_iter().find(|found| {
            let method = found.member;
            method.property.is_some() && method.parameters.is_empty() && method.receiver.is_none()
        });
        if let Some(Imported { class, member, .. }) = getter {
            return Some(Resolved::value(member.returns.clone(), Symbol::Getter(class, member)));
        }
        let Imported { class, member, .. } = self.imported(&library.constants, file, name).pop()?;
        Some(Resolved::value(member.ty.clone(), Symbol::Field(class, member)))
    }

    /// Whether no variable of the project goes by this name here.
    pub fn is_free_name(&self, at: Place<'p>, name: &str) -> bool {
        !self
            .variable_in_scope(at, name)
            .is_some_and(|found| matches!(found.symbol, Symbol::Variable(_)))
    }

    /// The innermost first.
    pub(super) fn implicit_receivers(&self, at: Place<'p>) -> Vec<ImplicitReceiver> {
        let mut receivers = Vec::new();
        let mut may_be_hidden = false;
        for (child, scope) in at.climb() {
            let (ty, label) = match scope.kind() {
                Kind::Class(class) => (self.own_type(scope), Some(class.name.clone())),
                Kind::Function(function) if function.receiver.is_some() => {
                    (self.receiver_type(scope), Some(function.name.clone()))
                }
                Kind::Variable(variable)
                    if variable.receiver.is_some() && matches!(child.kind(), Kind::Function(_)) =>
                {
                    (self.receiver_type(scope), Some(variable.name.clone()))
                }
                Kind::Lambda(_) if at.is_kotlin() => {
                    match self.shape_of_lambda(scope).map(|shape| shape.receiver) {
                        Some(Some(receiver)) => (receiver, super::lambdas::label(scope)),
                        Some(None) => continue,
                        None => {
                            may_be_hidden = true;
                            continue;
                        }
                    }
                }
                _ => continue,
            };
            let ty = self.upper_bound(child, ty);
            let is_complete = self.lineage(&ty).is_complete;
            let companions = if at.is_kotlin() && matches!(scope.kind(), Kind::Class(_)) {
                self.companions(&ty)
            } else {
                Vec::new()
            };
            receivers.push(ImplicitReceiver { ty, label, may_be_hidden });
            receivers.extend(companions.into_iter().map(|ty| ImplicitReceiver {
                ty,
                label: None,
                may_be_hidden,
            }));
            may_be_hidden |= !is_complete;
        }
        receivers
    }

    pub(super) fn receiver_type(&self, extension: Place<'p>) -> Type {
        let receiver = match extension.kind() {
            Kind::Function(function) => &function.receiver,
            Kind::Variable(variable) => &variable.receiver,
            _ => &None,
        };
        receiver.as_ref().map_or(Type::Unknown, |ty| self.resolve_type(extension, ty))
    }

    /// Those of a class and of its supertypes.
    pub(super) fn companions(&self, ty: &Type) -> Vec<Type> {
        let mut companions = Vec::new();
        for ancestor in &self.lineage(ty).ancestors {
            match ancestor.class {
                Some(ClassRef::Source(class)) => {
                    companions.extend(class.members(COMPANION).map(|own| self.own_type(own)));
                }
                // A companion's instance is a field of the class around it, under its own name.
                Some(ClassRef::Library(class)) if class.form != ClassForm::Java => {
                    let fields = class.fields.iter().filter(|field| {
                        let name = field.ty.class_name().filter(|name| name.simple() == field.name);
                        name.is_some_and(|name| self.is_library_singleton(name))
                    });
                    companions.extend(fields.map(|field| field.ty.clone()));
                }
                _ => {}
            }
        }
        companions
    }

    /// The top-level declarations that a file sees under a name, the most closely imported first.
    /// In Java they are the members of a compact source file, which only that file sees.
    pub(super) fn top_level(&self, file: &'p File, name: &str) -> Vec<Place<'p>> {
        if !file.root().is_kotlin() {
            return file.root().members(name).collect();
        }
        if !self.program.name_filter.may_be_top_level(name) {
            return Vec::new();
        }
        let imports = &file.tree.imports;
        let explicit = imports
            .iter()
            .filter(|import| import.name().is_some_and(|imported| imported == name))
            .map(|import| import.path.join(".").into());
        let wildcards = imports
            .iter()
            .filter(|import| import.is_wildcard)
            .map(|import| qualified(&import.path.join("."), name));
        let defaults = default_packages(file).iter().map(|package| qualified(package, name));
        let full_names =
            explicit.chain([qualified(&file.tree.package, name)]).chain(wildcards).chain(defaults);
        let is_visible =
            |place: &Place| std::ptr::eq(place.file, file) || !super::variables::is_private(*place);
        full_names
            .filter_map(|full: SmolStr| self.program.top_level.get(&full))
            .flatten()
            .copied()
            .filter(is_visible)
            .collect()
    }

    /// The classes that a name may be a statically imported member of, with the member's own name.
    pub(super) fn imported_from<'n>(
        &self,
        file: &'p File,
        name: &'n str,
    ) -> Vec<(TypeName, &'n str)>
    where
        'p: 'n,
    {
        let imports = &file.tree.imports;
        let explicit =
            imports.iter().filter(|import| import.name().is_some_and(|imported| imported == name));
        let mut owners: Vec<_> = explicit
            .filter_map(|import| import.path.split_last())
            .map(|(member, owner)| (owner, member.as_str()))
            .collect();
        if owners.is_empty() {
            owners.extend(
                imports
                    .iter()
                    .filter(|import| import.is_wildcard)
                    .map(|import| (&import.path[..], name)),
            );
        }
        owners
            .into_iter()
            .filter_map(|(owner, member)| Some((self.existing_type("", &owner.join("."))?, member)))
            .collect()
    }

    /// The project's functions and properties of a name that may be extensions in scope here.
    pub(super) fn extensions(&self, at: Place<'p>, name: &str) -> Vec<Place<'p>> {
        if !at.is_kotlin() || !self.program.name_filter.may_be_extension(name) {
            return Vec::new();
        }
        let classes = at
            .ancestors()
            .filter(|scope| matches!(scope.kind(), Kind::Class(_)))
            .map(|class| self.own_type(class));
        let owners = classes
            .flat_map(|ty| self.companions(&ty).into_iter().chain([ty]))
            .map(|ty| (ty, name));
        let imported = self
            .imported_from(at.file, name)
            .into_iter()
            .map(|(class, member)| (Type::named(class.as_str()), member));
        let members = owners
            .chain(imported)
            .flat_map(|(ty, name)| self.source_members(&ty, name))
            .map(|(member, _)| member);
        let is_extension = |place: &Place| match place.kind() {
            Kind::Function(function) => function.receiver.is_some(),
            Kind::Variable(variable) => variable.receiver.is_some(),
            _ => false,
        };
        local_functions(at, name)
            .chain(members)
            .chain(self.top_level(at.file, name))
            .filter(is_extension)
            .collect()
    }
}

pub(super) fn may_be_local(at: Place, name: &str) -> bool {
    name == "it" || at.climb().any(|(child, scope)| local_in(child, scope, name).is_some())
}

pub(super) fn local_functions<'p>(at: Place<'p>, name: &str) -> impl Iterator<Item = Place<'p>> {
    let statements = at
        .climb()
        .filter(|(_, scope)| matches!(scope.kind(), Kind::Block { .. }))
        .map(|(statement, _)| statement);
    let visible = statements
        .flat_map(|statement| std::iter::once(statement).chain(statement.earlier_siblings()));
    visible.filter(move |place| place.function().is_some_and(|function| function.name == name))
}
