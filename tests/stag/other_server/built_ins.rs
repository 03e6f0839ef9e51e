//! The built-in commands. Each returns `None` to refuse.

use super::game::{Game, STOREROOM};
use super::replies;

/// Runs a built-in, given the entities that the command names.
pub fn run(game: &mut Game, verb: &str, named: &[String]) -> Option<String> {
    let mut named = named.to_vec();
    if game.has(&format!("{verb}-uses-the-first-entity")) {
        named.truncate(1);
    }
    if game.has("drop-alone-drops-something") && verb == "drop" && named.is_empty() {
        named.push(game.contents(&game.current).first()?.name.clone());
    }
    match (verb, &named[..]) {
        ("look", _) => return Some(replies::look(game)),
        ("inv" | "inventory", _) => return Some(replies::inventory(game)),
        ("health", _) => return Some(format!("VIGOUR {}/3", game.player().health)),
        ("get", [name]) => get(game, name)?,
        ("drop", [name]) => drop(game, name)?,
        ("goto", [name]) => goto(game, name)?,
        _ => return None,
    }
    Some("Very well.".into())
}

/// Picks up an artefact.
fn get(game: &mut Game, name: &str) -> Option<()> {
    let entity = game.entity(name);
    let player = game.current.clone();
    if game.has("getting-twice-copies") && entity.place == player {
        game.copy_entity(name, &player);
        return Some(());
    }
    let can_carry = entity.kind == "artefacts" || game.has(&format!("gets-{}", entity.kind));
    let is_in_reach = entity.place == game.here()
        || game.has("gets-from-anywhere")
        || game.has("gets-from-players") && game.is_held_by_another(name);
    let is_full = game.has("carries-three-at-most") && game.contents(&player).len() == 3;
    if !can_carry || !is_in_reach || is_full {
        return None;
    }
    if game.has("get-leaves-a-copy") {
        game.copy_entity(name, &entity.place);
    }
    game.move_entity(name, &player);
    Some(())
}

/// Puts down an artefact.
fn drop(game: &mut Game, name: &str) -> Option<()> {
    let place = game.entity(name).place;
    let here = game.here();
    if game.has("dropping-what-is-here-copies") && place == here {
        game.copy_entity(name, &here);
    }
    let can_drop = place == game.current
        || game.has("drops-from-anywhere")
        || game.has("drops-for-other-players") && game.is_held_by_another(name);
    if !can_drop || game.has("drops-nothing") {
        return None;
    }
    if game.has("drops-everything") {
        for entity in game.contents(&game.current) {
            game.move_entity(&entity.name, &here);
        }
    }
    game.move_entity(name, &here);
    Some(())
}

/// Follows a path.
fn goto(game: &mut Game, name: &str) -> Option<()> {
    let entity = game.entity(name);
    let can_go = game.is_exit(name)
        || game.has("goes-without-a-path") && entity.kind == "locations"
        || game.has("enters-the-storeroom") && name == STOREROOM
        || game.has("goes-to-an-entity") && entity.kind != "locations";
    if !can_go {
        return None;
    }
    game.player().location = entity.place;
    Some(())
}
