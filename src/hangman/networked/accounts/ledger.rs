//! Results on their way to the store. One thread writes them, many games' at a time, and keeps
//! trying while the store is down. A player's thread waits for it before announcing a result.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

use super::{GameResult, Store};
use crate::common::console;
use crate::common::sync::{lock, wait_until};

/// At four rows each, far fewer values than the 65,535 that one statement may have.
const MAX_BATCHES_AT_ONCE: usize = 250;
const RETRY_AFTER: Duration = Duration::from_millis(500);

/// A place in the queue: the number of batches up to and including this one.
#[derive(Clone, Copy, Default)]
pub struct Ticket(usize);

/// The queue of results.
#[derive(Default)]
pub struct Ledger {
    queue: Mutex<Queue>,
    /// Wakes the writer.
    submitted: Condvar,
    /// Wakes those who hold tickets.
    attempted: Condvar,
}

/// What the mutex guards.
#[derive(Default)]
struct Queue {
    /// Oldest first. A batch leaves only once it is stored.
    waiting: VecDeque<Vec<GameResult>>,
    /// How many batches have left.
    stored: usize,
    /// Whether the latest attempt failed.
    failing: bool,
}

impl Ledger {
    /// Queues results that belong together. It never waits, so it may be called under a game's lock.
    pub fn submit(&self, batch: Vec<GameResult>) -> Ticket {
        let mut queue = lock(&self.queue);
        queue.waiting.push_back(batch);
        self.submitted.notify_one();
        Ticket(queue.stored + queue.waiting.len())
    }

    /// A ticket for everything submitted so far.
    pub fn latest(&self) -> Ticket {
        let queue = lock(&self.queue);
        Ticket(queue.stored + queue.waiting.len())
    }

    /// Whether results are waiting because the store refused them.
    pub fn is_failing(&self) -> bool {
        lock(&self.queue).failing
    }

    /// Waits until a ticket's results are stored (`true`) or the store is known to be down.
    pub fn wait_for(&self, Ticket(needed): Ticket) -> bool {
        let settled = |queue: &Queue| queue.stored >= needed || queue.failing;
        wait_until(&self.attempted, lock(&self.queue), settled).stored >= needed
    }

    /// The writer's thread.
    pub fn write_for_ever(&self, store: &dyn Store) {
        loop {
            if !self.write_next(store) {
                thread::sleep(RETRY_AFTER);
            }
        }
    }

    /// Waits for results and tries to store them, without holding the lock meanwhile.
    fn write_next(&self, store: &dyn Store) -> bool {
        let any_waiting = |queue: &Queue| !queue.waiting.is_empty();
        let queue = wait_until(&self.submitted, lock(&self.queue), any_waiting);
        let count = queue.waiting.len().min(MAX_BATCHES_AT_ONCE);
        let results: Vec<_> = queue.waiting.range(..count).flatten().cloned().collect();
        drop(queue);

        let attempt = store.add_results(&results);

        let mut queue = lock(&self.queue);
        let was_failing = std::mem::replace(&mut queue.failing, attempt.is_err());
        if attempt.is_ok() {
            queue.waiting.drain(..count);
            queue.stored += count;
        }
        drop(queue);
        self.attempted.notify_all();
        match &attempt {
            Err(error) if !was_failing => console::warn(format!(
                "Cannot store results: {error}. Keep the server running, and it will keep trying."
            )),
            Ok(()) if was_failing => console::warn("Results are being stored again."),
            _ => {}
        }
        attempt.is_ok()
    }
}
