//! The `hangman` program: plays Offline Hangman.

use std::process::ExitCode;

use classroom_games::hangman::offline;

/// Hands the command line to the game.
fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    offline::run(&args)
}
