//! `server accounts` on MySQL or MariaDB.

use mysql::TxOpts;
use mysql::prelude::Queryable;

use super::{AdminStore, Standing, results_for};
use crate::hangman::networked::accounts::mysql::{MysqlStore, insert_results};
use crate::hangman::networked::accounts::{StoreError, StoredHash};
use crate::hangman::networked::player::{Record, Username};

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
