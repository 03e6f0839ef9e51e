//! The server's log: a producer-consumer queue.
//!
//! Printing can block, for example after Ctrl-S, and a thread that holds a game's lock must never
//! block. So the clients' threads (the producers) only add entries to a queue. The log's own thread
//! (the consumer) takes them out, puts them into words and prints them.
//!
//! The queue is bounded. When it is full, a producer waits in `wait_for_space`, before it takes any
//! other lock. This is called backpressure. But the output may be blocked for ever, and the games must
//! go on. So once the queue has been full for `MAX_WAIT`, nobody waits, and new entries are skipped.

use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant, SystemTime};

use chrono::{DateTime, Local};

use super::log_lines;
use crate::common::console;
use crate::common::sync::{lock, wait_at_most, wait_until};
use crate::hangman::networked::game::{Event, GameInfo};
use crate::hangman::networked::player::Username;

/// The queue is full when its entries need about this much memory.
const MAX_BYTES: usize = 256 * 1024;
/// About how much memory an entry needs, besides its text.
const ENTRY_BYTES: usize = 256;
const MAX_WAIT: Duration = Duration::from_millis(500);

/// The entries that have not been printed yet.
#[derive(Default)]
pub struct Log {
    queue: Mutex<Queue>,
    /// Wakes the log's thread.
    entry_added: Condvar,
    /// Wakes the threads in `wait_for_space`.
    has_space: Condvar,
}

/// What the mutex guards.
#[derive(Default)]
struct Queue {
    entries: Vec<(SystemTime, Entry)>,
    /// About how much memory `entries` needs.
    bytes: usize,
    /// How many later entries were skipped.
    skipped: usize,
    /// If the queue is full, the time at which the producers stop waiting.
    give_up_at: Option<Instant>,
}

/// Something to log.
enum Entry {
    UserAction(Username, String),
    GameEvent(Arc<GameInfo>, Arc<Event>),
}

impl Log {
    /// Logs something that a player did outside a game. The caller must hold no lock.
    pub fn user_action(&self, user: &Username, text: String) {
        self.wait_for_space();
        self.add(text.len(), Entry::UserAction(user.clone(), text));
    }

    /// Logs an event of a game. It never waits, so the caller may hold locks.
    pub fn game_event(&self, game: &Arc<GameInfo>, event: &Arc<Event>) {
        let entry = Entry::GameEvent(game.clone(), event.clone());
        self.add(game.name.len(), entry);
    }

    /// Lets the log's thread catch up, if the queue is full. The caller must hold no lock.
    pub fn wait_for_space(&self) {
        let queue = lock(&self.queue);
        if let Some(give_up_at) = queue.give_up_at {
            let time_left = give_up_at.saturating_duration_since(Instant::now());
            let has_space = |queue: &Queue| queue.give_up_at.is_none();
            drop(wait_at_most(&self.has_space, queue, time_left, has_space));
        }
    }

    /// The log's thread: takes all the entries in the queue, and prints them in one write. It masks the
    /// secret words if `hide_words` is set.
    pub fn print_forever(&self, hide_words: bool, print: impl Fn(Vec<String>)) {
        loop {
            let has_entries = |queue: &Queue| !queue.entries.is_empty();
            let mut queue = wait_until(&self.entry_added, lock(&self.queue), has_entries);
            // `drain` leaves the queue its memory, so producers need not allocate while they hold the lock.
            let entries: Vec<_> = queue.entries.drain(..).collect();
            let skipped = queue.skipped;
            (queue.bytes, queue.skipped, queue.give_up_at) = (0, 0, None);
            drop(queue);
            self.has_space.notify_all();

            let mut lines = Vec::new();
            for (time, entry) in entries {
                lines.extend(lines_with_time(time, entry, hide_words));
            }
            print(lines);
            if skipped > 0 {
                console::warn(format!(
                    "The output was stuck, so the log skips {skipped} events here."
                ));
            }
        }
    }

    /// Adds an entry with the current time, or skips it if the output is stuck.
    fn add(&self, text_bytes: usize, entry: Entry) {
        let mut queue = lock(&self.queue);
        if queue.give_up_at.is_some_and(|time| time <= Instant::now()) {
            queue.skipped += 1;
            return;
        }
        queue.bytes += ENTRY_BYTES + text_bytes;
        if queue.bytes >= MAX_BYTES && queue.give_up_at.is_none() {
            queue.give_up_at = Some(Instant::now() + MAX_WAIT);
        }
        queue.entries.push((SystemTime::now(), entry));
        // The log's thread sleeps only while the queue is empty.
        if queue.entries.len() == 1 {
            self.entry_added.notify_one();
        }
    }
}

/// An entry's lines, each of which starts with the local time.
fn lines_with_time(time: SystemTime, entry: Entry, hide_words: bool) -> Vec<String> {
    let time = DateTime::<Local>::from(time).format("%H:%M:%S%.3f");
    let texts = match entry {
        Entry::UserAction(user, text) => vec![format!("{user} - {text}")],
        Entry::GameEvent(game, event) => log_lines::describe(&game, &event, hide_words),
    };
    texts.iter().map(|text| format!("{time} {text}")).collect()
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;
    use std::thread;

    use super::*;
    use crate::hangman::networked::game::{EventKind, GameSize};
    use crate::hangman::networked::tests::user;
    use crate::hangman::word::Word;

    /// Adds game events on another thread, and fails if that thread does not finish.
    fn add_events(log: &Arc<Log>, count: usize, before_each: fn(&Log)) {
        let game = Arc::new(GameInfo {
            name: String::new(),
            size: GameSize::parse("1").unwrap(),
            word: Word::new("tree"),
        });
        let event = Arc::new(Event::new(&user("Ann"), EventKind::Left));
        let (finished, wait_for_finish) = mpsc::channel();
        let log = log.clone();
        thread::spawn(move || {
            for _ in 0..count {
                before_each(&log);
                log.game_event(&game, &event);
            }
            finished.send(()).unwrap();
        });
        let timeout = Duration::from_secs(30);
        wait_for_finish.recv_timeout(timeout).unwrap();
    }

    #[test]
    fn a_game_event_never_waits_even_if_nothing_empties_the_queue() {
        let log = Arc::new(Log::default());
        add_events(&log, MAX_BYTES / ENTRY_BYTES, |_| {});
        lock(&log.queue).give_up_at.replace(Instant::now()).unwrap();
        add_events(&log, 5, |_| {});
        assert_eq!(lock(&log.queue).skipped, 5);
    }

    #[test]
    fn a_blocked_output_does_not_stop_the_producers() {
        let log = Arc::new(Log::default());
        let (blocked, wait_until_blocked) = mpsc::channel();
        let consumer = log.clone();
        thread::spawn(move || {
            consumer.print_forever(false, |_| {
                blocked.send(()).unwrap();
                loop {
                    thread::park();
                }
            })
        });
        log.user_action(&user("Ann"), "logged in.".into());
        wait_until_blocked.recv().unwrap();
        add_events(&log, MAX_BYTES / ENTRY_BYTES + 5, Log::wait_for_space);
        assert_eq!(lock(&log.queue).skipped, 5);
    }
}
