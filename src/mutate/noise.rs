//! Mutants that are not worth a test, whichever operator makes them.

use super::{Rewrite, logging, roles};
use crate::resolve::{Place, Resolver};
use crate::syntax::{Annotation, Kind};

/// Why a rewrite at `place` is skipped, if it is.
pub(super) fn reason<'p>(
    resolver: &Resolver<'p>,
    place: Place<'p>,
    rewrite: &Rewrite,
) -> Option<&'static str> {
    if is_in_preview(resolver, place) {
        Some("a preview never runs in the app")
    } else if changed_value(rewrite, place)
        .is_some_and(|value| logging::only_reaches_log(resolver, value))
    {
        Some("the value only reaches a log call")
    } else {
        None
    }
}

/// The expression whose value is all that a rewrite changes. A null given to a variable also breaks its uses.
fn changed_value<'p>(rewrite: &Rewrite, place: Place<'p>) -> Option<Place<'p>> {
    match rewrite {
        Rewrite::Constant { node, .. }
        | Rewrite::Negate { node }
        | Rewrite::Override { node, .. }
        | Rewrite::AssertNotNull { guard: node, .. }
        | Rewrite::Calculate { node, .. }
        | Rewrite::Rename { node, .. } => Some(place.at(*node)),
        Rewrite::Null { node, .. }
            if *node != place.node && matches!(place.kind(), Kind::Call(_)) =>
        {
            Some(place.at(*node))
        }
        _ => None,
    }
}

fn is_in_preview<'p>(resolver: &Resolver<'p>, place: Place<'p>) -> bool {
    let mut functions =
        place.ancestors().filter_map(|outer| Some((outer, outer.function()?.signature)));
    functions.any(|(function, signature)| {
        annotations(function, signature).any(|own| is_preview(resolver, function, own, true))
    })
}

fn annotations(declaration: Place<'_>, end: u32) -> impl Iterator<Item = &Annotation> {
    let all = &declaration.tree().annotations;
    let first = all.partition_point(|own| own.span.start < declaration.span().start);
    all[first..].iter().take_while(move |own| own.span.start < end)
}

/// A library's annotation for previews, or one of the project's that carries it.
fn is_preview<'p>(
    resolver: &Resolver<'p>,
    at: Place<'p>,
    annotation: &Annotation,
    may_be_own: bool,
) -> bool {
    let ty = resolver.type_named(at, &annotation.name);
    match resolver.source_class(&ty) {
        Some(class) => {
            may_be_own
                && annotations(class, class.span().end)
                    .any(|own| is_preview(resolver, class, own, false))
        }
        None => resolver
            .library_classes(&ty)
            .iter()
            .any(|class| roles::has(&class.roles, roles::PREVIEW)),
    }
}
