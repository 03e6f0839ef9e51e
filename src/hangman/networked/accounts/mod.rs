//! Accounts and results, behind the `Store` trait. `mysql.rs` is the assignment's store.
//!
//! A login checks a hash (`password.rs`). A result waits in `result_queue.rs` until it is stored.

mod address;
pub mod mysql;
mod password;
mod pool;
mod result_queue;
#[cfg(test)]
pub mod tests;

use std::fmt::{self, Display};
use std::path::Path;

use super::player::{Outcome, Record, Username};
use crate::common::stop::Stop;
use crate::common::text::visible;

pub use address::Address;
pub use password::{Hasher, StoredHash};
pub use pool::Pool;
pub use result_queue::{ResultQueue, Ticket};

/// The version of the stored format, in both stores.
pub const FORMAT_VERSION: u32 = 1;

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
pub struct GameId(pub u64);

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

/// A failure, with its cause and the next step.
#[derive(Debug)]
pub enum StoreError {
    /// The store cannot be opened, read or written.
    Unavailable(String),
    /// The store works, but what it holds as this account's password is not a hash.
    DamagedPassword(Username),
}

impl StoreError {
    /// An error that names a file.
    pub fn in_file(path: &Path, cause: impl Display) -> StoreError {
        StoreError::Unavailable(format!("{}: {cause}", path.display()))
    }

    /// An error that names a file and one of its lines.
    pub fn on_line(path: &Path, line_number: u64, cause: impl Display) -> StoreError {
        StoreError::Unavailable(format!("{}:{line_number}: {cause}", path.display()))
    }
}

impl Display for StoreError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            StoreError::Unavailable(cause) => f.write_str(cause),
            StoreError::DamagedPassword(user) => write!(
                f,
                "the stored password of '{}' is not an Argon2id hash.\n\
                To set a new one, run `server accounts password NAME` with that name",
                visible(user.as_str())
            ),
        }
    }
}

impl From<StoreError> for Stop {
    fn from(error: StoreError) -> Stop {
        Stop::Failed(format!("{error}."))
    }
}
