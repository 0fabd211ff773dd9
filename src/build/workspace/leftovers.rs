//! Takes from the copy what tests left in it, which could fail or pass the tests of another mutant.
//!
//! A file is a leftover if it was written while tests ran, and not by another step of the build. The
//! build tool reports those times in a file of OUT, which so outlasts a run that is killed.

use std::collections::BTreeSet;
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::Result;
use serde::Deserialize;
use walkdir::WalkDir;

use super::copy::Workspace;
use crate::project::inputs::is_tool_folder;
use crate::project::stamp::changed_at;
use crate::source::RelativePath;

const STEPS: &str = "work-steps.jsonl";

/// The kernel's clock for files lags by up to 10 ms.
const LAG: Duration = Duration::from_millis(20);

/// A line of that file. Times are milliseconds since 1970.
#[derive(Deserialize)]
#[serde(tag = "step", rename_all = "kebab-case")]
enum Step {
    TestsStart {
        name: String,
        time: u64,
    },
    TestsEnd {
        name: String,
        time: u64,
    },
    Other {
        start: u64,
        end: u64,
        outputs: Vec<PathBuf>,
    },
    /// No build is running, so whatever is written after this line is a test's.
    Idle,
}

/// When tests ran, and when and where other steps wrote.
#[derive(Default)]
struct Times {
    tests: Vec<(String, Range<SystemTime>)>,
    others: Vec<(Range<SystemTime>, Vec<PathBuf>)>,
}

impl Times {
    fn read(file: &Path) -> Self {
        let at = |millis| SystemTime::UNIX_EPOCH + Duration::from_millis(millis);
        let (mut times, never) = (Self::default(), at(u64::from(u32::MAX) * 1000));
        let text = fs::read_to_string(file).unwrap_or_default();
        for step in text.lines().filter_map(|line| serde_json::from_str(line).ok()) {
            match step {
                Step::TestsStart { name, time } => times.tests.push((name, at(time)..never)),
                Step::TestsEnd { name, time } => {
                    for (_, span) in times.tests.iter_mut().filter(|(open, _)| *open == name) {
                        span.end = at(time + 1);
                    }
                }
                Step::Other { start, end, outputs } => {
                    times.others.push((at(start) - LAG..at(end + 1), outputs));
                }
                Step::Idle => {
                    let since = file.metadata().as_ref().map_or(never, changed_at);
                    times.tests.push((String::new(), since..never));
                }
            }
        }
        times
    }

    fn is_of_tests(&self, path: &Path, time: SystemTime) -> bool {
        let is_output = |outputs: &[PathBuf]| outputs.iter().any(|output| path.starts_with(output));
        self.tests.iter().any(|(_, span)| span.contains(&time))
            && !self.others.iter().any(|(span, outputs)| span.contains(&time) && is_output(outputs))
    }
}

impl Workspace<'_> {
    /// The file to which the build tool appends its steps.
    pub fn steps_file(&self) -> PathBuf {
        self.out.path().join(STEPS)
    }

    /// Restores the copy. What is written from now on is no leftover, unless a build reports that it ran tests then.
    pub fn stop_watching(&self) -> Result<()> {
        self.restore_and_note(b"")
    }

    /// Removes the files that tests have made, and puts back those of the user's that they have changed.
    /// Whatever is written from now on counts as a test's.
    pub fn restore(&self) -> Result<()> {
        self.restore_and_note(b"{\"step\":\"idle\"}\n")
    }

    fn restore_and_note(&self, steps: &[u8]) -> Result<()> {
        let times = Times::read(&self.steps_file());
        if !times.tests.is_empty() {
            self.undo(&times)?;
        }
        self.out.write(STEPS, steps).map(drop)
    }

    fn undo(&self, times: &Times) -> Result<()> {
        let walk =
            WalkDir::new(&self.work).into_iter().filter_entry(|entry| !is_tool_folder(entry));

        let found = walk.flatten().filter_map(|entry| {
            Some((entry.path().to_owned(), entry.path().symlink_metadata().ok()?))
        });
        let touched: Vec<_> =
            found.filter(|(place, file)| times.is_of_tests(place, changed_at(file))).collect();
        // Children first, so that a folder is empty by its turn.
        for (place, file) in touched.iter().rev() {
            let path = RelativePath::new(place.strip_prefix(&self.work)?);
            if file.is_dir() {
                if file.created().map_or(true, |made| times.is_of_tests(place, made)) {
                    _ = fs::remove_dir(place);
                }
            } else if !self.manifest.files.contains_key(&path)
                && !self.manifest.added.contains(&path)
            {
                self.out.remove(place.strip_prefix(self.out.path())?)?;
            }
        }
        let touched: BTreeSet<_> = touched.iter().map(|(place, _)| place.as_path()).collect();
        for (path, _) in self.manifest.files.iter().filter(|(_, entry)| entry.copy.is_some()) {
            let place = path.under(&self.work);
            // Removing a file changes the nearest folder above it that is still there.
            let mut folders = place.ancestors().skip(1);
            let is_changed = touched.contains(&*place)
                || folders.any(|folder| touched.contains(folder))
                    && place.symlink_metadata().is_err();
            if is_changed && let Ok(original) = self.source(path).metadata() {
                self.copy(path, original)?;
            }
        }
        Ok(())
    }
}
