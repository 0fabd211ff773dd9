//! The code that a compiled call was written as, and what the resolver makes of that code.

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::class_file::Call;
use crate::api;
use crate::resolve::{File, Place, Resolver, Symbol};
use crate::source::Language;
use crate::syntax::interop::{accessors_of, properties_of, property_name};
use crate::syntax::{Kind, TypeRef};
use crate::types::Type;

/// Stands for the class in `super(..)`, which names none.
const UNNAMED: &str = "";

/// A node that names a member: a call, a reference, or a use of a Kotlin property.
pub struct Mention<'p> {
    pub place: Place<'p>,
    /// Where the name stands.
    pub line: u32,
    /// Where else a compiler may say that the call is.
    near: RangeInclusive<u32>,
}

/// What the resolver takes a mention for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Resolution {
    Device,
    /// A namesake, such as a local variable or another class's method.
    Other,
    Unknown,
}

/// The mentions in one file, by name.
pub struct Mentions<'p>(FxHashMap<&'p str, Vec<Mention<'p>>>);

impl<'p> Mentions<'p> {
    pub fn in_file(file: &'p File) -> Self {
        let is_kotlin = file.source.language == Language::Kotlin;
        let mut all = FxHashMap::<_, Vec<_>>::default();
        for place in file.root().subtree() {
            let span = place.span();
            let (name, at) = match place.kind() {
                Kind::Call(call) => (call.callee.name.as_str(), call.callee.name_span.start),
                Kind::New(new) if new.ty == TypeRef::Unknown && new.arguments.is_empty() => {
                    continue;
                }
                Kind::New(new) => (new.ty.simple_name().unwrap_or(UNNAMED), span.start),
                Kind::MethodReference(name) => (name.as_str(), span.end),
                Kind::Member(member) if is_kotlin => (member.name.as_str(), member.name_span.start),
                Kind::Name(name) if is_kotlin => (name.as_str(), span.start),
                _ => continue,
            };
            // javac gives a constructor's call the line of its last argument that has one.
            let end = if matches!(place.kind(), Kind::New(_)) { span.end } else { at };
            let near = file.source.line(span.start)..=file.source.line(end);
            let mention = Mention { place, line: file.source.line(at), near };
            all.entry(name).or_default().push(mention);
        }
        for import in &file.tree.imports {
            if let (Some(alias), Some(name)) = (&import.alias, import.path.last())
                && let Some(aliased) = all.remove(alias.as_str())
            {
                all.entry(name.as_str()).or_default().extend(aliased);
            }
        }
        Self(all)
    }

    /// Those that `call` may have been compiled from. None means that a compiler or a mutant added it.
    pub fn of(&self, call: &Call) -> Vec<&Mention<'p>> {
        let (member, line) = (call.member(), call.origin.line);
        let named = |name: &str| self.0.get(name).into_iter().flatten();
        let mut found: Vec<_> = named(member).filter(|mention| !mention.is_property()).collect();
        found.extend(named(UNNAMED).filter(|_| call.is_constructor()));
        for property in properties_of(member) {
            let [getter, setter] = accessors_of(&property);
            let reads = getter == member || property_name(member).as_ref() == Some(&property);
            found.extend(named(&property).filter(|mention| {
                let is_written = mention.place.tree().is_written(mention.place.node);
                let is_reference = matches!(mention.place.kind(), Kind::MethodReference(_));
                let is_read =
                    is_reference || mention.is_property() && mention.assignment().is_none();
                reads && is_read || setter == member && is_written
            }));
        }
        found.retain(|mention| mention.near.contains(&line));
        if found.iter().any(|mention| mention.line == line) {
            found.retain(|mention| mention.line == line);
        }
        found
    }
}

impl<'p> Mention<'p> {
    fn is_property(&self) -> bool {
        matches!(self.place.kind(), Kind::Name(_) | Kind::Member(_))
    }

    /// The plain assignment that this is the target of.
    fn assignment(&self) -> Option<Place<'p>> {
        self.place.parent().filter(|parent| {
            matches!(parent.kind(), Kind::Assign { target, operator: None, .. } if *target == self.place.node)
        })
    }

    pub fn resolution(&self, resolver: &Resolver<'p>, call: &Call) -> Resolution {
        let place = self.place;
        let of_class = |class: &api::Class| match class.api {
            Some(_) => Resolution::Device,
            None => Resolution::Other,
        };
        if let Some(invocation) = resolver.invocation(self.assignment().unwrap_or(place)) {
            return of_class(invocation.class);
        }
        match (place.kind(), resolver.symbol(place)) {
            (_, Symbol::Getter(class, _)) if self.assignment().is_none() => of_class(class),
            (_, Symbol::Variable(_) | Symbol::Field(..)) => Resolution::Other,
            // Operators know a creation by its type, whichever constructor it takes.
            _ if call.is_constructor() => {
                let ty = match place.kind() {
                    Kind::New(new) => resolver.resolve_type(place, &new.ty),
                    _ => resolver.type_of(place),
                };
                match resolver.library_classes(&ty).first() {
                    Some(class) => of_class(class),
                    None if ty == Type::Unknown => Resolution::Unknown,
                    None => Resolution::Other,
                }
            }
            (Kind::Call(_), _) if resolver.source_callee(place).is_some() => Resolution::Other,
            (Kind::MethodReference(_), _)
                if let Some((class, _)) = resolver.referenced_method(place) =>
            {
                of_class(class)
            }
            _ => Resolution::Unknown,
        }
    }
}
