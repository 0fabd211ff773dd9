//! Parses the descriptors and generic signatures of class files (JVM specification, 4.3 and 4.7.9.1).

use anyhow::{Context, Result, bail, ensure};
use smol_str::SmolStr;

use super::model::CONSTRUCTOR;
use crate::types::{Primitive, Type, TypeName};

const MAX_DEPTH: usize = 32;

/// `a/b/C$D` as `a.b.C.D`.
pub fn source_name(binary: &str) -> TypeName {
    TypeName::new(binary.replace(['/', '$'], "."))
}

/// Whether an app's source can name a class: it has a package, and is no compiler's `Foo$1` or `Foo$`.
pub fn is_nameable(binary: &str) -> bool {
    let is_identifier = |part: &str| {
        part.starts_with(|c: char| !c.is_numeric())
            && part.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    binary.contains('/') && binary.split(['/', '$', '.']).all(is_identifier)
}

/// Compilers mangle the names that source code is not meant to use, such as Kotlin's `internal` ones.
pub fn is_source_name(name: &str) -> bool {
    let is_identifier = !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_identifier || name == CONSTRUCTOR
}

/// The generic types of a method, as its class file has them.
pub struct MethodSignature {
    pub type_parameters: Vec<SmolStr>,
    pub parameters: Vec<Type>,
    pub returns: Type,
}

/// A parser of one descriptor or generic signature.
pub struct Reader<'a> {
    rest: &'a str,
    variables: Vec<SmolStr>,
    depth: usize,
}

impl<'a> Reader<'a> {
    /// `variables` are the type parameters of the class that the signature stands in.
    pub fn new(signature: &'a str, variables: &[SmolStr]) -> Self {
        Self { rest: signature, variables: variables.to_vec(), depth: 0 }
    }

    /// Type parameters and supertypes.
    pub fn class(mut self) -> Result<(Vec<SmolStr>, Vec<Type>)> {
        let type_parameters = self.type_parameters()?;
        let mut supertypes = Vec::new();
        while !self.rest.is_empty() {
            supertypes.push(self.ty()?);
        }
        Ok((type_parameters, supertypes))
    }

    pub fn method(mut self) -> Result<MethodSignature> {
        let type_parameters = self.type_parameters()?;
        ensure!(self.eat('('), "a method's signature has no parameter list");
        let mut parameters = Vec::new();
        while !self.eat(')') {
            parameters.push(self.ty()?);
        }
        Ok(MethodSignature { type_parameters, parameters, returns: self.ty()? })
    }

    pub fn ty(&mut self) -> Result<Type> {
        self.depth += 1;
        ensure!(self.depth < MAX_DEPTH, "a type is nested too deeply");
        let mut letters = self.rest.chars();
        let letter = letters.next().context("a signature ends early")?;
        self.rest = letters.as_str();
        let ty = match letter {
            'V' => Type::Void,
            'Z' => Type::Primitive(Primitive::Boolean),
            'B' => Type::Primitive(Primitive::Byte),
            'C' => Type::Primitive(Primitive::Char),
            'S' => Type::Primitive(Primitive::Short),
            'I' => Type::Primitive(Primitive::Int),
            'J' => Type::Primitive(Primitive::Long),
            'F' => Type::Primitive(Primitive::Float),
            'D' => Type::Primitive(Primitive::Double),
            '*' => Type::Unknown,
            '+' | '-' => self.ty()?,
            '[' => match self.ty()? {
                Type::Unknown => Type::Unknown,
                element => Type::Array(element.into()),
            },
            'T' => self.variable()?,
            'L' => self.class_type()?,
            other => bail!("a signature holds the unknown type `{other}`"),
        };
        self.depth -= 1;
        Ok(ty)
    }

    fn variable(&mut self) -> Result<Type> {
        let name = self.until(&[';'])?;
        self.eat(';');
        // An inner class may use its outer class's type parameters, which the model does not carry.
        let known = self.variables.iter().find(|variable| *variable == name);
        Ok(known.cloned().map_or(Type::Unknown, Type::Variable))
    }

    fn class_type(&mut self) -> Result<Type> {
        let mut name = String::new();
        loop {
            name.push_str(self.until(&['<', '.', ';'])?);
            let mut arguments = Vec::new();
            if self.eat('<') {
                while !self.eat('>') {
                    arguments.push(self.ty()?);
                }
            }
            if !self.eat('.') {
                ensure!(self.eat(';'), "a class's name in a signature is not closed");
                if !is_nameable(&name) {
                    return Ok(Type::Unknown);
                }
                return Ok(Type::Class(source_name(&name), arguments.into()));
            }
            name.push('.');
        }
    }

    fn type_parameters(&mut self) -> Result<Vec<SmolStr>> {
        let mut names = Vec::new();
        if self.eat('<') {
            while !self.eat('>') {
                names.push(self.until(&[':'])?.into());
                while self.eat(':') {
                    if !self.rest.starts_with(':') {
                        self.ty()?;
                    }
                }
            }
        }
        self.variables.extend_from_slice(&names);
        Ok(names)
    }

    fn eat(&mut self, letter: char) -> bool {
        self.rest.strip_prefix(letter).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, ends: &[char]) -> Result<&'a str> {
        let end = self.rest.find(ends).context("a signature ends early")?;
        let (name, rest) = self.rest.split_at(end);
        self.rest = rest;
        Ok(name)
    }
}
