//! The entities, where each one is, and the paths between locations.

use std::collections::{BTreeSet, HashMap};
use std::ops::Index;

use super::player::PlayerId;

/// An entity's number. They are given out in the order of the entities file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(usize);

/// The kinds of entity in an entities file.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Location,
    Artefact,
    Furniture,
    Character,
}

/// Something in the game. Its text is safe to print.
#[derive(Clone)]
pub struct Entity {
    pub name: String,
    pub description: String,
    pub kind: Kind,
}

/// Where something is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Place {
    In(EntityId),
    HeldBy(PlayerId),
}

/// Everything in a game but its players and its actions.
#[derive(Clone)]
pub struct World {
    entities: Vec<Entity>,
    /// By entity: its one place, or `None` for a location.
    places: Vec<Option<Place>>,
    /// The reverse of `places`. Only `put` changes either.
    contents: HashMap<Place, BTreeSet<EntityId>>,
    paths: HashMap<EntityId, BTreeSet<EntityId>>,
}

impl World {
    /// The location that holds whatever is not in play. No path leads to or from it.
    pub const STOREROOM: EntityId = EntityId(0);

    /// A world with nothing but an empty storeroom.
    pub fn new() -> World {
        let storeroom = Entity {
            name: "storeroom".to_string(),
            description: String::new(),
            kind: Kind::Location,
        };
        World {
            entities: vec![storeroom],
            places: vec![None],
            contents: HashMap::new(),
            paths: HashMap::new(),
        }
    }

    /// Adds an entity. Unless it is a location, it must then be `put` somewhere.
    pub fn add(&mut self, entity: Entity) -> EntityId {
        self.entities.push(entity);
        self.places.push(None);
        EntityId(self.entities.len() - 1)
    }

    /// Moves something from wherever it is.
    pub fn put(&mut self, thing: EntityId, place: Place) {
        if let Some(old) = self.places[thing.0].replace(place) {
            self.contents.entry(old).or_default().remove(&thing);
        }
        self.contents.entry(place).or_default().insert(thing);
    }

    /// Where an entity is; `None` for a location.
    pub fn place_of(&self, entity: EntityId) -> Option<Place> {
        self.places[entity.0]
    }

    /// What is in a place.
    pub fn contents(&self, place: Place) -> impl Iterator<Item = EntityId> {
        self.contents.get(&place).into_iter().flatten().copied()
    }

    /// The locations that paths from this one lead to.
    pub fn exits(&self, from: EntityId) -> impl Iterator<Item = EntityId> {
        self.paths.get(&from).into_iter().flatten().copied()
    }

    /// Whether a path leads from one location straight to another.
    pub fn has_path(&self, from: EntityId, to: EntityId) -> bool {
        self.paths
            .get(&from)
            .is_some_and(|exits| exits.contains(&to))
    }

    /// Adds a one-way path.
    pub fn open_path(&mut self, from: EntityId, to: EntityId) {
        self.paths.entry(from).or_default().insert(to);
    }

    /// Removes a one-way path.
    pub fn close_path(&mut self, from: EntityId, to: EntityId) {
        self.paths.entry(from).or_default().remove(&to);
    }

    /// Every entity.
    pub fn ids(&self) -> impl Iterator<Item = EntityId> + use<> {
        (0..self.entities.len()).map(EntityId)
    }
}

impl Index<EntityId> for World {
    type Output = Entity;

    /// Lets `world[id]` look an entity up.
    fn index(&self, id: EntityId) -> &Entity {
        &self.entities[id.0]
    }
}
