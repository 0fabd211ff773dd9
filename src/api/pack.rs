//! A pack file as it is written. The doc comments are the descriptions in its JSON Schema.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Deserialize;

use crate::yaml::{Located, Names};

pub const FORMAT: u32 = 1;

/// One device API: its signatures, and the roles by which operators find their sites.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "hazmut pack")]
pub struct PackFile {
    /// The version of this file format: 1.
    pub format: Located<u32>,
    /// The name in `--api` and in scores. A pack with a built-in pack's name replaces it.
    pub name: Located<String>,
    /// One line on the API.
    #[serde(default)]
    pub summary: String,
    /// Signature files, relative to this file.
    #[serde(default)]
    pub signatures: Names,
    /// Classes that help to resolve types but are no device API, and so are never mutated.
    #[serde(default)]
    pub supporting: Names,
    /// Roles and units beyond the built-in ones, for operators of your own.
    #[serde(default)]
    pub vocabulary: Vocabulary,
    /// For each role, the classes that have it. Subtypes inherit it.
    #[serde(default)]
    pub classes: BTreeMap<Located<String>, Names>,
    /// For each role, the methods that have it. Overriding methods inherit it.
    #[serde(default)]
    pub methods: BTreeMap<Located<String>, Names>,
    /// For each role of methods, the fields that are read like such a method.
    #[serde(default)]
    pub fields: BTreeMap<Located<String>, Names>,
    /// Constants that can stand in for each other.
    #[serde(default)]
    pub families: Vec<FamilyEntry>,
    /// Groups such as `Location.getLatitude|getLongitude`: members that get mixed up, the likeliest first.
    #[serde(default)]
    pub confused: Names,
    /// What numbers measure.
    #[serde(default)]
    pub quantities: Vec<QuantityEntry>,
}

impl PackFile {
    /// Whether it marks all of its classes as no device API.
    pub(super) fn only_supports(&self) -> bool {
        matches!(&self.supporting[..], [only] if only.value == "*")
    }
}

/// The roles and units that packs and operators may name, each with its meaning.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Vocabulary {
    pub classes: BTreeMap<String, String>,
    pub methods: BTreeMap<String, String>,
    pub families: BTreeMap<String, String>,
    pub units: BTreeMap<String, String>,
}

impl Vocabulary {
    pub(super) fn roles(&self) -> impl Iterator<Item = &String> {
        self.classes.keys().chain(self.methods.keys()).chain(self.families.keys())
    }

    pub(super) fn append(&mut self, other: &mut Self) {
        self.classes.append(&mut other.classes);
        self.methods.append(&mut other.methods);
        self.families.append(&mut other.families);
        self.units.append(&mut other.units);
    }
}

/// Constants that can stand in each other's place.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct FamilyEntry {
    pub role: Located<String>,
    /// Static fields of one type, in the order that matters to their role. Those of each class make a family of their own.
    pub members: Names,
    /// Parameters that take one of the members.
    #[serde(default)]
    pub parameters: Names,
}

/// A number with a unit and bounds.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct QuantityEntry {
    pub unit: Located<String>,
    /// The least value that the API accepts.
    pub min: Option<f64>,
    /// The greatest value that the API accepts.
    pub max: Option<f64>,
    /// Parameters that take such a number.
    #[serde(default)]
    pub parameters: Names,
    /// Methods that return such a number.
    #[serde(default)]
    pub readings: Names,
    /// Fields that hold such a number, or an array of them.
    #[serde(default)]
    pub fields: Names,
    /// Keys of the intent extras that hold such a number.
    #[serde(default)]
    pub extras: Names,
}
