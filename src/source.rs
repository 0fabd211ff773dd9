//! Source files as bytes, and places in them.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// A path below the project's root, with `/` on every platform. The root itself is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct RelativePath(String);

impl RelativePath {
    pub fn new(path: impl AsRef<Path>) -> Self {
        let names: Vec<_> = path.as_ref().iter().map(|name| name.to_string_lossy()).collect();
        Self(names.join("/"))
    }

    /// An absolute `path` below `root`, which has no link in it. The path need not exist. It may
    /// lead there through links or `..`, and on Windows either may have the prefix of long paths.
    pub fn within(root: &Path, path: &Path) -> Option<Self> {
        let existing = path.ancestors().find(|folder| folder.exists())?;
        let rest = path.strip_prefix(existing).ok()?;
        let (root, existing) = (root.canonicalize().ok()?, existing.canonicalize().ok()?);
        Self::new(existing.strip_prefix(root).ok()?).join(&rest.to_string_lossy())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub fn under(&self, root: &Path) -> PathBuf {
        root.join(&self.0)
    }

    pub fn names(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.split('/').filter(|name| !name.is_empty())
    }

    /// The last of the names.
    pub fn name(&self) -> &str {
        self.names().next_back().unwrap_or_default()
    }

    pub fn parent(&self) -> Option<Self> {
        self.join("..")
    }

    /// Follows `path`, written with either slash, unless it leads out of the project.
    pub fn join(&self, path: &str) -> Option<Self> {
        let mut names: Vec<_> = self.names().collect();
        for name in path.split(['/', '\\']) {
            match name {
                "" | "." => {}
                ".." => _ = names.pop()?,
                _ => names.push(name),
            }
        }
        Some(Self(names.join("/")))
    }

    /// This folder's `inner` path.
    pub fn and(&self, inner: &Self) -> Self {
        Self(Vec::from_iter(self.names().chain(inner.names())).join("/"))
    }

    /// The folder of this source file, less the folders that spell its `package`.
    pub fn source_root(&self, package: &str) -> Self {
        let mut folders: Vec<_> = self.names().collect();
        folders.pop();
        for name in package.rsplit('.') {
            if folders.pop_if(|folder| *folder == name).is_none() {
                break;
            }
        }
        Self(folders.join("/"))
    }

    /// The rest of this path, if it lies in or is the folder `dir`.
    pub fn below(&self, dir: &Self) -> Option<&str> {
        match self.0.strip_prefix(&dir.0)? {
            rest if rest.is_empty() || dir.0.is_empty() => Some(rest),
            rest => rest.strip_prefix('/'),
        }
    }

    pub fn starts_with(&self, dir: &Self) -> bool {
        self.below(dir).is_some()
    }
}

impl fmt::Display for RelativePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// The languages that hazmut reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Java,
    Kotlin,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()? {
            "java" => Some(Self::Java),
            "kt" => Some(Self::Kotlin),
            _ => None,
        }
    }
}

/// A range of bytes; the end is exclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    pub fn empty_at(offset: u32) -> Self {
        Self::new(offset, offset)
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn contains(self, other: Span) -> bool {
        self.start <= other.start && other.end <= self.end
    }

    pub fn holds(self, offset: u32) -> bool {
        (self.start..self.end).contains(&offset)
    }

    pub fn overlaps(self, other: Span) -> bool {
        self.start < other.end && other.start < self.end
    }
}

/// Counted from 1. Columns are in UTF-16 units, as editors and the report schema count them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

/// Kept as bytes, so that a mutant leaves every other byte as it was, whatever the encoding.
pub struct SourceFile {
    pub path: RelativePath,
    pub language: Language,
    pub bytes: Vec<u8>,
    line_starts: Vec<u32>,
}

impl SourceFile {
    pub fn new(path: RelativePath, language: Language, bytes: Vec<u8>) -> Self {
        let ends_line = |at: usize| match bytes[at] {
            b'\n' => true,
            b'\r' => bytes.get(at + 1) != Some(&b'\n'),
            _ => false,
        };
        let breaks = (0..bytes.len()).filter(|&at| ends_line(at));
        let line_starts = std::iter::once(0).chain(breaks.map(|at| at as u32 + 1)).collect();
        Self { path, language, bytes, line_starts }
    }

    pub fn slice(&self, span: Span) -> &[u8] {
        &self.bytes[span.range()]
    }

    pub fn text(&self, span: Span) -> Cow<'_, str> {
        String::from_utf8_lossy(self.slice(span))
    }

    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= offset) as u32
    }

    /// A span widened to the line feeds on either side of it.
    pub fn whole_lines(&self, span: Span) -> Span {
        let in_line = |byte: &&u8| **byte != b'\n';
        let before = self.bytes[..span.start as usize].iter().rev().take_while(in_line).count();
        let after = self.bytes[span.end as usize..].iter().take_while(in_line).count();
        Span::new(span.start - before as u32, span.end + after as u32)
    }

    pub fn position(&self, offset: u32) -> Position {
        let line = self.line(offset);
        let before = self.text(Span::new(self.line_starts[line as usize - 1], offset));
        let column = before.trim_start_matches('\u{feff}').encode_utf16().count() as u32 + 1;
        Position { line, column }
    }
}

impl fmt::Debug for SourceFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.path.as_str())
    }
}
