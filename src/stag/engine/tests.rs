//! Property-based tests: random commands and randomly damaged files must never break the engine.
//! The random seed is fixed, so every run is the same.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::GameServer;
use crate::common::property_tests;
use crate::stag::command::normalise;
use crate::stag::ids::{EntityId, PlayerId};
use crate::stag::load::SourceFile;
use crate::stag::world::Place;

const ENTITIES: &str = include_str!("../../../res/scenarios/manor.dot");
const ACTIONS: &str = include_str!("../../../res/scenarios/manor.xml");

/// One more action, so that players die too.
const HARMFUL_ACTION: &str = "<action><triggers><keyphrase>annoy</keyphrase></triggers>\
    <subjects><entity>beekeeper</entity></subjects>\
    <consumed><entity>health</entity></consumed></action></actions>";

const NAMES: [&str; 3] = ["Ann", "Bob", "Cy"];
const VERBS: &str = "get get get drop goto goto goto open chop play annoy annoy summon \
    banish collapse meditate rub pay look";
const NOUNS: &str = "atrium orchard orchard crypt belfry storeroom hatch crowbar sickle sapling \
    flute beekeeper beekeeper basket ducat lantern staircase";

/// Replaces `length` characters of a text, starting at a random index.
#[derive(Debug)]
struct Edit {
    start: Index,
    length: usize,
    replacement: String,
}

/// Loads a game from two texts.
fn load(entities: &str, actions: &str) -> Result<GameServer, super::LoadError> {
    GameServer::from_sources(
        &SourceFile::from_text("e", entities),
        &SourceFile::from_text("a", actions),
    )
}

/// Everything that a command could change.
#[derive(Debug, Default, PartialEq)]
struct Snapshot {
    places: Vec<Option<Place>>,
    exits: Vec<Vec<EntityId>>,
    player_locations: Vec<EntityId>,
    player_health: Vec<i64>,
}

/// Takes a snapshot of a game.
fn snapshot(server: &GameServer, players: &[PlayerId]) -> Snapshot {
    let world = &server.game.world;
    let mut snapshot = Snapshot::default();
    for entity in world.ids() {
        snapshot.places.push(world.place_of(entity));
        snapshot.exits.push(world.exits(entity).collect());
    }
    for &id in players {
        let player = &server.game.players[id];
        snapshot.player_locations.push(player.location);
        snapshot.player_health.push(player.health);
    }
    snapshot
}

/// A text after some edits.
fn damage(text: &str, edits: &[Edit]) -> String {
    let mut characters: Vec<_> = text.chars().collect();
    for edit in edits {
        let start = edit.start.index(characters.len());
        let end = characters.len().min(start + edit.length);
        characters.splice(start..end, edit.replacement.chars());
    }
    characters.into_iter().collect()
}

/// Generates one word from a list. A word that the list repeats is chosen more often.
fn any_word_of(list: &'static str) -> impl Strategy<Value = &'static str> {
    select(list.split(' ').collect::<Vec<_>>())
}

/// Generates an edit that mostly inserts the punctuation of DOT and XML.
fn any_edit() -> impl Strategy<Value = Edit> {
    let replacement = "[-<>/&;#\"'\\\\{}\\[\\]=!?*+ \n\x04aé0]{0,3}";
    (any::<Index>(), 0..6_usize, replacement).prop_map(|(start, length, replacement)| Edit {
        start,
        length,
        replacement,
    })
}

proptest! {
    #![proptest_config(property_tests::config(100))]

    #[test]
    fn every_entity_is_in_exactly_one_place_and_a_refusal_changes_nothing(
        moves in prop::collection::vec((0..NAMES.len(), any_word_of(VERBS), any_word_of(NOUNS)), 0..400),
    ) {
        let mut server = load(ENTITIES, &ACTIONS.replace("</actions>", HARMFUL_ACTION)).unwrap();
        let players = NAMES.map(|name| server.game.players.find_or_add(name).unwrap());
        for (player_index, verb, noun) in moves {
            let before = snapshot(&server, &players);
            let text = normalise(&format!("{verb} {noun}"));
            let command = server.vocabulary.tokenise(&text);
            if server.execute(players[player_index], &command).is_err() {
                prop_assert_eq!(snapshot(&server, &players), before);
            }
        }

        let world = &server.game.world;
        let mut things_found = Vec::new();
        let mut players_found = 0;
        for location in world.locations() {
            things_found.extend(world.contents(Place::In(location)));
            players_found += server.game.players.in_location(location).count();
        }
        for player in players {
            things_found.extend(world.contents(Place::HeldBy(player)));
            prop_assert!((1..=3).contains(&server.game.players[player].health));
        }
        things_found.sort();
        let all_things: Vec<_> = world.ids().filter(|&id| !world.is_location(id)).collect();
        prop_assert_eq!(things_found, all_things);
        prop_assert_eq!(players_found, NAMES.len());
    }

    #[test]
    fn a_damaged_file_is_either_refused_with_an_error_or_playable(
        edits in prop::collection::vec(any_edit(), 1..3),
    ) {
        let with_damaged_entities = load(&damage(ENTITIES, &edits), ACTIONS);
        let with_damaged_actions = load(ENTITIES, &damage(ACTIONS, &edits));
        for loaded in [with_damaged_entities, with_damaged_actions] {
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
