//! The patterns of `include` and `exclude`, which read like those of .gitignore.

use std::fmt;

use globset::{GlobBuilder, GlobSet};
use serde::Deserialize;

use crate::source::RelativePath;

/// A pattern of paths, kept as the user wrote it too.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "String")]
pub struct Glob {
    written: String,
    matcher: GlobSet,
}

impl Glob {
    pub fn matches(&self, file: &RelativePath) -> bool {
        self.matcher.is_match(file.as_str())
    }
}

impl TryFrom<String> for Glob {
    type Error = String;

    /// A pattern with no slash but at its end matches at any depth, and a folder matches its files.
    fn try_from(written: String) -> Result<Self, String> {
        if written.starts_with('!') {
            return Err(format!(
                "bad pattern `{written}`: there is no `!`; use both `include` and `exclude`"
            ));
        }
        let pattern = written.trim().replace('\\', "/");
        let pattern = pattern.trim_end_matches('/');
        let pattern = if pattern.contains('/') {
            pattern.trim_start_matches("./").trim_start_matches('/').to_owned()
        } else {
            format!("**/{pattern}")
        };
        let compile = |glob: &str| GlobBuilder::new(glob).literal_separator(true).build();
        let matcher = compile(&pattern)
            .and_then(|itself| GlobSet::new([itself, compile(&format!("{pattern}/**"))?]))
            .map_err(|error| format!("bad pattern `{written}`: {}", error.kind()))?;
        Ok(Self { written, matcher })
    }
}

impl fmt::Display for Glob {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.written)
    }
}
