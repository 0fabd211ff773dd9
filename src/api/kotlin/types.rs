//! The types of Kotlin's metadata, turned into the JVM's.

use anyhow::Result;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use super::messages::{self, TypeParameter, TypeTable};
use super::strings::Strings;
use crate::api::jvm_signature::{is_nameable, source_name};
use crate::api::{built_in, signatures};
use crate::types::{EXTENSION_FUNCTION, FUNCTION, Type, TypeName};

/// Has an alias for each class that exists only in Kotlin's compiler, such as `MutableList`.
const BUILTINS: &str = "written/kotlin-builtins.sig";

const MAX_DEPTH: usize = 32;

/// The flag of a function type whose last parameter is a continuation.
const SUSPEND: u32 = 1;

/// The JVM's class for each of Kotlin's built-in ones.
pub struct Builtins(FxHashMap<TypeName, TypeName>);

impl Builtins {
    pub fn load() -> Result<Self> {
        let mut classes = FxHashMap::default();
        for facade in signatures::parse(BUILTINS, built_in::text(BUILTINS.as_ref())?)? {
            for alias in &facade.aliases {
                let name = TypeName::new(format!("{}.{}", facade.import_path(), alias.name));
                classes.extend(alias.ty.class_name().map(|class| (name, class.clone())));
            }
        }
        Ok(Self(classes))
    }
}

/// Reads the types of one declaration.
#[derive(Clone)]
pub struct Types<'a> {
    pub strings: &'a Strings,
    builtins: &'a Builtins,
    table: &'a [messages::Type],
    /// The type parameters in scope, each with the name that stands for it.
    variables: Vec<(&'a TypeParameter, SmolStr)>,
}

impl<'a> Types<'a> {
    pub fn new(strings: &'a Strings, builtins: &'a Builtins, table: &'a Option<TypeTable>) -> Self {
        let table = table.as_ref().map_or(&[][..], |table| &table.types);
        Self { strings, builtins, table, variables: Vec::new() }
    }

    /// Brings type parameters into scope, and gives their names.
    pub fn declare(&mut self, parameters: &'a [TypeParameter]) -> Vec<SmolStr> {
        let names: Vec<SmolStr> =
            parameters.iter().map(|parameter| self.strings.get(parameter.name).into()).collect();
        self.variables.extend(parameters.iter().zip(names.iter().cloned()));
        names
    }

    /// Lets `T` stand for `R` in `<R, T : R>`, so that what is inferred for one holds for both.
    pub fn merge_bounded(&mut self, parameters: &[TypeParameter]) {
        for index in self.variables.len() - parameters.len()..self.variables.len() {
            let bounds = self.bounds(self.variables[index].0);
            for bound in bounds {
                if let Type::Variable(name) = bound {
                    self.variables[index].1 = name;
                }
            }
        }
    }

    /// The class that a type variable must extend.
    pub fn class_bound(&self, ty: &messages::Type) -> Option<Type> {
        let is_class = |bound: &Type| {
            bound.class_name().is_some_and(|name| name.as_str() != "java.lang.Object")
        };
        self.bounds(self.variable(ty)?.0).into_iter().find(is_class)
    }

    fn bounds(&self, parameter: &'a TypeParameter) -> Vec<Type> {
        self.list(&parameter.bounds, &parameter.bound_ids)
    }

    pub fn list(&self, written: &[messages::Type], ids: &[u32]) -> Vec<Type> {
        let listed = ids.iter().filter_map(|&id| self.table.get(id as usize));
        written.iter().chain(listed).map(|ty| self.convert(ty, 0)).collect()
    }

    /// A type that is written in place or in the table.
    pub fn find(
        &self,
        written: &'a Option<messages::Type>,
        id: Option<u32>,
    ) -> Option<&'a messages::Type> {
        written.as_ref().or_else(|| self.table.get(id? as usize))
    }

    /// A nullable primitive is boxed, as on the JVM.
    pub fn of(&self, ty: Option<&'a messages::Type>) -> Type {
        match ty.map(|ty| (self.convert(ty, 0), ty.is_nullable)) {
            Some((Type::Primitive(primitive), true)) => primitive.boxed(),
            Some((converted, _)) => converted,
            None => Type::Unknown,
        }
    }

    fn variable(&self, ty: &messages::Type) -> Option<&(&'a TypeParameter, SmolStr)> {
        self.variables.iter().rfind(|(parameter, _)| {
            ty.variable_id == Some(parameter.id) || ty.variable_name == Some(parameter.name)
        })
    }

    fn convert(&self, ty: &messages::Type, depth: usize) -> Type {
        let Some(class) = ty.class.map(|class| self.strings.get(class)) else {
            return self
                .variable(ty)
                .map_or(Type::Unknown, |(_, name)| Type::Variable(name.clone()));
        };
        if depth > MAX_DEPTH || !is_nameable(class) {
            return Type::Unknown;
        }
        let argument = |argument: &messages::Argument| {
            let listed = argument.type_id.and_then(|id| self.table.get(id as usize));
            argument.ty.as_ref().or(listed).map_or(Type::Unknown, |ty| self.convert(ty, depth + 1))
        };
        let arguments: Vec<_> = ty.arguments.iter().map(argument).collect();
        let name = source_name(class);
        let builtin = name.as_str().strip_prefix("kotlin.").unwrap_or_default();
        if builtin.strip_prefix("Function").is_some_and(|arity| arity.parse::<u8>().is_ok()) {
            return self.function(ty, arguments);
        }
        match Type::kotlin_builtin(builtin, &arguments) {
            Some(Type::Array(element)) if *element == Type::Unknown => Type::Unknown,
            Some(builtin) => builtin,
            None if builtin == "Nothing" => Type::Null,
            None => {
                Type::Class(self.builtins.0.get(&name).unwrap_or(&name).clone(), arguments.into())
            }
        }
    }

    fn function(&self, ty: &messages::Type, mut parts: Vec<Type>) -> Type {
        // `suspend () -> R` is written as `(Continuation<R>) -> Any?`.
        if ty.flags & SUSPEND != 0
            && let [.., Type::Class(_, result), _] = &parts[..]
        {
            let result = result.first().cloned().unwrap_or_default();
            parts.splice(parts.len() - 2.., [result]);
        }
        let mut annotations = ty.annotations.iter().map(|annotation| annotation.class);
        let has_receiver =
            annotations.any(|class| self.strings.get(class) == "kotlin/ExtensionFunctionType");
        let name = if has_receiver { EXTENSION_FUNCTION } else { FUNCTION };
        Type::Class(TypeName::new(name), parts.into())
    }
}
