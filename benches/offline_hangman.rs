//! Measures how long the real `hangman` program takes to start and to save, with large players
//! files. For comparison, it also measures a bare read and a bare write: the same text is read or
//! written with no other work.

mod support;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use support::{median, time};

/// How many times each size of file is measured.
const RUNS: usize = 11;

/// The times measured in one run.
struct Timings {
    start_up: Duration,
    save: Duration,
    bare_read: Duration,
    bare_write: Duration,
}

/// Prints a row of median times for each size of file.
fn main() {
    println!("players  start-up  per player  bare read      save  per player  bare write");
    for players in [25_000, 100_000, 400_000] {
        let folder = tempfile::tempdir().unwrap();
        let text = players_file_text(players);
        fs::write(folder.path().join("hangmanPlayers.txt"), &text).unwrap();
        // The only word is "a", so one guess wins a round.
        fs::write(folder.path().join("hangmanwords.txt"), "a").unwrap();

        let runs: Vec<Timings> = (0..RUNS).map(|_| measure(folder.path(), &text)).collect();
        let start_up = median(runs.iter().map(|run| run.start_up));
        let save = median(runs.iter().map(|run| run.save));
        let bare_read = median(runs.iter().map(|run| run.bare_read));
        let bare_write = median(runs.iter().map(|run| run.bare_write));
        let start_up_per_player = start_up / players;
        let save_per_player = save / players;
        println!(
            "{players:7} {start_up:9.1?} {start_up_per_player:11.2?} {bare_read:10.1?} \
             {save:9.1?} {save_per_player:11.2?} {bare_write:11.1?}"
        );
    }
}

/// The text of a players file with this many players. The last one is Ann.
fn players_file_text(players: u32) -> String {
    let mut text = String::new();
    for n in 1..players {
        text += &format!("player {n},\"secret, {n}\",{n}\n");
    }
    text + "Ann,pw,0\n"
}

/// Runs the game once in a folder, and then writes and reads a copy of the players file's `text`.
fn measure(folder: &Path, text: &str) -> Timings {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hangman"));
    command.current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let launched_at = Instant::now();
    let mut game = command.spawn().unwrap();
    let mut input = game.stdin.take().unwrap();
    let mut output = BufReader::new(game.stdout.take().unwrap()).lines();
    let mut type_and_wait_for = |typed: &str, expected_line: &str| {
        input.write_all(typed.as_bytes()).unwrap();
        let found = output.any(|line| line.unwrap() == expected_line);
        assert!(found, "no {expected_line}");
    };
    // Start-up has finished when the last line of the start menu appears.
    type_and_wait_for("", "3) Quit");
    let start_up = launched_at.elapsed();
    // Log in, win a round, and quit.
    type_and_wait_for("2\nAnn\npw\n", "Word: *");
    let save = time(|| type_and_wait_for("a\n", "Saved."));
    type_and_wait_for("n\n3\n", "Goodbye!");
    assert!(game.wait().unwrap().success());

    let copy = folder.join("copy.txt");
    let bare_write = time(|| {
        let mut file = File::create(&copy).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        file.sync_all().unwrap();
    });
    let bare_read = time(|| {
        fs::read_to_string(&copy).unwrap();
    });
    Timings {
        start_up,
        save,
        bare_read,
        bare_write,
    }
}
