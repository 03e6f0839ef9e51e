//! Results that wait in files while the store is down, so that they outlive the server.
//!
//! Each batch of results gets a file of its own, which is written once and removed when the store has
//! taken it. So two servers can share the folder with no lock. If both store the same batch, or one
//! crashes before it removes the file, no harm is done: a store never counts a result twice.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::file_format::Entry;
use super::{Address, StoreError};
use crate::common::atomic_save::{self, Readers};
use crate::common::{text_file, user_files};
use crate::hangman::networked::player::GameResult;

/// The folder for one store's waiting results. It exists only while there are some.
pub struct UnsavedFolder {
    pub path: PathBuf,
}

/// Results that are waiting together.
#[derive(Clone)]
pub struct Batch {
    pub results: Vec<GameResult>,
    /// `None` if they could not be written, and are only in memory.
    pub file: Option<PathBuf>,
}

impl UnsavedFolder {
    /// The folder for a store. It is named after the store, so that a change of `DBConnection`
    /// cannot send results to another one.
    pub fn of(address: &Address, config_folder: &Path) -> UnsavedFolder {
        let store = match address {
            Address::File(path) => path.clone(),
            Address::Mysql(opts) => {
                let (host, port) = (opts.get_ip_or_hostname(), opts.get_tcp_port());
                let name = format!("{host}-{port}-{}", opts.get_db_name().unwrap_or_default());
                config_folder.join(name.replace(|c: char| !c.is_alphanumeric(), "-"))
            }
        };
        let path = store.with_added_extension("unsaved");
        UnsavedFolder { path }
    }

    /// Writes results to a new file, and returns its path.
    pub fn write(&self, results: &[GameResult]) -> Result<PathBuf, StoreError> {
        let file = self
            .path
            .join(format!("{:016x}.txt", rand::random::<u64>()));
        let entries = results.iter().cloned().map(Entry::Result);
        let text: String = entries.map(|entry| entry.encode()).collect();
        fs::create_dir_all(&self.path)
            .and_then(|()| atomic_save::save(&file, text.as_bytes(), Readers::OnlyOwner))
            .map_err(|error| StoreError::in_file(&self.path, error))?;
        user_files::sync_folder_of(&self.path);
        Ok(file)
    }

    /// Reads every batch in the folder.
    pub fn read_all(&self) -> Result<Vec<Batch>, StoreError> {
        let entries = match fs::read_dir(&self.path) {
            Ok(entries) => entries,
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            Err(error) => return Err(StoreError::in_file(&self.path, error)),
        };
        let files = entries.flatten().map(|entry| entry.path());
        // Any other file is the temporary file of a save that a crash cut short.
        let files = files.filter(|file| file.extension() == Some("txt".as_ref()));
        files.map(read_batch).collect()
    }

    /// Removes the file of a batch that is now stored, and the folder if it is then empty.
    pub fn remove(&self, batch: &Batch) {
        if let Some(file) = &batch.file {
            let _ = fs::remove_file(file);
            let _ = fs::remove_dir(&self.path);
        }
    }
}

/// Reads one file. Its lines are like the `result` lines of the accounts file.
fn read_batch(file: PathBuf) -> Result<Batch, StoreError> {
    let text = text_file::read(&file).map_err(|error| StoreError::in_file(&file, error))?;
    let mut results = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        match Entry::decode(line.as_bytes()) {
            Some(Entry::Result(result)) => results.push(result),
            _ if line.trim().is_empty() => {}
            _ => {
                let cause = "this line is not a result; mend it or delete it";
                return Err(StoreError::on_line(&file, number, cause));
            }
        }
    }
    let file = Some(file);
    Ok(Batch { results, file })
}
