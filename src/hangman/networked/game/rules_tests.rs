//! The rules, move by move, with "traveler" as the secret word.

use super::event::{Event, EventKind};
use super::rules::{Game, Guess};
use crate::hangman::networked::player::Outcome;
use crate::hangman::networked::refusal::Refusal;
use crate::hangman::networked::tests::user;
use crate::hangman::word::Word;

fn game(players: &[&str]) -> Game {
    let word = Word::new("traveler");
    Game::new(word, players.iter().map(|name| user(name)))
}

fn play(game: &mut Game, guess: Guess) -> Result<Vec<Event>, Refusal> {
    let player = game.current_player().unwrap().clone();
    game.guess(&player, &guess)
}

fn letters(game: &mut Game, letters: &str) -> Vec<Event> {
    let moves = letters.chars().map(|c| Guess::Letter(c.to_string()));
    moves.flat_map(|m| play(game, m).unwrap()).collect()
}

fn word(game: &mut Game, word: &str) -> Vec<Event> {
    play(game, Guess::Word(word.into())).unwrap()
}

fn outcomes(events: &[Event]) -> Vec<(&str, Outcome)> {
    let outcomes = events.iter().flat_map(Event::outcomes);
    outcomes.map(|(name, end)| (name.as_str(), end)).collect()
}

fn turns(events: &[Event]) -> Vec<&str> {
    let turns = events
        .iter()
        .filter(|e| matches!(e.kind, EventKind::Turn(_)));
    turns.map(|event| event.player.as_str()).collect()
}

#[test]
fn a_hit_shows_the_letter_everywhere_and_a_miss_costs_one_guess() {
    let mut game = game(&["Ann"]);
    letters(&mut game, "Ez");
    let board = game.board();
    assert_eq!(board.shown, "____e_e_");
    assert_eq!(board.tried, "ez");
    assert_eq!(board.remaining, 6);
}

#[test]
fn turns_go_round_in_joining_order_after_hits_and_misses_alike() {
    let mut game = game(&["Ann", "Bob", "Cy", "Di"]);
    let early = game.guess(&user("Bob"), &Guess::Letter("a".into()));
    assert_eq!(early, Err(Refusal::NotYourTurn));
    let events = letters(&mut game, "azexr");
    assert_eq!(turns(&events), ["Bob", "Cy", "Di", "Ann", "Bob"]);
}

#[test]
fn seven_misses_between_them_lose_for_everyone_still_in() {
    let mut game = game(&["Ann", "Bob", "Cy"]);
    word(&mut game, "wrong");
    assert_eq!(outcomes(&letters(&mut game, "bcdfgh")), []);
    let events = letters(&mut game, "i");
    let expected = [("Bob", Outcome::Loss), ("Cy", Outcome::Loss)];
    assert_eq!(outcomes(&events), expected);
    assert_eq!(events.last().unwrap().kind, EventKind::Over);
}

#[test]
fn the_right_word_wins_and_the_others_lose() {
    let mut game = game(&["Ann", "Bob"]);
    let events = word(&mut game, " TRAVELER ");
    let expected = [("Bob", Outcome::Loss), ("Ann", Outcome::Win)];
    assert_eq!(outcomes(&events), expected);
    assert!(game.is_over());
}

#[test]
fn a_wrong_word_puts_only_that_player_out_and_costs_no_shared_guess() {
    let mut game = game(&["Ann", "Bob", "Cy"]);
    assert_eq!(outcomes(&word(&mut game, "x")), [("Ann", Outcome::Loss)]);
    assert_eq!(game.board().remaining, 7);
    assert_eq!(turns(&letters(&mut game, "ae")), ["Cy", "Bob"]);
}

#[test]
fn the_game_ends_when_everyone_has_guessed_a_wrong_word() {
    let mut game = game(&["Ann", "Bob"]);
    word(&mut game, "x");
    assert!(!game.is_over());
    assert_eq!(word(&mut game, "y").last().unwrap().kind, EventKind::Over);
}

#[test]
fn revealing_the_last_letter_does_not_win() {
    let mut game = game(&["Ann"]);
    assert_eq!(outcomes(&letters(&mut game, "travel")), []);
    assert_eq!(game.board().shown, "traveler");
    assert!(!game.is_over());
}

#[test]
fn a_refused_guess_costs_neither_a_miss_nor_the_turn() {
    let mut game = game(&["Ann", "Bob"]);
    letters(&mut game, "az");
    let before = game.turn_event();
    for (guess, refusal) in [
        (Guess::Letter("A".into()), Refusal::AlreadyTried),
        (Guess::Letter("z".into()), Refusal::AlreadyTried),
        (Guess::Letter("".into()), Refusal::NotOneLetter),
        (Guess::Letter("ab".into()), Refusal::NotOneLetter),
        (Guess::Letter("7".into()), Refusal::NotOneLetter),
        (Guess::Word("  ".into()), Refusal::EmptyWord),
        (Guess::Word("a".repeat(256)), Refusal::LongWord),
    ] {
        assert_eq!(play(&mut game, guess), Err(refusal));
        assert_eq!(game.turn_event(), before);
    }
}

#[test]
fn a_player_who_is_away_is_skipped_until_they_return() {
    let mut game = game(&["Ann", "Bob", "Cy"]);
    assert_eq!(turns(&game.mark_away(&user("Ann"))), ["Bob"]);
    assert_eq!(turns(&letters(&mut game, "ae")), ["Cy", "Bob"]);
    assert!(turns(&game.mark_returned(&user("Ann"))).is_empty());
    assert_eq!(turns(&letters(&mut game, "rt")), ["Cy", "Ann"]);
}

#[test]
fn with_everyone_away_the_first_to_return_moves() {
    let mut game = game(&["Ann", "Bob"]);
    game.mark_away(&user("Bob"));
    game.mark_away(&user("Ann"));
    assert_eq!(game.current_player(), None);
    assert_eq!(turns(&game.mark_returned(&user("Bob"))), ["Bob"]);
}
