//! Tests of the menu that plain `cargo run` starts, with its input from a pipe.

use std::fs;
use std::net::TcpListener;
use std::process::Command;

use tempfile::TempDir;

use crate::DEMO;
use crate::support::process::Process;

const CLIENT: &str = env!("CARGO_BIN_EXE_client");

// The lines that choose each option of the menu.
const NETWORKED_HANGMAN: &str = "1";
const OFFLINE_HANGMAN: &str = "2";
const STAG: &str = "3";
const RACE_TITLE: &str = "4";
const QUIT: &str = "q";

/// Starts the menu in a new folder that has these files.
fn start_menu(files: &[(&str, &str)]) -> (Process, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let menu = Process::start(Command::new(DEMO).current_dir(&folder));
    (menu, folder)
}

/// The text of a configuration file whose words and accounts are not in the usual files.
fn config(port: u16) -> String {
    format!(
        "ServerPort={port}\nDBConnection=file:club.txt\nDBUsername=a\nDBPassword=b\n\
         SecretWordFile=animals.txt\n"
    )
}

/// Chooses Networked Hangman, creates an account, and wins a game for one by guessing `word`.
fn win_hangman(menu: &mut Process, word: &str) {
    menu.answer(&[NETWORKED_HANGMAN, "Ann", "pw", "y", "y"]);
    menu.answer(&["1", "Lunch", "1", "2", word]);
}

#[test]
fn hangman_uses_the_folders_word_file_and_returns_to_the_menu() {
    let (mut menu, folder) = start_menu(&[("hangmanwords.txt", "quokka")]);
    win_hangman(&mut menu, "quokka");
    menu.out.expect("Words:    hangmanwords.txt");
    menu.out.expect("You win!");
    menu.out.expect("Choose: ");
    // Nobody else is connected, so the menu asks no question.
    let ended = menu.answer(&[QUIT]).ended();
    assert!(!ended.out.contains("Quit anyway"), "{ended:?}");
    assert!(folder.path().join("accounts.txt").exists());
}

#[test]
fn hangman_uses_the_configurations_files_and_its_port_if_that_is_free() {
    let other_program = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = other_program.local_addr().unwrap().port();
    let config = config(port);
    let files = [("config.txt", config.as_str()), ("animals.txt", "quokka")];

    let (mut menu, folder) = start_menu(&files);
    win_hangman(&mut menu, "quokka");
    menu.out
        .expect(&format!("because {port} in config.txt is not free"));
    menu.out.expect("You win!");
    assert!(folder.path().join("club.txt").exists());

    drop(other_program);
    let (mut menu, _folder) = start_menu(&files);
    menu.answer(&[NETWORKED_HANGMAN]);
    menu.out
        .expect(&format!("Port:     {port}, from config.txt"));
}

#[test]
fn a_broken_file_gets_its_usual_error_and_the_menu_goes_on() {
    for (name, text, error) in [
        ("hangmanwords.txt", "", "has no words"),
        ("config.txt", "ServerPort=many", "Use a number"),
        ("config.txt", "ServerPort=0", "SecretWordFile"),
        (
            "config.txt",
            &config(0),
            "cannot read the word file animals.txt",
        ),
        ("accounts.txt", "not ours\n", "accounts.txt"),
    ] {
        let (mut menu, _folder) = start_menu(&[(name, text)]);
        let ended = menu.answer(&[NETWORKED_HANGMAN, QUIT]).ended();
        assert_eq!(ended.out.matches("Choose: ").count(), 2, "{ended:?}");
        assert_eq!(ended.code, Some(0));
        assert!((ended.out + &ended.err).contains(error), "{error}");
    }
}

#[test]
fn quitting_asks_first_only_while_another_player_is_connected() {
    let (mut menu, _folder) = start_menu(&[]);
    win_hangman(&mut menu, "wrong1");
    menu.out.expect("Words:    the built-in list");
    menu.out.expect("Port:     ");
    let port = menu.out.expect(",");
    let mut bob =
        Process::start(Command::new(CLIENT).args(["--host", "127.0.0.1", "--port", &port]));
    bob.out.expect("Username: ");

    menu.answer(&[QUIT, "perhaps", "n"]);
    menu.out.expect("1 other player is connected");
    menu.out.expect("Type y or n.");
    menu.out.expect("Choose: ");
    bob.finish();
    assert_eq!(menu.answer(&[QUIT]).ended().code, Some(0));
}

#[test]
fn it_works_from_a_pipe_and_survives_a_game_that_cannot_start() {
    let (mut menu, _folder) = start_menu(&[]);
    // The race cannot run without a terminal. Option 3 of Offline Hangman is Quit.
    menu.answer(&[RACE_TITLE, OFFLINE_HANGMAN, "3", STAG, "look"]);
    let ended = menu.finish();
    assert!(ended.err.contains("needs a terminal"), "{}", ended.err);
    assert!(ended.out.contains("Goodbye!") && ended.out.contains("jetty"));
    assert_eq!(ended.code, Some(0));
}
