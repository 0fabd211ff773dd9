//! The ways in which Java and Kotlin differ in meaning, each under a name.
//!
//! Code outside `syntax`, `resolve` and `emit` asks these questions, and never which language it has.

use crate::source::Language;

/// What holds in one language.
#[derive(Clone, Copy)]
pub struct Dialect {
    /// A block's last statement is its value.
    pub blocks_have_values: bool,
    /// A lambda's type follows from its body, and not from the interface that it is passed as.
    pub lambdas_have_own_types: bool,
    /// A test or a cast narrows a variable's type in the code after it.
    pub has_smart_casts: bool,
    /// A null can be given the type of any expression, so it may stand before a dot.
    pub can_type_any_null: bool,
    /// It declares properties, where the other language calls getters and setters.
    pub has_properties: bool,
    /// Operators, loops and constructors are calls that need not name a function or say `new`.
    pub has_implicit_calls: bool,
    /// An override must say `override`, and a constant `const`.
    pub marks_overrides_and_constants: bool,
    /// Code that is unreachable, or catches what nothing throws, does not compile.
    pub checks_flow: bool,
    /// The labels of a `switch` are constants, and `break` leaves it.
    pub has_jump_tables: bool,
    /// A number is widened to the type of the parameter that it is passed as.
    pub widens_numbers: bool,
    /// A class name that two imported packages offer does not compile.
    pub rejects_ambiguous_imports: bool,
}

impl Dialect {
    pub fn of(language: Language) -> Self {
        let (java, kotlin) = (language == Language::Java, language == Language::Kotlin);
        Self {
            blocks_have_values: kotlin,
            lambdas_have_own_types: kotlin,
            has_smart_casts: kotlin,
            can_type_any_null: kotlin,
            has_properties: kotlin,
            has_implicit_calls: kotlin,
            marks_overrides_and_constants: kotlin,
            checks_flow: java,
            has_jump_tables: java,
            widens_numbers: java,
            rejects_ambiguous_imports: java,
        }
    }
}
