//! Tests of the file store alone: half-written lines, edits, wrong files and a second server.

use std::fs;
use std::path::PathBuf;

use tempfile::TempDir;

use super::FileStore;
use super::journal::{Journal, Snapshot};
use crate::common::file_stamp::Stamp;
use crate::hangman::networked::accounts::tests::{hash, result};
use crate::hangman::networked::accounts::{Store, StoreError};
use crate::hangman::networked::player::Outcome::{Loss, Win};
use crate::hangman::networked::tests::user;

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

/// An accounts file in a folder of its own, where its lock files go too.
struct TestFile {
    path: PathBuf,
    folder: TempDir,
}

fn open(bytes: impl AsRef<[u8]>) -> (TestFile, Result<FileStore, StoreError>) {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("accounts.txt");
    fs::write(&path, bytes).unwrap();
    let store = FileStore::open(&path);
    (TestFile { path, folder }, store)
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
        assert_eq!(
            fs::read_to_string(&file.path).unwrap(),
            sample,
            "cut at {cut}"
        );
    }
}

#[test]
fn a_file_saved_by_notepad_reads_the_same() {
    let saved = format!("\u{feff}{}\r\n", sample().replace('\n', "\r\n"));
    let (_file, store) = open(saved);
    let record = store.unwrap().record(&user(NAME)).unwrap();
    assert_eq!((record.wins, record.losses), (1, 1));
}

#[test]
fn a_file_that_cannot_be_understood_is_named_by_line_and_left_alone() {
    let twice = sample() + &sample().lines().nth(1).unwrap().replace("$001", "$002");
    for (text, expected) in [
        ("apple".to_string(), ":1: this is not an accounts file"),
        (sample().replace("format 1", "format 2"), ":1: format 2"),
        (sample().replace("win", "draw"), ":3: this line cannot be"),
        (sample() + &"x".repeat(5000), ":5: this line cannot be"),
        (sample().replace('\n', "\r"), ":1: its lines end with CR"),
        (
            sample().replace('\t', " "),
            ":2: this line cannot be read; put tabs",
        ),
        (twice, ":5: Zoë\t% already has an account"),
    ] {
        let (file, store) = open(&text);
        let error = store.err().expect(expected).to_string();
        assert!(error.contains(expected), "{error}");
        assert_eq!(fs::read_to_string(&file.path).unwrap(), text);
    }
}

/// Changes the file in place, and again if the clock was too coarse to give it a new time.
fn edit(file: &TestFile, text: &str) {
    let before = Stamp::of_path(&file.path).unwrap();
    while before.matches(&file.path) {
        fs::write(&file.path, text).unwrap();
    }
}

/// Gives the name to another file, as `mv` does.
fn replace(file: &TestFile, text: &str) {
    let other = file.folder.path().join("other.txt");
    fs::write(&other, text).unwrap();
    fs::rename(other, &file.path).unwrap();
}

#[test]
fn an_edit_or_a_replacement_is_read_before_the_next_read_and_the_next_write() {
    let same_length = sample().replace("7\twin", "5\twin").replace("$001", "$002");
    let shorter = same_length.replace("\nresult\tZoë%09%25\t8\tloss\n", "");
    let longer = format!("{same_length}\n\n");
    for change in [edit, replace] {
        for (text, newline) in [(&same_length, ""), (&shorter, "\n"), (&longer, "")] {
            let (file, store) = open(sample());
            let store = store.unwrap();
            change(&file, text);
            store.add_results(&[result(7, NAME, Win)]).unwrap();
            let expected = format!("{text}{newline}result\tZoë%09%25\t7\twin\n");
            assert_eq!(fs::read_to_string(&file.path).unwrap(), expected);
            assert_eq!(store.password_hash(&user(NAME)).unwrap(), Some(hash(2)));
            change(&file, &sample());
            assert_eq!(store.password_hash(&user(NAME)).unwrap(), Some(hash(1)));
        }
    }
}

#[test]
fn a_bad_file_fails_every_request_and_is_left_alone_until_a_good_one_is_back() {
    let (file, store) = open(sample());
    let store = store.unwrap();
    for (text, expected) in [
        (None, "it is gone"),
        (Some(String::new()), "it is empty"),
        (Some(sample() + "resu"), ":5: this line is not complete"),
        (Some(sample() + "oops\n"), ":5: this line cannot be read"),
    ] {
        match &text {
            Some(text) => edit(&file, text),
            None => fs::remove_file(&file.path).unwrap(),
        }
        for error in [
            store.add_results(&[result(9, NAME, Win)]).unwrap_err(),
            store.create(&user("Bob"), &hash(2)).unwrap_err(),
            store.password_hash(&user(NAME)).unwrap_err(),
        ] {
            assert!(error.to_string().contains(expected), "{error}");
        }
        assert_eq!(fs::read_to_string(&file.path).ok(), text);
        replace(&file, &sample());
        assert_eq!(store.record(&user(NAME)).unwrap().wins, 1);
    }
}

/// Makes a change between a write and its sync, and checks that the write does not count.
fn assert_write_does_not_count(change: fn(&TestFile, &str)) {
    let (file, _) = open(sample());
    let (mut journal, Snapshot { stamp, .. }) = Journal::open(&file.path).unwrap();
    let unsynced = journal.append("\n", stamp.length).unwrap();
    change(&file, &sample());
    assert!(journal.sync(unsynced).is_err());
    let outdated = journal.append("\n", stamp.length + 1);
    assert!(outdated.and_then(|lines| journal.sync(lines)).is_err());
    assert!(
        fs::read_to_string(&file.path)
            .unwrap()
            .starts_with(&sample())
    );
}

#[test]
fn a_write_does_not_count_if_the_file_is_edited_around_it() {
    assert_write_does_not_count(edit);
}

#[test]
#[cfg_attr(
    not(unix),
    ignore = "needs Unix: Windows may refuse to replace an open file"
)]
fn a_write_does_not_count_if_the_file_is_replaced_around_it() {
    assert_write_does_not_count(replace);
}

#[test]
fn a_backup_can_be_made_while_a_second_server_is_locked_out() {
    let (file, _first) = open(sample());
    let backup = file.folder.path().join("backup.txt");
    fs::copy(&file.path, &backup).unwrap();
    assert_eq!(fs::read_to_string(backup).unwrap(), sample());
    let error = FileStore::open(&file.path).err().unwrap().to_string();
    assert!(error.ends_with("another server is using it"), "{error}");
}

#[cfg(unix)]
#[test]
fn a_second_server_cannot_open_the_file_through_a_link_even_once_it_is_replaced_or_deleted() {
    let (file, _first) = open(sample());
    let link = file.folder.path().join("link");
    std::os::unix::fs::symlink("accounts.txt", &link).unwrap();
    let assert_locked_out = |paths: &[&PathBuf]| {
        for path in paths {
            let error = FileStore::open(path).err().unwrap().to_string();
            assert!(error.ends_with("another server is using it"), "{error}");
        }
    };
    assert_locked_out(&[&file.path, &link]);
    replace(&file, &sample());
    assert_locked_out(&[&file.path, &link]);
    fs::remove_file(&file.path).unwrap();
    assert_locked_out(&[&file.path, &link]);
    assert!(!file.path.exists());
}

#[test]
fn an_older_servers_lock_keeps_us_out_and_we_hold_none_that_a_network_folder_would_enforce() {
    let (file, store) = open(sample());
    let older_server = fs::File::open(&file.path).unwrap();
    older_server.try_lock().unwrap();
    drop(store.unwrap());
    let error = FileStore::open(&file.path).err().unwrap();
    assert!(error.to_string().ends_with("another server is using it"));
}
