//! Which functions and fields are new or changed since an older version.

use rustc_hash::FxHashSet;

use super::code::{Code, Print};
use super::members::Owner;
use super::version::Version;
use crate::source::RelativePath;
use crate::syntax::NodeId;

pub struct ChangedCode<'a> {
    versions: [&'a Version; 2],
    /// The members of the old files that differ from the new.
    known: FxHashSet<(Owner, Print)>,
}

impl<'a> ChangedCode<'a> {
    pub fn between(old: &'a Version, new: &'a Version) -> Self {
        let mut changed = Self { versions: [old, new], known: FxHashSet::default() };
        for (path, source) in &old.sources {
            if changed.differs(path) {
                let code = source.code();
                let members = code.tree.subtree(code.tree.root()).filter(|&it| code.is_member(it));
                changed.known.extend(members.map(|it| identity(code, it)));
            }
        }
        changed
    }

    /// Whether the innermost member at an offset of the new version is among them.
    pub fn holds(&self, code: Code, offset: u32) -> bool {
        let member = code.member_around(code.node_at(offset));
        self.differs(&code.source.path) && !self.known.contains(&identity(code, member))
    }

    fn differs(&self, path: &RelativePath) -> bool {
        let [old, new] = self.versions.map(|it| it.hashes.get(path));
        old != new
    }
}

fn identity(code: Code, member: NodeId) -> (Owner, Print) {
    let own = code.print_without(member, |it| it != member && code.is_member(it));
    (code.owner(member), own)
}
