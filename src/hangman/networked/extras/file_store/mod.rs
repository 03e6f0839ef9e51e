//! The store that needs no database. All accounts are kept in memory. Each change is first added to
//! a file, the journal, and reading that file rebuilds the accounts.
//!
//! **The problem.** A teacher may edit the file, or restore a backup, while the server runs. Memory
//! and the file then disagree, and the next restart would believe the file.
//!
//! **The idea** is *cache validation*: memory is only a copy of the file. Before a login or a write, we compare
//! the file's stamp (`common/file_stamp.rs`) with the one that we saw last. If they differ, we read the file
//! again, and warn about any account or result that it no longer has. If it cannot be read, every
//! request fails until it can.
//!
//! **Lock order:** `writer`, then the write lock of `locks.rs`, then `cache`.

pub mod format;
mod journal;
pub mod locks;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use crate::common::console;
use crate::common::file_stamp::Stamp;
use crate::common::sync::lock;
use crate::common::text::visible;
use crate::hangman::networked::accounts::mysql::MysqlStore;
use crate::hangman::networked::accounts::{Address, GameResult, Store, StoreError, StoredHash};
use crate::hangman::networked::player::{Record, Username};
use format::{AccountTable, Entry};
use journal::{Journal, Snapshot};
use locks::FileLock;

/// The longest pause of another program that cannot lose a result. See `RecentEntries`.
const LONGEST_PAUSE: Duration = Duration::from_secs(600);

/// Accounts in a file.
pub struct FileStore {
    path: PathBuf,
    /// Locked for the whole of a change, so that two threads cannot both create the same account.
    writer: Mutex<Writer>,
    /// Never locked during a sync, so that reading does not wait for the disk.
    cache: Mutex<Cache>,
    /// Held until the store is dropped, to keep a second server out.
    _server_locks: Vec<FileLock>,
}

/// The parts of the store that are needed only to change it.
struct Writer {
    journal: Journal,
    /// The accounts that have gone from the file while we ran. Their owners may still be playing.
    removed: HashMap<Username, StoredHash>,
    /// Why the file could not be read at the latest attempt.
    last_error: Option<String>,
    recent: RecentEntries,
}

/// What we have written since another program last changed the file.
///
/// `cp` or an editor may only have paused, at the end of a line. When it goes on, it writes over what
/// we have added meanwhile. So we remember those entries for a while, and can write them again.
#[derive(Default)]
struct RecentEntries {
    entries: Vec<Entry>,
    /// The file's length before them.
    start: u64,
    /// Entries written after this time are not remembered.
    until: Option<Instant>,
}

/// The file's accounts, in memory.
struct Cache {
    accounts: AccountTable,
    /// The file as we last read or wrote it.
    stamp: Stamp,
    /// Set when a write or a read has failed, so that the file is read again whatever its stamp.
    is_stale: bool,
}

/// Entries to write, and the warnings to print once they are stored.
#[derive(Default)]
struct Change {
    entries: Vec<Entry>,
    warnings: Vec<String>,
}

impl RecentEntries {
    /// The entries to write again. There are none if the file no longer reaches their place, because
    /// then it is a whole older copy, and somebody wants it as it is.
    fn overwritten_in(mut self, file: &Snapshot) -> Vec<Entry> {
        self.entries.retain(|entry| match entry {
            _ if file.stamp.length <= self.start => false,
            Entry::Account(user, _) => !file.accounts.contains_key(user),
            Entry::Result(result) => file
                .accounts
                .get(&result.player)
                .is_none_or(|account| !account.games.contains(&result.game)),
        });
        self.entries
    }
}

impl Cache {
    /// Makes a cache of a file that has just been read.
    fn new(Snapshot { accounts, stamp }: Snapshot) -> Cache {
        Cache {
            accounts,
            stamp,
            is_stale: false,
        }
    }

    /// Whether the file still holds these accounts.
    fn is_current(&self, path: &Path) -> bool {
        !self.is_stale && self.stamp.matches(path)
    }
}

impl FileStore {
    /// Opens the file, creating it if there is none.
    pub fn open(path: &Path) -> Result<FileStore, StoreError> {
        let with_path = |error| StoreError::in_file(path, error);
        let _write_lock = locks::write_lock(path).map_err(with_path)?;
        let server_locks = locks::server_locks(path).map_err(with_path)?;
        let (journal, snapshot) = Journal::open(path)?;
        Ok(FileStore {
            path: path.to_path_buf(),
            writer: Mutex::new(Writer {
                journal,
                removed: HashMap::new(),
                last_error: None,
                recent: RecentEntries::default(),
            }),
            cache: Mutex::new(Cache::new(snapshot)),
            _server_locks: server_locks,
        })
    }

    /// Locks the cache, after bringing it up to date. Usually that only needs the file's stamp.
    fn current_cache(&self) -> Result<MutexGuard<'_, Cache>, StoreError> {
        let cache = lock(&self.cache);
        if cache.is_current(&self.path) {
            return Ok(cache);
        }
        drop(cache);
        let write_lock = self.begin_change(&mut lock(&self.writer))?;
        drop(write_lock);
        Ok(lock(&self.cache))
    }

    /// Takes the write lock, and brings the cache up to date. The same error is printed only once.
    fn begin_change(&self, writer: &mut Writer) -> Result<FileLock, StoreError> {
        let attempt = self.lock_and_refresh(writer);
        let error = attempt.as_ref().err().map(StoreError::to_string);
        if let Some(cause) = &error {
            lock(&self.cache).is_stale = true;
            if error != writer.last_error {
                console::warn(format!(
                    "{cause}. Logins and new games are refused until the file can be used."
                ));
            }
        }
        writer.last_error = error;
        attempt
    }

    /// Takes the write lock, and reads the file again if it has changed.
    fn lock_and_refresh(&self, writer: &mut Writer) -> Result<FileLock, StoreError> {
        let path = &self.path;
        let write_lock =
            locks::write_lock(path).map_err(|error| StoreError::in_file(path, error))?;
        let is_current = lock(&self.cache).is_current(path);
        if !is_current {
            self.reload(writer)?;
        }
        Ok(write_lock)
    }

    /// Replaces the cache with what the file holds now, and warns about what is missing from it.
    fn reload(&self, writer: &mut Writer) -> Result<(), StoreError> {
        let snapshot = writer.journal.reload()?;
        let is_own_change = locks::is_own_change(&self.path, snapshot.stamp);
        let until = (!is_own_change).then(|| Instant::now() + LONGEST_PAUSE);
        let recent = RecentEntries {
            entries: Vec::new(),
            start: snapshot.stamp.length,
            until,
        };
        let overwritten = std::mem::replace(&mut writer.recent, recent).overwritten_in(&snapshot);
        let old = std::mem::replace(&mut *lock(&self.cache), Cache::new(snapshot));
        // We also get here after a write of our own has failed, as on a full disk.
        let is_after_failed_write = old.is_stale && writer.last_error.is_none();
        if !overwritten.is_empty() {
            self.commit(writer, overwritten)?;
        }

        let cache = lock(&self.cache);
        let mut warnings = format::describe_missing(&old.accounts, &cache.accounts, is_own_change);
        if !(is_own_change || is_after_failed_write) || !warnings.is_empty() {
            let news = "has changed, and the server goes on with it as it is now.";
            warnings.insert(0, format!("{} {news}", self.path.display()));
        }
        for (user, account) in old.accounts {
            if !cache.accounts.contains_key(&user) {
                writer.removed.insert(user, account.hash);
            }
        }
        drop(cache);
        warn_each(&warnings);
        Ok(())
    }

    /// Writes entries to the disk, and only then to memory.
    fn commit(&self, writer: &mut Writer, entries: Vec<Entry>) -> Result<(), StoreError> {
        let lines: String = entries.iter().map(Entry::encode).collect();
        let attempt = self.write(&mut writer.journal, &lines);
        let mut cache = lock(&self.cache);
        cache.is_stale = attempt.is_err();
        attempt?;
        let until = writer.recent.until;
        if until.is_some_and(|until| Instant::now() < until) {
            writer.recent.entries.extend(entries.iter().cloned());
        }
        for entry in entries {
            format::apply(&mut cache.accounts, entry).map_err(StoreError::Unavailable)?;
        }
        Ok(())
    }

    /// Appends lines and syncs them.
    fn write(&self, journal: &mut Journal, lines: &str) -> Result<(), StoreError> {
        // Keep the cache locked until it has the new stamp. Otherwise another thread would think that
        // someone else had changed the file, and would wait for our sync to read it again.
        let mut cache = lock(&self.cache);
        let unsynced = journal.append(lines, cache.stamp.length)?;
        cache.stamp = unsynced.stamp;
        drop(cache);
        journal.sync(unsynced)
    }

    /// The change that stores some results. It skips those that are stored already.
    ///
    /// A restored backup may lack the account of someone who is playing. A result with no account
    /// would be ignored, so that account is put back first.
    fn change_for(&self, results: &[GameResult], writer: &Writer) -> Change {
        let cache = lock(&self.cache);
        let mut change = Change::default();
        let mut restored_users = HashSet::new();
        for result in results {
            let user = &result.player;
            let no_account = || format!("{} had no account for {user}", self.path.display());
            if let Some(account) = cache.accounts.get(user) {
                if account.games.contains(&result.game) {
                    continue;
                }
            } else if let Some(hash) = writer.removed.get(user) {
                let is_first_result = restored_users.insert(user);
                if is_first_result {
                    let news = "who has just finished a game. It is back, with that result alone.";
                    change.warnings.push(format!("{}, {news}", no_account()));
                    let account = Entry::Account(user.clone(), hash.clone());
                    change.entries.insert(0, account);
                }
            } else {
                let warning = format!("{}, so a result is not stored.", no_account());
                change.warnings.push(warning);
                continue;
            }
            change.entries.push(Entry::Result(result.clone()));
        }
        change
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
        self.commit(&mut writer, vec![entry])?;
        Ok(true)
    }

    fn password_hash(&self, user: &Username) -> Result<Option<StoredHash>, StoreError> {
        let cache = self.current_cache()?;
        Ok(cache.accounts.get(user).map(|account| account.hash.clone()))
    }

    /// Every player of every game calls this twice, so it does not look at the file. Each login and
    /// each write has just done that, and `check_for_changes` does it four times a second.
    fn record(&self, user: &Username) -> Result<Record, StoreError> {
        let mut cache = lock(&self.cache);
        if cache.is_stale {
            drop(cache);
            cache = self.current_cache()?;
        }
        let record = cache.accounts.get(user).map(|account| account.record);
        Ok(record.unwrap_or_default())
    }

    /// Appends `result` lines, with one write and one sync.
    fn add_results(&self, results: &[GameResult]) -> Result<(), StoreError> {
        let mut writer = lock(&self.writer);
        let _write_lock = self.begin_change(&mut writer)?;
        let change = self.change_for(results, &writer);
        self.commit(&mut writer, change.entries)?;
        warn_each(&change.warnings);
        Ok(())
    }

    fn check_for_changes(&self) {
        // `begin_change` prints any error.
        drop(self.current_cache());
    }
}

/// Prints lines on standard error. A newline in a player's name does not start another line.
fn warn_each(lines: &[String]) {
    for line in lines {
        console::warn(visible(line));
    }
}

/// Opens the store at an address. Only a database uses the username and password.
pub fn open_file_or_database(
    address: Address,
    user: &str,
    password: &str,
) -> Result<Box<dyn Store>, StoreError> {
    Ok(match address {
        Address::File(path) => Box::new(FileStore::open(&path)?),
        Address::Mysql(opts) => Box::new(MysqlStore::open(opts, user, password)?),
    })
}
