//! What only the file store faces: half-written lines, editors, other files, a second server.

use std::fs;

use tempfile::NamedTempFile;

use super::{hash, result};
use crate::hangman::networked::accounts::file::FileStore;
use crate::hangman::networked::accounts::{Store, StoreError};
use crate::hangman::networked::player::Outcome::{Loss, Win};
use crate::hangman::networked::player::user;

/// Format 1, exactly. Every later release must still open this.
fn sample() -> String {
    format!(
        "hangman accounts, format 1\n\
         account\tZoë%09%25\t{}\n\
         result\tZoë%09%25\t7\twin\n\
         result\tZoë%09%25\t8\tloss\n",
        hash(1)
    )
}

const NAME: &str = "Zoë\t%";

fn open(bytes: impl AsRef<[u8]>) -> (NamedTempFile, Result<FileStore, StoreError>) {
    let file = NamedTempFile::new().unwrap();
    fs::write(&file, bytes).unwrap();
    let store = FileStore::open(file.path());
    (file, store)
}

fn fill(store: &FileStore) {
    store.create(&user(NAME), &hash(1)).unwrap();
    let results = [result(7, NAME, Win), result(8, NAME, Loss)];
    store.add_results(&results).unwrap();
}

#[test]
fn a_file_cut_at_any_byte_keeps_its_whole_lines_and_can_be_added_to() {
    let sample = sample();
    let end_of_win = sample.find("win\n").unwrap() + "win".len();
    for cut in 0..=sample.len() {
        let (file, store) = open(&sample.as_bytes()[..cut]);
        let store = store.unwrap();
        let wins = store.record(&user(NAME)).unwrap().wins;
        assert_eq!(wins, u64::from(cut >= end_of_win), "cut at {cut}");
        fill(&store);
        drop(store);
        assert_eq!(fs::read_to_string(&file).unwrap(), sample, "cut at {cut}");
    }
}

#[test]
fn a_file_saved_by_notepad_reads_the_same() {
    let saved = format!("\u{feff}{}\r\n", sample().replace('\n', "\r\n"));
    let record = open(saved).1.unwrap().record(&user(NAME)).unwrap();
    assert_eq!((record.wins, record.losses), (1, 1));
}

#[test]
fn a_file_that_cannot_be_understood_is_named_by_line_and_left_alone() {
    let twice = sample() + sample().lines().nth(1).unwrap();
    for (text, expected) in [
        ("apple".to_string(), ":1: this is not an accounts file"),
        (sample().replace("format 1", "format 2"), ":1: format 2"),
        (sample().replace("win", "draw"), ":3: this line cannot be"),
        (sample() + &"x".repeat(5000), ":5: this line cannot be"),
        (twice, ":5: Zoë\t% already has an account"),
    ] {
        let (file, store) = open(&text);
        let error = store.err().unwrap().to_string();
        assert!(error.contains(expected), "{error}");
        assert_eq!(fs::read_to_string(&file).unwrap(), text);
    }
}

#[test]
fn a_second_server_cannot_open_the_file() {
    let (file, _first) = open(sample());
    let error = FileStore::open(file.path()).err().unwrap().to_string();
    assert!(error.ends_with("another server is using it"), "{error}");
}
