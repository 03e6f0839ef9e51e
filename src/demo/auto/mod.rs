//! `demo --auto`: the demonstration. It plays all four games, with the real programs and real
//! sockets. The output is not recorded: the secret words are random, and `guesser.rs` solves them.
//!
//! There is one step for each game. A step types into the programs with a `ScriptedProcess`,
//! prints what happens with `output.rs`, and then checks the result.

mod guesser;
mod networked_hangman;
mod offline_hangman;
mod output;
mod scripted_process;
mod stag;

use std::path::Path;

use super::samples;
use crate::common::console;
use crate::common::stop::Stop;
use crate::common::temp_folder::TempFolder;
use crate::race;

/// The demonstration of one game.
struct Step {
    title: &'static str,
    /// Runs the step, given a folder that contains the sample files.
    run: fn(&Path) -> Result<(), Stop>,
}

const STEPS: [Step; 4] = [
    Step {
        title: "Networked Hangman: two clients, and the server's log",
        run: networked_hangman::run,
    },
    Step {
        title: "Offline Hangman: registering, a round, and the administrator's list",
        run: offline_hangman::run,
    },
    Step {
        title: "STAG: the solver's walkthrough, sent to the server",
        run: stag::run,
    },
    Step {
        title: "Space Race: two autopilots, each a client of the server",
        run: run_space_race,
    },
];

/// Runs the steps in order, and stops if one fails.
pub fn run() -> Result<(), Stop> {
    let folder = TempFolder::new()
        .map_err(|error| Stop::Failed(format!("cannot make a temporary folder: {error}.")))?;
    samples::write_missing_files(&folder.path)?;
    for (index, step) in STEPS.iter().enumerate() {
        let number = index + 1;
        output::print_heading(&format!("{number}. {}", step.title))?;
        match (step.run)(&folder.path) {
            Ok(()) => {}
            Err(Stop::Failed(cause)) => {
                return Err(Stop::Failed(format!("step {number} went wrong: {cause}")));
            }
            // The user quit, or closed the output. That is not a failure.
            Err(Stop::Quietly) => {
                console::print_line("Stopped before the end.")?;
                return Err(Stop::Quietly);
            }
            Err(other) => return Err(other),
        }
    }
    console::print_lines(["", "All four games worked."])
}

/// The Space Race step, which needs no files.
fn run_space_race(_folder: &Path) -> Result<(), Stop> {
    let port = race::host()?;
    let report = race::run_demo_race(port)?;
    console::print_lines(report)
}
