//! Long work, and the line on a terminal that says how it is getting on. The line is gone when the work is.

use std::io;
use std::io::{IsTerminal, Write};
use std::time::{Duration, Instant};

use api::verification::Counts;
use api::{Gap, figures};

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
            _ = write!(io::stderr(), "\r{line:<width$}\r", width = self.shown);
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

/// Calls `advance` until it gives false, or the process has more than this many megabytes.
pub(crate) fn drive<T>(
    max_memory: usize,
    work: &mut T,
    advance: fn(&mut T) -> bool,
    counts: fn(&T) -> Option<Counts>,
) -> Option<Gap> {
    let mut progress = Progress::default();
    while advance(work) {
        if progress.is_due() {
            if let Some(Counts { states, moves }) = counts(work) {
                progress.show(&format!("{} states, {} moves", figures(states as u64), figures(moves)));
            }
            if memory_stats::memory_stats().is_some_and(|used| used.physical_mem >> 20 >= max_memory) {
                return Some(Gap::Memory);
            }
        }
    }
    None
}
