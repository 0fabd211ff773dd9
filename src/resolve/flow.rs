//! Which type tests are known to hold at a place: Kotlin's smart casts and Java's pattern bindings.

use super::{Place, Resolver};
use crate::syntax::{BinaryOperator, Kind, UnaryOperator};
use crate::types::Type;

/// Adds the type tests that hold where `condition` came out as `outcome`.
fn implied<'p>(condition: Place<'p>, outcome: bool, tests: &mut Vec<Place<'p>>) {
    match condition.kind() {
        Kind::TypeTest { is_negated, .. } if outcome != *is_negated => tests.push(condition),
        Kind::Parentheses(inner) => implied(condition.at(*inner), outcome, tests),
        Kind::Unary { operator: UnaryOperator::Not, operand, .. } => {
            implied(condition.at(*operand), !outcome, tests)
        }
        Kind::Binary { operator, left, right, .. }
            if *operator == if outcome { BinaryOperator::And } else { BinaryOperator::Or } =>
        {
            implied(condition.at(*left), outcome, tests);
            implied(condition.at(*right), outcome, tests);
        }
        _ => {}
    }
}

/// The type tests and casts that hold in `child` because of where it stands in `parent`.
pub(super) fn tests_holding<'p>(child: Place<'p>, parent: Place<'p>) -> Vec<Place<'p>> {
    let mut tests = Vec::new();
    match parent.kind() {
        Kind::If { condition, then, .. } if child.node != *condition => {
            implied(parent.at(*condition), Some(child.node) == *then, &mut tests)
        }
        Kind::Loop(repeat) if !repeat.is_do_while && Some(child.node) == repeat.body => {
            repeat
                .condition
                .into_iter()
                .for_each(|condition| implied(parent.at(condition), true, &mut tests));
        }
        Kind::Binary {
            operator: operator @ (BinaryOperator::And | BinaryOperator::Or),
            left,
            right,
            ..
        } if child.node == *right => {
            implied(parent.at(*left), *operator == BinaryOperator::And, &mut tests);
        }
        Kind::Case(case) if !case.labels.contains(&child.node) => {
            if let Some(guard) = case.guard.filter(|&guard| guard != child.node) {
                implied(parent.at(guard), true, &mut tests);
            }
            if let [only] = case.labels[..] {
                implied(parent.at(only), true, &mut tests);
            }
        }
        Kind::Block { .. } => {
            child.earlier_siblings().for_each(|statement| proved_by(statement, &mut tests))
        }
        _ => {}
    }
    tests
}

/// What holds after a statement has completed: `if (x !is T) return`, or `x as T`.
fn proved_by<'p>(statement: Place<'p>, tests: &mut Vec<Place<'p>>) {
    match statement.kind() {
        Kind::Statement(inner) => proved_by(statement.at(*inner), tests),
        Kind::If { condition, then: Some(then), .. } if statement.tree().always_jumps(*then) => {
            implied(statement.at(*condition), false, tests)
        }
        Kind::Cast { is_safe: false, .. } => tests.push(statement),
        _ => {}
    }
}

impl<'p> Resolver<'p> {
    /// The type that Kotlin smart-casts a variable or path to at this use.
    pub(super) fn smart_cast(&self, used: Place<'p>) -> Option<Type> {
        let path = used.text();
        let narrows = |test: Place<'p>| {
            let (tested, ty) = match test.kind() {
                Kind::TypeTest { value: Some(value), ty, .. } | Kind::Cast { value, ty, .. } => {
                    (test.at(*value), ty)
                }
                Kind::TypeTest { ty, .. } => (test.parent()?.parent()?.children().next()?, ty),
                _ => return None,
            };
            let is_same = match tested.kind() {
                Kind::Declaration { .. } => tested.children().any(|declared| {
                    declared.variable().is_some_and(|declared| declared.name == *path)
                }),
                _ => tested.text() == path,
            };
            is_same.then(|| self.resolve_type(test, ty))
        };
        let declaration = self.declaration_of(used);
        for (child, parent) in used.climb() {
            if let Some(ty) = tests_holding(child, parent).into_iter().find_map(narrows) {
                return Some(ty);
            }
            // Further out, the same name is another variable.
            let declares_it = declaration.is_some_and(|variable| variable.is_within(parent));
            if declares_it || (path == "it" && matches!(parent.kind(), Kind::Lambda(_))) {
                break;
            }
        }
        None
    }
}
