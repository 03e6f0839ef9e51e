//! `demo --auto`: plays all four games through the real programs and real sockets. The words are
//! random and the players work them out, and nothing is canned.

mod actor;
mod adventure;
mod guesser;
mod networked_hangman;
mod offline_hangman;
mod show;

use std::path::Path;

use super::samples;
use crate::common::console;
use crate::common::stop::Stop;
use crate::common::temp_folder::TempFolder;
use crate::race;

/// One game's part, given a folder that holds the sample files.
type Act = fn(&Path) -> Result<(), Stop>;

const ACTS: [(&str, Act); 4] = [
    (
        "Networked Hangman: two clients, and the server's log",
        networked_hangman::run,
    ),
    (
        "Offline Hangman: registering, a round, and the administrator's list",
        offline_hangman::run,
    ),
    (
        "STAG: the solver's walkthrough, sent to the server",
        adventure::run,
    ),
    (
        "Space Race: two autopilots, each a client of the server",
        space_race,
    ),
];

/// Runs each act, and stops at the first that goes wrong.
pub fn run() -> Result<(), Stop> {
    let folder = TempFolder::new()
        .map_err(|error| Stop::Failed(format!("cannot make a temporary folder: {error}.")))?;
    samples::write_all(&folder.path)?;
    for ((title, act), number) in ACTS.into_iter().zip(1..) {
        show::heading(&format!("{number}. {title}"))?;
        act(&folder.path).map_err(|stop| match stop {
            Stop::Failed(cause) => Stop::Failed(format!("step {number} went wrong: {cause}")),
            Stop::Quietly => console::print_line("Stopped before the end.")
                .err()
                .unwrap_or(Stop::Quietly),
            other => other,
        })?;
    }
    console::print_lines(["", "All four games worked."])
}

/// The race, which needs no files.
fn space_race(_: &Path) -> Result<(), Stop> {
    console::print_lines(race::exhibit(race::host()?)?)
}

/// Fails unless something that should have happened did.
fn ensure(has_happened: bool, otherwise: &str) -> Result<(), Stop> {
    has_happened
        .then_some(())
        .ok_or_else(|| Stop::Failed(otherwise.to_string()))
}
