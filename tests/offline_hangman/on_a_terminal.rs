//! Tests that passwords are hidden on a real terminal.

use crate::support::terminal::Terminal;
use crate::test_folder::{HANGMAN, TWO_PLAYERS, TestFolder};

#[test]
fn passwords_are_hidden_unless_plain_is_asked_for() {
    // `$0` is the game. `echoed` is what the terminal prints when the password is typed.
    for (script, echoed) in [("exec \"$0\"", "\n"), ("exec \"$0\" --plain", "sesame\n")] {
        let folder = TestFolder::with_players(TWO_PLAYERS);
        let mut terminal = Terminal::start(folder.path(), HANGMAN, script);
        terminal.on("Select an option: ", "1\nBo\n");
        terminal.on("Password: ", "sesame\n");
        assert_eq!(terminal.on("Password again: ", "sesame\n"), echoed);
        assert_eq!(terminal.on("Saved.", ""), echoed);
        // After the password, typing is visible again.
        terminal.on("Guess a letter: ", "a\n");
        assert_eq!(terminal.on("Yes", ""), "a\n");
    }
}
