//! Grading criteria: Server Output.

use std::process::Command;

use crate::bot::Bot;
use crate::classroom::{Classroom, Folder, SERVER};
use crate::support::process::{Output, Process};

/// Stops the server once it has logged `last`, checks each timestamp, and returns what follows each.
pub fn log_up_to(class: &mut Classroom, last: &str) -> Vec<String> {
    class.server.out.expect(last);
    class.server.kill();
    let out = class.server.out.whole();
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
    let mut class = Classroom::new();
    let [mut ann, mut bob, mut cy] = class.game(["Ann", "Bob", "Cy"]);
    class.bot("Di");
    let mut di = Bot::greeted(class.port);
    di.log_in("Di", "oops");
    di.log_in("Di", "pw");
    for request in ["START→g", "JOIN→G", "JOIN→H"] {
        di.ask(request);
    }
    ann.send("LETTER→E");
    bob.until("TURN→you");
    bob.send("LETTER→z");
    cy.until("TURN→you");
    cy.send("WORD→trawler");
    ann.until("TURN→you");
    ann.send("WORD→traveler");
    ann.until("OVER");

    let mut expected = String::new();
    let creation = |name| include_str!("transcripts/log_of_a_new_account.txt").replace("{}", name);
    expected.extend(["Ann", "Bob", "Cy"].map(creation));
    expected += &include_str!("transcripts/log_of_a_game.txt").replace("{}\n", &creation("Di"));
    assert_eq!(
        log_up_to(&mut class, "wins game"),
        expected.lines().collect::<Vec<_>>()
    );
}

#[test]
fn a_solo_win_names_no_losers() {
    let mut class = Classroom::new();
    class.bot("Ann").play_solo("traveler");
    let last = log_up_to(&mut class, "wins game").pop().unwrap();
    assert_eq!(last, "Solo Ann - traveler is correct. Ann wins game.");
}

#[test]
fn redact_masks_every_password() {
    let folder = Folder::new();
    folder.set("DBPassword", "hush1");
    let mut class = Classroom::in_folder(folder, &["--redact"]);
    Bot::greeted(class.port).log_in("Ann", "hush2");
    let log = log_up_to(&mut class, "has record");
    assert_eq!(log[2], "Ann - created an account with password ********.");
    assert!(!class.server.out.whole().contains("hush"));
}

#[test]
fn letting_other_machines_in_implies_redact() {
    let folder = Folder::new();
    // The bad address stops the server before it accepts anyone.
    folder.set("DBConnection", "mysql://me:hush1@db?password=hush2");
    folder.set("DBPassword", "hush3");
    let ended = folder.run(SERVER, &["--bind", "0.0.0.0"]).ended();
    assert!(ended.out.ends_with("and password ********.\n"), "{ended:?}");
    assert!(!format!("{ended:?}").contains("hush"), "{ended:?}");
}

#[test]
fn a_log_that_nobody_reads_stalls_no_game() {
    let folder = Folder::new();
    let mut server = Command::new(SERVER);
    let (unread, log) = std::io::pipe().unwrap();
    server
        .args(["--config", "config.txt"])
        .current_dir(&folder.0);
    let mut class = Classroom::around(Process::start_with_output(&mut server, log), folder);
    let mut ann = class.bot("Ann");
    for _ in 0..3000 {
        assert_eq!(ann.ask(&format!("JOIN→{:100}", "G")), "REFUSED→no-game");
    }
    assert_eq!(ann.play_solo("traveler")[0], "RIGHT→you→traveler");

    let _log = Output::collect(unread);
    class
        .server
        .err
        .expect("The output was stuck, so the log skips ");
}
