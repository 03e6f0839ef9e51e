//! Reads the players file, and saves it safely. `common/atomic_save.rs` protects it from a crash.
//!
//! **The problem** here is the *lost update*. The game reads the file only once, so a save would
//! erase any change that someone else has made since then.
//!
//! **The idea** is to make two checks:
//!
//! - A *file lock* stops a second copy of the game from using the same file.
//! - Text editors ignore the lock. So we also refuse to save if the file's size or modification
//!   time has changed.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::csv::{self, CsvError};
use super::players::Player;
use crate::common::file_stamp::Stamp;
use crate::common::{atomic_save, text_file, user_files};

/// The players file that this copy of the game is using.
pub struct PlayersFile {
    path: PathBuf,
    /// The path as the user gave it, for messages. On Windows, `path` starts with `\\?\`.
    name: String,
    /// We hold the lock while this file is open. It is `None` if the lock file could not be
    /// created yet, for example because the folder is read-only.
    lock: Option<File>,
    /// The file as we last read or wrote it. It is `None` if there was no file.
    stamp: Option<Stamp>,
}

impl PlayersFile {
    /// Locks the file, which need not exist yet. Each error in this file is a message for the user.
    pub fn open(given_path: &Path) -> Result<PlayersFile, String> {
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
        // Get the stamp before reading, so that an edit during the read is noticed too.
        let stamp = Stamp::of_path(&path).ok();
        Ok(PlayersFile {
            path,
            name,
            lock,
            stamp,
        })
    }

    /// Reads the file, and gives its text to `parse`. Returns `None` if there is no file.
    pub fn read(
        &self,
        parse: impl Fn(&str) -> Result<Vec<Player>, CsvError>,
    ) -> Result<Option<Vec<Player>>, String> {
        let name = &self.name;
        let text = match text_file::read(&self.path) {
            Ok(text) => text,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            Err(error) => return Err(format!("cannot read {name}: {error}.")),
        };
        match parse(&text) {
            Ok(players) => Ok(Some(players)),
            Err(CsvError { line_number, cause }) => Err(format!(
                "{name}:{line_number}: {cause}. Mend that line; the file has not been changed."
            )),
        }
    }

    /// Replaces the contents of the file with these players.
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
        // An atomic save would replace even a read-only file, so we check for that ourselves.
        if fs::metadata(&self.path).is_ok_and(|file| file.permissions().readonly()) {
            return Err(io::Error::other("it is marked read-only"));
        }
        let options = user_files::private_file();
        atomic_save::save(&self.path, text.as_bytes(), options, |_| Ok(()))?;
        self.stamp = Stamp::of_path(&self.path).ok();
        Ok(())
    }

    /// Whether someone else has changed the file since we last read or wrote it.
    fn was_edited(&self) -> bool {
        match (Stamp::of_path(&self.path), self.stamp) {
            (Ok(now), Some(before)) => {
                now.length != before.length || now.modified != before.modified
            }
            (Ok(_), None) => true,
            // If the file has been deleted, a save cannot erase anyone's changes.
            (Err(_), _) => false,
        }
    }
}

/// Stops other copies of the game from using the players file, until the returned file is closed.
fn take_lock(players_path: &Path) -> io::Result<File> {
    // We lock a separate, empty file. Each save replaces the players file, so a lock on the
    // players file itself would be lost.
    let file = user_files::open_lock_file(&players_path.with_added_extension("lock"))?;
    user_files::lock(file, "another copy of the game is using it")
}
