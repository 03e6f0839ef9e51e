//! Paints the three built-in ships from the tables in `designs.rs`. After changing a table, run:
//!
//! ```text
//! cargo run --example paint_ships
//! cargo run --bin race -- sprites res/ships/dart/original.png res/ships/dart
//! ```
//!
//! Repeat the second command for `comet` and `wasp`.
//!
//! Only the colours are painted. Each picture keeps its alpha channel (its outline), because ships
//! collide on their opaque pixels: another outline would change the results of recorded races.

mod designs;
mod parts;

use std::path::Path;

use image::{ImageResult, Rgba, RgbaImage};

use parts::{Colour, Part};

/// Every ship is symmetrical about this x coordinate.
const CENTRE_LINE: f64 = 100.5;
/// Each pixel is the average of this many samples across and down, which smooths the parts' edges.
const SAMPLES: u32 = 4;

/// Repaints each ship's `original.png`.
fn main() -> ImageResult<()> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("res/ships");
    for (name, parts) in designs::SHIPS {
        let path = folder.join(name).join("original.png");
        let mut picture = image::open(&path)?.into_rgba8();
        repaint(&mut picture, parts);
        picture.save(&path)?;
        println!("Painted {}", path.display());
    }
    Ok(())
}

/// Replaces the colour of every pixel that is not completely transparent.
fn repaint(picture: &mut RgbaImage, parts: &[Part]) {
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let alpha = pixel[3];
        if alpha > 0 {
            let [red, green, blue] = pixel_colour(parts, x, y).map(|value| value.round() as u8);
            *pixel = Rgba([red, green, blue, alpha]);
        }
    }
}

/// The average colour of a grid of points inside one pixel.
fn pixel_colour(parts: &[Part], x: u32, y: u32) -> Colour {
    let position =
        |pixel, sample| f64::from(pixel) + (f64::from(sample) + 0.5) / f64::from(SAMPLES);
    let mut average = [0.0; 3];
    for row in 0..SAMPLES {
        for column in 0..SAMPLES {
            // The painter's algorithm: each part covers the parts before it.
            let mut colour = [0.0; 3];
            for part in parts {
                colour = part.paint(colour, position(x, column) - CENTRE_LINE, position(y, row));
            }
            for channel in 0..3 {
                average[channel] += colour[channel] / f64::from(SAMPLES * SAMPLES);
            }
        }
    }
    average
}
