//! Tests the rules with the real ships' shapes: by tables of examples, and by random flights.

use proptest::prelude::*;
use proptest::sample::select;

use super::Press::{Faster, Left, Right, Slower};
use super::ship::Ship;
use super::*;
use crate::common::property_tests;
use crate::race::picture::ShipImages;

/// A course from an index into `ARENAS` and two built-in ships.
pub fn course(arena: usize, ships: [usize; 2]) -> Course {
    Course::new(
        &ARENAS[arena],
        ships.map(|index| ShipImages::built_in(index).collision_mask()),
    )
}

/// Flies in the classic arena: one tick for each press, and then `ticks` more with no key.
fn fly(ship: &mut Ship, presses: &[Press], ticks: usize) {
    for &press in presses {
        ship.step(Some(press), &ARENAS[0]);
    }
    for _ in 0..ticks {
        ship.step(None, &ARENAS[0]);
    }
}

/// A race whose countdown has just ended.
fn started_race() -> Race {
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
        let mut ship = Ship::at_rest(200, 550);
        fly(&mut ship, presses, 0);
        assert_eq!((ship.heading.name(), ship.speed), (heading, speed));
    }
}

#[test]
fn top_speed_is_four_pixels_a_tick_on_every_heading() {
    for steps in 0..16 {
        let mut ship = Ship::at_rest(200, 550);
        ship.heading = Heading::NORTH.turned(steps);
        ship.speed = 100;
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
        let mut ship = Ship::at_rest(200, 550);
        fly(&mut ship, &[turn, turn, turn, turn, Faster], 200);
        assert_eq!(
            (ship.centre().y, ship.speed, ship.wall_hits),
            (resting_y, 0, 1)
        );
        fly(&mut ship, &[turn; 8], 0);
        fly(&mut ship, &[Faster], 20);
        assert_eq!((ship.speed, ship.wall_hits), (10, 1));
    }
}

#[test]
fn keys_do_nothing_until_the_countdown_ends() {
    let (mut race, course) = (Race::new(), course(0, [0, 1]));
    for tick in 0..COUNTDOWN_TICKS {
        assert_eq!(race.countdown(), 3 - tick / 60);
        race.step(&course, [Some(Faster); 2]);
    }
    assert_eq!(race, started_race());
    race.step(&course, [Some(Faster), None]);
    assert_eq!(race.ships.map(|ship| ship.speed), [10, 0]);
}

#[test]
fn ships_crash_exactly_when_opaque_pixels_meet_and_that_ends_the_game() {
    let course = course(0, [0, 1]);
    let images = [0, 1].map(ShipImages::built_in);
    let mut near_misses = 0;
    // Put the second ship at many places around the first, and compare the images pixel by pixel.
    for (index, offset) in Rect::new(-13, -13, 27, 27).points().enumerate() {
        let mut ships = [
            Ship::at_rest(200, 550),
            Ship::at_rest(200 + offset.x * 4, 550 + offset.y * 4),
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
        let do_overlap = Rect::new(0, 0, 50, 50).points().any(overlap);
        if !do_overlap && offset.x.abs().max(offset.y.abs()) < 10 {
            near_misses += 1;
        }
        let mut race = Race {
            ships,
            ..started_race()
        };
        race.step(&course, [None; 2]);
        let outcome = if do_overlap {
            Some(Outcome::Crash)
        } else {
            None
        };
        assert_eq!(race.outcome, outcome, "{offset:?}");
        // After a crash, nothing changes any more.
        let before = race;
        race.step(&course, [Some(Faster); 2]);
        assert_eq!(race == before, do_overlap);
    }
    assert!(near_misses > 50);
}

/// A straight part of a flight: a heading, and a distance in pixels.
#[derive(Clone, Copy)]
struct Leg(Heading, usize);

/// A ship that has flown along some paths in the classic arena, at one pixel a tick.
fn ship_after(paths: &[&[Leg]]) -> Ship {
    let mut ship = Ship::at_rest(400, 550);
    for Leg(heading, pixels) in paths.concat() {
        ship.heading = heading;
        ship.speed = 25;
        fly(&mut ship, &[], pixels);
    }
    assert_eq!(ship.wall_hits, 0);
    ship
}

#[test]
fn a_lap_counts_only_after_the_whole_circuit_anticlockwise() {
    let [north, east, south, west] = [0, 4, 8, 12].map(|steps| Heading::NORTH.turned(steps));
    // Both circuits end where they start, 25 pixels before the line.
    let forwards = [
        Leg(east, 350),
        Leg(north, 400),
        Leg(west, 650),
        Leg(south, 400),
        Leg(east, 300),
    ];
    let backwards = [
        Leg(west, 300),
        Leg(north, 400),
        Leg(east, 650),
        Leg(south, 400),
        Leg(west, 350),
    ];
    let over_and_back = [Leg(east, 50), Leg(west, 50)];

    let before_line = ship_after(&[&forwards]);
    assert_eq!((before_line.laps, before_line.last_lap), (0, None));
    let on_line = ship_after(&[&forwards, &[Leg(east, 25)]]);
    assert_eq!((on_line.laps, on_line.last_lap), (1, Some(2125)));
    assert_eq!(ship_after(&[&over_and_back.repeat(9)]).laps, 0);
    assert_eq!(ship_after(&[&forwards, &over_and_back.repeat(9)]).laps, 1);
    assert_eq!(
        ship_after(&[&backwards, &backwards, &forwards, &over_and_back]).laps,
        0
    );
}

/// The opaque pixels of a ship, as positions in the arena.
fn opaque_pixels(ship: &Ship, images: &ShipImages) -> Vec<Point> {
    let left = ship.centre().x - SPRITE_SIZE / 2;
    let top = ship.centre().y - SPRITE_SIZE / 2;
    let mut points = Vec::new();
    for (x, y, pixel) in images.image(ship.heading).enumerate_pixels() {
        if pixel[3] >= 128 {
            points.push(Point::new(left + x as i32, top + y as i32));
        }
    }
    points
}

proptest! {
    #![proptest_config(property_tests::config(60))]

    #[test]
    fn no_opaque_pixel_of_a_ship_ever_ends_inside_a_wall(
        arena in 0..ARENAS.len(),
        design in 0..3_usize,
        start in any::<prop::sample::Index>(),
        moves in prop::collection::vec((select(vec![Left, Right, Faster, Faster, Slower]), 0..30), 0..100),
    ) {
        let arena = &ARENAS[arena];
        let images = ShipImages::built_in(design);
        let start = *start.get(&arena.route());
        let mut ship = Ship::at_rest(start.x, start.y);
        for (press, ticks) in moves {
            ship.step(Some(press), arena);
            for _ in 0..ticks {
                ship.step(None, arena);
            }
            for pixel in opaque_pixels(&ship, &images) {
                prop_assert!(SPACE.contains_point(pixel));
                prop_assert!(!arena.is_wall(pixel));
            }
        }
    }
}
