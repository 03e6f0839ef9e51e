//! Seats and clocks, at times that the tests choose.

use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Clocks, Event, Forfeit, Guess, Room, Size, What};
use crate::hangman::networked::player::{Outcome, Record, user};
use crate::hangman::networked::refusal::Refusal;
use crate::hangman::word::Word;

const TURN: Duration = Duration::from_secs(300);
const GRACE: Duration = Duration::from_secs(60);
const SECOND: Duration = Duration::from_secs(1);

fn room(size: usize, players: &[&str]) -> (Room, Instant) {
    let size = Size::parse(&size.to_string()).unwrap();
    let clocks = Clocks {
        turn: TURN,
        grace: GRACE,
    };
    let mut room = Room::new(size, Word::parse("traveler").unwrap(), clocks);
    let now = Instant::now();
    for name in players {
        room.join(&user(name), Record::default(), now).unwrap();
    }
    (room, now)
}

fn forfeit(name: &str, why: Forfeit) -> Event {
    Event::new(&user(name), What::Forfeited(why))
}

#[test]
fn a_game_is_for_one_to_four() {
    assert_eq!(Size::parse(" 4 ").map(Size::get), Ok(4));
    for typed in ["0", "5", "-1", "two", "", "1.0"] {
        assert_eq!(Size::parse(typed).err(), Some(Refusal::BadSize));
    }
}

#[test]
fn when_the_host_leaves_the_next_player_moves_first() {
    let (mut room, now) = room(3, &["Ann", "Bob"]);
    let events = room.leave(&user("Ann"), now);
    assert_eq!(events[1].what, What::Waiting { missing: 2 });
    for name in ["Cy", "Ann"] {
        room.join(&user(name), Record::default(), now).unwrap();
    }
    assert_eq!(room.to_move(), Some(&user("Bob")));
    let late = room.join(&user("Di"), Record::default(), now);
    assert_eq!(late, Err(Refusal::GameFull));
}

#[test]
fn an_empty_room_is_over_and_nobody_loses() {
    let (mut room, now) = room(2, &["Ann"]);
    let events = room.leave(&user("Ann"), now);
    assert_eq!(events, [Event::new(&user("Ann"), What::Left)]);
    assert!(room.is_over());
}

#[test]
fn a_seat_is_held_for_the_grace_and_no_longer() {
    let (mut room, start) = room(2, &["Ann", "Bob"]);
    room.leave(&user("Bob"), start);
    assert_eq!(room.tick(start + GRACE - SECOND), []);
    let events = room.tick(start + GRACE);
    assert_eq!(events, [forfeit("Bob", Forfeit::NoReturn)]);
    assert_eq!(room.resume(&user("Bob"), start + GRACE), None);
}

#[test]
fn each_move_restarts_the_turn_clock_and_logging_in_again_does_not() {
    let (mut room, start) = room(2, &["Ann", "Bob"]);
    let moved = start + TURN - SECOND;
    let guess = Guess::Letter("a".into());
    room.guess(&user("Ann"), &guess, moved).unwrap();
    assert_eq!(room.resume(&user("Bob"), moved + GRACE), Some(vec![]));
    assert_eq!(room.tick(moved + TURN - SECOND), []);
    assert_eq!(room.tick(moved + TURN)[0], forfeit("Bob", Forfeit::NoMove));
}

#[test]
fn the_turn_clock_runs_only_while_someone_waits() {
    let (mut solo, start) = room(1, &["Ann"]);
    assert_eq!(solo.tick(start + 100 * TURN), []);

    let (mut pair, start) = room(2, &["Ann", "Bob"]);
    pair.leave(&user("Bob"), start + TURN - SECOND);
    let back = start + TURN + SECOND;
    assert_eq!(pair.tick(back), []);
    pair.resume(&user("Bob"), back).unwrap();
    assert_eq!(pair.tick(back + TURN - SECOND), []);
    assert_eq!(pair.tick(back + TURN)[0], forfeit("Ann", Forfeit::NoMove));
}

#[test]
fn a_player_who_is_out_waits_only_while_they_watch() {
    let (mut room, start) = room(2, &["Ann", "Bob"]);
    let guess = Guess::Word("wrong".into());
    room.guess(&user("Ann"), &guess, start).unwrap();
    assert_eq!(room.introductions(&user("Bob")), []);
    assert_eq!(room.resume(&user("Ann"), start), None);
    assert_eq!(room.tick(start), []);
    assert_eq!(room.tick(start + TURN), []);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 2000,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_happens_a_game_ends_once_with_one_outcome_for_each_player(
        size in 1..=4_usize,
        steps in prop::collection::vec((0..4_usize, 0..12, prop::char::range('a', 'z')), 0..60),
    ) {
        let names = &["Ann", "Bob", "Cy", "Di"][..size];
        let (mut room, mut now) = room(size, names);
        let mut events = Vec::new();
        for (who, step, letter) in steps {
            let player = &user(names[who % size]);
            events.extend(match step {
                0 => room.leave(player, now),
                1 | 2 => room.resume(player, now).unwrap_or_default(),
                3 => {
                    now += 40 * SECOND * (who * who) as u32;
                    room.tick(now)
                }
                4 => {
                    let word = if letter < 'h' { "traveler" } else { "wrong" };
                    room.guess(player, &Guess::Word(word.into()), now).unwrap_or_default()
                }
                _ => room.guess(player, &Guess::Letter(letter.into()), now).unwrap_or_default(),
            });
        }
        for name in names {
            events.extend(room.leave(&user(name), now));
        }
        events.extend(room.tick(now + GRACE));

        let first_end = events.iter().position(|event| event.what == What::Over);
        prop_assert_eq!(first_end, Some(events.len() - 1));
        let outcomes: Vec<_> = events.iter().flat_map(Event::outcomes).collect();
        let mut decided: Vec<_> = outcomes.iter().map(|(name, _)| name.as_str()).collect();
        decided.sort();
        prop_assert_eq!(decided, names);
        prop_assert!(outcomes.iter().filter(|(_, end)| *end == Outcome::Win).count() <= 1);
    }
}
