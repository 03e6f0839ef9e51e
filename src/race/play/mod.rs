//! The game loops, and the screen, controls and menu that they share.

mod colours;
mod confirmation;
mod controls;
pub mod demo_race;
mod held_throttle;
pub mod local;
mod menu;
pub mod messages;
pub mod networked;
mod panel;
pub mod playback;
mod press_queues;
mod race_screen;
mod setup;
pub mod spin;

pub use panel::Pilot;
pub use setup::Setup;
