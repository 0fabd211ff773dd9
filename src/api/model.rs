//! Library classes and their members, with the roles that packs give them.

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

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
    pub since: ApiLevel,
    pub methods: Vec<Method>,
    pub fields: Vec<Field>,
    /// The pack whose device API this class belongs to. Supporting classes, such as `Intent`, have none.
    pub api: Option<SmolStr>,
    pub roles: Vec<Role>,
}

/// A library's method or constructor, with its roles.
#[derive(Debug)]
pub struct Method {
    pub name: SmolStr,
    pub type_parameters: Vec<SmolStr>,
    pub parameters: Vec<Parameter>,
    pub returns: Type,
    /// Checked exceptions only.
    pub throws: Vec<TypeName>,
    pub is_static: bool,
    pub is_abstract: bool,
    pub is_public: bool,
    pub is_varargs: bool,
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

impl Method {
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

impl Parameter {
    pub(super) fn new(ty: Type, name: Option<SmolStr>) -> Self {
        Self { ty, name, quantity: None, family: None }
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
