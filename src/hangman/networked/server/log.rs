//! The server's log. Other threads only say what happened and when; one thread
//! finds the words and prints them, so no game's lock is held during a write.

use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, SystemTime};

use chrono::{DateTime, Local};

use super::log_lines::describe;
use super::table::Table;
use crate::common::console;
use crate::common::sync::{lock, wait_at_most, wait_until};
use crate::hangman::networked::game::Event;
use crate::hangman::networked::player::Username;

/// How far the games may run ahead of the log before they wait for it.
const BACKLOG: usize = 1024;
/// After this long the output counts as stuck, as under Ctrl-S, and the games go on without it.
const PATIENCE: Duration = Duration::from_secs(1);

/// Entries on their way to the log's thread.
#[derive(Default)]
pub struct Log {
    queue: Mutex<Queue>,
    added: Condvar,
    emptied: Condvar,
}

/// What the mutex guards.
#[derive(Default)]
struct Queue {
    entries: Vec<(SystemTime, Entry)>,
    /// How many later entries found no room.
    skipped: usize,
}

/// Something to log.
enum Entry {
    User(Username, String),
    Game(Arc<Table>, Arc<Event>),
}

impl Log {
    /// Logs something that a player did outside a game.
    pub fn user(&self, user: &Username, text: impl Into<String>) {
        self.add(Entry::User(user.clone(), text.into()));
    }

    /// Logs something that happened at a table.
    pub fn event(&self, table: &Arc<Table>, event: &Arc<Event>) {
        self.add(Entry::Game(table.clone(), event.clone()));
    }

    /// The log's thread: prints whatever has piled up, in one write.
    pub fn print_for_ever(&self, print: impl Fn(Vec<String>)) {
        loop {
            let any = |queue: &Queue| !queue.entries.is_empty();
            let taken = std::mem::take(&mut *wait_until(&self.added, lock(&self.queue), any));
            self.emptied.notify_all();
            let lines = taken
                .entries
                .iter()
                .flat_map(|(time, entry)| stamped(*time, entry));
            print(lines.collect());
            if taken.skipped > 0 {
                console::warn(format!(
                    "The output was stuck, so the log skips {} events here.",
                    taken.skipped
                ));
            }
        }
    }

    /// Queues an entry with the time.
    fn add(&self, entry: Entry) {
        let no_need_to_wait = |queue: &Queue| queue.entries.len() < BACKLOG || queue.skipped > 0;
        let mut queue = wait_at_most(&self.emptied, lock(&self.queue), PATIENCE, no_need_to_wait);
        if queue.entries.len() >= BACKLOG {
            queue.skipped += 1;
            return;
        }
        queue.entries.push((SystemTime::now(), entry));
        if queue.entries.len() == 1 {
            self.added.notify_one();
        }
    }
}

/// An entry's lines, each after the local time.
fn stamped(time: SystemTime, entry: &Entry) -> Vec<String> {
    let time = DateTime::<Local>::from(time).format("%H:%M:%S%.3f");
    let texts = match entry {
        Entry::User(user, text) => vec![format!("{user} - {text}")],
        Entry::Game(table, event) => describe(table, event),
    };
    texts.iter().map(|text| format!("{time} {text}")).collect()
}
