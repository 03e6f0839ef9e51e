//! Runs the scenario files against our server: first what the assignment requires, and then our own
//! rulings (the choices that we made where the assignment leaves a case open).

use crate::stag_program::{our_server_command, run_marker};

/// Marks our server with these options, and expects every scenario to pass.
#[track_caller]
fn assert_all_pass(args: &[&str]) {
    let ended = run_marker(&our_server_command(), args);
    assert_eq!(ended.code, Some(0), "{}{}", ended.out, ended.err);
}

#[test]
fn the_assignment_on_built_in_commands() {
    assert_all_pass(&["--only", "Built-in commands"]);
}

#[test]
fn the_assignment_on_entities() {
    assert_all_pass(&["--only", "Game entities"]);
}

#[test]
fn the_assignment_on_actions() {
    assert_all_pass(&["--only", "Game actions"]);
}

#[test]
fn the_assignment_on_case_decoration_order_and_partial_commands() {
    assert_all_pass(&["--only", "Case insensitivity, Decorated, Ordering, Partial"]);
}

#[test]
fn the_assignment_on_extraneous_ambiguous_and_composite_commands() {
    assert_all_pass(&["--only", "Extraneous, Ambiguous, Composite"]);
}

#[test]
fn the_assignment_on_multiple_players() {
    assert_all_pass(&["--only", "Multiple players"]);
}

#[test]
fn the_assignment_on_health() {
    assert_all_pass(&["--only", "Health, Both"]);
}

#[test]
fn our_rulings_on_what_the_assignment_leaves_open() {
    assert_all_pass(&["--scenarios", "tests/stag/rulings"]);
}
