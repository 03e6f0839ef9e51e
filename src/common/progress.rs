//! A progress line for slow work. It is shown on standard error, and only if that is a terminal.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

const UPDATE_INTERVAL: Duration = Duration::from_millis(100);
/// Moves the cursor to the start of the line, and erases the line.
const ERASE_LINE: &str = "\r\x1b[K";

/// The progress line. Quick work never shows it. It is erased when this is dropped.
pub struct Progress {
    is_terminal: bool,
    is_showing: bool,
    next_update: Instant,
}

impl Progress {
    /// Starts the clock.
    pub fn start() -> Progress {
        Progress {
            is_terminal: io::stderr().is_terminal(),
            is_showing: false,
            next_update: Instant::now() + UPDATE_INTERVAL,
        }
    }

    /// Replaces the line, if it is time to.
    pub fn show(&mut self, line: impl FnOnce() -> String) {
        if self.is_terminal && Instant::now() >= self.next_update {
            let _ = io::stderr().write_all(format!("{ERASE_LINE}{}", line()).as_bytes());
            self.is_showing = true;
            self.next_update = Instant::now() + UPDATE_INTERVAL;
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.is_showing {
            let _ = io::stderr().write_all(ERASE_LINE.as_bytes());
        }
    }
}
