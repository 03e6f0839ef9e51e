//! A line on standard error that shows how long work is going, if a person is there to see it.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const EVERY: Duration = Duration::from_millis(100);
/// Back to the start of the line, and erase it.
const WIPE: &str = "\r\x1b[K";

/// The line. Quick work never shows it, and it is wiped when this is dropped.
pub struct Progress {
    is_watched: bool,
    is_showing: bool,
    next: Instant,
}

impl Progress {
    /// Starts the clock.
    pub fn start() -> Progress {
        Progress {
            is_watched: io::stderr().is_terminal(),
            is_showing: false,
            next: Instant::now() + EVERY,
        }
    }

    /// Replaces the line, if it is time to.
    pub fn show(&mut self, line: impl FnOnce() -> String) {
        if self.is_watched && Instant::now() >= self.next {
            let _ = io::stderr().write_all(format!("{WIPE}{}", line()).as_bytes());
            (self.is_showing, self.next) = (true, Instant::now() + EVERY);
        }
    }
}

impl Drop for Progress {
    /// Wipes the line.
    fn drop(&mut self) {
        if self.is_showing {
            let _ = io::stderr().write_all(WIPE.as_bytes());
        }
    }
}
