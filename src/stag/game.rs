//! The rules that change a game: getting, dropping, going, acting and dying. Each checks first and
//! changes after, so a refusal changes nothing.

use super::action::Action;
use super::player::{PlayerId, Players};
use super::refusal::Refusal;
use super::world::{EntityId, Kind, Place, World};

/// All that can change.
#[derive(Clone)]
pub struct Game {
    pub world: World,
    pub players: Players,
}

/// What became of a player who performed an action.
#[derive(PartialEq)]
pub enum Fate {
    Lived,
    Died,
}

impl Game {
    /// Picks up an artefact from the player's location.
    pub fn get(&mut self, player: PlayerId, thing: EntityId) -> Result<(), Refusal> {
        if self.holds(player, thing) {
            return Err(Refusal::AlreadyHeld(thing));
        }
        let is_exit = self.world.has_path(self.players[player].location, thing);
        if !self.is_available(player, thing) && !is_exit {
            return Err(Refusal::NotHere(thing));
        }
        if self.world[thing].kind != Kind::Artefact {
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
        self.world
            .put(thing, Place::In(self.players[player].location));
        Ok(())
    }

    /// Follows a path.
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

    /// Whether the player carries an entity, stands beside it, or stands in it.
    pub fn is_available(&self, player: PlayerId, entity: EntityId) -> bool {
        let here = self.players[player].location;
        let place = self.world.place_of(entity);
        entity == here || place == Some(Place::In(here)) || self.holds(player, entity)
    }

    /// Whether every subject is available, and no other player holds anything that would move.
    pub fn can_perform(&self, player: PlayerId, action: &Action) -> bool {
        let is_anothers = |entity| matches!(self.world.place_of(entity), Some(Place::HeldBy(holder)) if holder != player);
        action
            .subjects
            .iter()
            .all(|&e| self.is_available(player, e))
            && !action.affected().any(is_anothers)
    }

    /// Performs an action that `can_perform` allows: consumes, produces, and last of all checks for death.
    pub fn perform(&mut self, player: PlayerId, action: &Action) -> Fate {
        let here = self.players[player].location;
        for &entity in &action.consumed {
            match self.world[entity].kind {
                Kind::Location => self.world.close_path(here, entity),
                _ => self.world.put(entity, Place::In(World::STOREROOM)),
            }
        }
        for &entity in &action.produced {
            match self.world[entity].kind {
                Kind::Location => self.world.open_path(here, entity),
                _ => self.world.put(entity, Place::In(here)),
            }
        }
        self.players.change_health(player, action.health);
        if self.players[player].health > 0 {
            return Fate::Lived;
        }
        let carried: Vec<_> = self.world.contents(Place::HeldBy(player)).collect();
        for thing in carried {
            self.world.put(thing, Place::In(here));
        }
        self.players.respawn(player);
        Fate::Died
    }

    /// Whether the player carries an entity.
    pub fn holds(&self, player: PlayerId, entity: EntityId) -> bool {
        self.world.place_of(entity) == Some(Place::HeldBy(player))
    }
}
