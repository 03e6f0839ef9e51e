//! The race as pixels: the framebuffer, the ships' images, and what is drawn with them.

mod bitmap;
mod framebuffer;
mod palette;
mod scene;
mod scenery;
mod ships;
pub mod sprite_maker;

pub use bitmap::{Bitmap, Lens};
pub use framebuffer::{Colour, Framebuffer};
pub use palette::Palette;
pub use scene::{Placed, Scene};
pub use ships::{SHIP_NAMES, ShipImages, distinct, find_ship};
