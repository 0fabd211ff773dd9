//! The functions and lambdas of the project that a device calls.

use super::{Action, DeviceCode, Nature};
use crate::api::{self, Role};
use crate::mutate::site::{Subject, device_subject};
use crate::mutate::{families, roles};
use crate::resolve::{Place, Resolver};
use crate::syntax::{Function, FunctionForm, Kind, NodeId};
use crate::types::Type;

/// The library method that a function overrides or a lambda implements, in a class that `is_wanted`.
pub(in crate::mutate) fn implemented_method<'p>(
    resolver: &Resolver<'p>,
    place: Place<'p>,
    is_wanted: impl Fn(&api::Class) -> bool,
) -> Option<(&'p api::Class, &'p api::Method)> {
    let ty = match place.kind() {
        Kind::Function(function)
            if function.form == FunctionForm::Method
                && !function.modifiers.is_static
                && function.receiver.is_none() =>
        {
            resolver.own_type(place.parent()?)
        }
        Kind::Lambda(_) => resolver.expected_type(place),
        _ => return None,
    };
    let classes = resolver.library_classes(&ty).into_iter().filter(|class| is_wanted(class));
    let mut methods =
        classes.flat_map(|class| class.methods.iter().map(move |method| (class, method)));
    methods.find(|(_, method)| match place.kind() {
        _ if method.is_static || roles::has(&method.roles, roles::IDENTITY) => false,
        Kind::Function(function) => overrides(resolver, place, function, method),
        _ => method.is_abstract,
    })
}

fn overrides<'p>(
    resolver: &Resolver<'p>,
    place: Place<'p>,
    function: &Function,
    method: &api::Method,
) -> bool {
    let is_same = |(&own, theirs): (&NodeId, &api::Parameter)| match (
        &resolver.type_of(place.at(own)),
        &theirs.ty,
    ) {
        (Type::Unknown, _) | (_, Type::Variable(_)) => true,
        (Type::Class(own, _), Type::Class(theirs, _)) => own == theirs,
        (Type::Array(_), Type::Array(_)) => true,
        (own, theirs) => own == theirs,
    };
    function.name == method.name
        && function.parameters.len() == method.parameters.len()
        && function.parameters.iter().zip(&method.parameters).all(is_same)
}

fn is_called_back(roles: &[Role]) -> bool {
    roles::has(roles, roles::CALLBACK) || roles::has(roles, roles::LISTENER)
}

impl<'p> DeviceCode<'_, 'p> {
    /// The method of a device's class that a function or lambda implements.
    pub fn implemented_callback(&self, place: Place<'p>) -> Option<Subject> {
        let is_lambda = matches!(place.kind(), Kind::Lambda(_));
        let is_wanted = |class: &api::Class| {
            class.api.is_some() && (!is_lambda || is_called_back(&class.roles))
        };
        let (class, method) = implemented_method(self.resolver, place, is_wanted)?;
        Subject::member(class, &method.name)
    }

    /// What a function or lambda is called with, if that is a device's answer: as a callback, as a
    /// receiver of a device's broadcasts, or as a listener to the result of a device call.
    pub fn callback(&self, place: Place<'p>) -> Option<Subject> {
        self.implemented_callback(place).or_else(|| match place.kind() {
            Kind::Function(_) => self.broadcasts_received_by(place),
            Kind::Lambda(_) => self.awaited_by(place),
            _ => None,
        })
    }

    /// The callback that a node runs in, or in a lambda or task of.
    pub fn callback_around(&self, place: Place<'p>) -> Option<Subject> {
        let is_named_class =
            |outer: &Place| matches!(outer.kind(), Kind::Class(class) if !class.name.is_empty());
        let mut outwards = place.ancestors().take_while(|outer| !is_named_class(outer));
        outwards
            .find_map(|outer| self.callback(outer))
            .filter(|_| !self.is_for_other_broadcast(place))
    }

    /// Whether a node is in the branch of a receiver that handles an action which is no device's.
    fn is_for_other_broadcast(&self, place: Place<'p>) -> bool {
        let is_other_action = |name: Place<'p>| {
            name.last_name().is_some_and(|name| name.starts_with("ACTION_"))
                && !self.has_effect_at(name)
                && self.resolver.declaration_of(name).is_none()
        };
        place.climb().any(|(child, parent)| {
            let tests = match parent.kind() {
                Kind::If { condition, then, .. } if *then == Some(child.node) => {
                    std::slice::from_ref(condition)
                }
                Kind::Case(case) => &case.labels,
                _ => &[],
            };
            let tests = || tests.iter().map(|&test| parent.at(test));
            tests().flat_map(Place::subtree).any(is_other_action)
                && tests().all(|test| self.effects_in(test).next().is_none())
        })
    }

    /// The same, or the callback that calls the function that a node is in.
    pub fn callback_behind(&self, place: Place<'p>) -> Option<Subject> {
        self.callback_around(place).or_else(|| {
            let function = place.ancestors().find(|outer| outer.function().is_some())?;
            self.index.callback_of(self.resolver, function).cloned()
        })
    }

    fn broadcasts_received_by(&self, function: Place<'p>) -> Option<Subject> {
        let mut mentions =
            self.effects_in(function).filter(|(_, own)| own.action == Action::Mention);
        let subject = mentions.find_map(|(place, _)| self.broadcast_action(*place))?;
        let receives = |class: &api::Class| roles::has(&class.roles, roles::RECEIVER);
        let (_, method) = implemented_method(self.resolver, function, receives)?;
        method.is_abstract.then_some(subject)
    }

    fn awaited_by(&self, lambda: Place<'p>) -> Option<Subject> {
        let call = lambda.parent()?;
        let invocation = self.invocation(call)?;
        if roles::has(&invocation.method.roles, roles::SUBSCRIBE) {
            return self.source_of_chain(call);
        }
        device_subject(&invocation).filter(|_| !roles::has(&invocation.method.roles, roles::QUERY))
    }

    /// The device call with which a chain of calls starts, before `link`.
    pub fn source_of_chain(&self, link: Place<'p>) -> Option<Subject> {
        let mut earlier = std::iter::successors(link.receiver(), |inner| inner.receiver());
        earlier.find_map(|inner| match self.invocation(inner) {
            Some(invocation) => device_subject(&invocation),
            None => self
                .origin(inner)
                .filter(|origin| origin.nature != Nature::Object)
                .map(|origin| origin.subject),
        })
    }

    /// The action of a device's broadcasts that a node names.
    pub(super) fn broadcast_action(&self, place: Place<'p>) -> Option<Subject> {
        let (family, member) = families::constant_at(self.resolver, place)?;
        (family.role == roles::ACTION).then(|| Subject::constant(family, member))
    }
}
