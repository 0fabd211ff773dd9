//! What Kotlin code can import from libraries besides classes: top-level declarations, extensions
//! and type aliases.

use rustc_hash::FxHashMap;

use super::type_names::default_packages;
use super::{File, Resolver};
use crate::api::{Alias, Catalog, Class, ClassForm, Field, Method};
use crate::types::TypeName;

/// Members with their classes, by the name that Kotlin knows them by.
type ByName<'p, M> = FxHashMap<&'p str, Vec<(&'p Class, &'p M)>>;

#[derive(Default)]
pub(super) struct LibraryIndex<'p> {
    /// Functions and getters that are top-level, or extensions, or both.
    pub methods: ByName<'p, Method>,
    pub constants: ByName<'p, Field>,
    pub aliases: FxHashMap<TypeName, &'p Alias>,
}

impl<'p> LibraryIndex<'p> {
    pub fn new(catalog: &'p Catalog) -> Self {
        let mut classes: Vec<_> =
            catalog.classes.values().filter(|class| class.form != ClassForm::Java).collect();
        // The first of equal overloads wins, so their order must not depend on a hash.
        classes.sort_by_key(|class| &class.name);
        let mut index = Self::default();
        for class in classes {
            let is_facade = class.form == ClassForm::Facade;
            for method in class.methods.iter().filter(|own| is_facade || own.receiver.is_some()) {
                let name = method.property.as_ref().unwrap_or(&method.name);
                index.methods.entry(name).or_default().push((class, method));
            }
            for field in class.fields.iter().filter(|_| is_facade) {
                index.constants.entry(&field.name).or_default().push((class, field));
            }
            for alias in &class.aliases {
                let name = format!("{}.{}", class.import_path(), alias.name);
                index.aliases.insert(TypeName::new(name), alias);
            }
        }
        index
    }
}

/// A library's declaration that a file can use under some name.
pub(super) struct Imported<'p, M> {
    pub class: &'p Class,
    pub member: &'p M,
    /// The file asks for it or its package, as against getting it like every Kotlin file.
    pub is_asked_for: bool,
}

impl<'p> Resolver<'p> {
    /// The entries of an index that a Kotlin file sees under a name, the most closely imported first.
    pub(super) fn imported<M>(
        &self,
        index: &ByName<'p, M>,
        file: &'p File,
        name: &str,
    ) -> Vec<Imported<'p, M>> {
        let mut found = Vec::new();
        let may_be_listed = index.contains_key(name) || self.program.name_filter.is_alias(name);
        if !may_be_listed || !file.root().is_kotlin() {
            return found;
        }
        let mut add = |name: &str, is_asked_for: bool, is_owner: &dyn Fn(&Class) -> bool| {
            let entries =
                index.get(name).into_iter().flatten().filter(|(class, _)| is_owner(class));
            found.extend(entries.map(|&(class, member)| Imported { class, member, is_asked_for }));
        };
        let imports = &file.tree.imports;
        for import in imports.iter().filter(|import| import.name().is_some_and(|own| own == name)) {
            if let Some((member, owner)) = import.path.split_last() {
                add(member, true, &|class| class.import_path().split('.').eq(owner));
            }
        }
        add(name, true, &|class| {
            let mut wildcards = imports.iter().filter(|import| import.is_wildcard);
            class.import_path() == file.tree.package
                || wildcards.any(|import| class.import_path().split('.').eq(&import.path))
        });
        add(name, false, &|class| default_packages(file).contains(&class.import_path()));
        found
    }
}
