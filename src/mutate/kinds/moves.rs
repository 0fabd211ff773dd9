//! Calls that run earlier or later than they should.

use rustc_hash::FxHashSet;

use super::deletions::{removable_call, statement_span};
use crate::mutate::site::{Site, Subject, Visit, called};
use crate::mutate::{Rewrite, logging, roles, usage};
use crate::resolve::{Place, Resolver};
use crate::syntax::{Kind, VariableForm};

struct Destination {
    offset: u32,
    variant: String,
    wording: String,
}

/// A statement that can run elsewhere, with the names that it needs there.
struct Traveller<'v, 'p> {
    resolver: &'v Resolver<'p>,
    statement: Place<'p>,
    names: FxHashSet<&'p str>,
}

pub(super) fn sites(visit: &Visit) -> Option<Vec<Site>> {
    let subject = removable_call(visit)?;
    let statement = with_guards(visit.resolver, visit.place.parent()?)?;
    if statement.subtree().any(|inner| matches!(inner.kind(), Kind::Jump(_)))
        || !statement.tree().fits_one_line(&statement.file.source, statement.node)
    {
        return None;
    }
    let traveller = Traveller {
        resolver: visit.resolver,
        statement,
        names: statement.subtree().filter_map(name_of).collect(),
    };
    let in_method = traveller
        .earlier()
        .into_iter()
        .chain(traveller.later())
        .take(if visit.is_exhaustive { 2 } else { 1 });
    let name = called(visit.invocation?);
    let sites = in_method
        .chain(traveller.other_lifecycle_methods(visit, &subject).unwrap_or_default())
        .map(|to| {
            let rewrite =
                Rewrite::Move { call: visit.place.node, statement: statement.node, to: to.offset };
            subject
                .site(
                    statement_span(visit.place),
                    rewrite,
                    format!("{name} is called {}", to.wording),
                )
                .variant(to.variant)
        });
    Some(sites.collect())
}

/// The statement with any `if`, `try` or `?.let` that holds nothing else, as these travel with it.
fn with_guards<'p>(resolver: &Resolver<'p>, mut statement: Place<'p>) -> Option<Place<'p>> {
    matches!(statement.kind(), Kind::Statement(_)).then_some(())?;
    loop {
        let is_alone = |block: &Place| {
            matches!(block.kind(), Kind::Block { .. }) && block.children().count() == 1
        };
        let body = statement.parent().filter(is_alone).unwrap_or(statement);
        let holder = body.parent()?;
        let guard = match holder.kind() {
            Kind::If { otherwise: None, .. } => holder,
            Kind::Try { body: tried, finally: None } if *tried == body.node => holder,
            Kind::Lambda(_)
                if matches!(
                    resolver.standard_function(holder.parent()?),
                    Some("let" | "run" | "apply" | "also" | "runCatching")
                ) =>
            {
                holder.parent()?
            }
            _ => {
                return matches!(statement.parent()?.kind(), Kind::Block { .. })
                    .then_some(statement);
            }
        };
        if usage::is_used(resolver, guard) {
            return None;
        }
        statement = guard
            .parent()
            .filter(|parent| matches!(parent.kind(), Kind::Statement(_)))
            .unwrap_or(guard);
    }
}

fn name_of(place: Place<'_>) -> Option<&str> {
    match place.kind() {
        Kind::Name(name) => Some(name),
        Kind::Variable(variable) => Some(&variable.name),
        Kind::Function(function) => Some(&function.name),
        Kind::Call(call) if call.callee.receiver.is_none() => Some(&call.callee.name),
        Kind::Member(member) if place.tree().is_path(place.node) => Some(&member.name),
        _ => None,
    }
}

fn is_local(variable: Place) -> bool {
    variable.variable().is_some_and(|declared| {
        matches!(declared.form, VariableForm::Local | VariableForm::Parameter)
    })
}

impl<'p> Traveller<'_, 'p> {
    fn is_mentioned_by(&self, place: Place<'p>) -> bool {
        name_of(place).is_some_and(|name| self.names.contains(name))
    }

    fn declares_a_name(&self, other: Place<'p>) -> bool {
        let is_declaration =
            |inner: &Place| matches!(inner.kind(), Kind::Variable(_) | Kind::Function(_));
        let outlives = |inner: &Place| {
            inner.ancestors().take_while(|outer| Some(*outer) != other.parent()).all(|outer| {
                !matches!(
                    outer.kind(),
                    Kind::Block { .. } | Kind::Lambda(_) | Kind::Catch { .. } | Kind::Class(_)
                )
            })
        };
        other
            .subtree()
            .filter(is_declaration)
            .filter(outlives)
            .any(|inner| self.is_mentioned_by(inner))
    }

    fn written(&self, other: Place<'p>) -> impl Iterator<Item = Place<'p>> {
        other.subtree().filter(|&inner| usage::is_written(inner) && self.is_mentioned_by(inner))
    }

    /// Whether the traveller compiles only after `other`: it declares or first assigns a name, or in
    /// Kotlin may be why one is not null.
    fn depends_on(&self, other: Place<'p>) -> bool {
        let must_be_assigned = |variable: Place| {
            is_local(variable)
                || variable.variable().is_some_and(|declared| declared.modifiers.is_final)
        };
        let may_smart_cast = |inner: Place<'p>| match inner.kind() {
            Kind::Jump(_) | Kind::NotNull(_) | Kind::Cast { .. } => true,
            Kind::Call(call) => {
                call.callee.receiver.is_none()
                    && self
                        .resolver
                        .source_callee(inner)
                        .is_none_or(|_| self.resolver.standard_function(inner).is_some())
            }
            _ => false,
        };
        let delegates = other
            .children()
            .any(|inner| matches!(inner.kind(), Kind::New(new) if new.is_delegation));
        delegates
            || self.declares_a_name(other)
            || self.written(other).any(|target| {
                other.dialect().has_smart_casts
                    || self.resolver.declaration_of(target).is_none_or(must_be_assigned)
            })
            || (other.dialect().has_smart_casts
                && other.subtree().any(|inner| self.is_mentioned_by(inner))
                && other.subtree().any(may_smart_cast))
    }

    /// Moving past a log line or a plain declaration changes nothing.
    fn has_effect(&self, other: Place<'p>) -> bool {
        let is_log = |outer: Place<'p>| logging::is_log_call(self.resolver, outer);
        let acts = |inner: &Place| {
            matches!(inner.kind(), Kind::Call(_) | Kind::Assign { .. } | Kind::Jump(_))
        };
        other.subtree().filter(acts).any(|inner| !is_log(inner) && !inner.ancestors().any(is_log))
    }

    /// A call after such a statement is as good as deleted.
    fn never_returns(&self, statement: Place<'p>) -> bool {
        let call = statement.tree().result(statement.node).map(|call| statement.at(call));
        let invocation = call.and_then(|call| self.resolver.invocation(call));
        invocation.is_some_and(|call| roles::has(&call.method.roles, roles::SUSPEND_UNTIL_CLOSED))
    }

    fn after(&self, statement: Option<Place<'p>>, block: Place<'p>) -> Option<u32> {
        let Kind::Block { open, .. } = block.kind() else {
            return None;
        };
        Some(statement.map_or(*open, |statement| statement.span().end))
    }

    fn earlier(&self) -> Option<Destination> {
        let passed: Vec<_> = self
            .statement
            .earlier_siblings()
            .take_while(|&other| !self.depends_on(other))
            .collect();
        let first = *passed.iter().rfind(|&&other| self.has_effect(other))?;
        let offset = self.after(first.earlier_siblings().next(), self.statement.parent()?)?;
        let wording = format!("early, before line {}", first.file.source.line(first.span().start));
        Some(Destination { offset, variant: "early".into(), wording })
    }

    fn later(&self) -> Option<Destination> {
        let block = self.statement.parent()?;
        let mut following: Vec<_> =
            block.children().filter(|other| other.node > self.statement.node).collect();
        // Nothing may follow the block's value, or a statement that may never complete.
        following.pop_if(|last| {
            usage::is_used(self.resolver, *last)
                || last.subtree().any(|inner| matches!(inner.kind(), Kind::Jump(_) | Kind::Loop(_)))
        });
        let survives_null = self
            .statement
            .subtree()
            .all(|inner| inner.tree().member(inner.node).is_none_or(|member| member.is_safe))
            && self
                .statement
                .subtree()
                .filter(|inner| matches!(inner.kind(), Kind::Name(_)))
                .count()
                == 1;
        let blocks = |other: Place<'p>| {
            self.declares_a_name(other)
                || self.never_returns(other)
                || (other.dialect().has_smart_casts
                    && !survives_null
                    && self.written(other).next().is_some())
        };
        let last = following
            .into_iter()
            .take_while(|&other| !blocks(other))
            .filter(|&other| self.has_effect(other))
            .last()?;
        let wording = format!("late, after line {}", last.file.source.line(last.span().end));
        Some(Destination { offset: last.span().end, variant: "late".into(), wording })
    }

    /// The library method that a function of the project overrides to take part in a lifecycle.
    fn lifecycle_name(&self, function: Place<'p>) -> Option<&'p str> {
        let Kind::Function(declared) = function.kind() else {
            return None;
        };
        let Kind::Class(class) = function.parent()?.kind() else {
            return None;
        };
        // The superclass is most often a library's that we have no signatures for.
        let mut methods =
            self.resolver.program.catalog.classes.values().flat_map(|class| &class.methods);
        let is_lifecycle = !class.supertypes.is_empty()
            && methods.any(|method| {
                method.name == declared.name && roles::has(&method.roles, roles::LIFECYCLE)
            });
        is_lifecycle.then_some(&declared.name)
    }

    fn other_lifecycle_methods(
        &self,
        visit: &Visit<'_, 'p>,
        subject: &Subject,
    ) -> Option<Vec<Destination>> {
        let home = self.statement.parent()?.parent()?;
        let home_name = self.lifecycle_name(home)?;
        let needs_local = self
            .statement
            .subtree()
            .filter_map(|inner| self.resolver.declaration_of(inner))
            .any(|variable| is_local(variable) && !variable.is_within(self.statement));
        let is_caught =
            self.statement.subtree().any(|inner| matches!(inner.kind(), Kind::Catch { .. }));
        let needs_home = self.statement.dialect().has_smart_casts
            && self.statement.earlier_siblings().any(|other| self.depends_on(other));
        let declares_throws = home.function().is_some_and(|function| function.throws);
        if needs_local
            || needs_home
            || (declares_throws
                && !is_caught
                && usage::may_throw_checked(self.resolver, self.statement))
        {
            return None;
        }
        let targets =
            home.parent()?.children().filter(|&other| other != home).filter_map(|other| {
                let (name, Kind::Function(function)) = (self.lifecycle_name(other)?, other.kind())
                else {
                    return None;
                };
                let body = other.at(function.body?);
                let calls_super = |first: &Place| {
                    first
                        .tree()
                        .result(first.node)
                        .and_then(|call| first.at(call).receiver())
                        .is_some_and(|receiver| matches!(receiver.kind(), Kind::Super))
                };
                let offset = self.after(body.children().next().filter(calls_super), body)?;
                let is_shadowed = function
                    .parameters
                    .iter()
                    .any(|&parameter| self.is_mentioned_by(other.at(parameter)));
                (!is_shadowed).then_some((name, (name, offset)))
            });
        let chosen = visit.choose(
            &Subject { api: subject.api.clone(), name: home_name.to_owned() },
            &[],
            targets.collect(),
        );
        Some(
            chosen
                .into_iter()
                .map(|(name, offset)| Destination {
                    offset,
                    variant: name.to_owned(),
                    wording: format!("in {name} instead of {home_name}"),
                })
                .collect(),
        )
    }
}
