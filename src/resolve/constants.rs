//! Values that are known without running anything.

use super::{Place, Resolver, Symbol};
use crate::api::{self, Constant};
use crate::syntax::{BinaryOperator, Kind, UnaryOperator, VariableForm};

/// A constant defined through more others than this is taken for a variable.
const MAX_DEFINITIONS: usize = 64;

impl<'p> Resolver<'p> {
    /// The initialiser of the project's variable that `used` refers to, if it is never assigned again.
    fn fixed_value(&self, used: Place<'p>, must_be_const: bool) -> Option<Place<'p>> {
        let declaration = self.declaration_of(used)?;
        let Kind::Variable(variable) = declaration.kind() else {
            return None;
        };
        let is_fixed =
            if must_be_const { variable.modifiers.is_const } else { variable.modifiers.is_final };
        let is_default = variable.form == VariableForm::Parameter
            || matches!(declaration.parent()?.kind(), Kind::Class(_));
        Some(declaration.at(variable.value.filter(|_| is_fixed && !is_default)?))
    }

    pub fn constant(&self, place: Place<'p>) -> Option<Constant> {
        self.evaluate(place, &mut { MAX_DEFINITIONS })
    }

    fn evaluate(&self, place: Place<'p>, definitions_left: &mut usize) -> Option<Constant> {
        match place.kind() {
            Kind::Literal(literal) => literal.value.clone(),
            Kind::Parentheses(inner) => self.evaluate(place.at(*inner), definitions_left),
            Kind::Unary { operator: UnaryOperator::Minus, operand, .. } => calculate(
                BinaryOperator::Subtract,
                Constant::Integer(0),
                self.evaluate(place.at(*operand), definitions_left)?,
            ),
            Kind::Binary { operator, left, right, .. } => calculate(
                *operator,
                self.evaluate(place.at(*left), definitions_left)?,
                self.evaluate(place.at(*right), definitions_left)?,
            ),
            _ => match self.symbol(place) {
                Symbol::Field(_, field) => field.value.clone(),
                _ => {
                    *definitions_left = definitions_left.checked_sub(1)?;
                    self.evaluate(self.fixed_value(place, false)?, definitions_left)
                }
            },
        }
    }

    /// What a use of the project's compile-time constant stands for, through any number of them.
    pub fn inlined(&self, used: Place<'p>) -> Place<'p> {
        let definitions = std::iter::successors(Some(used), |&used| {
            Some(self.fixed_value(used, true)?.without_parentheses())
        });
        definitions.take(MAX_DEFINITIONS).last().unwrap_or(used)
    }

    /// The library field that an expression names, itself or through the project's constants.
    pub fn library_field(&self, used: Place<'p>) -> Option<(&'p api::Class, &'p api::Field)> {
        match self.symbol(self.inlined(used)) {
            Symbol::Field(class, field) => Some((class, field)),
            _ => None,
        }
    }
}

fn calculate(operator: BinaryOperator, left: Constant, right: Constant) -> Option<Constant> {
    let real = |constant: &Constant| match constant {
        Constant::Integer(value) => Some(*value as f64),
        Constant::Real(value) => Some(*value),
        _ => None,
    };
    if let (Constant::Integer(a), Constant::Integer(b)) = (&left, &right) {
        return match operator {
            BinaryOperator::Add => a.checked_add(*b),
            BinaryOperator::Subtract => a.checked_sub(*b),
            BinaryOperator::Multiply => a.checked_mul(*b),
            BinaryOperator::Divide => a.checked_div(*b),
            _ => None,
        }
        .map(Constant::Integer);
    }
    let (a, b) = (real(&left)?, real(&right)?);
    Some(Constant::Real(match operator {
        BinaryOperator::Add => a + b,
        BinaryOperator::Subtract => a - b,
        BinaryOperator::Multiply => a * b,
        BinaryOperator::Divide => a / b,
        _ => return None,
    }))
}
