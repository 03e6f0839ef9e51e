//! The menu of games. A game's server starts when that game is first chosen, and it runs until
//! the user quits the menu.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use super::DEMO;
use super::programs::{HANGMAN_CLIENT, OFFLINE_HANGMAN, Program, RACE, RACE_CLIENT, STAG_CLIENT};
use crate::common::console;
use crate::common::stop::Stop;
use crate::hangman::networked;
use crate::{race, stag};

const MENU: &str = "
Classroom Games

  1) Networked Hangman
  2) Offline Hangman
  3) STAG, a text adventure
  4) Space Race: its title screen, with every way to play
  5) Space Race, for two on this keyboard
  6) Space Race, for two through a server
  7) Watch the demonstration
  q) Quit

Ctrl-D leaves a text game, and Q a race. Ctrl-C can end this menu too.
";

/// The sample `config.txt` names the same file, so the `server` program finds the same accounts.
const ACCOUNTS_FILE: &str = "accounts.txt";

/// A game's server, which is not started until it is first needed.
struct LazyServer {
    /// Starts the server on another thread, and returns its port.
    start: fn() -> Result<u16, Stop>,
    /// `None` until the server has started.
    port: Option<u16>,
}

impl LazyServer {
    /// Remembers how to start a server, but does not start it.
    fn new(start: fn() -> Result<u16, Stop>) -> LazyServer {
        LazyServer { start, port: None }
    }

    /// Starts the server if it is not running yet, and returns its port.
    fn port(&mut self) -> Result<u16, Stop> {
        if let Some(port) = self.port {
            return Ok(port);
        }
        let port = (self.start)()?;
        self.port = Some(port);
        Ok(port)
    }
}

/// Repeats the menu until the user quits.
pub fn run() -> Result<(), Stop> {
    let mut hangman_server = LazyServer::new(start_hangman_server);
    let mut stag_server = LazyServer::new(stag::host);
    let mut race_server = LazyServer::new(race::host);
    console::print_lines(MENU.split('\n'))?;
    loop {
        let result = match console::ask("Choose: ")?.trim() {
            "1" => play_networked_hangman(&mut hangman_server),
            "2" => run_program(OFFLINE_HANGMAN, &[]),
            "3" => play_stag(&mut stag_server),
            "4" => run_program(RACE, &[]),
            "5" => run_program(RACE, &["local"]),
            "6" => play_networked_race(&mut race_server),
            "7" => run_program(DEMO, &["--auto"]),
            "q" | "Q" => return Ok(()),
            _ => {
                console::print_line("Type a number from 1 to 7, or q.")?;
                continue;
            }
        };
        match result {
            Ok(()) => {}
            // If one game fails, the user can still choose another.
            Err(Stop::Failed(cause)) => console::warn(format!("demo: {cause}")),
            Err(other) => return Err(other),
        }
        console::print_lines(MENU.split('\n'))?;
    }
}

/// Starts the Networked Hangman server, and returns its port.
fn start_hangman_server() -> Result<u16, Stop> {
    let discard_log = |_lines| {};
    match networked::host(Path::new(ACCOUNTS_FILE), discard_log) {
        // The usual cause is that a menu in another terminal has locked the accounts file.
        Err(Stop::Failed(cause)) => Err(Stop::Failed(format!(
            "{cause}\nTo join a game from another menu, type the command that it showed."
        ))),
        other => other,
    }
}

/// Plays one game of Networked Hangman.
fn play_networked_hangman(server: &mut LazyServer) -> Result<(), Stop> {
    let port = server.port()?.to_string();
    print_join_command(HANGMAN_CLIENT, &["--port", &port])?;
    console::print_line(format!(
        "A new username creates an account, which is kept in {ACCOUNTS_FILE}."
    ))?;
    run_program(HANGMAN_CLIENT, &["--port", &port])
}

/// Plays STAG in the built-in world. The server keeps running, so a later game continues this one.
fn play_stag(server: &mut LazyServer) -> Result<(), Stop> {
    let port = server.port()?.to_string();
    print_join_command(STAG_CLIENT, &["Friend", "--port", &port])?;
    run_program(STAG_CLIENT, &["Player", "--port", &port])
}

/// Plays Space Race against a second player, through the server.
fn play_networked_race(server: &mut LazyServer) -> Result<(), Stop> {
    let port = server.port()?.to_string();
    print_join_command(RACE_CLIENT, &["--port", &port])?;
    run_program(RACE_CLIENT, &["--port", &port])
}

/// Prints the command that a second player can type to join the game.
fn print_join_command(program: Program, args: &[&str]) -> Result<(), Stop> {
    let command = format!("    {}", program.text_to_type(args));
    console::print_lines([
        "",
        "A second player can join from another terminal on this machine:",
        "",
        &command,
        "",
    ])?;
    // The game will soon fill the screen, so give a person time to read the command.
    if io::stdin().is_terminal() {
        console::ask("Press Enter to play. ")?;
    }
    Ok(())
}

/// Runs a program and waits until it ends. We ignore its exit code, because each program prints
/// its own error messages.
fn run_program(program: Program, args: &[&str]) -> Result<(), Stop> {
    console::print_line("")?;
    if io::stdin().is_terminal() {
        // Use a child process. A client reads the keyboard on a thread that cannot be stopped. In
        // this process, that thread would continue after the game and take the menu's input.
        let cannot_start = |error| Stop::Failed(format!("cannot start the game: {error}."));
        let mut command = program.command(args).map_err(cannot_start)?;
        command.status().map_err(cannot_start)?;
    } else {
        // The input is a pipe or a file. This process may already have read the game's lines into
        // its input buffer, where a child process could not see them. So call the program here.
        let args: Vec<OsString> = args.iter().map(OsString::from).collect();
        (program.main)(&args);
    }
    Ok(())
}
