//! The Offline Hangman scenes. Cy registers, loses a round and wins one. Then the game is started
//! again, and the administrator finds her in the list of players.

use std::fs;
use std::path::Path;

use classroom_games::common::stop::Stop;
use classroom_games::hangman::offline::rules::WRONG_GUESSES_ALLOWED;
use classroom_games::hangman::word_list;
use rand::seq::IteratorRandom;

use super::guesses::hits_and_misses;
use super::scene::{Criterion, Scene, criterion};
use super::scripted_process::{ScriptedProcess, read_file, write_file};
use crate::programs::OFFLINE_HANGMAN;

// The rows of the marking schedule that can be seen. Program Operation's 25 marks have four parts.
const BASIC: Criterion = criterion("Program Operation: Basic features", 6.25);
const AUTHENTICATION: Criterion =
    criterion("Program Operation: Authentication & registration", 6.25);
const ADDITIONAL: Criterion = criterion("Program Operation: Additional features", 6.25);
const FILE: Criterion = criterion("Program Operation: Reading and writing to file", 6.25);
const ADVANCED: Criterion = criterion("Advanced Features", 15.0);

const WORD_FILE: &str = "two-words.txt";
const PLAYERS_FILE: &str = "hangmanPlayers.txt";

// The ends of the game's questions.
const OPTION: &str = "Select an option: ";
const NAME: &str = "go back): ";
const PASSWORD: &str = "Password: ";
const AGAIN: &str = "again: ";
const ANOTHER_WORD: &str = "(y/n): ";

/// Runs the game twice, and returns its scenes.
pub fn play(folder: &Path) -> Result<Vec<Scene>, Stop> {
    // The guesses are planned, so we must know the words. Give the game a word bank of only two.
    let words = word_list::BUILT_IN.lines().sample(&mut rand::rng(), 2);
    write_file(folder, WORD_FILE, &words.join("\n"))?;
    let _ = fs::remove_file(folder.join(PLAYERS_FILE));

    let mut game = ScriptedProcess::start(OFFLINE_HANGMAN, &["--words", WORD_FILE], folder)?;
    let mut scenes = register(&mut game)?;
    let lost_word = lose_round(&mut game, &words, &mut scenes)?;
    let other_word = if lost_word == words[0] {
        words[1]
    } else {
        words[0]
    };
    win_round(&mut game, other_word, &mut scenes)?;
    game.finish()?;
    scenes.extend(start_again(folder)?);
    Ok(scenes)
}

/// Cy starts the game with no players file, and registers at her third try.
fn register(game: &mut ScriptedProcess) -> Result<Vec<Scene>, Stop> {
    game.wait_for("3) Quit")?;
    let explanation = "The game starts with no players file. It says so, and carries on.";
    let start = game.take_scene(FILE, explanation, &["could not be opened"]);
    game.converse(&[(OPTION, "1"), (NAME, "admin")], "another one.")?;
    let explanation = "Section 6.1: Cy tries to register with a login name that is in use.";
    let in_use = game.take_scene(ADVANCED, explanation, &["already in use"]);
    let differing = [(NAME, "Cy"), (PASSWORD, "plum"), (AGAIN, "plumb")];
    let matching = [(NAME, "Cy"), (PASSWORD, "plum"), (AGAIN, "plum")];
    game.converse(&[differing, matching].concat(), "so far.")?;
    let explanation = "Cy's two passwords differ, so she starts again. Then they match.";
    let registered = game.take_scene(AUTHENTICATION, explanation, &["do not match", "Hello, Cy!"]);
    wait_for_board(game)?;
    Ok(vec![start, in_use, registered])
}

/// Cy misses, repeats a letter, and goes on missing until she loses. Returns that round's word.
fn lose_round(
    game: &mut ScriptedProcess,
    words: &[&str],
    scenes: &mut Vec<Scene>,
) -> Result<String, Stop> {
    let (_, misses) = hits_and_misses(&words.concat());
    let last = WRONG_GUESSES_ALLOWED - 1;
    let screen = guess(game, &misses[..1])?;
    let explanation =
        "A miss. The word stays covered by asterisks, and the letter is listed as tried.";
    scenes.push(Scene::new(
        BASIC,
        explanation,
        &screen,
        &["is not in the word", "Letters tried"],
    ));
    let screen = guess(game, &misses[..1])?;
    let explanation = "The same letter again. The game says so, and it costs nothing.";
    scenes.push(Scene::new(
        ADDITIONAL,
        explanation,
        &screen,
        &["already guessed", "left: 5"],
    ));
    let screen = guess(game, &misses[1..last])?;
    let explanation =
        "Section 6.2: each miss adds a part to the hangman. One more would finish it.";
    scenes.push(Scene::new(ADVANCED, explanation, &screen, &["left: 1"]));

    game.converse(&[("Guess a letter: ", &misses[last])], "The word was \"")?;
    let word = game.wait_for("\"")?.replace('"', "");
    game.converse(&[(ANOTHER_WORD, "maybe"), ("y or n: ", "y")], "")?;
    let explanation = "Six wrong guesses lose the round. To go on, Cy must answer y or n.";
    scenes.push(game.take_scene(
        ADDITIONAL,
        explanation,
        &["Out of guesses!", "Please enter y or n"],
    ));
    wait_for_board(game)?;
    Ok(word)
}

/// Cy types several letters at once, and then finds the others one by one.
fn win_round(game: &mut ScriptedProcess, word: &str, scenes: &mut Vec<Scene>) -> Result<(), Stop> {
    let (hits, _) = hits_and_misses(word);
    let screen = guess(game, &[format!("{}xyz", hits[0])])?;
    let explanation = "A new word. Cy types four letters, and only the first counts. It is a hit.";
    scenes.push(Scene::new(
        BASIC,
        explanation,
        &screen,
        &["xyz", "is in the word"],
    ));
    let mut screen = guess(game, &hits[1..])?;
    game.converse(&[(ANOTHER_WORD, "n")], "")?;
    screen += &game.take_screen();
    let explanation = "Cy finds the other letters. Her win is counted and saved, and she stops.";
    scenes.push(Scene::new(
        ADDITIONAL,
        explanation,
        &screen,
        &["Well done!", "guessed 1 word"],
    ));
    Ok(())
}

/// Types some guesses, and returns the screen of the last.
fn guess(game: &mut ScriptedProcess, guesses: &[String]) -> Result<String, Stop> {
    let mut screen = String::new();
    for typed in guesses {
        game.converse(&[("Guess a letter: ", typed)], "")?;
        screen = wait_for_board(game)?;
    }
    Ok(screen)
}

/// Waits for the last line of the board, and returns the new part of the screen.
fn wait_for_board(game: &mut ScriptedProcess) -> Result<String, Stop> {
    game.wait_for("Wrong guesses left: ")?;
    game.wait_for("\n")?;
    Ok(game.take_screen())
}

/// The game reads what the first run wrote. Cy logs in, and in another run so does the administrator.
fn start_again(folder: &Path) -> Result<[Scene; 3], Stop> {
    let mut game = ScriptedProcess::start(OFFLINE_HANGMAN, &[], folder)?;
    game.wait_for("read from the file.")?;
    let (file, screen) = (read_file(folder, PLAYERS_FILE)?, game.take_screen());
    let text = format!("$ cat {PLAYERS_FILE}\n{file}\n$ hangman\n{screen}");
    let explanation = "The file now has Cy's name, password and count. A new run reads it.";
    let read = Scene::new(FILE, explanation, &text, &["Cy,plum,1", "2 player records"]);

    game.converse(
        &[
            (OPTION, "2"),
            (NAME, "cy"),
            (PASSWORD, "plum"),
            (NAME, "Cy"),
            (PASSWORD, "plum"),
        ],
        "so far.",
    )?;
    let explanation = "Logging in is case sensitive, so cy is refused. Cy then sees her count.";
    let login = game.take_scene(AUTHENTICATION, explanation, &["Sorry", "guessed 1 word"]);
    game.finish()?;

    let mut game = ScriptedProcess::start(OFFLINE_HANGMAN, &[], folder)?;
    game.wait_for("3) Quit")?;
    game.take_screen();
    game.converse(
        &[
            (OPTION, "2"),
            (NAME, "admin"),
            (PASSWORD, "admin"),
            (OPTION, "3"),
            ("1-2: ", "1"),
        ],
        "\nCy ",
    )?;
    game.wait_for("\n")?;
    let explanation =
        "Section 6.3: the administrator chooses a wrong option, and then lists everyone.";
    let list = game.take_scene(ADVANCED, explanation, &["option from 1-2", "plum"]);
    game.finish()?;
    Ok([read, login, list])
}
