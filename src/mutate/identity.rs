//! Ids that survive edits elsewhere in the file.

use rustc_hash::FxHashMap;
use smol_str::format_smolstr;

use super::site::Site;
use super::{MutantId, Operator};
use crate::resolve::Place;
use crate::syntax::{Kind, VariableForm};

/// Enough of a statement to tell it from its neighbours.
const MAX_CODE_BYTES: usize = 400;

fn code(place: Place) -> Vec<u8> {
    place.file.code().before_first_brace(place.node).take(MAX_CODE_BYTES).collect()
}

/// The whole statement, condition or initialiser that a node is part of.
pub(super) fn outermost_expression(place: Place<'_>) -> Place<'_> {
    let is_outermost = |(_, parent): &(Place, Place)| {
        matches!(
            parent.kind(),
            Kind::File
                | Kind::Class(_)
                | Kind::Function(_)
                | Kind::Damaged
                | Kind::Declaration { .. }
                | Kind::Block { .. }
                | Kind::Statement(_)
                | Kind::If { .. }
                | Kind::Loop(_)
                | Kind::ForEach { .. }
                | Kind::Switch { .. }
                | Kind::Case(_)
                | Kind::Try { .. }
        )
    };
    place.climb().find(is_outermost).map_or(place, |(child, _)| child)
}

/// What a place is known by: its file, the declarations around it, and its own statement.
pub(super) fn context(place: Place) -> Vec<u8> {
    let mut context = place.file.source.path.as_str().as_bytes().to_vec();
    for outer in std::iter::once(place).chain(place.ancestors()) {
        context.push(b'/');
        match outer.kind() {
            Kind::Class(class) => context.extend(class.name.as_bytes()),
            Kind::Function(function) => {
                context.extend(function.name.as_bytes());
                context.extend(
                    function.parameters.iter().flat_map(|&parameter| code(outer.at(parameter))),
                );
            }
            Kind::Variable(variable) if variable.form != VariableForm::Parameter => {
                context.extend(variable.name.as_bytes())
            }
            _ => drop(context.pop()),
        }
    }
    if !matches!(place.kind(), Kind::Function(_)) {
        context.extend(code(outermost_expression(place)));
    }
    context
}

/// Gives out the ids of one file.
#[derive(Default)]
pub(super) struct Ids {
    seen: FxHashMap<[u8; 32], u32>,
}

impl Ids {
    /// Sites that look the same are numbered in the order in which they are asked for.
    pub fn next(&mut self, operator: &Operator, place: Place, site: &Site) -> MutantId {
        let mut hasher = blake3::Hasher::new();
        // What ties such a site to a device may lie in another member, and change there.
        let subject = if operator.kind.is_indirect() { "" } else { &site.subject };
        let operator = &operator.acronym;
        let own_code =
            if matches!(place.kind(), Kind::Function(_)) { Vec::new() } else { code(place) };
        for part in [
            &context(place),
            &own_code,
            operator.as_str().as_bytes(),
            subject.as_bytes(),
            site.variant.as_bytes(),
        ] {
            hasher.update(part).update(b"\0");
        }
        let earlier = self.seen.entry(*hasher.finalize().as_bytes()).or_default();
        let hash = hasher.update(&earlier.to_le_bytes()).finalize();
        *earlier += 1;
        MutantId(format_smolstr!("{operator}-{}", &hash.to_hex()[..10]))
    }
}
