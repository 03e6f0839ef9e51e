//! The Offline Hangman step. Cy registers and plays a round, and then the administrator finds her
//! in the list of players.

use std::path::Path;

use super::guesser::Guesser;
use super::output;
use super::scripted_process::ScriptedProcess;
use crate::common::stop::Stop;
use crate::demo::programs::OFFLINE_HANGMAN;

const NAME: &str = "Cy";
const PASSWORD: &str = "plum";

// The ends of the game's questions.
const ASK_OPTION: &str = "Select an option: ";
const ASK_NAME: &str = "go back): ";
const ASK_GUESS: &str = "Guess a letter: ";
const ASK_ANOTHER_WORD: &str = "(y/n): ";

/// Plays a round as Cy, and then checks her line in the administrator's list.
pub fn run(folder: &Path) -> Result<(), Stop> {
    let mut game = ScriptedProcess::start(OFFLINE_HANGMAN, &[], folder)?;
    register(&mut game)?;
    let last_screen = play_round(&mut game)?;
    output::print_slowly(&format!("{}n\n\n", last_screen.trim_start()))?;
    game.type_line("n");
    game.finish()?;

    // This starts the game again, so Cy can be in the list only if she was saved in the file.
    let list = list_players(folder)?;
    let has_won = last_screen.contains("Well done");
    let words_guessed = if has_won { "1" } else { "0" };
    for line in list.lines() {
        let columns: Vec<&str> = line.split_whitespace().collect();
        if columns == [NAME, PASSWORD, words_guessed] {
            return Ok(());
        }
    }
    let cause = "Cy's record is not in the administrator's list.";
    Err(Stop::Failed(cause.into()))
}

/// Registers Cy as a new player.
fn register(game: &mut ScriptedProcess) -> Result<(), Stop> {
    game.answer(ASK_OPTION, "1")?;
    game.answer(ASK_NAME, NAME)?;
    game.answer("Password: ", PASSWORD)?;
    game.answer("again: ", PASSWORD)?;
    game.wait_for(&["so far."])?;
    output::print_slowly(&game.take_screen())
}

/// Guesses letters until the round is over, and returns the output that follows the last guess.
fn play_round(game: &mut ScriptedProcess) -> Result<String, Stop> {
    let mut guesser = Guesser::new();
    loop {
        let screen = game.wait_for(&[ASK_GUESS, ASK_ANOTHER_WORD])?;
        if screen.ends_with(ASK_ANOTHER_WORD) {
            return Ok(screen);
        }
        guesser.read_screen(&screen, "Word:");
        let letter = guesser.choose_letter();
        game.type_line(&letter);
        // To save space, print one line for each guess and not the whole board.
        let word_line = screen.lines().find(|line| line.starts_with("Word:"));
        let word_line = word_line.unwrap_or_default();
        output::print_slowly(&format!("{word_line:20} {ASK_GUESS}{letter}"))?;
    }
}

/// Starts the game, logs in as the administrator, and returns the list of players.
fn list_players(folder: &Path) -> Result<String, Stop> {
    let mut game = ScriptedProcess::start(OFFLINE_HANGMAN, &[], folder)?;
    game.answer(ASK_OPTION, "2")?;
    game.answer(ASK_NAME, "admin")?;
    game.answer("Password: ", "admin")?;
    game.answer(ASK_OPTION, "1")?;
    // The list has ended when the menu starts again. We do not print that part of the menu.
    let list = game.wait_for(&["\n\n1) List"])?;
    output::print_slowly(game.take_screen().trim_end_matches("\n1) List"))?;
    game.finish()?;
    Ok(list)
}
