//! One player's game, played by the engine's own rules, that can be saved and wound back.

use std::collections::{BTreeSet, HashMap};

use super::routes;
use crate::stag::action::ActionId;
use crate::stag::game::{Fate, Game};
use crate::stag::interpreter::Intent;
use crate::stag::load::Loaded;
use crate::stag::player::{FULL_HEALTH, PlayerId, Players};
use crate::stag::tools::phrasing::{self, Phrasing};
use crate::stag::world::{EntityId, Kind, Place};

pub const NAME: &str = "Solver";

/// Entities to have all at once: the artefacts held, and the others available.
pub type Goal = BTreeSet<EntityId>;

/// A move. All but `Drop` begin with the shortest walk to the right place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    Go(EntityId),
    Get(EntityId),
    Drop(EntityId),
    Act(ActionId, EntityId),
}

/// A way to play. Carrying a thing can do harm only by making a command ambiguous, or by death.
#[derive(Clone, Copy, PartialEq)]
pub enum Strategy {
    /// Fetch all that is useful, and drop nothing. What this finds is real.
    Hoarding,
    /// The same, but death takes nothing and no command is refused. What this cannot find, nothing can.
    Lenient,
    /// Try every `get` and `drop` too.
    Thorough,
}

/// A position, as its differences from the start.
#[derive(PartialEq, Eq, Hash)]
pub struct State {
    location: EntityId,
    health: i64,
    moved: Box<[(EntityId, Place)]>,
    paths_changed: Box<[(EntityId, EntityId)]>,
}

impl State {
    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of::<State>() + size_of_val(&*self.moved) + size_of_val(&*self.paths_changed)
    }
}

/// The game in progress.
pub struct Play<'a> {
    pub loaded: &'a Loaded,
    pub game: Game,
    pub player: PlayerId,
    pub strategy: Strategy,
    /// The commands since the last `restore`.
    pub typed: Vec<String>,
    /// The things and paths that may differ from the start.
    things_touched: BTreeSet<EntityId>,
    paths_touched: BTreeSet<(EntityId, EntityId)>,
    phrasings: HashMap<ActionId, Vec<Phrasing>>,
}

impl<'a> Play<'a> {
    /// A fresh game.
    pub fn new(loaded: &'a Loaded) -> Play<'a> {
        let mut players = Players::new(loaded.start);
        let player = players.find_or_add(NAME).expect("the name is valid");
        Play {
            loaded,
            game: Game {
                world: loaded.world.clone(),
                players,
            },
            player,
            strategy: Strategy::Hoarding,
            typed: Vec::new(),
            things_touched: BTreeSet::new(),
            paths_touched: BTreeSet::new(),
            phrasings: HashMap::new(),
        }
    }

    /// Where the player stands.
    pub fn here(&self) -> EntityId {
        self.game.players[self.player].location
    }

    /// What the player carries.
    pub fn held(&self) -> impl Iterator<Item = EntityId> {
        self.game.world.contents(Place::HeldBy(self.player))
    }

    /// Whether a goal is met.
    pub fn has_reached(&self, goal: &Goal) -> bool {
        goal.iter()
            .all(|&entity| has(&self.game, self.player, entity))
    }

    /// Takes some steps, unless one is refused.
    pub fn take_all(&mut self, steps: &[Step]) -> Option<()> {
        steps.iter().try_for_each(|&step| self.take(step))
    }

    /// Takes a step, unless it is refused part of the way.
    pub fn take(&mut self, step: Step) -> Option<()> {
        match step {
            Step::Go(goal) => {
                for next in
                    routes::to_nearest(&self.game.world, self.here(), |place| place == goal)?
                {
                    self.type_built_in("goto", next, Intent::Goto(next))?;
                    self.game.goto(self.player, next).ok()?;
                }
                Some(())
            }
            Step::Get(thing) => {
                if let Place::In(place) = self.game.world.place_of(thing)? {
                    self.take(Step::Go(place))?;
                }
                self.type_built_in("get", thing, Intent::Get(thing))?;
                self.things_touched.insert(thing);
                self.game.get(self.player, thing).ok()
            }
            Step::Drop(thing) => {
                self.type_built_in("drop", thing, Intent::Drop(thing))?;
                self.game.drop(self.player, thing).ok()
            }
            Step::Act(action, place) => {
                self.take(Step::Go(place))?;
                self.act(action)
            }
        }
    }

    /// The position just now.
    pub fn save(&self) -> State {
        let (now, start) = (&self.game.world, &self.loaded.world);
        let moved = self
            .things_touched
            .iter()
            .filter(|&&thing| now.place_of(thing) != start.place_of(thing));
        let changed =
            |&(from, to): &(EntityId, EntityId)| now.has_path(from, to) != start.has_path(from, to);
        State {
            location: self.here(),
            health: self.game.players[self.player].health,
            moved: moved
                .filter_map(|&thing| Some((thing, now.place_of(thing)?)))
                .collect(),
            paths_changed: self.paths_touched.iter().copied().filter(changed).collect(),
        }
    }

    /// Winds the game back to its start.
    pub fn restart(&mut self) {
        while let Some(thing) = self.things_touched.pop_first() {
            if let Some(place) = self.loaded.world.place_of(thing) {
                self.game.world.put(thing, place);
            }
        }
        while let Some((from, to)) = self.paths_touched.pop_first() {
            self.set_path(from, to, self.loaded.world.has_path(from, to));
        }
        self.game.players.respawn(self.player);
        self.typed.clear();
    }

    /// Winds the game to a saved position.
    pub fn restore(&mut self, state: &State) {
        self.restart();
        for &(thing, place) in &state.moved {
            self.things_touched.insert(thing);
            self.game.world.put(thing, place);
        }
        for &(from, to) in &state.paths_changed {
            self.paths_touched.insert((from, to));
            self.set_path(from, to, !self.loaded.world.has_path(from, to));
        }
        self.game.players.move_to(self.player, state.location);
        self.game
            .players
            .change_health(self.player, state.health - FULL_HEALTH);
    }

    /// Performs an action here, if some command would choose it.
    fn act(&mut self, id: ActionId) -> Option<()> {
        let (actions, here) = (&self.loaded.actions, self.here());
        let is_possible = |&id: &ActionId| self.game.can_perform(self.player, &actions[id]);
        if !is_possible(&id) {
            return None;
        }
        if self.strategy != Strategy::Lenient {
            let phrasings = self
                .phrasings
                .entry(id)
                .or_insert_with(|| phrasing::all(self.loaded, id));
            let clear = phrasings
                .iter()
                .find(|phrasing| !phrasing.rivals.iter().any(is_possible))?;
            self.typed.push(clear.command.clone());
        }
        for entity in actions[id].affected() {
            match self.game.world[entity].kind {
                Kind::Location => self.paths_touched.insert((here, entity)),
                _ => self.things_touched.insert(entity),
            };
        }
        if self.game.perform(self.player, &actions[id]) == Fate::Died
            && self.strategy == Strategy::Lenient
        {
            let world = &mut self.game.world;
            let lost = world
                .contents(Place::In(here))
                .filter(|&e| world[e].kind == Kind::Artefact);
            for thing in lost.collect::<Vec<_>>() {
                self.things_touched.insert(thing);
                world.put(thing, Place::HeldBy(self.player));
            }
        }
        Some(())
    }

    /// Notes a built-in command, unless the world's own triggers give its words another meaning.
    fn type_built_in(&mut self, verb: &str, entity: EntityId, meant: Intent) -> Option<()> {
        if self.strategy != Strategy::Lenient {
            let command = format!("{verb} {}", self.game.world[entity].name);
            phrasing::intent(self.loaded, &command).filter(|intent| *intent == meant)?;
            self.typed.push(command);
        }
        Some(())
    }

    /// Opens or closes a path.
    fn set_path(&mut self, from: EntityId, to: EntityId, is_open: bool) {
        if is_open {
            self.game.world.open_path(from, to);
        } else {
            self.game.world.close_path(from, to);
        }
    }
}

/// Whether a player holds an artefact, stands in a location, or stands beside anything else.
pub fn has(game: &Game, player: PlayerId, entity: EntityId) -> bool {
    match game.world[entity].kind {
        Kind::Artefact => game.holds(player, entity),
        _ => game.is_available(player, entity),
    }
}
