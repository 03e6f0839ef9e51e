//! Offline Hangman: one player at a time, and an array of players backed by a flat file.
//!
//! | Section of the assignment | Where it is |
//! |---|---|
//! | The table of error messages, and our own words | `messages.rs` |
//! | 1 Starting, 2 Authentication, 3 Registration, 6.1 Names in use, 6.3 Administrator | `session.rs`, `players.rs` |
//! | 4 Gameplay, 5.1 Six wrong guesses, 5.2 Repeats | `rules.rs`, `play.rs` |
//! | 5.3 Another word, 6.2 The ASCII hangman | `play.rs`, `../gallows.rs` |
//! | 5.4 The text file | `players_file.rs`, `csv.rs` |
//! | 5.5 The word bank | `word_bank.rs` |

mod csv;
#[cfg(test)]
mod csv_tests;
mod messages;
mod play;
mod players;
mod players_file;
mod rules;
mod session;
mod word_bank;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::common::args::Args;
use crate::common::console::{self, Style};
use crate::common::program;
use crate::common::stop::Stop;
use players::Players;
use players_file::PlayersFile;
use session::Session;
use word_bank::WordBank;

const HELP: &str = "\
Plays Offline Hangman.

Usage: hangman [OPTIONS]

  --players FILE  Keep the players here [hangmanPlayers.txt]
  --words FILE    Take the words from here [hangmanwords.txt, or else the built-in list]
  --seed N        Pick the same words on every run
  --plain         Show passwords as they are typed
  --help, --version";

/// Runs the game with these command-line arguments.
pub fn run(args: &[OsString]) -> ExitCode {
    program::run("hangman", HELP, args, start)
}

/// Welcomes the player, reads the files once, and hands over to the start screen.
fn start(mut args: Args) -> Result<(), Stop> {
    let players_path: Option<PathBuf> = args.value("--players", "a file")?;
    let words_path: Option<PathBuf> = args.value("--words", "a file")?;
    let seed = args.value("--seed", "a whole number")?;
    let style = Style::detect(args.flag("--plain"));
    args.finish()?;

    let words = WordBank::load(words_path.as_deref(), seed.unwrap_or_else(rand::random))?;
    console::print_lines(messages::WELCOME)?;
    let path = players_path.unwrap_or("hangmanPlayers.txt".into());
    let (file, stored) = match PlayersFile::open(&path) {
        Ok(opened) => opened,
        Err(cause) => {
            console::print_line(messages::CANNOT_OPEN)?;
            return Err(Stop::Failed(cause));
        }
    };
    if stored.is_none() {
        console::print_line(messages::CANNOT_OPEN)?;
        let name = path.display();
        console::warn(format!(
            "There is no {name} yet. The first save will create it."
        ));
    }
    let stored = stored.unwrap_or_default();
    console::print_line(messages::records_read(stored.len()))?;
    Session::new(Players::new(stored), file, words, style).run()
}
