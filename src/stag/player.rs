//! The players: their names, where they stand, and their health. What they carry is in the world.

use std::collections::{BTreeSet, HashMap};
use std::ops::Index;

use super::refusal::Refusal;
use super::world::EntityId;

pub const FULL_HEALTH: i64 = 3;
pub const MAX_PLAYERS: usize = 100_000;
pub const MAX_NAME_CHARACTERS: usize = 100;

/// A player's number, in order of arrival.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(usize);

/// One player.
#[derive(Clone)]
pub struct Player {
    /// As first spelt.
    pub name: String,
    pub location: EntityId,
    /// From 1 to `FULL_HEALTH` between commands.
    pub health: i64,
}

/// Everyone who has ever sent a command.
#[derive(Clone)]
pub struct Players {
    start: EntityId,
    all: Vec<Player>,
    by_lower_case_name: HashMap<String, PlayerId>,
    /// The reverse of each player's `location`, so that `look` need not ask them all.
    by_location: HashMap<EntityId, BTreeSet<PlayerId>>,
}

impl Players {
    /// Nobody yet; newcomers will appear at `start`.
    pub fn new(start: EntityId) -> Players {
        Players {
            start,
            all: Vec::new(),
            by_lower_case_name: HashMap::new(),
            by_location: HashMap::new(),
        }
    }

    /// Finds a player by name in any case, or creates them at the start.
    pub fn find_or_add(&mut self, name: &str) -> Result<PlayerId, Refusal> {
        let is_allowed = |c: char| c.is_alphabetic() || [' ', '\'', '’', '-'].contains(&c);
        let length = name.chars().count();
        if !(1..=MAX_NAME_CHARACTERS).contains(&length) || !name.chars().all(is_allowed) {
            return Err(Refusal::BadName);
        }
        let key = name.to_lowercase();
        if let Some(&known) = self.by_lower_case_name.get(&key) {
            return Ok(known);
        }
        if self.all.len() == MAX_PLAYERS {
            return Err(Refusal::TooManyPlayers);
        }
        let id = PlayerId(self.all.len());
        self.all.push(Player {
            name: name.to_string(),
            location: self.start,
            health: FULL_HEALTH,
        });
        self.by_lower_case_name.insert(key, id);
        self.move_to(id, self.start);
        Ok(id)
    }

    /// The players in a location.
    pub fn at(&self, location: EntityId) -> impl Iterator<Item = PlayerId> {
        self.by_location
            .get(&location)
            .into_iter()
            .flatten()
            .copied()
    }

    /// Moves a player.
    pub fn move_to(&mut self, id: PlayerId, location: EntityId) {
        let old = std::mem::replace(&mut self.all[id.0].location, location);
        self.by_location.entry(old).or_default().remove(&id);
        self.by_location.entry(location).or_default().insert(id);
    }

    /// Changes a player's health, which stays between none and full.
    pub fn change_health(&mut self, id: PlayerId, change: i64) {
        let health = &mut self.all[id.0].health;
        *health = (*health + change).clamp(0, FULL_HEALTH);
    }

    /// Returns a player to the start, in full health.
    pub fn respawn(&mut self, id: PlayerId) {
        self.all[id.0].health = FULL_HEALTH;
        self.move_to(id, self.start);
    }
}

impl Index<PlayerId> for Players {
    type Output = Player;

    /// Lets `players[id]` look a player up.
    fn index(&self, id: PlayerId) -> &Player {
        &self.all[id.0]
    }
}
