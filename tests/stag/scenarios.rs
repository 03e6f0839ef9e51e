//! The scenario files: what the assignment demands of any server, and then our own rulings.

use std::fs;
use std::path::Path;

use crate::script;

const DEMANDED: &str = "res/scenarios/assignment";
const WORLDS: &str = "res/scenarios/worlds";

fn demanded(name: &str) {
    script::run(&format!("{DEMANDED}/{name}.txt"), WORLDS);
}

fn ruled(name: &str) {
    script::run(
        &format!("tests/stag/rulings/{name}.txt"),
        "tests/stag/worlds",
    );
}

#[test]
fn the_assignment_on_built_in_commands() {
    demanded("1-built-in-commands");
}

#[test]
fn the_assignment_on_entities() {
    demanded("2-entities");
}

#[test]
fn the_assignment_on_actions() {
    demanded("3-actions");
}

#[test]
fn the_assignment_on_command_flexibility() {
    demanded("4-command-flexibility");
}

#[test]
fn the_assignment_on_invalid_commands() {
    demanded("5-invalid-commands");
}

#[test]
fn the_assignment_on_multiple_players() {
    demanded("6-multiple-players");
}

#[test]
fn the_assignment_on_health() {
    demanded("7-health");
}

#[test]
fn our_rulings_on_effects() {
    ruled("effects");
}

#[test]
fn our_rulings_on_players() {
    ruled("players");
}

#[test]
fn our_rulings_on_reading_commands() {
    ruled("reading-commands");
}

#[test]
fn our_rulings_on_refusals() {
    ruled("refusals");
}

#[test]
fn every_file_has_its_test() {
    for folder in [DEMANDED, "tests/stag/rulings"] {
        for file in fs::read_dir(folder).unwrap() {
            let path = file.unwrap().path();
            let name = format!("{:?}", path.file_stem().unwrap());
            assert!(include_str!("scenarios.rs").contains(&name), "{name}");
        }
    }
}

#[test]
fn what_is_demanded_is_checked_only_through_look_inv_and_health() {
    for file in fs::read_dir(DEMANDED).unwrap() {
        let text = fs::read_to_string(file.unwrap().path())
            .unwrap()
            .to_lowercase();
        let lines: Vec<_> = text.lines().collect();
        for pair in lines
            .windows(2)
            .filter(|pair| pair[0].starts_with('>') && pair[1].starts_with(' '))
        {
            let (_, command) = pair[0].split_once(": ").unwrap();
            assert!(
                ["look", "inv", "inventory", "health"].contains(&command),
                "{pair:?}"
            );
        }
    }
}

#[test]
fn a_check_that_does_not_hold_is_reported() {
    let wrong = "world manor\n= Wrong\n> Ann: look\n+ FOYER\n+ crypt\n- foyer\n- crypt";
    let failures = script::failures(wrong, Path::new(WORLDS));
    assert_eq!(failures.len(), 2);
    assert!(failures[0].starts_with("line 5, Wrong\n> Ann: look\n+ crypt\nfoyer"));
}
