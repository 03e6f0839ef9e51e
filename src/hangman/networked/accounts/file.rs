//! The store that needs no database. All accounts are kept in memory. Each change is first added to
//! a file, the journal, and reading that file rebuilds the accounts.
//!
//! **The problem.** A teacher may edit the file, or restore a backup, while the server runs. Memory
//! and the file then disagree, and the next restart would believe the file.
//!
//! **The idea** is that memory is only a cache. Before each use we compare the file's stamp with
//! the one that we saw last. If they differ, we read the file again and say what it has lost. If it
//! cannot be read, every request fails until it can.
//!
//! **Lock order:** `writer`, then the write lock of `file_locks.rs`, then `cache`.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use super::account_table::{self, AccountTable};
use super::file_format::Entry;
use super::file_locks::{self, FileLock};
use super::file_reader::failure;
use super::file_stamp::Stamp;
use super::journal::Journal;
use super::{GameResult, Store, StoreError, StoredHash};
use crate::common::console;
use crate::common::sync::lock;
use crate::common::text::visible;
use crate::hangman::networked::player::{Record, Username};

/// Accounts in a file.
pub struct FileStore {
    path: PathBuf,
    /// Locked for the whole of a change, so that two threads cannot both create the same account.
    writer: Mutex<Writer>,
    /// Never locked during a sync, so that reading does not wait for the disk.
    cache: Mutex<Cache>,
    _server_locks: Vec<FileLock>,
}

/// What only a change needs.
struct Writer {
    journal: Journal,
    /// The accounts that have gone from the file while we ran. Their owners may still be playing.
    removed: HashMap<Username, StoredHash>,
    /// Why the file could not be read at the latest attempt.
    problem: Option<String>,
}

/// The file's accounts, in memory.
struct Cache {
    accounts: AccountTable,
    /// The file as we last read or wrote it.
    stamp: Stamp,
    /// Set when a write or a read has failed, so that the file is read again whatever its stamp.
    is_stale: bool,
}

impl Cache {
    /// Whether the file still holds these accounts.
    fn is_current(&self, path: &Path) -> bool {
        !self.is_stale && self.stamp.matches(path)
    }
}

impl FileStore {
    /// Opens the file, creating it if there is none.
    pub fn open(path: &Path) -> Result<FileStore, StoreError> {
        let named = |error| failure(path, error);
        let _write_lock = file_locks::write_lock(path).map_err(named)?;
        let server_locks = file_locks::server_locks(path).map_err(named)?;
        let (journal, accounts, stamp) = Journal::open(path)?;
        Ok(FileStore {
            path: path.to_path_buf(),
            writer: Mutex::new(Writer {
                journal,
                removed: HashMap::new(),
                problem: None,
            }),
            cache: Mutex::new(Cache {
                accounts,
                stamp,
                is_stale: false,
            }),
            _server_locks: server_locks,
        })
    }

    /// The accounts that the file holds now. Usually this costs one `stat`.
    fn current(&self) -> Result<MutexGuard<'_, Cache>, StoreError> {
        let cache = lock(&self.cache);
        if cache.is_current(&self.path) {
            return Ok(cache);
        }
        drop(cache);
        self.begin_change(&mut lock(&self.writer))?;
        Ok(lock(&self.cache))
    }

    /// Takes the write lock, and brings the cache up to date. A new problem is reported once.
    fn begin_change(&self, writer: &mut Writer) -> Result<FileLock, StoreError> {
        let attempt = self.lock_and_refresh(writer);
        let problem = attempt.as_ref().err().map(StoreError::to_string);
        if let Some(cause) = &problem {
            lock(&self.cache).is_stale = true;
            if problem != writer.problem {
                console::warn(format!(
                    "{cause}. Logins and new games are refused until the file can be used."
                ));
            }
        }
        writer.problem = problem;
        attempt
    }

    /// Takes the write lock, and reads the file again if it has changed.
    fn lock_and_refresh(&self, writer: &mut Writer) -> Result<FileLock, StoreError> {
        let path = &self.path;
        let write_lock = file_locks::write_lock(path).map_err(|error| failure(path, error))?;
        if lock(&self.cache).is_current(path) {
            return Ok(write_lock);
        }
        let (accounts, stamp) = writer.journal.reload()?;

        let mut cache = lock(&self.cache);
        let mut report = account_table::describe_missing(&cache.accounts, &accounts);
        // After a failed write of our own, as on a full disk, there is usually nothing to say.
        if !cache.is_stale || writer.problem.is_some() || !report.is_empty() {
            let news = "has changed, and the server goes on with it as it is now.";
            report.insert(0, format!("{} {news}", path.display()));
        }
        for (user, account) in cache.accounts.drain() {
            if !accounts.contains_key(&user) {
                writer.removed.insert(user, account.hash);
            }
        }
        *cache = Cache {
            accounts,
            stamp,
            is_stale: false,
        };
        drop(cache);
        warn_each(&report);
        Ok(write_lock)
    }

    /// Writes entries to the disk, and only then to memory.
    fn commit(&self, journal: &mut Journal, entries: Vec<Entry>) -> Result<(), StoreError> {
        let lines: String = entries.iter().map(Entry::encode).collect();
        let attempt = self.write(journal, &lines);
        let mut cache = lock(&self.cache);
        cache.is_stale = attempt.is_err();
        attempt?;
        for entry in entries {
            account_table::apply(&mut cache.accounts, entry).map_err(StoreError::Unavailable)?;
        }
        Ok(())
    }

    /// Appends lines and syncs them.
    fn write(&self, journal: &mut Journal, lines: &str) -> Result<(), StoreError> {
        // The file and its stamp change in one step. Otherwise a reader would take our write for
        // someone else's, and wait for the sync.
        let mut cache = lock(&self.cache);
        let unsynced = journal.append(lines, cache.stamp.length)?;
        cache.stamp = unsynced.stamp;
        drop(cache);
        journal.sync(unsynced)
    }

    /// The entries that store some results, and what to say once they are stored.
    ///
    /// A restored backup may lack the account of someone who is playing. A result with no account
    /// would be ignored, so that account is put back first.
    fn entries_for(&self, results: &[GameResult], writer: &Writer) -> (Vec<Entry>, Vec<String>) {
        let cache = lock(&self.cache);
        let (mut entries, mut report) = (Vec::new(), Vec::new());
        let mut put_back = HashSet::new();
        for result in results {
            let user = &result.player;
            let no_account = || format!("{} had no account for {user}", self.path.display());
            if let Some(account) = cache.accounts.get(user) {
                if account.games.contains(&result.game) {
                    continue;
                }
            } else if let Some(hash) = writer.removed.get(user) {
                if put_back.insert(user) {
                    entries.push(Entry::Account(user.clone(), hash.clone()));
                    let news = "who has just finished a game. It is back, with that result alone.";
                    report.push(format!("{}, {news}", no_account()));
                }
            } else {
                report.push(format!("{}, so a result is not stored.", no_account()));
                continue;
            }
            entries.push(Entry::Result(result.clone()));
        }
        (entries, report)
    }
}

impl Store for FileStore {
    fn create(&self, user: &Username, hash: &StoredHash) -> Result<bool, StoreError> {
        let mut writer = lock(&self.writer);
        let _write_lock = self.begin_change(&mut writer)?;
        if lock(&self.cache).accounts.contains_key(user) {
            return Ok(false);
        }
        let entry = Entry::Account(user.clone(), hash.clone());
        self.commit(&mut writer.journal, vec![entry])?;
        Ok(true)
    }

    fn password_hash(&self, user: &Username) -> Result<Option<StoredHash>, StoreError> {
        Ok(self.current()?.accounts.get(user).map(|a| a.hash.clone()))
    }

    fn record(&self, user: &Username) -> Result<Record, StoreError> {
        let record = self.current()?.accounts.get(user).map(|a| a.record);
        Ok(record.unwrap_or_default())
    }

    /// Appends `result` lines, with one write and one sync.
    fn add_results(&self, results: &[GameResult]) -> Result<(), StoreError> {
        let mut writer = lock(&self.writer);
        let _write_lock = self.begin_change(&mut writer)?;
        let (entries, report) = self.entries_for(results, &writer);
        self.commit(&mut writer.journal, entries)?;
        warn_each(&report);
        Ok(())
    }

    fn check_for_changes(&self) {
        // Any problem has been reported already.
        drop(self.current());
    }
}

/// Prints lines on standard error. A newline in a player's name does not start another line.
fn warn_each(lines: &[String]) {
    for line in lines {
        console::warn(visible(line));
    }
}
