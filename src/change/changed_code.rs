//! Which functions and fields are new or changed since an older version.

use rustc_hash::FxHashSet;

use crate::project::snapshot::Snapshot;
use crate::source::RelativePath;
use crate::syntax::{Code, Fingerprint, MemberId, NodeId};

/// Tells whether a place in the new version is in a member that changed.
pub struct ChangedCode<'a> {
    snapshots: [&'a Snapshot; 2],
    /// The members of the old files that differ from the new.
    known: FxHashSet<(MemberId, Fingerprint)>,
}

impl<'a> ChangedCode<'a> {
    pub fn between(old: &'a Snapshot, new: &'a Snapshot) -> Self {
        let mut changed = Self { snapshots: [old, new], known: FxHashSet::default() };
        for (path, source) in &old.sources {
            if changed.differs(path) {
                let code = source.code();
                let members = code.tree.nodes().filter(|&member| code.is_member(member));
                changed.known.extend(members.map(|member| identity(code, member)));
            }
        }
        changed
    }

    /// Whether the innermost member at an offset of the new version is among them.
    pub fn holds(&self, code: Code, offset: u32) -> bool {
        let member = code.member_at(offset);
        self.differs(&code.source.path) && !self.known.contains(&identity(code, member))
    }

    fn differs(&self, path: &RelativePath) -> bool {
        let [old, new] = self.snapshots.map(|snapshot| snapshot.hashes.get(path));
        old != new
    }
}

fn identity(code: Code, member: NodeId) -> (MemberId, Fingerprint) {
    let own = code.fingerprint_without(member, |inner| inner != member && code.is_member(inner));
    (code.member_id(member), own)
}
