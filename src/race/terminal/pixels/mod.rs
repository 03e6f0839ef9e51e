//! Shows the framebuffer as real pixels.
//!
//! ```text
//! a Scene -> pixel_frame.rs -> a PixelFrame -> kitty.rs
//!                                           -> sixel.rs -> sixel_palette.rs (sixel_rounding.rs)
//!                                                       -> sixel_image.rs
//! ```

pub mod kitty;
mod pixel_frame;
pub mod sixel;
pub mod sixel_image;
mod sixel_palette;
mod sixel_rounding;

pub use pixel_frame::{PixelFrame, PixelView};
