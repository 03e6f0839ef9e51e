//! The locks that let programs share one accounts file.
//!
//! **The problem.** A lock belongs to a file, not to its path. So a lock on the accounts file
//! protects nothing once that file has been replaced or deleted.
//!
//! **The idea** is *lock files*: we lock empty files beside it, which nobody has a reason to replace.
//!
//! | Lock | On the file | Held by | Keeps out |
//! |---|---|---|---|
//! | Server lock | `accounts.txt.lock` | A server, while it runs | A second server |
//! | Write lock | `accounts.txt.write.lock` | A server or `server accounts`, for one change | Any other change |
//! | Shared lock | `accounts.txt` | Both, while they have it open | An older server |
//!
//! An older server knows nothing of lock files. It takes an exclusive lock on `accounts.txt` itself,
//! which it cannot get while anyone has a shared lock.
//!
//! The write lock is always taken first. The system frees every lock of a program that is killed.
//!
//! On Windows a lock is *mandatory*: it stops reads and writes, and not only other locks. So there we
//! keep no shared lock, and a backup program can read the file.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use crate::common::user_files;

const ANOTHER_SERVER: &str = "another server is using it";
const WRITE_LOCK_TIMEOUT: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// The most symbolic links that we follow, as Linux does. Links can lead round in a circle.
const MAX_LINKS: usize = 40;

/// A lock that is held until this is dropped.
pub struct FileLock(File);

impl FileLock {
    /// Another handle for the locked file, even if that has been renamed or deleted.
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

/// Takes the server lock. If the path is a symbolic link, someone may replace the link or its target.
/// So there is a lock file beside each of them.
pub fn server_locks(path: &Path) -> io::Result<Vec<FileLock>> {
    let mut locks = Vec::new();
    for name in chain_of_links(path) {
        let file = user_files::open_lock_file(&name.with_added_extension("lock"))?;
        locks.push(FileLock(user_files::lock(file, ANOTHER_SERVER)?));
    }
    Ok(locks)
}

/// Takes the write lock. If another program is changing the accounts file, it waits for that first.
pub fn write_lock(path: &Path) -> io::Result<FileLock> {
    let name = follow_links(path).with_added_extension("write.lock");
    let busy = "another program has been changing it for too long; let it finish, or end it";
    let start = Instant::now();
    loop {
        let attempt = user_files::lock(user_files::open_lock_file(&name)?, busy);
        let is_busy = matches!(&attempt, Err(error) if error.kind() == ErrorKind::WouldBlock);
        if !is_busy || start.elapsed() >= WRITE_LOCK_TIMEOUT {
            return attempt.map(FileLock);
        }
        thread::sleep(POLL_INTERVAL);
    }
}

/// Takes the shared lock for a server. It fails if any other server has the file open.
pub fn shared_lock_for_server(file: &File) -> io::Result<Option<FileLock>> {
    if !cfg!(windows) {
        // An exclusive lock fails if anyone else has a lock. This finds a server that opened the same
        // file by another name (a hard link), and so has other lock files.
        let exclusive = FileLock(user_files::lock(file.try_clone()?, ANOTHER_SERVER)?);
        drop(exclusive);
    }
    shared_lock(file, ANOTHER_SERVER)
}

/// Takes the shared lock. If an older server has the file, `busy` is the error message.
/// On Windows it only checks for such a server, and returns `None`.
pub fn shared_lock(file: &File, busy: &str) -> io::Result<Option<FileLock>> {
    let lock = FileLock(user_files::lock_shared(file.try_clone()?, busy)?);
    if cfg!(windows) {
        // There a shared lock forbids all writing, even ours.
        return Ok(None);
    }
    Ok(Some(lock))
}

/// Where a path leads after any symbolic links, even if no file is there.
pub fn follow_links(path: &Path) -> PathBuf {
    chain_of_links(path)
        .pop()
        .expect("the chain starts with the path itself")
}

/// The path itself, then its target if it is a symbolic link, then the target of that, and so on.
fn chain_of_links(path: &Path) -> Vec<PathBuf> {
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
