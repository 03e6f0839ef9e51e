//! The queue of wins and losses that are waiting to be stored.
//!
//! **The problem.** A result must be on the disk before a player is told of it. But each write takes
//! milliseconds, and a game decides its results while it is locked, where no thread may wait.
//!
//! **The idea** is group commit. A game only adds its results to this queue, and gets a numbered
//! ticket. One writer thread stores all that has collected, in a single write. Later, with no lock
//! held, each player's thread waits until its ticket has been stored.
//!
//! ```text
//! games                   queue    writer thread        stored
//! A ends: ticket 1        A        starts writing A     0
//! B ends: ticket 2        A B        ...                0
//! C ends: ticket 3        A B C      ...                0
//!                         B C      finishes A           1   A's players are told
//!                         B C      writes B and C       1
//!                                  finishes both        3   B's and C's players are told
//! ```
//!
//! Three games needed two writes. The busier the server is, the more games share each write.
//! If a write fails, the results stay in the queue, and the writer tries again until it succeeds.

use std::collections::VecDeque;
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::Duration;

use super::{GameResult, Store};
use crate::common::console;
use crate::common::sync::{lock, wait_at_most, wait_until};

/// A batch has at most four rows of three values, so this stays far below MySQL's limit of 65,535
/// values in one statement.
const MAX_BATCHES_AT_ONCE: usize = 250;
const RETRY_INTERVAL: Duration = Duration::from_millis(500);
/// While there is nothing to write, the writer calls `Store::check_for_changes` this often.
const IDLE_INTERVAL: Duration = Duration::from_millis(250);

/// The number of a batch of results. The first batch ever submitted is number 1.
#[derive(Clone, Copy, Default)]
pub struct Ticket(usize);

/// The queue of results.
#[derive(Default)]
pub struct ResultQueue {
    queue: Mutex<Queue>,
    /// Wakes the writer.
    submitted: Condvar,
    /// Wakes the threads in `wait_for`, after each attempt to write.
    attempted: Condvar,
}

/// What the mutex guards.
#[derive(Default)]
struct Queue {
    /// Oldest first. A batch leaves only once it is stored.
    waiting: VecDeque<Vec<GameResult>>,
    /// How many batches have been stored.
    stored: usize,
    /// Whether the latest attempt failed.
    failing: bool,
}

impl ResultQueue {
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

    /// Waits until a ticket's results are stored, and returns `true`. Returns `false` instead if the
    /// store is failing.
    pub fn wait_for(&self, Ticket(needed): Ticket) -> bool {
        let has_answer = |queue: &Queue| queue.stored >= needed || queue.failing;
        let queue = wait_until(&self.attempted, lock(&self.queue), has_answer);
        queue.stored >= needed
    }

    /// The writer's thread.
    pub fn write_forever(&self, store: &dyn Store) {
        loop {
            if !self.wait_for_results() {
                store.check_for_changes();
            } else if !self.write_next(store) {
                thread::sleep(RETRY_INTERVAL);
            }
        }
    }

    /// Waits a short time for results, and returns whether there are any.
    fn wait_for_results(&self) -> bool {
        let any_waiting = |queue: &Queue| !queue.waiting.is_empty();
        let queue = lock(&self.queue);
        let queue = wait_at_most(&self.submitted, queue, IDLE_INTERVAL, any_waiting);
        any_waiting(&queue)
    }

    /// Tries to store the oldest results, and returns whether that worked.
    fn write_next(&self, store: &dyn Store) -> bool {
        let queue = lock(&self.queue);
        let count = queue.waiting.len().min(MAX_BATCHES_AT_ONCE);
        let results: Vec<_> = queue.waiting.range(..count).flatten().cloned().collect();
        drop(queue);

        // The queue is unlocked during the slow write, so games can add more results.
        let attempt = store.add_results(&results);

        let mut queue = lock(&self.queue);
        let was_failing = queue.failing;
        queue.failing = attempt.is_err();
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
