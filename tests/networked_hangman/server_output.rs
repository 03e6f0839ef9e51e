//! Grading criteria: Server Output.

use std::process::Command;

use crate::bot::Bot;
use crate::support::process::{Output, Process};
use crate::test_server::{SERVER, TestFolder, TestServer};

/// Stops the server once it has logged `last`, checks each timestamp, and returns what follows each.
pub fn log_up_to(server: &mut TestServer, last: &str) -> Vec<String> {
    server.process.out.expect(last);
    server.process.kill();
    let out = server.process.out.whole();
    let (_, log) = out.split_once("database...Connected!\n").unwrap();
    let without_time = |line: &str| {
        let (time, rest) = line.split_once(' ').unwrap();
        let shape = time.replace(|c: char| c.is_ascii_digit(), "0");
        assert_eq!(shape, "00:00:00.000", "{line}");
        rest.to_string()
    };
    log.lines().map(without_time).collect()
}

#[test]
fn all_twenty_lines_are_logged_in_order_with_the_time() {
    let mut server = TestServer::new();
    let [mut ann, mut bob, mut cy] = server.game(["Ann", "Bob", "Cy"]);
    server.bot("Di");
    let mut di = Bot::greeted(server.port);
    di.log_in("Di", "oops");
    di.log_in("Di", "pw");
    for request in ["START→g", "JOIN→G", "JOIN→H"] {
        di.ask(request);
    }
    ann.send("LETTER→E");
    bob.read_until("TURN→you");
    bob.send("LETTER→z");
    cy.read_until("TURN→you");
    cy.send("WORD→trawler");
    ann.read_until("TURN→you");
    ann.send("WORD→traveler");
    ann.read_until("OVER");

    let mut expected = String::new();
    let creation = |name| include_str!("transcripts/log_of_a_new_account.txt").replace("{}", name);
    expected.extend(["Ann", "Bob", "Cy"].map(creation));
    expected += &include_str!("transcripts/log_of_a_game.txt").replace("{}\n", &creation("Di"));
    assert_eq!(
        log_up_to(&mut server, "wins game"),
        expected.lines().collect::<Vec<_>>()
    );
}

#[test]
fn a_solo_win_names_no_losers() {
    let mut server = TestServer::new();
    server.bot("Ann").play_solo("traveler");
    let last = log_up_to(&mut server, "wins game").pop().unwrap();
    assert_eq!(last, "Solo Ann - traveler is correct. Ann wins game.");
}

#[test]
fn redact_masks_every_password() {
    let folder = TestFolder::new();
    folder.set("DBPassword", "hush1");
    let mut server = TestServer::in_folder(folder, &["--redact"]);
    Bot::greeted(server.port).log_in("Ann", "hush2");
    let log = log_up_to(&mut server, "has record");
    assert_eq!(log[2], "Ann - created an account with password ********.");
    assert!(!server.process.out.whole().contains("hush"));
}

#[test]
fn hide_words_keeps_the_secret_word_out_of_every_line() {
    let mut server = TestServer::with_args(&["--hide-words"]);
    let [mut ann] = server.game(["Ann"]);
    for request in ["LETTER→e", "LETTER→z", "WORD→Traveler"] {
        ann.send(request);
    }
    let log = log_up_to(&mut server, "wins game").join("\n");
    assert!(!log.to_lowercase().contains("traveler"), "{log}");
    assert!(log.contains("Secret word is ********.") && log.contains("z is not in ********."));
}

#[test]
fn letting_other_machines_in_implies_redact() {
    let folder = TestFolder::new();
    // The bad address stops the server before it accepts anyone.
    folder.set("DBConnection", "mysql://me:hush1@db?password=hush2");
    folder.set("DBPassword", "hush3");
    let ended = folder.run(SERVER, &["--bind", "0.0.0.0"]).ended();
    assert!(ended.out.ends_with("and password ********.\n"), "{ended:?}");
    assert!(!format!("{ended:?}").contains("hush"), "{ended:?}");
}

#[test]
fn a_log_that_nobody_reads_stalls_no_game() {
    let folder = TestFolder::new();
    let mut command = Command::new(SERVER);
    let (unread, log) = std::io::pipe().unwrap();
    command
        .args(["--config", "config.txt"])
        .current_dir(folder.path());
    let mut server =
        TestServer::from_process(Process::start_with_output(&mut command, log), folder);
    let mut ann = server.bot("Ann");
    for _ in 0..3000 {
        assert_eq!(ann.ask(&format!("JOIN→{:2000}", "G")), "REFUSED→no-game");
    }
    assert_eq!(ann.play_solo("traveler")[0], "RIGHT→you→traveler");

    let _log = Output::collect(unread);
    server
        .process
        .err
        .expect("The output was stuck, so the log skips ");
}

#[test]
fn a_log_for_a_projector_has_no_password() {
    let mut server = TestServer::with_accounts(&["--hide-words"]);
    server.bot("Ann");
    let shown = server
        .process
        .out
        .expect("trying to log in with password ********.");
    assert!(shown.contains("Database Password – ********"), "{shown}");
}
