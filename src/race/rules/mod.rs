//! The race as pure whole-number arithmetic, so that two machines given the same key presses
//! compute exactly the same thing.

mod arena;
pub mod autopilot;
mod geometry;
mod hull;
mod race;
mod ship;
#[cfg(test)]
mod tests;

pub use arena::{ARENAS, Arena, SPACE, START_LINE, find_arena};
pub use geometry::{Heading, Point, Rect, UNIT};
pub use hull::{Hull, SPRITE_SIZE};
pub use race::{COUNTDOWN_TICKS, Course, LAPS, Outcome, Race, TICKS_PER_SECOND};
pub use ship::{Press, Presses, Ship};
