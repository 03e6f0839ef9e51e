//! `server accounts`: shows the standings, adds an account, or sets a password, on either store.
//! The assignment does not ask for it.

mod command;
mod file;
mod mysql;
mod password_prompt;
mod settings;
mod standings;

pub use command::run_accounts;

use super::{GameId, GameResult, StoreError, StoredHash};
use crate::hangman::networked::player::{Outcome, Record, Username};

/// What the command needs from a store. Each change is atomic: a kill leaves all of it or none.
trait AdminStore {
    /// Every account's name and record, in any order.
    fn records(&self) -> Result<Vec<(String, Record)>, StoreError>;

    /// Whether an account exists. It also fails if it can tell that no change could be made.
    fn check_before_change(&self, user: &Username) -> Result<bool, StoreError>;

    /// Adds an account with a record. `false` means that the name is taken.
    fn add(&self, user: &Username, hash: &StoredHash, record: Record) -> Result<bool, StoreError>;

    /// Replaces an account's password hash. `false` means that there is no such account.
    fn set_password(&self, user: &Username, hash: &StoredHash) -> Result<bool, StoreError>;
}

/// Results that add up to a record. A store keeps no totals, only one result for each game.
fn results_for(user: &Username, record: Record) -> Vec<GameResult> {
    let wins = (0..record.wins).map(|_| Outcome::Win);
    let losses = (0..record.losses).map(|_| Outcome::Loss);
    let result = |outcome| GameResult {
        game: GameId::random(),
        player: user.clone(),
        outcome,
    };
    wins.chain(losses).map(result).collect()
}
