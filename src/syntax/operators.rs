//! The operators of both languages. No two that differ in meaning share a variant.

/// An operator with one operand. Its token's span tells `x++` from `++x`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    Not,
    Plus,
    Minus,
    Complement,
    Increment,
    Decrement,
    /// Kotlin's `*array`, or a label before an expression.
    Other,
}

/// An operator between two operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOperator {
    And,
    Or,
    Elvis,
    Equality(Equality),
    Order(Order),
    /// Kotlin's `in`, and with `is_negated` its `!in`.
    Contains {
        is_negated: bool,
    },
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Bitwise(Bitwise),
    /// Kotlin's `to`.
    Pair,
    /// A Kotlin range, or any other infix function. The token names it.
    Infix,
}

/// `==` and `!=`, and Kotlin's `===` and `!==`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Equality {
    Equal,
    NotEqual,
    Identical,
    NotIdentical,
}

/// `<`, `<=`, `>` and `>=`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

/// Java's operators on bits, and the infix functions that Kotlin has for them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bitwise {
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    UnsignedShiftRight,
}

impl UnaryOperator {
    pub(super) fn from_token(token: &str) -> Self {
        match token {
            "!" => Self::Not,
            "+" => Self::Plus,
            "-" => Self::Minus,
            "~" => Self::Complement,
            "++" => Self::Increment,
            "--" => Self::Decrement,
            _ => Self::Other,
        }
    }
}

impl BinaryOperator {
    pub(super) fn from_token(token: &str) -> Self {
        match token {
            "&&" => Self::And,
            "||" => Self::Or,
            "?:" => Self::Elvis,
            "==" => Self::Equality(Equality::Equal),
            "!=" => Self::Equality(Equality::NotEqual),
            "===" => Self::Equality(Equality::Identical),
            "!==" => Self::Equality(Equality::NotIdentical),
            "<" => Self::Order(Order::Less),
            "<=" => Self::Order(Order::LessOrEqual),
            ">" => Self::Order(Order::Greater),
            ">=" => Self::Order(Order::GreaterOrEqual),
            "in" | "!in" => Self::Contains { is_negated: token != "in" },
            "+" => Self::Add,
            "-" => Self::Subtract,
            "*" => Self::Multiply,
            "/" => Self::Divide,
            "%" => Self::Remainder,
            "&" | "and" => Self::Bitwise(Bitwise::And),
            "|" | "or" => Self::Bitwise(Bitwise::Or),
            "^" | "xor" => Self::Bitwise(Bitwise::Xor),
            "<<" | "shl" => Self::Bitwise(Bitwise::ShiftLeft),
            ">>" | "shr" => Self::Bitwise(Bitwise::ShiftRight),
            ">>>" | "ushr" => Self::Bitwise(Bitwise::UnsignedShiftRight),
            "to" => Self::Pair,
            _ => Self::Infix,
        }
    }

    /// The operator within an assignment's token: `+` in `+=`, and none in `=`.
    pub(super) fn of_assignment(token: &str) -> Option<Self> {
        (token != "=").then(|| Self::from_token(token.trim_end_matches('=')))
    }

    /// Whether the right operand is evaluated only for some values of the left.
    pub fn short_circuits(self) -> bool {
        matches!(self, Self::And | Self::Or | Self::Elvis)
    }

    /// Whether the result is a boolean, whatever the operands are.
    pub fn gives_boolean(self) -> bool {
        matches!(
            self,
            Self::And | Self::Or | Self::Equality(_) | Self::Order(_) | Self::Contains { .. }
        )
    }
}
