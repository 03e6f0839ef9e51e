//! The locks that let programs share one accounts file.
//!
//! **The problem.** A lock belongs to a file, not to its name. So a lock on the accounts file
//! protects nothing once that file has been replaced or deleted.
//!
//! **The idea** is to lock empty files beside it, which nobody has a reason to replace.
//!
//! | Locked file | Held by | Keeps out |
//! |---|---|---|
//! | `accounts.txt.lock` | A server, while it runs | A second server |
//! | `accounts.txt.write.lock` | A server or `server accounts`, for one change | Any other change |
//! | `accounts.txt`, shared | Both, while they have it open | An older server, which locks only this, exclusively |
//!
//! The write lock is always taken first. The system frees every lock of a program that is killed.
//!
//! On Windows a lock is mandatory: it stops reads and writes, and not only other locks. So there we
//! keep no lock on `accounts.txt` itself, and a backup can read it.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use crate::common::user_files;

const ANOTHER_SERVER: &str = "another server is using it";
const WRITE_LOCK_TIMEOUT: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// As many as Linux follows. This ends a circle of links.
const MAX_LINKS: usize = 40;

/// A lock that is held until this is dropped.
pub struct FileLock(File);

impl FileLock {
    /// Another handle for the file that is locked, whatever its name is now.
    pub fn file(&self) -> io::Result<File> {
        self.0.try_clone()
    }
}

impl Drop for FileLock {
    /// Closing the file is not enough, as a child process may have a copy of it.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// Keeps other servers out. A symbolic link may be replaced too, so each name gets a lock.
pub fn server_locks(path: &Path) -> io::Result<Vec<FileLock>> {
    let mut locks = Vec::new();
    for name in names_of(path) {
        let file = open_lock_file(&name.with_added_extension("lock"))?;
        locks.push(FileLock(user_files::lock(file, ANOTHER_SERVER)?));
    }
    Ok(locks)
}

/// Waits until no other program is changing the accounts file.
pub fn write_lock(path: &Path) -> io::Result<FileLock> {
    let name = real_name(path).with_added_extension("write.lock");
    let busy = "another program has been changing it for too long; let it finish, or end it";
    let start = Instant::now();
    loop {
        match user_files::lock(open_lock_file(&name)?, busy) {
            Err(error)
                if error.kind() == ErrorKind::WouldBlock
                    && start.elapsed() < WRITE_LOCK_TIMEOUT =>
            {
                thread::sleep(POLL_INTERVAL)
            }
            attempt => return attempt.map(FileLock),
        }
    }
}

/// A server's lock on the accounts file itself. It fails if any other server has the file open.
pub fn claim(file: &File) -> io::Result<Option<FileLock>> {
    if !cfg!(windows) {
        let exclusive = FileLock(user_files::lock(file.try_clone()?, ANOTHER_SERVER)?);
        drop(exclusive);
    }
    share(file, ANOTHER_SERVER)
}

/// Takes the shared lock on the accounts file. If an older server has the file, `busy` is the error.
/// On Windows it only checks for that, and returns `None`.
pub fn share(file: &File, busy: &str) -> io::Result<Option<FileLock>> {
    let lock = FileLock(user_files::lock_shared(file.try_clone()?, busy)?);
    if cfg!(windows) {
        // There a shared lock forbids all writing, even ours.
        return Ok(None);
    }
    Ok(Some(lock))
}

/// Where a path leads after any symbolic links, even if no file is there.
pub fn real_name(path: &Path) -> PathBuf {
    names_of(path).pop().expect("a path is its own first name")
}

/// The path, and then each name that symbolic links lead to.
fn names_of(path: &Path) -> Vec<PathBuf> {
    let mut name = path.to_path_buf();
    let mut names = vec![name.clone()];
    while let Ok(target) = fs::read_link(&name)
        && names.len() <= MAX_LINKS
    {
        name = name.with_file_name("").join(target);
        names.push(name.clone());
    }
    names
}

/// Opens or creates a lock file. One that another user made, as with `sudo`, is opened for reading.
fn open_lock_file(name: &Path) -> io::Result<File> {
    // Windows cannot lock a file that is open only for appending.
    let opened = File::options()
        .read(true)
        .append(true)
        .create(true)
        .open(name);
    opened.or_else(|error| {
        let cause = format!("cannot create {}: {error}", name.display());
        File::open(name).map_err(|_| io::Error::other(cause))
    })
}
