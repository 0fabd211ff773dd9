//! The comments at the top of a signature file that tell, without parsing it, who needs the file.

use std::collections::BTreeSet;
use std::fmt;

use crate::api::model::{Class, ClassForm};
use crate::api::pattern::package;
use crate::types::Type;

const DECLARED: &str = "# Packages:";
const EXTENDED: &str = "# Extends:";
const USED: &str = "# Uses:";

/// The packages that a signature file has to do with.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Packages<'a> {
    pub declared: BTreeSet<&'a str>,
    /// Those in which it declares only extensions, which Java has no use for.
    pub extended: BTreeSet<&'a str>,
    /// The others that its types come from.
    pub used: BTreeSet<&'a str>,
}

impl<'a> Packages<'a> {
    pub fn of(classes: &'a [Class]) -> Self {
        let mut packages = Self::default();
        for class in classes {
            let only_extends = class.form == ClassForm::Facade
                && class.fields.is_empty()
                && class.methods.iter().all(|method| method.receiver.is_some());
            let list = if only_extends { &mut packages.extended } else { &mut packages.declared };
            list.insert(package(&class.name));
            packages.add_uses_of(class);
        }
        packages.extended.retain(|package| !packages.declared.contains(package));
        packages.used.retain(|package| !packages.declared.contains(package));
        packages
    }

    pub fn listed_in(text: &'a str) -> Self {
        let listed = |label| {
            let mut comments = text.lines().skip(1).take_while(|line| line.starts_with('#'));
            let names = comments.find_map(|line| line.strip_prefix(label));
            names.unwrap_or_default().split_whitespace().collect()
        };
        Self { declared: listed(DECLARED), extended: listed(EXTENDED), used: listed(USED) }
    }

    fn add_uses_of(&mut self, class: &'a Class) {
        class.supertypes.iter().for_each(|ty| self.add_use(ty));
        class.fields.iter().for_each(|field| self.add_use(&field.ty));
        class.aliases.iter().for_each(|alias| self.add_use(&alias.ty));
        for method in &class.methods {
            self.add_use(&method.returns);
            method.receiver.iter().chain(&method.receiver_bound).for_each(|ty| self.add_use(ty));
            method.parameters.iter().for_each(|parameter| self.add_use(&parameter.ty));
            self.used.extend(method.throws.iter().map(package));
        }
    }

    fn add_use(&mut self, ty: &'a Type) {
        match ty {
            Type::Class(name, arguments) => {
                self.used.insert(package(name));
                arguments.iter().for_each(|argument| self.add_use(argument));
            }
            Type::Array(element) => self.add_use(element),
            _ => {}
        }
    }
}

impl fmt::Display for Packages<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lists = [(DECLARED, &self.declared), (EXTENDED, &self.extended), (USED, &self.used)];
        for (label, packages) in lists {
            if !packages.is_empty() {
                writeln!(f, "{label} {}", Vec::from_iter(packages.iter().copied()).join(" "))?;
            }
        }
        Ok(())
    }
}
