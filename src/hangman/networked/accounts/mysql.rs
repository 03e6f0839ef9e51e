//! The MySQL and MariaDB store.
//!
//! A player's text is never pasted into SQL. Each statement has a `?` for each value, and the values
//! are sent separately (a prepared statement). This prevents SQL injection.

use std::time::Duration;

use mysql::prelude::Queryable;
use mysql::{Conn, Opts, OptsBuilder, Value};

use super::{FORMAT_VERSION, GameResult, Pool, Store, StoreError, StoredHash};
use crate::common::console;
use crate::hangman::networked::extras;
use crate::hangman::networked::player::{Outcome, Record, Username};

const CONNECTIONS: usize = 8;
/// The limit for each step of a request. The `mysql` crate's default is to wait for ever.
const TIMEOUT: Duration = Duration::from_secs(4);

/// MySQL's error number for a primary key that is already in use.
const DUPLICATE_KEY: u16 = 1062;
/// MySQL's error number for a table that already exists.
const ALREADY_EXISTS: u16 = 1050;

const SCRIPT: &str = include_str!("../../../../database.sql");
const INSERT_ACCOUNT: &str = "INSERT INTO accounts (username, password_hash) VALUES (?, ?)";
const SELECT_HASH: &str = "SELECT password_hash FROM accounts WHERE username = ?";
const SELECT_RECORD: &str = "SELECT COUNT(CASE WHEN won THEN 1 END), \
    COUNT(CASE WHEN NOT won THEN 1 END) FROM results WHERE username = ?";
/// `IGNORE` skips a row that is already there, or whose account has been deleted.
const INSERT_RESULTS: &str = "INSERT IGNORE INTO results (username, game_id, won) VALUES ";

/// Accounts in a database.
pub struct MysqlStore {
    opts: Opts,
    /// The `mysql` crate has a pool too, but it connects while it is locked. If the database did not
    /// answer, the waiting threads would time out one after another, not all together.
    connections: Pool<Option<Conn>>,
}

impl MysqlStore {
    /// Connects, creates the missing tables, and checks that the others are ours.
    pub fn open(opts: Opts, user: &str, password: &str) -> Result<MysqlStore, StoreError> {
        let opts = OptsBuilder::from_opts(opts)
            .user(Some(user))
            .pass(Some(password))
            // Otherwise `localhost` switches to a Unix socket, which may be another database's.
            .prefer_socket(false)
            // A database may have this turned off. It would then forget all that we write.
            .init(vec!["SET autocommit = 1"])
            .tcp_connect_timeout(Some(TIMEOUT))
            .read_timeout(Some(TIMEOUT))
            .write_timeout(Some(TIMEOUT));
        let store = MysqlStore {
            opts: opts.into(),
            connections: Pool::new(CONNECTIONS),
        };
        store.with_connection(|conn| {
            prepare_schema(conn)?;
            // Preparing a statement checks its columns and our rights, before any player needs them.
            let insert_result = format!("{INSERT_RESULTS}(?, ?, ?)");
            for statement in [INSERT_ACCOUNT, SELECT_HASH, SELECT_RECORD, &insert_result] {
                conn.prep(statement)?;
            }
            Ok(())
        })?;
        Ok(store)
    }

    /// Does some work on a live connection, and keeps that connection only if all went well.
    pub fn with_connection<T>(
        &self,
        work: impl FnOnce(&mut Conn) -> Result<T, StoreError>,
    ) -> Result<T, StoreError> {
        let busy = || StoreError::Unavailable("the database is too slow to answer".to_string());
        let mut slot = self.connections.borrow(TIMEOUT).ok_or_else(busy)?;
        if let Some(conn) = &mut slot.item
            && conn.ping().is_err()
        {
            slot.item = None;
        }
        let mut conn = match slot.item.take() {
            Some(conn) => conn,
            // This is `Conn::new`, with clearer errors.
            None => extras::mysql_errors::connect(&self.opts)?,
        };
        let value = work(&mut conn)?;
        slot.item = Some(conn);
        Ok(value)
    }
}

impl Store for MysqlStore {
    /// If two clients want the same name, the primary key lets only one of them have it.
    fn create(&self, user: &Username, hash: &StoredHash) -> Result<bool, StoreError> {
        let row = (user.as_str(), hash.to_string());
        self.with_connection(|conn| match conn.exec_drop(INSERT_ACCOUNT, row) {
            Ok(()) => Ok(true),
            Err(mysql::Error::MySqlError(error)) if error.code == DUPLICATE_KEY => Ok(false),
            Err(error) => Err(error.into()),
        })
    }

    fn password_hash(&self, user: &Username) -> Result<Option<StoredHash>, StoreError> {
        let bytes: Option<Vec<u8>> =
            self.with_connection(|conn| Ok(conn.exec_first(SELECT_HASH, (user.as_str(),))?))?;
        let Some(bytes) = bytes else {
            return Ok(None);
        };
        match StoredHash::parse(&String::from_utf8_lossy(&bytes)) {
            Some(hash) => Ok(Some(hash)),
            None => Err(StoreError::DamagedPassword(user.clone())),
        }
    }

    fn record(&self, user: &Username) -> Result<Record, StoreError> {
        let counts =
            self.with_connection(|conn| Ok(conn.exec_first(SELECT_RECORD, (user.as_str(),))?))?;
        let (wins, losses) = counts.unwrap_or_default();
        Ok(Record { wins, losses })
    }

    /// Inserts all the rows in one statement, which is atomic without a transaction.
    fn add_results(&self, results: &[GameResult]) -> Result<(), StoreError> {
        self.with_connection(|conn| {
            insert_results(conn, INSERT_RESULTS, results)?;
            if conn.affected_rows() < results.len() as u64 {
                warn_of_missing_accounts(conn, results)?;
            }
            Ok(())
        })
    }
}

/// Runs a statement that ends in `VALUES`, with a row of `?` and three values for each result.
pub fn insert_results(
    conn: &mut impl Queryable,
    statement: &str,
    results: &[GameResult],
) -> mysql::Result<()> {
    let rows = vec!["(?, ?, ?)"; results.len()].join(", ");
    let mut values: Vec<Value> = Vec::new();
    for result in results {
        values.push(result.player.as_str().into());
        values.push(result.game.0.into());
        values.push((result.outcome == Outcome::Win).into());
    }
    conn.exec_drop(format!("{statement}{rows}"), values)
}

/// Names each player whose result was skipped because their account was deleted during the game.
fn warn_of_missing_accounts(conn: &mut Conn, results: &[GameResult]) -> Result<(), StoreError> {
    for GameResult { player, .. } in results {
        let hash: Option<Value> = conn.exec_first(SELECT_HASH, (player.as_str(),))?;
        if hash.is_none() {
            console::warn(format!(
                "The database no longer has an account for {player}, so their result is not \
                 stored. `server accounts add` makes a new one."
            ));
        }
    }
    Ok(())
}

/// Checks the format's version, and then creates any missing tables and views, from their definitions
/// in `database.sql`. It drops nothing.
fn prepare_schema(conn: &mut Conn) -> Result<(), StoreError> {
    let existing: Vec<String> = conn.query("SHOW TABLES")?;
    if existing.iter().any(|name| name == "format_version") {
        let version = conn.query_first("SELECT version FROM format_version")?;
        if version != Some(FORMAT_VERSION.to_string()) {
            let version = version.unwrap_or_default();
            let cause = format!("the database's format {version} needs a newer server");
            return Err(StoreError::Unavailable(cause));
        }
    }
    // Create only what is missing, because our database user may have no right to create tables.
    for (name, statement) in definitions() {
        if !existing.contains(&name) {
            match conn.query_drop(statement) {
                // Another server has just created it.
                Err(mysql::Error::MySqlError(error)) if error.code == ALREADY_EXISTS => {}
                other => other?,
            }
        }
    }
    Ok(())
}

/// The name and statement of each table and view in the script.
fn definitions() -> Vec<(String, String)> {
    let is_code = |line: &&str| !line.trim_start().starts_with("--");
    let code: Vec<_> = SCRIPT.lines().filter(is_code).collect();
    let mut definitions = Vec::new();
    for statement in code.join("\n").split(';') {
        let words: Vec<_> = statement.split_whitespace().collect();
        if let ["CREATE", "TABLE" | "VIEW", name, ..] = words[..] {
            definitions.push((name.to_string(), statement.to_string()));
        }
    }
    definitions
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_server_takes_the_definitions_from_the_script_and_never_the_drop() {
        assert!(SCRIPT.contains("DROP DATABASE IF EXISTS hangman;"));
        let (names, statements): (Vec<_>, Vec<_>) = definitions().into_iter().unzip();
        assert_eq!(names, ["format_version", "accounts", "results", "records"]);
        assert!(!statements.concat().contains("DROP"));
        assert!(statements[0].contains(&format!("SELECT {FORMAT_VERSION} AS version")));
    }
}
