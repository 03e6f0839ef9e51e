//! The assignment's rules, with different choices where it leaves a case open. A fault, named on the
//! command line, breaks the rule that one of the marker's groups tests.

use std::collections::BTreeMap;

use super::files::{Action, Entity, Path, World};

const BUILT_INS: [&str; 6] = ["look", "inv", "get", "drop", "goto", "health"];
const FULL_HEALTH: u8 = 3;

struct Player {
    location: String,
    health: u8,
}

pub struct Game {
    world: World,
    /// The key is the player's name. Unlike in our server, its case matters.
    players: BTreeMap<String, Player>,
    /// The name of the player whose command is being handled.
    current: String,
    fault: String,
}

impl Game {
    pub fn new(world: World, fault: &str) -> Game {
        Game {
            world,
            players: BTreeMap::new(),
            current: String::new(),
            fault: fault.into(),
        }
    }

    /// Carries out `name: command`, and returns the reply.
    pub fn handle_command(&mut self, line: &str) -> String {
        let (mut name, command) = line.split_once(':').unwrap();
        if self.fault == "one-player" {
            name = "You";
        }
        self.current = name.to_string();
        self.players.entry(name.to_string()).or_insert(Player {
            location: self.world.entities[0].name.clone(),
            health: FULL_HEALTH,
        });
        let mut command = command.to_string();
        if self.fault != "case-sensitive" {
            command = command.to_lowercase();
        }
        self.execute(&command)
            .unwrap_or(format!("Pardon? I cannot{command}."))
    }

    /// Returns the reply, or `None` to refuse the command.
    fn execute(&mut self, command: &str) -> Option<String> {
        let verbs = self.verbs_in(command);
        let mut named = self.entities_in(command);
        if self.fault == "does-the-first-of-two" && command.contains(" and ") && verbs.len() > 1 {
            return self.execute(command.split(" and ").next()?);
        }
        let [verb] = &verbs[..] else { return None };
        let is_verb_first = named
            .iter()
            .all(|name| command.find(verb) < command.find(name));
        let is_refused_by_fault = match self.fault.as_str() {
            "refuses-decoration" => command.contains("the"),
            "needs-verb-first" => !is_verb_first,
            _ => false,
        };
        if is_refused_by_fault || command.matches(verb).count() > 1 {
            return None;
        }
        if self.fault == "ignores-extra-entities"
            && !command.contains("and")
            && BUILT_INS.contains(&verb.as_str())
        {
            named.truncate(1);
        }
        match (verb.as_str(), &named[..]) {
            ("look", _) => Some(self.look()),
            ("inv", _) => Some(format!(
                "SATCHEL: {}",
                self.describe_contents(&self.current)
            )),
            ("health", _) => Some(format!("VIGOUR {}/3", self.player().health)),
            ("get" | "drop" | "goto", [name]) if is_verb_first => self.get_drop_or_goto(verb, name),
            _ => self.perform_action(verb, &named),
        }
    }

    /// The triggers and built-ins in a command, from left to right.
    fn verbs_in(&self, command: &str) -> Vec<String> {
        let mut verbs = BUILT_INS.map(String::from).to_vec();
        for action in &self.world.actions {
            verbs.extend(action.triggers.clone());
        }
        verbs.retain(|verb| contains_phrase(command, verb));
        verbs.sort_by_key(|verb| (command.find(verb), verb.clone()));
        verbs.dedup();
        verbs
    }

    /// The names of the entities in a command, from left to right.
    fn entities_in(&self, command: &str) -> Vec<String> {
        let mut names = Vec::new();
        for entity in &self.world.entities {
            if contains_phrase(command, &entity.name) {
                names.push(entity.name.clone());
            }
        }
        names.sort_by_key(|name| command.find(name));
        names
    }

    fn get_drop_or_goto(&mut self, verb: &str, name: &str) -> Option<String> {
        let here = self.here();
        let entity = self.entity(name).clone();
        let can_carry = entity.kind == "artefacts" || self.fault == "gets-furniture";
        match verb {
            "get" if entity.place == here && can_carry => {
                self.entity(name).place = self.current.clone()
            }
            "drop" if entity.place == self.current && self.fault != "drops-nothing" => {
                self.entity(name).place = here
            }
            "goto" if self.is_exit(name) => self.player().location = name.into(),
            _ => return None,
        }
        Some("Very well.".into())
    }

    fn perform_action(&mut self, verb: &String, named: &[String]) -> Option<String> {
        let mut performable = self.world.actions.clone();
        performable.retain(|action| self.is_match(action, verb, named) && self.can_perform(action));
        if performable.len() > 1 && self.fault != "guesses" {
            return None;
        }
        let action = performable.first()?;
        if self.fault != "consumes-nothing" {
            for name in &action.consumed {
                self.consume(name);
            }
        }
        for name in &action.produced {
            self.produce(name);
        }
        if self.player().health == 0 {
            self.die();
        }
        Some("Something happens.".into())
    }

    fn is_match(&self, action: &Action, verb: &String, named: &[String]) -> bool {
        let subjects_needed = if self.fault == "needs-every-subject" {
            action.subjects.len()
        } else {
            1
        };
        action.triggers.contains(verb)
            && named.len() >= subjects_needed
            && named.iter().all(|name| action.subjects.contains(name))
    }

    /// Unlike our server, this treats a neighbouring location as available. It also refuses to produce
    /// what is already here, or to consume what is already in the storeroom.
    fn can_perform(&self, action: &Action) -> bool {
        let here = self.here();
        for Entity { name, place, .. } in &self.world.entities {
            let is_held_by_another = self.players.contains_key(place) && *place != self.current;
            let is_available = *place == here || *place == self.current || self.is_exit(name);
            if action.subjects.contains(name) && !is_available {
                return false;
            }
            if action.consumed.contains(name) && (is_held_by_another || place == "storeroom") {
                return false;
            }
            if action.produced.contains(name) && (is_held_by_another || *place == here) {
                return false;
            }
        }
        true
    }

    fn consume(&mut self, name: &str) {
        if name == "health" {
            self.player().health -= 1;
        } else if self.entity(name).kind == "locations" {
            let closed = self.path_to(name);
            self.world.paths.retain(|path| *path != closed);
        } else {
            self.entity(name).place = "storeroom".into();
        }
    }

    fn produce(&mut self, name: &str) {
        if name == "health" {
            let player = self.player();
            player.health = FULL_HEALTH.min(player.health + 1);
        } else if self.entity(name).kind == "locations" {
            self.world.paths.push(self.path_to(name));
        } else if self.entity(name).place.clone() != self.current {
            self.entity(name).place = self.here();
        }
    }

    /// Drops what the player holds, and forgets the player. Their next command creates them again.
    fn die(&mut self) {
        let here = self.here();
        for entity in &mut self.world.entities {
            if entity.place == self.current && self.fault != "keeps-items-after-death" {
                entity.place = here.clone();
            }
        }
        self.players.remove(&self.current);
    }

    /// Unlike our `look`, this gives descriptions without names. It also lists what the player
    /// holds, and the player's own name.
    fn look(&self) -> String {
        let here = self.here();
        let mut exits = String::new();
        for path in self.world.paths.iter().filter(|path| path.from == here) {
            exits += &format!("<{}>", path.to);
        }
        let mut players = String::new();
        for (name, player) in &self.players {
            if player.location == here {
                players += &format!("<{name}>");
            }
        }
        let around = self.describe_contents(&here);
        let held = self.describe_contents(&self.current);
        format!("AROUND: {around}\r\nSATCHEL: {held}\r\nWAYS: {exits}\r\nFOLK: {players}")
    }

    /// The descriptions of what is in a location, or of what a player holds.
    fn describe_contents(&self, place: &str) -> String {
        let contents = self
            .world
            .entities
            .iter()
            .filter(|entity| entity.place == place);
        contents
            .map(|entity| format!("\t{}", entity.description.to_uppercase()))
            .collect()
    }

    fn here(&self) -> String {
        self.players[&self.current].location.clone()
    }

    fn path_to(&self, location: &str) -> Path {
        Path {
            from: self.here(),
            to: location.into(),
        }
    }

    fn is_exit(&self, name: &str) -> bool {
        self.world.paths.contains(&self.path_to(name))
    }

    fn player(&mut self) -> &mut Player {
        self.players.get_mut(&self.current).unwrap()
    }

    fn entity(&mut self, name: &str) -> &mut Entity {
        self.world
            .entities
            .iter_mut()
            .find(|entity| entity.name == name)
            .unwrap()
    }
}

/// Whether each word of a phrase is somewhere in a command, even apart or inside another word.
fn contains_phrase(command: &str, phrase: &str) -> bool {
    phrase.split(' ').all(|word| command.contains(word))
}
