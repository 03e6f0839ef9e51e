//! The assignment's two sample runs, to the letter, and the example in the protocol's documentation.

use crate::bot::Bot;
use crate::classroom::{CLIENT, Classroom, Folder};
use crate::support::transcript::TranscriptRun;

/// The second sample follows from the first, once Joe has lost 15 games.
pub fn play_both(class: &Classroom, database: &str) {
    let opening = include_str!("transcripts/connecting.txt")
        .replace("{port}", &class.port.to_string())
        .replace("{database}", database);
    let perform =
        |rest| TranscriptRun::start(class.folder.launch(CLIENT, &[]), &(opening.clone() + rest));
    perform(include_str!("transcripts/solo.txt")).check();

    let mut joe = Bot::greeted(class.port);
    joe.log_in("Joe", "Bruin");
    for _ in 0..15 {
        joe.play_solo("wrong");
    }

    let mut tommy = perform(include_str!("transcripts/host.txt"));
    tommy
        .process
        .out
        .expect("Waiting for 1 other user to join...");
    perform(include_str!("transcripts/guest.txt")).check();
    tommy.check();
}

#[test]
fn the_single_player_and_two_player_samples_play_to_the_letter() {
    play_both(&Classroom::new(), "file:accounts.txt");
}

#[test]
fn the_documented_conversation_is_what_the_server_says() {
    let folder = Folder::new();
    folder.write("hangmanwords.txt", "tree");
    let class = Classroom::in_folder(folder, &[]);
    let mut bot = Bot::mute(class.port);
    let mut heard = Vec::new();
    for line in include_str!("../../docs/hangman-protocol.md").lines() {
        if let Some(request) = line.strip_prefix("> ") {
            bot.send(request);
        } else if let Some(message) = line.strip_prefix("< ") {
            bot.expect(&[message]);
            heard.push(message);
        }
    }
    assert_eq!(heard.last(), Some(&"OVER"));
}
