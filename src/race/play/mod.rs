//! The programs that run in a terminal, and the screen and controls that they share.

mod cockpit;
pub mod exhibition;
pub mod local;
mod menu;
pub mod networked;
mod panel;
pub mod playback;
pub mod spin;
mod stage;

pub use cockpit::result;
