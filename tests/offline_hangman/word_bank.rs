//! Section 5.5: where the words come from, and in what order.

use std::fs;

use crate::desk::{Desk, LOG_IN, TWO_PLAYERS};

/// The words of some rounds, each lost on letters that no English word has.
fn words_played(desk: &Desk, args: &[&str], rounds: usize) -> Vec<String> {
    let lose = ["α", "β", "γ", "δ", "ε", "ζ", "y"].repeat(rounds);
    let screen = desk.start(args).answer(&LOG_IN).answer(&lose).finish().out;
    let quoted = screen.split('"').skip(1).step_by(2);
    quoted.map(String::from).collect()
}

#[test]
fn words_are_random_with_no_repeat_until_the_bank_is_used_up() {
    let desk = Desk::with(TWO_PLAYERS);
    let bank = ["ant", "bee", "cow", "doe", "elk", "fox"];
    fs::write(desk.path("mine.txt"), bank.join("\n")).unwrap();
    let play = |seed| words_played(&desk, &["--words", "mine.txt", "--seed", seed], 12);
    let mut played = play("1");
    assert_eq!(played, play("1"));
    assert_ne!(played, play("2"));
    played.chunks_mut(6).for_each(<[String]>::sort);
    assert_eq!(played, bank.repeat(2));
}

#[test]
fn with_no_word_file_the_built_in_list_is_used() {
    let desk = Desk::with(TWO_PLAYERS);
    fs::remove_file(desk.path("hangmanwords.txt")).unwrap();
    let shipped: Vec<_> = include_str!("../../hangmanwords.txt").lines().collect();
    let played = words_played(&desk, &[], 3);
    assert_eq!(played.len(), 3);
    assert!(played.iter().all(|word| shipped.contains(&word.as_str())));
}

#[test]
fn a_word_file_that_was_asked_for_must_be_there() {
    let desk = Desk::with(TWO_PLAYERS);
    let ended = desk.start(&["--words", "nope.txt"]).ended();
    assert!(ended.err.contains("cannot read the word file nope.txt"));
    assert_eq!(ended.code, Some(1));
}
