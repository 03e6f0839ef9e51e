//! What a successful command says. Markers search replies for words, so `look` and `inv` hold what
//! was asked for and as little else as possible.

use super::action::Action;
use super::game::Game;
use super::player::PlayerId;
use super::world::{Entity, EntityId, Kind, Place, World};

/// The assignment's suggestion.
pub const DEATH: &str =
    "You died and lost all of your items, you must return to the start of the game.";

/// The location, what is in it, its exits and the other players there.
pub fn look(game: &Game, player: PlayerId) -> String {
    let (world, here) = (&game.world, game.players[player].location);
    let mut reply = String::new();
    describe(&mut reply, &world[here]);
    for (index, thing) in world.contents(Place::In(here)).enumerate() {
        reply += if index == 0 { "\nYou see:\n  " } else { "\n  " };
        describe(&mut reply, &world[thing]);
    }
    list(
        &mut reply,
        "\nExits: ",
        world.exits(here).map(|exit| &world[exit].name),
    );
    let others = game.players.at(here).filter(|&other| other != player);
    list(
        &mut reply,
        "\nAlso here: ",
        others.map(|other| &game.players[other].name),
    );
    reply
}

/// The names of what the player carries.
pub fn inventory(world: &World, player: PlayerId) -> String {
    let mut reply = String::new();
    let carried = world.contents(Place::HeldBy(player));
    list(
        &mut reply,
        "You have: ",
        carried.map(|thing| &world[thing].name),
    );
    if reply.is_empty() {
        reply += "You have no items.";
    }
    reply
}

/// The player's health, as the only number in the reply.
pub fn health(game: &Game, player: PlayerId) -> String {
    format!("Your health is {}.", game.players[player].health)
}

/// The player has picked something up.
pub fn got(world: &World, thing: EntityId) -> String {
    format!("You pick up the {}.", world[thing].name)
}

/// The player has put something down.
pub fn dropped(world: &World, thing: EntityId) -> String {
    format!("You drop the {}.", world[thing].name)
}

/// A command that names all of an action's subjects, artefacts last: "open hatch with crowbar".
pub fn full_command(world: &World, trigger: &str, action: &Action) -> String {
    let mut subjects: Vec<_> = action.subjects.iter().map(|&id| &world[id]).collect();
    subjects.sort_by_key(|subject| subject.kind == Kind::Artefact);
    let joins = [" ", " with "]
        .into_iter()
        .chain(std::iter::repeat(" and "));
    let names = joins
        .zip(subjects)
        .flat_map(|(join, subject)| [join, &subject.name]);
    [trigger].into_iter().chain(names).collect()
}

/// Adds an entity's name, and its description if it has one.
fn describe(reply: &mut String, entity: &Entity) {
    *reply += &entity.name;
    if !entity.description.is_empty() {
        *reply += ": ";
        *reply += &entity.description;
    }
}

/// Adds a heading and some names, or nothing if there are none.
fn list<'a>(reply: &mut String, heading: &str, names: impl Iterator<Item = &'a String>) {
    for (index, name) in names.enumerate() {
        *reply += if index == 0 { heading } else { ", " };
        *reply += name;
    }
}
