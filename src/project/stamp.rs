//! Tells that a file has not changed, without reading it.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime};

use serde::{Deserialize, Serialize};

/// The metadata that shows whether a file has changed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Unlike the time above, this one cannot be set back.
    changed: (i64, i64),
}

impl Stamp {
    pub fn of(file: &Metadata) -> Self {
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            (file.ctime(), file.ctime_nsec())
        };
        #[cfg(not(unix))]
        let changed = (0, 0);
        Self { length: file.len(), modified: file.modified().ok(), changed }
    }

    pub fn at(path: &Path) -> Option<Self> {
        path.symlink_metadata().ok().as_ref().map(Self::of)
    }
}

/// When a file or its name last changed. Where the system keeps that time, no program can set it.
pub fn changed_at(file: &Metadata) -> SystemTime {
    let stamp = Stamp::of(file);
    match stamp.changed {
        (0, 0) => stamp.modified.unwrap_or(SystemTime::UNIX_EPOCH),
        (seconds, nanos) => SystemTime::UNIX_EPOCH + Duration::new(seconds as u64, nanos as u32),
    }
}
