//! What files of people's own need: privacy, a lock, a name that lasts, and one that is free.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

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

/// The first of `name.end`, `name-2.end`, `name-3.end` and so on that no file has.
pub fn unused_name(file: &Path) -> PathBuf {
    let (mut name, mut number) = (file.to_path_buf(), 1);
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
