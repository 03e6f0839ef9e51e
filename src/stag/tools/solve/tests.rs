//! Compares the solver with a brute-force search, which tries every command, on small random worlds.

use std::collections::{BTreeSet, HashSet};
use std::ops::Range;

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::simulation::has_reached_entity;
use super::{SearchError, replay_reaches, solve};
use crate::stag::game::Game;
use crate::stag::ids::{EntityId, PlayerId};
use crate::stag::interpreter::Intent;
use crate::stag::load::{LoadedWorld, SourceFile, load};
use crate::stag::player::Players;
use crate::stag::tools::action_commands::intent_of;

const LOCATIONS: [&str; 4] = ["p", "q", "r", "storeroom"];
/// Three artefacts, and then one piece of furniture.
const THINGS: [&str; 4] = ["a", "b", "c", "f"];
/// The entities that actions and commands may name.
const NAMES: [&str; 7] = ["p", "q", "r", "a", "b", "c", "f"];
const TRIGGERS: [&str; 2] = ["use", "try"];

/// A world with five random actions. They are often deadly or ambiguous.
fn random_world(seed: u64) -> LoadedWorld {
    let mut rng = StdRng::seed_from_u64(seed);
    let entities = random_entities_file(&mut rng);
    let actions: String = (0..5).map(|_| random_action(&mut rng)).collect();
    let actions = format!("<actions>{actions}</actions>");
    load(
        &SourceFile::from_text("e", &entities),
        &SourceFile::from_text("a", &actions),
    )
    .unwrap()
}

/// An entities file with each thing in a random location, and random paths.
fn random_entities_file(rng: &mut StdRng) -> String {
    let location_indexes = THINGS.map(|_| rng.random_range(0..LOCATIONS.len()));
    let mut locations = String::new();
    for (index, location) in LOCATIONS.into_iter().enumerate() {
        locations += &format!("{{ {location} ");
        for (thing, location_index) in THINGS.into_iter().zip(location_indexes) {
            if location_index == index {
                let kind = if thing == "f" {
                    "furniture"
                } else {
                    "artefacts"
                };
                locations += &format!("subgraph {kind} {{ {thing} }}");
            }
        }
        locations += "}";
    }
    let mut paths = String::new();
    for path in ["p->q;", "q->p;", "p->r;", "r->p;", "q->r;", "r->q;"] {
        if rng.random_bool(0.35) {
            paths += path;
        }
    }
    format!("digraph {{ subgraph locations {{{locations}}} subgraph paths {{ {paths} }} }}")
}

/// One random `<action>` element.
fn random_action(rng: &mut StdRng) -> String {
    let subjects = random_entity_elements(rng, 1..3);
    let consumed = random_entity_elements(rng, 0..2);
    let produced = random_entity_elements(rng, 0..3);
    let health_lost = *[0, 0, 0, 1, 3].choose(rng).unwrap();
    let health = "<entity>health</entity>".repeat(health_lost);
    let trigger = TRIGGERS.choose(rng).unwrap();
    format!(
        "<action><triggers><keyphrase>{trigger}</keyphrase></triggers><subjects>{subjects}</subjects>\
         <consumed>{consumed}{health}</consumed><produced>{produced}</produced></action>"
    )
}

/// A random number of `<entity>` elements, with different random names.
fn random_entity_elements(rng: &mut StdRng, counts: Range<usize>) -> String {
    let count = rng.random_range(counts);
    let names = NAMES.sample(rng, count);
    names
        .map(|name| format!("<entity>{name}</entity>"))
        .collect()
}

/// The different meanings of each verb with each subset of the names.
fn all_intents(loaded: &LoadedWorld) -> Vec<Intent> {
    let mut commands = ["get", "drop", "goto", "use", "try"]
        .map(String::from)
        .to_vec();
    for name in NAMES {
        for command in commands.clone() {
            commands.push(format!("{command} {name}"));
        }
    }
    let mut intents = Vec::new();
    for command in &commands {
        if let Some(intent) = intent_of(loaded, command)
            && !intents.contains(&intent)
        {
            intents.push(intent);
        }
    }
    intents
}

/// Carries out an intent if the rules allow it, and returns whether they did.
fn try_intent(loaded: &LoadedWorld, game: &mut Game, player: PlayerId, intent: &Intent) -> bool {
    match intent {
        Intent::Get(thing) => game.get(player, *thing).is_ok(),
        Intent::Drop(thing) => game.drop(player, *thing).is_ok(),
        Intent::Goto(location) => game.goto(player, *location).is_ok(),
        Intent::Perform(matches) => {
            let mut performable = matches.clone();
            performable.retain(|&id| game.can_perform(player, &loaded.actions[id]));
            if performable.len() != 1 {
                return false;
            }
            game.perform(player, &loaded.actions[performable[0]]);
            true
        }
        _ => unreachable!(),
    }
}

/// Every entity that a player can reach, found by trying every intent in every state.
fn reachable_by_brute_force(loaded: &LoadedWorld) -> BTreeSet<EntityId> {
    let intents = all_intents(loaded);
    let mut players = Players::new(loaded.start);
    let player = players.find_or_add("me").unwrap();
    let mut pending = vec![Game {
        world: loaded.world.clone(),
        players,
    }];
    let mut seen = HashSet::new();
    let mut reached = BTreeSet::new();
    while let Some(game) = pending.pop() {
        let world = &game.world;
        let mut places_and_exits = Vec::new();
        for entity in world.ids() {
            places_and_exits.push((world.place_of(entity), Vec::from_iter(world.exits(entity))));
        }
        let state = (
            places_and_exits,
            game.players[player].location,
            game.players[player].health,
        );
        if !seen.insert(state) {
            continue;
        }
        reached.extend(
            world
                .ids()
                .filter(|&entity| has_reached_entity(&game, player, entity)),
        );
        // A refused intent leaves the game as it was, so one copy serves until an intent succeeds.
        let mut next = game.clone();
        for intent in &intents {
            if try_intent(loaded, &mut next, player, intent) {
                pending.push(next);
                next = game.clone();
            }
        }
    }
    reached
}

/// For each seed's world and each goal: a walkthrough must work, and "impossible" must be true.
fn compare_with_brute_force(seeds: Range<u64>) {
    for seed in seeds {
        let loaded = random_world(seed);
        let reached = reachable_by_brute_force(&loaded);
        for target in loaded.world.ids() {
            let case = format!("seed {seed}, goal {}", loaded.world[target].name);
            match solve(&loaded, target, &mut |_| true) {
                Ok(commands) => assert!(
                    replay_reaches(random_world(seed), &commands, target),
                    "{case}"
                ),
                Err(error) => {
                    assert_eq!(error, SearchError::Impossible, "{case}");
                    assert!(!reached.contains(&target), "{case}");
                }
            }
        }
    }
}

#[test]
fn the_solver_finds_exactly_what_trying_every_command_finds() {
    compare_with_brute_force(0..100);
}

#[test]
#[ignore = "takes half a minute; run with `cargo test -- --ignored`"]
fn the_solver_agrees_on_two_thousand_more_worlds() {
    compare_with_brute_force(100..2100);
}
