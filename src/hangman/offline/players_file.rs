//! Reads the players file, and saves it safely.
//!
//! **The problem.** The simple way to save is to empty the file and write the new text into it.
//! If the program is killed or the disk becomes full half-way through, players are lost.
//!
//! **The idea** is an *atomic save*, also called "write and rename". We write a temporary file,
//! and then rename it to replace the old file. A rename is atomic: it happens completely or not
//! at all. For example, when Ann wins her third word:
//!
//! ```text
//! step                                hangmanPlayers.txt    hangmanPlayers.txt.new
//! before the save                     Ann,pw,2              (no file)
//! 1. write the temporary file         Ann,pw,2              Ann,p...
//! 2. sync: wait until it is on disk   Ann,pw,2              Ann,pw,3
//! 3. rename it                        Ann,pw,3              (no file)
//! ```
//!
//! If the program stops at any step, `hangmanPlayers.txt` is still a complete file.
//!
//! **A second problem** is the *lost update*. The game reads the file only once, so a save would
//! erase any change that someone else has made since then. Two checks prevent that:
//!
//! - A *file lock* stops a second copy of the game from using the same file.
//! - Text editors ignore the lock. So we also refuse to save if the file's size or modification
//!   time has changed.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::csv::{self, CsvError};
use super::players::Player;
use crate::common::{text_file, user_files};

/// The players file that this copy of the game is using.
pub struct PlayersFile {
    path: PathBuf,
    /// The path as the user gave it, for messages. On Windows, `path` starts with `\\?\`.
    name: String,
    /// We hold the lock while this file is open. It is `None` if the lock file could not be
    /// created yet, for example because the folder is read-only.
    lock: Option<File>,
    /// The version that we last read or wrote. It is `None` if there was no file.
    known_version: Option<FileVersion>,
}

/// What `PlayersFile::open` returns.
pub struct OpenedFile {
    pub file: PlayersFile,
    /// The players in the file, or `None` if the file does not exist yet.
    pub players: Option<Vec<Player>>,
}

/// Two facts about a file that change when someone edits it.
#[derive(PartialEq)]
struct FileVersion {
    modified: SystemTime,
    size: u64,
}

impl PlayersFile {
    /// Locks the file and reads it. An error is a message for the user.
    pub fn open(given_path: &Path) -> Result<OpenedFile, String> {
        let name = given_path.display().to_string();
        // If the path is a symbolic link, use the file that it points to. Otherwise a save would
        // replace the link, and the real file would not change.
        let path = fs::canonicalize(given_path).unwrap_or(given_path.to_path_buf());
        if path.exists() && !path.is_file() {
            return Err(format!("{name} is not an ordinary file."));
        }
        let lock = match take_lock(&path) {
            Ok(lock) => Some(lock),
            // Another copy of the game has the lock.
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                return Err(format!(
                    "{name}: {error}. Close that one, or use --players."
                ));
            }
            // People can still play in a read-only folder. Each save tries to lock again.
            Err(_) => None,
        };
        // Get the version before reading, so that an edit during the read is noticed too.
        let known_version = current_version(&path);
        let players = read_players(&path, &name)?;
        let file = PlayersFile {
            path,
            name,
            lock,
            known_version,
        };
        Ok(OpenedFile { file, players })
    }

    /// Replaces the contents of the file with these players. An error is a message for the user.
    pub fn save(&mut self, players: &[Player]) -> Result<(), String> {
        let text = csv::write(players);
        self.save_text(&text)
            .map_err(|error| format!("cannot save {}: {error}.", self.name))
    }

    /// Checks that saving is safe, and then saves.
    fn save_text(&mut self, text: &str) -> io::Result<()> {
        if self.lock.is_none() {
            self.lock = Some(take_lock(&self.path)?);
        }
        if self.was_edited() {
            return Err(io::Error::other(
                "it has been edited since the game read it; restart the game to use the edits",
            ));
        }
        // The game could not read a larger file when it next starts.
        if text.len() as u64 > text_file::MAX_BYTES {
            return Err(io::Error::other("it would pass the limit of 64 MiB"));
        }

        let temporary_path = self.path.with_added_extension("new");
        if let Err(error) = self.write_and_rename(&temporary_path, text) {
            // Do not leave a half-written file. The first error is the one to report.
            let _ = fs::remove_file(&temporary_path);
            return Err(error);
        }
        // A rename changes the folder, so the folder must be synced too.
        user_files::sync_folder_of(&self.path);
        self.known_version = current_version(&self.path);
        Ok(())
    }

    /// Whether someone else has changed the file since we last read or wrote it.
    fn was_edited(&self) -> bool {
        let version = current_version(&self.path);
        // If the file has been deleted, a save cannot erase anyone's changes.
        version.is_some() && version != self.known_version
    }

    /// Does the three steps of an atomic save: write, sync and rename.
    fn write_and_rename(&self, temporary_path: &Path, text: &str) -> io::Result<()> {
        // A temporary file may still be here, if the game was killed during an earlier save.
        let _ = fs::remove_file(temporary_path);
        let mut temporary_file = user_files::private_file()
            .create_new(true)
            .open(temporary_path)?;
        if let Ok(old_file) = fs::metadata(&self.path) {
            // A rename would replace even a read-only file, so we check for that ourselves.
            if old_file.permissions().readonly() {
                return Err(io::Error::other("it is marked read-only"));
            }
            temporary_file.set_permissions(old_file.permissions())?;
        }
        temporary_file.write_all(text.as_bytes())?;
        user_files::allow_unsupported_sync(temporary_file.sync_all())?;
        // Close the file before it is renamed.
        drop(temporary_file);
        user_files::rename_over(temporary_path, &self.path)
    }
}

/// Reads the players, or returns `None` if there is no file. Error messages call the file `name`.
fn read_players(path: &Path, name: &str) -> Result<Option<Vec<Player>>, String> {
    let text = match text_file::read(path) {
        Ok(text) => text,
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        Err(error) => return Err(format!("cannot read {name}: {error}.")),
    };
    match csv::read(&text) {
        Ok(players) => Ok(Some(players)),
        Err(CsvError { line_number, cause }) => Err(format!(
            "{name}:{line_number}: {cause}. Mend that line; the file has not been changed."
        )),
    }
}

/// Stops other copies of the game from using the players file, until the returned file is closed.
fn take_lock(players_path: &Path) -> io::Result<File> {
    // We lock a separate, empty file. Each save replaces the players file, so a lock on the
    // players file itself would be lost.
    let lock_path = players_path.with_added_extension("lock");
    // Try to open it for reading first. That is enough for a lock, and we may not be allowed to
    // write to a file that another user created.
    let file = match File::open(&lock_path) {
        Ok(file) => file,
        Err(_) => File::create(&lock_path)?,
    };
    user_files::lock(file, "another copy of the game is using it")
}

/// The version of a file as it is now, or `None` if there is no file.
fn current_version(path: &Path) -> Option<FileVersion> {
    let metadata = fs::metadata(path).ok()?;
    Some(FileVersion {
        modified: metadata.modified().ok()?,
        size: metadata.len(),
    })
}
