//! The assignment's two sample runs, to the letter, and the example in the protocol's documentation.

use crate::bot::Bot;
use crate::support::transcript::TranscriptRun;
use crate::test_server::{CLIENT, TestFolder, TestServer};

/// The second sample follows from the first, once Joe has lost 15 games.
pub fn play_both(server: &TestServer, database: &str) {
    let opening = include_str!("transcripts/connecting.txt")
        .replace("{port}", &server.port.to_string())
        .replace("{database}", database);
    let run_client =
        |rest| TranscriptRun::start(server.folder.launch(CLIENT, &[]), &(opening.clone() + rest));
    run_client(include_str!("transcripts/solo.txt")).check();

    let mut joe = Bot::greeted(server.port);
    joe.log_in("Joe", "Bruin");
    for _ in 0..15 {
        joe.play_solo("wrong");
    }

    let mut tommy = run_client(include_str!("transcripts/host.txt"));
    tommy
        .process
        .out
        .expect("Waiting for 1 other user to join...");
    run_client(include_str!("transcripts/guest.txt")).check();
    tommy.check();
}

#[test]
fn the_single_player_and_two_player_samples_play_to_the_letter() {
    play_both(&TestServer::new(), "file:accounts.txt");
}

#[test]
fn the_documented_conversation_is_what_the_server_says() {
    let folder = TestFolder::new();
    folder.write("hangmanwords.txt", "tree");
    let server = TestServer::in_folder(folder, &[]);
    let mut bot = Bot::connect(server.port);
    let mut received = Vec::new();
    for line in include_str!("../../docs/hangman-protocol.md").lines() {
        if let Some(request) = line.strip_prefix("> ") {
            bot.send(request);
        } else if let Some(message) = line.strip_prefix("< ") {
            bot.expect(&[message]);
            received.push(message);
        }
    }
    assert_eq!(received.last(), Some(&"OVER"));
}
