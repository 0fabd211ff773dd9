//! What ties the project's own code to a device: the calls that it makes, directly or through its
//! own functions, the callbacks that it implements, and the values that it gets.

mod callbacks;
mod index;
mod tasks;
mod values;

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use smol_str::SmolStr;

pub(super) use self::callbacks::implemented_method;
pub use self::index::DeviceIndex;
pub(super) use self::values::{Nature, Origin};
use super::site::{Subject, device_subject};
use super::{families, roles};
use crate::api::CONSTRUCTOR;
use crate::resolve::{File, Invocation, Place, Resolver};
use crate::syntax::Kind;

/// What code does with a device, from the least telling to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Action {
    /// Names one of its constants, or sets up a request.
    Mention,
    /// Names a permission that it needs.
    Permission,
    Query,
    Command,
    Start,
    Release,
}

/// One thing done with a device.
#[derive(Clone)]
pub(super) struct Effect {
    pub subject: Subject,
    pub action: Action,
    /// The number of the project's functions that lie between.
    pub distance: usize,
    /// Whether each of them is there for this: it is short, and does not pick this among other work.
    pub is_wrapped: bool,
}

/// The device code of one file.
pub(super) struct DeviceCode<'v, 'p> {
    pub resolver: &'v Resolver<'p>,
    index: &'v DeviceIndex<'p>,
    /// In the order of their nodes, so those within a node are neighbours.
    effects: Vec<(Place<'p>, Effect)>,
    origins: RefCell<FxHashMap<Place<'p>, Option<Origin>>>,
    /// The APIs whose own source this file is. It is tied to the devices that it uses, not to itself.
    defined: Vec<SmolStr>,
}

impl<'v, 'p> DeviceCode<'v, 'p> {
    pub fn new(resolver: &'v Resolver<'p>, index: &'v DeviceIndex<'p>, file: &'p File) -> Self {
        let mut code = Self {
            resolver,
            index,
            effects: Vec::new(),
            origins: RefCell::default(),
            defined: resolver.apis_defined_in(file).into_iter().cloned().collect(),
        };
        code.effects =
            index.direct_effects_in(file).map_or_else(|| code.direct_effects(file), <[_]>::to_vec);
        for call in file.root().subtree() {
            let effects = index.effects_of_call(resolver, call).iter();
            code.effects.extend(effects.map(|effect| (call, effect.clone())));
        }
        code.effects.sort_by_key(|(place, _)| place.node);
        code.effects.retain(|(_, effect)| !code.defined.contains(&effect.subject.api));
        code
    }

    /// Whether anything in the file is tied to a device.
    pub fn is_relevant(&self, file: &'p File) -> bool {
        !self.effects.is_empty() || self.index.is_relevant(file)
    }

    fn direct_effects(&self, file: &'p File) -> Vec<(Place<'p>, Effect)> {
        file.root()
            .subtree()
            .filter_map(|place| Some((place, self.direct_effect(place)?)))
            .collect()
    }

    fn direct_effect(&self, place: Place<'p>) -> Option<Effect> {
        let effect =
            |subject, action| Some(Effect { subject, action, distance: 0, is_wrapped: true });
        if self.resolver.program.name_filter.may_invoke_device(place)
            && let Some(invocation) = self.resolver.invocation(place)
        {
            return effect(device_subject(&invocation)?, action_of(&invocation));
        }
        let (family, member) = families::constant_at(self.resolver, place)
            .filter(|(family, _)| family.role != roles::FLAG)?;
        let is_permission = roles::PERMISSIONS.contains(&family.role.as_str());
        let action = if is_permission { Action::Permission } else { Action::Mention };
        effect(Subject::constant(family, member), action)
    }

    /// The library method that a node calls, if it is one that a pack speaks of.
    pub fn invocation(&self, place: Place<'p>) -> Option<Invocation<'p>> {
        let filter = &self.resolver.program.name_filter;
        let may_invoke = filter.may_invoke_device(place) || filter.may_invoke_supporting(place);
        may_invoke.then(|| self.resolver.invocation(place)).flatten()
    }

    pub fn calls_role(&self, place: Place<'p>, role: &str) -> bool {
        self.invocation(place).is_some_and(|call| roles::has(&call.method.roles, role))
    }

    pub fn has_effect_at(&self, place: Place<'p>) -> bool {
        self.effects.binary_search_by_key(&place.node, |(own, _)| own.node).is_ok()
    }

    /// What a node of this file and all within it do with a device.
    pub fn effects_in(&self, outer: Place<'p>) -> impl Iterator<Item = &(Place<'p>, Effect)> {
        let end = self.effects.partition_point(|(place, _)| place.node <= outer.node);
        let start = self.effects[..end].partition_point(|(place, _)| !place.is_within(outer));
        self.effects[start..end].iter()
    }

    /// The first thing within a node that is `least` or more, and at most `distance` away.
    pub fn effect_in(&self, outer: Place<'p>, least: Action, distance: usize) -> Option<&Effect> {
        let mut effects = self.effects_in(outer).map(|(_, effect)| effect);
        effects.find(|effect| effect.action >= least && effect.distance <= distance)
    }

    /// Whether a branch starts with a warning in the log, and so is the one for a failure.
    pub fn complains(&self, branch: Place<'p>) -> bool {
        let first = match branch.kind() {
            Kind::Block { .. } => branch.children().next(),
            _ => Some(branch),
        };
        let call = first.and_then(|first| Some(first.at(first.tree().result(first.node)?)));
        call.and_then(Place::last_name).is_some_and(|name| self.index.is_warning(name))
    }

    pub fn is_called_once(&self, function: Place<'p>) -> bool {
        self.index.is_called_once(function)
    }

    pub fn permission_in(&self, outer: Place<'p>) -> Option<&Effect> {
        let mut effects = self.effects_in(outer).map(|(_, effect)| effect);
        effects.find(|effect| effect.action == Action::Permission)
    }

    /// All that its own file gives to a variable.
    pub fn values_of(&self, variable: Place<'p>) -> Vec<Place<'p>> {
        let Some(declared) = variable.variable() else {
            return Vec::new();
        };
        let mut values = Vec::from_iter(declared.value.or(declared.delegate));
        if values.is_empty() || !declared.modifiers.is_final {
            for place in variable.file.root().subtree() {
                if let Kind::Assign { target, value, .. } = place.kind()
                    && place.at(*target).last_name() == Some(&declared.name)
                    && self.resolver.declaration_of(place.at(*target)) == Some(variable)
                {
                    values.push(*value);
                }
            }
        }
        values.into_iter().map(|node| variable.at(node)).collect()
    }
}

fn action_of(invocation: &Invocation) -> Action {
    let has = |role| roles::has(&invocation.method.roles, role);
    let is_set_up = invocation.method.name == CONSTRUCTOR
        || roles::has(&invocation.class.roles, roles::CONFIGURABLE);
    if has(roles::RELEASE) {
        Action::Release
    } else if has(roles::START) && !has(roles::TRANSFER) {
        Action::Start
    } else if has(roles::QUERY) || has(roles::PAYLOAD) {
        Action::Query
    } else if is_set_up || invocation.method.is_static {
        Action::Mention
    } else {
        Action::Command
    }
}
