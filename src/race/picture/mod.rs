//! Draws the race as pixels: the framebuffer, the ships' images and the scenery.
//!
//! For the assignment, read `framebuffer.rs`, `sprite.rs`, `scene.rs` and `race_painter.rs`, in that
//! order. Part 1 is in `sprite_maker.rs` and `ships.rs`. Everything else here is an extra.

mod bitmap;
pub mod decoration;
mod drawing;
mod framebuffer;
mod large_image;
mod maths;
mod median_cut;
mod race_painter;
mod scene;
mod scenery;
mod ships;
mod sprite;
pub mod sprite_files;
mod sprite_maker;

pub use bitmap::{Bitmap, Scaler};
pub use framebuffer::{BLACK, Colour, Framebuffer, WHITE};
pub use median_cut::reduce_colours;
pub use race_painter::RacePainter;
pub use scene::Scene;
pub use ships::{DEFAULT_SHIPS, SHIP_NAMES, ShipImages, ShipSelection, find_ship, make_distinct};
pub use sprite::{Sprite, SpriteKind};
