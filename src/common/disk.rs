//! Three things that a file of people's records needs: privacy, a lock, and a name that lasts.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

/// Options for writing a file that, if it is new, only its owner can read.
pub fn private_file() -> OpenOptions {
    let mut options = OpenOptions::new();
    options.write(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options
}

/// Locks a file until it is closed. If another process has it, fails with `WouldBlock` and `busy`.
pub fn lock(file: File, busy: &str) -> io::Result<File> {
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(io::Error::new(ErrorKind::WouldBlock, busy)),
        Err(TryLockError::Error(error)) => Err(error),
    }
}

/// Makes a file's new name survive a power cut, on systems that can sync a folder.
pub fn sync_folder_of(file: &Path) {
    let _ = File::open(file.with_file_name(".")).and_then(|folder| folder.sync_all());
}
