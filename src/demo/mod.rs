//! The front door: a menu that plays any game, a scripted demonstration, and the sample files.
//! Servers run on threads of this process, and each player is a process of its own.

mod auto;
mod menu;
mod programs;
mod samples;

use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use crate::common::program;
use crate::common::stop::Stop;

const HELP: &str = "\
Plays or demonstrates the four games, with no set-up.

Usage: demo             A menu of the games
       demo --auto      The demonstration, in a temporary folder; exit 1 if a step goes wrong
       demo init [DIR]  Write the sample files, leaving any that are there already

  --help, --version";

/// Runs `demo` with these command-line arguments.
pub fn run(args: &[OsString]) -> ExitCode {
    if let Some(program) = programs::played_by_this_process() {
        return (program.main)(args);
    }
    program::run("demo", HELP, args, |mut args| {
        let is_auto = args.flag("--auto");
        let words = args.into_words()?;
        match (
            is_auto,
            &words.iter().map(String::as_str).collect::<Vec<_>>()[..],
        ) {
            (false, []) => menu::run(),
            (true, []) => auto::run(),
            (false, ["init"]) => samples::init(Path::new("")),
            (false, ["init", folder]) => samples::init(Path::new(folder)),
            _ => Err(Stop::Usage(
                "give nothing, --auto, or init and perhaps a folder".into(),
            )),
        }
    })
}
