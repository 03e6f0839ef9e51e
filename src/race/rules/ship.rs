//! One ship: what the four keys do, flying, stopping at walls, and counting laps.

use super::arena::{Arena, HUB};
use super::geometry::{Heading, Point, UNIT};

const TOP_SPEED: i32 = 100;
const SPEED_STEP: i32 = 10;
/// The speed that moves one pixel a tick.
const SPEED_PER_PIXEL: i32 = 25;

/// One press of one of a player's four keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Press {
    Left,
    Right,
    Faster,
    Slower,
}

/// What each player pressed on one tick, by seat.
pub type Presses = [Option<Press>; 2];

impl Press {
    /// How a press, or none, is written on the wire and in a replay.
    pub fn letter(press: Option<Press>) -> &'static str {
        match press {
            Some(Press::Left) => "L",
            Some(Press::Right) => "R",
            Some(Press::Faster) => "F",
            Some(Press::Slower) => "S",
            None => "-",
        }
    }

    /// The reverse of `letter`; the outer `None` is for any other text.
    pub fn from_letter(text: &str) -> Option<Option<Press>> {
        let all = [Press::Left, Press::Right, Press::Faster, Press::Slower].map(Some);
        all.into_iter()
            .chain([None])
            .find(|&press| Press::letter(press) == text)
    }
}

/// A ship in a race.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ship {
    /// Its centre, in `UNIT`s to the pixel.
    pub position: Point,
    pub heading: Heading,
    /// From 0 to 100, in tens.
    pub speed: i32,
    /// How often a wall has stopped it.
    pub bumps: u32,
    /// Quarters of the arena entered since the start line. Going backwards takes them off again.
    quarters: i32,
    /// Whole laps, which are never taken off.
    pub laps: i32,
    /// The ticks since the lap began, and those of the last and the best lap.
    pub lap_ticks: u32,
    pub last_lap: Option<u32>,
    pub best_lap: Option<u32>,
}

impl Ship {
    /// A ship at rest on this pixel, behind the start line and facing it.
    pub fn on_grid(x: i32, y: i32) -> Ship {
        Ship {
            position: Point::new(x * UNIT, y * UNIT),
            heading: Heading::EAST,
            speed: 0,
            bumps: 0,
            quarters: -1,
            laps: 0,
            lap_ticks: 0,
            last_lap: None,
            best_lap: None,
        }
    }

    /// The pixel at its centre.
    pub fn centre(&self) -> Point {
        Point::new(self.position.x / UNIT, self.position.y / UNIT)
    }

    /// Obeys a key, if one was pressed, and flies for one tick.
    pub fn step(&mut self, press: Option<Press>, arena: &Arena) {
        match press {
            Some(Press::Left) => self.heading = self.heading.turned(-1),
            Some(Press::Right) => self.heading = self.heading.turned(1),
            Some(Press::Faster) => self.speed = (self.speed + SPEED_STEP).min(TOP_SPEED),
            Some(Press::Slower) => self.speed = (self.speed - SPEED_STEP).max(0),
            None => {}
        }
        let (before, direction) = (*self, self.heading.direction());
        self.position.x += direction.x * self.speed / SPEED_PER_PIXEL;
        self.position.y += direction.y * self.speed / SPEED_PER_PIXEL;
        if !arena.has_room_at(self.centre()) {
            self.position = before.position;
            self.speed = 0;
            self.bumps += 1;
        }
        self.count_laps(before.quarter());
    }

    /// Counts the quarter just entered, and the lap if that completes a whole new one.
    fn count_laps(&mut self, old_quarter: i32) {
        match (self.quarter() - old_quarter).rem_euclid(4) {
            1 => self.quarters += 1,
            3 => self.quarters -= 1,
            _ => {}
        }
        self.lap_ticks += 1;
        if self.quarters == 4 * (self.laps + 1) {
            let time = std::mem::take(&mut self.lap_ticks);
            self.laps += 1;
            self.last_lap = Some(time);
            self.best_lap = Some(self.best_lap.map_or(time, |best| best.min(time)));
        }
    }

    /// Which quarter of the arena it is in, anticlockwise from the start line.
    fn quarter(&self) -> i32 {
        match (self.centre().x >= HUB.x, self.centre().y >= HUB.y) {
            (true, true) => 0,
            (true, false) => 1,
            (false, false) => 2,
            (false, true) => 3,
        }
    }
}
