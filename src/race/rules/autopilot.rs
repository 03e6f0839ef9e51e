//! The computer player. It presses the same four keys as a person, at most six times a second.
//!
//! It chooses a key by look-ahead search. A plan is a speed and a lane, such as "80, on the left".
//! For each plan it simulates the next second and a half on a copy of the ships, and scores the
//! result: progress along the route, minus a cost for hitting things. It then makes only the first
//! press of the best plan, and searches again before the next press.

use super::arena::ROUTE_SPACING;
use super::geometry::{Heading, Point};
use super::race::{Course, Race};
use super::seat::Seat;
use super::ship::{Press, Ship};

/// Six presses a second.
const TICKS_PER_PRESS: u32 = 10;
/// How far ahead it simulates.
const PRESSES_AHEAD: i32 = 9;
/// All are below the top speed, so that a good player can win.
const SPEEDS: [i32; 3] = [80, 40, 0];
/// Distances in pixels to the right of the route.
const LANES: [i32; 3] = [0, 22, -22];
/// It tries to keep the ships' centres at least this many pixels apart.
const SAFE_DISTANCE: i32 = 40;

// What is taken off a score. For comparison, passing one point of the route adds 1.
const WALL_HIT_COST: i32 = 15;
const CRASH_COST: i32 = 100;
const TOO_CLOSE_COST: i32 = 1;

/// How good the autopilot is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

impl Difficulty {
    pub const ALL: [Difficulty; 3] = [Difficulty::Easy, Difficulty::Normal, Difficulty::Hard];

    /// Its name on the screen and on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Difficulty::Easy => "easy",
            Difficulty::Normal => "normal",
            Difficulty::Hard => "hard",
        }
    }
}

/// A speed to reach and a lane to follow.
#[derive(Clone, Copy)]
struct Plan {
    speed: i32,
    lane: i32,
}

/// The key that the autopilot in a seat presses on this tick, if any.
pub fn press(race: &Race, course: &Course, seat: Seat, _difficulty: Difficulty) -> Option<Press> {
    if !race.tick.is_multiple_of(TICKS_PER_PRESS) || race.countdown() > 0 {
        return None;
    }
    let mut best_score = i32::MIN;
    let mut best_press = None;
    for speed in SPEEDS {
        for lane in LANES {
            let plan = Plan { speed, lane };
            let planned_press = follow(plan, &race.ships[seat], course);
            // Also try a turn first, which may avoid a wall or the rival.
            for first_press in [planned_press, Some(Press::Left), Some(Press::Right)] {
                let score = simulate(race.ships, course, seat, plan, first_press);
                if score > best_score {
                    best_score = score;
                    best_press = first_press;
                }
            }
        }
    }
    best_press
}

/// Scores one press followed by a plan. It assumes that the rival follows the route at its present speed.
fn simulate(
    mut ships: [Ship; 2],
    course: &Course,
    seat: Seat,
    plan: Plan,
    first_press: Option<Press>,
) -> i32 {
    let start = ships[seat];
    let rival = seat.other();
    let rivals_plan = Plan {
        speed: ships[rival].speed,
        lane: 0,
    };
    let mut cost = 0;
    for step in 0..PRESSES_AHEAD {
        let mut presses = [None; 2];
        presses[seat] = if step == 0 {
            first_press
        } else {
            follow(plan, &ships[seat], course)
        };
        if rivals_plan.speed > 0 {
            presses[rival] = follow(rivals_plan, &ships[rival], course);
        }
        for _ in 0..TICKS_PER_PRESS {
            for (ship, press) in ships.iter_mut().zip(&mut presses) {
                // `take` leaves `None`, so a press acts only on the first of these ticks.
                ship.step(press.take(), course.arena);
            }
            if course.is_crash(&ships) {
                // A later crash costs less, because there is more time to avoid it.
                return -CRASH_COST * (PRESSES_AHEAD - step);
            }
        }
        if ships[seat].centre().distance_squared(ships[rival].centre()) < SAFE_DISTANCE.pow(2) {
            cost += TOO_CLOSE_COST;
        }
    }
    cost += WALL_HIT_COST * (ships[seat].wall_hits - start.wall_hits) as i32;
    progress(&start, &ships[seat], course) - cost
}

/// How many points of the route a ship has moved forwards. It is negative if the ship went back.
fn progress(before: &Ship, after: &Ship, course: &Course) -> i32 {
    let length = course.route.len() as i32;
    let moved = route_index(after, course) as i32 - route_index(before, course) as i32;
    // The route is a loop. On a route of 200 points, going from 198 to 3 is 5 forwards, not 195 back.
    (moved + length / 2).rem_euclid(length) - length / 2
}

/// The press that follows a plan: a turn if the heading is wrong, or else a change of speed.
fn follow(plan: Plan, ship: &Ship, course: &Course) -> Option<Press> {
    let target = target(plan, ship, course);
    let to_target = Point::new(target.x - ship.centre().x, target.y - ship.centre().y);
    let left = alignment(ship.heading.turned(-1), to_target);
    let straight = alignment(ship.heading, to_target);
    let right = alignment(ship.heading.turned(1), to_target);
    if left > straight && left > right {
        Some(Press::Left)
    } else if right > straight {
        Some(Press::Right)
    } else if ship.speed < plan.speed {
        Some(Press::Faster)
    } else if ship.speed > plan.speed {
        Some(Press::Slower)
    } else {
        None
    }
}

/// The pixel to steer towards: further along the route, and in the plan's lane.
fn target(plan: Plan, ship: &Ship, course: &Course) -> Point {
    // A faster ship looks further ahead, so that it starts to turn in time.
    let points_ahead = 4 + ship.speed as usize / 12;
    let index = route_index(ship, course) + points_ahead;
    let point = course.route[index % course.route.len()];
    let next = course.route[(index + 1) % course.route.len()];
    // If the route runs in the direction (x, y), then (-y, x) points to its right.
    Point::new(
        point.x - (next.y - point.y) * plan.lane / ROUTE_SPACING,
        point.y + (next.x - point.x) * plan.lane / ROUTE_SPACING,
    )
}

/// The dot product of a heading and a vector. It is largest when they point the same way.
fn alignment(heading: Heading, vector: Point) -> i32 {
    let direction = heading.direction();
    direction.x * vector.x + direction.y * vector.y
}

/// The index of the route's point that is nearest to a ship.
fn route_index(ship: &Ship, course: &Course) -> usize {
    let centre = ship.centre();
    (0..course.route.len())
        .min_by_key(|&index| course.route[index].distance_squared(centre))
        .unwrap_or(0)
}
