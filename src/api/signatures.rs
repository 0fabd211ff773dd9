//! The text format of signature files: a line a class, then an indented line a member. See docs/packs.md.

use std::fmt::{self, Write};

use anyhow::{Context, Result, bail, ensure};
use smol_str::SmolStr;

use super::model::{ApiLevel, CONSTRUCTOR, Class, Constant, Field, Method, Parameter};
use crate::types::{Primitive, Type, TypeName};

const HEADER: &str = "hazmut-signatures 1";
const MAX_TYPE_DEPTH: usize = 64;

pub fn parse(file: &str, text: &str) -> Result<Vec<Class>> {
    let mut lines = (1..).zip(text.trim_start_matches('\u{feff}').lines());
    ensure!(
        lines.next().map(|(_, line)| line.trim()) == Some(HEADER),
        "{file}:1: a signature file starts with the line `{HEADER}`"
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
    let is_interface = cursor.keyword("interface");
    if is_interface || cursor.keyword("class") {
        classes.push(cursor.class(is_interface)?);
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

    fn type_parameters(&mut self) -> Result<Vec<SmolStr>> {
        if self.0.starts_with(CONSTRUCTOR) || !self.eat("<") {
            return Ok(Vec::new());
        }
        let names = self.list(|cursor| cursor.word().map(SmolStr::new))?;
        self.expect(">")?;
        Ok(names)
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

    fn class(&mut self, is_interface: bool) -> Result<Class> {
        let name = TypeName::new(self.word()?);
        let type_parameters = self.type_parameters()?;
        let supertypes = if self.eat(":") {
            self.list(|cursor| cursor.ty(&[&type_parameters], 0))?
        } else {
            Vec::new()
        };
        Ok(Class {
            name,
            type_parameters,
            supertypes,
            is_interface,
            since: self.level(1)?,
            methods: Vec::new(),
            fields: Vec::new(),
            api: None,
            roles: Vec::new(),
        })
    }

    fn member(&mut self, class: &mut Class) -> Result<()> {
        let is_public = !self.keyword("protected");
        let is_static = self.keyword("static");
        let is_abstract = self.keyword("abstract");
        let type_parameters = self.type_parameters()?;
        let variables = [&class.type_parameters[..], &type_parameters[..]];
        let (ty, name) = if self.eat(CONSTRUCTOR) {
            (Type::Void, CONSTRUCTOR)
        } else {
            (self.ty(&variables, 0)?, self.word()?)
        };
        if !self.eat("(") {
            let since = self.level(class.since)?;
            let value = self.eat("=").then(|| self.constant(&ty)).transpose()?;
            class.fields.push(Field::new(name, ty, is_static, since, value));
            return Ok(());
        }
        let mut is_varargs = false;
        let mut parameters = Vec::new();
        if !self.eat(")") {
            parameters = self.list(|cursor| {
                let mut ty = cursor.ty(&variables, 0)?;
                is_varargs = cursor.eat("...");
                if is_varargs {
                    ty = Type::Array(ty.into());
                }
                let is_named = !cursor.0.starts_with([',', ')']);
                let name = is_named.then(|| cursor.word()).transpose()?;
                Ok(Parameter::new(ty, name.map(SmolStr::new)))
            })?;
            self.expect(")")?;
        }
        let throws = if self.keyword("throws") {
            self.list(|cursor| cursor.word().map(TypeName::new))?
        } else {
            Vec::new()
        };
        class.methods.push(Method {
            name: name.into(),
            type_parameters,
            parameters,
            returns: ty,
            throws,
            is_static,
            is_abstract,
            is_public,
            is_varargs,
            since: self.level(class.since)?,
            roles: Vec::new(),
            confused_with: Vec::new(),
            reading: None,
        });
        Ok(())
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

/// A whole signature file, which `parse` reads back.
pub fn print(comment: &str, classes: &[Class]) -> String {
    let mut text = format!("{HEADER}\n# {}\n", comment.replace(['\r', '\n'], " "));
    for class in classes {
        print_class(&mut text, class).expect("writing to a string cannot fail");
    }
    text
}

fn print_class(out: &mut String, class: &Class) -> fmt::Result {
    let level = |since: ApiLevel, default: ApiLevel| {
        if since == default { String::new() } else { format!(" @{since}") }
    };
    let word = |present: bool, word: &'static str| if present { word } else { "" };
    writeln!(
        out,
        "\n{} {}{}{}{}",
        if class.is_interface { "interface" } else { "class" },
        class.name,
        joined("<", &class.type_parameters, ">"),
        joined(" : ", &class.supertypes, ""),
        level(class.since, 1),
    )?;
    for field in &class.fields {
        let since = level(field.since, class.since);
        write!(out, "  {}{} {}{since}", word(field.is_static, "static "), field.ty, field.name)?;
        match &field.value {
            None => writeln!(out),
            Some(Constant::Boolean(value)) => writeln!(out, " = {value}"),
            Some(Constant::Integer(value)) => writeln!(out, " = {value}"),
            Some(Constant::Real(value)) => writeln!(out, " = {value:?}"),
            Some(Constant::Text(value)) => writeln!(out, " = {}", serde_json::json!(value)),
        }?;
    }
    for method in &class.methods {
        let returns =
            if method.name == CONSTRUCTOR { String::new() } else { format!("{} ", method.returns) };
        writeln!(
            out,
            "  {}{}{}{}{returns}{}({}){}{}",
            word(!method.is_public, "protected "),
            word(method.is_static, "static "),
            word(method.is_abstract, "abstract "),
            joined("<", &method.type_parameters, "> "),
            method.name,
            joined("", &printed_parameters(method), ""),
            joined(" throws ", &method.throws, ""),
            level(method.since, class.since),
        )?;
    }
    Ok(())
}

fn printed_parameters(method: &Method) -> Vec<String> {
    let print = |(position, parameter): (usize, &Parameter)| {
        let ty = match &parameter.ty {
            Type::Array(element) if method.is_varargs && position == method.parameters.len() => {
                format!("{element}...")
            }
            ty => ty.to_string(),
        };
        match &parameter.name {
            Some(name) => format!("{ty} {name}"),
            None => ty,
        }
    };
    (1..).zip(&method.parameters).map(print).collect()
}

/// Nothing at all for an empty list.
fn joined(before: &str, items: &[impl ToString], after: &str) -> String {
    if items.is_empty() {
        return String::new();
    }
    let items: Vec<_> = items.iter().map(ToString::to_string).collect();
    format!("{before}{}{after}", items.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;

    const RADIO: &str = r#"hazmut-signatures 1
# A radio.

class com.acme.Radio<T> : com.acme.Base<T>, java.io.Closeable @21
  static java.lang.String ACTION @23 = "a \"b\" @4"
  static float GAIN = 0.5
  int[][] levels
  <init>(int channel)
  protected abstract <R> java.util.Map<T,R[]> tune(java.lang.Class<?>, R... rest) throws java.io.IOException @26
"#;

    #[test]
    fn a_file_prints_as_it_was_read() {
        assert_eq!(print("A radio.", &parse("f", RADIO).unwrap()), RADIO);
    }

    #[test]
    fn a_byte_order_mark_and_windows_line_ends_change_nothing() {
        let saved = format!("\u{feff}{}", RADIO.replace('\n', " \r\n"));
        assert_eq!(print("A radio.", &parse("f", &saved).unwrap()), RADIO);
    }

    #[test]
    fn a_bad_line_is_named() {
        let deep = format!("{} x", "a.B<".repeat(10_000));
        for (line, cause) in [
            ("String name()", "write a class with its package"),
            ("int X = one", "`one` is no value of type int"),
            ("void f(int", "expected a name"),
            ("void f() @new", "`new` is no API level"),
            (&deep, "nested too deeply"),
        ] {
            let error = parse("f", &format!("{HEADER}\nclass a.B\n{line}")).unwrap_err();
            let message = format!("{error:#}");
            assert!(message.starts_with("f:3: ") && message.contains(cause), "{message}");
        }
    }
}
