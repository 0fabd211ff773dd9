//! Puts Kotlin's view of a class in the place of the JVM's.

use prost::Message;

use super::messages::{self, JvmMember, StringTable};
use super::strings::Strings;
use super::types::{Builtins, Types};
use crate::api::jvm_signature::is_source_name;
use crate::api::model::{Alias, CONSTRUCTOR, Class, ClassForm, Method, Parameter};
use crate::types::{Type, TypeName};

/// The values of `@Metadata`.
#[derive(Default)]
pub struct Metadata {
    pub kind: i32,
    pub data: Vec<String>,
    pub strings: Vec<String>,
    /// The package that Kotlin sees, if the class lies in another.
    pub package: Option<String>,
    /// The JVM methods that are synthetic in all their overloads.
    pub synthetic_methods: Vec<String>,
}

/// What a class file is to Kotlin.
pub enum Outline {
    Public,
    /// A facade whose declarations lie in the classes with these binary names.
    Parts(Vec<String>),
    Hidden,
}

mod kind {
    pub const CLASS: i32 = 1;
    pub const FILE: i32 = 2;
    pub const FACADE: i32 = 4;
    pub const PART: i32 = 5;
}

/// The modifiers of a declaration.
#[derive(Clone, Copy)]
struct Flags(u32);

impl Flags {
    const HAS_DEFAULT: u32 = 1 << 1;
    const VAR: u32 = 1 << 8;
    const SUSPEND: u32 = 1 << 13;
    const VALUE_CLASS: u32 = 1 << 13;

    fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    fn is_public(self) -> bool {
        self.0 >> 1 & 7 == 3
    }

    /// Public or protected.
    fn is_visible(self) -> bool {
        matches!(self.0 >> 1 & 7, 2 | 3)
    }

    fn is_abstract(self) -> bool {
        self.0 >> 4 & 3 == 2
    }

    fn class_form(self) -> ClassForm {
        match self.0 >> 6 & 7 {
            5 => ClassForm::Object,
            6 => ClassForm::Companion,
            _ if self.has(Self::VALUE_CLASS) => ClassForm::Value,
            _ => ClassForm::Kotlin,
        }
    }
}

impl Metadata {
    /// Rewrites `class`, which holds the JVM's view. Gives nothing and changes nothing if the
    /// metadata cannot be read, as after some obfuscators.
    pub fn apply(&self, class: &mut Class, builtins: &Builtins) -> Option<Outline> {
        match self.kind {
            kind::CLASS => self.apply_to_class(class, builtins),
            kind::FILE | kind::PART => {
                self.apply_to_file(class, builtins)?;
                Some(if self.kind == kind::FILE { Outline::Public } else { Outline::Hidden })
            }
            kind::FACADE => {
                *class = self.facade(class);
                Some(Outline::Parts(self.data.clone()))
            }
            _ => Some(Outline::Hidden),
        }
    }

    /// The data is a NUL and then one character for each byte.
    fn decode<M: Message + Default>(&self) -> Option<(Strings, M)> {
        let text = self.data.concat();
        let bytes: Vec<u8> = text.strip_prefix('\0')?.chars().map(|byte| byte as u8).collect();
        let mut rest = &bytes[..];
        let table = StringTable::decode_length_delimited(&mut rest).ok()?;
        Some((Strings::new(&table, &self.strings), M::decode(rest).ok()?))
    }

    fn facade(&self, class: &Class) -> Class {
        let name = match &self.package {
            Some(package) => TypeName::new(format!("{package}.{}", class.name.simple())),
            None => class.name.clone(),
        };
        Class::new(name, ClassForm::Facade)
    }

    fn apply_to_class(&self, class: &mut Class, builtins: &Builtins) -> Option<Outline> {
        let (strings, declared) = self.decode::<messages::Class>()?;
        let flags = Flags(declared.flags());
        let mut types = Types::new(&strings, builtins, &declared.table);
        class.form = if class.is_interface { ClassForm::Kotlin } else { flags.class_form() };
        class.type_parameters = types.declare(&declared.type_parameters);
        class.supertypes = types.list(&declared.supertypes, &declared.supertype_ids);
        class.supertypes.retain(|ty| ty.class_name().is_some());
        let compiled = std::mem::take(&mut class.methods);
        let members = Members { metadata: self, types, compiled: &compiled };
        let constructors = declared.constructors.iter();
        class.methods.extend(constructors.filter_map(|declared| members.constructor(declared)));
        members.add(class, &declared.functions, &declared.properties);
        // What a companion marks `@JvmStatic`, and an enum's `values`, have no metadata here.
        let is_declared = |name: &str| {
            declared.functions.iter().any(|function| strings.get(function.name) == name)
        };
        let is_extra = |method: &Method| method.is_static && !is_declared(&method.name);
        if !class.is_singleton() {
            class.methods.extend(compiled.into_iter().filter(is_extra));
        }
        Some(if flags.is_visible() { Outline::Public } else { Outline::Hidden })
    }

    fn apply_to_file(&self, class: &mut Class, builtins: &Builtins) -> Option<()> {
        let (strings, declared) = self.decode::<messages::Package>()?;
        let facade = self.facade(class);
        let compiled = std::mem::replace(class, facade);
        let types = Types::new(&strings, builtins, &declared.table);
        let members = Members { metadata: self, types, compiled: &compiled.methods };
        class.fields = compiled.fields;
        members.add(class, &declared.functions, &declared.properties);
        class.methods.iter_mut().for_each(|method| method.is_static = true);
        class.aliases.extend(declared.aliases.iter().filter_map(|alias| members.alias(alias)));
        Some(())
    }
}

/// Reads the members of one class or file.
struct Members<'a> {
    metadata: &'a Metadata,
    types: Types<'a>,
    compiled: &'a [Method],
}

impl<'a> Members<'a> {
    fn add(
        &self,
        class: &mut Class,
        functions: &'a [messages::Function],
        properties: &'a [messages::Property],
    ) {
        class.methods.extend(functions.iter().filter_map(|function| self.function(function)));
        for property in properties {
            let name = self.types.strings.get(property.name);
            match self.getter(property) {
                Some(getter) => {
                    let setter_flags = Flags(property.setter_flags.unwrap_or(property.flags()));
                    let is_mutable =
                        Flags(property.flags()).has(Flags::VAR) && setter_flags.is_visible();
                    let setter = is_mutable.then(|| getter.setter());
                    class.methods.push(getter);
                    class.methods.extend(setter);
                    // That of a `lateinit` property is public.
                    class.fields.retain(|field| field.name != name);
                }
                None if Flags(property.flags()).is_visible() => {}
                None => class.fields.retain(|field| field.name != name),
            }
        }
        class.methods.sort_by(|a, b| a.name.cmp(&b.name));
    }

    fn constructor(&self, declared: &'a messages::Constructor) -> Option<Method> {
        let flags = Flags(declared.flags());
        flags.is_visible().then(|| Method {
            name: CONSTRUCTOR.into(),
            parameters: parameters(&self.types, &declared.parameters),
            returns: Type::Void,
            throws: self.thrown_by(CONSTRUCTOR),
            is_public: flags.is_public(),
            since: 1,
            ..Method::default()
        })
    }

    fn function(&self, declared: &'a messages::Function) -> Option<Method> {
        let (flags, name) = (Flags(declared.flags()), self.types.strings.get(declared.name));
        if !self.is_usable(flags, name, declared.jvm.as_ref(), &declared.type_parameters) {
            return None;
        }
        let receiver = self.types.find(&declared.receiver, declared.receiver_id);
        let (types, method) = self.method(flags, &declared.type_parameters, receiver);
        let returns = types.find(&declared.returns, declared.returns_id);
        Some(Method {
            name: name.into(),
            parameters: parameters(&types, &declared.parameters),
            returns: types.of(returns),
            throws: self.thrown_by(name),
            is_suspend: flags.has(Flags::SUSPEND),
            is_nullable: returns.is_some_and(|ty| ty.is_nullable),
            ..method
        })
    }

    /// A constant or a `@JvmField` has none, and stays the field that it is on the JVM.
    fn getter(&self, declared: &'a messages::Property) -> Option<Method> {
        let (flags, name) = (Flags(declared.flags()), self.types.strings.get(declared.name));
        let jvm = declared.jvm.as_ref()?.getter.as_ref()?;
        if !self.is_usable(flags, name, Some(jvm), &declared.type_parameters) {
            return None;
        }
        let receiver = self.types.find(&declared.receiver, declared.receiver_id);
        let (types, method) = self.method(flags, &declared.type_parameters, receiver);
        let ty = types.find(&declared.ty, declared.type_id);
        let Method { name, property, returns, .. } = Method::getter(name, types.of(ty));
        let is_nullable = ty.is_some_and(|ty| ty.is_nullable);
        Some(Method { name, property, returns, is_nullable, ..method })
    }

    /// What functions and properties have in common.
    fn method(
        &self,
        flags: Flags,
        variables: &'a [messages::TypeParameter],
        receiver: Option<&'a messages::Type>,
    ) -> (Types<'a>, Method) {
        let mut types = self.types.clone();
        let type_parameters = types.declare(variables);
        types.merge_bounded(variables);
        let is_own = |name: &_| type_parameters.contains(name);
        let bound = receiver.and_then(|receiver| types.class_bound(receiver));
        let receiver = receiver.map(|receiver| types.of(Some(receiver)));
        let method = Method {
            receiver_bound: bound
                .filter(|bound| mentions_only(bound, &is_own) && !variables.is_empty()),
            receiver,
            type_parameters,
            is_abstract: flags.is_abstract(),
            is_public: flags.is_public(),
            since: 1,
            ..Method::default()
        };
        (types, method)
    }

    /// A declaration that is deprecated as hidden is synthetic on the JVM, as is a reified one.
    fn is_usable(
        &self,
        flags: Flags,
        name: &str,
        jvm: Option<&JvmMember>,
        variables: &[messages::TypeParameter],
    ) -> bool {
        let jvm_name =
            jvm.and_then(|jvm| jvm.name).map_or(name, |name| self.types.strings.get(name));
        let is_hidden = self.metadata.synthetic_methods.iter().any(|other| other == jvm_name)
            && !variables.iter().any(|variable| variable.is_reified);
        flags.is_visible() && is_source_name(name) && !is_hidden
    }

    fn thrown_by(&self, name: &str) -> Vec<TypeName> {
        let compiled = self.compiled.iter().find(|method| method.name == name);
        compiled.map(|method| method.throws.clone()).unwrap_or_default()
    }

    fn alias(&self, declared: &'a messages::Alias) -> Option<Alias> {
        let mut types = self.types.clone();
        let name = types.strings.get(declared.name);
        let type_parameters = types.declare(&declared.type_parameters);
        let ty = types.of(types.find(&declared.ty, declared.type_id));
        let is_usable = Flags(declared.flags()).is_public() && is_source_name(name);
        is_usable.then(|| Alias { name: name.into(), type_parameters, ty })
    }
}

/// Whether each variable in a type passes the test.
fn mentions_only(ty: &Type, is_own: &impl Fn(&smol_str::SmolStr) -> bool) -> bool {
    match ty {
        Type::Variable(name) => is_own(name),
        Type::Class(_, arguments) => arguments.iter().all(|ty| mentions_only(ty, is_own)),
        Type::Array(element) => mentions_only(element, is_own),
        _ => true,
    }
}

fn parameters<'a>(types: &Types<'a>, declared: &'a [messages::Parameter]) -> Vec<Parameter> {
    let parameter = |declared: &'a messages::Parameter| {
        let name = Some(types.strings.get(declared.name)).filter(|name| is_source_name(name));
        let element = types.find(&declared.element, declared.element_id);
        let ty = match element {
            Some(_) => Type::Array(types.of(element).into()),
            None => types.of(types.find(&declared.ty, declared.type_id)),
        };
        Parameter {
            has_default: Flags(declared.flags).has(Flags::HAS_DEFAULT),
            is_vararg: element.is_some(),
            ..Parameter::new(ty, name.map(Into::into))
        }
    };
    declared.iter().map(parameter).collect()
}
