//! The server's log on standard output. Other threads only say what happened and when; one thread
//! finds the words and prints them, so no game's lock is held during a write.

use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::thread;
use std::time::SystemTime;

use chrono::{DateTime, Local};

use super::table::Table;
use crate::common::console;
use crate::hangman::networked::game::{Event, Forfeit, What};
use crate::hangman::networked::messages::{log as line, spaced};
use crate::hangman::networked::player::Username;

/// How far the games may run ahead of the log before they wait for it.
const BACKLOG: usize = 256;

/// A way to reach the log's thread.
#[derive(Clone)]
pub struct Log(SyncSender<(SystemTime, Entry)>);

/// Something to log.
enum Entry {
    User(Username, String),
    Game(Arc<Table>, Arc<Event>),
}

impl Log {
    /// Starts the log's thread.
    pub fn start() -> Log {
        let (sender, entries) = mpsc::sync_channel(BACKLOG);
        thread::spawn(move || print_entries(&entries));
        Log(sender)
    }

    /// Logs something that a player did outside a game.
    pub fn user(&self, user: &Username, text: impl Into<String>) {
        self.send(Entry::User(user.clone(), text.into()));
    }

    /// Logs something that happened at a table.
    pub fn event(&self, table: &Arc<Table>, event: &Arc<Event>) {
        self.send(Entry::Game(table.clone(), event.clone()));
    }

    /// Notes the time, and hands an entry over.
    fn send(&self, entry: Entry) {
        let _ = self.0.send((SystemTime::now(), entry));
    }
}

/// The log's thread: prints whatever has piled up, in one write.
fn print_entries(entries: &Receiver<(SystemTime, Entry)>) {
    for first in entries {
        let mut lines = Vec::new();
        for (time, entry) in [first].into_iter().chain(entries.try_iter()).take(BACKLOG) {
            let time = DateTime::<Local>::from(time).format("%H:%M:%S%.3f");
            let texts = match entry {
                Entry::User(user, text) => vec![format!("{user} - {text}")],
                Entry::Game(table, event) => describe(&table, &event),
            };
            lines.extend(texts.iter().map(|text| format!("{time} {text}")));
        }
        // The games go on even if the log's reader has gone.
        let _ = console::say_all(lines);
    }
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
