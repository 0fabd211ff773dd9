//! What annotation processors add to a project's classes, as far as packs give it a role.

use super::{Place, Resolver};
use crate::syntax::Kind;
use crate::types::{Type, TypeName};

/// The role of an annotation that gives getters to a field, or to all fields of a class.
const GETTERS: &str = "getters";

/// The role of a class that stands where a variable's type is to be inferred.
const INFERRED: &str = "inferred";

impl<'p> Resolver<'p> {
    /// Whether a Java field gets a getter that its source does not show.
    pub(super) fn has_generated_getter(&self, field: Place<'p>) -> bool {
        let holders = field.ancestors().take(2);
        let mut declarations = holders
            .filter(|holder| matches!(holder.kind(), Kind::Declaration { .. } | Kind::Class(_)));
        !field.is_kotlin()
            && field.variable().is_some()
            && declarations.any(|declaration| self.is_annotated(declaration, GETTERS))
    }

    pub(super) fn asks_for_inference(&self, written: &Type) -> bool {
        written.class_name().is_some_and(|name| self.has_role(name, INFERRED))
    }

    fn has_role(&self, class: &TypeName, role: &str) -> bool {
        let class = self.program.catalog.classes.get(class);
        class.is_some_and(|class| class.roles.iter().any(|own| own == role))
    }

    fn is_annotated(&self, declaration: Place<'p>, role: &str) -> bool {
        let span = declaration.span();
        // Those of a class come before its first member.
        let end = match (declaration.kind(), declaration.children().next()) {
            (Kind::Class(_), Some(member)) => member.span().start,
            _ => span.end,
        };
        let all = &declaration.tree().annotations;
        let first = all.partition_point(|annotation| annotation.span.start < span.start);
        let mut own = all[first..].iter().take_while(|annotation| annotation.span.start < end);
        own.any(|annotation| {
            let text = declaration.file.source.text(annotation.span);
            let path = text.split('(').next().unwrap_or_default().trim_start_matches('@').trim();
            let class = match path.contains('.') {
                true => Some(TypeName::new(path)),
                false => self.find_type(declaration, path),
            };
            class.is_some_and(|class| self.has_role(&class, role))
        })
    }
}
