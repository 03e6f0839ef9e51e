//! Quotes, SQL, terminal escapes and line breaks, wherever a player can put them.

use crate::bot::Bot;
use crate::classroom::Classroom;
use crate::server_output::log_up_to;

const NASTY: &str = "'); DROP TABLE results; -- \"\\\t\x1b[2J\r\u{85}\u{2028}\0%0A";
const SHOWN: &str = r#"'); DROP TABLE results; -- "\\t\u{1b}[2J\r\u{85}\u{2028}\u{0}%0A"#;

fn has_no_controls(text: &str) -> bool {
    !text.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{2028}')
}

/// Checks that such an account comes back the same, and is not confused with how it is shown.
pub fn check_accounts(class: Classroom) -> Classroom {
    let mut bot = Bot::greeted(class.port);
    bot.log_in(NASTY, NASTY);
    bot.play_solo("traveler");
    let class = class.crash_and_restart(&[]);
    let log_in = |user, password| Bot::greeted(class.port).log_in(user, password);
    assert_eq!(log_in(NASTY, NASTY), "WELCOME→1→0");
    assert_eq!(log_in(NASTY, SHOWN), "REFUSED→wrong-password");
    assert_eq!(log_in(SHOWN, SHOWN), "WELCOME→0→0");
    class
}

#[test]
fn in_the_store_file() {
    let stored = check_accounts(Classroom::new()).folder.read("accounts.txt");
    assert_eq!(stored.lines().count(), 4, "{stored}");
    assert!(has_no_controls(&stored.replace('\t', " ")));
}

#[test]
fn in_the_log_and_on_every_screen() {
    let mut class = Classroom::new();
    let mut mallory = class.client();
    mallory.answer(&[NASTY, NASTY, "y", "y", "1", NASTY, "2", "2", NASTY]);
    mallory.out.expect("Waiting for 1 other user");
    let mut bob = class.player("Bob");
    let bobs = bob.answer(&["2", NASTY, "2", "traveler"]).ended().out;
    assert!(bobs.contains(&format!("User {SHOWN} is in the game.\n")));
    assert!(bobs.contains(&format!("{SHOWN} has guessed the word ‘{SHOWN}’.\n")));
    assert!(has_no_controls(&bobs) && has_no_controls(&mallory.ended().out));

    let log = log_up_to(&mut class, "wins game");
    assert!(log.contains(&format!(
        "{SHOWN} - created an account with password {SHOWN}."
    )));
    assert!(log.contains(&format!("{SHOWN} Bob - guessed word traveler.")));
    assert!(has_no_controls(&class.server.out.whole()));
}
