//! The protocol buffers of Kotlin's metadata, as far as hazmut reads them. The tags are those of
//! metadata.proto and jvm_metadata.proto in Kotlin's compiler. Names are indices of strings.

use prost::Message;

/// Says how to get each string from the annotation's list of them.
#[derive(Message)]
pub struct StringTable {
    #[prost(message, repeated, tag = "1")]
    pub records: Vec<StringRecord>,
}

#[derive(Message)]
pub struct StringRecord {
    /// How many strings in a row it applies to.
    #[prost(uint32, optional, tag = "1", default = "1")]
    pub range: Option<u32>,
    #[prost(uint32, optional, tag = "2")]
    pub predefined: Option<u32>,
    #[prost(uint32, optional, tag = "3")]
    pub operation: Option<u32>,
    #[prost(uint32, repeated, tag = "4")]
    pub substring: Vec<u32>,
    #[prost(uint32, repeated, tag = "5")]
    pub replacement: Vec<u32>,
    #[prost(string, optional, tag = "6")]
    pub text: Option<String>,
}

#[derive(Message)]
pub struct Class {
    #[prost(uint32, optional, tag = "1", default = "6")]
    pub flags: Option<u32>,
    #[prost(uint32, repeated, tag = "2")]
    pub supertype_ids: Vec<u32>,
    #[prost(message, repeated, tag = "5")]
    pub type_parameters: Vec<TypeParameter>,
    #[prost(message, repeated, tag = "6")]
    pub supertypes: Vec<Type>,
    #[prost(message, repeated, tag = "8")]
    pub constructors: Vec<Constructor>,
    #[prost(message, repeated, tag = "9")]
    pub functions: Vec<Function>,
    #[prost(message, repeated, tag = "10")]
    pub properties: Vec<Property>,
    #[prost(message, optional, tag = "30")]
    pub table: Option<TypeTable>,
}

/// The top-level declarations of one file.
#[derive(Message)]
pub struct Package {
    #[prost(message, repeated, tag = "3")]
    pub functions: Vec<Function>,
    #[prost(message, repeated, tag = "4")]
    pub properties: Vec<Property>,
    #[prost(message, repeated, tag = "5")]
    pub aliases: Vec<Alias>,
    #[prost(message, optional, tag = "30")]
    pub table: Option<TypeTable>,
}

/// A type is written either in place or as an index into this table.
#[derive(Message)]
pub struct TypeTable {
    #[prost(message, repeated, tag = "1")]
    pub types: Vec<Type>,
}

#[derive(Message)]
pub struct Constructor {
    #[prost(uint32, optional, tag = "1", default = "6")]
    pub flags: Option<u32>,
    #[prost(message, repeated, tag = "2")]
    pub parameters: Vec<Parameter>,
}

#[derive(Message)]
pub struct Function {
    #[prost(uint32, tag = "2")]
    pub name: u32,
    #[prost(message, optional, tag = "3")]
    pub returns: Option<Type>,
    #[prost(message, repeated, tag = "4")]
    pub type_parameters: Vec<TypeParameter>,
    #[prost(message, optional, tag = "5")]
    pub receiver: Option<Type>,
    #[prost(message, repeated, tag = "6")]
    pub parameters: Vec<Parameter>,
    #[prost(uint32, optional, tag = "7")]
    pub returns_id: Option<u32>,
    #[prost(uint32, optional, tag = "8")]
    pub receiver_id: Option<u32>,
    #[prost(uint32, optional, tag = "9", default = "6")]
    pub flags: Option<u32>,
    #[prost(message, optional, tag = "100")]
    pub jvm: Option<JvmMember>,
}

#[derive(Message)]
pub struct Property {
    #[prost(uint32, tag = "2")]
    pub name: u32,
    #[prost(message, optional, tag = "3")]
    pub ty: Option<Type>,
    #[prost(message, repeated, tag = "4")]
    pub type_parameters: Vec<TypeParameter>,
    #[prost(message, optional, tag = "5")]
    pub receiver: Option<Type>,
    /// Absent where they are the property's own.
    #[prost(uint32, optional, tag = "8")]
    pub setter_flags: Option<u32>,
    #[prost(uint32, optional, tag = "9")]
    pub type_id: Option<u32>,
    #[prost(uint32, optional, tag = "10")]
    pub receiver_id: Option<u32>,
    #[prost(uint32, optional, tag = "11", default = "518")]
    pub flags: Option<u32>,
    #[prost(message, optional, tag = "100")]
    pub jvm: Option<JvmProperty>,
}

#[derive(Message)]
pub struct JvmProperty {
    #[prost(message, optional, tag = "3")]
    pub getter: Option<JvmMember>,
}

#[derive(Message)]
pub struct JvmMember {
    /// Absent where it is the declaration's own.
    #[prost(uint32, optional, tag = "1")]
    pub name: Option<u32>,
}

#[derive(Message)]
pub struct Parameter {
    #[prost(uint32, tag = "1")]
    pub flags: u32,
    #[prost(uint32, tag = "2")]
    pub name: u32,
    #[prost(message, optional, tag = "3")]
    pub ty: Option<Type>,
    #[prost(message, optional, tag = "4")]
    pub element: Option<Type>,
    #[prost(uint32, optional, tag = "5")]
    pub type_id: Option<u32>,
    #[prost(uint32, optional, tag = "6")]
    pub element_id: Option<u32>,
}

#[derive(Message)]
pub struct Alias {
    #[prost(uint32, optional, tag = "1", default = "6")]
    pub flags: Option<u32>,
    #[prost(uint32, tag = "2")]
    pub name: u32,
    #[prost(message, repeated, tag = "3")]
    pub type_parameters: Vec<TypeParameter>,
    #[prost(message, optional, tag = "6")]
    pub ty: Option<Type>,
    #[prost(uint32, optional, tag = "7")]
    pub type_id: Option<u32>,
}

#[derive(Message)]
pub struct TypeParameter {
    #[prost(uint32, tag = "1")]
    pub id: u32,
    #[prost(uint32, tag = "2")]
    pub name: u32,
    #[prost(bool, tag = "3")]
    pub is_reified: bool,
    #[prost(message, repeated, tag = "5")]
    pub bounds: Vec<Type>,
    #[prost(uint32, repeated, tag = "6")]
    pub bound_ids: Vec<u32>,
}

#[derive(Message)]
pub struct Type {
    #[prost(uint32, tag = "1")]
    pub flags: u32,
    #[prost(message, repeated, tag = "2")]
    pub arguments: Vec<Argument>,
    #[prost(bool, tag = "3")]
    pub is_nullable: bool,
    #[prost(uint32, optional, tag = "6")]
    pub class: Option<u32>,
    #[prost(uint32, optional, tag = "7")]
    pub variable_id: Option<u32>,
    #[prost(uint32, optional, tag = "9")]
    pub variable_name: Option<u32>,
    #[prost(message, repeated, tag = "100")]
    pub annotations: Vec<Annotation>,
}

/// A star has no type.
#[derive(Message)]
pub struct Argument {
    #[prost(message, optional, tag = "2")]
    pub ty: Option<Type>,
    #[prost(uint32, optional, tag = "3")]
    pub type_id: Option<u32>,
}

#[derive(Message)]
pub struct Annotation {
    #[prost(uint32, tag = "1")]
    pub class: u32,
}
