//! What the client adds on a terminal, and what it must leave as it found it.

use crate::classroom::{CLIENT, Classroom};
use crate::support::terminal::Terminal;

fn at_the_password(class: &Classroom, script: &str) -> Terminal {
    let mut terminal = Terminal::start(class.folder.0.path(), CLIENT, script);
    terminal.on("configuration file? ", "\n");
    terminal.on("Username: ", "Ann\n");
    terminal
}

/// What the screen shows of the password, and after one miss.
fn play(script: &str) -> (String, String) {
    let class = Classroom::new();
    let mut terminal = at_the_password(&class, script);
    terminal.on("Password: ", "sesame\n");
    let password = terminal.on("new account? ", "yes\n");
    assert!(terminal.on("above? ", "yes\n").starts_with("yes\n"));
    terminal.on("join a game? ", "1\nG\n1\n1\nz\n");
    terminal.screen.expect("not in the secret word.");
    (password, terminal.on("You have 6", ""))
}

#[test]
fn there_is_a_gallows_the_letters_tried_and_a_hidden_password() {
    let (password, board) = play("exec \"$0\"");
    assert!(password.starts_with("\nNo account exists"), "{password}");
    let gallows = "  +---+\n  |   |\n  |\n  |\n  |\n==+======\n";
    let expected = format!("\n\n{gallows}\nSecret Word: _ _ _ _ _ _ _ _\nLetters tried: Z\n");
    assert_eq!(board, expected);
}

#[test]
fn plain_prints_the_assignments_text_alone() {
    let (password, board) = play("exec \"$0\" --plain");
    assert!(password.starts_with("sesame\n"), "{password}");
    assert_eq!(board, "\n\nSecret Word: _ _ _ _ _ _ _ _\n");
}

#[test]
fn no_color_drops_only_the_picture() {
    let (password, board) = play("NO_COLOR=1 exec \"$0\"");
    assert!(!password.contains("sesame"));
    assert_eq!(
        board,
        "\n\nSecret Word: _ _ _ _ _ _ _ _\nLetters tried: Z\n"
    );
}

#[test]
fn ctrl_c_at_the_password_gives_the_echo_back() {
    let class = Classroom::new();
    let script = r#"trap : INT; old=$(stty -g); "$0"
        until [ "$(stty -g)" = "$old" ]; do sleep 0.02; done; echo restored"#;
    let mut terminal = at_the_password(&class, script);
    terminal.on("Password: ", "ses\x03");
    assert!(!terminal.on("restored", "").contains("ses"));
}
