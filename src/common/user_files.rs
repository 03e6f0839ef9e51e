//! Helpers for users' files: owner-only permissions, locking, syncing a folder, finding an unused name.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Options for writing a file. If the file is new, only its owner will be able to read it.
pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Locks a file until it is closed. If another process has the lock, `busy` is the error message.
pub fn lock(file: File, busy: &str) -> io::Result<File> {
    file.try_lock().map_err(|error| lock_error(error, busy))?;
    Ok(file)
}

/// Like [`lock`], but other processes may have a shared lock too.
pub fn lock_shared(file: File, busy: &str) -> io::Result<File> {
    file.try_lock_shared()
        .map_err(|error| lock_error(error, busy))?;
    Ok(file)
}

/// Why a file could not be locked.
fn lock_error(error: TryLockError, busy: &str) -> io::Error {
    match error {
        TryLockError::WouldBlock => io::Error::new(ErrorKind::WouldBlock, busy),
        TryLockError::Error(error) => error,
    }
}

/// Syncs the folder that holds a file. Without this, a new or renamed file can be lost in a power cut.
/// Some systems cannot sync a folder, so errors are ignored.
pub fn sync_folder_of(file: &Path) {
    let _ = File::open(file.with_file_name(".")).and_then(|folder| folder.sync_all());
}

/// The first of `name.txt`, `name-2.txt`, `name-3.txt` and so on that does not exist.
pub fn unused_name(file: &Path) -> PathBuf {
    let mut name = file.to_path_buf();
    let mut number = 1;
    while name.exists() {
        number += 1;
        let mut stem = file.file_stem().unwrap_or_default().to_owned();
        stem.push(format!("-{number}"));
        name = file
            .with_file_name(stem)
            .with_added_extension(file.extension().unwrap_or_default());
    }
    name
}
