//! What the client adds on a terminal, and what it must leave as it found it.

use std::net::TcpListener;

use crate::bot::Bot;
use crate::support::terminal::{DEFINE_MODE, Terminal};
use crate::test_server::{CLIENT, TestFolder, TestServer};

const GALLOWS: &str = "  +---+\n  |   |\n  |\n  |\n  |\n==+======\n";

fn at_the_password(server: &TestServer, script: &str) -> Terminal {
    let mut terminal = Terminal::start(server.folder.path(), CLIENT, script);
    terminal.on("configuration file? ", "\n");
    terminal.on("Username: ", "Ann\n");
    terminal
}

/// What the screen shows of the password, and after one miss.
fn play(script: &str, is_password_repeated: bool) -> (String, String) {
    let server = TestServer::new();
    let mut terminal = at_the_password(&server, script);
    terminal.on("Password: ", "sesame\n");
    let password = terminal.on("new account? ", "yes\n");
    assert!(terminal.on("above? ", "yes\n").starts_with("yes\n"));
    if is_password_repeated {
        terminal.on("password again: ", "sesame\n");
    }
    terminal.on("join a game? ", "1\nG\n1\n1\nz\n");
    terminal.screen.expect("not in the secret word.");
    (password, terminal.on("You have 6", ""))
}

#[test]
fn there_is_a_gallows_the_letters_tried_and_a_hidden_password() {
    let (password, board) = play("exec \"$0\"", true);
    assert!(password.starts_with("\nNo account exists"), "{password}");
    let misses = "\x1b[1;38;5;160mMisses: Z\x1b[0m";
    let expected = format!("\x1b[0m\n\n{GALLOWS}\nSecret Word: _ _ _ _ _ _ _ _\n{misses}\n");
    assert_eq!(board, expected);
}

#[test]
fn plain_prints_the_assignments_text_alone() {
    let (password, board) = play("exec \"$0\" --plain", false);
    assert!(password.starts_with("sesame\n"), "{password}");
    assert_eq!(board, "\n\nSecret Word: _ _ _ _ _ _ _ _\n");
}

#[test]
fn no_color_drops_only_the_colour() {
    let (password, board) = play("NO_COLOR=1 exec \"$0\"", true);
    assert!(!password.contains("sesame"));
    assert_eq!(
        board,
        format!("\n\n{GALLOWS}\nSecret Word: _ _ _ _ _ _ _ _\nMisses: Z\n")
    );
}

#[test]
fn ctrl_c_at_the_password_gives_the_echo_back() {
    let server = TestServer::new();
    let script = r#"trap : INT; old=$(mode); "$0"
        until [ "$(mode)" = "$old" ]; do sleep 0.02; done; echo restored"#;
    let mut terminal = at_the_password(&server, &format!("{DEFINE_MODE}; {script}"));
    terminal.on("Password: ", "ses\x03");
    assert!(!terminal.on("restored", "").contains("ses"));
}

#[test]
fn lines_typed_out_of_turn_are_refused_and_never_become_a_move() {
    let server = TestServer::new();
    let mut ann = at_the_password(&server, "exec \"$0\"");
    ann.on("Password: ", "pw\ny\ny\npw\n1\nG\n2\n");
    ann.screen.expect("Waiting for 1");
    let mut bob = server.bot("Bob");
    bob.join("G");
    ann.on("What would you like to do? ", "1\na\n");
    ann.on("Waiting for Bob", "2\nhello?\n");
    ann.screen.expect("It is not your turn.");
    ann.screen.expect("It is not your turn.");
    bob.read_until("TURN→you");
    bob.send("LETTER→e");
    ann.on("What would you like to do? ", "2\ntraveler\n");
    ann.screen.expect("You win!");
}

#[test]
fn news_does_not_interrupt_a_half_typed_word() {
    // The test plays the server, so that a `PONG` can prove when the client has had the news.
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let folder = TestFolder::new();
    folder.set("ServerPort", listener.local_addr().unwrap().port());
    let mut ann = Terminal::start(folder.path(), CLIENT, "exec \"$0\" --config config.txt");
    let mut server = Bot::from_socket(listener.accept().unwrap().0);
    server.ask("HANGMAN→1");
    ann.on("Username: ", "Ann\n");
    server.read_until("USER");
    server.send("OK");
    ann.on("Password: ", "pw\n2\n");
    server.read_until("PASS");
    server.send("RESUMED→0→0\nTURN→you→____→→7");

    ann.on("secret word? ", "tr");
    assert_eq!(server.ask("DROPPED→Bob→60\nPING"), "PONG");
    ann.on("", "ee\n");
    server.expect(&["WORD→tree"]);
    assert_eq!(ann.on("Bob has lost the connection", ""), "tree\n\n");
}
