//! Follows a change outside any body to the code that depends on it.
//!
//! Code is found by the names that it spells, with no regard to types. That can only find too much.

mod declarations;
mod marks;
mod mentions;
mod owners;

pub use self::declarations::has_effect;
pub use self::marks::Dependents;
