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
//!
//! The write lock is always taken first. The system frees every lock of a program that is killed.
//!
//! An older server knows nothing of lock files, and locks `accounts.txt` itself. We test for that lock
//! when we read the file, but never keep it. On Windows and in a network (SMB) folder, such a lock is
//! *mandatory*: it would stop our own writes, and a backup.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use crate::common::file_stamp::Stamp;
use crate::common::user_files;

pub const ANOTHER_SERVER: &str = "another server is using it";
const WRITE_LOCK_TIMEOUT: Duration = Duration::from_secs(10);
const POLL_INTERVAL: Duration = Duration::from_millis(1);
/// The most symbolic links that we follow, as Linux does. Links can lead round in a circle.
const MAX_LINKS: usize = 40;

/// A lock that is held until this is dropped.
pub struct FileLock(File);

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

/// Fails with the message `busy` if an older server has the file.
pub fn check_for_older_server(file: &File, busy: &str) -> io::Result<()> {
    let _lock = FileLock(user_files::lock(file.try_clone()?, busy)?);
    Ok(())
}

/// Notes that `server accounts` has just made this version of the accounts file. The note is kept in
/// the write lock's file, and only decides how a server describes the change.
pub fn note_own_change(FileLock(file): &FileLock, stamp: Stamp) {
    let _ = file.set_len(0).and_then(|()| write!(&*file, "{stamp:?}"));
}

/// Whether `server accounts` made this version of the accounts file.
pub fn is_own_change(path: &Path, stamp: Stamp) -> bool {
    let note = fs::read_to_string(follow_links(path).with_added_extension("write.lock"));
    note.is_ok_and(|note| note == format!("{stamp:?}"))
}

/// Where a path leads after any symbolic links, even if no file is there.
pub fn follow_links(path: &Path) -> PathBuf {
    let mut chain = chain_of_links(path);
    chain.pop().expect("the chain starts with the path itself")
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
