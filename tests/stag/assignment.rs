//! Feeds the scenario files to `GameServer::handle_command`: first what the assignment requires, and
//! then our own rulings (the choices that we made where the assignment leaves a case open).
//!
//! The marker reads the same files, but it is not used here. So a failure is the engine's.

use std::fs;
use std::path::{Path, PathBuf};

use classroom_games::stag::GameServer;

const REQUIRED: &str = "res/scenarios";
const RULINGS: &str = "tests/stag/rulings";

/// Plays every scenario in one file, each on a new game.
fn play(folder: &str, file: &str) {
    let folder = Path::new(folder);
    let mut world = PathBuf::new();
    let mut game = None;
    let mut reply = String::new();
    let mut checks = 0;
    for (line, number) in fs::read_to_string(folder.join(file))
        .unwrap()
        .lines()
        .zip(1..)
    {
        let (keyword, text) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        match keyword {
            "" | "#" | "group" | "weight" | "rule" => {}
            "world" => world = folder.join(text),
            "=" => {
                let files = ["dot", "xml"].map(|extension| world.with_extension(extension));
                game = Some(GameServer::new(&files[0], &files[1]).unwrap());
            }
            ">" => reply = game.as_mut().unwrap().handle_command(text),
            _ => {
                let is_met = passes(keyword, &text.to_lowercase(), &reply.to_lowercase());
                assert!(is_met, "{file}:{number}: expected `{line}` of:\n{reply}");
                checks += 1;
            }
        }
    }
    assert!(checks > 0, "{file} checks nothing");
}

/// Whether a reply passes one check.
fn passes(keyword: &str, text: &str, reply: &str) -> bool {
    let words = |text: &str| format!(" {} ", text.replace(|c: char| !c.is_alphanumeric(), " "));
    match keyword {
        "+" => reply.contains(text),
        "-" => !reply.contains(text),
        "word" | "number" => words(reply).contains(&words(text)),
        "no-word" => !words(reply).contains(&words(text)),
        _ => panic!("`{keyword}` is not a check"),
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
