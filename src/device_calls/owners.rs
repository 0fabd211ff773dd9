//! Which device class a compiled call goes to, through the app's classes and the packs'.

use rustc_hash::{FxHashMap, FxHashSet};

use super::class_file::{Call, CompiledClass};
use crate::api::{self, Catalog};
use crate::types::TypeName;

/// The classes that calls are made on.
pub struct Owners<'a> {
    catalog: &'a Catalog,
    compiled: FxHashMap<&'a TypeName, &'a CompiledClass>,
    /// For each owner that is or extends a device class: itself and its supertypes, the nearest first.
    lineages: FxHashMap<&'a TypeName, Vec<&'a TypeName>>,
}

impl<'a> Owners<'a> {
    pub fn new(catalog: &'a Catalog, classes: impl Iterator<Item = &'a CompiledClass>) -> Self {
        let compiled: FxHashMap<_, _> = classes.map(|class| (&class.name, class)).collect();
        let calls = compiled.values().flat_map(|class| &class.calls);
        let names: FxHashSet<_> = calls.map(|call| &call.owner).collect();
        let mut owners = Self { catalog, compiled, lineages: FxHashMap::default() };
        for name in names {
            let lineage = owners.lineage(name);
            let mut known = lineage.iter().filter_map(|&name| catalog.classes.get(name));
            if known.any(|class| class.api.is_some()) {
                owners.lineages.insert(name, lineage);
            }
        }
        owners
    }

    fn lineage(&self, name: &'a TypeName) -> Vec<&'a TypeName> {
        let (mut lineage, mut next) = (vec![name], 0);
        while let Some(&name) = lineage.get(next) {
            next += 1;
            let compiled = self.compiled.get(name).into_iter().flat_map(|class| &class.supertypes);
            let listed = self.catalog.classes.get(name).into_iter();
            let listed = listed.flat_map(|class| &class.supertypes).flat_map(|ty| ty.class_name());
            for supertype in compiled.chain(listed) {
                if !lineage.contains(&supertype) {
                    lineage.push(supertype);
                }
            }
        }
        lineage
    }

    /// The device class whose method is called. A method that no signature lists counts if its
    /// owner is a device class: it is newer than the pack, or hidden.
    pub fn device_class(&self, call: &Call) -> Option<&'a api::Class> {
        let lineage = self.lineages.get(&call.owner)?;
        let searched = if call.is_constructor() { &lineage[..1] } else { lineage };
        let name = if call.is_constructor() { api::CONSTRUCTOR } else { call.member() };
        let mut found = self.catalog.classes.get(&call.owner);
        for &class in searched {
            let listed = self.catalog.classes.get(class);
            if listed.is_some_and(|class| class.methods.iter().any(|method| method.name == name)) {
                found = listed;
                break;
            }
            if self.compiled.get(class).is_some_and(|class| class.methods.contains(&call.method)) {
                return None;
            }
        }
        found.filter(|class| class.api.is_some())
    }
}
