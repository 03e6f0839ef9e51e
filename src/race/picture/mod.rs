//! Draws the race as pixels: the framebuffer, the ships' images and the scenery.

mod bitmap;
mod framebuffer;
mod palette;
mod scene;
mod scenery;
mod ships;
pub mod sprite_maker;

pub use bitmap::{Bitmap, Scaler};
pub use framebuffer::{BLACK, Colour, Framebuffer, WHITE};
pub use palette::Palette;
pub use scene::{DrawnShip, Scene, Sprite};
pub use ships::{DEFAULT_SHIPS, SHIP_NAMES, ShipImages, ShipSelection, find_ship, make_distinct};
