//! What a player could reach if nothing were ever used up and no path ever closed. That is quick to
//! work out, and what is out of reach even then is out of reach in the real game.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::fmt;

use crate::stag::action::ActionId;
use crate::stag::load::Loaded;
use crate::stag::world::{EntityId, Kind, Place, World};

/// Thousands of actions that can each run in thousands of places would fill the memory.
pub const MAX_CASES: usize = 2_000_000;

/// A world has more than `MAX_CASES` pairs of a place and a name in an action that may run there.
pub struct TooIntricate;

impl fmt::Display for TooIntricate {
    /// Names the limit.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "too many actions can run in too many places (over {MAX_CASES} cases)."
        )
    }
}

/// Where a player can be with an entity, or perform an action.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Spot {
    /// It can be carried, or summoned by what can.
    Anywhere,
    At(EntityId),
}

/// An entity is available at a spot. A location is available at itself.
type Fact = (EntityId, Spot);

/// How a fact first came true.
#[derive(Clone, Copy)]
enum Reason {
    Given,
    /// By going on from this location, or looking round it.
    From(EntityId),
    Performed(ActionId, Spot),
}

/// Everything that might yet be reached.
pub struct Outlook<'a> {
    loaded: &'a Loaded,
    reasons: HashMap<Fact, Reason>,
    spots: HashMap<EntityId, Vec<Spot>>,
    /// Where each action can run, and the facts that allow it there.
    runs: HashMap<(ActionId, Spot), Vec<Fact>>,
    cases: usize,
}

/// What is left to do, by this hopeful reckoning.
#[derive(Default)]
pub struct Sketch {
    /// The locations to pass through and the things to find.
    pub entities: HashSet<EntityId>,
    pub actions: HashSet<(ActionId, Spot)>,
    /// How many things are to be found and actions performed.
    pub effort: usize,
}

impl<'a> Outlook<'a> {
    /// The outlook of a new player in a fresh game.
    pub fn at_start(loaded: &'a Loaded) -> Result<Outlook<'a>, TooIntricate> {
        Outlook::new(loaded, &loaded.world, loaded.start, [])
    }

    /// The outlook of a player who stands `here` in a world, and holds some things.
    pub fn new(
        loaded: &'a Loaded,
        world: &World,
        here: EntityId,
        held: impl IntoIterator<Item = EntityId>,
    ) -> Result<Outlook<'a>, TooIntricate> {
        let mut outlook = Outlook {
            loaded,
            reasons: HashMap::new(),
            spots: HashMap::new(),
            runs: HashMap::new(),
            cases: 0,
        };
        let given = held.into_iter().chain([here]);
        let mut news: VecDeque<_> = given
            .map(|e| (outlook.fact(e, Spot::At(here)), Reason::Given))
            .collect();
        while let Some((fact, reason)) = news.pop_front() {
            if outlook.reasons.contains_key(&fact) {
                continue;
            }
            let (entity, spot) = fact;
            outlook.reasons.insert(fact, reason);
            outlook.spots.entry(entity).or_default().push(spot);
            // These go first, so that no action gets the credit for what a walk would find.
            for found in world.exits(entity).chain(world.contents(Place::In(entity))) {
                news.push_front((outlook.fact(found, spot), Reason::From(entity)));
            }
            for &action in loaded.actions.listing(entity) {
                outlook.try_action(action, spot, &mut news)?;
            }
        }
        Ok(outlook)
    }

    /// Whether an entity can ever be available.
    pub fn reaches(&self, entity: EntityId) -> bool {
        self.spots.contains_key(&entity)
    }

    /// The spots where all of some entities can be available together.
    pub fn meeting_spots(&self, entities: &BTreeSet<EntityId>) -> Vec<Spot> {
        let is_portable = |&&e: &&EntityId| self.reasons.contains_key(&(e, Spot::Anywhere));
        let Some(fixed) = entities.iter().find(|e| !is_portable(e)) else {
            return vec![Spot::Anywhere];
        };
        let spots = self.spots.get(fixed).into_iter().flatten().copied();
        spots
            .filter(|&spot| self.facts_at(entities, spot).is_some())
            .collect()
    }

    /// Traces back from having some entities together to what is true already; `None` if it cannot be.
    pub fn sketch(&self, entities: &BTreeSet<EntityId>) -> Option<Sketch> {
        let end = *self.meeting_spots(entities).first()?;
        // Each fact that is wanted, and the spot where it is needed.
        let mut wanted: Vec<_> = self
            .facts_at(entities, end)?
            .into_iter()
            .map(|fact| (fact, end))
            .collect();
        let (mut sketch, mut traced) = (Sketch::default(), HashSet::new());
        while let Some((fact @ (entity, _), needed_at)) = wanted.pop() {
            let is_fixed = matches!(
                self.loaded.world[entity].kind,
                Kind::Furniture | Kind::Character
            );
            if !traced.insert((fact, is_fixed.then_some(needed_at))) {
                continue;
            }
            match self.reasons[&fact] {
                Reason::Given => {}
                Reason::From(location) => {
                    sketch.entities.insert(entity);
                    sketch.effort += usize::from(fact.1 == Spot::Anywhere);
                    wanted.push(((location, Spot::At(location)), needed_at));
                }
                Reason::Performed(action, spot) => {
                    // What cannot be carried must be summoned to where it is needed.
                    let place = if is_fixed { needed_at } else { spot };
                    if sketch.actions.insert((action, place)) {
                        // It outweighs picking up what it produces, or doing it would seem no progress.
                        sketch.effort += 1 + self.loaded.actions[action].produced.len();
                        wanted.extend(self.runs[&(action, spot)].iter().map(|&fact| (fact, place)));
                    }
                }
            }
        }
        Some(sketch)
    }

    /// Adds the effects of an action wherever news about one spot lets it run.
    fn try_action(
        &mut self,
        id: ActionId,
        news_at: Spot,
        news: &mut VecDeque<(Fact, Reason)>,
    ) -> Result<(), TooIntricate> {
        let action = &self.loaded.actions[id];
        let spots = match news_at {
            Spot::Anywhere => self.meeting_spots(&action.subjects),
            _ => vec![news_at],
        };
        self.cases += spots.len() * (action.subjects.len() + action.affected().count());
        if self.cases > MAX_CASES {
            return Err(TooIntricate);
        }
        for spot in spots {
            if !self.runs.contains_key(&(id, spot))
                && let Some(facts) = self.facts_at(&action.subjects, spot)
            {
                self.runs.insert((id, spot), facts);
                // Dying is a way back to the start.
                let respawn = (action.health < 0).then_some(self.loaded.start);
                for entity in action.produced.iter().copied().chain(respawn) {
                    news.push_back((self.fact(entity, spot), Reason::Performed(id, spot)));
                }
            }
        }
        Ok(())
    }

    /// The facts that make each of some entities available at a spot, if they all are.
    fn facts_at(&self, entities: &BTreeSet<EntityId>, spot: Spot) -> Option<Vec<Fact>> {
        let known = |&e| {
            [(e, spot), (e, Spot::Anywhere)]
                .into_iter()
                .find(|fact| self.reasons.contains_key(fact))
        };
        entities.iter().map(known).collect()
    }

    /// What follows from coming across an entity at a spot.
    fn fact(&self, entity: EntityId, spot: Spot) -> Fact {
        match self.loaded.world[entity].kind {
            Kind::Location => (entity, Spot::At(entity)),
            Kind::Artefact => (entity, Spot::Anywhere),
            Kind::Furniture | Kind::Character => (entity, spot),
        }
    }
}
