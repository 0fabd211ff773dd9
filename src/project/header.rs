//! What the top of a source file says about it: its package, its imports, and who wrote it.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::SourceKind;
use super::layout::kind_by_name;
use super::tree::OUTPUT_FOLDERS;

/// Room for a licence and the imports.
const HEADER_BYTES: u64 = 16 << 10;

static PACKAGE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m-u)^(?:\xEF\xBB\xBF)?[ \t]*package[ \t]+([^\s;]+)"));
/// The wordings of aapt, aidl, protoc, Wire, Thrift and their like.
static GENERATED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?is-u)@generated\b|generated\b.{0,120}\bdo not (edit|modify)\b|\bdo not (edit|modify)\b.{0,120}generated\b",
    )
});
static TEST_IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?m-u)^[ \t]*import\s+(static\s+)?(org\.junit|junit|org\.testng|kotlin\.test|androidx?\.test)\.",
    )
});

fn pattern(text: &str) -> Regex {
    Regex::new(text).expect("a valid pattern")
}

pub struct Header(Vec<u8>);

impl Header {
    /// An unreadable file has an empty header here; parsing it reports the cause.
    pub fn read(file: &Path) -> Self {
        let mut bytes = Vec::new();
        let _ = File::open(file).and_then(|file| file.take(HEADER_BYTES).read_to_end(&mut bytes));
        Self(bytes)
    }

    pub fn is_generated(&self) -> bool {
        let package = PACKAGE.find(&self.0);
        package.is_some_and(|package| GENERATED.is_match(&self.0[..package.start()]))
    }

    /// The kind of a file that no build describes, at `path` in its module; `None` for build output.
    /// Folders that spell its package say nothing: a package may be named `test` or `build`.
    pub fn guess_kind(&self, path: &str) -> Option<SourceKind> {
        let package = PACKAGE
            .captures(&self.0)
            .map(|found| String::from_utf8_lossy(&found[1]).replace('`', ""));
        let mut folders: Vec<_> = path.split('/').collect();
        folders.pop();
        for name in package.unwrap_or_default().rsplit('.') {
            if folders.pop_if(|folder| *folder == name).is_none() {
                break;
            }
        }
        if folders.iter().any(|it| OUTPUT_FOLDERS.contains(it)) {
            return None;
        }
        let mut kinds = folders.into_iter().map(kind_by_name);
        Some(match kinds.find(|&kind| kind != SourceKind::Main) {
            Some(kind) => kind,
            None if TEST_IMPORT.is_match(&self.0) => SourceKind::UnitTest,
            None => SourceKind::Main,
        })
    }
}
