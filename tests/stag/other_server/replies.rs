//! The replies to `look` and `inv`, worded unlike our server's.

use super::files::Entity;
use super::game::Game;

/// Unlike our `look`, this also lists what the player holds, and the player's own name.
pub fn look(game: &Game) -> String {
    let here = game.here();
    let mut around = game.contents(&here);
    assert!(!(game.has("crashes-in-an-empty-location") && around.is_empty()));
    around.retain(|entity| !game.has(&format!("look-hides-{}", entity.kind)));
    around.push(game.entity(&here));
    let mut players = String::new();
    for (name, player) in &game.players {
        if player.location != here && !game.has("look-shows-distant-players") {
            continue;
        }
        if !game.has("look-hides-players") {
            players += &format!("<{name}>");
        }
        if game.has("look-shows-what-others-hold") {
            around.extend(game.contents(name));
        }
    }
    let around: String = around.iter().map(|entity| describe(game, entity)).collect();
    let (mut held, exits) = (inventory(game), exits(game));
    // Otherwise `look` would hide this fault.
    if game.has("produces-into-the-inventory") {
        held.clear();
    }
    format!("AROUND: {around}\r\n{held}\r\nWAYS: {exits}\r\nFOLK: {players}")
}

/// Unlike our `inv`, this gives descriptions without names.
pub fn inventory(game: &Game) -> String {
    let mut reply = "SATCHEL:".to_string();
    for entity in game.contents(&game.current) {
        reply += &format!("\t{}", entity.description.to_uppercase());
    }
    reply
}

/// An entity's description and name.
fn describe(game: &Game, entity: &Entity) -> String {
    let mut text = String::new();
    if !game.has(&format!("look-omits-descriptions-of-{}", entity.kind)) {
        text += &format!("\t{}", entity.description.to_uppercase());
    }
    // The assignment does not clearly ask for the name of the location itself.
    if entity.kind != "locations" && !game.has(&format!("look-omits-names-of-{}", entity.kind)) {
        text += &format!(" ({})", entity.name);
    }
    text
}

/// The names of the locations that paths lead to from here.
fn exits(game: &Game) -> String {
    let mut exits: Vec<_> = game.locations().filter(|name| game.is_exit(name)).collect();
    if game.has("look-lists-two-paths") {
        exits.truncate(2);
    }
    exits.join("/")
}
