//! The constants of a pack's families, as source code names them.

use crate::api::{Constant, Family, FamilyMember};
use crate::resolve::{Place, Resolver};
use crate::syntax::Kind;

/// A family's constant: by name, through the project's own constants, or spelt out where its text
/// is a qualified name that can mean nothing else.
pub(super) fn constant_at<'p>(
    resolver: &Resolver<'p>,
    place: Place<'p>,
) -> Option<(&'p Family, &'p FamilyMember)> {
    let filter = &resolver.program.name_filter;
    if !matches!(place.kind(), Kind::Literal(_)) && !filter.may_name_constant(place) {
        return None;
    }
    let families = &resolver.program.catalog.families;
    match resolver.inlined(place).kind() {
        Kind::Literal(literal) => {
            let value = literal
                .value
                .as_ref()
                .filter(|value| matches!(value, Constant::Text(text) if text.contains('.')))?;
            families.iter().find_map(|family| {
                Some((family, family.members.iter().find(|member| member.value == *value)?))
            })
        }
        _ => {
            let (_, field) = resolver.library_field(place)?;
            let family = &families[field.family?.0];
            Some((family, family.members.iter().find(|member| member.field == field.name)?))
        }
    }
}
