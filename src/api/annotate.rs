//! Writes what one pack says onto the catalog's classes, and refuses what does not fit them.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::model::{
    Catalog, Class, Constant, Family, FamilyId, FamilyMember, Field, Method, Quantity, Role,
};
use super::pack::{FamilyEntry, PackFile, QuantityEntry};
use super::pattern::{Kind, Member, MemberPattern, Scope, sign};
use crate::types::{Type, TypeName};
use crate::yaml::{self, Located, Names};

/// Gives the classes and members of the catalog the roles that one pack names.
pub struct Annotator<'a> {
    pub catalog: &'a mut Catalog,
    /// The pack's file, for errors.
    pub file: &'a str,
    /// The classes of the pack's own signature files.
    pub own: &'a [TypeName],
    /// See [`Scope::within`].
    pub within: Option<&'a FxHashSet<TypeName>>,
    /// Set for a project's own pack, whose families take their constants from the built-in ones before it.
    pub first_own_family: Option<usize>,
}

impl Annotator<'_> {
    pub fn apply(&mut self, pack: &PackFile) -> Result<()> {
        let api = SmolStr::new(&*pack.name);
        for name in self.own {
            self.class(name).api = Some(api.clone());
        }
        self.each_class(&pack.supporting, |class, is_in| {
            class.api = (!is_in).then(|| api.clone())
        })?;
        for (role, patterns) in &pack.classes {
            let role = self.word("class role", role, &self.catalog.vocabulary.classes)?;
            self.each_class(patterns, |class, is_in| set_role(&mut class.roles, &role, is_in))?;
        }
        for (role, patterns) in &pack.methods {
            let role = self.word("method role", role, &self.catalog.vocabulary.methods)?;
            self.each_method(patterns, |method, _, is_in| {
                set_role(&mut method.roles, &role, is_in);
                Ok(())
            })?;
        }
        for (role, patterns) in &pack.fields {
            let role = self.word("method role", role, &self.catalog.vocabulary.methods)?;
            self.each_field(patterns, |field, is_in| {
                set_role(&mut field.roles, &role, is_in);
                Ok(())
            })?;
        }
        for entry in &pack.families {
            self.families(&api, entry)?;
        }
        self.each(&pack.confused, |this, pattern, _| this.confuse(pattern))?;
        pack.quantities.iter().try_for_each(|entry| self.quantity(entry))
    }

    fn families(&mut self, api: &SmolStr, entry: &FamilyEntry) -> Result<()> {
        let role = self.word("family role", &entry.role, &self.catalog.vocabulary.families)?;
        // An app may lack another class, so each class's constants are a family of their own.
        let mut by_class = BTreeMap::<TypeName, Vec<usize>>::new();
        self.each(&entry.members, |this, pattern, is_in| {
            for member in this.scope().members(Kind::Field, &MemberPattern::parse(pattern)?)? {
                let indices = by_class.entry(member.class).or_default();
                if !is_in {
                    indices.retain(|&index| index != member.index);
                } else if !indices.contains(&member.index) {
                    indices.push(member.index);
                }
            }
            Ok(())
        })?;
        let mut made = Vec::new();
        for (class, indices) in by_class.iter().filter(|(_, indices)| !indices.is_empty()) {
            let family = self.family(api, &role, class, indices);
            made.push(family.with_context(|| self.place(entry.members.line))?);
        }
        if made.is_empty() && self.within.is_some() {
            return Ok(());
        }
        self.each_method(&entry.parameters, |method, pattern, is_in| {
            let [(id, ty)] = &made[..] else {
                bail!(
                    "a parameter takes constants of one class, but `members` selects {} classes",
                    made.len()
                );
            };
            for index in parameters(pattern, method)? {
                let found = &method.parameters[index].ty;
                ensure!(
                    found == ty,
                    "parameter {} of `{}` is {found}, but the family's members are {ty}",
                    index + 1,
                    method.name
                );
                method.parameters[index].family = is_in.then_some(*id);
            }
            Ok(())
        })
    }

    fn family(
        &mut self,
        api: &SmolStr,
        role: &Role,
        name: &TypeName,
        indices: &[usize],
    ) -> Result<(FamilyId, Type)> {
        let id = FamilyId(self.catalog.families.len());
        let built_in = self.first_own_family.unwrap_or_default();
        for &index in indices {
            let field = &mut self.class(name).fields[index];
            if let Some(earlier) = field.family.take_if(|earlier| earlier.0 < built_in) {
                let taken = field.name.clone();
                self.catalog.families[earlier.0].members.retain(|member| member.field != taken);
            }
        }
        let fields = &mut self.class(name).fields;
        let (first, ty) = (fields[indices[0]].name.clone(), fields[indices[0]].ty.clone());
        let mut members = Vec::new();
        for &index in indices {
            let field = &mut fields[index];
            let member = &field.name;
            ensure!(
                field.ty == ty,
                "{name}.{member} is {}, so it cannot replace {first}, which is {ty}",
                field.ty
            );
            ensure!(field.family.is_none(), "{name}.{member} is already in a family");
            ensure!(field.is_static, "{name}.{member} is no constant");
            members.push(FamilyMember {
                class: name.clone(),
                field: member.clone(),
                value: field.value.clone().unwrap_or_else(|| Constant::Text(member.clone())),
                since: field.since,
                confused_with: Vec::new(),
            });
            field.family = Some(id);
        }
        self.catalog.families.push(Family {
            name: format!("{} {role}", name.simple()).into(),
            api: api.clone(),
            role: role.clone(),
            members,
        });
        Ok((id, ty))
    }

    fn confuse(&mut self, text: &str) -> Result<()> {
        let pattern = MemberPattern::parse(text)?;
        let declares = |kind| self.scope().declares(kind, &pattern);
        let names_fields = pattern.names().all(|name| name.starts_with(char::is_uppercase))
            || (declares(Kind::Field) && !declares(Kind::Method));
        let kind = if names_fields { Kind::Field } else { Kind::Method };
        let members = self.scope().members(kind, &pattern)?;
        for member in &members {
            let others: Vec<_> = members
                .iter()
                .filter(|other| other.class == member.class && *other != member)
                .map(|other| other.index)
                .collect();
            ensure!(
                !others.is_empty(),
                "`{text}` needs two or more members of a class, as in `A.getX|getY`"
            );
            match kind {
                Kind::Field if self.class(&member.class).fields[member.index].is_static => {
                    self.confuse_constant(member, &others)?
                }
                Kind::Field => self.confuse_field(member, &others)?,
                Kind::Method => self.confuse_method(member, &others)?,
            }
        }
        Ok(())
    }

    fn confuse_constant(&mut self, member: &Member, others: &[usize]) -> Result<()> {
        let fields = &self.catalog.classes[&member.class].fields;
        let field = &fields[member.index];
        let family = field.family.with_context(|| format!("{} is in no family", field.name))?;
        let members = &mut self.catalog.families[family.0].members;
        for other in others.iter().map(|&index| &fields[index]) {
            ensure!(
                other.family == field.family,
                "{} cannot replace {}: it is not in its family",
                other.name,
                field.name
            );
            for member in members.iter_mut().filter(|member| member.field == field.name) {
                add(&mut member.confused_with, &other.name);
            }
        }
        Ok(())
    }

    fn confuse_field(&mut self, member: &Member, others: &[usize]) -> Result<()> {
        let fields = &mut self.class(&member.class).fields;
        for &other in others {
            let (field, other) = (&fields[member.index], &fields[other]);
            ensure!(
                !other.is_static && other.ty == field.ty,
                "`{}` cannot replace `{}`: it must be an instance field of the type {}",
                other.name,
                field.name,
                field.ty
            );
            let replacement = other.name.clone();
            add(&mut fields[member.index].confused_with, &replacement);
        }
        Ok(())
    }

    fn confuse_method(&mut self, member: &Member, others: &[usize]) -> Result<()> {
        let methods = &mut self.class(&member.class).methods;
        for &other in others {
            let (name, replacement) = (&methods[member.index].name, methods[other].name.clone());
            if *name == replacement {
                continue;
            }
            let overloads =
                |name| methods.iter().filter(move |method: &&Method| method.name == name);
            if !overloads(name.as_str())
                .any(|a| overloads(replacement.as_str()).any(|b| is_alike(a, b)))
            {
                let fitting: Vec<_> = methods
                    .iter()
                    .filter(|other| {
                        other.name != *name && other.can_replace(&methods[member.index])
                    })
                    .map(|method| method.name.as_str())
                    .collect();
                let nearest = yaml::nearest(&replacement, fitting.iter().copied())
                    .or(fitting.first().copied());
                bail!(
                    "`{replacement}` cannot replace `{name}`: it needs the same parameters and \
                     the return type {}{}",
                    methods[member.index].returns,
                    nearest.map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
                );
            }
            if methods[other].can_replace(&methods[member.index]) {
                add(&mut methods[member.index].confused_with, &replacement);
            }
        }
        Ok(())
    }

    fn quantity(&mut self, entry: &QuantityEntry) -> Result<()> {
        let unit = self.word("unit", &entry.unit, &self.catalog.vocabulary.units)?;
        let (min, max) = (entry.min, entry.max);
        ensure!(
            min.unwrap_or(f64::MIN) <= max.unwrap_or(f64::MAX),
            "{}: `min` must be a number no greater than `max`",
            self.place(entry.unit.line)
        );
        let quantity = |is_in: bool| is_in.then(|| Quantity { unit: unit.clone(), min, max });
        self.each_method(&entry.parameters, |method, pattern, is_in| {
            for index in parameters(pattern, method)? {
                let ty = &method.parameters[index].ty;
                ensure!(
                    ty.is_number(),
                    "parameter {} of `{}` is {ty}, which is no number",
                    index + 1,
                    method.name
                );
                method.parameters[index].quantity = quantity(is_in);
            }
            Ok(())
        })?;
        self.each_method(&entry.readings, |method, _, is_in| {
            ensure!(
                method.returns.is_number(),
                "`{}` returns {}, which is no number",
                method.name,
                method.returns
            );
            method.reading = quantity(is_in);
            Ok(())
        })?;
        self.each_field(&entry.fields, |field, is_in| {
            let value = match &field.ty {
                Type::Array(element) => element,
                other => other,
            };
            ensure!(value.is_number(), "`{}` is {}, which is no number", field.name, field.ty);
            field.reading = quantity(is_in);
            Ok(())
        })?;
        self.each_field(&entry.extras, |field, is_in| {
            ensure!(
                field.ty == Type::named("java.lang.String"),
                "{} is {}, but an extra's key is a string",
                field.name,
                field.ty
            );
            field.extra = quantity(is_in);
            Ok(())
        })
    }

    /// Visits each pattern, without its `not` and with whether it had none, and places any error.
    fn each(
        &mut self,
        patterns: &Names,
        mut visit: impl FnMut(&mut Self, &str, bool) -> Result<()>,
    ) -> Result<()> {
        for pattern in patterns.iter() {
            let (is_in, text) = sign(pattern);
            visit(self, text, is_in).with_context(|| self.place(pattern.line))?;
        }
        Ok(())
    }

    fn each_class(
        &mut self,
        patterns: &Names,
        mut visit: impl FnMut(&mut Class, bool),
    ) -> Result<()> {
        self.each(patterns, |this, pattern, is_in| {
            let names: Vec<_> =
                this.scope().classes(pattern)?.iter().map(|class| class.name.clone()).collect();
            for name in names {
                visit(this.class(&name), is_in);
            }
            Ok(())
        })
    }

    fn each_method(
        &mut self,
        patterns: &Names,
        mut visit: impl FnMut(&mut Method, &MemberPattern, bool) -> Result<()>,
    ) -> Result<()> {
        self.each(patterns, |this, text, is_in| {
            let pattern = MemberPattern::parse(text)?;
            for member in this.scope().members(Kind::Method, &pattern)? {
                visit(&mut this.class(&member.class).methods[member.index], &pattern, is_in)?;
            }
            Ok(())
        })
    }

    fn each_field(
        &mut self,
        patterns: &Names,
        mut visit: impl FnMut(&mut Field, bool) -> Result<()>,
    ) -> Result<()> {
        self.each(patterns, |this, text, is_in| {
            for member in this.scope().members(Kind::Field, &MemberPattern::parse(text)?)? {
                visit(&mut this.class(&member.class).fields[member.index], is_in)?;
            }
            Ok(())
        })
    }

    fn word(
        &self,
        what: &str,
        word: &Located<String>,
        known: &BTreeMap<String, String>,
    ) -> Result<SmolStr> {
        ensure!(
            known.contains_key(&word.value),
            "{}: {}",
            self.place(word.line),
            yaml::unknown(what, word, known.keys().map(String::as_str))
        );
        Ok(match self.first_own_family {
            Some(_) => self.catalog.own_role(&word.value),
            None => SmolStr::new(&word.value),
        })
    }

    fn scope(&self) -> Scope<'_> {
        Scope { catalog: self.catalog, own: self.own, within: self.within }
    }

    fn class(&mut self, name: &TypeName) -> &mut Class {
        self.catalog.classes.get_mut(name).expect("patterns select only classes of the catalog")
    }

    fn place(&self, line: u32) -> String {
        format!("{}:{line}", self.file)
    }
}

fn parameters(pattern: &MemberPattern, method: &Method) -> Result<Vec<usize>> {
    let indices = pattern.parameters_of(method);
    ensure!(
        !indices.is_empty(),
        "`{}()` has no parameter; choose an overload with `#1` or `#type`",
        method.name
    );
    Ok(indices)
}

fn set_role(roles: &mut Vec<Role>, role: &Role, is_in: bool) {
    if is_in { add(roles, role) } else { roles.retain(|other| other != role) }
}

pub(super) fn add(names: &mut Vec<SmolStr>, name: &SmolStr) {
    if !names.contains(name) {
        names.push(name.clone());
    }
}

/// Whether one of two methods can replace the other.
fn is_alike(a: &Method, b: &Method) -> bool {
    a.can_replace(b) || b.can_replace(a)
}
