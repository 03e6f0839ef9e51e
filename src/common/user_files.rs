//! Helpers for users' files: owner-only permissions, locking, syncing, finding an unused name.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// The error numbers ENOTSUP and ENOTTY on macOS, which have no `ErrorKind` of their own.
const MACOS_CANNOT_SYNC: [i32; 2] = [45, 25];

/// Options for writing a file. If the file is new, only its owner will be able to read it.
pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Opens or creates a lock file. One that another user made, as with `sudo`, is opened for reading.
pub fn open_lock_file(name: &Path) -> io::Result<File> {
    // Windows cannot lock a file that is open only for appending.
    let mut options = File::options();
    options.read(true).append(true).create(true);
    options.open(name).or_else(|error| {
        let cause = format!("cannot create {}: {error}", name.display());
        File::open(name).map_err(|_| io::Error::other(cause))
    })
}

/// Locks a file until it is closed. If another process has the lock, `busy` is the error message.
pub fn lock(file: File, busy: &str) -> io::Result<File> {
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(io::Error::new(ErrorKind::WouldBlock, busy)),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// Ignores the error from a file system that cannot sync at all, such as a network folder on macOS.
/// The data has still been written. If we treated this as a failure, nothing could be saved there.
pub fn allow_unsupported_sync(attempt: io::Result<()>) -> io::Result<()> {
    match attempt {
        Err(error) if means_cannot_sync(&error) => Ok(()),
        other => other,
    }
}

/// Whether an error from a sync means that the file system has no such operation.
fn means_cannot_sync(error: &io::Error) -> bool {
    if let ErrorKind::Unsupported | ErrorKind::InvalidInput = error.kind() {
        return true;
    }
    let number = error.raw_os_error().unwrap_or_default();
    cfg!(target_os = "macos") && MACOS_CANNOT_SYNC.contains(&number)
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
        let extension = file.extension().unwrap_or_default();
        name = file.with_file_name(stem).with_added_extension(extension);
    }
    name
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sync_may_be_unsupported_but_may_not_fail() {
        assert!(allow_unsupported_sync(Err(ErrorKind::Unsupported.into())).is_ok());
        assert!(allow_unsupported_sync(Err(ErrorKind::StorageFull.into())).is_err());
    }

    #[test]
    #[cfg_attr(
        not(target_os = "linux"),
        ignore = "needs Linux: its /dev/null cannot be synced"
    )]
    fn a_real_file_that_cannot_be_synced_is_allowed() {
        let attempt = File::open("/dev/null").unwrap().sync_all();
        assert!(attempt.is_err());
        assert!(allow_unsupported_sync(attempt).is_ok());
    }
}
