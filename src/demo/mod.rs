//! The `demo` program, which plain `cargo run` starts. It is not part of any assignment, so you
//! can skip this folder.
//!
//! | Command | What it does | Where it is |
//! |---|---|---|
//! | `demo` | Prints a menu from which you can play any game | `menu.rs` |
//! | `demo --auto` | Plays all four games by itself, as a demonstration | `auto/` |
//! | `demo init` | Writes the sample files | `samples.rs` |
//!
//! The servers run on threads of this process. Each player's program runs as a child process, and
//! `programs.rs` explains how that is started.

mod auto;
mod menu;
mod programs;
mod samples;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use crate::common::args::Args;
use crate::common::program;
use crate::common::stop::Stop;
use programs::Program;

const HELP: &str = "\
Plays or demonstrates the four games, with no set-up.

Usage: demo             A menu of the games
       demo --auto      The demonstration, in a temporary folder; exit 1 if a step goes wrong
       demo init [DIR]  Write the sample files, leaving any that are there already

  --help, --version";

/// `demo` itself. The menu starts it again with `--auto` to run the demonstration.
const DEMO: Program = Program {
    name: "demo",
    main: run,
};

/// Runs `demo` with these command-line arguments.
pub fn run(args: &[OsString]) -> ExitCode {
    // Another `demo` may have started this process to run one of the other programs.
    if let Some(requested) = programs::requested_by_parent() {
        return (requested.main)(args);
    }
    program::run("demo", HELP, args, start)
}

/// Runs the menu, the demonstration or `init`, as the arguments say.
fn start(mut args: Args) -> Result<(), Stop> {
    let is_auto = args.flag("--auto");
    let words = args.into_words()?;
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    match words.as_slice() {
        [] if is_auto => auto::run(),
        [] => menu::run(),
        ["init"] if !is_auto => samples::init(Path::new("")),
        ["init", folder] if !is_auto => samples::init(Path::new(folder)),
        _ => Err(Stop::Usage(
            "give nothing, --auto, or init and perhaps a folder".into(),
        )),
    }
}
