//! Replays. The rules are pure, so a race's set-up and key presses are enough to run it again exactly.

mod format;
pub mod gif;
mod recorder;
#[cfg(test)]
mod tests;

use super::picture::ShipImages;
use super::rules::{Arena, Course, Presses, Race, TICKS_PER_SECOND};
pub use format::read;
pub use recorder::Recorder;

/// A recording stops after an hour.
const MAX_TICKS: usize = 3600 * TICKS_PER_SECOND as usize;

/// One race, from its countdown to its end or to where it was left.
pub struct Replay {
    pub arena: &'static Arena,
    pub ships: [ShipImages; 2],
    /// For each tick.
    presses: Vec<Presses>,
}

impl Replay {
    /// The state at the start and after each tick.
    pub fn states(&self) -> impl Iterator<Item = Race> {
        let course = Course::new(self.arena, self.ships.each_ref().map(ShipImages::hull));
        let mut race = Race::new();
        let later = self.presses.iter().map(move |&presses| {
            race.step(&course, presses);
            race
        });
        [Race::new()].into_iter().chain(later)
    }

    /// The state at the end.
    pub fn last_state(&self) -> Race {
        self.states().last().unwrap_or(Race::new())
    }
}
