//! Which classes and members of a library go into its signatures.

use std::path::PathBuf;

use super::model::Class;
use super::pattern::{short_type, wildcard_matches};
use crate::types::{Type, TypeName};

/// Patterns over full class names. `Class#a|b` is about some members only, and `Class#a(List|Set)`
/// about those of them whose receiver or first parameter has such a type.
#[derive(Debug, Default)]
pub struct Selection {
    /// None at all selects every class.
    pub include: Vec<String>,
    pub exclude: Vec<String>,
    /// A table of the platform's public API; whatever it lacks is hidden.
    pub levels: Option<PathBuf>,
}

fn split(pattern: &str) -> (&str, Option<&str>) {
    pattern.split_once('#').map_or((pattern, None), |(class, members)| (class, Some(members)))
}

pub(super) fn matches_class(pattern: &str, class: &TypeName) -> bool {
    wildcard_matches(split(pattern).0, class.as_str())
}

/// The member part of each pattern that matches a class.
fn member_parts<'a>(patterns: &'a [String], class: &TypeName) -> Vec<Option<&'a str>> {
    let matching = patterns.iter().filter(|pattern| matches_class(pattern, class));
    matching.map(|pattern| split(pattern).1).collect()
}

fn matches_member(part: Option<&str>, name: &str, first: Option<&Type>) -> bool {
    let is_among =
        |list: &str, text: &str| list.split('|').any(|wanted| wildcard_matches(wanted, text));
    match part.map(|part| part.split_once('(').ok_or(part)) {
        None => true,
        Some(Err(names)) => is_among(names, name),
        Some(Ok((names, types))) => {
            let first = first.map(short_type).unwrap_or_default();
            is_among(names, name) && is_among(types.trim_end_matches(')'), &first)
        }
    }
}

impl Selection {
    pub(super) fn takes(&self, class: &TypeName) -> bool {
        let is_included = self.include.iter().any(|pattern| matches_class(pattern, class));
        (is_included || self.include.is_empty()) && !self.excludes(class)
    }

    pub(super) fn excludes(&self, class: &TypeName) -> bool {
        member_parts(&self.exclude, class).contains(&None)
    }

    pub(super) fn names_exactly(&self, class: &TypeName) -> bool {
        self.include.iter().any(|pattern| split(pattern).0 == class.as_str())
    }

    /// Drops the members that are not selected. `name` is the class's on the JVM.
    pub(super) fn prune(&self, name: &TypeName, class: &mut Class) {
        let (included, excluded) =
            (member_parts(&self.include, name), member_parts(&self.exclude, name));
        let is_kept = |member: &str, first: Option<&Type>| {
            let is_in = |parts: &[Option<&str>]| {
                parts.iter().any(|&part| matches_member(part, member, first))
            };
            (included.is_empty() || is_in(&included)) && !is_in(&excluded)
        };
        class.fields.retain(|field| is_kept(&field.name, None));
        class.aliases.retain(|alias| is_kept(&alias.name, None));
        class.methods.retain(|method| {
            let receiver = method.receiver_bound.as_ref().or(method.receiver.as_ref());
            let first = receiver.or(method.parameters.first().map(|parameter| &parameter.ty));
            is_kept(method.property.as_ref().unwrap_or(&method.name), first)
        });
    }
}
