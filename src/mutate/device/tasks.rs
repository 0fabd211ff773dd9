//! What a task, a job or a receiver does, wherever its code is written.

use super::{Action, DeviceCode, action_of};
use crate::mutate::roles;
use crate::mutate::site::{Subject, device_subject};
use crate::resolve::{Invocation, Passed, Place};
use crate::syntax::Kind;

/// How many variables and functions of the project a task is followed through.
const MAX_STEPS: usize = 3;

impl<'p> DeviceCode<'_, 'p> {
    /// A device call that a task makes and that is `least` or more.
    pub fn call_by_task(&self, task: Place<'p>, least: Action) -> Option<Subject> {
        let call = |place| {
            let invocation = self.invocation(place)?;
            device_subject(&invocation).filter(|_| action_of(&invocation) >= least)
        };
        self.find_in_task(task, &call, MAX_STEPS)
    }

    /// An action of a device's broadcasts that the receiver or the filter of a registration names.
    pub fn registered_by(&self, registration: &Invocation<'p>) -> Option<Subject> {
        // A static method takes the context first.
        let mut arguments = Vec::from_iter(
            registration.arguments.iter().skip(registration.method.is_static.into()),
        );
        // One receiver may serve several filters, and then only some registrations are a device's.
        let is_filter = |passed: &&Passed<'p>| {
            self.resolver
                .library_classes(&passed.ty)
                .iter()
                .any(|class| roles::has(&class.roles, roles::FILTER))
        };
        let is_written_here = |passed: &&Passed<'p>| {
            is_filter(passed) && !passed.value.tree().is_path(passed.value.node)
        };
        if arguments.iter().any(is_written_here) {
            arguments.retain(is_filter);
        }
        arguments.into_iter().find_map(|passed| {
            self.find_in_task(passed.value, &|place| self.broadcast_action(place), MAX_STEPS)
        })
    }

    /// The device call of this file that is given what a node helps to make.
    pub fn call_given(&self, part: Place<'p>) -> Option<Subject> {
        let mut calls = self
            .effects
            .iter()
            .filter(|(_, effect)| effect.distance == 0 && effect.action >= Action::Command);
        calls.find_map(|(call, effect)| {
            let is_part = |inner| (inner == part).then(|| effect.subject.clone());
            let mut arguments = call.children().filter(|&input| call.receiver() != Some(input));
            arguments.find_map(|value| self.find_in_task(value, &is_part, MAX_STEPS))
        })
    }

    fn find_in_task(
        &self,
        task: Place<'p>,
        wanted: &dyn Fn(Place<'p>) -> Option<Subject>,
        steps_left: usize,
    ) -> Option<Subject> {
        task.subtree().find_map(wanted).or_else(|| {
            let steps_left = steps_left.checked_sub(1)?;
            let mut further = self.code_behind(task).into_iter();
            further.find_map(|next| self.find_in_task(next, wanted, steps_left))
        })
    }

    /// The project's code that an expression stands for, or that a piece of code calls.
    fn code_behind(&self, task: Place<'p>) -> Vec<Place<'p>> {
        let resolver = self.resolver;
        let is_call = |inner: &Place| matches!(inner.kind(), Kind::Call(_) | Kind::New(_));
        match task.kind() {
            Kind::Name(_) | Kind::Member(_) => {
                resolver.declaration_of(task).map(|held| self.values_of(held)).unwrap_or_default()
            }
            Kind::NotNull(inner) => vec![task.at(*inner)],
            // A task that posts itself again.
            Kind::This(_) => Vec::from_iter(resolver.source_class(&resolver.type_of(task))),
            Kind::MethodReference(name) => {
                task.ancestors().flat_map(|class| class.members(name)).collect()
            }
            _ => {
                let callees =
                    task.subtree().filter(is_call).filter_map(|call| resolver.source_callee(call));
                let created = resolver.is_creation(task).then(|| resolver.type_of(task));
                callees.chain(created.and_then(|ty| resolver.source_class(&ty))).collect()
            }
        }
    }
}
