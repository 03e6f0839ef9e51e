//! A pilot that presses the same four keys as a person, and no faster. It imagines a few plans for
//! the next second and a half, and takes the first step of the one that goes best.

use super::geometry::{Heading, Point};
use super::race::{Course, Race};
use super::ship::{Press, Ship};

/// Six presses a second.
const TICKS_PER_PRESS: u32 = 10;
const PRESSES_AHEAD: i32 = 9;
/// Below the top speed, so that a good player can win.
const SPEEDS: [i32; 3] = [80, 40, 0];
/// Pixels to the right of the middle of the lane.
const LANES: [i32; 3] = [0, 22, -22];
/// Ships whose centres are closer than this are too close for comfort.
const ELBOW_ROOM: i32 = 40;

/// What mishaps cost, in points of the route.
const BUMP_COST: i32 = 15;
const CRASH_COST: i32 = 100;
const CROWDING_COST: i32 = 1;

/// A way to fly.
#[derive(Clone, Copy)]
struct Plan {
    speed: i32,
    lane: i32,
}

/// The key that the autopilot in a seat presses on this tick, if any.
pub fn press(race: &Race, course: &Course, seat: usize) -> Option<Press> {
    if !race.tick.is_multiple_of(TICKS_PER_PRESS) || race.countdown() > 0 {
        return None;
    }
    let mut best = (i32::MIN, None);
    for plan in SPEEDS
        .into_iter()
        .flat_map(|speed| LANES.map(|lane| Plan { speed, lane }))
    {
        let planned = follow(plan, &race.ships[seat], course);
        for first in [planned, Some(Press::Left), Some(Press::Right)] {
            let score = imagine(race.ships, course, seat, plan, first);
            if score > best.0 {
                best = (score, first);
            }
        }
    }
    best.1
}

/// Scores one press followed by a plan, supposing that the rival keeps to the lane and their speed.
fn imagine(
    mut ships: [Ship; 2],
    course: &Course,
    seat: usize,
    plan: Plan,
    first: Option<Press>,
) -> i32 {
    let (start, rival) = (ships[seat], 1 - seat);
    let rivals_plan = Plan {
        speed: ships[rival].speed,
        lane: 0,
    };
    let mut cost = 0;
    for step in 0..PRESSES_AHEAD {
        let mut presses = [None; 2];
        presses[seat] = if step == 0 {
            first
        } else {
            follow(plan, &ships[seat], course)
        };
        presses[rival] =
            follow(rivals_plan, &ships[rival], course).filter(|_| rivals_plan.speed > 0);
        for _ in 0..TICKS_PER_PRESS {
            for (ship, press) in ships.iter_mut().zip(&mut presses) {
                ship.step(press.take(), course.arena);
            }
            if course.is_crash(&ships) {
                // The later a crash, the more likely that something else happens first.
                return -CRASH_COST * (PRESSES_AHEAD - step);
            }
        }
        if ships[0].centre().distance_squared(ships[1].centre()) < ELBOW_ROOM.pow(2) {
            cost += CROWDING_COST;
        }
    }
    let length = course.route.len() as i32;
    let moved = nearest(&ships[seat], course) as i32 - nearest(&start, course) as i32;
    let progress = (moved + length / 2).rem_euclid(length) - length / 2;
    progress - cost - BUMP_COST * (ships[seat].bumps - start.bumps) as i32
}

/// Steers for a point further along the route, or else corrects the speed.
fn follow(plan: Plan, ship: &Ship, course: &Course) -> Option<Press> {
    let ahead = nearest(ship, course) + 4 + ship.speed as usize / 12;
    let [aim, beyond] = [ahead, ahead + 1].map(|index| course.route[index % course.route.len()]);
    // The route's points are ten pixels apart, and (-y, x) is a right turn from (x, y).
    let wanted = Point::new(
        aim.x - (beyond.y - aim.y) * plan.lane / 10 - ship.centre().x,
        aim.y + (beyond.x - aim.x) * plan.lane / 10 - ship.centre().y,
    );
    let alignment =
        |heading: Heading| heading.direction().x * wanted.x + heading.direction().y * wanted.y;
    let [left, straight, right] = [-1, 0, 1].map(|steps| alignment(ship.heading.turned(steps)));
    if left.max(right) > straight {
        Some(if left > right {
            Press::Left
        } else {
            Press::Right
        })
    } else if ship.speed != plan.speed {
        Some(if ship.speed < plan.speed {
            Press::Faster
        } else {
            Press::Slower
        })
    } else {
        None
    }
}

/// The index of the route's nearest point.
fn nearest(ship: &Ship, course: &Course) -> usize {
    let centre = ship.centre();
    (0..course.route.len())
        .min_by_key(|&index| course.route[index].distance_squared(centre))
        .unwrap_or(0)
}
