//! All mutants of a file at once, each behind the runtime's switch.

use std::cmp::Reverse;

use super::spelling::Wrap;
use super::{BlockId, Numbering, Probe, java, kotlin, probes, standalone};
use crate::mutate::{Mutant, MutantIndex, Rewrite};
use crate::source::{Language, SourceFile, Span};

/// A few rewrites hold a plain copy of their site. With this bound on it the file grows linearly
/// however deeply sites nest, which keeps methods under the JVM's 64 KB.
const MAX_WRAP_BYTES: usize = 1000;

/// A source with its mutants and probes in it.
pub struct Switched {
    pub bytes: Vec<u8>,
    /// The lines on which each mutant has text, for blaming a compiler's error on it.
    pub lines: Vec<(MutantIndex, u32)>,
    /// Mutants that cannot be switched, and need a build of their own.
    pub left_out: Vec<MutantIndex>,
}

pub fn switched_source(
    source: &SourceFile,
    mutants: &[(MutantIndex, &Mutant)],
    probes: &[(BlockId, Probe)],
    numbering: Numbering,
) -> Switched {
    let spell =
        |&(block, probe): &(BlockId, Probe)| probes::wrap(source, probe, numbering.of_block(block));
    let mut wraps: Vec<_> = probes.iter().map(spell).collect();
    let (mut lines, mut left_out) = (Vec::new(), Vec::new());
    for &(index, mutant) in mutants {
        let own = match source.language {
            Language::Java => java::wraps(mutant, index.0),
            Language::Kotlin => kotlin::wraps(mutant, index.0),
        };
        let is_small = |own: &Vec<Wrap>| {
            own.iter().all(|wrap| wrap.before.len() + wrap.after.len() <= MAX_WRAP_BYTES)
        };
        let Some(own) = own.filter(is_small) else {
            left_out.push(index);
            continue;
        };
        let ends = own.iter().flat_map(|wrap| [wrap.span.start, wrap.span.end]);
        lines.extend(ends.map(|at| (index, source.line(at))));
        wraps.extend(own);
    }
    let mut bytes = weave(source, wraps);
    if source.language == Language::Kotlin
        && mutants.iter().any(|(_, mutant)| matches!(mutant.rewrite, Rewrite::Null { .. }))
    {
        standalone::append_line(&mut bytes, &kotlin::switched_appendix(source));
    }
    Switched { bytes, lines, left_out }
}

/// Wraps only nest, as the nodes that they come from do, so one pass with a stack places them.
fn weave(source: &SourceFile, mut wraps: Vec<Wrap>) -> Vec<u8> {
    let mut text = source.bytes.clone();
    for span in wraps.iter().flat_map(|wrap| &wrap.dropped) {
        let bytes = text[span.range()].iter_mut();
        bytes.filter(|byte| !matches!(byte, b'\n' | b'\r')).for_each(|byte| *byte = b' ');
    }
    wraps.sort_by_key(|wrap| {
        (wrap.span.start, wrap.span.start != wrap.span.end, Reverse(wrap.span.end), wrap.layer)
    });

    let mut woven = Vec::with_capacity(text.len());
    let mut from = 0;
    let mut write = |at: u32, inserted: &[u8]| {
        woven.extend(&text[Span::new(from, at).range()]);
        woven.extend(inserted);
        from = at;
    };
    let mut open: Vec<Wrap> = Vec::new();
    for wrap in wraps {
        while let Some(done) = open.pop_if(|outer| outer.span.end <= wrap.span.start) {
            write(done.span.end, &done.after);
        }
        write(wrap.span.start, &wrap.before);
        open.push(wrap);
    }
    for done in open.into_iter().rev() {
        write(done.span.end, &done.after);
    }
    write(text.len() as u32, b"");
    woven
}
