//! `server accounts`: shows the standings, adds an account, or sets a password, on either store.
//! This file has what the command needs from a store, and the SQL for that.

mod command;
mod file;

use std::path::Path;

use mysql::TxOpts;
use mysql::prelude::Queryable;

use crate::common::stop::Stop;
use crate::common::text_file;
use crate::hangman::networked::accounts::mysql::{MysqlStore, insert_results};
use crate::hangman::networked::accounts::{Address, GameId, GameResult, StoreError, StoredHash};
use crate::hangman::networked::config::Config;
use crate::hangman::networked::messages::{self, ConfigKey};
use crate::hangman::networked::player::{Outcome, Record, Username};
use file::AccountsFile;

pub use command::run_accounts;

/// One row of the standings.
struct Standing {
    name: String,
    record: Record,
}

/// What the command needs from a store. Each change is atomic: if the command is killed, either all
/// of the change has been made, or none of it.
trait AdminStore {
    /// Every account's name and record, in any order.
    fn standings(&self) -> Result<Vec<Standing>, StoreError>;

    /// Whether an account exists. It fails if it finds that the store cannot be changed.
    fn has_account(&self, user: &Username) -> Result<bool, StoreError>;

    /// Adds an account with a record. `false` means that the name is taken.
    fn add(&self, user: &Username, hash: &StoredHash, record: Record) -> Result<bool, StoreError>;

    /// Replaces an account's password hash. `false` means that there is no such account.
    fn set_password(&self, user: &Username, hash: &StoredHash) -> Result<bool, StoreError>;
}

/// Invents results that add up to a record. A store keeps no totals, only a result for each game.
fn results_for(user: &Username, record: Record) -> Vec<GameResult> {
    let mut results = Vec::new();
    for (outcome, count) in [(Outcome::Win, record.wins), (Outcome::Loss, record.losses)] {
        for _ in 0..count {
            results.push(GameResult {
                game: GameId::random(),
                player: user.clone(),
                outcome,
            });
        }
    }
    results
}

/// Opens the store. A file needs `DBConnection` alone, and a database needs the login too.
fn open_store(path: &Path) -> Result<Box<dyn AdminStore>, Stop> {
    let name = path.display();
    let text = text_file::read(path).map_err(|error| {
        Stop::Failed(format!(
            "cannot read {name}: {error}. Name the server's file with --config FILE."
        ))
    })?;
    let config = Config::parse(path.to_path_buf(), &text);
    let require = |key| {
        if !config.has(key) {
            let key_name = messages::key_name(key);
            return Err(Stop::Failed(format!("{name} has no {key_name}. Add it.")));
        }
        config.require(key)
    };

    let connection = require(ConfigKey::DbConnection)?;
    let address = Address::parse(connection, config.folder()).map_err(|cause| {
        let location = config.location(ConfigKey::DbConnection);
        Stop::Failed(format!("{location} cannot be used. {cause}"))
    })?;
    match address {
        Address::File(path) => Ok(Box::new(AccountsFile { path })),
        Address::Mysql(opts) => {
            let user = require(ConfigKey::DbUsername)?;
            let password = require(ConfigKey::DbPassword)?;
            match MysqlStore::open(opts, user, password) {
                Ok(store) => Ok(Box::new(store)),
                Err(error) => Err(Stop::Failed(format!("cannot use the database: {error}."))),
            }
        }
    }
}

const SELECT_RECORDS: &str = "SELECT accounts.username, COUNT(CASE WHEN won THEN 1 END), \
    COUNT(CASE WHEN NOT won THEN 1 END) FROM accounts \
    LEFT JOIN results ON results.username = accounts.username GROUP BY accounts.username";
/// It does not read the hash, so that a damaged one can be replaced.
const SELECT_ACCOUNT: &str = "SELECT 1 FROM accounts WHERE username = ?";
/// `IGNORE` adds no row if the name is taken.
const INSERT_ACCOUNT: &str = "INSERT IGNORE INTO accounts (username, password_hash) VALUES (?, ?)";
const INSERT_RESULTS: &str = "INSERT INTO results (username, game_id, won) VALUES ";
const UPDATE_HASH: &str = "UPDATE accounts SET password_hash = ? WHERE username = ?";
/// Keeps each statement small and quick.
const ROWS_AT_ONCE: usize = 1000;

impl AdminStore for MysqlStore {
    fn standings(&self) -> Result<Vec<Standing>, StoreError> {
        let read_row = |(name, wins, losses): (Vec<u8>, u64, u64)| Standing {
            name: String::from_utf8_lossy(&name).into_owned(),
            record: Record { wins, losses },
        };
        self.with_connection(|conn| Ok(conn.query_map(SELECT_RECORDS, read_row)?))
    }

    fn has_account(&self, user: &Username) -> Result<bool, StoreError> {
        let row: Option<u8> =
            self.with_connection(|conn| Ok(conn.exec_first(SELECT_ACCOUNT, (user.as_str(),))?))?;
        Ok(row.is_some())
    }

    /// Uses a transaction, which the database undoes if we are killed before the commit.
    fn add(&self, user: &Username, hash: &StoredHash, record: Record) -> Result<bool, StoreError> {
        self.with_connection(|conn| {
            let mut transaction = conn.start_transaction(TxOpts::default())?;
            transaction.exec_drop(INSERT_ACCOUNT, (user.as_str(), hash.to_string()))?;
            if transaction.affected_rows() == 0 {
                return Ok(false);
            }
            for results in results_for(user, record).chunks(ROWS_AT_ONCE) {
                insert_results(&mut transaction, INSERT_RESULTS, results)?;
            }
            transaction.commit()?;
            Ok(true)
        })
    }

    /// A new hash has a new salt, so the row changes even if the password is the same.
    fn set_password(&self, user: &Username, hash: &StoredHash) -> Result<bool, StoreError> {
        self.with_connection(|conn| {
            conn.exec_drop(UPDATE_HASH, (hash.to_string(), user.as_str()))?;
            Ok(conn.affected_rows() > 0)
        })
    }
}
