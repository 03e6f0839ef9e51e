//! The race as pixels: the framebuffer, the ships' images, and what is drawn with them.

mod framebuffer;
mod scene;
mod scenery;
mod ships;
pub mod sprite_maker;

pub use framebuffer::Colour;
pub use scene::{Placed, Scene};
pub use ships::{SHIP_NAMES, ShipImages};
