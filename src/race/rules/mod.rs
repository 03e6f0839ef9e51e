//! The rules of the race. They use only integers, and no clock or random numbers. That makes them
//! deterministic: two machines that get the same key presses compute exactly the same race.

mod arena;
pub mod autopilot;
mod blame;
mod collision;
#[cfg(test)]
mod contest_tests;
mod geometry;
mod race;
mod route;
mod score;
mod seat;
mod ship;
#[cfg(test)]
mod tests;

pub use arena::{ARENAS, ASTEROID, Arena, CLASSIC, LAP_CENTRE, SPACE, find_arena};
pub use collision::{CollisionMask, SPRITE_SIZE};
pub use geometry::{Heading, Point, Rect, UNIT};
pub use race::{COUNTDOWN_TICKS, Course, LAPS, Outcome, Race, TICKS_PER_SECOND};
pub use score::{RACES_TO_WIN, Score, race_winner};
pub use seat::Seat;
pub use ship::{Press, Presses, Ship};
