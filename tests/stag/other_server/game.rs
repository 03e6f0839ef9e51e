//! The state of a game, and the questions that the rules ask about it.

use std::collections::BTreeMap;

use super::files::{Entity, Path, World};

pub const FULL_HEALTH: i32 = 3;
pub const STOREROOM: &str = "storeroom";

pub struct Player {
    pub location: String,
    pub health: i32,
    pub has_died: bool,
}

pub struct Game {
    pub world: World,
    /// The world as the files gave it.
    pub original: World,
    /// The key is the player's name. Unlike in our server, its case matters.
    pub players: BTreeMap<String, Player>,
    /// The name of the player whose command is being handled.
    pub current: String,
    fault: String,
}

impl Game {
    /// A game with no players yet. An empty `fault` gives a correct game.
    pub fn new(mut world: World, fault: &str) -> Game {
        if fault != "keeps-capitals-in-names" {
            world.lower_case_names();
        }
        if fault != "keeps-capitals-in-triggers" {
            world.lower_case_triggers();
        }
        if fault == "keeps-one-action-for-each-subject-list" {
            world.actions.dedup_by_key(|action| action.subjects.clone());
        }
        Game {
            original: world.clone(),
            world,
            players: BTreeMap::new(),
            current: String::new(),
            fault: fault.into(),
        }
    }

    /// Whether this game was started with a fault. See faults.rs for the names.
    pub fn has(&self, fault: &str) -> bool {
        self.fault == fault
    }

    /// Makes a player the current one, and creates them if they are new.
    pub fn select_player(&mut self, name: &str) {
        let name = match self.fault.as_str() {
            "one-player" => "You",
            "keeps-first-word-of-name" => name.split(' ').next().unwrap(),
            _ => name,
        };
        self.current = name.to_string();
        if self.has("matches-name-by-prefix")
            && let Some(known) = self.players.keys().find(|known| known.starts_with(name))
        {
            self.current = known.clone();
        }
        if self.players.contains_key(&self.current) {
            return;
        }
        if self.has("new-player-resets-world") {
            self.world = self.original.clone();
        }
        let player = Player {
            location: self.start(),
            health: FULL_HEALTH,
            has_died: false,
        };
        self.players.insert(self.current.clone(), player);
    }

    /// The location where players begin.
    pub fn start(&self) -> String {
        match self.fault.as_str() {
            "starts-by-alphabet" => self.locations().min().unwrap(),
            "starts-at-first-path" => self.original.paths[0].from.clone(),
            _ => self.locations().next().unwrap(),
        }
    }

    /// The location where consumed entities go.
    pub fn storeroom(&self) -> String {
        if self.has("stores-in-last-location") {
            return self.locations().last().unwrap();
        }
        STOREROOM.into()
    }

    /// The names of the locations, in the file's order.
    pub fn locations(&self) -> impl Iterator<Item = String> {
        let entities = self.world.entities.iter();
        entities
            .filter(|entity| entity.kind == "locations")
            .map(|entity| entity.name.clone())
    }

    /// The current player's location.
    pub fn here(&self) -> String {
        self.players[&self.current].location.clone()
    }

    /// A path from here, which need not exist.
    pub fn path_to(&self, location: &str) -> Path {
        Path {
            from: self.here(),
            to: location.into(),
        }
    }

    /// Whether a path leads from here to a location.
    pub fn is_exit(&self, location: &str) -> bool {
        let path = self.path_to(location);
        self.world.paths.contains(&path)
            || (self.has("walks-against-paths") && self.world.paths.contains(&path.reversed()))
    }

    /// Whether a player other than the current one holds an entity.
    pub fn is_held_by_another(&self, name: &str) -> bool {
        let place = self.entity(name).place;
        self.players.contains_key(&place) && place != self.current
    }

    /// The current player.
    pub fn player(&mut self) -> &mut Player {
        self.players.get_mut(&self.current).unwrap()
    }

    /// A copy of an entity. A name that is no entity, such as `health`, has no kind and no place.
    pub fn entity(&self, name: &str) -> Entity {
        let mut entities = self.world.entities.iter();
        let found = entities.find(|entity| entity.name == name);
        found.cloned().unwrap_or_default()
    }

    /// Moves an entity to a location, or to the player with that name.
    pub fn move_entity(&mut self, name: &str, place: &str) {
        let mut entities = self.world.entities.iter_mut();
        if let Some(entity) = entities.find(|entity| entity.name == name) {
            entity.place = place.into();
        }
    }

    /// Puts a second copy of an entity in a place, which a correct game never does.
    pub fn copy_entity(&mut self, name: &str, place: &str) {
        let mut copy = self.entity(name);
        copy.place = place.into();
        self.world.entities.push(copy);
    }

    /// What is in a location, or what a player holds.
    pub fn contents(&self, place: &str) -> Vec<Entity> {
        let mut contents = self.world.entities.clone();
        contents.retain(|entity| entity.place == place && entity.kind != "locations");
        contents
    }
}
