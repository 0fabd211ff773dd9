//! The roles that kinds of rewrite rely on, whatever an operator selects. Packs give them out.

use crate::api::Role;

// Of classes.
pub(super) const CALLBACK: &str = "callback";
pub(super) const LISTENER: &str = "listener";
pub(super) const CONFIGURABLE: &str = "configurable";
pub(super) const RECEIVER: &str = "receiver";
pub(super) const FILTER: &str = "filter";
pub(super) const BUFFER: &str = "buffer";
pub(super) const MUTEX: &str = "mutex";
pub(super) const FAILURE: &str = "failure";
pub(super) const UNRELATED: &str = "unrelated";
pub(super) const PREVIEW: &str = "preview";

// Of methods and fields.
pub(super) const START: &str = "start";
pub(super) const RELEASE: &str = "release";
pub(super) const TRANSFER: &str = "transfer";
pub(super) const EXPOSE: &str = "expose";
pub(super) const QUERY: &str = "query";
pub(super) const FINISH: &str = "finish";
pub(super) const MODIFY: &str = "modify";
pub(super) const LOG: &str = "log";
pub(super) const WARN: &str = "warn";
pub(super) const POST: &str = "post";
pub(super) const CANCEL: &str = "cancel";
pub(super) const DISPATCH: &str = "dispatch";
pub(super) const CONTEXT: &str = "context";
pub(super) const WAIT: &str = "wait";
pub(super) const LOCK: &str = "lock";
pub(super) const DELIVER: &str = "deliver";
pub(super) const SUBSCRIBE: &str = "subscribe";
pub(super) const RECOVER: &str = "recover";
pub(super) const SUCCESS: &str = "success";
pub(super) const REGISTER: &str = "register";
pub(super) const EXTRA: &str = "extra";
pub(super) const READ_EXTRA: &str = "read-extra";
pub(super) const PAYLOAD: &str = "payload";
pub(super) const BYTE_ORDER: &str = "byte-order";
pub(super) const BOUND: &str = "bound";
pub(super) const LIFECYCLE: &str = "lifecycle";
pub(super) const IDENTITY: &str = "identity";
pub(super) const SUSPEND_UNTIL_CLOSED: &str = "suspend-until-closed";
pub(super) const GRANTED: &str = "granted";
pub(super) const DENIED: &str = "denied";
pub(super) const LEVEL: &str = "level";

// Of families.
pub(super) const ACTION: &str = "action";
pub(super) const OUTCOME: &str = "outcome";
pub(super) const OPTION: &str = "option";
pub(super) const FLAG: &str = "flag";
pub(super) const ACCESS: &str = "access";
pub(super) const STATE: &str = "state";
pub(super) const FORMAT: &str = "format";
pub(super) const PERMISSIONS: [&str; 2] = ["permission", ACCESS];

// A unit.
pub(super) const OFFSET: &str = "offset";

pub(super) fn has(roles: &[Role], wanted: &str) -> bool {
    roles.iter().any(|role| role == wanted)
}
