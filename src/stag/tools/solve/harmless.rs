//! Actions that can do no harm in lenient play. The search performs one as soon as it can, and so
//! need not try twenty side rooms in every order to prove a goal impossible.

use super::play::{Goal, Play};
use crate::stag::action::{Action, ActionId};
use crate::stag::load::Loaded;
use crate::stag::world::{EntityId, Kind, Place, World};

/// Whether any way to the goal would still work with this action performed sooner.
pub fn is_harmless(loaded: &Loaded, id: ActionId, goal: &Goal) -> bool {
    let (world, actions) = (&loaded.world, &loaded.actions);
    let action = &actions[id];
    let others_listing = |entity| {
        actions
            .listing(entity)
            .iter()
            .filter(|&&other| other != id)
            .map(|&other| &actions[other])
    };
    let stays_put = |&entity: &EntityId| match world[entity].kind {
        Kind::Location => true,
        Kind::Artefact => false,
        _ => !actions
            .listing(entity)
            .iter()
            .any(|&other| actions[other].produced.contains(&entity)),
    };
    let has_one_place = action.subjects.iter().any(stays_put);

    let is_never_missed = |&entity: &EntityId| {
        world[entity].kind != Kind::Location
            && !goal.contains(&entity)
            && others_listing(entity).next().is_none()
    };
    let is_never_wasted = |&entity: &EntityId| {
        let waits_for_it = |other: &Action| {
            !other.produced.contains(&entity)
                && (other.subjects.contains(&entity) || !other.consumed.contains(&entity))
        };
        match world[entity].kind {
            Kind::Location => {
                has_one_place
                    && others_listing(entity).all(|other| !other.consumed.contains(&entity))
            }
            kind => {
                (has_one_place || kind == Kind::Artefact)
                    && is_stored(world, entity)
                    && others_listing(entity).all(waits_for_it)
            }
        }
    };
    action.health == 0
        && action.consumed.iter().all(is_never_missed)
        && action.produced.iter().all(is_never_wasted)
}

/// Whether a harmless action could be performed in a place, and would add something to the game.
pub fn is_due(play: &Play, action: &Action, place: EntityId) -> bool {
    let world = &play.game.world;
    let is_at_hand = |&entity: &EntityId| {
        entity == place
            || world.place_of(entity) == Some(Place::In(place))
            || play.game.holds(play.player, entity)
    };
    let is_new = |&entity: &EntityId| match world[entity].kind {
        Kind::Location => !world.has_path(place, entity),
        _ => is_stored(world, entity),
    };
    action.subjects.iter().all(is_at_hand) && action.produced.iter().any(is_new)
}

/// Whether a thing is out of play.
fn is_stored(world: &World, thing: EntityId) -> bool {
    world.place_of(thing) == Some(Place::In(World::STOREROOM))
}
