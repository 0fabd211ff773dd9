//! What the name of a type means at a place.

use smol_str::SmolStr;

use super::generics::Bindings;
use super::hierarchy::ClassRef;
use super::program::{COMPANION, qualified};
use super::{File, Place, Resolver};
use crate::source::Language;
use crate::syntax::{Kind, TypeParameter, TypeRef};
use crate::types::{EXTENSION_FUNCTION, FUNCTION, Type, TypeName};

/// The packages of the module `java.base` through whose classes device objects flow.
const BASE_MODULE: &[&str] = &[
    "java.lang",
    "java.lang.ref",
    "java.io",
    "java.nio",
    "java.time",
    "java.util",
    "java.util.concurrent",
    "java.util.concurrent.atomic",
    "java.util.function",
    "java.util.stream",
];

pub(super) fn default_packages(file: &File) -> &'static [&'static str] {
    let holds_base = |module: &SmolStr| module == "java.base" || module == "java.se";
    match file.source.language {
        Language::Java if file.tree.modules.iter().any(holds_base) => BASE_MODULE,
        Language::Java => &["java.lang"],
        Language::Kotlin => &[
            "kotlin",
            "kotlin.collections",
            "kotlin.comparisons",
            "kotlin.io",
            "kotlin.jvm",
            "kotlin.ranges",
            "kotlin.sequences",
            "kotlin.text",
            "java.lang",
        ],
    }
}

fn type_parameter<'p>(declaration: Place<'p>, name: &str) -> Option<&'p TypeParameter> {
    let parameters = match declaration.kind() {
        Kind::Class(class) => &class.type_parameters,
        Kind::Function(function) => &function.type_parameters,
        Kind::TypeAlias(alias) => &alias.type_parameters,
        Kind::Variable(variable) => &variable.type_parameters,
        _ => return None,
    };
    parameters.iter().find(|parameter| parameter.name == name)
}

impl<'p> Resolver<'p> {
    pub fn resolve_type(&self, at: Place<'p>, written: &TypeRef) -> Type {
        match written {
            TypeRef::Unknown => Type::Unknown,
            TypeRef::Void => Type::Void,
            TypeRef::Primitive(primitive) => Type::Primitive(*primitive),
            TypeRef::Array(element) => Type::Array(self.resolve_type(at, element).into()),
            TypeRef::Function { receiver, parameters, result } => {
                let parts = receiver.as_deref().into_iter().chain(parameters).chain([&**result]);
                let name = if receiver.is_some() { EXTENSION_FUNCTION } else { FUNCTION };
                Type::Class(
                    TypeName::new(name),
                    parts.map(|part| self.resolve_type(at, part)).collect(),
                )
            }
            TypeRef::Named { path, arguments } => {
                let arguments: Vec<Type> =
                    arguments.iter().map(|argument| self.resolve_type(at, argument)).collect();
                self.named_type(at, path, &arguments).unwrap_or_default()
            }
        }
    }

    fn named_type(&self, at: Place<'p>, path: &[SmolStr], arguments: &[Type]) -> Option<Type> {
        let (first, rest) = path.split_first()?;
        if rest.is_empty() {
            if std::iter::once(at)
                .chain(at.ancestors())
                .any(|scope| type_parameter(scope, first).is_some())
            {
                return Some(Type::Variable(first.clone()));
            }
            if let Some(builtin) = Type::kotlin_builtin(first, arguments).filter(|_| at.is_kotlin())
            {
                return Some(builtin);
            }
        }
        let name = match self.find_type(at, first) {
            Some(outer) => rest.iter().fold(outer, |outer, name| {
                self.nested_type(&self.instantiate(&outer, &[]), name)
                    .unwrap_or_else(|| TypeName::new(qualified(outer.as_str(), name)))
            }),
            None if rest.is_empty() => return None,
            None => TypeName::new(path.join(".")),
        };
        Some(self.instantiate(&name, arguments))
    }

    /// The class or alias of a full name, with these type arguments.
    pub(super) fn instantiate(&self, name: &TypeName, arguments: &[Type]) -> Type {
        match self.declared_type(name.as_str()).map(|place| (place, place.kind())) {
            Some((place, Kind::TypeAlias(alias))) => {
                let mut bindings = Bindings::default();
                bindings.declare(
                    alias.type_parameters.iter().map(|parameter| parameter.name.clone()),
                    arguments,
                );
                bindings.substitute(&self.type_of(place))
            }
            _ => match self.program.library.aliases.get(name) {
                Some(alias) => {
                    let mut bindings = Bindings::default();
                    bindings.declare(alias.type_parameters.iter().cloned(), arguments);
                    bindings.substitute(&alias.ty)
                }
                None => Type::Class(name.clone(), arguments.into()),
            },
        }
    }

    /// A type variable stands for its bound, as far as members go.
    pub(super) fn upper_bound(&self, at: Place<'p>, ty: Type) -> Type {
        let Type::Variable(name) = &ty else { return ty };
        let declared = at.ancestors().find_map(|scope| Some((scope, type_parameter(scope, name)?)));
        declared
            .and_then(|(scope, parameter)| {
                Some(self.resolve_type(scope, parameter.bound.as_ref()?))
            })
            .unwrap_or(ty)
    }

    pub(super) fn existing_type(&self, prefix: &str, name: &str) -> Option<TypeName> {
        let full = qualified(prefix, name);
        let exists =
            self.class(&full).is_some() || self.program.library.aliases.contains_key(&*full);
        exists.then(|| TypeName::new(full))
    }

    /// A member class, declared or inherited.
    pub(super) fn nested_type(&self, outer: &Type, name: &str) -> Option<TypeName> {
        self.lineage(outer).ancestors.iter().find_map(|ancestor| match ancestor.class {
            Some(ClassRef::Source(class)) => {
                class.members(name).find_map(Place::class_name).cloned()
            }
            _ => self.existing_type(ancestor.name.as_str(), name),
        })
    }

    pub(super) fn find_type(&self, at: Place<'p>, name: &str) -> Option<TypeName> {
        let declared_here = |place: Place<'p>| {
            matches!(place.kind(), Kind::Class(class) if class.name == name)
                .then(|| place.class_name())
                .flatten()
                .cloned()
        };
        let lexical = at.climb().find_map(|(child, scope)| match scope.kind() {
            Kind::Class(_) => {
                let in_companion = || {
                    scope
                        .members(COMPANION)
                        .flat_map(|companion| companion.members(name))
                        .find_map(declared_here)
                };
                scope
                    .members(name)
                    .find_map(declared_here)
                    .or_else(in_companion)
                    .or_else(|| self.nested_type(&self.own_type(scope), name))
            }
            Kind::Block { .. } | Kind::Case(_) => {
                std::iter::once(child).chain(child.earlier_siblings()).find_map(declared_here)
            }
            _ => None,
        });
        lexical.or_else(|| self.type_in_file(at.file, name))
    }

    fn type_in_file(&self, file: &'p File, name: &str) -> Option<TypeName> {
        let imports = &file.tree.imports;
        if let Some(import) =
            imports.iter().find(|import| import.name().is_some_and(|imported| imported == name))
        {
            // An import of a class that we have no signatures for still hides others of its name.
            return Some(TypeName::new(import.path.join(".")));
        }
        let mut wildcards = imports.iter().filter(|import| import.is_wildcard);
        self.existing_type(&file.tree.package, name)
            .or_else(|| {
                wildcards.find_map(|import| self.existing_type(&import.path.join("."), name))
            })
            .or_else(|| {
                default_packages(file).iter().find_map(|package| self.existing_type(package, name))
            })
    }

    /// The shortest way to write a class's name at a place.
    pub fn spell_class(&self, at: Place<'p>, class: &TypeName) -> String {
        let full = class.as_str();
        let mut starts = full.rmatch_indices('.').map(|(dot, _)| dot + 1);
        let visible = starts.find(|&start| {
            let first = full[start..].split('.').next().unwrap_or_default();
            self.find_type(at, first).is_some_and(|found| {
                self.instantiate(&found, &[])
                    .class_name()
                    .is_some_and(|found| found.as_str() == &full[..start + first.len()])
            })
        });
        full[visible.unwrap_or(0)..].to_owned()
    }

    /// A type as the language at a place writes it, if it is made of library classes.
    pub fn spell_type(&self, at: Place<'p>, ty: &Type) -> Option<String> {
        match ty {
            Type::Primitive(primitive) if at.is_kotlin() => Some(primitive.kotlin_name()),
            Type::Primitive(primitive) => Some(primitive.keyword().to_owned()),
            Type::Array(element) if at.is_kotlin() => Some(match **element {
                Type::Primitive(primitive) => primitive.kotlin_name() + "Array",
                _ => format!("Array<{}>", self.spell_type(at, element)?),
            }),
            Type::Array(element) => Some(self.spell_type(at, element)? + "[]"),
            Type::Class(name, arguments) if self.program.catalog.classes.contains_key(name) => {
                let arguments = arguments
                    .iter()
                    .map(|argument| match argument {
                        Type::Primitive(primitive) if !at.is_kotlin() => {
                            self.spell_type(at, &primitive.boxed())
                        }
                        _ => self.spell_type(at, argument),
                    })
                    .collect::<Option<Vec<_>>>()?;
                let class = self.spell_class(at, name);
                Some(if arguments.is_empty() {
                    class
                } else {
                    format!("{class}<{}>", arguments.join(", "))
                })
            }
            _ => None,
        }
    }
}
