//! Worlds whose actions can each run in every place: the tools name their limit, and do not fill the memory.

use crate::support::process::Ended;
use crate::tool::{numbered, on_world};

const PLACES: usize = 1500;
const LIMIT: &str = "too many actions can run in too many places (over 2000000 cases).\n";

/// A ring of places, with some actions for each. `#` stands for its number.
fn on_ring(args: &[&str], patterns: &[&str]) -> Ended {
    let each = |pattern: &str| numbered(pattern, PLACES);
    let mut places = each("room# | wand# | bell#");
    places.push("storeroom | prize | cat".into());
    let mut actions: Vec<_> = patterns.iter().flat_map(|pattern| each(pattern)).collect();
    actions.push("win | bell7 | | prize".into());
    let paths: String = (0..PLACES)
        .map(|n| format!("room{n} -> room{};", (n + 1) % PLACES))
        .collect();
    on_world(args, &places, &paths, &actions)
}

#[test]
#[ignore = "takes a few seconds; run with `cargo test -- --ignored`"]
fn solve_gives_up_on_wands_that_open_a_path_from_anywhere() {
    let ended = on_ring(&["solve", "--goal=prize"], &["wave | wand# | | room#"]);
    assert_eq!(ended.err, format!("stag: gave up: {LIMIT}"));
    assert_eq!(ended.code, Some(3));
}

#[test]
#[ignore = "takes a few seconds; run with `cargo test -- --ignored`"]
fn each_tool_stops_at_a_cat_that_can_be_called_anywhere_and_used_in_every_way() {
    let actions = ["ring | bell# | | cat", "tease | cat, wand#"];
    let solved = on_ring(&["solve", "--goal=prize"], &actions);
    assert_eq!(solved.err, format!("stag: gave up: {LIMIT}"));

    let mapped = on_ring(&["map"], &actions);
    assert_eq!(
        (mapped.code, mapped.err),
        (Some(1), format!("stag: {LIMIT}"))
    );

    let checked = on_ring(&["check"], &actions);
    assert!(
        checked
            .err
            .starts_with("note: 4501 places and actions were too costly"),
        "{}",
        checked.err
    );
    assert_eq!(checked.out, "No problems found in what could be checked.\n");
}
