//! The list of games that still have free seats, for a player who wants to join one.
//!
//! The lobby updates it whenever someone joins or leaves. So reading it locks no game, and takes
//! the same short time however many games there are.

use std::collections::{BTreeMap, HashMap};

use super::shared_game::SharedGame;
use crate::hangman::networked::accounts::GameId;
use crate::hangman::networked::protocol::{Message, OpenGame};

/// The most games that one reply lists.
const MAX_LISTED: usize = 20;
/// A longer name is listed as its start and `…`.
const MAX_NAME_CHARACTERS: usize = 60;

/// The games with free seats.
#[derive(Default)]
pub struct GameList {
    /// The key is a game's position: a later game has a larger one. A `BTreeMap` keeps its keys sorted.
    games: BTreeMap<u64, OpenGame>,
    /// The position of each game in the list.
    positions: HashMap<GameId, u64>,
    next_position: u64,
}

impl GameList {
    /// Adds, changes or removes a game's entry, after a player has joined or left it.
    pub fn update(&mut self, game: &SharedGame) {
        let Some(vacancy) = game.vacancy() else {
            if let Some(position) = self.positions.remove(&game.id) {
                self.games.remove(&position);
            }
            return;
        };
        // A game that is already listed keeps its position.
        let position = self.positions.entry(game.id).or_insert(self.next_position);
        self.next_position += 1;
        let entry = OpenGame {
            name: shortened(&game.info.name),
            host: vacancy.host.to_string(),
            free_seats: vacancy.free_seats,
        };
        self.games.insert(*position, entry);
    }

    /// The reply to `LIST`: the newest games, and then how many others there are.
    pub fn messages(&self) -> Vec<Message> {
        let newest = self.games.values().rev().take(MAX_LISTED);
        let mut messages: Vec<_> = newest.cloned().map(Message::OpenGame).collect();
        messages.push(Message::EndOfList(self.games.len() - messages.len()));
        messages
    }
}

/// A game's name, cut short if it is very long.
fn shortened(name: &str) -> String {
    match name.char_indices().nth(MAX_NAME_CHARACTERS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_string(),
    }
}
