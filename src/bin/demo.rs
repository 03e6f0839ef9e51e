//! The `demo` program, which plain `cargo run` starts: a menu of the games, and a demonstration.

use std::process::ExitCode;

/// Hands the command line to the demo.
fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    classroom_games::demo::run(&args)
}
