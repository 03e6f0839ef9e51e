//! The log's lines for each event of a game. Where the assignment has none, ours have the same form.

use crate::hangman::networked::game::{Event, EventKind, Forfeit, GameInfo};
use crate::hangman::networked::messages::{log as log_line, spaced};
use crate::hangman::networked::notices::MASK;
use crate::hangman::networked::player::Username;

/// The lines for one event. With `hide_words`, a mask stands in for the secret word.
pub fn describe(info: &GameInfo, event: &Event, hide_words: bool) -> Vec<String> {
    let game = &info.name;
    let size = info.size.get();
    let user = event.player.as_str();
    let unless_hidden = |word: String| if hide_words { MASK.to_string() } else { word };
    let word = unless_hidden(info.word.to_string());
    let before_play = |text: String| format!("{user} - {text}");
    let in_play = |text: String| format!("{game} {user} - {text}");
    let lost = |how: &str| format!("{how}. {user} has lost and is no longer in the game.");
    match &event.kind {
        EventKind::Opened => vec![before_play(log_line::started(game))],
        EventKind::Joined(_) => vec![before_play(log_line::joined(game))],
        EventKind::Left => vec![before_play(format!("left game {game} before it started."))],
        EventKind::Waiting { .. } => vec![before_play(log_line::needs(game, size))],
        EventKind::Started => vec![before_play(log_line::starting(game, size, &word))],
        EventKind::Letter {
            letter,
            positions,
            board,
        } => {
            let positions: Vec<_> = positions.iter().map(usize::to_string).collect();
            let verdict = if positions.is_empty() {
                log_line::miss(*letter, &word, game, board.remaining)
            } else {
                log_line::hit(*letter, &word, &positions.join(", "), &spaced(&board.shown))
            };
            vec![in_play(log_line::guessed_letter(*letter)), in_play(verdict)]
        }
        EventKind::Hanged { losers } => {
            let losers: Vec<_> = losers.iter().map(Username::as_str).collect();
            let text = format!("used the last guess. Lost by {}.", losers.join(", "));
            vec![in_play(text)]
        }
        EventKind::RightWord { guess, others, .. } => {
            let others: Vec<_> = others.iter().map(Username::as_str).collect();
            let guess = &unless_hidden(guess.clone());
            let verdict = log_line::right_word(guess, user, &others);
            vec![in_play(log_line::guessed_word(guess)), in_play(verdict)]
        }
        EventKind::WrongWord { guess } => {
            let verdict = log_line::wrong_word(guess, user);
            vec![in_play(log_line::guessed_word(guess)), in_play(verdict)]
        }
        EventKind::Dropped => vec![in_play("lost the connection.".to_string())],
        EventKind::Returned => vec![in_play("returned to the game.".to_string())],
        EventKind::Forfeited(Forfeit::NoMove) => vec![in_play(lost("ran out of time"))],
        EventKind::Forfeited(Forfeit::NoReturn) => vec![in_play(lost("did not return in time"))],
        EventKind::Turn(_) | EventKind::Over => Vec::new(),
    }
}
