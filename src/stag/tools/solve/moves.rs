//! Which steps are worth trying. A walk that can be undone changes nothing that matters, so the real
//! choices are few: perform an action, or leave by a path with no way back.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::harmless::{is_due, is_harmless};
use super::play::{Goal, Play, Step, Strategy};
use super::routes::{self, Region};
use crate::stag::action::{Action, ActionId};
use crate::stag::tools::outlook::{MAX_CASES, TooIntricate};
use crate::stag::world::{EntityId, Kind, Place};

/// The part of a world that bears on a goal.
pub struct Useful {
    actions: BTreeSet<ActionId>,
    entities: HashSet<EntityId>,
    harmless: HashSet<ActionId>,
}

impl Useful {
    /// Works back from the goal, from every location and from health, to what produces them.
    pub fn towards(goal: &Goal, play: &Play) -> Useful {
        let (world, all) = (&play.loaded.world, &play.loaded.actions);
        // A thorough search may need any action, if only to be rid of what makes a command ambiguous.
        let is_useful = |&id: &ActionId| all[id].health != 0 || play.strategy == Strategy::Thorough;
        let mut actions: BTreeSet<_> = all.ids().filter(is_useful).collect();
        let mut wanted: Vec<_> = world
            .ids()
            .filter(|&e| world[e].kind == Kind::Location)
            .collect();
        wanted.extend(
            goal.iter()
                .chain(actions.iter().flat_map(|&id| &all[id].subjects)),
        );
        let mut entities = HashSet::new();
        while let Some(entity) = wanted.pop() {
            if entities.insert(entity) {
                for &id in all.listing(entity) {
                    if all[id].produced.contains(&entity) && actions.insert(id) {
                        wanted.extend(&all[id].subjects);
                    }
                }
            }
        }
        let is_harmless = |&id: &ActionId| {
            play.strategy == Strategy::Lenient && is_harmless(play.loaded, id, goal)
        };
        let harmless = actions.iter().copied().filter(is_harmless).collect();
        Useful {
            actions,
            entities,
            harmless,
        }
    }

    /// Fetches every useful artefact in the player's region, nearest first, and adds the steps taken.
    pub fn hoard(&self, play: &mut Play, steps: &mut Vec<Step>) {
        let region = Region::around(&play.game.world, play.here());
        let stock = |&place: &EntityId| (place, self.artefacts_in(play, place).collect::<Vec<_>>());
        let mut left: HashMap<_, _> = region.members.iter().map(stock).collect();
        left.retain(|_, things| !things.is_empty());
        while let Some(route) = routes::to_nearest(&play.game.world, play.here(), |place| {
            left.contains_key(&place)
        }) {
            let place = route.last().copied().unwrap_or(play.here());
            for thing in left.remove(&place).into_iter().flatten() {
                let here = play.here();
                match play.take(Step::Get(thing)) {
                    Some(()) => steps.push(Step::Get(thing)),
                    None => play.game.players.move_to(play.player, here),
                }
            }
        }
    }

    /// The steps to try from the position just now.
    pub fn steps(&self, play: &Play, goal: &Goal) -> Result<Vec<Step>, TooIntricate> {
        let world = &play.game.world;
        let region = Region::around(world, play.here());
        let mut steps = Vec::new();
        if let Some(place) = anchor(play, goal).filter(|place| region.members.contains(place)) {
            steps.push(Step::Go(place));
        }
        for &id in &self.actions {
            let action = &play.loaded.actions[id];
            let anchor = anchor(play, &action.subjects);
            let place = anchor.unwrap_or(play.here());
            if self.harmless.contains(&id)
                && region.members.contains(&place)
                && is_due(play, action, place)
            {
                return Ok(vec![Step::Act(id, place)]);
            }
            match anchor {
                Some(place) if region.members.contains(&place) => steps.push(Step::Act(id, place)),
                Some(_) => {}
                None if is_the_same_anywhere(play, action) => {
                    steps.push(Step::Act(id, play.here()))
                }
                None => steps.extend(
                    region
                        .nearest_first
                        .iter()
                        .map(|&place| Step::Act(id, place)),
                ),
            }
            if steps.len() > MAX_CASES {
                return Err(TooIntricate);
            }
        }
        for &place in &region.nearest_first {
            let one_way = world
                .exits(place)
                .filter(|exit| !region.members.contains(exit));
            steps.extend(one_way.map(Step::Go));
            if play.strategy == Strategy::Thorough {
                steps.extend(self.artefacts_in(play, place).map(Step::Get));
                steps.push(Step::Go(place));
            }
        }
        if play.strategy == Strategy::Thorough {
            steps.splice(0..0, play.held().map(Step::Drop));
        }
        Ok(steps)
    }

    /// The useful artefacts that lie in a location.
    fn artefacts_in(&self, play: &Play, location: EntityId) -> impl Iterator<Item = EntityId> {
        let world = &play.game.world;
        let is_useful = |&thing: &EntityId| {
            world[thing].kind == Kind::Artefact && self.entities.contains(&thing)
        };
        world.contents(Place::In(location)).filter(is_useful)
    }
}

/// The only place where some entities could all be available; `None` if they are all carried.
fn anchor(play: &Play, entities: &BTreeSet<EntityId>) -> Option<EntityId> {
    entities
        .iter()
        .find_map(|&entity| match play.game.world.place_of(entity) {
            None => Some(entity),
            Some(Place::In(location)) => Some(location),
            Some(Place::HeldBy(_)) => None,
        })
}

/// Whether a hoarder gains nothing by choosing where to perform an action.
fn is_the_same_anywhere(play: &Play, action: &Action) -> bool {
    let kind = |&entity: &EntityId| play.game.world[entity].kind;
    play.strategy != Strategy::Thorough
        && action.produced.iter().all(|e| kind(e) == Kind::Artefact)
        && action.consumed.iter().all(|e| kind(e) != Kind::Location)
        && play.game.players[play.player].health + action.health > 0
}
