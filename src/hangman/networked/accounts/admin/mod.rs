//! `server accounts`: shows the standings, adds an account, or sets a password, on either store.
//! The assignment does not ask for it.

mod command;
mod file;
mod from_config;
mod mysql;
mod password_prompt;
mod standings;

pub use command::run_accounts;

use super::{GameId, GameResult, StoreError, StoredHash};
use crate::hangman::networked::player::{Outcome, Record, Username};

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
