//! The roles that kinds of rewrite rely on, whatever an operator selects. Packs give them out.

use crate::api::Role;

pub(super) const CALLBACK: &str = "callback";
pub(super) const LISTENER: &str = "listener";
pub(super) const CONFIGURABLE: &str = "configurable";
pub(super) const EXPOSE: &str = "expose";
pub(super) const QUERY: &str = "query";
pub(super) const MODIFY: &str = "modify";
pub(super) const PAYLOAD: &str = "payload";
pub(super) const LOG: &str = "log";
pub(super) const POST: &str = "post";
pub(super) const EXTRA: &str = "extra";
pub(super) const LIFECYCLE: &str = "lifecycle";
pub(super) const IDENTITY: &str = "identity";

pub(super) fn has(roles: &[Role], wanted: &str) -> bool {
    roles.iter().any(|role| role == wanted)
}
