//! One line on a terminal that says how long work is getting on. It is gone when the work is.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_millis(50);

pub(crate) struct Progress {
    last: Instant,
    /// How long the line is.
    shown: usize,
}

impl Default for Progress {
    fn default() -> Progress {
        Progress { last: Instant::now(), shown: 0 }
    }
}

impl Progress {
    /// True once in each interval.
    pub(crate) fn is_due(&mut self) -> bool {
        let is_due = self.last.elapsed() >= INTERVAL;
        if is_due {
            self.last = Instant::now();
        }
        is_due
    }

    pub(crate) fn show(&mut self, line: &str) {
        if io::stderr().is_terminal() {
            eprint!("\r{line:<width$}\r", width = self.shown);
            self.shown = line.len();
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.shown > 0 {
            self.show("");
        }
    }
}
