//! The store that needs no database. All accounts are kept in memory. Each change is first added to
//! a file, the journal, and reading that file at start-up rebuilds the accounts.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::Mutex;

use super::file_format::Entry;
use super::journal::Journal;
use super::{GameId, GameResult, Store, StoreError, StoredHash};
use crate::common::sync::lock;
use crate::hangman::networked::player::{Outcome, Record, Username};

/// Accounts in a file.
pub struct FileStore {
    /// Locked for the whole of a change, so that two threads cannot both create the same account.
    journal: Mutex<Journal>,
    /// Locked only briefly, so that reading never waits for the disk.
    accounts: Mutex<HashMap<Username, Account>>,
}

/// All that the file says about one player.
struct Account {
    hash: StoredHash,
    record: Record,
    /// The games that `record` counts.
    games: HashSet<GameId>,
}

impl FileStore {
    /// Opens the file, creating it if there is none.
    pub fn open(path: &Path) -> Result<FileStore, StoreError> {
        let mut accounts = HashMap::new();
        let journal = Journal::open(path, |entry| apply(&mut accounts, entry))?;
        Ok(FileStore {
            journal: Mutex::new(journal),
            accounts: Mutex::new(accounts),
        })
    }

    /// Writes entries to the disk, and only then to memory.
    fn commit(&self, journal: &mut Journal, entries: Vec<Entry>) -> Result<(), StoreError> {
        journal.append(&entries.iter().map(Entry::encode).collect::<String>())?;
        let mut accounts = lock(&self.accounts);
        for entry in entries {
            apply(&mut accounts, entry).map_err(StoreError::Unavailable)?;
        }
        Ok(())
    }

    /// Whether a result is for a known account, and has not been counted yet.
    fn is_new(&self, result: &GameResult) -> bool {
        let accounts = lock(&self.accounts);
        let account = accounts.get(&result.player);
        account.is_some_and(|account| !account.games.contains(&result.game))
    }
}

impl Store for FileStore {
    fn create(&self, user: &Username, hash: &StoredHash) -> Result<bool, StoreError> {
        let mut journal = lock(&self.journal);
        if lock(&self.accounts).contains_key(user) {
            return Ok(false);
        }
        let entry = Entry::Account(user.clone(), hash.clone());
        self.commit(&mut journal, vec![entry])?;
        Ok(true)
    }

    fn password_hash(&self, user: &Username) -> Result<Option<StoredHash>, StoreError> {
        Ok(lock(&self.accounts).get(user).map(|a| a.hash.clone()))
    }

    fn record(&self, user: &Username) -> Result<Record, StoreError> {
        let accounts = lock(&self.accounts);
        Ok(accounts.get(user).map(|a| a.record).unwrap_or_default())
    }

    /// Appends `result` lines, with one write and one sync.
    fn add_results(&self, results: &[GameResult]) -> Result<(), StoreError> {
        let mut journal = lock(&self.journal);
        let new = results.iter().filter(|result| self.is_new(result));
        self.commit(&mut journal, new.cloned().map(Entry::Result).collect())
    }
}

/// Brings the accounts in memory up to date with one entry.
fn apply(accounts: &mut HashMap<Username, Account>, entry: Entry) -> Result<(), String> {
    match entry {
        Entry::Account(user, _) if accounts.contains_key(&user) => {
            return Err(format!("{user} already has an account on an earlier line"));
        }
        Entry::Account(user, hash) => {
            let account = Account {
                hash,
                record: Record::default(),
                games: HashSet::new(),
            };
            accounts.insert(user, account);
        }
        Entry::Result(result) => {
            // A result with no account is ignored. So deleting one line deletes a whole account.
            if let Some(account) = accounts.get_mut(&result.player)
                && account.games.insert(result.game)
            {
                match result.outcome {
                    Outcome::Win => account.record.wins += 1,
                    Outcome::Loss => account.record.losses += 1,
                }
            }
        }
    }
    Ok(())
}
