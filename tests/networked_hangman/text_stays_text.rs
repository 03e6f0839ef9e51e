//! Quotes, SQL, terminal escapes and line breaks, wherever a player can put them.

use crate::bot::Bot;
use crate::server_output::log_up_to;
use crate::test_server::TestServer;

const HOSTILE: &str = "'); DROP TABLE results; -- \"\\\t\x1b[2J\r\u{85}\u{2028}\0%0A";
const ESCAPED: &str = r#"'); DROP TABLE results; -- "\\t\u{1b}[2J\r\u{85}\u{2028}\u{0}%0A"#;

fn has_no_controls(text: &str) -> bool {
    !text.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{2028}')
}

/// Checks that such an account comes back the same, and is not confused with how it is shown.
pub fn check_accounts(server: TestServer) -> TestServer {
    let mut bot = Bot::greeted(server.port);
    bot.log_in(HOSTILE, HOSTILE);
    bot.play_solo("traveler");
    let server = server.crash_and_restart(&[]);
    let log_in = |user, password| Bot::greeted(server.port).log_in(user, password);
    assert_eq!(log_in(HOSTILE, HOSTILE), "WELCOME→1→0");
    assert_eq!(log_in(HOSTILE, ESCAPED), "REFUSED→wrong-password");
    assert_eq!(log_in(ESCAPED, ESCAPED), "WELCOME→0→0");
    server
}

#[test]
fn in_the_store_file() {
    let stored = check_accounts(TestServer::new())
        .folder
        .read("accounts.txt");
    assert_eq!(stored.lines().count(), 4, "{stored}");
    assert!(has_no_controls(&stored.replace('\t', " ")));
}

#[test]
fn in_the_log_and_on_every_screen() {
    let mut server = TestServer::new();
    let mut mallory = server.client();
    mallory.answer(&[HOSTILE, HOSTILE, "y", "y", "1", HOSTILE, "2", "2", HOSTILE]);
    mallory.out.expect("Waiting for 1 other user");
    let mut bob = server.player("Bob");
    let bobs = bob.answer(&["2", HOSTILE, "2", "traveler"]).ended().out;
    assert!(bobs.contains(&format!("User {ESCAPED} is in the game.\n")));
    assert!(bobs.contains(&format!("{ESCAPED} has guessed the word ‘{ESCAPED}’.\n")));
    assert!(has_no_controls(&bobs) && has_no_controls(&mallory.ended().out));

    let log = log_up_to(&mut server, "wins game");
    assert!(log.contains(&format!(
        "{ESCAPED} - created an account with password {ESCAPED}."
    )));
    assert!(log.contains(&format!("{ESCAPED} Bob - guessed word traveler.")));
    assert!(has_no_controls(&server.process.out.whole()));
}
