//! The game loops, and the screen, controls and menu that they share.

mod colours;
mod controls;
pub mod demo_race;
pub mod local;
mod menu;
pub mod messages;
pub mod networked;
mod panel;
pub mod playback;
mod race_screen;
pub mod spin;

pub use panel::Pilot;
