//! A temporary folder to play in, so that no test touches the shipped players file.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

use crate::support::process::{Ended, Process};

pub const HANGMAN: &str = env!("CARGO_BIN_EXE_hangman");
pub const PLAYERS: &str = "hangmanPlayers.txt";

/// Two players, and the answers with which one of them logs in and wins.
pub const TWO_PLAYERS: &str = "admin,admin,0\nAnn,Secret,2\n";
pub const LOG_IN: [&str; 3] = ["2", "Ann", "Secret"];
pub const WIN: [&str; 3] = ["b", "a", "n"];

/// A folder whose only word is "banana".
pub struct Desk(pub TempDir);

impl Desk {
    pub fn empty() -> Desk {
        let desk = Desk(TempDir::new().unwrap());
        fs::write(desk.path("hangmanwords.txt"), "banana\n").unwrap();
        desk
    }

    pub fn with(players: impl AsRef<[u8]>) -> Desk {
        let desk = Desk::empty();
        fs::write(desk.path(PLAYERS), players).unwrap();
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn players(&self) -> String {
        fs::read_to_string(self.path(PLAYERS)).unwrap()
    }

    pub fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(&self.0);
        command
    }

    pub fn start(&self, args: &[&str]) -> Process {
        Process::start(&mut self.command(HANGMAN, args))
    }

    /// Runs the game on these answers, and then ends its input.
    pub fn run(&self, answers: &[&str]) -> Ended {
        self.start(&[]).answer(answers).finish()
    }
}
