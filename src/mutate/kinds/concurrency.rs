//! Locks, changes of thread and time limits around device calls that have no effect.

use crate::mutate::device::Action;
use crate::mutate::site::{Site, Visit, called, quoted};
use crate::mutate::{Arithmetic, Rewrite, Target, roles, usage};
use crate::resolve::Place;
use crate::source::Span;
use crate::syntax::Kind;
use crate::types::Type;

pub(super) fn sites(visit: &Visit, target: Target) -> Option<Vec<Site>> {
    let site = match target {
        Target::Lock => lock(visit),
        Target::Thread => posted(visit).or_else(|| context(visit)),
        _ => time_limit(visit),
    };
    Some(vec![site?])
}

fn lock(visit: &Visit) -> Option<Site> {
    let (resolver, place) = (visit.resolver, visit.place);
    let (lock, class) = match place.kind() {
        Kind::Synchronized { .. } => (place.children().next()?, None),
        Kind::Call(call)
            if call.callee.name == "synchronized"
                && resolver.standard_function(place).is_some() =>
        {
            (place.at(call.arguments.first()?.value), None)
        }
        Kind::Call(_) if roles::has(&visit.invocation?.method.roles, roles::LOCK) => {
            let ty = resolver.type_of(place.receiver()?);
            let class = resolver.library_classes(&ty).into_iter().next();
            let class = class.filter(|class| roles::has(&class.roles, roles::MUTEX))?;
            (place.receiver()?, Some(resolver.spell_class(place, &class.name)))
        }
        _ => return None,
    };
    let subject = &visit.code.effect_in(place, Action::Command, 1)?.subject;
    // `wait` and `notify` throw unless their object is locked.
    let lock = lock.without_parentheses();
    let is_used_within = place.subtree().filter_map(Place::receiver).any(|inner| {
        inner != lock
            && inner.text() == lock.text()
            && matches!(
                inner.selected_by().and_then(Place::last_name),
                Some("wait" | "notify" | "notifyAll")
            )
    });
    let description = format!("{} is not locked", quoted(lock));
    (!is_used_within).then(|| {
        subject.site(lock.span(), Rewrite::NewObject { node: lock.node, class }, description)
    })
}

/// A task that is handed to another thread, and itself calls the device.
fn posted(visit: &Visit) -> Option<Site> {
    let (resolver, place) = (visit.resolver, visit.place);
    let invocation =
        visit.invocation.filter(|call| roles::has(&call.method.roles, roles::DISPATCH))?;
    let [task] = &invocation.arguments[..] else {
        return None;
    };
    let effect = visit.code.effect_in(task.value, Action::Command, 0)?;
    let head = Span::new(place.span().start, task.value.span().start);
    let is_statement =
        matches!(place.parent()?.kind(), Kind::Statement(_)) && !usage::is_used(resolver, place);
    let is_plain =
        place.receiver().is_none_or(|receiver| visit.code.effects_in(receiver).next().is_none())
            && !place.file.source.slice(head).contains(&b'\n')
            && matches!(task.value.kind(), Kind::Lambda(_) | Kind::New(_));
    let rewrite = Rewrite::RunAtOnce { call: place.node, task: task.value.node };
    let description = format!("the task runs at once, not through {}", called(invocation));
    (is_statement && is_plain).then(|| effect.subject.site(place.span(), rewrite, description))
}

/// The context that a block of a coroutine is given.
fn context(visit: &Visit) -> Option<Site> {
    let invocation =
        visit.invocation.filter(|call| roles::has(&call.method.roles, roles::CONTEXT))?;
    let [context, block] = &invocation.arguments[..] else {
        return None;
    };
    let effect = visit.code.effect_in(block.value, Action::Command, 1)?;
    let text = "kotlin.coroutines.EmptyCoroutineContext".to_owned();
    let rewrite = Rewrite::Constant { node: context.value.node, text, keeps_original: false };
    let description =
        format!("the block runs in its caller's context, not in {}", quoted(context.value));
    Some(effect.subject.site(context.value.span(), rewrite, description))
}

/// The longest time that code waits for a device.
fn time_limit(visit: &Visit) -> Option<Site> {
    let (code, place) = (visit.code, visit.place);
    let invocation = visit.invocation.filter(|call| roles::has(&call.method.roles, roles::WAIT))?;
    let arguments = &invocation.arguments;
    // Without a number, the limit is a `Duration`, which comes first.
    let limit = arguments.iter().find(|passed| passed.ty.is_number()).or(arguments.first())?.value;
    let has_block = arguments.iter().any(|passed| matches!(passed.value.kind(), Kind::Lambda(_)));
    let effect = if has_block {
        code.effect_in(place, Action::Query, usize::MAX)?
    } else {
        code.effect_in(
            place.ancestors().find(|outer| outer.function().is_some())?,
            Action::Command,
            1,
        )?
    };
    let rewrite = match visit.resolver.primitive_of(limit) {
        Some(_) => Rewrite::Constant {
            node: limit.node,
            text: "Long.MAX_VALUE".to_owned(),
            keeps_original: false,
        },
        None if visit.resolver.type_of(limit) == Type::Unknown && !has_block => return None,
        None => Rewrite::Calculate {
            node: limit.node,
            steps: vec![Arithmetic::Times("1_000_000".to_owned())],
        },
    };
    Some(effect.subject.site(
        limit.span(),
        rewrite,
        format!("{} waits without a limit", called(invocation)),
    ))
}
