//! The probes of one build: one for every block of every source.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::blocks;
use crate::emit::{BlockId, Probe};
use crate::project::snapshot::{Snapshot, Source, SourceRole};
use crate::source::{RelativePath, SourceFile, Span};
use crate::syntax::MemberId;

/// A stretch of source with a probe at its start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Block {
    pub id: BlockId,
    /// Offsets in the file. Code between them runs only after the probe has.
    pub start: u32,
    pub end: u32,
    pub member: MemberId,
    /// Those on which its statements start.
    pub lines: Vec<u32>,
}

/// The last to start of the blocks that hold an offset.
pub fn innermost(blocks: &[Block], at: u32) -> Option<usize> {
    let started = &blocks[..blocks.partition_point(|block| block.start <= at)];
    started.iter().rposition(|block| at < block.end)
}

pub fn within(blocks: &[Block], span: Span) -> impl Iterator<Item = &Block> {
    blocks.iter().filter(move |block| (span.start..span.end).contains(&block.start))
}

/// A source that is absent has no probes, and counts as reached by every test.
#[derive(Default)]
pub struct Probes {
    files: BTreeMap<RelativePath, Probed>,
}

struct Probed {
    source: Arc<Source>,
    blocks: Vec<Block>,
    probes: Vec<(BlockId, Probe)>,
}

impl Probes {
    /// For the app and one kind of its `tests`.
    pub fn place(snapshot: &Snapshot, tests: SourceRole) -> Self {
        let sources: Vec<_> = snapshot
            .sources
            .values()
            .filter(|source| [SourceRole::App, tests].contains(&source.origin.role))
            .collect();
        let found: Vec<_> = sources.par_iter().map(|source| blocks::find(source.code())).collect();
        let mut ids = (0..).map(BlockId);
        let mut files = BTreeMap::new();
        for (source, found) in sources.into_iter().zip(found) {
            let code = source.code();
            let (mut blocks, mut probes) = (Vec::new(), Vec::new());
            for (block, id) in found.into_iter().zip(&mut ids) {
                probes.push((id, block.probe));
                blocks.push(Block {
                    id,
                    start: block.region.start,
                    end: block.region.end,
                    member: code.member_id(block.node),
                    lines: Vec::new(),
                });
            }
            let mut starts = blocks::statements(code);
            starts.sort();
            for at in starts {
                if let Some(index) = innermost(&blocks, at) {
                    blocks[index].lines.push(code.source.line(at));
                    blocks[index].lines.dedup();
                }
            }
            let probed = Probed { source: source.clone(), blocks, probes };
            files.insert(source.file.path.clone(), probed);
        }
        Self { files }
    }

    /// One more than the highest id among them.
    pub fn block_count(&self) -> u32 {
        self.files().flat_map(|(_, probes)| probes).map(|(block, _)| block.0 + 1).max().unwrap_or(0)
    }

    /// Each file that has any, with its probes by block.
    pub fn files(&self) -> impl Iterator<Item = (&SourceFile, &[(BlockId, Probe)])> {
        let files = self.files.values().filter(|probed| !probed.probes.is_empty());
        files.map(|probed| (&*probed.source.file, &probed.probes[..]))
    }

    /// Takes the probes out of the files that `failed` to compile, and says whether they had any.
    /// With `widely` it does so for their whole source sets, which may not see the runtime at all.
    pub fn withdraw(&mut self, failed: impl Fn(&RelativePath) -> bool, widely: bool) -> bool {
        let is_culprit =
            |probed: &Probed| !probed.probes.is_empty() && failed(&probed.source.file.path);
        let culprits = self.files.values().filter(|probed| is_culprit(probed));
        let origins: Vec<_> = culprits.map(|probed| probed.source.origin.clone()).collect();
        self.files.retain(|_, probed| {
            !(is_culprit(probed) || widely && origins.contains(&probed.source.origin))
        });
        !origins.is_empty()
    }

    pub fn into_blocks(self) -> BTreeMap<RelativePath, Vec<Block>> {
        self.files.into_iter().map(|(path, probed)| (path, probed.blocks)).collect()
    }
}
