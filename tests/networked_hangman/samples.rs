//! The assignment's two sample runs, to the letter, and the example in the protocol's documentation.
//! In a transcript, what the player types stands between `«` and `»`.

use crate::bot::Bot;
use crate::classroom::{CLIENT, Classroom, Folder};
use crate::support::process::Process;

/// Starts a client, types the transcript's answers, and returns what it should print in all.
fn perform(class: &Classroom, database: &str, transcript: &str) -> (Process, String) {
    let transcript = include_str!("transcripts/connecting.txt").to_string() + transcript;
    let transcript = transcript.replace("{port}", &class.port.to_string());
    let transcript = transcript.replace("{database}", database);
    let parts: Vec<_> = transcript.split(['«', '»']).collect();
    let typed: Vec<_> = parts.iter().copied().skip(1).step_by(2).collect();
    let mut client = class.folder.launch(CLIENT, &[]);
    client.answer(&typed);
    (client, parts.into_iter().step_by(2).collect())
}

fn check((mut client, expected): (Process, String)) {
    let ended = client.ended();
    assert_eq!(ended.out, expected);
    assert_eq!((ended.code, ended.err.as_str()), (Some(0), ""));
}

/// The second sample follows from the first, once Joe has lost 15 games.
pub fn play_both(class: &Classroom, database: &str) {
    check(perform(
        class,
        database,
        include_str!("transcripts/solo.txt"),
    ));

    let mut joe = Bot::greeted(class.port);
    joe.log_in("Joe", "Bruin");
    for _ in 0..15 {
        joe.play_solo("wrong");
    }

    let mut tommy = perform(class, database, include_str!("transcripts/host.txt"));
    tommy.0.out.expect("Waiting for 1 other user to join...");
    check(perform(
        class,
        database,
        include_str!("transcripts/guest.txt"),
    ));
    check(tommy);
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
