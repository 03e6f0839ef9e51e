//! Accounts and results. The `Store` trait has two implementations: MySQL, and a plain file, so that
//! the game runs with no database installed.
//!
//! | Part | Start at | It uses |
//! |---|---|---|
//! | The MySQL store | `mysql.rs` | `schema.rs`, `pool.rs`, `mysql/` |
//! | The file store | `file.rs` | `journal.rs`, `account_table.rs`, and each `file_*.rs` |
//! | For both stores | `result_queue.rs`, `password.rs` | `address.rs`, `error.rs` |
//! | The `server accounts` command | `admin/mod.rs` | Both stores |

mod account_table;
mod address;
mod admin;
mod error;
mod file;
mod file_format;
mod file_locks;
mod file_reader;
mod file_stamp;
mod journal;
mod mysql;
mod password;
mod pool;
mod result_queue;
mod schema;
#[cfg(test)]
mod tests;

pub use address::Address;
pub use admin::run_accounts;
pub use error::StoreError;
pub use password::{Hasher, StoredHash};
pub use pool::Pool;
pub use result_queue::{ResultQueue, Ticket};

use super::player::{Outcome, Record, Username};

/// The version of the stored format, in both stores.
const FORMAT_VERSION: u32 = 1;

/// A place that keeps accounts. Once a method has returned `Ok`, its change survives a crash.
pub trait Store: Send + Sync {
    /// Adds an account, and says whether it did: `false` means that the name is taken.
    fn create(&self, user: &Username, hash: &StoredHash) -> Result<bool, StoreError>;

    /// An account's password hash, or `None` if there is no such account.
    fn password_hash(&self, user: &Username) -> Result<Option<StoredHash>, StoreError>;

    /// An account's wins and losses.
    fn record(&self, user: &Username) -> Result<Record, StoreError>;

    /// Adds results. It skips any that are already stored (it is idempotent), so a retry is safe.
    fn add_results(&self, results: &[GameResult]) -> Result<(), StoreError>;

    /// Looks for changes that other programs have made. Only a store with a cache needs to.
    fn check_for_changes(&self) {}
}

/// Identifies one game, even among several servers that share a database.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(u64);

impl GameId {
    /// A new id. It ignores `--seed`, or a restarted server would repeat old ones.
    pub fn random() -> GameId {
        GameId(rand::random())
    }
}

/// How one game ended for one player.
#[derive(Clone, Debug, PartialEq)]
pub struct GameResult {
    pub game: GameId,
    pub player: Username,
    pub outcome: Outcome,
}

/// Opens the store at an address. Only a database uses the username and password.
pub fn open(address: Address, user: &str, password: &str) -> Result<Box<dyn Store>, StoreError> {
    Ok(match address {
        Address::File(path) => Box::new(file::FileStore::open(&path)?),
        Address::Mysql(opts) => Box::new(mysql::MysqlStore::open(opts, user, password)?),
    })
}
