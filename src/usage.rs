//! The error that ends a command with exit code 2.

/// A fault in the arguments or settings that shows only once the project is read.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

impl UsageError {
    /// For a setting that names something which the build does not have.
    pub fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a String>,
    ) -> Self {
        let known: Vec<_> = known.into_iter().map(String::as_str).collect();
        Self(if known.is_empty() {
            format!("the build has no {what} `{name}`, nor any other")
        } else {
            let known = known.join(", ");
            format!("the build has no {what} `{name}`; there are {known}")
        })
    }
}
