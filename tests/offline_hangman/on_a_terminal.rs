//! Tests on a real terminal: hidden passwords, getting the echo back, special keys and long messages.

use std::fs;

use crate::support::process::send_signal;
use crate::support::terminal::{DEFINE_MODE, Terminal};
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
        assert!(terminal.on("Yes", "").starts_with("a\n"));
    }
}

/// Scripts that act as the `stty` of another system. `$REAL_STTY` is this system's.
const STAND_INS_FOR_STTY: [&str; 2] = [
    // macOS sets the flag PENDIN by itself, so two readings of one mode can differ.
    r#"case $1 in
        -g) echo "$("$REAL_STTY" -g)/$$" ;;
        -a) "$REAL_STTY" -a; if mkdir read-once 2>&-; then echo -pendin; else echo pendin; fi ;;
        */*) "$REAL_STTY" "${1%/*}" ;;
        *) "$REAL_STTY" "$@" ;;
    esac"#,
    // Ubuntu 25.10 refuses the output of its own `-g`.
    r#"case $1 in *:*) exit 1 ;; esac; "$REAL_STTY" "$@""#,
];

#[test]
fn the_echo_comes_back_after_every_way_out_of_a_password_with_any_stty() {
    let game = r#"sh -c 'echo "pid $$."; PATH="$PWD:$PATH" exec "$0"' "$0""#;
    let script = format!(
        "export REAL_STTY=$(command -v stty); chmod +x stty; trap : INT; {DEFINE_MODE}; {game}
        until mode | grep -q ' echo '; do sleep 0.02; done; echo restored"
    );
    // Enter, Ctrl-D, Ctrl-C, and `kill -9`.
    for keys in ["pw\n\n3\n", "\x04", "\x03", ""] {
        for stand_in in STAND_INS_FOR_STTY {
            let folder = TestFolder::with_players(TWO_PLAYERS);
            fs::write(folder.file("stty"), format!("#!/bin/sh\n{stand_in}")).unwrap();
            let mut terminal = Terminal::start(folder.path(), HANGMAN, &script);
            terminal.screen.expect("pid ");
            let pid = terminal.screen.expect(".");
            terminal.on("Select an option: ", "2\nAnn\n");
            assert!(!terminal.on("Password: ", keys).contains("stty"));
            if keys.is_empty() {
                send_signal("KILL", pid);
            }
            terminal.screen.expect("restored");
        }
    }
}

#[test]
fn a_line_with_a_special_key_is_asked_for_again_at_no_cost() {
    for script in ["exec \"$0\"", "exec \"$0\" --plain"] {
        let folder = TestFolder::with_players(TWO_PLAYERS);
        let mut terminal = Terminal::start(folder.path(), HANGMAN, script);
        // Up, Home, Delete, Ctrl-A, and a Left that Backspace has only partly erased.
        for (question, mistake, answer) in [
            ("Select an option: ", "\x1b[A1\n", "1\n"),
            ("to go back): ", "o\x1bOHB\n", "Bo\n"),
            ("Password: ", "pww\x1b[3~\n", "pw\n"),
            ("Password again: ", "w\x01p\n", "pw\n"),
            ("Guess a letter: ", "z\x1b[D\x7f\x7f\n", "a\n"),
        ] {
            terminal.on(question, mistake);
            terminal.screen.expect("an arrow key");
            terminal.on(question, answer);
        }
        let tried = if script.contains("plain") {
            "tried: a\n"
        } else {
            "28mHits: a\x1b[0m\n"
        };
        assert!(terminal.on("guesses left: 6", "").contains(tried));
        assert!(folder.read_players_file().ends_with("Bo,pw,0\n"));
    }
}

#[test]
fn a_long_message_is_wrapped_unless_plain_is_asked_for() {
    for (script, ending) in [
        ("exec \"$0\"", "make up a\nnew one.\n"),
        ("exec \"$0\" --plain", "make up a new one.\n"),
    ] {
        let folder = TestFolder::with_players(TWO_PLAYERS);
        let mut terminal = Terminal::start(folder.path(), HANGMAN, script);
        terminal.on("Select an option: ", "1\n");
        let shown = terminal.on("New login name", "");
        assert!(shown.ends_with(ending), "{shown}");
    }
}
