//! Polling, for events that we cannot wait for directly, such as a port opening.

use std::thread;
use std::time::{Duration, Instant};

const MIN_POLL_INTERVAL: Duration = Duration::from_micros(500);
const MAX_POLL_INTERVAL: Duration = Duration::from_millis(20);

/// Times a polling loop: `while poller.next_try() { ... }`.
pub struct Poller {
    start: Instant,
    timeout: Duration,
    has_tried: bool,
    has_timed_out: bool,
}

impl Poller {
    /// A poller whose last try comes just after `timeout`. It always allows at least one try.
    pub fn new(timeout: Duration) -> Poller {
        Poller {
            start: Instant::now(),
            timeout,
            has_tried: false,
            has_timed_out: false,
        }
    }

    /// Sleeps until it is time for the next try. Returns false if there are no more tries.
    pub fn next_try(&mut self) -> bool {
        if self.has_timed_out {
            return false;
        }
        if self.has_tried {
            // Short sleeps at first suit a quick server. Longer ones later leave the processor to a
            // slow server.
            let interval = self.start.elapsed() / 10;
            thread::sleep(interval.clamp(MIN_POLL_INTERVAL, MAX_POLL_INTERVAL));
        }
        self.has_tried = true;
        self.has_timed_out = self.start.elapsed() >= self.timeout;
        true
    }
}
