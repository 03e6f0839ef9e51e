//! The rules that change a game: `get`, `drop`, `goto`, performing an action, and dying.
//!
//! Each rule makes all its checks before it changes anything. So when a rule refuses, the game
//! stays as it was.

use super::action::Action;
use super::ids::{EntityId, PlayerId};
use super::player::Players;
use super::refusal::Refusal;
use super::world::{Place, World};

/// The state of a game: everything that a command can change.
#[derive(Clone)]
pub struct Game {
    pub world: World,
    pub players: Players,
}

/// What happened to a player who performed an action.
#[derive(PartialEq)]
pub enum Outcome {
    Survived,
    Died,
}

impl Game {
    /// Picks up an artefact from the player's location.
    pub fn get(&mut self, player: PlayerId, thing: EntityId) -> Result<(), Refusal> {
        if self.holds(player, thing) {
            return Err(Refusal::AlreadyHeld(thing));
        }
        // The player can see an exit, so "You see no ... here" would be the wrong refusal for one.
        let is_exit = self.world.has_path(self.players[player].location, thing);
        if !self.is_available(player, thing) && !is_exit {
            return Err(Refusal::NotHere(thing));
        }
        if !self.world.is_artefact(thing) {
            return Err(Refusal::CannotCarry(thing));
        }
        self.world.put(thing, Place::HeldBy(player));
        Ok(())
    }

    /// Puts down an artefact in the player's location.
    pub fn drop(&mut self, player: PlayerId, thing: EntityId) -> Result<(), Refusal> {
        if !self.holds(player, thing) {
            return Err(Refusal::NotHeld(thing));
        }
        let here = self.players[player].location;
        self.world.put(thing, Place::In(here));
        Ok(())
    }

    /// Moves the player along a path to another location.
    pub fn goto(&mut self, player: PlayerId, location: EntityId) -> Result<(), Refusal> {
        let here = self.players[player].location;
        if self.world.has_path(here, location) {
            self.players.move_to(player, location);
            Ok(())
        } else if location == here {
            Err(Refusal::AlreadyThere(location))
        } else {
            Err(Refusal::NoPath(location))
        }
    }

    /// Whether an entity is the player's location, is in that location, or is held by the player.
    pub fn is_available(&self, player: PlayerId, entity: EntityId) -> bool {
        let here = self.players[player].location;
        let place = self.world.place_of(entity);
        entity == here || place == Some(Place::In(here)) || self.holds(player, entity)
    }

    /// Whether every subject is available, and no other player holds anything that would move.
    pub fn can_perform(&self, player: PlayerId, action: &Action) -> bool {
        for &subject in &action.subjects {
            if !self.is_available(player, subject) {
                return false;
            }
        }
        for entity in action.affected() {
            if let Some(Place::HeldBy(holder)) = self.world.place_of(entity)
                && holder != player
            {
                return false;
            }
        }
        true
    }

    /// Performs an action: it consumes, then produces, then changes health. Check `can_perform` first.
    pub fn perform(&mut self, player: PlayerId, action: &Action) -> Outcome {
        let here = self.players[player].location;
        for &entity in &action.consumed {
            if self.world.is_location(entity) {
                self.world.close_path(here, entity);
            } else {
                self.world.put(entity, Place::In(World::STOREROOM));
            }
        }
        for &entity in &action.produced {
            if self.world.is_location(entity) {
                self.world.open_path(here, entity);
            } else {
                self.world.put(entity, Place::In(here));
            }
        }
        self.players.change_health(player, action.health_change);
        if self.players[player].health > 0 {
            return Outcome::Survived;
        }
        self.drop_everything(player);
        self.players.respawn(player);
        Outcome::Died
    }

    /// Whether the player holds an entity.
    pub fn holds(&self, player: PlayerId, entity: EntityId) -> bool {
        self.world.place_of(entity) == Some(Place::HeldBy(player))
    }

    /// Puts everything that the player holds in the player's location.
    fn drop_everything(&mut self, player: PlayerId) {
        let here = self.players[player].location;
        // Copy the list first, because `put` changes it.
        let held: Vec<EntityId> = self.world.contents(Place::HeldBy(player)).collect();
        for thing in held {
            self.world.put(thing, Place::In(here));
        }
    }
}
