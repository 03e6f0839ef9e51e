//! A temporary folder to run the game in, so that no test changes the project's own players file.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::support::process::{Ended, Process};

/// The path of the `hangman` program that Cargo has built.
pub const HANGMAN: &str = env!("CARGO_BIN_EXE_hangman");
pub const PLAYERS_FILE: &str = "hangmanPlayers.txt";

/// The text of the players file that most tests start with.
pub const TWO_PLAYERS: &str = "admin,admin,0\nAnn,Secret,2\n";

// Lists of answers that the tests type. In the start menu, 1 is Register and 2 is Log in.
pub const REGISTER_BO: [&str; 4] = ["1", "Bo", "pw", "pw"];
pub const LOG_IN_AS_ANN: [&str; 3] = ["2", "Ann", "Secret"];
pub const LOG_IN_AS_ADMIN: [&str; 3] = ["2", "admin", "admin"];
/// The three letters of "banana".
pub const WINNING_GUESSES: [&str; 3] = ["b", "a", "n"];

/// A temporary folder. Its word file has only one word, "banana".
pub struct TestFolder {
    temp_dir: TempDir,
}

impl TestFolder {
    /// Creates a folder that has no players file.
    pub fn without_players_file() -> TestFolder {
        let temp_dir = TempDir::new().unwrap();
        let folder = TestFolder { temp_dir };
        fs::write(folder.file("hangmanwords.txt"), "banana\n").unwrap();
        folder
    }

    /// Creates a folder whose players file has these contents.
    pub fn with_players(contents: impl AsRef<[u8]>) -> TestFolder {
        let folder = TestFolder::without_players_file();
        fs::write(folder.file(PLAYERS_FILE), contents).unwrap();
        folder
    }

    /// The path of the folder itself.
    pub fn path(&self) -> &Path {
        self.temp_dir.path()
    }

    /// The path of a file in the folder.
    pub fn file(&self, name: &str) -> PathBuf {
        self.path().join(name)
    }

    /// The text that is in the players file now.
    pub fn read_players_file(&self) -> String {
        fs::read_to_string(self.file(PLAYERS_FILE)).unwrap()
    }

    /// Builds a command that runs any program in this folder.
    pub fn command(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.path());
        command
    }

    /// Starts the game with these command-line arguments.
    pub fn start_game(&self, args: &[&str]) -> Process {
        Process::start(&mut self.command(HANGMAN, args))
    }

    /// Starts the game, types these answers, closes its input and waits for it to end.
    pub fn run_game(&self, answers: &[&str]) -> Ended {
        self.start_game(&[]).answer(answers).finish()
    }
}

/// Logs in as Ann, wins one round, closes the game's input and waits for it to end.
pub fn win_as_ann(mut game: Process) -> Ended {
    game.answer(&LOG_IN_AS_ANN).answer(&WINNING_GUESSES);
    game.finish()
}
