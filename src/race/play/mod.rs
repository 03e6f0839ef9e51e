//! The game loops, and the screen, controls and menu that they share.

mod address;
mod colours;
mod confirmation;
mod controls;
mod demo_captions;
mod demo_local;
pub mod demo_race;
mod held_throttle;
mod lobby;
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
mod text_box;
mod title;
mod title_screen;

pub use demo_captions::DemoPace;
pub use panel::Pilot;
pub use setup::LocalSetup;
pub use title::TitleMenu;
