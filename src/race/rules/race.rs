//! A race between two ships, from the countdown to a winner or a crash. Time moves in fixed steps
//! called ticks, and `Race::step` plays one of them.

use super::arena::{ARENAS, Arena, CLASSIC};
use super::collision::{CollisionMask, ships_collide};
use super::geometry::Point;
use super::seat::Seat;
use super::ship::{Presses, Ship};

pub const TICKS_PER_SECOND: u32 = 60;
pub const COUNTDOWN_TICKS: u32 = 3 * TICKS_PER_SECOND;
pub const LAPS: i32 = 3;

/// The parts of a race that never change: the arena and the ships' shapes.
pub struct Course {
    pub arena: &'static Arena,
    pub masks: [CollisionMask; 2],
    /// The line that the autopilot follows.
    pub route: Vec<Point>,
}

impl Course {
    /// Makes a course from an arena and each seat's ship shape.
    pub fn new(arena: &'static Arena, masks: [CollisionMask; 2]) -> Course {
        let route = arena.route();
        Course {
            arena,
            masks,
            route,
        }
    }

    /// Whether the two ships are touching.
    pub fn is_crash(&self, ships: &[Ship; 2]) -> bool {
        ships_collide(&self.masks, ships)
    }
}

/// How a race ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The ship in this seat finished first.
    Won(Seat),
    /// Both ships finished on the same tick.
    Tie,
    Crash,
}

/// Everything that changes during a race. It is small and `Copy`, so rollback can copy it cheaply.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Race {
    /// Ticks since the countdown began. It stops when the race ends.
    pub tick: u32,
    pub ships: [Ship; 2],
    pub outcome: Option<Outcome>,
}

impl Race {
    /// A race in the assignment's arena, at the start of its countdown.
    pub fn new() -> Race {
        Race::on_grid(&ARENAS[CLASSIC], Seat::Two)
    }

    /// A race at the start of its countdown, with `front` in the better starting place.
    pub fn on_grid(arena: &Arena, front: Seat) -> Race {
        let mut ships = arena.grid.map(|place| Ship::at_rest(place.x, place.y));
        if front == Seat::Two {
            ships.reverse();
        }
        Race {
            tick: 0,
            ships,
            outcome: None,
        }
    }

    /// Whose ship is further round the track.
    pub fn leader(&self) -> Seat {
        if self.ships[Seat::One].is_ahead_of(&self.ships[Seat::Two]) {
            Seat::One
        } else {
            Seat::Two
        }
    }

    /// The seconds left in the countdown, rounded up. It is 0 once the ships can move.
    pub fn countdown(&self) -> u32 {
        COUNTDOWN_TICKS
            .saturating_sub(self.tick)
            .div_ceil(TICKS_PER_SECOND)
    }

    /// Whether the leader began the last lap within the last second and a half.
    pub fn has_just_begun_last_lap(&self) -> bool {
        let leader = &self.ships[self.leader()];
        leader.laps == LAPS - 1 && leader.lap_ticks < TICKS_PER_SECOND * 3 / 2
    }

    /// Who has won, if anyone has. A crash is won only by a ship that is lapping the other. If
    /// any other crash could be won, a player could win by getting in the way, and not by racing.
    pub fn winner(&self) -> Option<Seat> {
        match self.outcome? {
            Outcome::Won(seat) => Some(seat),
            Outcome::Crash => Seat::BOTH.into_iter().find(|&seat| self.is_lapping(seat)),
            Outcome::Tie => None,
        }
    }

    /// The winner, or else the leader.
    pub fn first_place(&self) -> Seat {
        self.winner().unwrap_or(self.leader())
    }

    /// Whether a seat's ship is about a whole lap ahead of the other, or more.
    pub fn is_lapping(&self, seat: Seat) -> bool {
        // Two ships that touch are at most a quarter apart on the track. So on the same lap their
        // `quarters` differ by 0 or 1. On different laps, they differ by at least 3.
        self.ships[seat].quarters - self.ships[seat.other()].quarters >= 3
    }

    /// Plays one tick, with at most one key press from each player.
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
        self.outcome = self.find_outcome(course);
    }

    /// How the race has ended, or `None` if it goes on.
    fn find_outcome(&self, course: &Course) -> Option<Outcome> {
        if course.is_crash(&self.ships) {
            return Some(Outcome::Crash);
        }
        let has_finished = self.ships.map(|ship| ship.laps == LAPS);
        match has_finished {
            [true, true] => Some(Outcome::Tie),
            [true, false] => Some(Outcome::Won(Seat::One)),
            [false, true] => Some(Outcome::Won(Seat::Two)),
            [false, false] => None,
        }
    }

    /// A hash of the state. Two machines compare it to check that they have the same race.
    pub fn checksum(&self) -> u32 {
        let mut checksum = self.tick;
        for ship in &self.ships {
            let Point { x, y } = ship.position;
            for number in [x, y, ship.heading.index() as i32, ship.speed, ship.laps] {
                checksum = checksum.wrapping_mul(31).wrapping_add_signed(number);
            }
        }
        checksum
    }
}
