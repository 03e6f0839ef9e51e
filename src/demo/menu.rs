//! The menu. A game's server starts when it is first chosen, and runs until the menu is left.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use super::programs::{
    DEMO, HANGMAN_CLIENT, OFFLINE_HANGMAN, Program, RACE, RACE_CLIENT, STAG_CLIENT,
};
use crate::common::console;
use crate::common::stop::Stop;
use crate::hangman::networked;
use crate::{race, stag};

const MENU: &str = "
Classroom Games

  1) Networked Hangman
  2) Offline Hangman
  3) STAG, a text adventure
  4) Space Race, against the autopilot
  5) Space Race, for two on this keyboard
  6) Space Race, for two through a server
  7) Watch the demonstration
  q) Quit

Ctrl-D leaves a text game, and Q a race. Ctrl-C can end this menu too.
";

/// The file that the sample configuration names, so that `server` finds the same accounts.
const ACCOUNTS: &str = "accounts.txt";

/// The ports of the servers that are running.
#[derive(Default)]
struct Ports {
    hangman: Option<u16>,
    stag: Option<u16>,
    race: Option<u16>,
}

/// Offers the games until the user quits. A game that fails returns to the menu too.
pub fn run() -> Result<(), Stop> {
    let mut ports = Ports::default();
    console::print_lines(MENU.split('\n'))?;
    loop {
        let played = match console::ask("Choose: ")?.trim() {
            "1" => networked_hangman(&mut ports.hangman),
            "2" => play(OFFLINE_HANGMAN, &[]),
            "3" => adventure(&mut ports.stag),
            "4" => play(RACE, &["local", "--autopilot", "2"]),
            "5" => play(RACE, &["local"]),
            "6" => networked_race(&mut ports.race),
            "7" => play(DEMO, &["--auto"]),
            "q" | "Q" => return Ok(()),
            _ => {
                console::print_line("Type a number from 1 to 7, or q.")?;
                continue;
            }
        };
        match played {
            Err(Stop::Failed(cause)) => console::warn(format!("demo: {cause}")),
            other => other?,
        }
        console::print_lines(MENU.split('\n'))?;
    }
}

/// Plays one game of Networked Hangman.
fn networked_hangman(port: &mut Option<u16>) -> Result<(), Stop> {
    let started = started(port, || networked::host(Path::new(ACCOUNTS), |_| {}));
    let port = started.map_err(|stop| match stop {
        Stop::Failed(cause) => Stop::Failed(format!(
            "{cause}\nTo join a game from another menu, type the command that it showed."
        )),
        other => other,
    })?;
    invite(HANGMAN_CLIENT, &["--port", &port])?;
    console::print_line(format!(
        "A new username creates an account, which is kept in {ACCOUNTS}."
    ))?;
    play(HANGMAN_CLIENT, &["--port", &port])
}

/// Plays the bundled adventure, from wherever it was left.
fn adventure(port: &mut Option<u16>) -> Result<(), Stop> {
    let port = started(port, stag::host)?;
    invite(STAG_CLIENT, &["Friend", "--port", &port])?;
    play(STAG_CLIENT, &["Player", "--port", &port])
}

/// Races against a second player.
fn networked_race(port: &mut Option<u16>) -> Result<(), Stop> {
    let port = started(port, race::host)?;
    invite(RACE_CLIENT, &["--port", &port])?;
    play(RACE_CLIENT, &["--port", &port])
}

/// A server's port, after starting the server if it is not running yet.
fn started(
    port: &mut Option<u16>,
    start: impl FnOnce() -> Result<u16, Stop>,
) -> Result<String, Stop> {
    let number = port.map_or_else(start, Ok)?;
    Ok(port.insert(number).to_string())
}

/// Shows what a second player would type.
fn invite(program: Program, args: &[&str]) -> Result<(), Stop> {
    let command = format!("    {}", program.typed(args));
    console::print_lines([
        "",
        "A second player can join from another terminal on this machine:",
        "",
        &command,
        "",
    ])?;
    // The game is about to push that off the screen. A script has no need to wait.
    if io::stdin().is_terminal() {
        console::ask("Press Enter to play. ")?;
    }
    Ok(())
}

/// Runs a program to its end. It explains its own failures.
fn play(program: Program, args: &[&str]) -> Result<(), Stop> {
    console::print_line("")?;
    if io::stdin().is_terminal() {
        // In this process, a client's keyboard thread would outlive it and take the menu's keys.
        let ended = program
            .command(args)
            .and_then(|mut command| command.status());
        ended.map_err(|error| Stop::Failed(format!("cannot start the game: {error}.")))?;
    } else {
        // Piped lines may already be in this process's buffer.
        (program.main)(&args.iter().map(OsString::from).collect::<Vec<_>>());
    }
    Ok(())
}
