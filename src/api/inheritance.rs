//! What a class takes from its supertypes: roles, and whether it is an unchecked exception.

use super::annotate::add;
use super::model::{Catalog, Class};
use crate::types::{Type, TypeName};

const OUTRANKS: [(&str, &str); 2] = [("required", "configure"), ("identity", "query")];

const UNCHECKED: [&str; 2] = ["java.lang.RuntimeException", "java.lang.Error"];

impl Catalog {
    /// Every known supertype of `class`, the nearest first.
    pub fn ancestors<'a>(&'a self, class: &'a Class) -> Vec<&'a Class> {
        let mut found = vec![class];
        let mut next = 0;
        while let Some(&current) = found.get(next) {
            next += 1;
            let names = current.supertypes.iter().filter_map(Type::class_name);
            for parent in names.filter_map(|name| self.classes.get(name)) {
                if !found.iter().any(|&known| std::ptr::eq(known, parent)) {
                    found.push(parent);
                }
            }
        }
        found.split_off(1)
    }

    /// Completes classes that every pack has had its say on.
    pub(super) fn complete(&mut self, names: &[TypeName]) {
        for name in names {
            self.inherit(name);
            self.drop_unchecked_exceptions(name);
        }
        for name in names {
            self.classes.get_mut(name).into_iter().for_each(cancel_outranked_roles);
        }
    }

    /// Gives a class and its overriding methods what packs say of their ancestors.
    fn inherit(&mut self, name: &TypeName) {
        let ancestors = self.ancestors(&self.classes[name]);
        let ancestors: Vec<_> = ancestors.iter().map(|class| class.name.clone()).collect();
        for ancestor in &ancestors {
            if let [Some(class), Some(ancestor)] = self.classes.get_disjoint_mut([name, ancestor]) {
                inherit_from(class, ancestor);
            }
        }
    }

    /// Class files list unchecked exceptions too, and only their supertypes tell which those are.
    fn drop_unchecked_exceptions(&mut self, name: &TypeName) {
        let is_root = |class: &Class| UNCHECKED.contains(&class.name.as_str());
        let thrown = self.classes[name].methods.iter().flat_map(|method| &method.throws);
        let unchecked: Vec<_> = thrown
            .filter_map(|name| self.classes.get(name))
            .filter(|class| is_root(class) || self.ancestors(class).into_iter().any(is_root))
            .map(|class| class.name.clone())
            .collect();
        for method in self.classes.get_mut(name).into_iter().flat_map(|class| &mut class.methods) {
            method.throws.retain(|name| !unchecked.contains(name));
        }
    }
}

/// Wildcards select too much: `set*` takes required setters, and `has*` takes `hashCode`.
fn cancel_outranked_roles(class: &mut Class) {
    for method in &mut class.methods {
        for (stronger, weaker) in OUTRANKS {
            if method.roles.iter().any(|role| role == stronger) {
                method.roles.retain(|role| role != weaker);
            }
        }
    }
}

fn inherit_from(class: &mut Class, ancestor: &Class) {
    for role in &ancestor.roles {
        add(&mut class.roles, role);
    }
    for overridden in
        ancestor.methods.iter().filter(|method| method.is_overridable() && method.is_annotated())
    {
        let overrides = |method: &&mut super::Method| {
            method.name == overridden.name && method.has_parameters_of(overridden)
        };
        for method in class.methods.iter_mut().filter(overrides) {
            for role in &overridden.roles {
                add(&mut method.roles, role);
            }
            for name in &overridden.confused_with {
                add(&mut method.confused_with, name);
            }
            method.reading = method.reading.take().or(overridden.reading.clone());
            for (parameter, inherited) in method.parameters.iter_mut().zip(&overridden.parameters) {
                parameter.quantity = parameter.quantity.take().or(inherited.quantity.clone());
                parameter.family = parameter.family.or(inherited.family);
            }
        }
    }
}
