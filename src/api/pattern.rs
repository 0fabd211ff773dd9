//! The patterns by which a pack names classes and members, and what they select.

use anyhow::{Result, bail, ensure};
use rustc_hash::FxHashSet;

use super::model::{CONSTRUCTOR, Catalog, Class, Method};
use crate::types::{Type, TypeName};
use crate::yaml;

/// Whether `pattern`, in which `*` stands for any text, spells all of `text`.
pub fn wildcard_matches(pattern: &str, text: &str) -> bool {
    let Some((first, rest)) = pattern.split_once('*') else {
        return pattern == text;
    };
    let (middle, last) = rest.rsplit_once('*').unwrap_or(("", rest));
    let inner = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
    let skip = |text, part| str::split_once(text, part).map(|(_, after)| after);
    inner.is_some_and(|inner| middle.split('*').try_fold(inner, skip).is_some())
}

/// A class's name without its package: `GnssStatus.Callback`.
pub fn short_name(name: &TypeName) -> &str {
    let mut rest = name.as_str();
    while !rest.starts_with(char::is_uppercase)
        && let Some((_, after)) = rest.split_once('.')
    {
        rest = after;
    }
    rest
}

/// The package of a class's name.
pub fn package(name: &TypeName) -> &str {
    let outer = name.as_str().strip_suffix(short_name(name)).unwrap_or_default();
    outer.trim_end_matches('.')
}

/// A type as patterns write it: no package and no type arguments.
pub fn short_type(ty: &Type) -> String {
    match ty {
        Type::Class(name, _) => short_name(name).to_owned(),
        Type::Array(element) => format!("{}[]", short_type(element)),
        other => other.to_string(),
    }
}

/// Splits off a leading `not`.
pub fn sign(pattern: &str) -> (bool, &str) {
    match pattern.trim().strip_prefix("not ") {
        Some(rest) => (false, rest.trim()),
        None => (true, pattern.trim()),
    }
}

/// `[static] [Class.]name[(types)][#parameter] [-> type]`
pub struct MemberPattern<'a> {
    text: &'a str,
    static_only: bool,
    classes: Option<&'a str>,
    names: &'a str,
    parameter_types: Option<String>,
    parameter: Option<&'a str>,
    ty: Option<&'a str>,
}

fn split_off<'a>(text: &'a str, separator: &str) -> (&'a str, Option<&'a str>) {
    match text.split_once(separator) {
        Some((before, after)) => (before.trim(), Some(after.trim())),
        None => (text.trim(), None),
    }
}

impl<'a> MemberPattern<'a> {
    pub fn parse(text: &'a str) -> Result<Self> {
        let (rest, ty) = split_off(text, "->");
        let (rest, parameter) = split_off(rest, "#");
        let (rest, types) = split_off(rest, "(");
        ensure!(
            types.is_none_or(|types| types.ends_with(')')),
            "`{text}` does not close its `(`; inside [ ], put a pattern with a comma in quotes"
        );
        let static_only = rest.starts_with("static ");
        let rest = rest.trim_start_matches("static ").trim();
        let (classes, names) = match rest.rsplit_once('.') {
            Some((classes, names)) => (Some(classes), names),
            None => (None, rest),
        };
        let parameter_types = types.map(|types| types.replace([' ', ')'], ""));
        Ok(Self { text, static_only, classes, names, parameter_types, parameter, ty })
    }

    pub fn names(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.names.split('|').map(str::trim)
    }

    /// The positions in `method` that the pattern's `#` names: a number from 1, or a type.
    pub fn parameters_of(&self, method: &Method) -> Vec<usize> {
        let wanted = self.parameter.unwrap_or("1");
        let is_wanted = |&index: &usize| match wanted.parse::<usize>() {
            Ok(position) => position == index + 1,
            Err(_) => short_type(&method.parameters[index].ty) == wanted,
        };
        (0..method.parameters.len()).filter(is_wanted).collect()
    }

    fn accepts(&self, is_static: bool, ty: &Type) -> bool {
        (is_static || !self.static_only)
            && self.ty.is_none_or(|wanted| wildcard_matches(wanted, &short_type(ty)))
    }

    fn accepts_method(&self, method: &Method) -> bool {
        let types = || {
            let types: Vec<_> =
                method.parameters.iter().map(|parameter| short_type(&parameter.ty)).collect();
            types.join(",")
        };
        self.accepts(method.is_static, &method.returns)
            && self.parameter_types.as_ref().is_none_or(|wanted| wildcard_matches(wanted, &types()))
            && (self.parameter.is_none() || !self.parameters_of(method).is_empty())
    }
}

/// The kind of member that a pattern is to match.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Method,
    Field,
}

impl Kind {
    fn names(self, class: &Class) -> Vec<&str> {
        match self {
            Self::Field => class.fields.iter().map(|field| field.name.as_str()).collect(),
            Self::Method => class
                .methods
                .iter()
                .map(|method| if method.name == CONSTRUCTOR { "new" } else { method.name.as_str() })
                .collect(),
        }
    }
}

/// A method or a field, by its position in its class.
#[derive(Clone, PartialEq, Eq)]
pub struct Member {
    pub class: TypeName,
    pub index: usize,
}

/// A pack names its own classes without their package, and any other class in full.
pub struct Scope<'a> {
    pub catalog: &'a Catalog,
    pub own: &'a [TypeName],
    /// With only some signatures loaded, patterns select among these classes, and may select nothing.
    pub within: Option<&'a FxHashSet<TypeName>>,
}

impl<'a> Scope<'a> {
    pub fn classes(&self, pattern: &str) -> Result<Vec<&'a Class>> {
        let mut classes = Vec::new();
        for pattern in pattern.split('|').map(str::trim) {
            let before = classes.len();
            let is_full = pattern.starts_with(char::is_lowercase);
            let spelling = |name: &'a TypeName| {
                if is_full { name.as_str() } else { short_name(name) }
            };
            match self.catalog.classes.get(pattern) {
                Some(_) if self.within.is_some_and(|within| !within.contains(pattern)) => {}
                Some(class) => classes.push(class),
                None => classes.extend(
                    self.own
                        .iter()
                        .filter(|name| wildcard_matches(pattern, spelling(name)))
                        .map(|name| &self.catalog.classes[name]),
                ),
            }
            if classes.len() == before && self.within.is_none() {
                bail!(self.unknown_class(pattern));
            }
        }
        Ok(classes)
    }

    fn unknown_class(&self, pattern: &str) -> String {
        let all = self.catalog.classes.keys();
        match all.clone().filter(|name| short_name(name) == pattern).min() {
            Some(name) => format!("`{pattern}` is a class of another pack; write `{name}`"),
            None => yaml::unknown(
                "type",
                pattern,
                self.own.iter().map(short_name).chain(all.map(TypeName::as_str)),
            ),
        }
    }

    /// Whether a class of the pattern has a member of that kind with the pattern's first name.
    pub fn declares(&self, kind: Kind, pattern: &MemberPattern) -> bool {
        let wanted = pattern.names().next().unwrap_or_default();
        let classes = self.classes(pattern.classes.unwrap_or("*")).unwrap_or_default();
        let mut names = classes.into_iter().flat_map(|class| kind.names(class));
        names.any(|name| wildcard_matches(wanted, name))
    }

    /// In the order of the pattern's names. Each name, and each class listed, must select something.
    pub fn members(&self, kind: Kind, pattern: &MemberPattern) -> Result<Vec<Member>> {
        let mut members = Vec::new();
        let groups = pattern
            .classes
            .unwrap_or("*")
            .split('|')
            .map(|group| self.classes(group))
            .collect::<Result<Vec<_>>>()?;
        let candidates: Vec<_> =
            groups.iter().flatten().map(|class| (class, kind.names(class))).collect();
        for wanted in pattern.names() {
            let (before, mut is_name_known) = (members.len(), false);
            for (class, names) in &candidates {
                for (index, &name) in names.iter().enumerate() {
                    if !wildcard_matches(wanted, name) || (name == "new" && wanted != "new") {
                        continue;
                    }
                    is_name_known = true;
                    let is_accepted = match kind {
                        Kind::Method => pattern.accepts_method(&class.methods[index]),
                        Kind::Field => {
                            pattern.accepts(class.fields[index].is_static, &class.fields[index].ty)
                        }
                    };
                    if is_accepted {
                        members.push(Member { class: class.name.clone(), index });
                    }
                }
            }
            if self.within.is_some() {
                continue;
            }
            if !is_name_known {
                let mut known: Vec<_> =
                    candidates.iter().flat_map(|(_, names)| names).copied().collect();
                known.sort_unstable();
                known.dedup();
                let what = if kind == Kind::Method { "method" } else { "field" };
                bail!("in `{}`: {}", pattern.text, yaml::unknown(what, wanted, known));
            }
            ensure!(
                members.len() > before,
                "no `{wanted}` has the types that `{}` asks for",
                pattern.text
            );
        }
        for group in groups.iter().filter(|_| self.within.is_none()) {
            let is_used =
                group.iter().any(|class| members.iter().any(|member| member.class == class.name));
            ensure!(is_used, "`{}` selects nothing that {} declares", pattern.text, group[0].name);
        }
        Ok(members)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_star_stands_for_any_text() {
        for (pattern, text, expected) in [
            ("get*", "get", true),
            ("*Callback", "ScanCallback", true),
            ("a*b*c", "a-b-c", true),
            ("a*b*c", "a-c", false),
            ("ab*ba", "aba", false),
            ("stop", "stopScan", false),
        ] {
            assert_eq!(wildcard_matches(pattern, text), expected, "{pattern} on {text}");
        }
    }
}
