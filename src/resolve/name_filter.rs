//! Tells by a name alone what it cannot mean, which spares most nodes of most files their resolving.

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::{File, Place};
use crate::api::{CONSTRUCTOR, Catalog, Class, Method};
use crate::syntax::interop::property_name;
use crate::syntax::{Kind, VariableForm};

/// The roles of supporting methods whose calls are no sites.
const NEVER_SITES: [&str; 4] = ["log", "identity", "lifecycle", "lookup"];

/// The roles of supporting methods that take a device's task, receiver or key.
const TYING: [&str; 3] = ["post", "register", "extra"];

/// The names that can mean something that an operator mutates. No other name is resolved.
#[derive(Default)]
pub struct NameFilter {
    /// Of the device classes.
    device: Members,
    /// Of the other classes, those that a pack says something of.
    supporting: Members,
    /// Those of the supporting methods that can tie code to a device by their arguments alone.
    tying: Members,
    constants: FxHashSet<SmolStr>,
    fields: FxHashSet<SmolStr>,
    classes: FxHashSet<SmolStr>,
    extensions: FxHashSet<SmolStr>,
    top_level: FxHashSet<SmolStr>,
    /// Of all functions, fields and classes.
    declared: FxHashSet<SmolStr>,
    /// These may stand for anything.
    aliases: FxHashSet<SmolStr>,
}

/// The names under which some methods are called, and read or written as properties.
#[derive(Default)]
struct Members {
    methods: FxHashSet<SmolStr>,
    properties: FxHashSet<SmolStr>,
}

impl Members {
    fn add(&mut self, class: &Class, method: &Method, has_kotlin: bool) {
        self.methods.insert(match method.name.as_str() {
            CONSTRUCTOR => class.name.simple().into(),
            _ => method.name.clone(),
        });
        if !has_kotlin {
            return;
        }
        self.properties.extend(method.property.clone());
        // A setter is written as the property that its getter makes.
        let getters = match method.name.strip_prefix("set") {
            Some(rest) => vec![format!("get{rest}"), format!("is{rest}")],
            None if method.parameters.is_empty() => vec![method.name.to_string()],
            None => Vec::new(),
        };
        let properties = getters.iter().filter_map(|getter| property_name(getter));
        self.properties.extend(properties.map(SmolStr::from));
    }
}

impl NameFilter {
    pub(super) fn new(catalog: &Catalog, files: &[&File]) -> Self {
        let mut filter = Self::default();
        filter.add_libraries(catalog, files.iter().any(|file| file.root().is_kotlin()));
        let declared = files.par_iter().flat_map_iter(|file| {
            let places = file.root().subtree();
            places.filter(|place| match place.kind() {
                Kind::Variable(declared) if declared.modifiers.is_const => true,
                Kind::Variable(declared) => declared.form == VariableForm::Field,
                other => matches!(other, Kind::Class(_) | Kind::TypeAlias(_) | Kind::Function(_)),
            })
        });
        for place in declared.collect::<Vec<_>>() {
            filter.add_declaration(place);
        }
        let imports = files.iter().flat_map(|file| &file.tree.imports);
        filter.aliases.extend(imports.filter_map(|import| import.alias.clone()));
        filter
    }

    fn add_libraries(&mut self, catalog: &Catalog, has_kotlin: bool) {
        for class in catalog.classes.values() {
            self.classes.insert(class.name.simple().into());
            self.declared.insert(class.name.simple().into());
            for alias in &class.aliases {
                self.declared.insert(alias.name.clone());
                self.classes.insert(alias.name.clone());
                self.device.methods.extend(class.api.as_ref().map(|_| alias.name.clone()));
            }
            if has_kotlin {
                self.declared.extend(class.methods.iter().map(|method| method.name.clone()));
            }
            for method in &class.methods {
                let has_role =
                    |roles: &[&str]| method.roles.iter().any(|own| roles.contains(&own.as_str()));
                if class.api.is_some() {
                    self.device.add(class, method, has_kotlin);
                } else if method.is_annotated() && !has_role(&NEVER_SITES) {
                    self.supporting.add(class, method, has_kotlin);
                    if has_role(&TYING) || method.parameters.iter().any(|own| own.family.is_some())
                    {
                        self.tying.add(class, method, has_kotlin);
                    }
                }
            }
            let fields = class
                .fields
                .iter()
                .filter(|field| !field.roles.is_empty() || field.reading.is_some());
            self.fields.extend(fields.map(|field| field.name.clone()));
            let fields = class.fields.iter().filter(|field| field.family.is_some());
            self.constants.extend(fields.map(|field| field.name.clone()));
        }
    }

    fn add_declaration(&mut self, place: Place) {
        let (name, receiver) = match place.kind() {
            Kind::Function(function) => (&function.name, &function.receiver),
            Kind::Variable(variable) => (&variable.name, &variable.receiver),
            Kind::Class(class) => (&class.name, &None),
            Kind::TypeAlias(alias) => (&alias.name, &None),
            _ => return,
        };
        self.declared.insert(name.clone());
        match place.kind() {
            Kind::Class(class) if !class.supertypes.is_empty() => self.classes.insert(name.clone()),
            Kind::Variable(declared) if declared.modifiers.is_const => {
                self.constants.insert(name.clone())
            }
            Kind::TypeAlias(_) => self.aliases.insert(name.clone()),
            _ => false,
        };
        self.extensions.extend(receiver.as_ref().map(|_| name.clone()));
        let mut holders = place.ancestors();
        if !holders.any(|holder| matches!(holder.kind(), Kind::Class(_) | Kind::Block { .. })) {
            self.top_level.insert(name.clone());
        }
    }

    pub fn may_invoke_device(&self, place: Place) -> bool {
        self.may_use(&self.device, place)
    }

    /// Whether it may use another library's method that has a role, or takes a quantity or a family's constant.
    pub fn may_invoke_supporting(&self, place: Place) -> bool {
        self.may_use(&self.supporting, place)
    }

    /// The same, for a file that has no other tie to a device.
    pub fn may_tie_to_device(&self, place: Place) -> bool {
        self.may_use(&self.tying, place)
    }

    fn may_use(&self, members: &Members, place: Place) -> bool {
        match place.kind() {
            Kind::New(new) => {
                new.is_delegation
                    || new.ty.simple_name().is_some_and(|name| self.holds(&members.methods, name))
            }
            Kind::Call(_) => self.is_among(&members.methods, place),
            Kind::Assign { target, .. } => self.is_among(&members.properties, place.at(*target)),
            _ => self.is_among(&members.properties, place),
        }
    }

    /// Whether it may name a family's constant, itself or through the project's constants.
    pub fn may_name_constant(&self, place: Place) -> bool {
        self.is_among(&self.constants, place)
    }

    /// Whether it may read a library's field that has a role, or is a reading.
    pub fn may_name_field(&self, place: Place) -> bool {
        self.is_among(&self.fields, place)
    }

    /// Whether it may make an instance of a library's class, or of a subclass.
    pub fn may_create(&self, place: Place) -> bool {
        matches!(place.kind(), Kind::New(_)) || self.is_among(&self.classes, place)
    }

    /// Whether a Kotlin call of this name may mean anything known but a local variable.
    pub(super) fn may_be_declared(&self, name: &str) -> bool {
        name == "invoke" || self.holds(&self.declared, name)
    }

    pub(super) fn may_be_extension(&self, name: &str) -> bool {
        self.holds(&self.extensions, name)
    }

    pub(super) fn may_be_top_level(&self, name: &str) -> bool {
        self.holds(&self.top_level, name)
    }

    pub(super) fn is_alias(&self, name: &str) -> bool {
        self.aliases.contains(name)
    }

    fn is_among(&self, names: &FxHashSet<SmolStr>, place: Place) -> bool {
        let name = match place.kind() {
            Kind::Name(name) => Some(name),
            _ => place.tree().member(place.node).map(|member| &member.name),
        };
        name.is_some_and(|name| self.holds(names, name))
    }

    fn holds(&self, names: &FxHashSet<SmolStr>, name: &str) -> bool {
        names.contains(name) || self.aliases.contains(name)
    }
}
