//! The server's log on standard output: which line each event gets, and the time in front of it.

use super::table::Table;
use crate::common::console;
use crate::hangman::networked::game::{Event, Forfeit, Room, What};
use crate::hangman::networked::messages::{log as line, spaced};
use crate::hangman::networked::player::Username;

/// Logs something that a player did outside a game.
pub fn user(user: &Username, text: &str) {
    write(&[format!("{user} - {text}")]);
}

/// Logs what happened at a table.
pub fn events(table: &Table, room: &Room, events: &[Event]) {
    let lines = events.iter().flat_map(|event| describe(table, room, event));
    write(&lines.collect::<Vec<_>>());
}

/// The lines for one event.
fn describe(table: &Table, room: &Room, event: &Event) -> Vec<String> {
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
        What::RightWord { guess, .. } => {
            let players = room.players().map(Username::as_str);
            let others: Vec<_> = players.filter(|&other| other != user).collect();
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

/// Prints lines after the local time. The games go on even if nobody reads the log any more.
fn write(lines: &[String]) {
    let time = chrono::Local::now().format("%H:%M:%S%.3f").to_string();
    let _ = console::say_all(lines.iter().map(|line| format!("{time} {line}")));
}
