//! Passwords on a real terminal.

use crate::desk::{Desk, HANGMAN, TWO_PLAYERS};
use crate::support::terminal::Terminal;

#[test]
fn passwords_are_hidden_unless_plain_is_asked_for() {
    for (script, shown) in [("exec \"$0\"", "\n"), ("exec \"$0\" --plain", "sesame\n")] {
        let desk = Desk::with(TWO_PLAYERS);
        let mut terminal = Terminal::start(desk.0.path(), HANGMAN, script);
        terminal.on("Select an option: ", "1\nBo\n");
        terminal.on("Password: ", "sesame\n");
        assert_eq!(terminal.on("Password again: ", "sesame\n"), shown);
        assert_eq!(terminal.on("Saved.", ""), shown);
        terminal.on("Guess a letter: ", "a\n");
        assert_eq!(terminal.on("Yes", ""), "a\n");
    }
}
