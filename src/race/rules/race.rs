//! A race between two ships, from the countdown to a winner or a crash.

use super::arena::Arena;
use super::geometry::Point;
use super::hull::{self, Hull};
use super::ship::{Presses, Ship};

pub const TICKS_PER_SECOND: u32 = 60;
pub const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
pub const LAPS: i32 = 3;

/// What stays the same throughout a race.
pub struct Course {
    pub arena: &'static Arena,
    pub hulls: [Hull; 2],
    pub route: Vec<Point>,
}

impl Course {
    /// Puts two ships' shapes in an arena.
    pub fn new(arena: &'static Arena, hulls: [Hull; 2]) -> Course {
        let route = arena.route();
        Course {
            arena,
            hulls,
            route,
        }
    }

    /// Whether the two ships, in seat order, are touching.
    pub fn is_crash(&self, ships: &[Ship; 2]) -> bool {
        hull::touch(self.hulls.each_ref(), ships.each_ref())
    }
}

/// How a race ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The ship in this seat, 0 or 1, finished first.
    Won(usize),
    DeadHeat,
    Crash,
}

/// All that changes in a race. It is small and `Copy`, so it is cheap to replay from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Race {
    /// Ticks since the countdown began. It stops when the race ends.
    pub tick: u32,
    pub ships: [Ship; 2],
    pub outcome: Option<Outcome>,
}

impl Race {
    /// Two ships fill the lane, so they start staggered: the inside one further back.
    pub fn new() -> Race {
        Race {
            tick: 0,
            ships: [Ship::on_grid(335, 530), Ship::on_grid(395, 570)],
            outcome: None,
        }
    }

    /// The seconds left of the countdown, rounded up; 0 once the race is on.
    pub fn countdown(&self) -> u32 {
        COUNTDOWN_TICKS
            .saturating_sub(self.tick)
            .div_ceil(TICKS_PER_SECOND)
    }

    /// Moves on by one tick, with at most one key press from each player.
    pub fn step(&mut self, course: &Course, presses: Presses) {
        if self.outcome.is_some() {
            return;
        }
        if self.countdown() == 0 {
            for (ship, press) in self.ships.iter_mut().zip(presses) {
                ship.step(press, course.arena);
            }
        }
        self.tick += 1;
        self.outcome = match self.ships.map(|ship| ship.laps == LAPS) {
            _ if course.is_crash(&self.ships) => Some(Outcome::Crash),
            [true, true] => Some(Outcome::DeadHeat),
            [true, false] => Some(Outcome::Won(0)),
            [false, true] => Some(Outcome::Won(1)),
            [false, false] => None,
        };
    }

    /// A number that two machines can compare, to be sure that they see the same race.
    pub fn checksum(&self) -> u32 {
        let numbers = |s: Ship| {
            [
                s.position.x,
                s.position.y,
                s.heading.index() as i32,
                s.speed,
                s.laps,
            ]
        };
        let numbers = self.ships.into_iter().flat_map(numbers);
        numbers.fold(self.tick, |sum, number| {
            sum.wrapping_mul(31).wrapping_add_signed(number)
        })
    }
}
