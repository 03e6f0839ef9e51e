//! Steps that the tests of several rules begin with.

use crate::stag::ids::EntityId;
use crate::stag::tools::scenarios::evidence::expected_in;
use crate::stag::tools::scenarios::play::{Move, Play};
use crate::stag::world::{Kind, Place};

/// The things of one kind in a location whose names are reliable.
pub fn things_in(play: &Play, location: EntityId, kind: Kind) -> Vec<EntityId> {
    let mut things = expected_in(play, Place::In(location));
    things.retain(|&thing| play.game.world[thing].kind == kind);
    things
}

/// Walks to the nearest thing of one kind whose name is reliable, and returns it.
pub fn walk_to_thing(play: &mut Play, kind: Kind) -> Option<EntityId> {
    play.walk_to_nearest(|play, location| !things_in(play, location, kind).is_empty())?;
    things_in(play, play.here(), kind).first().copied()
}

/// Picks up the nearest artefact whose name is reliable, and returns it.
pub fn get_artefact(play: &mut Play) -> Option<EntityId> {
    let artefact = walk_to_thing(play, Kind::Artefact)?;
    play.make(Move::Get(artefact))?;
    Some(artefact)
}

/// A location that is one path away, and from which the player can walk back. We prefer one that a
/// check can recognise.
pub fn neighbour(play: &Play) -> Option<EntityId> {
    let here = play.here();
    let exits = play.game.world.exits(here);
    exits
        .filter(|&exit| exit != here && play.can_walk(exit, here))
        .min_by_key(|&exit| expected_in(play, Place::In(exit)).is_empty())
}

/// Any location that is one path away. We prefer a `neighbour`.
pub fn exit(play: &Play) -> Option<EntityId> {
    let mut exits = play.game.world.exits(play.here());
    neighbour(play).or(exits.find(|&exit| exit != play.here()))
}
