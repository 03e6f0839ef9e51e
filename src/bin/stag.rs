//! The `stag` program: checks, solves and maps a STAG world, and marks a STAG server.

use std::process::ExitCode;

/// Hands the command line to the tools.
fn main() -> ExitCode {
    let args: Vec<_> = std::env::args_os().skip(1).collect();
    classroom_games::stag::run(&args)
}
