//! What the top of a source file says about it: its package, its imports, and who wrote it.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use regex::bytes::Regex;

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

/// The first bytes of a source file. Discovery reads these, since it must not cost a parse.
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

    /// The names of its package.
    pub fn package(&self) -> String {
        PACKAGE
            .captures(&self.0)
            .map(|found| String::from_utf8_lossy(&found[1]).replace('`', ""))
            .unwrap_or_default()
    }

    pub fn imports_test_framework(&self) -> bool {
        TEST_IMPORT.is_match(&self.0)
    }
}
