//! The game loops, and the screen, controls and menu that they share.

pub mod colours;
pub mod controls;
pub mod local;
pub mod menu;
pub mod messages;
pub mod networked;
mod panel;
mod press_queues;
pub mod race_screen;
pub mod spin;
pub mod text_box;

pub use panel::Pilot;
