//! Feeds the scenario files to `GameServer::handle_command`: first what the assignment requires, and
//! then our own rulings (the choices that we made where the assignment leaves a case open).
//!
//! The marker reads the same files, but it is not used here. So a failure is the engine's.

use std::path::Path;

use classroom_games::stag::GameServer;

use crate::scenario_player;

const REQUIRED: &str = "res/scenarios";
const RULINGS: &str = "tests/stag/rulings";

/// Plays every scenario in one file, each on a new game.
fn play(folder: &str, file: &str) {
    let played = scenario_player::play(&Path::new(folder).join(file), |entities, actions| {
        let mut server = GameServer::new(entities, actions).unwrap();
        Box::new(move |request| server.handle_command(request))
    });
    for scenario in played {
        assert!(
            scenario.failures.is_empty(),
            "{}: {}",
            scenario.title,
            scenario.failures[0]
        );
    }
}

#[test]
fn the_assignment_on_built_in_commands() {
    play(REQUIRED, "1-built-in-commands.txt");
}

#[test]
fn the_assignment_on_entities() {
    play(REQUIRED, "2-entities.txt");
}

#[test]
fn the_assignment_on_actions() {
    play(REQUIRED, "3-actions.txt");
    play(REQUIRED, "3-more-actions.txt");
}

#[test]
fn the_assignment_on_case_decoration_order_and_partial_commands() {
    play(REQUIRED, "4-command-flexibility.txt");
}

#[test]
fn the_assignment_on_extraneous_ambiguous_and_composite_commands() {
    play(REQUIRED, "5-invalid-commands.txt");
}

#[test]
fn the_assignment_on_multiple_players() {
    play(REQUIRED, "6-multiple-players.txt");
}

#[test]
fn the_assignment_on_health() {
    play(REQUIRED, "7-health.txt");
    play(REQUIRED, "8-players-and-health.txt");
}

#[test]
fn our_rulings_on_what_the_assignment_leaves_open() {
    for file in [
        "effects.txt",
        "players.txt",
        "reading-commands.txt",
        "refusals.txt",
    ] {
        play(RULINGS, file);
    }
}
