//! Finds actions that it is never a mistake to perform early, under the lenient rules.
//!
//! Suppose that a hall has 20 side rooms, each with its own door and key. To prove a goal impossible,
//! a plain search would visit every combination of open doors: over a million states. But opening
//! such a door takes away nothing that another action needs. So the search opens each one as soon as
//! it can, and tries no other order. This is a simple form of partial-order reduction.

use super::simulation::{Goal, Simulation};
use crate::stag::action::Action;
use crate::stag::ids::{ActionId, EntityId};
use crate::stag::load::LoadedWorld;
use crate::stag::world::{Kind, Place, World};

/// Whether every solution would still work if this action were performed earlier.
pub fn is_harmless(loaded: &LoadedWorld, id: ActionId, goal: &Goal) -> bool {
    let action = &loaded.actions[id];
    let has_fixed_location = action
        .subjects
        .iter()
        .any(|&subject| stays_in_one_location(loaded, subject));
    if action.health_change != 0 {
        return false;
    }
    for &entity in &action.consumed {
        if !is_safe_to_consume(loaded, id, entity, goal) {
            return false;
        }
    }
    for &entity in &action.produced {
        // A path or a thing that cannot be carried appears where the action is performed. If the
        // player has a choice of locations, the choice could be wrong.
        let appears_in_right_place = has_fixed_location || loaded.world.is_artefact(entity);
        if !appears_in_right_place || !is_safe_to_produce(loaded, id, entity) {
            return false;
        }
    }
    true
}

/// Whether an action could be performed in a location, and would produce something new there.
pub fn is_worth_performing(simulation: &Simulation, action: &Action, location: EntityId) -> bool {
    let world = &simulation.game.world;
    for &subject in &action.subjects {
        let is_available = subject == location
            || world.place_of(subject) == Some(Place::In(location))
            || simulation.game.holds(simulation.player, subject);
        if !is_available {
            return false;
        }
    }
    action.produced.iter().any(|&entity| {
        if world.is_location(entity) {
            !world.has_path(location, entity)
        } else {
            is_in_storeroom(world, entity)
        }
    })
}

/// Whether an entity can be available in only one location during the whole game.
fn stays_in_one_location(loaded: &LoadedWorld, entity: EntityId) -> bool {
    match loaded.world[entity].kind {
        Kind::Location => true,
        Kind::Artefact => false,
        Kind::Furniture | Kind::Character => {
            let actions = loaded.actions.with_entity(entity);
            !actions
                .iter()
                .any(|&id| loaded.actions[id].produced.contains(&entity))
        }
    }
}

/// Whether action `id` may consume an entity early: it is a thing that nothing else needs.
fn is_safe_to_consume(loaded: &LoadedWorld, id: ActionId, entity: EntityId, goal: &Goal) -> bool {
    let is_listed_by_others = other_actions_with(loaded, id, entity).next().is_some();
    !loaded.world.is_location(entity) && !goal.contains(&entity) && !is_listed_by_others
}

/// Whether action `id` may produce an entity early: no other action can undo that before it is used.
fn is_safe_to_produce(loaded: &LoadedWorld, id: ActionId, entity: EntityId) -> bool {
    let mut others = other_actions_with(loaded, id, entity);
    if loaded.world.is_location(entity) {
        return !others.any(|other| other.consumed.contains(&entity));
    }
    // Producing a thing that is already in play would take it away from somewhere.
    if !is_in_storeroom(&loaded.world, entity) {
        return false;
    }
    for other in others {
        let moves_it = other.produced.contains(&entity);
        // An action that has the thing as a subject must wait for it, so it cannot come too early.
        let may_waste_it = other.consumed.contains(&entity) && !other.subjects.contains(&entity);
        if moves_it || may_waste_it {
            return false;
        }
    }
    true
}

/// The actions, other than action `id`, that list an entity.
fn other_actions_with(
    loaded: &LoadedWorld,
    id: ActionId,
    entity: EntityId,
) -> impl Iterator<Item = &Action> {
    let ids = loaded.actions.with_entity(entity).iter();
    ids.filter(move |&&other| other != id)
        .map(|&other| &loaded.actions[other])
}

/// Whether a thing is in the storeroom.
fn is_in_storeroom(world: &World, thing: EntityId) -> bool {
    world.place_of(thing) == Some(Place::In(World::STOREROOM))
}
