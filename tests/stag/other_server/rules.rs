//! The assignment's rules, read another way. A fault breaks the rule of one of the marker's groups.

use std::collections::BTreeMap;

use super::files::{Action, Entity, World};

const BUILT_INS: [&str; 6] = ["look", "inv", "get", "drop", "goto", "health"];

pub struct Game {
    world: World,
    /// By name, in which case matters: location and health.
    players: BTreeMap<String, (String, u8)>,
    me: String,
    fault: String,
}

impl Game {
    pub fn new(world: World, fault: &str) -> Game {
        Game {
            world,
            players: BTreeMap::new(),
            me: String::new(),
            fault: fault.into(),
        }
    }

    pub fn handle(&mut self, line: &str) -> String {
        let (name, command) = line.split_once(':').unwrap();
        self.me = if self.fault == "one-player" {
            "You"
        } else {
            name
        }
        .into();
        let newcomer = (self.world.entities[0].name.clone(), 3);
        self.players.entry(self.me.clone()).or_insert(newcomer);
        let command = if self.fault == "minds-case" {
            command.into()
        } else {
            command.to_lowercase()
        };
        self.obey(&command)
            .unwrap_or(format!("Pardon? I cannot{command}."))
    }

    /// Finds words anywhere, even inside others, and a phrase even when it is split.
    fn obey(&mut self, command: &str) -> Option<String> {
        let says = |phrase: &str| phrase.split(' ').all(|word| command.contains(word));
        let names = self.world.entities.iter().map(|e| e.name.clone());
        let mut named: Vec<String> = names.filter(|name| says(name)).collect();
        let triggers = self
            .world
            .actions
            .iter()
            .flat_map(|action| action.triggers.clone());
        let mut verbs: Vec<String> = triggers
            .chain(BUILT_INS.map(String::from))
            .filter(|verb| says(verb))
            .collect();
        verbs.sort_by_key(|verb| (command.find(verb), verb.clone()));
        verbs.dedup();
        named.sort_by_key(|name| command.find(name));
        if self.fault == "does-the-first-of-two" && command.contains(" and ") && verbs.len() > 1 {
            return self.obey(command.split(" and ").next()?);
        }
        let [verb] = &verbs[..] else { return None };
        let is_verb_first = named
            .iter()
            .all(|name| command.find(verb) < command.find(name));
        let is_refused = match self.fault.as_str() {
            "minds-decoration" => says("the"),
            "minds-order" => !is_verb_first,
            _ => false,
        };
        if is_refused || command.matches(verb).count() > 1 {
            return None;
        }
        if self.fault == "ignores-extras" && !says(" and ") && BUILT_INS.contains(&verb.as_str()) {
            named.truncate(1);
        }
        match (verb.as_str(), &named[..]) {
            ("look", _) => Some(self.look()),
            ("inv", _) => Some(format!("SATCHEL: {}", self.describe(&self.me))),
            ("health", _) => Some(format!("VIGOUR {}/3", self.players[&self.me].1)),
            ("get" | "drop" | "goto", [name]) if is_verb_first => self.built_in(verb, name),
            _ => self.act(verb, &named),
        }
    }

    fn built_in(&mut self, verb: &str, name: &str) -> Option<String> {
        let (here, me, is_exit) = (self.here(), self.me.clone(), self.is_exit(name));
        let (lifts_anything, drops_nothing) = (
            self.fault == "lifts-furniture",
            self.fault == "drops-nothing",
        );
        let thing = self.entity(name);
        match verb {
            "get" if thing.at == here && (thing.kind == "artefacts" || lifts_anything) => {
                thing.at = me
            }
            "drop" if thing.at == me && !drops_nothing => thing.at = here,
            "goto" if is_exit => self.players.get_mut(&me)?.0 = name.into(),
            _ => return None,
        }
        Some("Very well.".into())
    }

    fn act(&mut self, verb: &String, named: &[String]) -> Option<String> {
        let is_possible = |action: &&Action| {
            let needed = if self.fault == "wants-every-subject" {
                action.subjects.len()
            } else {
                1
            };
            action.triggers.contains(verb)
                && named.len() >= needed
                && named.iter().all(|name| action.subjects.contains(name))
                && self.can_perform(action)
        };
        let possible: Vec<_> = self.world.actions.iter().filter(is_possible).collect();
        if possible.len() > 1 && self.fault != "guesses" {
            return None;
        }
        let (action, here, me) = ((*possible.first()?).clone(), self.here(), self.me.clone());
        let keeps_all = self.fault == "consumes-nothing";
        for name in action.consumed.iter().filter(|_| !keeps_all) {
            if name == "health" {
                self.players.get_mut(&me)?.1 -= 1;
            } else if self.entity(name).kind == "locations" {
                self.world
                    .paths
                    .retain(|path| *path != (here.clone(), name.clone()));
            } else {
                self.entity(name).at = "storeroom".into();
            }
        }
        for name in &action.produced {
            if name == "health" {
                self.players.get_mut(&me)?.1 = 3.min(self.players[&me].1 + 1);
            } else if self.entity(name).kind == "locations" {
                self.world.paths.push((here.clone(), name.clone()));
            } else if self.entity(name).at != me {
                self.entity(name).at = here.clone();
            }
        }
        if self.players[&me].1 == 0 {
            let keeps_all = self.fault == "dies-rich";
            for thing in self
                .world
                .entities
                .iter_mut()
                .filter(|e| e.at == me && !keeps_all)
            {
                thing.at = here.clone();
            }
            self.players.remove(&me);
        }
        Some("Something happens.".into())
    }

    /// A neighbouring location is available. Producing what is here, or consuming what is stored, is refused.
    fn can_perform(&self, action: &Action) -> bool {
        let here = self.here();
        self.world.entities.iter().all(|Entity { name, at, .. }| {
            let is_anothers = self.players.contains_key(at) && *at != self.me;
            let is_available = *at == here || *at == self.me || self.is_exit(name);
            (is_available || !action.subjects.contains(name))
                && !(action.consumed.contains(name) && (is_anothers || at == "storeroom"))
                && !(action.produced.contains(name) && (is_anothers || *at == here))
        })
    }

    /// Gives descriptions in place of names, what is carried, and the player's own name too.
    fn look(&self) -> String {
        let here = self.here();
        let exits = self.world.paths.iter().filter(|(from, _)| *from == here);
        let players = self.players.iter().filter(|(_, (at, _))| *at == here);
        format!(
            "AROUND: {}\r\nSATCHEL: {}\r\nWAYS: {}\r\nFOLK: {}",
            self.describe(&here),
            self.describe(&self.me),
            exits.map(|(_, to)| format!("<{to}>")).collect::<String>(),
            players
                .map(|(name, _)| format!("<{name}>"))
                .collect::<String>(),
        )
    }

    fn describe(&self, place: &str) -> String {
        let there = self.world.entities.iter().filter(|e| e.at == place);
        there
            .map(|e| format!("\t{}", e.description.to_uppercase()))
            .collect()
    }

    fn here(&self) -> String {
        self.players[&self.me].0.clone()
    }

    fn is_exit(&self, name: &str) -> bool {
        self.world.paths.contains(&(self.here(), name.into()))
    }

    fn entity(&mut self, name: &str) -> &mut Entity {
        self.world
            .entities
            .iter_mut()
            .find(|e| e.name == name)
            .unwrap()
    }
}
