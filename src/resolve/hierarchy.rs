//! Classes of the project and of libraries, and their supertypes.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::generics::Bindings;
use super::{File, Place, Resolver};
use crate::api;
use crate::syntax::{ClassForm, Kind};
use crate::types::{Type, TypeName};

pub(super) const OBJECT: &str = "java.lang.Object";
pub(super) const ITERABLE: &str = "java.lang.Iterable";

/// Ends the walk up a hierarchy that is cyclic, which no compiler would accept.
const MAX_SUPERTYPES: usize = 200;

/// A class in a library or in the project's source.
#[derive(Clone, Copy)]
pub(super) enum ClassRef<'p> {
    Library(&'p api::Class),
    Source(Place<'p>),
}

impl ClassRef<'_> {
    pub fn type_parameters(self) -> Vec<SmolStr> {
        match self {
            Self::Library(class) => class.type_parameters.clone(),
            Self::Source(place) => match place.kind() {
                Kind::Class(class) => {
                    class.type_parameters.iter().map(|parameter| parameter.name.clone()).collect()
                }
                _ => Vec::new(),
            },
        }
    }

    pub fn is_interface(self) -> bool {
        match self {
            Self::Library(class) => class.is_interface,
            Self::Source(place) => {
                matches!(place.kind(), Kind::Class(class) if class.form == ClassForm::Interface)
            }
        }
    }
}

/// A class or one of its supertypes, with its type arguments filled in.
#[derive(Clone)]
pub(super) struct Ancestor<'p> {
    pub name: TypeName,
    pub arguments: Arc<[Type]>,
    /// Absent for a class that is known only by its name.
    pub class: Option<ClassRef<'p>>,
    pub bindings: Bindings,
}

/// A type and its supertypes, the nearest first.
#[derive(Default)]
pub(super) struct Lineage<'p> {
    pub ancestors: Vec<Ancestor<'p>>,
    /// Whether the type surely has no other supertype, and so no other member.
    pub is_complete: bool,
}

impl<'p> Resolver<'p> {
    /// Of several declarations of one name, the one whose file lies nearest to ours.
    pub(super) fn declared_type(&self, name: &str) -> Option<Place<'p>> {
        let home = self.home.source.path.as_str().bytes();
        let shared_folders = |place: &&Place| {
            let pairs = place.file.source.path.as_str().bytes().zip(home.clone());
            let shared = pairs.take_while(|(a, b)| a == b);
            let is_home = std::ptr::eq(place.file, self.home);
            (shared.filter(|(byte, _)| *byte == b'/').count(), is_home)
        };
        match &self.program.types.get(name)?[..] {
            [only] => Some(*only),
            several => several.iter().rev().max_by_key(shared_folders).copied(),
        }
    }

    pub(super) fn class(&self, name: &str) -> Option<ClassRef<'p>> {
        let library = self.program.catalog.classes.get(name).map(ClassRef::Library);
        library.or_else(|| {
            self.declared_type(name)
                .or(self.program.facades.get(name).copied())
                .map(ClassRef::Source)
        })
    }

    pub(super) fn lineage(&self, ty: &Type) -> Rc<Lineage<'p>> {
        self.memoised(&self.lineages, ty, || {
            let mut lineage = Lineage { ancestors: Vec::new(), is_complete: true };
            let mut pending = std::collections::VecDeque::from([ty.clone()]);
            while let Some(next) =
                pending.pop_front().filter(|_| lineage.ancestors.len() < MAX_SUPERTYPES)
            {
                let Type::Class(name, arguments) = next else {
                    lineage.is_complete = false;
                    continue;
                };
                if lineage.ancestors.iter().any(|seen| seen.name == name) {
                    continue;
                }
                let class = self.class(name.as_str());
                let mut bindings = Bindings::default();
                bindings
                    .declare(class.map(ClassRef::type_parameters).unwrap_or_default(), &arguments);
                match class {
                    Some(class) => pending
                        .extend(self.supertypes(class).iter().map(|ty| bindings.substitute(ty))),
                    None => lineage.is_complete &= name.as_str() == OBJECT,
                }
                // A project that holds a library's own source also sees what the library hides.
                let source = matches!(class, Some(ClassRef::Library(_)))
                    .then(|| self.declared_type(name.as_str()))
                    .flatten();
                let ancestor = Ancestor { name, arguments, class, bindings };
                let twin = source.map(|place| Ancestor {
                    class: Some(ClassRef::Source(place)),
                    ..ancestor.clone()
                });
                lineage.ancestors.push(ancestor);
                lineage.ancestors.extend(twin);
            }
            Rc::new(lineage)
        })
    }

    pub(super) fn supertypes(&self, class: ClassRef<'p>) -> Vec<Type> {
        match class {
            ClassRef::Library(class) => class.supertypes.clone(),
            ClassRef::Source(place) => match place.kind() {
                Kind::Class(class) => {
                    class.supertypes.iter().map(|ty| self.resolve_type(place, ty)).collect()
                }
                _ => Vec::new(),
            },
        }
    }

    /// The type of `this` in a class.
    pub fn own_type(&self, class: Place<'p>) -> Type {
        let variables =
            ClassRef::Source(class).type_parameters().into_iter().map(Type::Variable).collect();
        class.class_name().map_or(Type::Unknown, |name| Type::Class(name.clone(), variables))
    }

    /// The library classes that a type is or extends, the nearest first.
    pub fn library_classes(&self, ty: &Type) -> Vec<&'p api::Class> {
        let library = |ancestor: &Ancestor<'p>| match ancestor.class? {
            ClassRef::Library(class) => Some(class),
            ClassRef::Source(_) => None,
        };
        self.lineage(ty).ancestors.iter().filter_map(library).collect()
    }

    /// The device APIs that a file is part of the source of. It declares one of their classes, or
    /// extends one that the project declares in the same package.
    pub fn apis_defined_in(&self, file: &'p File) -> FxHashSet<&'p SmolStr> {
        let mut apis = FxHashSet::default();
        for name in file.class_names() {
            for class in self.library_classes(&Type::named(name.as_str())) {
                let is_beside = || {
                    let source = self.declared_type(class.name.as_str());
                    source.is_some_and(|source| source.tree().package == file.tree.package)
                };
                if class.name == *name
                    || (class.api.is_some() && !class.is_interface && is_beside())
                {
                    apis.extend(&class.api);
                }
            }
        }
        apis
    }

    /// The type arguments that `ty` gives to its supertype `name`. An array counts as iterable.
    pub(super) fn arguments_as(&self, ty: &Type, name: &str) -> Arc<[Type]> {
        match ty {
            Type::Array(element) if name == ITERABLE => Arc::new([Type::clone(element)]),
            _ => {
                let lineage = self.lineage(ty);
                lineage
                    .ancestors
                    .iter()
                    .find(|ancestor| ancestor.name.as_str() == name)
                    .map(|found| found.arguments.clone())
                    .unwrap_or_default()
            }
        }
    }

    /// The type of the loop variable in a loop over `ty`.
    pub(super) fn element_type(&self, ty: &Type) -> Type {
        match self.arguments_as(ty, "java.util.Map") {
            entry if entry.is_empty() => {
                self.arguments_as(ty, ITERABLE).first().cloned().unwrap_or_default()
            }
            entry => Type::Class(TypeName::new("java.util.Map.Entry"), entry),
        }
    }

    /// The type of an expression that has one of two types.
    pub(super) fn common_type(&self, a: Type, b: Type) -> Type {
        let extends = |sub: &Type, base: &Type| {
            self.lineage(sub)
                .ancestors
                .iter()
                .any(|ancestor| Some(&ancestor.name) == base.class_name())
        };
        match (&a, &b) {
            (Type::Null, _) => b,
            (_, Type::Null) => a,
            (Type::Class(name, arguments), Type::Class(other, _))
                if name == other && arguments.contains(&Type::Unknown) =>
            {
                b
            }
            _ if a == b || extends(&b, &a) => a,
            _ if extends(&a, &b) => b,
            _ => Type::Unknown,
        }
    }
}
