//! Times the real `hangman` program's start-up and save on large files, beside bare reads and writes.

mod support;

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use support::{median, time};

const RUNS: usize = 11;

/// Prints a row of medians for each size of file.
fn main() {
    println!("players  start-up  per player  bare read      save  per player  bare write");
    for players in [25_000, 100_000, 400_000] {
        let folder = tempfile::tempdir().unwrap();
        let rows = (1..players).map(|n| format!("player {n},\"secret, {n}\",{n}\n"));
        let text: String = rows.chain(["Ann,pw,0\n".to_string()]).collect();
        fs::write(folder.path().join("hangmanPlayers.txt"), &text).unwrap();
        fs::write(folder.path().join("hangmanwords.txt"), "a").unwrap();

        let runs: Vec<_> = (0..RUNS).map(|_| run(folder.path(), &text)).collect();
        let [start, save, read, write] =
            [0, 1, 2, 3].map(|column| median(runs.iter().map(|run| run[column])));
        let (start_each, save_each) = (start / players, save / players);
        println!(
            "{players:7} {start:9.1?} {start_each:11.2?} {read:10.1?} \
             {save:9.1?} {save_each:11.2?} {write:11.1?}"
        );
    }
}

/// Times one start-up, one save, and a bare read and synced write of the same text.
fn run(folder: &Path, text: &str) -> [Duration; 4] {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hangman"));
    command
        .current_dir(folder)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let launched = Instant::now();
    let mut game = command.spawn().unwrap();
    let mut keyboard = game.stdin.take().unwrap();
    let mut screen = BufReader::new(game.stdout.take().unwrap()).lines();
    let mut step = |keys: &str, until: &str| {
        keyboard.write_all(keys.as_bytes()).unwrap();
        assert!(screen.any(|line| line.unwrap() == until), "no {until}");
    };
    step("", "3) Quit");
    let start = launched.elapsed();
    step("2\nAnn\npw\n", "Word: *");
    let save = time(|| step("a\n", "Saved."));
    step("n\n3\n", "Goodbye!");
    assert!(game.wait().unwrap().success());

    let copy = folder.join("copy.txt");
    let write = time(|| {
        let mut file = File::create(&copy).unwrap();
        file.write_all(text.as_bytes()).unwrap();
        file.sync_all().unwrap();
    });
    let read = time(|| drop(fs::read_to_string(&copy).unwrap()));
    [start, save, read, write]
}
