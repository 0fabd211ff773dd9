//! Library classes and their members, with the roles that packs give them.

use rustc_hash::{FxHashMap, FxHashSet};
use smol_str::{SmolStr, format_smolstr};

use super::dormant::Dormant;
use super::pack::Vocabulary;
use crate::types::{Type, TypeName};

/// The name of a constructor in [`Method::name`].
pub const CONSTRUCTOR: &str = "<init>";

/// An Android API level. Members of libraries, and of Android's first levels, have level 1.
pub type ApiLevel = u32;

/// What a class, method or family is for. Operators choose their sites by role.
pub type Role = SmolStr;

/// Everything known about code that is not the project's own.
#[derive(Debug, Default)]
pub struct Catalog {
    pub classes: FxHashMap<TypeName, Class>,
    pub families: Vec<Family>,
    pub packs: Vec<Pack>,
    pub vocabulary: Vocabulary,
    pub(super) dormant: Dormant,
    /// The built-in roles to which a project's pack gives a meaning of its own.
    pub(super) redefined: FxHashSet<String>,
}

impl Catalog {
    /// The role that a word means in a project's own packs and rules, which may be older than the
    /// built-in role of that name.
    pub fn own_role(&self, word: &str) -> Role {
        if self.redefined.contains(word) { format_smolstr!("own {word}") } else { word.into() }
    }
}

/// A device API.
#[derive(Debug)]
pub struct Pack {
    pub name: SmolStr,
    pub summary: String,
}

/// A library's class or interface, with its roles.
#[derive(Debug)]
pub struct Class {
    pub name: TypeName,
    pub type_parameters: Vec<SmolStr>,
    pub supertypes: Vec<Type>,
    pub is_interface: bool,
    pub form: ClassForm,
    pub since: ApiLevel,
    pub methods: Vec<Method>,
    pub fields: Vec<Field>,
    pub aliases: Vec<Alias>,
    /// The pack whose device API this class belongs to. Supporting classes, such as `Intent`, have none.
    pub api: Option<SmolStr>,
    pub roles: Vec<Role>,
}

/// How a class was declared, as far as that changes how source code reaches its members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ClassForm {
    Java,
    Kotlin,
    /// Kotlin's `value class`, which cannot be null.
    Value,
    Object,
    Companion,
    /// The class that holds a Kotlin file's top-level declarations.
    Facade,
}

/// A Kotlin `typealias`. It lies in the package of its facade.
#[derive(Debug)]
pub struct Alias {
    pub name: SmolStr,
    pub type_parameters: Vec<SmolStr>,
    pub ty: Type,
}

/// A library's method or constructor, with its roles. A Kotlin property is its getter and setter.
#[derive(Debug, Default)]
pub struct Method {
    pub name: SmolStr,
    /// The Kotlin property that this reads or writes.
    pub property: Option<SmolStr>,
    pub type_parameters: Vec<SmolStr>,
    /// What a Kotlin extension is called on. It is not among the parameters.
    pub receiver: Option<Type>,
    /// What the receiver must extend, if it is a type variable.
    pub receiver_bound: Option<Type>,
    pub parameters: Vec<Parameter>,
    pub returns: Type,
    /// Checked exceptions only.
    pub throws: Vec<TypeName>,
    pub is_static: bool,
    pub is_abstract: bool,
    pub is_public: bool,
    pub is_suspend: bool,
    /// Whether Kotlin declares that the result may be null.
    pub is_nullable: bool,
    pub since: ApiLevel,
    pub roles: Vec<Role>,
    /// Methods of the same class that programmers call by mistake, the likeliest first.
    pub confused_with: Vec<SmolStr>,
    /// What the result measures, for a device reading such as a distance.
    pub reading: Option<Quantity>,
}

/// A parameter of a library's method, with what a pack says of its values.
#[derive(Debug)]
pub struct Parameter {
    pub ty: Type,
    /// Known only for libraries written in Kotlin, which callers may give named arguments.
    pub name: Option<SmolStr>,
    pub has_default: bool,
    /// Its type is then an array.
    pub is_vararg: bool,
    pub quantity: Option<Quantity>,
    pub family: Option<FamilyId>,
}

/// A library's field, with its value if that is constant.
#[derive(Debug)]
pub struct Field {
    pub name: SmolStr,
    pub ty: Type,
    pub is_static: bool,
    pub since: ApiLevel,
    pub value: Option<Constant>,
    pub family: Option<FamilyId>,
    /// For the key of an intent extra: what the number stored under it measures.
    pub extra: Option<Quantity>,
    /// From the roles of methods: reading the field counts as calling a getter.
    pub roles: Vec<Role>,
    /// Instance fields of the same class that programmers read by mistake, the likeliest first.
    pub confused_with: Vec<SmolStr>,
    /// What the value measures, or each element if it is an array.
    pub reading: Option<Quantity>,
}

/// A value that is known at compile time.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Boolean(bool),
    Integer(i64),
    Real(f64),
    Text(SmolStr),
}

/// What a number measures, and the range that the API accepts.
#[derive(Clone, Debug, PartialEq)]
pub struct Quantity {
    /// Names a scale in the parameters of the operator that changes numbers.
    pub unit: SmolStr,
    pub min: Option<f64>,
    pub max: Option<f64>,
}

/// An index into [`Catalog::families`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FamilyId(pub usize);

/// Constants of one type that can stand in for each other.
#[derive(Debug)]
pub struct Family {
    pub name: SmolStr,
    pub api: SmolStr,
    pub role: Role,
    pub members: Vec<FamilyMember>,
}

/// One constant of a family.
#[derive(Debug)]
pub struct FamilyMember {
    pub class: TypeName,
    pub field: SmolStr,
    /// The field's name as text if it has no compile-time value, as with an enum's constant.
    pub value: Constant,
    pub since: ApiLevel,
    /// Fields of the same family that programmers write by mistake, the likeliest first.
    pub confused_with: Vec<SmolStr>,
}

impl Class {
    pub(super) fn new(name: TypeName, form: ClassForm) -> Self {
        Self {
            name,
            type_parameters: Vec::new(),
            supertypes: Vec::new(),
            is_interface: false,
            form,
            since: 1,
            methods: Vec::new(),
            fields: Vec::new(),
            aliases: Vec::new(),
            api: None,
            roles: Vec::new(),
        }
    }

    /// What an import names before a member's own name: the class, or a facade's package.
    pub fn import_path(&self) -> &str {
        match (self.form, self.name.as_str().rsplit_once('.')) {
            (ClassForm::Facade, Some((package, _))) => package,
            _ => self.name.as_str(),
        }
    }

    /// Whether its name is also its one instance.
    pub fn is_singleton(&self) -> bool {
        matches!(self.form, ClassForm::Object | ClassForm::Companion)
    }
}

impl Method {
    /// The getter of a Kotlin property, under the name that Java calls it by.
    pub(super) fn getter(property: &str, ty: Type) -> Self {
        let name = match flag_name(property) {
            Some(_) => property.into(),
            None => accessor("get", property),
        };
        Self { name, property: Some(property.into()), returns: ty, ..Self::default() }
    }

    /// The setter that goes with a property's getter.
    pub(super) fn setter(&self) -> Self {
        let property = self.property.as_deref().unwrap_or_default();
        Self {
            name: accessor("set", flag_name(property).unwrap_or(property)),
            property: self.property.clone(),
            type_parameters: self.type_parameters.clone(),
            receiver: self.receiver.clone(),
            receiver_bound: self.receiver_bound.clone(),
            parameters: vec![Parameter::new(self.returns.clone(), None)],
            returns: Type::Void,
            is_static: self.is_static,
            is_abstract: self.is_abstract,
            is_public: self.is_public,
            since: self.since,
            ..Self::default()
        }
    }

    /// Whether this is the getter of the Kotlin property `name`.
    pub fn reads(&self, name: &str) -> bool {
        self.parameters.is_empty() && self.property.as_deref() == Some(name)
    }

    /// Whether any use of `original` still compiles with this method's name in it. An extension
    /// would need an import, and only a property's result can be asserted not to be null.
    pub fn can_replace(&self, original: &Self) -> bool {
        let is_passed_alike = |(own, theirs): (&Parameter, &Parameter)| {
            own.name == theirs.name && (own.has_default || !theirs.has_default)
        };
        (&self.returns, self.is_static, self.is_suspend)
            == (&original.returns, original.is_static, original.is_suspend)
            && self.has_parameters_of(original)
            && self.parameters.iter().zip(&original.parameters).all(is_passed_alike)
            && self.property.is_some() == original.property.is_some()
            && (self.receiver.is_none() && original.receiver.is_none())
            && (!self.is_nullable || original.is_nullable || self.property.is_some())
    }

    pub fn has_parameters_of(&self, other: &Self) -> bool {
        let theirs = other.parameters.iter().map(|parameter| &parameter.ty);
        self.parameters.iter().map(|parameter| &parameter.ty).eq(theirs)
    }

    pub(super) fn is_overridable(&self) -> bool {
        !self.is_static && self.name != CONSTRUCTOR
    }

    /// Whether a pack says anything of it.
    pub fn is_annotated(&self) -> bool {
        !self.roles.is_empty()
            || !self.confused_with.is_empty()
            || self.reading.is_some()
            || self
                .parameters
                .iter()
                .any(|parameter| parameter.quantity.is_some() || parameter.family.is_some())
    }
}

/// `On` for the property `isOn`.
fn flag_name(property: &str) -> Option<&str> {
    property.strip_prefix("is").filter(|rest| rest.starts_with(|c: char| !c.is_lowercase()))
}

fn accessor(prefix: &str, property: &str) -> SmolStr {
    let mut letters = property.chars();
    let first = letters.next().map(|first| first.to_ascii_uppercase());
    prefix.chars().chain(first).chain(letters).collect()
}

impl Parameter {
    pub(super) fn new(ty: Type, name: Option<SmolStr>) -> Self {
        Self { ty, name, has_default: false, is_vararg: false, quantity: None, family: None }
    }
}

impl Field {
    pub(super) fn new(
        name: &str,
        ty: Type,
        is_static: bool,
        since: ApiLevel,
        value: Option<Constant>,
    ) -> Self {
        Self {
            name: name.into(),
            ty,
            is_static,
            since,
            value,
            family: None,
            extra: None,
            roles: Vec::new(),
            confused_with: Vec::new(),
            reading: None,
        }
    }
}
