//! What a run is doing and how long it will take, on stderr: a bar on a terminal, lines elsewhere.

use std::io::{self, Write};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use tracing::debug;

use crate::results::Status;

const SPINNER: &str = "{spinner} {msg} ({elapsed})";
const BAR: &str = "{bar:30} {pos}/{len} mutants, {msg}, {eta} left";
const LINE_INTERVAL: Duration = Duration::from_secs(15);

/// The progress bar and messages of a long command, on stderr.
pub struct Progress {
    bar: ProgressBar,
    tally: Mutex<Tally>,
}

struct Tally {
    detected: usize,
    undetected: usize,
    last_line: Instant,
}

impl Progress {
    pub fn start() -> Self {
        let bar = ProgressBar::no_length().with_style(style(SPINNER));
        bar.enable_steady_tick(Duration::from_millis(120));
        let tally = Tally { detected: 0, undetected: 0, last_line: Instant::now() };
        Self { bar, tally: Mutex::new(tally) }
    }

    /// A step of unknown length.
    pub fn phase(&self, what: &str) {
        if self.bar.message() == what {
            return;
        }
        self.bar.set_style(style(SPINNER));
        self.bar.set_message(what.to_owned());
        self.bar.reset_elapsed();
        if self.bar.is_hidden() {
            self.say(what);
        } else {
            debug!("{what}");
        }
    }

    /// A line that stays.
    pub fn say(&self, line: &str) {
        debug!("{line}");
        // There is nowhere left to report that stderr is closed.
        let _ = self.aside(|| writeln!(io::stderr(), "{line}"));
    }

    /// Keeps the bar out of the way of other output.
    pub fn aside<T>(&self, print: impl FnOnce() -> T) -> T {
        self.bar.suspend(print)
    }

    /// From here on, `count` mutants of much the same cost are tested.
    pub fn testing(&self, count: usize, how: &str) {
        let plural = if count == 1 { "" } else { "s" };
        self.say(&format!("Testing {count} mutant{plural} {how}"));
        self.bar.set_length(count as u64);
        self.bar.reset();
        self.tally.lock().last_line = Instant::now();
        self.bar.set_message("none judged yet");
        self.bar.set_style(style(BAR));
    }

    pub fn judged(&self, status: Status) {
        let mut tally = self.tally.lock();
        tally.detected += usize::from(status.is_detected());
        tally.undetected += usize::from(status.is_undetected());
        let Some(count) = self.bar.length() else {
            return;
        };
        let message = format!("{} detected, {} not", tally.detected, tally.undetected);
        self.bar.inc(1);
        if self.bar.is_hidden() && tally.last_line.elapsed() > LINE_INTERVAL {
            tally.last_line = Instant::now();
            let done = self.bar.position();
            let share_left = count.saturating_sub(done) as f64 / done as f64;
            let left = HumanDuration(self.bar.elapsed().mul_f64(share_left));
            self.say(&format!("{done}/{count} mutants, {message}, {left} left"));
        }
        self.bar.set_message(message);
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

fn style(template: &str) -> ProgressStyle {
    ProgressStyle::with_template(template).expect("the template is valid")
}
