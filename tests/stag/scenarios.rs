//! Our server against the scenario files: what the assignment demands, and then our own rulings.

use crate::tool::{mark, ours};

#[track_caller]
fn passes(args: &[&str]) {
    let ended = mark(&ours(), args);
    assert_eq!(ended.code, Some(0), "{}{}", ended.out, ended.err);
}

#[test]
fn the_assignment_on_built_in_commands() {
    passes(&["--only", "Built-in commands"]);
}

#[test]
fn the_assignment_on_entities() {
    passes(&["--only", "Game entities"]);
}

#[test]
fn the_assignment_on_actions() {
    passes(&["--only", "Game actions"]);
}

#[test]
fn the_assignment_on_case_decoration_order_and_partial_commands() {
    passes(&["--only", "Case insensitivity, Decorated, Ordering, Partial"]);
}

#[test]
fn the_assignment_on_extraneous_ambiguous_and_composite_commands() {
    passes(&["--only", "Extraneous, Ambiguous, Composite"]);
}

#[test]
fn the_assignment_on_multiple_players() {
    passes(&["--only", "Multiple players"]);
}

#[test]
fn the_assignment_on_health() {
    passes(&["--only", "Health, Both"]);
}

#[test]
fn our_rulings_on_what_the_assignment_leaves_open() {
    passes(&["--scenarios", "tests/stag/rulings"]);
}
