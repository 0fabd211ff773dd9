//! Reads a signature file.

use anyhow::{Context, Result, bail, ensure};
use smol_str::SmolStr;

use super::{FORMS, HEADER, JAVA_VERSION, KOTLIN_VERSION};
use crate::api::model::{
    Alias, ApiLevel, CONSTRUCTOR, Class, ClassForm, Constant, Field, Method, Parameter,
};
use crate::types::{Primitive, Type, TypeName};

const MAX_TYPE_DEPTH: usize = 64;

pub fn parse(file: &str, text: &str) -> Result<Vec<Class>> {
    let mut lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    let version = lines.next().and_then(|(_, line)| line.trim().strip_prefix(HEADER));
    ensure!(
        matches!(version, Some(JAVA_VERSION | KOTLIN_VERSION)),
        "{file}:1: a signature file starts with the line `{HEADER}{JAVA_VERSION}` or \
         `{HEADER}{KOTLIN_VERSION}`"
    );
    let mut classes = Vec::new();
    for (number, line) in lines {
        parse_line(line.trim(), &mut classes).with_context(|| format!("{file}:{number}"))?;
    }
    Ok(classes)
}

fn parse_line(line: &str, classes: &mut Vec<Class>) -> Result<()> {
    if line.is_empty() || line.starts_with('#') {
        return Ok(());
    }
    let mut cursor = Cursor(line);
    let head = FORMS.iter().find(|(words, ..)| cursor.keyword(words));
    if let Some(&(_, form, is_interface)) = head {
        classes.push(cursor.class(form, is_interface)?);
    } else {
        let class = classes.last_mut();
        cursor.member(class.context("expected `class` or `interface` before any member")?)?;
    }
    ensure!(cursor.0.is_empty(), "unexpected `{}`", cursor.0);
    Ok(())
}

/// The unread rest of a line, never starting with a space.
struct Cursor<'a>(&'a str);

impl<'a> Cursor<'a> {
    fn eat(&mut self, token: &str) -> bool {
        let rest = self.0.strip_prefix(token);
        rest.map(|rest| self.0 = rest.trim_ascii_start()).is_some()
    }

    fn keyword(&mut self, word: &str) -> bool {
        let rest = self.0.strip_prefix(word);
        rest.is_some_and(|rest| rest.starts_with([' ', '\t'])) && self.eat(word)
    }

    fn expect(&mut self, token: &str) -> Result<()> {
        ensure!(self.eat(token), "expected `{token}` at `{}`", self.0);
        Ok(())
    }

    fn word(&mut self) -> Result<&'a str> {
        let is_part =
            |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'$' | 128..);
        let end = self.0.bytes().take_while(|&byte| is_part(byte)).count();
        let word = self.0[..end].trim_end_matches('.');
        ensure!(!word.is_empty(), "expected a name at `{}`", self.0);
        self.0 = self.0[word.len()..].trim_ascii_start();
        Ok(word)
    }

    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = vec![item(self)?];
        while self.eat(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// The names, and the bound of a receiver that is one of them.
    fn type_parameters(&mut self) -> Result<(Vec<SmolStr>, Option<Type>)> {
        if self.0.starts_with(CONSTRUCTOR) || !self.eat("<") {
            return Ok((Vec::new(), None));
        }
        let names = self.list(|cursor| cursor.word().map(SmolStr::new))?;
        let mut bound = None;
        if self.eat(";") {
            self.expect("this")?;
            self.expect(":")?;
            bound = Some(self.ty(&[&names], 0)?);
        }
        self.expect(">")?;
        Ok((names, bound))
    }

    fn ty(&mut self, variables: &[&[SmolStr]], depth: usize) -> Result<Type> {
        ensure!(depth < MAX_TYPE_DEPTH, "a type is nested too deeply");
        if self.eat("?") {
            return Ok(Type::Unknown);
        }
        let name = self.word()?;
        let mut ty = if name.contains('.') {
            if self.eat("<") {
                let arguments = self.list(|cursor| cursor.ty(variables, depth + 1))?;
                self.expect(">")?;
                Type::Class(TypeName::new(name), arguments.into())
            } else {
                Type::named(name)
            }
        } else if name == "void" {
            Type::Void
        } else if name == "null" {
            Type::Null
        } else if let Some(primitive) = Primitive::from_keyword(name) {
            Type::Primitive(primitive)
        } else if variables.iter().copied().flatten().any(|known| known == name) {
            Type::Variable(name.into())
        } else {
            bail!("`{name}` is no primitive or type parameter: write a class with its package");
        };
        for dimensions in depth.. {
            ensure!(dimensions < MAX_TYPE_DEPTH, "a type is nested too deeply");
            if !self.eat("[]") {
                break;
            }
            ty = Type::Array(ty.into());
        }
        Ok(ty)
    }

    fn level(&mut self, default: ApiLevel) -> Result<ApiLevel> {
        if !self.eat("@") {
            return Ok(default);
        }
        let level = self.word()?;
        level.parse().with_context(|| format!("`{level}` is no API level"))
    }

    fn class(&mut self, form: ClassForm, is_interface: bool) -> Result<Class> {
        let mut class = Class { is_interface, ..Class::new(TypeName::new(self.word()?), form) };
        (class.type_parameters, _) = self.type_parameters()?;
        if self.eat(":") {
            class.supertypes = self.list(|cursor| cursor.ty(&[&class.type_parameters], 0))?;
        }
        class.since = self.level(1)?;
        Ok(class)
    }

    fn alias(&mut self) -> Result<Alias> {
        let name = self.word()?.into();
        let (type_parameters, _) = self.type_parameters()?;
        self.expect("=")?;
        Ok(Alias { name, ty: self.ty(&[&type_parameters], 0)?, type_parameters })
    }

    fn member(&mut self, class: &mut Class) -> Result<()> {
        let is_kotlin = class.form != ClassForm::Java;
        if is_kotlin && self.keyword("typealias") {
            class.aliases.push(self.alias()?);
            return Ok(());
        }
        let is_public = !self.keyword("protected");
        let is_static = self.keyword("static") || class.form == ClassForm::Facade;
        let is_abstract = self.keyword("abstract");
        let is_suspend = is_kotlin && self.keyword("suspend");
        let is_mutable = is_kotlin && self.keyword("var");
        let is_property = is_mutable || (is_kotlin && self.keyword("val"));
        let (type_parameters, receiver_bound) = self.type_parameters()?;
        let variables = [&class.type_parameters[..], &type_parameters[..]];
        let (ty, is_nullable, name) = if self.eat(CONSTRUCTOR) {
            (Type::Void, false, CONSTRUCTOR)
        } else {
            (self.ty(&variables, 0)?, is_kotlin && self.eat("?"), self.word()?)
        };
        let has_brackets = self.eat("(");
        if !has_brackets && !is_property {
            let since = self.level(class.since)?;
            let value = self.eat("=").then(|| self.constant(&ty)).transpose()?;
            class.fields.push(Field::new(name, ty, is_static, since, value));
            return Ok(());
        }
        let mut method = if is_property {
            Method::getter(name, ty)
        } else {
            Method { name: name.into(), returns: ty, ..Method::default() }
        };
        if has_brackets {
            self.parameters(&variables, &mut method)?;
        }
        if self.keyword("throws") {
            method.throws = self.list(|cursor| cursor.word().map(TypeName::new))?;
        }
        let method = Method {
            type_parameters,
            receiver_bound,
            is_static,
            is_abstract,
            is_public,
            is_suspend,
            is_nullable,
            since: self.level(class.since)?,
            ..method
        };
        let setter = is_mutable.then(|| method.setter());
        class.methods.push(method);
        class.methods.extend(setter);
        Ok(())
    }

    /// Reads up to the closing bracket, and past it.
    fn parameters(&mut self, variables: &[&[SmolStr]], method: &mut Method) -> Result<()> {
        if self.keyword("this") {
            method.receiver = Some(self.ty(variables, 0)?);
            self.eat(",");
        }
        if self.eat(")") {
            return Ok(());
        }
        method.parameters = self.list(|cursor| {
            let mut parameter = Parameter::new(cursor.ty(variables, 0)?, None);
            parameter.is_vararg = cursor.eat("...");
            if parameter.is_vararg {
                parameter.ty = Type::Array(parameter.ty.into());
            }
            if !cursor.0.starts_with([',', ')']) {
                parameter.name = Some(cursor.word()?.into());
            }
            parameter.has_default = cursor.eat("=");
            if parameter.has_default {
                cursor.expect("_")?;
            }
            Ok(parameter)
        })?;
        self.expect(")")
    }

    fn constant(&mut self, ty: &Type) -> Result<Constant> {
        let text = std::mem::take(&mut self.0);
        let value = match ty {
            Type::Primitive(Primitive::Boolean) => text.parse().ok().map(Constant::Boolean),
            Type::Primitive(Primitive::Float | Primitive::Double) => {
                text.parse().ok().map(Constant::Real)
            }
            Type::Primitive(_) => text.parse().ok().map(Constant::Integer),
            _ => serde_json::from_str(text).ok().map(Constant::Text),
        };
        value.with_context(|| format!("`{text}` is no value of type {ty}"))
    }
}
