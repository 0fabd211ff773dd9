//! The `if` that a check stands in, and which way it lets the work go on.

use super::device::{Action, DeviceCode, Effect};
use super::{logging, usage};
use crate::resolve::{Place, Resolver};
use crate::syntax::{BinaryOperator, JumpForm, Kind, UnaryOperator, VariableForm};

/// An `if`, as one of the checks in its condition sees it.
#[derive(Clone, Copy)]
pub(super) struct Guard<'p> {
    pub statement: Place<'p>,
    /// The code that runs if the check is true, or false.
    pub then: Option<Place<'p>>,
    pub otherwise: Option<Place<'p>>,
    /// The value of the check that favours `then`.
    sense: bool,
}

fn joins_checks(place: Place) -> bool {
    matches!(
        place.kind(),
        Kind::Parentheses(_)
            | Kind::Unary { operator: UnaryOperator::Not, .. }
            | Kind::Binary { operator: BinaryOperator::And | BinaryOperator::Or, .. }
    )
}

impl<'p> Guard<'p> {
    /// `None` unless `check` is an operand of `!`, `&&` and `||` in a condition, or all of one.
    pub fn of(check: Place<'p>) -> Option<Self> {
        let mut sense = true;
        for (child, parent) in check.climb().take_while(|_| !joins_checks(check)) {
            match parent.kind() {
                Kind::If { condition, then, otherwise, .. } if *condition == child.node => {
                    let [then, otherwise] =
                        [then, otherwise].map(|branch| branch.map(|node| parent.at(node)));
                    return Some(Self { statement: parent, then, otherwise, sense });
                }
                Kind::Unary { operator: UnaryOperator::Not, .. } => sense = !sense,
                _ if joins_checks(parent) => {}
                _ => break,
            }
        }
        None
    }

    /// The branch that a value of the check favours.
    pub fn branch(&self, value: bool) -> Option<Place<'p>> {
        if value == self.sense { self.then } else { self.otherwise }
    }

    /// Whether it only leaves its block early, as `if (..) return` does.
    pub fn leaves_early(&self) -> bool {
        self.otherwise.is_none()
            && self.then.is_some_and(|then| then.tree().always_jumps(then.node))
    }

    /// The code that runs only if the check has this value: a branch, or all after an early exit.
    pub fn governed(&self, value: bool) -> Vec<Place<'p>> {
        if value == self.sense || !self.leaves_early() {
            return Vec::from_iter(self.branch(value));
        }
        let is_statement = |outer: &Place| matches!(outer.kind(), Kind::Statement(_));
        let own = self.statement.parent().filter(is_statement).unwrap_or(self.statement);
        let block = own.parent().filter(|block| matches!(block.kind(), Kind::Block { .. }));
        block.into_iter().flat_map(Place::children).filter(|other| other.node > own.node).collect()
    }

    /// The one value of the check on which the code gives a device a command, at most `distance` away.
    pub fn value_that_acts(
        &self,
        code: &DeviceCode<'_, 'p>,
        distance: usize,
    ) -> Option<(bool, Effect)> {
        self.value_that(code, |own| {
            own.action >= Action::Command && own.is_wrapped && own.distance <= distance
        })
    }

    /// The one value of the check on which the code has an effect that `is_wanted`.
    pub fn value_that(
        &self,
        code: &DeviceCode<'_, 'p>,
        is_wanted: impl Fn(&Effect) -> bool,
    ) -> Option<(bool, Effect)> {
        let effect = |value| {
            let effects = self.governed(value).into_iter().flat_map(|part| code.effects_in(part));
            effects.map(|(_, effect)| effect).find(|effect| is_wanted(effect)).cloned()
        };
        match (effect(true), effect(false)) {
            (Some(effect), None) => Some((true, effect)),
            (None, Some(effect)) => Some((false, effect)),
            _ => None,
        }
    }

    /// The value of the check on which the work goes on as if there were no check.
    pub fn passing_value(&self, code: &DeviceCode<'_, 'p>) -> Option<bool> {
        if let Some(value) = self.value_that_avoids_failure(code) {
            Some(value)
        } else if self.otherwise.is_none() {
            Some(self.sense != self.corrects_what_it_checks())
        } else {
            let logs = |branch: Option<Place<'p>>| {
                branch.is_some_and(|branch| logging::only_logs(code.resolver, branch))
            };
            let by_logs = (logs(self.then) != logs(self.otherwise))
                .then(|| logs(self.otherwise) == self.sense);
            by_logs.or_else(|| Some(self.value_that_acts(code, usize::MAX)?.0))
        }
    }

    /// The value of the check that avoids a branch which logs a warning, or leaves early.
    pub fn value_that_avoids_failure(&self, code: &DeviceCode<'_, 'p>) -> Option<bool> {
        let [then, otherwise] =
            [self.then, self.otherwise].map(|own| own.is_some_and(|own| code.complains(own)));
        let last = self.then.and_then(|then| Some(then.at(then.tree().result(then.node)?)));
        let returned = last
            .filter(|last| matches!(last.kind(), Kind::Jump(jump) if jump.form == JumpForm::Return))
            .and_then(|jump| jump.children().next());
        // To return what the device gave is the work itself.
        let is_work =
            returned.is_some_and(|value| value.subtree().any(|part| code.origin(part).is_some()));
        (then != otherwise || self.leaves_early() && !is_work).then_some(otherwise == self.sense)
    }

    /// As in `if (gatt == null) gatt = connect()` and `if (speed < 0) speed = 0`.
    pub fn corrects_what_it_checks(&self) -> bool {
        let (Some(then), Some(condition)) = (self.then, self.statement.children().next()) else {
            return false;
        };
        let is_checked =
            |target: Place| condition.subtree().any(|inner| inner.text() == target.text());
        let last = then.tree().result(then.node).map(|node| then.at(node));
        let first = then.children().next().and_then(|first| then.tree().result(first.node));
        let mut statements = first.map(|node| then.at(node)).into_iter().chain(last);
        self.otherwise.is_none()
            && statements.any(|statement| match statement.kind() {
                Kind::Assign { target, value, .. } => {
                    let is_reset = matches!(statement.at(*value).kind(), Kind::Null)
                        || matches!(&*statement.at(*value).text(), "true" | "false");
                    !is_reset && is_checked(statement.at(*target))
                }
                _ => false,
            })
    }

    /// Whether nothing but log calls depends on it.
    pub fn only_logs(&self, resolver: &Resolver<'p>) -> bool {
        !usage::is_used(resolver, self.statement)
            && self
                .then
                .iter()
                .chain(&self.otherwise)
                .all(|&branch| logging::only_logs(resolver, branch))
    }
}

/// Whether later code may compile only because `test` has shown `variable` to be of some type, or not null.
pub(super) fn may_be_smart_cast<'p>(
    resolver: &Resolver<'p>,
    variable: Place<'p>,
    test: Place<'p>,
) -> bool {
    let is_checked = |used: Place| match used.parent().map(Place::kind) {
        Some(Kind::NotNull(_)) => true,
        _ => used
            .selected_by()
            .and_then(|outer| outer.tree().member(outer.node))
            .is_some_and(|member| member.is_safe),
    };
    let is_later_use = |used: Place| {
        used.span().start >= variable.span().end
            && used.last_name() == variable.last_name()
            && !is_checked(used)
    };
    let scope = test
        .ancestors()
        .find(|outer| matches!(outer.kind(), Kind::Function(_) | Kind::Class(_) | Kind::File));
    // A test of `val b = a?.b` tells of `a` too.
    let declared =
        resolver.declaration_of(variable).and_then(|own| Some(own.at(own.variable()?.value?)));
    let tells_of_other = declared
        .is_some_and(|value| value.tree().member(value.node).is_some_and(|member| member.is_safe));
    is_stable(resolver, variable)
        && (tells_of_other || scope.is_some_and(|scope| scope.subtree().any(is_later_use)))
}

/// Whether the compiler can narrow the type of a value, since that cannot change unseen.
pub(super) fn is_stable<'p>(resolver: &Resolver<'p>, variable: Place<'p>) -> bool {
    let is_stable = match resolver.declaration_of(variable).and_then(Place::variable) {
        Some(declared) => declared.modifiers.is_final || declared.form != VariableForm::Field,
        None => {
            matches!(variable.kind(), Kind::Name(name) if name == "it")
                || matches!(variable.kind(), Kind::This(_))
        }
    };
    variable.dialect().has_smart_casts && variable.tree().is_path(variable.node) && is_stable
}
