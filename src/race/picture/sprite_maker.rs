//! Part 1: makes a ship's sixteen images (sprites) from one picture whose nose points up.
//!
//! Each sprite is rotated from the original, not from the sprite before it, so errors do not add up.
//! All sixteen have the same scale, so the ship does not change size as it turns.
//!
//! Moving each pixel of the original to its rotated place would leave gaps. So we use inverse
//! mapping: for each pixel of the sprite, rotate backwards to find where it comes from. We do that
//! at 4 by 4 points inside the pixel and take the average (supersampling), which smooths the edges.
//! For example, if 4 of the 16 points land on the ship, the pixel is one quarter opaque.

use image::{Rgba, RgbaImage, imageops};

use crate::race::rules::{Heading, SPRITE_SIZE};

/// How far a ship reaches from its centre. This is just inside the circle that is used for hitting walls.
const RADIUS: f64 = 23.5;
/// Each pixel is the average of this many samples across and down.
const SAMPLES: i32 = 4;

/// Whether a pixel counts as part of the ship.
pub fn is_opaque(pixel: &Rgba<u8>) -> bool {
    pixel[3] >= 128
}

/// The sixteen sprites, clockwise from north. The picture must have at least one opaque pixel.
pub fn make_sprites(picture: &RgbaImage) -> Vec<RgbaImage> {
    let ship = shrink(&crop_to_ship(picture));
    let scale = scale_of(&ship);
    (0..Heading::COUNT)
        .map(|number| rotate(&ship, scale, degrees_of(number)))
        .collect()
}

/// Removes the transparent margin around the ship.
pub fn crop_to_ship(image: &RgbaImage) -> RgbaImage {
    let mut left = u32::MAX;
    let mut top = u32::MAX;
    let mut right = 0;
    let mut bottom = 0;
    for (x, y, pixel) in image.enumerate_pixels() {
        if is_opaque(pixel) {
            left = left.min(x);
            top = top.min(y);
            right = right.max(x + 1);
            bottom = bottom.max(y + 1);
        }
    }
    imageops::crop_imm(image, left, top, right - left, bottom - top).to_image()
}

/// Scales a large picture down. Otherwise the samples would miss most of its pixels.
fn shrink(ship: &RgbaImage) -> RgbaImage {
    let max_side = 2 * (SAMPLES * SPRITE_SIZE) as u32;
    let factor = ship.width().max(ship.height()).div_ceil(max_side);
    reduce_blocks(ship.dimensions(), factor, |x, y| ship[(x, y)], average)
}

/// Makes a picture `factor` times smaller. `combine` turns each square block of pixels into one.
pub fn reduce_blocks(
    (width, height): (u32, u32),
    factor: u32,
    pixel_at: impl Fn(u32, u32) -> Rgba<u8>,
    combine: impl Fn(&[Rgba<u8>]) -> Rgba<u8>,
) -> RgbaImage {
    let mut block = Vec::new();
    RgbaImage::from_fn(width.div_ceil(factor), height.div_ceil(factor), |x, y| {
        block.clear();
        for row in y * factor..height.min((y + 1) * factor) {
            for column in x * factor..width.min((x + 1) * factor) {
                block.push(pixel_at(column, row));
            }
        }
        combine(&block)
    })
}

/// The distance in pixels from the middle of the picture to the farthest part of the ship.
fn radius_of(ship: &RgbaImage) -> f64 {
    let mut radius: f64 = 1.0;
    for (x, y, pixel) in ship.enumerate_pixels() {
        if is_opaque(pixel) {
            // Measure to the pixel's centre, and then half a pixel further to its outer corner.
            let across = (f64::from(x) + 0.5 - f64::from(ship.width()) / 2.0).abs() + 0.5;
            let down = (f64::from(y) + 0.5 - f64::from(ship.height()) / 2.0).abs() + 0.5;
            radius = radius.max(across.hypot(down));
        }
    }
    radius
}

/// The width of one pixel of a sprite, measured in pixels of the cropped original.
pub fn scale_of(ship: &RgbaImage) -> f64 {
    radius_of(ship) / RADIUS
}

/// How far a ship is turned clockwise in the sprite with this number.
pub fn degrees_of(number: usize) -> f64 {
    360.0 * number as f64 / Heading::COUNT as f64
}

/// Makes one sprite, with the ship turned clockwise.
fn rotate(ship: &RgbaImage, scale: f64, degrees: f64) -> RgbaImage {
    let (sin, cos) = degrees.to_radians().sin_cos();
    RgbaImage::from_fn(SPRITE_SIZE as u32, SPRITE_SIZE as u32, |x, y| {
        let mut samples = Vec::new();
        for row in 0..SAMPLES {
            for column in 0..SAMPLES {
                let across = offset_from_centre(x, column) * scale;
                let down = offset_from_centre(y, row) * scale;
                // Rotate backwards, around the middle of the original.
                let source_x = f64::from(ship.width()) / 2.0 + across * cos + down * sin;
                let source_y = f64::from(ship.height()) / 2.0 - across * sin + down * cos;
                samples.push(pixel_at(ship, source_x, source_y));
            }
        }
        average(&samples)
    })
}

/// How far one of a pixel's samples is from the middle of the sprite, along one axis.
fn offset_from_centre(pixel: u32, sample: i32) -> f64 {
    let within_pixel = (f64::from(sample) + 0.5) / f64::from(SAMPLES);
    f64::from(pixel) + within_pixel - f64::from(SPRITE_SIZE) / 2.0
}

/// The pixel at a position. Everything outside the image is transparent.
fn pixel_at(image: &RgbaImage, x: f64, y: f64) -> Rgba<u8> {
    match image.get_pixel_checked(x as u32, y as u32) {
        Some(&pixel) if x >= 0.0 && y >= 0.0 => pixel,
        _ => Rgba([0; 4]),
    }
}

/// The average of some samples.
pub fn average(samples: &[Rgba<u8>]) -> Rgba<u8> {
    let mut totals = [0; 3];
    let mut total_opacity = 0;
    for sample in samples {
        // Weight each colour by its opacity, so that the background does not tint the ship's edges.
        let opacity = u32::from(sample[3]);
        for channel in 0..3 {
            totals[channel] += u32::from(sample[channel]) * opacity;
        }
        total_opacity += opacity;
    }
    let [red, green, blue] = totals.map(|total| (total / total_opacity.max(1)) as u8);
    let opacity = (total_opacity / samples.len() as u32) as u8;
    Rgba([red, green, blue, opacity])
}
