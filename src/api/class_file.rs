//! Reads the public face of one compiled class.

use anyhow::{Context, Result, bail};
use noak::AccessFlags;
use noak::reader::attributes::annotations::ElementValue;
use noak::reader::attributes::{
    ConstantValue, Exceptions, InnerClasses, RuntimeVisibleAnnotations, Signature,
};
use noak::reader::cpool::{ConstantPool, Index, Item, Utf8};
use noak::reader::{self, Attribute, DecodeMany};
use smol_str::SmolStr;

use super::jvm_signature::{Reader, is_nameable, is_source_name, source_name};
use super::kotlin::Metadata;
use super::model::{CONSTRUCTOR, Class, ClassForm, Constant, Field, Method, Parameter};
use crate::types::{Primitive, Type};

/// A class with the members that code outside its package can use.
pub struct ClassFile {
    pub class: Class,
    pub is_visible: bool,
    pub is_annotation: bool,
    /// The descriptor of each of `class.methods`.
    pub descriptors: Vec<String>,
    pub kotlin: Option<Metadata>,
    /// The classes that hold a Kotlin facade's declarations, once its metadata is applied.
    pub parts: Vec<String>,
}

pub fn read(bytes: &[u8]) -> Result<ClassFile> {
    let file = reader::Class::new(bytes)?;
    let pool = file.pool();
    let name = source_name(&pool.retrieve(file.this_class())?.name.display().to_string());
    let (flags, is_inner) = declared_flags(&file)?;
    let (type_parameters, supertypes) = match generic_signature(pool, file.attributes())? {
        Some(signature) => Reader::new(&signature, &[]).class()?,
        None => {
            let mut supertypes = Vec::new();
            for index in file.super_class().map(Ok).into_iter().chain(file.interfaces()) {
                let name = pool.retrieve(index?)?.name.display().to_string();
                supertypes
                    .extend(is_nameable(&name).then(|| Type::named(source_name(&name).as_str())));
            }
            (Vec::new(), supertypes)
        }
    };
    let members = Members { pool, variables: &type_parameters, is_inner };
    let mut fields = Vec::new();
    for field in file.fields() {
        fields.extend(members.field(&field?)?);
    }
    let mut methods = Vec::new();
    for method in file.methods() {
        methods.extend(members.method(&method?)?);
    }
    fields.sort_by(|a, b| a.name.cmp(&b.name));
    methods.sort_by(|a, b| (&a.0.name, &a.1).cmp(&(&b.0.name, &b.1)));
    let (methods, descriptors) = methods.into_iter().unzip();
    Ok(ClassFile {
        is_visible: is_visible(flags),
        is_annotation: flags.contains(AccessFlags::ANNOTATION),
        class: Class {
            type_parameters,
            supertypes,
            is_interface: flags.contains(AccessFlags::INTERFACE),
            methods,
            fields,
            ..Class::new(name, ClassForm::Java)
        },
        descriptors,
        kotlin: kotlin_metadata(&file)?,
        parts: Vec::new(),
    })
}

/// A nested class's own flags are in `InnerClasses`. Also tells whether it needs an outer instance.
fn declared_flags(file: &reader::Class) -> Result<(AccessFlags, bool)> {
    let nested = file.attributes().find_attribute::<InnerClasses>(file.pool())?;
    for entry in nested.into_iter().flat_map(|nested| nested.classes()) {
        let entry = entry?;
        if entry.inner_class().as_u16() == file.this_class().as_u16() {
            let is_local = entry.outer_class().is_none();
            let flags = if is_local { AccessFlags::empty() } else { entry.inner_access_flags() };
            return Ok((flags, !flags.contains(AccessFlags::STATIC)));
        }
    }
    Ok((file.access_flags(), false))
}

fn is_visible(flags: AccessFlags) -> bool {
    flags.intersects(AccessFlags::PUBLIC | AccessFlags::PROTECTED)
        && !flags.contains(AccessFlags::SYNTHETIC)
}

/// The class's `@Metadata`, which Kotlin's compiler gives to all that it makes.
fn kotlin_metadata(file: &reader::Class) -> Result<Option<Metadata>> {
    let pool = file.pool();
    let annotations = file.attributes().find_attribute::<RuntimeVisibleAnnotations>(pool)?;
    for annotation in annotations.into_iter().flat_map(|attribute| attribute.annotations()) {
        let annotation = annotation?;
        if text(pool, annotation.type_())? != "Lkotlin/Metadata;" {
            continue;
        }
        let synthetic_methods = synthetic_methods(file)?;
        let mut metadata = Metadata { kind: 1, synthetic_methods, ..Metadata::default() };
        for pair in annotation.pairs() {
            let pair = pair?;
            match (text(pool, pair.name())?.as_str(), pair.value()) {
                ("k", ElementValue::Int(kind)) => metadata.kind = pool.get(kind)?.value,
                ("d1", value) => metadata.data = texts(pool, value)?,
                ("d2", value) => metadata.strings = texts(pool, value)?,
                ("pn", ElementValue::String(name)) => metadata.package = Some(text(pool, name)?),
                _ => {}
            }
        }
        return Ok(Some(metadata));
    }
    Ok(None)
}

fn synthetic_methods(file: &reader::Class) -> Result<Vec<String>> {
    let (mut synthetic, mut plain) = (Vec::new(), Vec::new());
    for method in file.methods() {
        let method = method?;
        let is_synthetic = method.access_flags().contains(AccessFlags::SYNTHETIC);
        let list = if is_synthetic { &mut synthetic } else { &mut plain };
        list.push(text(file.pool(), method.name())?);
    }
    synthetic.retain(|name| !plain.contains(name));
    Ok(synthetic)
}

fn texts<'a>(pool: &ConstantPool<'a>, array: ElementValue<'a>) -> Result<Vec<String>> {
    let mut texts = Vec::new();
    if let ElementValue::Array(elements) = array {
        for element in elements {
            if let ElementValue::String(index) = element? {
                texts.push(text(pool, index)?);
            }
        }
    }
    Ok(texts)
}

fn text<'a>(pool: &ConstantPool<'a>, index: Index<Utf8<'a>>) -> Result<String> {
    Ok(pool.get(index)?.content.chars_lossy().collect())
}

fn generic_signature<'a>(
    pool: &ConstantPool<'a>,
    attributes: DecodeMany<'a, Attribute<'a>, u16>,
) -> Result<Option<String>> {
    attributes
        .find_attribute::<Signature>(pool)?
        .map(|signature| text(pool, signature.signature()))
        .transpose()
}

struct Members<'a, 'input> {
    pool: &'a ConstantPool<'input>,
    variables: &'a [SmolStr],
    is_inner: bool,
}

impl<'input> Members<'_, 'input> {
    fn field(&self, field: &reader::Field<'input>) -> Result<Option<Field>> {
        let (name, flags) = (text(self.pool, field.name())?, field.access_flags());
        if !is_visible(flags) || !is_source_name(&name) {
            return Ok(None);
        }
        let generic = generic_signature(self.pool, field.attributes())?;
        let signature = generic.unwrap_or(text(self.pool, field.descriptor())?);
        let ty = Reader::new(&signature, self.variables).ty()?;
        let value = field
            .attributes()
            .find_attribute::<ConstantValue>(self.pool)?
            .map(|attribute| self.constant(attribute.value(), &ty))
            .transpose()?;
        Ok(Some(Field::new(&name, ty, flags.contains(AccessFlags::STATIC), 1, value)))
    }

    fn constant(&self, index: Index<Item<'input>>, ty: &Type) -> Result<Constant> {
        Ok(match self.pool.get(index)? {
            Item::Integer(literal) if *ty == Type::Primitive(Primitive::Boolean) => {
                Constant::Boolean(literal.value != 0)
            }
            Item::Integer(literal) => Constant::Integer(literal.value.into()),
            Item::Long(literal) => Constant::Integer(literal.value),
            // Through text, so that 0.1f stays 0.1 and does not become 0.10000000149.
            Item::Float(literal) => Constant::Real(literal.value.to_string().parse()?),
            Item::Double(literal) => Constant::Real(literal.value),
            Item::String(literal) => Constant::Text(text(self.pool, literal.string)?.into()),
            _ => bail!("a field's constant is no number or string"),
        })
    }

    fn method(&self, method: &reader::Method<'input>) -> Result<Option<(Method, String)>> {
        let (name, flags) = (text(self.pool, method.name())?, method.access_flags());
        if !is_visible(flags) || !is_source_name(&name) {
            return Ok(None);
        }
        let descriptor = text(self.pool, method.descriptor())?;
        let generic = generic_signature(self.pool, method.attributes())?;
        let mut signature = Reader::new(generic.as_ref().unwrap_or(&descriptor), self.variables)
            .method()
            .with_context(|| format!("method {name}"))?;
        let is_static = flags.contains(AccessFlags::STATIC);
        let takes_outer = self.is_inner && name == CONSTRUCTOR;
        if takes_outer && generic.is_none() && !signature.parameters.is_empty() {
            signature.parameters.remove(0);
        }
        let mut throws = Vec::new();
        let exceptions = method.attributes().find_attribute::<Exceptions>(self.pool)?;
        for index in exceptions.into_iter().flat_map(|attribute| attribute.exceptions()) {
            throws.push(source_name(&self.pool.retrieve(index?)?.name.display().to_string()));
        }
        let mut parameters: Vec<_> =
            signature.parameters.into_iter().map(|ty| Parameter::new(ty, None)).collect();
        if let Some(last) = parameters.last_mut() {
            last.is_vararg = flags.contains(AccessFlags::VARARGS);
        }
        let method = Method {
            name: name.into(),
            type_parameters: signature.type_parameters,
            parameters,
            returns: signature.returns,
            throws,
            is_static,
            is_abstract: flags.contains(AccessFlags::ABSTRACT),
            is_public: flags.contains(AccessFlags::PUBLIC),
            since: 1,
            ..Method::default()
        };
        Ok(Some((method, descriptor)))
    }
}
