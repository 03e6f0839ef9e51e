//! The rules by table and by seeded property, with the real ships' shapes.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

use super::Press::{Faster, Left, Right, Slower};
use super::*;
use crate::race::picture::ShipImages;

fn course(arena: usize, ships: [usize; 2]) -> Course {
    Course::new(
        &ARENAS[arena],
        ships.map(|index| ShipImages::built_in(index).hull()),
    )
}

fn fly(ship: &mut Ship, presses: &[Press], ticks: usize) {
    let presses = presses
        .iter()
        .copied()
        .map(Some)
        .chain(std::iter::repeat_n(None, ticks));
    presses.for_each(|press| ship.step(press, &ARENAS[0]));
}

fn started() -> Race {
    Race {
        tick: COUNTDOWN_TICKS,
        ..Race::new()
    }
}

#[test]
fn one_press_is_one_step_of_heading_or_of_speed() {
    for (presses, heading, speed) in [
        (&[Left][..], "ENE", 0),
        (&[Right; 4], "S", 0),
        (&[Left; 16], "E", 0),
        (&[Faster, Faster, Slower], "E", 10),
        (&[Slower], "E", 0),
        (&[Faster; 12], "E", 100),
    ] {
        let mut ship = Ship::on_grid(200, 550);
        fly(&mut ship, presses, 0);
        assert_eq!((ship.heading.name(), ship.speed), (heading, speed));
    }
}

#[test]
fn top_speed_is_four_pixels_a_tick_on_every_heading() {
    for steps in 0..16 {
        let mut ship = Ship::on_grid(200, 550);
        (ship.heading, ship.speed) = (Heading::NORTH.turned(steps), 100);
        fly(&mut ship, &[], 1);
        let angle = (22.5 * steps as f64).to_radians();
        let moved = [ship.position.x - 200 * UNIT, 550 * UNIT - ship.position.y];
        for (moved, exact) in moved.into_iter().zip([angle.sin(), angle.cos()]) {
            assert!((f64::from(moved) / f64::from(UNIT) - 4.0 * exact).abs() < 0.01);
        }
    }
}

#[test]
fn the_asteroid_and_the_force_field_stop_a_ship_which_can_turn_and_leave() {
    for (turn, resting_y) in [(Left, 524), (Right, 576)] {
        let mut ship = Ship::on_grid(200, 550);
        fly(&mut ship, &[turn, turn, turn, turn, Faster], 200);
        assert_eq!((ship.centre().y, ship.speed, ship.bumps), (resting_y, 0, 1));
        fly(&mut ship, &[turn; 8], 0);
        fly(&mut ship, &[Faster], 20);
        assert_eq!((ship.speed, ship.bumps), (10, 1));
    }
}

#[test]
fn keys_do_nothing_until_the_countdown_ends() {
    let (mut race, course) = (Race::new(), course(0, [0, 1]));
    for tick in 0..COUNTDOWN_TICKS {
        assert_eq!(race.countdown(), 3 - tick / 60);
        race.step(&course, [Some(Faster); 2]);
    }
    assert_eq!(race, started());
    race.step(&course, [Some(Faster), None]);
    assert_eq!(race.ships.map(|ship| ship.speed), [10, 0]);
}

#[test]
fn ships_crash_exactly_when_opaque_pixels_meet_and_that_ends_the_game() {
    let course = course(0, [0, 1]);
    let images = [0, 1].map(ShipImages::built_in);
    let mut near_misses = 0;
    for (index, offset) in Rect::new(-13, -13, 27, 27).points().enumerate() {
        let mut ships = [
            Ship::on_grid(200, 550),
            Ship::on_grid(200 + offset.x * 4, 550 + offset.y * 4),
        ];
        ships[1].heading = Heading::NORTH.turned(index as i64);
        let is_opaque = |seat: usize, x: i32, y: i32| {
            let pixel = images[seat]
                .image(ships[seat].heading)
                .get_pixel_checked(x as u32, y as u32);
            pixel.is_some_and(|pixel| pixel[3] >= 128)
        };
        let overlap = |p: Point| {
            is_opaque(0, p.x, p.y) && is_opaque(1, p.x - offset.x * 4, p.y - offset.y * 4)
        };
        let expected = Rect::new(0, 0, 50, 50).points().any(overlap);
        near_misses += usize::from(!expected && offset.x.abs().max(offset.y.abs()) < 10);
        let mut race = Race { ships, ..started() };
        race.step(&course, [None; 2]);
        assert_eq!(
            race.outcome,
            expected.then_some(Outcome::Crash),
            "{offset:?}"
        );
        let before = race;
        race.step(&course, [Some(Faster); 2]);
        assert_eq!(race == before, expected);
    }
    assert!(near_misses > 50);
}

#[test]
fn a_lap_counts_only_after_the_whole_circuit_anticlockwise() {
    // Flies from corner to corner of the classic arena, at one pixel a tick.
    let laps_after = |legs: &[(i64, usize)]| {
        let mut ship = Ship::on_grid(400, 550);
        for &(heading, pixels) in legs {
            (ship.heading, ship.speed) = (Heading::NORTH.turned(heading), 25);
            fly(&mut ship, &[], pixels);
        }
        assert_eq!(ship.bumps, 0);
        (ship.laps, ship.last_lap)
    };
    let lap = [(4, 350), (0, 400), (12, 650), (8, 400), (4, 300)];
    let backwards = [(12, 300), (0, 400), (4, 650), (8, 400), (12, 350)];
    let over_and_back = [(4, 50), (12, 50)];
    assert_eq!(laps_after(&lap), (0, None));
    assert_eq!(
        laps_after(&[&lap[..], &[(4, 25)]].concat()),
        (1, Some(2125))
    );
    assert_eq!(laps_after(&over_and_back.repeat(9)).0, 0);
    assert_eq!(
        laps_after(&[&lap[..], &over_and_back.repeat(9)].concat()).0,
        1
    );
    assert_eq!(
        laps_after(&[&backwards[..], &backwards, &lap, &over_and_back].concat()).0,
        0
    );
}

#[test]
fn the_autopilot_wins_in_every_arena_at_six_presses_a_second_alone_or_in_company() {
    autopilots_win_with([0, 1]);
}

#[test]
#[ignore = "takes a few seconds; run with `cargo test -- --ignored`"]
fn the_autopilot_wins_with_the_other_pairs_of_ships_too() {
    autopilots_win_with([1, 2]);
    autopilots_win_with([2, 0]);
}

fn autopilots_win_with(ships: [usize; 2]) {
    for arena in 0..ARENAS.len() {
        let course = course(arena, ships);
        for flying in [[true, false], [false, true], [true, true]] {
            let (mut race, mut pressed) = (started(), [0; 2]);
            while race.outcome.is_none() && race.tick < 90 * TICKS_PER_SECOND {
                let presses = [0, 1]
                    .map(|seat| autopilot::press(&race, &course, seat).filter(|_| flying[seat]));
                pressed = [0, 1].map(|seat| pressed[seat] + u32::from(presses[seat].is_some()));
                race.step(&course, presses);
                assert!(
                    pressed
                        .iter()
                        .all(|&count| count <= (race.tick - COUNTDOWN_TICKS) / 10 + 1)
                );
            }
            let won =
                matches!(race.outcome, Some(Outcome::Won(seat)) if race.ships[seat].laps == 3);
            assert!(won, "arena {arena}, ships {ships:?}, {flying:?}: {race:?}");
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        cases: 60,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_opaque_pixel_of_a_ship_ever_ends_inside_a_wall(
        arena in 0..3_usize,
        design in 0..3_usize,
        start in any::<prop::sample::Index>(),
        moves in prop::collection::vec((select(vec![Left, Right, Faster, Faster, Slower]), 0..30), 0..100),
    ) {
        let (arena, images) = (&ARENAS[arena], ShipImages::built_in(design));
        let start = *start.get(&arena.route());
        let mut ship = Ship::on_grid(start.x, start.y);
        for (press, ticks) in moves {
            ship.step(Some(press), arena);
            (0..ticks).for_each(|_| ship.step(None, arena));
            for (x, y, _) in images.image(ship.heading).enumerate_pixels().filter(|(_, _, pixel)| pixel[3] >= 128) {
                let pixel = Rect::new(ship.centre().x - 25 + x as i32, ship.centre().y - 25 + y as i32, 1, 1);
                prop_assert!(pixel.overlaps(SPACE) && !arena.walls.iter().any(|wall| wall.overlaps(pixel)));
            }
        }
    }
}
