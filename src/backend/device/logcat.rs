//! What the app logged during one process. Other apps' lines are its owner's, and stay out of reports.

use std::collections::HashSet;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Result;
use regex::Regex;

use super::adb::Link;

/// Of the whole log, and of what is kept of it.
const LINES_READ: usize = 5000;
const LINES_KEPT: usize = 200;

/// The device's log of one package, from a marker on.
pub struct Logcat<'a> {
    package: &'a str,
    marker: String,
}

impl<'a> Logcat<'a> {
    pub fn new(package: &'a str) -> Self {
        let now = SystemTime::now().duration_since(UNIX_EPOCH);
        let marker = format!("trial-{}", now.unwrap_or_default().as_nanos());
        Self { package, marker }
    }

    /// The command that marks the start, where `logcat -c` would erase the owner's log.
    pub fn mark(&self) -> String {
        format!("log -t hazmut {}", self.marker)
    }

    /// A section to append to a failure. `process` is the id of the tests' process.
    pub fn read(&self, link: &Link, process: Option<String>) -> Result<String> {
        let reply = link.shell(&format!("logcat -d -v threadtime -t {LINES_READ}"))?;
        let lines = self.own_lines(&reply.text, process)?;
        let lines = &lines[lines.len().saturating_sub(LINES_KEPT)..];
        Ok(format!("\n\nlogcat of {link}:\n{}", lines.join("\n")))
    }

    fn own_lines<'b>(&self, log: &'b str, process: Option<String>) -> Result<Vec<&'b str>> {
        let log = log.rsplit(&self.marker).next().unwrap_or_default();
        let name = regex::escape(self.package);
        let naming = Regex::new(&format!(
            r"Start proc (\d+):{name}[:/]|Process: {name}(?::\S+)?, PID: (\d+)"
        ))?;
        let named = naming.captures_iter(log).map(|found| found.extract::<1>().1[0]);
        let processes: HashSet<_> = named.chain(process.as_deref()).collect();
        // After the date and the time.
        let is_own =
            |line: &&str| line.split_whitespace().nth(2).is_some_and(|id| processes.contains(id));
        Ok(log.lines().filter(is_own).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_apps_processes_since_the_mark_are_kept() {
        let logcat = Logcat::new("my.app");
        let log = format!(
            "01-01 10:00:00.000    70    70 I Old: before\n\
             01-01 10:00:01.000    12    12 I hazmut: {}\n\
             01-01 10:00:02.000     9     9 I ActivityManager: Start proc 71:my.app:remote/u0a1 for service\n\
             01-01 10:00:02.000     9     9 I ActivityManager: Start proc 80:my.apple/u0a2 for service\n\
             01-01 10:00:03.000    70    75 I App: tests\n\
             01-01 10:00:03.000    71    71 I App: service\n\
             01-01 10:00:03.000    80    70 I Bank: balance\n",
            logcat.marker
        );
        let lines = logcat.own_lines(&log, Some("70".to_owned())).unwrap();
        let ends: Vec<_> = lines.iter().flat_map(|line| line.rsplit(' ').next()).collect();
        assert_eq!(ends, ["tests", "service"]);
    }
}
