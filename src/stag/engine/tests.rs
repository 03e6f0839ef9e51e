//! Seeded properties: whatever the commands or the damage to a file, the engine holds together.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use super::GameServer;
use crate::stag::command::normalise;
use crate::stag::load::Source;
use crate::stag::player::PlayerId;
use crate::stag::world::{Kind, Place};

const ENTITIES: &str = include_str!("../../../res/scenarios/manor.dot");
const ACTIONS: &str = include_str!("../../../res/scenarios/manor.xml");

/// One more action, so that players die too.
const HARM: &str = "<action><triggers><keyphrase>annoy</keyphrase></triggers>\
    <subjects><entity>beekeeper</entity></subjects>\
    <consumed><entity>health</entity></consumed></action></actions>";

const NAMES: [&str; 3] = ["Ann", "Bob", "Cy"];
const VERBS: &str = "get get get drop goto goto goto open chop play annoy annoy summon \
    banish collapse meditate rub pay look";
const NOUNS: &str = "foyer orchard orchard crypt belfry storeroom hatch crowbar sickle sapling \
    flute beekeeper beekeeper basket ducat lantern staircase";

fn load(entities: &str, actions: &str) -> Result<GameServer, super::LoadError> {
    GameServer::load(Source::text("e", entities), Source::text("a", actions))
}

/// Everything that a command could change.
fn snapshot(server: &GameServer, players: &[PlayerId]) -> String {
    let (world, all) = (&server.game.world, &server.game.players);
    let entities = world
        .ids()
        .map(|e| (world.place_of(e), world.exits(e).collect::<Vec<_>>()));
    let players = players.iter().map(|&id| (all[id].location, all[id].health));
    format!(
        "{:?}",
        (entities.collect::<Vec<_>>(), players.collect::<Vec<_>>())
    )
}

/// A text with some stretches replaced.
fn damage(text: &str, edits: &[(Index, usize, String)]) -> String {
    let mut characters: Vec<_> = text.chars().collect();
    for (at, length, replacement) in edits {
        let start = at.index(characters.len());
        let end = characters.len().min(start + length);
        characters.splice(start..end, replacement.chars());
    }
    characters.into_iter().collect()
}

fn words(list: &'static str) -> impl Strategy<Value = &'static str> {
    select(list.split(' ').collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 500,
        ..ProptestConfig::default()
    })]

    #[test]
    fn every_entity_is_in_exactly_one_place_and_a_refusal_changes_nothing(
        moves in prop::collection::vec((0..3_usize, words(VERBS), words(NOUNS)), 0..400),
    ) {
        let mut server = load(ENTITIES, &ACTIONS.replace("</actions>", HARM)).unwrap();
        let players = NAMES.map(|name| server.game.players.find_or_add(name).unwrap());
        for (who, verb, noun) in moves {
            let before = snapshot(&server, &players);
            let text = normalise(&format!("{verb} {noun}"));
            let command = server.vocabulary.read(&text);
            if server.obey(players[who], &command).is_err() {
                prop_assert_eq!(snapshot(&server, &players), before);
            }
        }
        let (world, all) = (&server.game.world, &server.game.players);
        let (locations, things): (Vec<_>, Vec<_>) = world.ids().partition(|&e| world[e].kind == Kind::Location);
        let places = locations.iter().map(|&l| Place::In(l)).chain(players.map(Place::HeldBy));
        let mut found: Vec<_> = places.flat_map(|place| world.contents(place)).collect();
        found.sort();
        prop_assert_eq!(found, things);
        prop_assert_eq!(locations.iter().flat_map(|&l| all.at(l)).count(), NAMES.len());
        prop_assert!(players.iter().all(|&id| (1..=3).contains(&all[id].health)));
    }

    #[test]
    fn a_damaged_file_is_refused_with_a_place_or_else_plays(
        edits in prop::collection::vec((any::<Index>(), 0..6_usize, "[-<>/&;#\"'\\\\{}\\[\\]=!?*+ \n\x04aé0]{0,3}"), 1..3),
    ) {
        for loaded in [load(&damage(ENTITIES, &edits), ACTIONS), load(ENTITIES, &damage(ACTIONS, &edits))] {
            match loaded {
                Ok(mut server) => prop_assert!(!server.handle_command("Ann: look").contains('\x04')),
                Err(error) => prop_assert!(error.to_string().contains(": error: ")),
            }
        }
    }

    #[test]
    fn no_text_from_a_player_puts_a_control_character_in_a_reply(
        line in "(Ann|.{0,4}):?(get |look |rub |lantern |[\\x00-\\x1f\u{9b}\u{2028}]|.){0,8}",
    ) {
        let mut server = load(ENTITIES, ACTIONS).unwrap();
        let replies = server.handle_command(&line) + &server.handle_command("Bob: look");
        prop_assert!(!replies.replace('\n', "").contains(crate::common::text::is_control));
    }
}
