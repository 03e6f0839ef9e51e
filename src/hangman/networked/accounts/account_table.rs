//! The accounts in memory. They are built by applying the lines of the accounts file, in order.

use std::collections::{HashMap, HashSet};

use super::file_format::Entry;
use super::{GameId, StoredHash};
use crate::hangman::networked::player::{Outcome, Record, Username};

/// Every account, by name.
pub type AccountTable = HashMap<Username, Account>;

/// All that the file says about one player.
pub struct Account {
    pub hash: StoredHash,
    pub record: Record,
    /// The games that are counted in `record`, so that none is counted twice.
    pub games: HashSet<GameId>,
}

/// Brings the accounts up to date with one entry.
pub fn apply(accounts: &mut AccountTable, entry: Entry) -> Result<(), String> {
    match entry {
        Entry::Account(user, _) if accounts.contains_key(&user) => {
            return Err(format!(
                "{user} already has an account on an earlier line; delete one of the two"
            ));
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
            let Some(account) = accounts.get_mut(&result.player) else {
                return Ok(());
            };
            let is_new_game = account.games.insert(result.game);
            if is_new_game {
                match result.outcome {
                    Outcome::Win => account.record.wins += 1,
                    Outcome::Loss => account.record.losses += 1,
                }
            }
        }
    }
    Ok(())
}

/// A warning for each account of `old` that is missing from `new`, or lacks some results there.
pub fn describe_missing(old: &AccountTable, new: &AccountTable) -> Vec<String> {
    let mut lines = Vec::new();
    for (user, before) in old {
        let Record { wins, losses } = before.record;
        let had = format!("who had won {wins} and lost {losses}");
        match new.get(user) {
            None => lines.push(format!("It has no account for {user}, {had}.")),
            Some(after) if !before.games.is_subset(&after.games) => {
                lines.push(format!("It lacks some results of {user}, {had}."));
            }
            Some(_) => {}
        }
    }
    lines.sort();
    lines
}
