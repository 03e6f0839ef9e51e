//! What the client adds on a terminal, beyond the assignment's text: the list of open games, hints,
//! and the warning that time is running out.

use std::io::{self, Write};

use crate::hangman::networked::notices;
use crate::hangman::networked::protocol::Message;

/// Whether the player typed `q` or `quit`.
pub fn is_quit(answer: &str) -> bool {
    matches!(answer.trim().to_lowercase().as_str(), "q" | "quit")
}

/// The lines for the reply to `LIST`.
pub fn game_list(reply: &[Message]) -> Vec<String> {
    let heading = match reply {
        [Message::EndOfList(_)] => notices::NO_OPEN_GAMES,
        _ => notices::OPEN_GAMES,
    };
    let mut lines = vec![String::new(), heading.to_string()];
    for message in reply {
        match message {
            Message::OpenGame(game) => lines.push(notices::open_game(game)),
            Message::EndOfList(others) if *others > 0 => {
                lines.push(notices::more_open_games(*others));
            }
            _ => {}
        }
    }
    lines
}

/// Rings the bell, and prints a line above the one that the player is typing on. What they have
/// typed stays as it is, with the cursor at its end.
pub fn print_above_cursor(line: &str) {
    /// Moves down and up again. On the bottom row this scrolls the screen, which makes room.
    const MAKE_ROOM: &str = "\x1bD\x1b[A";
    const SAVE_CURSOR: &str = "\x1b7";
    /// Pushes the cursor's row down, and moves to the start of the empty row that takes its place.
    const INSERT_ROW: &str = "\x1b[L\r";
    const RESTORE_CURSOR_ONE_ROW_LOWER: &str = "\x1b8\x1b[B";
    const BELL: &str = "\x07";
    let mut out = io::stdout().lock();
    // If the output is closed, the next ordinary line will find that out.
    let _ = write!(
        out,
        "{MAKE_ROOM}{SAVE_CURSOR}{INSERT_ROW}{line}{RESTORE_CURSOR_ONE_ROW_LOWER}{BELL}"
    );
    let _ = out.flush();
}
