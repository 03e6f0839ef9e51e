//! The log's lines for what happens at a table: the assignment's, and ours in the same form.

use super::table::Table;
use crate::hangman::networked::game::{Event, Forfeit, What};
use crate::hangman::networked::messages::{log as line, spaced};
use crate::hangman::networked::player::Username;

/// The lines for one event.
pub fn describe(table: &Table, event: &Event) -> Vec<String> {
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
