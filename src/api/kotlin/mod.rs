//! What Kotlin's compiler records of a class in its `@Metadata` annotation: the declarations as
//! Kotlin sees them, which the JVM's own signatures do not tell.

mod declarations;
mod messages;
mod strings;
mod types;

pub use self::declarations::{Metadata, Outline};
pub use self::types::Builtins;
