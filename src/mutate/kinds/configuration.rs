//! A builder or object left with only its required arguments.

use crate::mutate::site::{Site, Subject, Visit};
use crate::mutate::{Rewrite, roles, usage};
use crate::resolve::Place;
use crate::source::Span;
use crate::syntax::Kind;
use crate::types::Type;

pub(super) fn sites(visit: &Visit) -> Option<Vec<Site>> {
    let (resolver, creation) = (visit.resolver, visit.place);
    let invocation = visit.invocation?;
    let ty = resolver.type_of(creation);
    let class = resolver
        .program
        .catalog
        .classes
        .get(ty.class_name()?)
        .filter(|class| roles::has(&class.roles, roles::CONFIGURABLE))?;
    let is_factory = invocation.method.is_static && invocation.class.name == class.name;
    if !is_factory && !resolver.is_creation(creation) {
        return None;
    }
    let mut setters = Setters { visit, ty: &ty, calls: Vec::new(), links: Vec::new() };
    let chain = setters.follow_chain(creation);
    if !usage::is_used(resolver, chain) {
        return None;
    }
    setters.follow_variable(chain);
    let Setters { calls, links, .. } = setters;
    let with_semicolon = |call: &Place| {
        call.parent()
            .filter(|parent| matches!(parent.kind(), Kind::Statement(_)))
            .unwrap_or(*call)
            .span()
            .end
    };
    let end = calls
        .iter()
        .map(with_semicolon)
        .chain(links.iter().map(|link| link.span().end))
        .max()?
        .max(chain.span().end);
    let nodes = |places: Vec<Place>| places.into_iter().map(|place| place.node).collect();
    let name = class
        .name
        .as_str()
        .split('.')
        .skip_while(|part| !part.starts_with(char::is_uppercase))
        .collect::<Vec<_>>()
        .join(".");
    let rewrite = Rewrite::Skip { calls: nodes(calls), links: nodes(links) };
    Some(vec![Subject::class(class)?.site(
        Span::new(creation.span().start, end),
        rewrite,
        format!("the {name} keeps its defaults"),
    )])
}

/// The optional settings that one new object gets.
struct Setters<'s, 'v, 'p> {
    visit: &'s Visit<'v, 'p>,
    ty: &'s Type,
    calls: Vec<Place<'p>>,
    links: Vec<Place<'p>>,
}

impl<'p> Setters<'_, '_, 'p> {
    fn is_optional_setter(&self, call: Place<'p>) -> bool {
        self.visit
            .resolver
            .invocation(call)
            .is_some_and(|invocation| self.visit.parameters.selects_role(&invocation.method.roles))
    }

    /// Gives the last call of the chain that still yields the object.
    fn follow_chain(&mut self, mut chain: Place<'p>) -> Place<'p> {
        let resolver = self.visit.resolver;
        while let Some(link) =
            chain.selected_by().filter(|&link| resolver.type_of(link) == *self.ty)
        {
            if self.is_optional_setter(link) {
                self.links.push(link);
            } else if matches!(resolver.standard_function(link), Some("apply" | "also")) {
                self.follow_block(link);
            }
            chain = link;
        }
        chain
    }

    /// The setter call that a statement consists of, if it is made on something that `is_object`.
    fn setter_in(
        &self,
        statement: Place<'p>,
        is_object: impl Fn(Option<Place<'p>>) -> bool,
    ) -> Option<Place<'p>> {
        let Kind::Statement(call) = statement.kind() else {
            return None;
        };
        let call = statement.at(*call);
        let mut first = match call.kind() {
            Kind::Assign { target, .. } => call.at(*target),
            _ => call,
        };
        while let Some(earlier) =
            first.receiver().filter(|&earlier| self.is_optional_setter(earlier))
        {
            first = earlier;
        }
        let is_own = self
            .visit
            .resolver
            .invocation(call)
            .is_some_and(|invocation| Some(&invocation.class.name) == self.ty.class_name());
        (is_own && self.is_optional_setter(call) && is_object(first.receiver())).then_some(call)
    }

    fn follow_block(&mut self, link: Place<'p>) {
        let lambda = link.children().next_back();
        let Some(block) = lambda
            .filter(|lambda| matches!(lambda.kind(), Kind::Lambda(_)))
            .and_then(|lambda| lambda.children().next_back())
        else {
            return;
        };
        let is_object = |receiver: Option<Place<'p>>| {
            receiver.is_none_or(|receiver| {
                receiver.text() == "this"
                    || receiver.text() == "it"
                    || self.visit.resolver.declaration_of(receiver).and_then(Place::parent)
                        == lambda
            })
        };
        let setters: Vec<_> =
            block.children().map(|statement| self.setter_in(statement, is_object)).collect();
        if !setters.is_empty() && setters.iter().all(Option::is_some) {
            self.links.push(link);
        } else {
            self.calls.extend(setters.into_iter().flatten());
        }
    }

    /// The statements that set the object up right after it is stored in a variable.
    fn follow_variable(&mut self, chain: Place<'p>) -> Option<()> {
        let resolver = self.visit.resolver;
        let holder = chain.parent()?;
        let variable = match holder.kind() {
            Kind::Variable(_) => holder,
            Kind::Assign { target, .. } => resolver.declaration_of(holder.at(*target))?,
            _ => return None,
        };
        let statement = holder.parent()?;
        let following = statement.parent()?.children().filter(|other| other.node > statement.node);
        let is_object = |receiver: Option<Place<'p>>| {
            receiver.is_some_and(|receiver| resolver.declaration_of(receiver) == Some(variable))
        };
        let setters: Vec<_> = following
            .map_while(|statement| self.setter_in(statement, is_object))
            .filter(|&call| !usage::is_used(resolver, call))
            .collect();
        self.calls.extend(setters);
        Some(())
    }
}
