//! The server's log. Other threads only say what happened and when; one thread
//! finds the words and prints them, so no game's lock is held during a write.

use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, SystemTime};

use chrono::{DateTime, Local};

use super::table::Table;
use crate::common::console;
use crate::common::sync::{lock, wait_at_most, wait_until};
use crate::hangman::networked::game::{Event, Forfeit, What};
use crate::hangman::networked::messages::{log as line, spaced};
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

/// The lines for one event.
fn describe(table: &Table, event: &Event) -> Vec<String> {
    let (game, size, user) = (&table.name, table.size.get(), event.player.as_str());
    let word = table.word.to_string();
    let before_play = |text: String| format!("{user} - {text}");
    let in_play = |text: String| format!("{game} {user} - {text}");
    let lost = |how: &str| {
        in_play(format!(
            "{how}. {user} has lost and is no longer in the game."
        ))
    };
    match &event.what {
        What::Opened => vec![before_play(line::started(game))],
        What::Joined(_) => vec![before_play(line::joined(game))],
        What::Left => vec![before_play(format!("left game {game} before it started."))],
        What::Waiting { .. } => vec![before_play(line::needs(game, size))],
        What::Started => vec![before_play(line::starting(game, size, &word))],
        What::Letter {
            letter,
            positions,
            board,
        } => {
            let positions: Vec<_> = positions.iter().map(usize::to_string).collect();
            let verdict = if positions.is_empty() {
                line::miss(*letter, &word, game, board.remaining)
            } else {
                line::hit(*letter, &word, &positions.join(", "), &spaced(&board.shown))
            };
            vec![in_play(line::guessed_letter(*letter)), in_play(verdict)]
        }
        What::Hanged { losers } => {
            let losers: Vec<_> = losers.iter().map(Username::as_str).collect();
            let text = format!("used the last guess. Lost by {}.", losers.join(", "));
            vec![in_play(text)]
        }
        What::RightWord { guess, others, .. } => {
            let others: Vec<_> = others.iter().map(Username::as_str).collect();
            let verdict = line::right_word(guess, user, &others);
            vec![in_play(line::guessed_word(guess)), in_play(verdict)]
        }
        What::WrongWord { guess } => {
            let verdict = line::wrong_word(guess, user);
            vec![in_play(line::guessed_word(guess)), in_play(verdict)]
        }
        What::Dropped => vec![in_play("lost the connection.".to_string())],
        What::Returned => vec![in_play("returned to the game.".to_string())],
        What::Forfeited(Forfeit::NoMove) => vec![lost("ran out of time")],
        What::Forfeited(Forfeit::NoReturn) => vec![lost("did not return in time")],
        What::Turn(_) | What::Over => Vec::new(),
    }
}
