//! The probes of one build: one for every block of every source.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::blocks;
use crate::emit::Probe;
use crate::project::snapshot::{Snapshot, Source, SourceRole};
use crate::source::{RelativePath, SourceFile, Span};
use crate::syntax::MemberId;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Block {
    pub number: u32,
    /// Offsets in the file. Code between them runs only after the probe has.
    pub start: u32,
    pub end: u32,
    pub member: MemberId,
    /// Those on which its statements start.
    pub lines: Vec<u32>,
}

/// The last to start of the blocks that hold an offset.
pub fn innermost(blocks: &[Block], at: u32) -> Option<usize> {
    let started = &blocks[..blocks.partition_point(|it| it.start <= at)];
    started.iter().rposition(|block| at < block.end)
}

pub fn within(blocks: &[Block], span: Span) -> impl Iterator<Item = &Block> {
    blocks.iter().filter(move |it| (span.start..span.end).contains(&it.start))
}

/// A source that is absent has no probes, and counts as reached by every test.
#[derive(Default)]
pub struct Probes {
    files: BTreeMap<RelativePath, Probed>,
}

struct Probed {
    source: Arc<Source>,
    blocks: Vec<Block>,
    probes: Vec<(u32, Probe)>,
}

impl Probes {
    /// For the app and one kind of its `tests`, numbered from `first`.
    pub fn place(snapshot: &Snapshot, tests: SourceRole, first: u32) -> Self {
        let sources: Vec<_> = snapshot
            .sources
            .values()
            .filter(|it| [SourceRole::App, tests].contains(&it.origin.role))
            .collect();
        let found: Vec<_> = sources.par_iter().map(|it| blocks::find(it.code())).collect();
        let mut numbers = first..;
        let mut files = BTreeMap::new();
        for (source, found) in sources.into_iter().zip(found) {
            let code = source.code();
            let (mut blocks, mut probes) = (Vec::new(), Vec::new());
            for (block, number) in found.into_iter().zip(&mut numbers) {
                probes.push((number, block.probe));
                blocks.push(Block {
                    number,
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

    /// Each file that has any, with its probes by number.
    pub fn files(&self) -> impl Iterator<Item = (&SourceFile, &[(u32, Probe)])> {
        let files = self.files.values().filter(|it| !it.probes.is_empty());
        files.map(|it| (&*it.source.file, &it.probes[..]))
    }

    /// Takes the probes out of the files that `failed` to compile, and says whether they had any.
    /// With `widely` it does so for their whole source sets, which may not see the runtime at all.
    pub fn withdraw(&mut self, failed: impl Fn(&RelativePath) -> bool, widely: bool) -> bool {
        let is_culprit = |it: &Probed| !it.probes.is_empty() && failed(&it.source.file.path);
        let culprits = self.files.values().filter(|it| is_culprit(it));
        let origins: Vec<_> = culprits.map(|it| it.source.origin.clone()).collect();
        self.files
            .retain(|_, it| !(is_culprit(it) || widely && origins.contains(&it.source.origin)));
        !origins.is_empty()
    }

    pub fn into_blocks(self) -> BTreeMap<RelativePath, Vec<Block>> {
        self.files.into_iter().map(|(path, it)| (path, it.blocks)).collect()
    }
}
