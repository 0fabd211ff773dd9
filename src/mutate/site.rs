//! What every kind of rewrite works with: one operator looking at one node.

use smol_str::SmolStr;

use super::device::DeviceCode;
use super::parameters::Parameters;
use super::{Rewrite, identity, roles};
use crate::api::{self, ApiLevel};
use crate::resolve::{Invocation, Place, Resolver};
use crate::source::Span;

/// A mutant before it has an id.
pub(super) struct Site {
    pub api: SmolStr,
    /// The full name of the library class or member, which `include` and `exclude` match.
    pub subject: String,
    pub span: Span,
    pub rewrite: Rewrite,
    pub description: String,
    /// Tells apart the mutants that one operator makes at one place.
    pub variant: String,
    /// Why it is not worth a test, if its kind knows.
    pub skip_reason: Option<&'static str>,
}

/// The part of a device API that a site is about.
#[derive(Clone)]
pub(super) struct Subject {
    pub api: SmolStr,
    pub name: String,
}

impl Subject {
    pub fn class(class: &api::Class) -> Option<Self> {
        Some(Self { api: class.api.clone()?, name: class.name.to_string() })
    }

    pub fn member(class: &api::Class, member: &str) -> Option<Self> {
        Some(Self { api: class.api.clone()?, name: format!("{}.{member}", class.name) })
    }

    pub fn constant(family: &api::Family, member: &api::FamilyMember) -> Self {
        Self { api: family.api.clone(), name: format!("{}.{}", member.class, member.field) }
    }

    pub fn site(&self, span: Span, rewrite: Rewrite, description: String) -> Site {
        Site {
            api: self.api.clone(),
            subject: self.name.clone(),
            span,
            rewrite,
            description,
            variant: String::new(),
            skip_reason: None,
        }
    }
}

impl Site {
    pub fn variant(self, variant: impl ToString) -> Self {
        Self { variant: variant.to_string(), ..self }
    }

    pub fn skipped_if(self, is_skipped: bool, reason: &'static str) -> Self {
        Self { skip_reason: self.skip_reason.or(is_skipped.then_some(reason)), ..self }
    }
}

/// One node, with all that a kind of rewrite may ask about it.
pub(super) struct Visit<'v, 'p> {
    pub resolver: &'v Resolver<'p>,
    pub code: &'v DeviceCode<'v, 'p>,
    pub parameters: &'v Parameters,
    pub place: Place<'p>,
    pub invocation: Option<&'v Invocation<'p>>,
    pub min_sdk: ApiLevel,
    pub is_exhaustive: bool,
    pub seed: u64,
}

/// The app calling its own callback, or the empty method that it overrides, does not reach the device.
pub(super) fn device_subject(invocation: &Invocation) -> Option<Subject> {
    let is_callback = [roles::CALLBACK, roles::LISTENER]
        .iter()
        .any(|role| roles::has(&invocation.class.roles, role));
    if is_callback || roles::has(&invocation.method.roles, roles::IDENTITY) {
        return None;
    }
    Subject::member(invocation.class, &invocation.method.name)
}

/// An expression in a description: on one line, and cut short.
pub(super) fn quoted(place: Place) -> String {
    const MAX_BYTES: usize = 70;
    let code = place.tree().without_comments(&place.file.source, place.span());
    let text = Vec::from_iter(String::from_utf8_lossy(&code).split_whitespace())
        .join(" ")
        .replace('`', "'");
    let end = text.floor_char_boundary(MAX_BYTES);
    format!("`{}{}`", &text[..end], if end < text.len() { ".." } else { "" })
}

/// A method's name in a description.
pub(super) fn called(invocation: &Invocation) -> String {
    match invocation.method.name.as_str() {
        api::CONSTRUCTOR => format!("new {}", invocation.class.name.simple()),
        name => name.to_owned(),
    }
}

impl<'v, 'p> Visit<'v, 'p> {
    /// The call of a device method here, if the operator selects its role or names no role.
    pub fn device_call(&self) -> Option<(&'v Invocation<'p>, Subject)> {
        let invocation = self.invocation.filter(|invocation| {
            self.parameters.roles.is_empty()
                || self.parameters.selects_role(&invocation.method.roles)
        })?;
        Some((invocation, device_subject(invocation)?))
    }

    /// Code that uses a class runs only where that class exists, whatever the module's minSdk.
    pub fn is_available(&self, class: &api::Class, since: ApiLevel) -> bool {
        since <= self.min_sdk.max(class.since)
    }

    /// The replacement that this site gets, or all of them when exhaustive: those that the project
    /// lists, or else the pack's likely ones before a seeded pick among the rest.
    pub fn choose<T: Copy>(
        &self,
        subject: &Subject,
        likely: &[SmolStr],
        mut possible: Vec<(&str, T)>,
    ) -> Vec<T> {
        let rank = |list: &[&str], name: &str| list.iter().position(|listed| *listed == name);
        if let Some(listed) = self.parameters.replacements_of(&subject.name) {
            let listed: Vec<&str> = listed.iter().map(String::as_str).collect();
            possible.retain(|(name, _)| listed.contains(name));
            possible.sort_by_key(|(name, _)| rank(&listed, name));
        } else {
            let likely: Vec<&str> = likely.iter().map(SmolStr::as_str).collect();
            let context = identity::context(self.place);
            let lot = |name: &str| {
                *blake3::Hasher::new()
                    .update(&self.seed.to_le_bytes())
                    .update(&context)
                    .update(name.as_bytes())
                    .finalize()
                    .as_bytes()
            };
            possible.sort_by_cached_key(|(name, _)| {
                (rank(&likely, name).unwrap_or(usize::MAX), lot(name))
            });
        }
        possible
            .into_iter()
            .map(|(_, choice)| choice)
            .take(if self.is_exhaustive { usize::MAX } else { 1 })
            .collect()
    }
}
