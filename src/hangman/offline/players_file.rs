//! The players file on disk. A save writes a new file and renames it over the old one, so whatever
//! goes wrong, one or the other is there whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::csv;
use super::players::Player;
use crate::common::{text_file, user_files};

/// The file that this copy of the game has read.
pub struct PlayersFile {
    path: PathBuf,
    /// On a file beside it, since a lock on the file itself would go with each rename.
    /// `None` if the folder could not be written to at the start.
    lock: Option<File>,
    /// The file as we last read or wrote it.
    stamp: Option<(SystemTime, u64)>,
}

impl PlayersFile {
    /// Locks and reads the file, or says why not. The players are `None` if there is no file yet.
    pub fn open(path: &Path) -> Result<(PlayersFile, Option<Vec<Player>>), String> {
        let name = path.display();
        // Follow a link, or a save would replace the link and leave the real file behind.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_path_buf());
        if path.exists() && !path.is_file() {
            return Err(format!("{name} is not an ordinary file."));
        }
        let lock = match take_lock(&path) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {
                return Err(format!(
                    "{name}: {error}. Close that one, or use --players."
                ));
            }
            lock => lock.ok(),
        };
        let stamp = stamp(&path);
        let players = match text_file::read(&path) {
            Ok(text) => Some(csv::read(&text).map_err(|csv::Problem { line, cause }| {
                format!("{name}:{line}: {cause}. Mend that line; the file has not been changed.")
            })?),
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(format!("cannot read {name}: {error}.")),
        };
        Ok((PlayersFile { path, lock, stamp }, players))
    }

    /// Replaces the file with these players, or says why it could not.
    pub fn save(&mut self, players: &[Player]) -> Result<(), String> {
        let saved = self.replace(&csv::write(players));
        saved.map_err(|error| format!("cannot save {}: {error}.", self.path.display()))
    }

    /// Puts new text in the file's place, in one step.
    fn replace(&mut self, text: &str) -> io::Result<()> {
        if self.lock.is_none() {
            self.lock = Some(take_lock(&self.path)?);
        }
        if stamp(&self.path).is_some_and(|now| Some(now) != self.stamp) {
            return Err(io::Error::other(
                "it has been edited since the game read it; restart the game to use the edits",
            ));
        }
        if text.len() as u64 > text_file::MAX_BYTES {
            return Err(io::Error::other("it would pass the limit of 64 MiB"));
        }
        let draft = self.path.with_added_extension("new");
        let written = self.write_draft(&draft, text);
        if let Err(error) = written.and_then(|()| fs::rename(&draft, &self.path)) {
            let _ = fs::remove_file(&draft);
            return Err(error);
        }
        user_files::sync_folder_of(&self.path);
        self.stamp = stamp(&self.path);
        Ok(())
    }

    /// Writes the new file through to the disk, with the old one's permissions.
    fn write_draft(&self, draft: &Path, text: &str) -> io::Result<()> {
        // A kill may have left a draft behind.
        let _ = fs::remove_file(draft);
        let mut file = user_files::private_file().create_new(true).open(draft)?;
        if let Ok(old) = fs::metadata(&self.path) {
            if old.permissions().readonly() {
                return Err(io::Error::other("it is marked read-only"));
            }
            file.set_permissions(old.permissions())?;
        }
        file.write_all(text.as_bytes())?;
        file.sync_all()
    }
}

/// Keeps other copies of the game away from the players file, for as long as the result lives.
fn take_lock(path: &Path) -> io::Result<File> {
    let path = path.with_added_extension("lock");
    // Reading is enough for a lock, and is all that we may do if another user made the file.
    let file = File::open(&path).or_else(|_| File::create(&path))?;
    user_files::lock(file, "another copy of the game is using it")
}

/// When a file last changed, and its size; `None` if there is no file.
fn stamp(path: &Path) -> Option<(SystemTime, u64)> {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}
