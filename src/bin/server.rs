//! The `server` program: hosts Networked Hangman.

use std::process::ExitCode;

use classroom_games::hangman::networked;

/// Hands the command line to the game's server.
fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    networked::run_server(&args)
}
