//! The solver against a search that tries every command, on small random worlds.

use std::collections::{BTreeSet, HashSet};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::{Failure, play, replays, solve};
use crate::stag::game::Game;
use crate::stag::interpreter::Intent;
use crate::stag::load::{Loaded, Source, load};
use crate::stag::player::Players;
use crate::stag::tools::phrasing::intent;
use crate::stag::world::EntityId;

const NAMES: [&str; 7] = ["p", "q", "r", "a", "b", "c", "f"];
const TRIGGERS: [&str; 2] = ["use", "try"];

/// Three places, three artefacts, one piece of furniture and five actions, often deadly or ambiguous.
fn random_world(seed: u64) -> Loaded {
    let mut rng = StdRng::seed_from_u64(seed);
    let homes = [(); 4].map(|()| rng.random_range(0..4));
    let mut dot = "digraph { subgraph locations {".to_string();
    for (index, place) in ["p", "q", "r", "storeroom"].into_iter().enumerate() {
        dot += &format!("{{ {place} ");
        for (thing, _) in NAMES[3..]
            .iter()
            .zip(homes)
            .filter(|&(_, home)| home == index)
        {
            let kind = if *thing == "f" {
                "furniture"
            } else {
                "artefacts"
            };
            dot += &format!("subgraph {kind} {{ {thing} }}");
        }
        dot += "}";
    }
    let paths = ["p->q;", "q->p;", "p->r;", "r->p;", "q->r;", "r->q;"];
    let paths: String = paths
        .into_iter()
        .filter(|_| rng.random_bool(0.35))
        .collect();
    dot += &format!("}} subgraph paths {{ {paths} }} }}");

    let mut xml = String::new();
    for _ in 0..5 {
        let [subjects, consumed, produced] = [1..3, 0..2, 0..3].map(|counts| {
            let count = rng.random_range(counts);
            let names = NAMES.sample(&mut rng, count);
            names
                .map(|name| format!("<entity>{name}</entity>"))
                .collect::<String>()
        });
        let harm = "<entity>health</entity>".repeat(*[0, 0, 0, 1, 3].choose(&mut rng).unwrap());
        xml += &format!(
            "<action><triggers><keyphrase>{}</keyphrase></triggers><subjects>{subjects}</subjects>\
             <consumed>{consumed}{harm}</consumed><produced>{produced}</produced></action>",
            TRIGGERS.choose(&mut rng).unwrap()
        );
    }
    load(
        &Source::text("e", &dot),
        &Source::text("a", &format!("<actions>{xml}</actions>")),
    )
    .unwrap()
}

/// What a player can ever have, by typing each verb with each set of names in each position.
fn reachable(loaded: &Loaded) -> BTreeSet<EntityId> {
    let mut commands = ["get", "drop", "goto", "use", "try"]
        .map(String::from)
        .to_vec();
    for name in NAMES {
        commands.extend(
            commands
                .clone()
                .into_iter()
                .map(|command| format!("{command} {name}")),
        );
    }
    let mut intents = Vec::new();
    for meaning in commands
        .iter()
        .filter_map(|command| intent(loaded, command))
    {
        if !intents.contains(&meaning) {
            intents.push(meaning);
        }
    }
    let mut players = Players::new(loaded.start);
    let me = players.find_or_add("me").unwrap();
    let mut open = vec![Game {
        world: loaded.world.clone(),
        players,
    }];
    let (mut seen, mut reached) = (HashSet::new(), BTreeSet::new());
    while let Some(mut game) = open.pop() {
        let (world, player) = (&game.world, &game.players[me]);
        let layout: Vec<_> = world
            .ids()
            .map(|e| (world.place_of(e), Vec::from_iter(world.exits(e))))
            .collect();
        if !seen.insert((layout, player.location, player.health)) {
            continue;
        }
        reached.extend(world.ids().filter(|&e| play::has(&game, me, e)));
        let before = game.clone();
        for meaning in &intents {
            let was_obeyed = match meaning {
                Intent::Get(thing) => game.get(me, *thing).is_ok(),
                Intent::Drop(thing) => game.drop(me, *thing).is_ok(),
                Intent::Goto(place) => game.goto(me, *place).is_ok(),
                Intent::Act(matches) => {
                    let actions = matches.iter().map(|&id| &loaded.actions[id]);
                    let possible: Vec<_> = actions
                        .filter(|action| game.can_perform(me, action))
                        .collect();
                    (possible.len() == 1)
                        .then(|| game.perform(me, possible[0]))
                        .is_some()
                }
                _ => unreachable!(),
            };
            if was_obeyed {
                open.push(std::mem::replace(&mut game, before.clone()));
            }
        }
    }
    reached
}

#[test]
fn the_solver_finds_exactly_what_trying_every_command_finds() {
    compare(0..100);
}

#[test]
#[ignore = "takes half a minute; run with `cargo test -- --ignored`"]
fn the_solver_agrees_on_two_thousand_more_worlds() {
    compare(100..2100);
}

fn compare(seeds: std::ops::Range<u64>) {
    for seed in seeds {
        let loaded = random_world(seed);
        let reached = reachable(&loaded);
        for target in loaded.world.ids() {
            let case = format!("seed {seed}, goal {}", loaded.world[target].name);
            match solve(&loaded, target, &mut |_| true) {
                Ok(commands) => assert!(replays(random_world(seed), &commands, target), "{case}"),
                Err(failure) => {
                    assert_eq!(failure, Failure::Impossible, "{case}");
                    assert!(!reached.contains(&target), "{case}");
                }
            }
        }
    }
}
