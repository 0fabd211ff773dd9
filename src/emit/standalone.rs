//! One mutant as a file that needs nothing of hazmut's to build, and as a patch.

use similar::{ChangeTag, TextDiff};

use super::spelling::Edit;
use super::{java, kotlin};
use crate::mutate::Mutant;
use crate::source::{Language, RelativePath, SourceFile, Span};

fn edits(mutant: &Mutant) -> Vec<Edit> {
    let mut edits = match mutant.source.language {
        Language::Java => java::edits(mutant),
        Language::Kotlin => kotlin::edits(mutant),
    };
    edits.sort_by_key(|edit| edit.span);
    edits
}

/// The text of `span` with the edits that lie in it. Removed text leaves its line breaks behind.
fn apply(source: &SourceFile, span: Span, edits: &[Edit]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut from = span.start;
    for edit in edits.iter().filter(|edit| span.contains(edit.span)) {
        bytes.extend(source.slice(Span::new(from, edit.span.start)));
        bytes.extend(&edit.text);
        bytes.extend(source.slice(edit.span).iter().filter(|byte| matches!(byte, b'\n' | b'\r')));
        from = edit.span.end;
    }
    bytes.extend(source.slice(Span::new(from, span.end)));
    bytes
}

pub(super) fn append_line(bytes: &mut Vec<u8>, line: &str) {
    let line_break = if bytes.windows(2).any(|pair| pair == b"\r\n") { "\r\n" } else { "\n" };
    if !bytes.ends_with(b"\n") {
        bytes.extend(line_break.as_bytes());
    }
    bytes.extend(line.as_bytes());
    bytes.extend(line_break.as_bytes());
}

/// What stands in the place of the mutant's span.
pub fn replacement(mutant: &Mutant) -> String {
    String::from_utf8_lossy(apply(&mutant.source, mutant.span, &edits(mutant)).trim_ascii_end())
        .into_owned()
}

pub fn mutated_source(mutant: &Mutant) -> Vec<u8> {
    let whole = Span::new(0, mutant.source.bytes.len() as u32);
    let mut bytes = apply(&mutant.source, whole, &edits(mutant));
    if let Some(line) =
        kotlin::appendix(mutant).filter(|_| mutant.source.language == Language::Kotlin)
    {
        append_line(&mut bytes, &line);
    }
    bytes
}

/// The mutant's file with its path, as an overlay holds it.
pub fn mutated_file(mutant: &Mutant) -> (RelativePath, Vec<u8>) {
    (mutant.source.path.clone(), mutated_source(mutant))
}

/// The lines that the mutant rewrites, without indentation and blank ones.
pub fn changed_lines(mutant: &Mutant) -> Vec<String> {
    let (source, edits) = (&mutant.source, edits(mutant));
    let start = edits.iter().map(|edit| edit.span.start).min().unwrap_or_default();
    let end = edits.iter().map(|edit| edit.span.end).max().unwrap_or_default();
    let lines = source.whole_lines(Span::new(start, end));
    let (before, after) = (source.text(lines), apply(source, lines, &edits));
    let after = String::from_utf8_lossy(&after);
    let changed = before.lines().zip(after.lines()).filter(|(before, after)| before != after);
    changed.map(|(_, after)| after.trim().to_owned()).filter(|line| !line.is_empty()).collect()
}

/// A unified diff that `git apply` and `patch -p1` take, in the project's root.
pub fn patch(mutant: &Mutant) -> Vec<u8> {
    let mutated = mutated_source(mutant);
    // Git ends lines at a line feed only.
    let lines = |bytes| <[u8]>::split_inclusive(bytes, |&byte| byte == b'\n').collect::<Vec<_>>();
    let (old, new) = (lines(&mutant.source.bytes), lines(&mutated));
    let diff = TextDiff::configure().diff_slices(&old, &new);
    let path = mutant.source.path.as_str();
    let mut patch =
        format!("--- {}\n+++ {}\n", header_path("a", path), header_path("b", path)).into_bytes();
    for hunk in diff.unified_diff().iter_hunks() {
        patch.extend(format!("{}\n", hunk.header()).as_bytes());
        for change in hunk.iter_changes() {
            patch.push(match change.tag() {
                ChangeTag::Equal => b' ',
                ChangeTag::Delete => b'-',
                ChangeTag::Insert => b'+',
            });
            patch.extend(change.value());
            if !change.value().ends_with(b"\n") {
                patch.extend(b"\n\\ No newline at end of file\n");
            }
        }
    }
    patch
}

fn header_path(side: &str, path: &str) -> String {
    if path.contains(['"', '\\', '\t', '\n']) {
        let escaped = path
            .replace('\\', "\\\\")
            .replace('"', "\\\"")
            .replace('\t', "\\t")
            .replace('\n', "\\n");
        format!("\"{side}/{escaped}\"")
    } else {
        // The tab ends a name that holds spaces.
        format!("{side}/{path}{}", if path.contains(' ') { "\t" } else { "" })
    }
}
